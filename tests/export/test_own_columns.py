"""Every download gives back what the user brought. Graph files are checked as plain XML."""

import io
from datetime import date, datetime

import networkx as nx
import openpyxl
import pandas as pd
import pytest

import netlab
from netlab import Network, export
from netlab.graph.derived import with_derived
from netlab.io import File
from tests.export.brought import (
    ANN,
    EDGES,
    GRAPHS,
    NODES,
    again,
    archived,
    attributes,
    ends,
    is_directed,
    loaded,
    sheet,
    xml,
)


@pytest.mark.parametrize("suffix", GRAPHS)
def test_a_graph_file_has_the_users_values_and_types(suffix):
    root = xml(netlab.classify(loaded(), "wvrn-rl"), suffix)
    ann, bo, cy, di = (attributes(root, node) for node in root.iterfind(".//{*}node"))
    assert {name: ann[name] for name in ANN} == ANN
    assert (bo["income"][1], "age" in bo, "team" in cy) == ("unknown", False, False)
    assert (cy["account"][1], di["title"][1]) == ("-9223372036854775808", "Di & <Co>")


@pytest.mark.parametrize("suffix", GRAPHS)
def test_a_graph_file_has_every_row_of_edges_with_its_columns_and_its_kind(suffix):
    root = xml(loaded(), suffix)
    edges = root.findall(".//{*}edge")
    values = [attributes(root, edge) for edge in edges]
    assert ends(root) == [("b", "a"), ("b", "a"), ("b", "c"), ("d", "d")]
    assert [row["since"] for row in values] == [("long", str(year)) for year in range(2019, 2023)]
    assert (values[0]["note"][1], values[2]["note"][1]) == ('said "hi", twice', "007")
    kinds = [edge.get("kind") or row["label"][1] for edge, row in zip(edges, values, strict=True)]
    assert kinds == ["calls", "calls", "mails", "mails"]


def test_an_archive_has_the_users_tables():
    network = loaded()
    assert archived(network, "nodes.csv") == NODES
    written, brought = (
        pd.read_csv(io.StringIO(text), dtype=str)
        for text in (archived(network, "edges.csv"), EDGES)
    )
    pd.testing.assert_frame_equal(written, brought.rename(columns={"type": "edge_type"}))


def test_self_loops_come_back_from_a_table_with_no_other_columns():
    network = loaded(edges="source,target\na,b\nc,c\n")
    assert ends(xml(network, ".graphml")) == [("a", "b"), ("c", "c")]


def test_the_workbook_has_the_predictions_and_then_the_users_columns():
    ann, bo, *_ = sheet(netlab.classify(loaded(), "wvrn-rl"))
    assert list(ann.items()) == [
        *{"id": "a", "label": "red", "source": "known", "confidence": 1}.items(),
        *{"p_blue": 0, "p_red": 1, "name": "Ann", "reasons": None}.items(),
        *{"title": "Ann", "team": "red"}.items(),
        *{"joined": "2020-02-11", "age": 31, "zip": "02134", "account": "9007199254740993"}.items(),
        *{"vip": True, "height": 1.5, "income": 1200, "x": 10, "y": -2.5}.items(),
    ]
    assert (ann["vip"] is True, bo["income"], bo["age"]) == (True, "unknown", None)


def test_a_workbook_s_dates_and_texts_stay_so_and_its_columns_give_way():
    book = openpyxl.Workbook()
    book.active.append(["id", "label", "source", "born", "code"])
    book.active.append(["a", "red", "=1+1", date(1990, 5, 6), "12"])
    book.active.append(["b", None, "mail", datetime(1991, 1, 2, 3, 4), "13"])
    book.save(stream := io.BytesIO())
    network = netlab.load(File("n.xlsx", stream.getvalue()), File("e.csv", b"source,target\na,b\n"))
    _, b = rows = sheet(netlab.classify(network, "wvrn-rl"))
    assert [row["born"] for row in rows] == [datetime(1990, 5, 6), datetime(1991, 1, 2, 3, 4)]
    assert (b["label"], b["your_label"], b["your_source"], b["code"]) == (None, None, "mail", "13")


@pytest.mark.parametrize("suffix", [".zip", *GRAPHS])
def test_the_types_of_a_parquet_file_outlive_a_round_trip(suffix):
    nodes = pd.DataFrame({"id": list("abc"), "class": [1, 2, 1], "code": list("123")})
    nodes = nodes.assign(size=[1.0, 2.0, 3.0], big=pd.array([2**62 + 1, None, 1], "Int64"))
    network = again(netlab.load(File("nodes.parquet", nodes.to_parquet())), suffix)
    root = xml(network, ".graphml")
    first = attributes(root, root.find(".//{*}node"))
    assert [first[name] for name in ("class", "code", "size", "big")] == [
        ("long", "1"),
        ("string", "1"),
        ("double", "1"),
        ("long", str(2**62 + 1)),
    ]


def test_names_follow_the_other_columns_of_predictions(run, data):
    printed = run("classify", data, "--method", "wvrn-rl").table()
    assert list(printed) == ["id", "label", "source", "confidence", "p_blue", "p_red", "name"]
    assert printed["name"][3] == "Person 3"


@pytest.mark.parametrize("suffix", [".csv", ".parquet", ".xlsx", *GRAPHS])
def test_typed_labels_are_known_in_every_download(suffix):
    result = netlab.classify(loaded(), "wvrn-rl", typed=["c=green", "a=blue"])
    labels = again(result, suffix).labels
    assert [labels.classes[code] for code in labels.codes] == ["blue", "blue", "green", "red"]


GEPHI = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="c" for="node" attr.name="class" attr.type="string"/>{keys}<graph edgedefault="undirected">
<node id="a"><data key="c">red</data>{data}</node><node id="b"><data key="c">blue</data>{data}</node>
<edge source="a" target="b"/></graph></graphml>""".format(
    keys="".join(f'<key id="{k}" for="node" attr.name="{k}" attr.type="float"/>' for k in "rgbxy"),
    data="".join(
        f'<data key="{k}">{v}</data>' for k, v in zip("rgbxy", [9, 9, 9, 0.25, -3], strict=True)
    ),
)
DRAWINGS = {
    "gephi.graphml": GEPHI,
    "gephi.gexf": '<gexf xmlns="http://www.gexf.net/1.3" xmlns:viz="http://www.gexf.net/1.3/viz"><graph>'
    '<nodes><node id="a"><viz:position x="0.25" y="-3.0"/></node><node id="b"/></nodes></graph></gexf>',
    "pajek.net": '*Vertices 2\n1 "a" 0.25 -3\n2 "b" 0.5 0.5\n*Edges\n1 2\n',
    "yed.gml": "graph [ node [ id 0 graphics [ x 0.25 y -3.0 ] ] node [ id 1 ] ]",
}


@pytest.mark.parametrize("through", [None, ".zip", *GRAPHS])
@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_s_positions_are_kept_and_are_not_features(name, through):
    network = netlab.load(File(name, DRAWINGS[name].encode()))
    network = again(network, through) if through else network
    position = xml(network, ".gexf").find(".//{*}position")
    root = xml(network, ".graphml")
    first = attributes(root, root.find(".//{*}node"))
    assert (
        (position.get("x"), position.get("y")) == (first["x"][1], first["y"][1]) == ("0.25", "-3")
    )
    assert network.features is None


def test_columns_x_and_y_are_the_positions():
    position = xml(loaded(), ".gexf").find(".//{*}position")
    assert (position.get("x"), position.get("y")) == ("10", "-2.5")


@pytest.mark.parametrize("suffix", GRAPHS)
@pytest.mark.parametrize(
    ("edges", "options", "expected", "pairs"),
    [
        ("source,target\nb,a\nb,c\n", {}, "undirected", "ba bc"),
        ("source,target\nb,a\na,b\n", {}, "undirected", "ab"),
        ("source,target\nb,a\na,b\nb,c\n", {}, "directed", "ab ba bc"),
        ("citing,cited\nb,a\n", {}, "directed", "ba"),
        ("Source,Target,Type\nb,a,Directed\n", {}, "directed", "ba"),
        ("source,target\nb,a\n", {"directed": "link"}, "directed", "ba"),
        ("from,to\nb,a\n", {"undirected": "link"}, "undirected", "ab"),
    ],
)
def test_a_graph_is_directed_only_if_something_says_so(edges, options, expected, pairs, suffix):
    root = xml(loaded(edges=edges, **options), suffix)
    assert (is_directed(root), " ".join(map("".join, ends(root)))) == (expected, pairs)


def test_a_saved_network_can_be_read_with_other_roles_and_more_edges():
    archive = File("saved.zip", export.render(loaded(directed="calls"), ".zip"))
    network = netlab.load(archive, File("visits.csv", b"source,target\na,c\n"), edge_type="")
    assert list(network.edges) == ["edges", "visits"]
    assert "A direction is set for 'calls', but there is no such edge type" in network.remarks


def test_gephi_s_kinds_are_edge_types_each_with_its_own_direction():
    text = (
        '<gexf xmlns="http://www.gexf.net/1.3"><graph defaultedgetype="undirected">'
        '<nodes><node id="a"/><node id="b"/></nodes><edges><edge source="b" target="a" kind="kin"/>'
        '<edge source="b" target="a" kind="pays" type="directed" weight="2.5"/></edges></graph></gexf>'
    )
    edges = netlab.load(File("gephi.gexf", text.encode())).edges
    assert edges["kin"].links.toarray().tolist() == [[0, 1], [1, 0]]
    assert edges["pays"].links.toarray().tolist() == [[0, 0], [2.5, 0]]


def test_a_guess_about_direction_is_told(tmp_path):
    (remark,) = netlab.save(loaded(edges="source,target\na,b\n"), tmp_path / "guessed.gexf")
    assert "undirected, as nothing says otherwise: 'link'" in remark
    assert netlab.save(loaded(edges="from,to\na,b\n"), tmp_path / "stated.gexf") == ()


@pytest.mark.parametrize("suffix", GRAPHS)
def test_a_derived_type_is_written_once_and_only_if_it_is_used(suffix):
    network = with_derived(loaded(edges="from,to\na,c\nb,c\n"), "to-same:link")
    assert ends(xml(network, suffix)) == [("a", "c"), ("b", "c")]
    result = netlab.classify(network, "wvrn-rl", edges="to-same:link")
    assert ends(xml(result, suffix)) == [("a", "c"), ("b", "c"), ("a", "b")]
    read = nx.read_gexf if suffix == ".gexf" else nx.read_graphml
    assert read(io.BytesIO(export.render(result, suffix))).has_edge("a", "b")


def test_a_network_from_matrices_has_its_labels_and_features():
    network = Network.from_scipy([[0, 1], [1, 0]], [7, None], [[0.5], [2]])
    assert archived(network, "nodes.csv") == "id,label,feature 1\n0,7,0.5\n1,,2\n"


@pytest.mark.parametrize(
    ("given", "written"),
    [
        (["008.45", "250.10"], ["008.45", "250.10"]),
        (["01.50", "2.25"], ["01.50", "2.25"]),
        (["1.10", "1.1"], ["1.10", "1.1"]),
        (["1.10", "1.1", "V2"], ["1.10", "1.1", "V2"]),
        (["12E3", "14"], ["12E3", "14"]),
        (["1.50", "2.25", "0.5", "1e-05", "0.0", "-0.0"], [1.5, 2.25, 0.5, 1e-05, 0, 0]),
    ],
)
def test_codes_stay_text_and_prices_stay_numbers(given, written):
    rows = "".join(f"{node},red,{code}\n" for node, code in zip("abcdef", given, strict=False))
    network = loaded(nodes="id,team,code\n" + rows)
    graph = nx.read_graphml(io.BytesIO(export.render(network, ".graphml")))
    assert list(nx.get_node_attributes(graph, "code").values()) == written


def through_netlab(suffix_in, suffix_out, **attributes):
    """A node that networkx wrote, as networkx reads it from netlab's download."""
    graph = nx.Graph([("a", "b")])
    graph.add_nodes_from("ab", **attributes)
    getattr(nx, f"write_{suffix_in[1:]}")(graph, stream := io.BytesIO())
    network = again(netlab.load(File(f"g{suffix_in}", stream.getvalue())), suffix_out)
    read = getattr(nx, f"read_{suffix_out[1:]}")
    return read(io.BytesIO(export.render(network, suffix_out))).nodes["a"]


def test_what_gexf_cannot_draw_stays_an_attribute():
    own = {"r": 0.5, "g": 0.25, "b": 0.75, "size": "large"}
    node = through_netlab(".graphml", ".gexf", **own)
    assert {name: node[name] for name in own} == own


def test_gexf_labels_are_kept_beside_a_name():
    node = through_netlab(".gexf", ".gexf", label="Dr A", name="Ann")
    assert (node["label"], node["name"]) == ("Dr A", "Ann")


def test_a_node_attribute_may_be_called_id():
    assert through_netlab(".graphml", ".graphml", id=7)["id"] == 7


def test_labels_join_a_graph_with_an_attribute_called_id_by_its_own_ids():
    graph = nx.Graph([("a", "b")])
    nx.set_node_attributes(graph, {"a": 7, "b": 8}, "id")
    nx.write_graphml(graph, stream := io.BytesIO())
    labels = File("labels.csv", b"id,label\na,red\nb,blue\n")
    network = netlab.load(labels, File("g.graphml", stream.getvalue()))
    assert (list(network.ids), network.labelled.all()) == (["a", "b"], True)


def test_an_attribute_that_was_added_to_netlabs_graphml_is_read():
    text = export.render(loaded(nodes="id,team\na,red\nb,blue\n"), ".graphml").decode()
    key = '<key id="k" for="node" attr.name="height" attr.type="double"/>'
    text = text.replace("<graph ", key + "<graph ")
    text = text.replace("</node>", '<data key="k">1.5</data></node>')
    network = netlab.load(File("edited.graphml", text.encode()))
    assert list(network.attributes) == ["team", "height"]
    assert network.attributes["height"].tolist() == [1.5] * 4
