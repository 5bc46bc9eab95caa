"""Unknown labels, measurements and negative weights: each is read right or asked about."""

from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import netlab
from netlab import NetlabError, Network, export
from netlab.graph.derived import with_derived
from netlab.graph.manual_labels import with_manual_labels
from netlab.io import File, with_known
from netlab.io.questions import Question

NETWORK_FORMATS = [".zip", ".graphml", ".gexf"]
INCOMES = np.random.default_rng(0).lognormal(2, 1, 40).round(3).tolist()


def files(**columns):
    nodes = pd.DataFrame(columns, dtype=object)
    ids = [f"n{row}" for row in range(len(nodes))]
    edges = pd.DataFrame({"source": ids[:-1], "target": ids[1:]})
    return (
        File("nodes.csv", nodes.set_axis(ids).to_csv(index_label="id").encode()),
        File("edges.csv", edges.to_csv(index=False).encode()),
    )


def load(values, **options):
    return netlab.load(*files(y=values), **{"label": "y"} | options)


def labels(network):
    return [[*network.classes, None][code] for code in network.labels.codes]


def read_back(content, suffix):
    return netlab.load(File(f"saved{suffix}", export.render(content, suffix)))


def answers(read):
    """What each answer to the question gives."""
    with pytest.raises(Question) as asked:
        read()
    return [read(**answer.options) for answer in asked.value.answers]


def test_the_word_unknown_is_no_class_unless_it_is_declared():
    values = ["a", "Unknown", "b", "UNKNOWN"]
    assert labels(load(values)) == ["a", None, "b", None]
    kept = load(values, classes="unknown")
    assert labels(kept) == labels(read_back(kept, ".zip")) == ["a", "UNKNOWN", "b", "UNKNOWN"]


def test_unknown_is_a_category_and_an_edge_type_and_a_blank_among_numbers():
    nodes, _ = files(y=list("abab"), job=["cook", "unknown"] * 2, age=[3, "unknown", "unknown", 5])
    edges = File("edges.csv", b"source,target,type\nn0,n1,unknown\nn1,n2,calls\n")
    network = netlab.load(nodes, edges, label="y")
    assert list(network.edges) == ["unknown", "calls"]
    assert network.attributes["job"].tolist() == ["cook", "unknown"] * 2
    assert network.attributes["age"].fillna(0).tolist() == [3, 0, 0, 5]


@pytest.mark.parametrize("suffix", NETWORK_FORMATS)
def test_files_of_version_1_keep_unknown_and_minus_one_as_classes(suffix):
    path = Path(__file__).parents[1] / f"export/inputs/unknown-as-a-class-version-1{suffix}"
    network = netlab.load(path, label="team")
    assert labels(network) == ["unknown", "red", "unknown", "red"]
    assert labels(netlab.load(path, label="grade")) == ["-1", "0", "1", "-1"]
    assert labels(read_back(network, suffix)) == labels(network)
    assert labels(netlab.load(path, label="team", unknown="unknown")) == [None, "red", None, "red"]


@pytest.mark.parametrize("kind", ["graphml", "gexf"])
def test_other_graph_files_from_networkx_are_not_taken_for_version_1(kind, tmp_path):
    graph = nx.Graph([("a", "b", {"weight": 2.0})])
    nx.set_node_attributes(graph, {"a": "unknown", "b": "red"}, "team")
    path = tmp_path / f"graph.{kind}"
    getattr(nx, f"write_{kind}")(graph, path)
    assert labels(netlab.load(path, label="team")) == [None, "red"]


@pytest.mark.parametrize("others", [(0, 1), (1, 2)])
def test_minus_one_in_a_table_with_no_blank_is_a_question(others):
    values = [-1, *others]
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, dict(enumerate(values)), "y")
    frame = pd.DataFrame({"id": list("abc"), "y": values})
    for read, kind in [
        (lambda **options: load(values, **options), str),
        (lambda **options: Network.from_pandas(frame, label="y", **options), int),
        (lambda **options: Network.from_networkx(graph, "y", **options), int),
    ]:
        unknown, kept = answers(read)
        assert labels(unknown) == [None, *map(kind, others)]
        assert labels(kept) == list(map(kind, values))


@pytest.mark.parametrize("values", [[-1, 1, 1], [-1, 0, 1, None], [-1, 0, "NA"], [-2, -1, 0]])
def test_minus_one_is_a_class_where_it_cannot_be_a_marker(values):
    assert "-1" in load(values).classes


def test_a_node_that_only_the_edges_mention_is_no_blank_label():
    nodes, _ = files(y=[-1, 0, 1])
    edges = File("edges.csv", b"source,target\nn0,n1\nn2,other\n")
    _, kept = answers(lambda **options: netlab.load(nodes, edges, label="y", **options))
    assert labels(read_back(kept, ".zip")) == ["-1", "0", "1", None]


@pytest.mark.parametrize("suffix", NETWORK_FORMATS)
def test_another_column_is_asked_about_when_it_is_chosen(suffix):
    given = files(team=list("aabbab"), y=[-1, 0, 1] * 2)
    network = netlab.load(*given, label="team")
    for each in (network, read_back(network, suffix)):
        with pytest.raises(Question, match="'y' has no blank label, and -1 for 2 nodes") as asked:
            each.with_label("y")
    unknown, kept = (netlab.load(*given, **answer.options) for answer in asked.value.answers)
    assert (unknown.classes, kept.classes) == (("0", "1"), ("-1", "0", "1"))


def test_minus_one_among_known_labels_is_settled_there_or_in_loading():
    _, edges = files(y=[0, 0, 0])
    known = File("known.csv", b"id,label\nn0,-1\nn1,0\nn2,1\n")
    for read in [
        lambda **options: with_known(netlab.load(edges), known, **options)[0],
        lambda **options: with_known(netlab.load(edges, **options), known)[0],
    ]:
        unknown, kept = answers(read)
        assert (labels(unknown), labels(kept)) == ([None, "0", "1"], ["-1", "0", "1"])
        assert not [remark for remark in unknown.remarks if "No label is" in remark]


@pytest.mark.parametrize("suffix", [*NETWORK_FORMATS, ".xlsx", ".csv", ".parquet"])
@pytest.mark.parametrize(
    ("values", "options"),
    [
        (["a", "tbd", "b", -99, "a", "b"], {"unknown": "TBD,-99"}),
        ([1, 0, 2, 0, 1, 2], {"unknown": 0}),
        ([-1, 0, 1] * 2, {"classes": -1}),
        (["a", "unknown", None] * 2, {"classes": "unknown"}),
        (INCOMES, {"bins": 0}),
        (INCOMES, {"bins": 3}),
    ],
)
def test_every_download_reads_back_with_the_same_labels(values, options, suffix):
    network = load(values, **options)
    content = network if suffix == ".zip" else netlab.classify(network, known=network.labelled)
    again = read_back(content, suffix)
    assert (again.classes, labels(again)) == (network.classes, labels(network))
    assert again.features is None


def test_markers_stay_in_their_cells_and_an_absent_one_gets_a_remark():
    network = load(["a", "TBD", "b"], unknown=["TBD", "-99"])
    assert "No label is '-99', which the unknown setting names" in network.remarks
    assert read_back(network, ".zip").attributes["y"].tolist() == ["a", "TBD", "b"]


@pytest.mark.parametrize("word", ["TBD", "unknown"])
def test_typing_a_marker_as_a_class_labels_only_that_node(word):
    network = with_manual_labels(load(["a", word, word], unknown="TBD"), [f"n1={word}"])
    assert labels(read_back(network, ".zip")) == ["a", word, None]


@pytest.mark.parametrize(
    "values",
    [
        INCOMES,
        INCOMES * 3,
        [f"${value}" for value in INCOMES],
        [*INCOMES, "pending"],
        list(range(1500, 4000, 70)),
        (np.arange(1200) / 7).tolist(),
    ],
)
def test_measurements_are_a_question_whose_every_answer_settles_it(values):
    given = files(y=values, team=np.resize(["a", "b"], len(values)))
    read = answers(lambda **options: netlab.load(*given, **{"label": "y"} | options))
    each = [len(set(values))] if len(values) < 1000 else []
    assert [len(network.classes) for network in read] == [2, 4, *each, 2]
    assert read[-1].label == "team"


@pytest.mark.parametrize(
    "values",
    [
        np.arange(1, 11) / 2,
        np.arange(21) / 2,
        np.arange(40),
        np.arange(1, 350),
        np.repeat(np.arange(1990, 2020), 3),
        np.repeat([1.1, 1.2, 1.3, 2.1, 2.2, 3.1], 3),
    ],
)
def test_ratings_codes_and_repeated_numbers_are_classes(values):
    network = Network.from_scipy(np.zeros((len(values), len(values))), values)
    assert len(network.classes) == len(load(values).classes) == len(set(values))


@pytest.mark.parametrize(
    ("values", "bins", "classes", "sizes"),
    [
        (range(-2, 13), 3, ("-2 to 2", "3 to 7", "8 to 12"), [5, 5, 5]),
        (range(5, 20), 3, ("5 to 9", "10 to 14", "15 to 19"), [5, 5, 5]),
        ([0.123456, 0.5, 0.50012, 12345.678], 2, ("0.1234 to 0.5", "0.5001 to 12346"), [2, 2]),
        ([0] * 8 + [1, 2, 3, 4], 3, ("0 to 0", "1 to 4"), [8, 4]),
    ],
)
def test_bins_are_named_by_their_ranges_and_stay_in_order(values, bins, classes, sizes):
    network = load(list(values), bins=bins)
    assert (network.classes, np.bincount(network.labels.codes).tolist()) == (classes, sizes)
    assert read_back(network, ".zip").classes == classes
    assert with_manual_labels(network, ["n0=other"]).classes == (*classes, "other")


@pytest.mark.parametrize("suffix", NETWORK_FORMATS)
def test_the_numbers_come_back_but_never_serve_their_own_bins(suffix):
    network = with_manual_labels(load(INCOMES, bins=4), [f"n{row}=other" for row in range(20)])
    again = read_back(network, suffix)
    assert labels(again) == labels(network)
    assert again.attributes["y_number"].tolist() == INCOMES
    for each, column in [(network, "y"), (again, "y_number")]:
        assert each.features is None
        with pytest.raises(NetlabError, match="label"):
            with_derived(each, f"shares:{column}")


def test_the_numbers_are_withheld_under_any_name():
    ranges = labels(load(INCOMES, bins=4))
    network = netlab.load(*files(y=ranges, pay=INCOMES, rent=INCOMES[::-1]), label="y")
    assert network.columns_in_use == ("rent",)


def test_known_measurements_go_into_the_ranges_of_the_network():
    network, _ = with_known(load(range(10), bins=2), File("known.csv", b"id,y\nn0,70\nn9,4.5\n"))
    assert labels(network)[::9] == ["5 to 9", "0 to 4"]


def test_bins_that_cannot_apply_are_remarked_on_or_refused():
    assert any("not cut into bins" in remark for remark in load(list("abab"), bins=3).remarks)
    with pytest.raises(NetlabError, match="0, or a whole number from 2 to 1,000, not 1"):
        load(INCOMES, bins=1)


@pytest.mark.parametrize("size", [30, 1500])
def test_an_array_of_measurements_is_refused_with_a_way_on(size):
    adjacency, values = np.zeros((size, size)), np.arange(size) / 7
    with pytest.raises(NetlabError, match=r"are measurements.*pandas\.qcut"):
        Network.from_scipy(adjacency, values)
    assert len(Network.from_scipy(adjacency, pd.qcut(values, 4)).classes) == 4


def weights(network):
    return {name: sorted(edges.links.data) for name, edges in network.edges.items()}


def test_a_negative_weight_is_a_question_that_names_its_line():
    edges = File("edges.csv", b"source,target,weight\na,b,2\nb,c,-3\nc,d,\n")
    with pytest.raises(Question, match=r"edges\.csv, line 3: '-3' in column 'weight' is a negat"):
        netlab.load(edges)
    signed, plain = answers(lambda **options: netlab.load(edges, **options))
    assert weights(signed) == {"positive": [1, 2], "negative": [3]}
    assert weights(plain) == weights(read_back(plain, ".zip")) == {"link": [1, 1, 1]}


@pytest.mark.parametrize("suffix", NETWORK_FORMATS)
def test_each_type_is_split_by_sign_and_a_download_keeps_that(suffix):
    edges = File("edges.csv", b"source,target,weight,type\na,b,2,x\nb,c,-3,x\nc,d,-1,z\n")
    network = netlab.load(edges, signed=True, default_edges="x", directed="z")
    for each in (network, read_back(network, suffix)):
        assert weights(each) == {"x positive": [2], "x negative": [3], "z negative": [1]}
        assert each.default_edges == ("x positive", "x negative")
        assert each.edges["z negative"].directed
