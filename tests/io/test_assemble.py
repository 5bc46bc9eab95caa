"""The rules for ids, labels, features and edge types that all formats share."""

import pytest

from netlab import NetlabError
from netlab.io import Columns, File, read, with_known

PATH = "source,target\na,b\nb,c\nc,d\n"
TWO_LABELS = "id,Team,role\na,x,p\nb,x,q\nc,y,p\nd,y,q\n"


def told(network, text):
    return any(text in remark for remark in network.remarks)


def test_ids_are_text(load, links):
    ids = ["007", "7", "1e5", "NA", "null", "a#b", "New York"]
    nodes = "id,class\n" + "".join(f"{node},x\n" for node in ids)
    network = load(nodes, "source,target\n" + "".join(f"007,{node}\n" for node in ids[1:]))
    assert network.ids.tolist() == ids
    assert links(network) == {("007", node): 1 for node in ids[1:]}


@pytest.mark.parametrize(
    ("listed", "linked", "node"),
    [("1", "1.0", "1"), ("1.0", "1", "1"), ("é", "e\u0301", "é"), ("a b", "a\u00a0b", "a b")],
)
def test_spellings_of_one_id_match(listed, linked, node, load, links):
    network = load(f"id,class\n{listed},x\n2,y\n", f"source,target\n{linked},2\n")
    assert links(network) == {(node, "2"): 1}
    assert len(network) == 2


@pytest.mark.parametrize("other", ["1", "1.5", "a"])
def test_an_id_keeps_a_point_that_means_something(other, load):
    assert load(f"id,class\n1.0,x\n{other},y\n").ids.tolist() == ["1.0", other]


def test_what_is_a_class_and_what_is_unknown(load, labels):
    nodes = "id,class\na,-1\nb,0\nc,None\nd,\ne,?\nf,NA\ng,null\nh,0.0\n"
    network = load(nodes)
    assert list(labels(network).values()) == ["-1", "0", "None", None, None, None, None, "0"]
    assert told(network, "2 labels read as unknown")
    assert labels(load(nodes, classes="NA"))["f"] == "NA"


def test_case_and_outer_spaces_make_no_new_class(load):
    network = load("id,class\na,red\nb, red \nc,RED\nd,blue\ne,red\n")
    assert network.classes == ("blue", "red")
    assert told(network, "differ only in case or outer spaces")


def test_gephi_s_label_and_type_are_not_the_class_and_the_edge_type(load, links):
    nodes = "Id,Label,party\n0,Al,x\n1,Bo,y\n2,,x\n"
    network = load(nodes, "Source,Target,Type,Id,Weight\n0,1,Undirected,7,2\n")
    assert (network.label, network.names.tolist()) == ("party", ["Al", "Bo", "2"])
    assert links(network, "link") == {("0", "1"): 2, ("1", "0"): 2}


def test_a_few_seeds_in_a_label_column_are_classes(load):
    assert load("id,label,age\na,x,1\nb,y,2\nc,,3\nd,,4\n").classes == ("x", "y")


def test_missing_nodes_and_lone_rows_are_kept_and_counted(load, labels, links):
    network = load("id,class\na,x\nb,y\nlone,x\n", "source,target\na,b\nlone\nb,new\nalso,\n")
    assert labels(network) == {"a": "x", "b": "y", "lone": "x", "also": None, "new": None}
    assert links(network) == {("a", "b"): 1, ("b", "new"): 1}
    assert told(network, "2 nodes missing from the node table")
    assert told(network, "2 rows with no target")


def test_no_matching_id_shows_some_from_each_side(load):
    with pytest.raises(NetlabError, match=r"edges have 'a', .*nodes have '1', '2'"):
        load("id,class\n1,x\n2,y\n", PATH)


def test_repeats_add_up_and_self_loops_go(load, links):
    network = load(edges="source,target\na,b\na,b\na,a\n")
    assert links(network) == {("a", "b"): 2}
    assert told(network, "1 self-loop dropped")


def test_rows_of_one_id_merge_unless_their_labels_differ(load, labels):
    network = load("id,class\na,\nb,y\na,x\na,X\n")
    assert labels(network)["a"].lower() == "x"
    assert told(network, "2 rows merged")
    with pytest.raises(NetlabError, match=r"line 4: 'a' has the label 'y', but 'x' at .*line 2"):
        load("id,class\na,x\nb,y\na,y\n")


def test_node_tables_join_by_id(load, labels):
    network = load("id,age\na,1.5\nb,2.5\n", PATH, {"labels.txt": "b x\na y\n"})
    assert labels(network) == {"a": "y", "b": "x", "c": None, "d": None}
    assert network.attributes["age"][:2].tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    ("weight", "cause"), [("-1", "negative"), ("inf", "infinite"), ("big", "number")]
)
def test_a_bad_weight_names_its_line(weight, cause, load):
    with pytest.raises(NetlabError, match=f"line 3: '{weight}'.*{cause}"):
        load(edges=f"source,target,weight\na,b,1\nb,c,{weight}\n")


def test_with_no_labels_the_message_says_what_is_needed(load):
    with pytest.raises(NetlabError, match="give some nodes a class"):
        load("id,class\na,\nb,?\n", PATH).labels  # noqa: B018


def test_a_network_may_have_no_edges(load):
    network = load("id,class\na,x\nb,x\n")
    assert (len(network), network.classes, len(network.edges["link"])) == (2, ("x",), 0)


def test_among_several_candidates_the_user_picks(load):
    network = load(TWO_LABELS, PATH)
    assert (network.label, list(network.label_columns)) == (None, ["Team", "role"])
    chosen = load(TWO_LABELS, PATH, label="TEAM")
    assert (chosen.classes, chosen.features.names) == (("x", "y"), ("role = p", "role = q"))
    with pytest.raises(NetlabError, match=r"no column 'colour'.*'Team', 'role'"):
        load(TWO_LABELS, PATH, label="colour")


def test_an_empty_column_is_no_candidate(load):
    assert load("id,class,team\na,,x\nb,,x\nc,,y\n").label == "team"


def test_ids_names_and_the_label_are_never_features(load):
    rows = [
        f"{n},n{n},Name {n},{n + 90},{'xy'[n % 2]},{n}.5,0100{n % 2},tea for {n}" for n in range(4)
    ]
    network = load("\n".join([",id,name,crm_id,class,age,postcode,note", *rows]))
    assert network.features.names == (
        *("age", "postcode = 01000", "postcode = 01001", "note: for", "note: tea"),
    )


def test_a_stray_word_among_numbers_is_blank_and_counted(load):
    network = load("id,class,age\na,x,1.5\nb,x,2\nc,y,#REF!\nd,y,4\ne,y,5\n")
    assert network.attributes["age"].fillna(0).tolist() == [1.5, 2, 0, 4, 5]
    assert told(network, "'#REF!' at nodes.csv, line 4")


def test_edge_types_come_from_a_column_or_from_several_files(load, links):
    typed = load(edges="source,target,type\na,b,work\nb,c,lunch\nc,d,work \n")
    filed = load(files={"work.csv": "from,to\na,b\nc,d\n", "lunch.csv": "from,to\nb,c\n"})
    for network in (typed, filed):
        assert list(network.edges) == ["work", "lunch"]
        assert links(network, "work") == {("a", "b"): 1, ("c", "d"): 1}


def test_guesses_can_be_seen_and_overridden(load, links):
    edges = "payee,payer,amount,count\na,b,5,1\nb,c,7,1\n"
    (table,) = read(File("edges.csv", edges.encode())).edges
    assert table.roles == Columns(source="payee", target="payer", weight="count", edge_type="")
    network = load(edges=edges, source="Payer", target="payee", weight="amount")
    assert links(network) == {("b", "a"): 5, ("c", "b"): 7}
    with pytest.raises(NetlabError, match="no option 'wieght'"):
        load(edges=edges, wieght="amount")


@pytest.mark.parametrize("header", ["", "id,label\n", "person,class\n"])
def test_known_labels_take_the_place_of_those_nodes_own(header, load, labels):
    network = load("id,class\na,x\nb,y\nc,y\nd,\n", PATH)
    network, known = with_known(network, File("k.csv", f"{header}# a,x\nb,X\nc,?\nd,z\n".encode()))
    assert labels(network) == {"a": "x", "b": "x", "c": "y", "d": "z"}
    assert known.tolist() == [False, True, False, True]


def test_known_labels_can_be_a_network_s_first(load, labels):
    network, _ = with_known(load(edges=PATH), File("k.csv", b"a,x\nd,y\n"))
    assert labels(network) == {"a": "x", "b": None, "c": None, "d": "y"}


def test_a_known_id_must_be_a_node(load):
    with pytest.raises(NetlabError, match=r"k\.csv, line 2: 'z' .*not a node"):
        with_known(load(edges=PATH), File("k.csv", b"a,x\nz,y\n"))
