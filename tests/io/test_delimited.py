"""Files as people save them."""

import csv
from contextlib import suppress
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab
from netlab import NetlabError
from netlab.io import File, guard

NODES = "id,class,age\nSøren,red,1.5\nbo,blue,2\ncy,red,3.25\n"
EDGES = "source,target,weight\nSøren,bo,1.5\nbo,cy,2\ncy,Søren,0.25\n"
LINKS = {("Søren", "bo"): 1.5, ("bo", "cy"): 2, ("cy", "Søren"): 0.25}

SAVED = {
    "plain": lambda text: text,
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", " "),
    "aligned": lambda text: "  " + text.replace(",", "    ").replace("\n", " \n "),
    "space after commas": lambda text: text.replace(",", ", "),
    "quotes after spaces": lambda text: (
        '"' + text.strip().replace(",", '", "').replace("\n", '"\n"') + '"'
    ),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "title": lambda text: "Export, March\n\n" + text,
    "padded title": lambda text: "My export,,\n,,\n" + text,
    "separator line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "empty rows": lambda text: text.replace("\n", "\n\n,,\n  \n"),
    "comments": lambda text: "# about, this\n" + text.replace("\nbo", "\n# a,b,c\n% note\nbo"),
    "commented header": lambda text: "# " + text,
    "spare separators": lambda text: text.replace("\n", ",\n"),
    "totals": lambda text: text + "Total,,7\n",
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_file_as_saved_reads_like_the_clean_one(saved, load, labels, links):
    network = load(saved(NODES), saved(EDGES))
    assert labels(network) == {"Søren": "red", "bo": "blue", "cy": "red"}
    assert network.attributes["age"].tolist() == [1.5, 2, 3.25]
    assert links(network) == LINKS


@pytest.mark.parametrize(
    "header",
    ["", "Source,Target,Weight\n", "FROM,TO,count\n", "payer,payee,weight\n", "My edge list\n"],
)
def test_edge_headers(header, load, links):
    assert links(load(edges=header + EDGES.split("\n", 1)[1])) == LINKS


def test_a_header_of_unknown_words_is_found_from_the_other_file(load, labels, links):
    files = {"a.csv": "person,team\nal,x\nbo,y\ncy,x\n", "b.csv": "who,whom\nal,bo\nbo,cy\n"}
    network = load(files=files)
    assert network.label == "team"
    assert labels(network) == {"al": "x", "bo": "y", "cy": "x"}
    assert links(network) == {("al", "bo"): 1, ("bo", "cy"): 1}


def test_ids_that_look_like_a_header_are_data(load):
    assert load(edges="node1,node2\nnode2,node3\n").ids.tolist() == ["node1", "node2", "node3"]


def test_the_header_can_be_declared(load):
    assert load(edges="who,whom\nal,bo\n", header="true").ids.tolist() == ["al", "bo"]


def test_an_edge_list_with_a_file_of_numbered_classes(load, labels):
    edges = "# Nodes: 4\n# FromNodeId\tToNodeId\n0\t1\n0\t2\n2\t3\n"
    network = load(files={"b.txt": "0 1\n1 0\n2 1\n3 0\n", "a.txt": edges})
    assert labels(network) == {"0": "1", "1": "0", "2": "1", "3": "0"}
    assert len(network.edges["link"]) == 3


def test_hashtags_under_a_header_are_ids(load, links):
    assert links(load(edges="source,target\n#a,#b\n# no,edge\n")) == {("#a", "#b"): 1}


def test_other_encodings_can_be_named(load):
    edges = "source,target\nЮля,Оля\n".encode("cp1251")
    assert load(edges=edges, encoding="cp1251").ids.tolist() == ["Юля", "Оля"]


def test_a_comma_that_could_mean_either_needs_the_decimal_setting(load, links):
    edges = 'source,target,weight\na,b,"1,200"\n'
    with pytest.raises(NetlabError, match=r"line 2: '1,200'.*Set decimal"):
        load(edges=edges)
    assert links(load(edges=edges, decimal=".")) == {("a", "b"): 1200}
    assert links(load(edges=edges, decimal=",")) == {("a", "b"): 1.2}


def test_thousands_follow_the_file_s_decimal_mark(load, links):
    assert links(load(edges="from;to;weight\na;b;1.200\nb;c;0,5\n")) == {
        ("a", "b"): 1200,
        ("b", "c"): 0.5,
    }


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ("source,target\na,b\nb,c,d\n", "line 3: 3 cells"),
        ('source,target\na,b\nb,"c\nc,d\n', "line 3: a quote is never closed"),
        ('source,target\na,"b\nc,d"\n', "line 2: a quote makes an id"),
        ('Title\n\nfrom,to,weight,note\na,b,1,"two\nlines"\n\n# c\nd\nb,c,-1,\n', "line 9: '-1'"),
        ("source,weight\na,1\n", "needs a source and a target"),
        ("a,b\n\x00", "line 2: a NUL"),
        ("", "is empty"),
        ("source,target\n", ""),
    ],
)
def test_errors_name_the_file_and_the_line(edges, message, load):
    with pytest.raises(NetlabError, match=f"edges.csv.*{message}"):
        load(edges=edges)


def test_only_formulas_are_guarded():
    cells = ["=1+1", "@al", "-1", "+2.5e3", "-x", "'=a", "'tis", "a=b"]
    assert guard(cells).tolist() == ["'=1+1", "'@al", "-1", "+2.5e3", "'-x", "''=a", "'tis", "a=b"]


ID = st.text("ab1.0'=+-@#\",; øé李", min_size=1, max_size=6).filter(
    lambda text: text == text.strip() and not text.startswith("#")
)


@given(st.lists(ID, min_size=2, max_size=8, unique=True), st.sampled_from(",;\t"))
def test_guarded_ids_read_back_unchanged(load, ids, delimiter):
    written = StringIO()
    rows = [(cell, "x") for cell in guard(ids)]
    csv.writer(written, delimiter=delimiter).writerows([("id", "class"), *rows])
    assert load(written.getvalue()).ids.tolist() == ids


@given(st.text(st.characters(categories=["L"]), min_size=1), st.sampled_from(["utf-8", "utf-16"]))
def test_any_script_is_decoded_exactly(load, name, encoding):
    network = load(f"id,name\na,x{name}\n".encode(encoding))
    assert network.names.tolist() == [f"x{name}"]


@given(st.data())
def test_a_damaged_file_gives_a_sound_network_or_a_netlab_error(load, data):
    def damaged(text):
        start, length = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 30))
        junk = data.draw(
            st.binary(max_size=3) | st.text('",;\t \n#-1a', max_size=8).map(str.encode)
        )
        return text.encode()[:start] + junk + text.encode()[start + length :]

    with suppress(NetlabError):
        network = load(damaged(NODES), damaged(EDGES))
        assert network.ids.is_unique
        assert all(edges.adjacency.shape[0] == len(network) for edges in network.edges.values())


def test_a_gap_under_the_first_rows_makes_no_title_of_them_where_most_rows_have_a_blank():
    rows = b"id,team,age\n0,red,26\n\n1,,39\n2,,47\n3,,48\n4,blue,30\n"
    network = netlab.load(File("people.csv", rows), label="team")
    assert (len(network), network.classes) == (5, ("blue", "red"))
