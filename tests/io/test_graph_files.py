"""Graphs as Pajek, Gephi, yEd, Cytoscape and the JavaScript libraries write them."""

import io
import json

import networkx as nx
import pytest

import netlab
from netlab import NetlabError
from netlab.io import File
from netlab.io.formats.registry import read_tables
from netlab.io.options import Options

THREE = '*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n'
PATH = {("a", "b"): 1, ("b", "c"): 1}


@pytest.mark.parametrize(
    "body",
    [
        "*Arcs\n1 2\n2 3\n",
        '*arcs\n1 2 1 c Blue w 3 l "a to b" [1-2]\n% Why\n\n*Edges\n2 3 c Red\n',
        "*Arcslist\n1 2\n2 3\n3\n",
        "*Matrix\n0 1 0\n0 0.0 1\n0 0\n0\n",
    ],
)
def test_each_section_of_pajek_s_gives_its_links(body, load, links):
    assert links(load(files={"g.net": THREE + body})) == PATH


@pytest.mark.parametrize(
    "body",
    [
        '*Arcs :1 "asks for help"\n1 2\n*Edges :2\n2 3 4\n',
        '*Arcs :1 "asks for help"\n*Arcs\n1: 1 2\n*Edges\n2: 2 3 4\n',
    ],
)
def test_pajek_s_relations_are_edge_types_with_their_own_directions(body, load, links):
    network = load(files={"g.net": THREE + body})
    directions = {name: edges.directed for name, edges in network.edges.items()}
    assert directions == {"asks for help": True, "relation 2": False}
    assert links(network, "relation 2") == {("b", "c"): 4, ("c", "b"): 4}


def test_a_pajek_project_gives_edge_types_and_columns(load, labels):
    project = (
        f"*Network old\\work.net\n{THREE}*Arcs\n1 2\n*Network lunch\n{THREE}*Edges\n2 3\n"
        "*Network shrunk\n*Vertices 2\n*Edges\n1 2\n"
        "*Partition team.clu\n*Vertices 3\n1\n9999998\n2\n*Vector age\n*Vertices 3\n30\n30\n41\n"
        "*Permutation order\n*Vertices 3\n3\n2\n1\n"
    )
    network = load(files={"g.paj": project})
    assert (list(network.edges), network.features.names) == (["work", "lunch"], ("age",))
    assert labels(network) == {"a": "1", "b": None, "c": "2"}
    assert "network 'shrunk' skipped" in " ".join(network.remarks)


def test_a_partition_and_a_vector_go_with_a_pajek_network(load):
    files = {"g.clu": "*Vertices 3\n1\n1\n2\n", "g.net": THREE, "g.vec": "*Vertices 3\n.5\n1\n2\n"}
    network = load(files=files)
    assert (network.label, network.attributes["g.vec"].tolist()) == ("g", [0.5, 1, 2])


@pytest.mark.parametrize(
    ("vertices", "ids", "names"),
    [
        ('3 "c"\n1 a\n', ["a", "2", "c"], None),
        ("", ["1", "2", "3"], None),
        ('1 "O\'Neil"\n2 "b"\n3 "O\'Neil"\n', ["1", "2", "3"], ["O'Neil", "b", "O'Neil"]),
    ],
)
def test_pajek_s_vertices_may_be_unlisted_or_share_a_name(vertices, ids, names, load, links):
    network = load(files={"g.net": f"*Vertices 3\n{vertices}*Arcs\n1 3\n"})
    assert (list(network.ids), links(network)) == (ids, {(ids[0], ids[2]): 1})
    assert names is None or list(network.names) == names


def test_a_two_mode_matrix_joins_the_first_mode_to_the_second(load, links):
    network = load(files={"g.net": THREE.replace("3\n", "3 2\n", 1) + "*Matrix\n1\n2\n"})
    assert (links(network), network.features) == ({("a", "c"): 1, ("b", "c"): 2}, None)


def test_networkx_s_pajek_attributes_are_data_and_its_drawing_is_not(load, labels):
    graph = nx.Graph([("a", "b")])
    nx.set_node_attributes(graph, {"a": {"team": "red one", "ic": "Red"}, "b": {"team": "blue"}})
    network = load(files={"g.net": "\n".join(nx.generate_pajek(graph))})
    assert (labels(network), network.features) == ({"a": "red one", "b": "blue"}, None)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.net", THREE + "*Edges\n1 4\n", "at line 6: there is no vertex 4"),
        ("g.net", THREE + "*Matrix\n0 1\n", "at line 5: the matrix does not have 3 × 3"),
        ("g.net", "a b\n", "no \\*Vertices line"),
        ("g.gml", "graph [\nnode [ id ]\n]", "at line 2: a name and its value"),
        ("g.gml", "graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", "the target '2'"),
        ("g.json", '{"nodes": [],\n"links": [}', "at line 2: it is damaged"),
        ("g.json", '{"nodes": [], "links": [{"a": 1}]}', "need 'source' and 'target'"),
        ("g.graphml", "<graphml>\n<graph>\n</graphml>", "at line 3: it is damaged"),
    ],
)
def test_a_fault_is_told_in_netlab_s_words(name, text, message, load):
    with pytest.raises(NetlabError, match=message):
        load(files={name: text})


def test_gephi_s_own_gexf(shared):
    network = netlab.load(shared / "data/formats/les-miserables.gexf")
    assert (len(network), len(network.edges["link"]), network.features) == (77, 254, None)
    assert (network.label, network.names[0]) == ("Modularity Class", "Myriel")


def test_gexf_s_lists_and_weights_over_time(load, links):
    text = """<gexf><graph defaultedgetype="directed"><attributes class="node"><attribute id="0" title="tags" type="liststring"/>
    </attributes><nodes><node id="a"><attvalues><attvalue for="0" value="x|y"/></attvalues></node>
    <node id="b"><attvalues><attvalue for="0" value="[y, z]"/></attvalues></node></nodes><edges>
    <edge source="a" target="b"><attvalues><attvalue for="weight" value="1" start="1"/>
    <attvalue for="weight" value="2" start="2"/></attvalues></edge></edges></graph></gexf>"""
    network = load(files={"g.gexf": text})
    assert (network.attributes["tags"].tolist(), links(network)) == (
        ["x; y", "y; z"],
        {("a", "b"): 3},
    )


def test_gephi_s_gml_keeps_its_ids_and_weights(load, links):
    text = """graph [ Creator "Gephi" node [ id 1st-a label "Zoë &amp; co" graphics [ x 1.0 y 2.0 ] ]
    node [ id 007 label "Bo" ] edge [ id 0 source 1st-a target 007 value 2.5 directed 1 ] ]"""
    network = load(files={"g.gml": text})
    assert (links(network), network.edges["link"].directed) == ({("1st-a", "007"): 2.5}, True)
    assert (list(network.names), network.features) == (["Zoë & co", "Bo"], None)


@pytest.mark.parametrize(
    "edge",
    [
        '<edge source="{}" target="{}" label="{}"/>',
        '<edge source="{}" target="{}"><data key="label">{}</data></edge>',
    ],
)
def test_gephi_s_graphml_has_the_edge_type_as_a_label(edge, load):
    keys = "".join(f'<key id="{k}" attr.name="{k}" for="node"/>' for k in ("x", "y", "size"))
    keys += '<key id="label" attr.name="label" for="edge"/>'
    nodes = "".join(f'<node id="{n}"><data key="size">{ord(n)}</data></node>' for n in "abc")
    edges = "".join(edge.format(*row) for row in ("abp", "bcp", "abq", "acq"))
    network = load(files={"g.graphml": f"<graphml>{keys}<graph>{nodes}{edges}</graph></graphml>"})
    assert (list(network.edges), network.features) == (["p", "q"], None)


@pytest.mark.parametrize("suffix", [".graphml", ".cyjs"])
def test_cytoscape_s_bookkeeping_is_no_feature(suffix, load):
    graph = nx.Graph()
    for suid, team in enumerate("rrbb", start=70):
        own = {"SUID": suid, "selected": suid == 70, "shared name": f"n{suid}"}
        graph.add_node(str(suid), name=f"n{suid}", team=team, **own)
    graph.add_edge("70", "71", SUID=90, interaction="pp")
    graph.add_edge("71", "72", SUID=91, interaction="pd")
    data = nx.cytoscape_data(graph)
    for node in data["elements"]["nodes"]:
        del node["data"]["value"]
    stream = io.BytesIO()
    nx.write_graphml(graph, stream)
    network = load(
        files={f"g{suffix}": json.dumps(data) if suffix == ".cyjs" else stream.getvalue()}
    )
    assert (network.label, network.features, list(network.edges)) == ("team", None, ["pp", "pd"])


TEAMS = {"a": "x", "b": "x", "c": "y"}
BY_ID = [{"id": node, "team": team} for node, team in TEAMS.items()]
BY_NAME = [{"name": node, "team": team} for node, team in TEAMS.items()]
MOVED = [
    node | {"index": i, "x": i, "y": 1.5, "vx": 0.1, "vy": 0.2} for i, node in enumerate(BY_ID)
]


def joining(first, second, third, keys=("source", "target")):
    return [dict(zip(keys, pair, strict=True)) for pair in ((first, second), (second, third))]


JSON_GRAPHS = {
    "positions": {"nodes": BY_ID, "links": joining(0, 1, 2)},
    "positions from 1": {"nodes": BY_ID, "links": joining(1, 2, 3)},
    "names": {"nodes": BY_NAME, "links": joining(*"abc")},
    "names beside ids": {
        "nodes": [node | {"name": node["id"].upper()} for node in BY_ID],
        "links": joining(*"ABC"),
    },
    "whole nodes": {"nodes": MOVED, "links": joining(*MOVED)},
    "pairs": {"nodes": BY_ID, "edges": [["a", "b"], ["b", "c"]]},
    "vis.js": {
        "nodes": [node | {"color": node["team"], "shape": "dot"} for node in BY_ID],
        "edges": joining(*"abc", keys=("from", "to")),
    },
    "graphology": {
        "nodes": [{"key": node, "attributes": {"team": team}} for node, team in TEAMS.items()],
        "edges": joining(*"abc"),
    },
    "wrapped": {
        "graph": {
            "nodes": {node: {"metadata": {"team": team}} for node, team in TEAMS.items()},
            "edges": joining(*"abc"),
        }
    },
    "one list of elements": [{"data": each} for each in (*BY_ID, *joining(*"abc"))],
}


@pytest.mark.parametrize("layout", JSON_GRAPHS)
def test_each_layout_of_json_gives_the_same_graph(layout, load, labels, links):
    network = load(files={"g.json": json.dumps(JSON_GRAPHS[layout])})
    assert (labels(network), links(network), network.features) == (TEAMS, PATH, None)


@pytest.mark.parametrize(
    ("data", "columns"),
    [
        (
            [{"id": 2**60 + 1, "at": {"town": "x"}}, {}],
            {"id": [str(2**60 + 1), ""], "at.town": ["x", ""]},
        ),
        ({"rows": [{"a": 1}], "count": 1}, {"a": ["1"]}),
        ({"a": "x", "b": None}, {"id": ["a", "b"], "of": ["x", ""]}),
        ({"a": {"age": 3}, "links": {"age": 4}}, {"id": ["a", "links"], "age": ["3", "4"]}),
        ({"0": [0.5, 2], "1": []}, {"id": ["0", "1"], "of": ["0.5; 2", ""]}),
        ({"source": [1, 2], "target": [2, 3]}, {"source": ["1", "2"], "target": ["2", "3"]}),
        ({"team": {"0": "x", "1": "y"}}, {"team": ["x", "y"]}),
    ],
)
def test_other_json_is_a_table_of_no_stated_shape(data, columns):
    (table,) = read_tables(File("of.json", json.dumps(data).encode()), Options())
    assert (table.cells.to_pydict(), table.shape) == (columns, None)
