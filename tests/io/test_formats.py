"""The samples in every format, and other people's files."""

import gzip
import io
import json
import zipfile

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import netlab
from netlab import NetlabError, Network
from netlab._basics.paths import SAMPLE_DATA
from netlab.io import File

NODES = pd.read_csv(SAMPLE_DATA / "karate/nodes.csv")
NODES["club"] = NODES["club"].where(NODES["id"] % 3 == 0)
EDGES = pd.read_csv(SAMPLE_DATA / "karate/edges.csv")
MATRIX = sparse.csr_array((EDGES["weight"], (EDGES["source"], EDGES["target"])), shape=(34, 34))


def written(write, *arguments, **options):
    stream = io.BytesIO()
    write(*arguments, stream, **options)
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell != cell else cell for cell in row])
    return written(book.save)


def rows(frame):
    return [list(frame), *frame.astype(object).to_numpy().tolist()]


def graph():
    made = nx.Graph()
    made.add_nodes_from((i, {"club": club} if club == club else {}) for i, club in NODES.to_numpy())
    made.add_weighted_edges_from(EDGES.to_numpy().tolist())
    return made


def npz(**arrays):
    return written(lambda stream: np.savez(stream, **arrays))


def pajek_and_partition():
    arcs = "".join(f"{a + 1} {b + 1} {w}\n" for a, b, w in EDGES.to_numpy())
    vertices = "".join(f'{i + 1} "{i}" 0.1 0.2\n' for i in range(34))
    return {
        "club.net": f"% Zachary\n*Vertices 34\n{vertices}*Arcs\n*Edges\n{arcs}".encode(),
        "club.clu": ("*Vertices 34\n" + "\n".join(NODES["club"].fillna("?"))).encode(),
    }


CODES = NODES["club"].map({"Mr. Hi": 0, "Officer": 1}).to_numpy()
CLASS_NAMES = np.array(["Mr. Hi", "Officer"])
SAVED = {
    "two sheets": lambda: {
        "book.xlsx": workbook(
            People=[["Members, 1977"], [], *rows(NODES)],
            Ties=rows(EDGES),
            Notes=[["See the paper"]],
        )
    },
    "two workbooks": lambda: {
        "a.xlsx": workbook(Sheet1=rows(EDGES)),
        "b.xlsx": workbook(Sheet1=rows(NODES)),
    },
    "workbook and CSV": lambda: {
        "a.xlsx": workbook(Sheet1=rows(NODES.astype({"id": float}))),
        "b.csv": EDGES.to_csv(index=False).encode(),
    },
    "Parquet": lambda: {
        "a.parquet": written(NODES.set_index("id").to_parquet),
        "b.parquet": written(EDGES.to_parquet),
    },
    "SNAP": lambda: {
        "email.txt.gz": gzip.compress(
            b"# Undirected\n# From\tTo\n"
            + EDGES.to_csv(sep="\t", header=False, index=False).encode()
        ),
        "email-department-labels.txt": NODES.dropna()
        .to_csv(sep="\t", header=False, index=False)
        .encode(),
    },
    "GraphML": lambda: {"club.graphml": written(nx.write_graphml, graph())},
    "GML": lambda: {"club.gml": written(nx.write_gml, graph())},
    "GEXF": lambda: {"club.gexf": written(nx.write_gexf, graph())},
    "Pajek": pajek_and_partition,
    "JSON": lambda: {"club.json": json.dumps(nx.node_link_data(graph())).encode()},
    "D3": lambda: {"club.json": json.dumps(nx.node_link_data(graph(), edges="links")).encode()},
    "graph and labels": lambda: {
        "club.graphml.gz": gzip.compress(
            written(nx.write_graphml, nx.from_pandas_edgelist(EDGES, edge_attr=True))
        ),
        "labels.csv": NODES.to_csv(index=False).encode(),
    },
    "JSON adjacency": lambda: {"club.json": json.dumps(nx.adjacency_data(graph())).encode()},
    "JSON records": lambda: {
        "people.json": NODES.to_json(orient="records").encode(),
        "ties.jsonl": EDGES.to_json(orient="records", lines=True).encode(),
    },
    "npz pairs": lambda: {
        "club.npz": npz(
            edges=EDGES.to_numpy()[:, :2],
            edge_weight=EDGES["weight"],
            node_labels=CODES,
            class_names=CLASS_NAMES,
        )
    },
    "npz matrix": lambda: {
        "club.npz": npz(
            adj_data=MATRIX.data,
            adj_indices=MATRIX.indices,
            adj_indptr=MATRIX.indptr,
            adj_shape=MATRIX.shape,
            labels=CODES,
            class_names=CLASS_NAMES,
        )
    },
}


def assert_predicts_like_the_clean_files(network):
    clean = netlab.load(
        *(
            File(name, frame.to_csv(index=False).encode())
            for name, frame in {"nodes.csv": NODES, "edges.csv": EDGES}.items()
        )
    )
    ours, expected = (
        netlab.classify(each, "wvrn-rl").to_frame().set_index("id").sort_index()
        for each in (network, clean)
    )
    pd.testing.assert_frame_equal(ours, expected, atol=1e-5)


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("form", SAVED)
def test_every_format_gives_the_same_predictions(form, zipped, load):
    files, stream = SAVED[form](), io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            archive.writestr(f"export/{name}", data)
    assert_predicts_like_the_clean_files(
        load(files={"all.zip": stream.getvalue()} if zipped else files)
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda: Network.from_networkx(graph(), "club"),
        lambda: Network.from_pandas(NODES, EDGES),
        lambda: Network.from_pandas(NODES.set_index("id"), EDGES, label="club"),
        lambda: Network.from_pandas(NODES[["club"]], EDGES),
        lambda: Network.from_scipy(MATRIX, NODES["club"]),
    ],
)
def test_python_objects_give_the_same_predictions(make):
    assert_predicts_like_the_clean_files(make())


def test_python_classes_keep_their_type_and_vectors_become_features():
    path = nx.path_graph(["a", "b", "c"])
    nx.set_node_attributes(path, {"a": -1, "c": 2}, "y")
    nx.set_node_attributes(path, dict(zip("abc", np.eye(3) * 2.5, strict=True)), "x")
    network = Network.from_networkx(path, "y")
    assert (network.classes, network.features.names) == ((-1, 2), ("x 1", "x 2", "x 3"))


@settings(max_examples=25)
@pytest.mark.parametrize("form", SAVED)
@given(data=st.data())
def test_a_damaged_file_gives_a_network_or_a_netlab_error(form, load, data):
    files = SAVED[form]()
    name = data.draw(st.sampled_from(sorted(files)))
    start = int(data.draw(st.floats(0, 1)) * len(files[name]))
    end = start + data.draw(st.sampled_from([0, 1, 9, 10**6]))
    files[name] = files[name][:start] + data.draw(st.binary(max_size=6)) + files[name][end:]
    try:
        outcome = load(files=files)
    except NetlabError as error:
        outcome = error
    assert isinstance(outcome, Network) or any(
        each.removesuffix(".gz") in str(outcome) for each in files
    )


def test_newman_s_gml_files(shared):
    books, words = (
        netlab.load(shared / f"data/formats/{name}.gml") for name in ("polbooks", "adjnoun")
    )
    assert (len(books), len(books.edges["link"]), books.classes) == (105, 441, ("c", "l", "n"))
    assert (len(words), len(words.edges["link"]), words.classes) == (112, 425, ("0", "1"))
    assert (books.features, books.ids[0]) == (None, "1000 Years for Revenge")


def test_gml_with_no_labels_repeated_edges_and_a_loop(load, links):
    edges = "".join(f"edge [ source {a} target {b} ]" for a, b in ((1, 2), (1, 2), (2, 2)))
    network = load(
        files={"g.gml": f'graph [ directed 1 node [ id 1 team "a" ] node [ id 2 ] {edges} ]'}
    )
    assert (links(network), network.label) == ({("1", "2"): 2}, "team")
    assert "1 self-loop dropped" in " ".join(network.remarks)


def test_gephi_s_colours_are_not_features(load):
    drawn = graph()
    for node in drawn.nodes.values():
        node |= {"r": 255, "g": 0, "b": len(node.get("club", "")), "x": 1.5, "y": 2.5, "size": 10.0}
    assert load(files={"g.graphml": written(nx.write_graphml, drawn)}).features is None


def test_npz_features_are_read_and_objects_are_never_unpickled(load):
    pairs = np.array([[0, 1], [1, 2]])
    network = load(
        files={"a.npz": npz(edges=pairs, node_labels=[0, 1, 0], node_features=np.eye(3))}
    )
    assert (network.features.values.toarray() == np.eye(3)).all()
    with pytest.raises(NetlabError, match="never unpickles"):
        load(files={"a.npz": npz(edges=pairs, node_labels=np.array([{}, {}, {}]))})


def test_an_error_in_a_sheet_names_the_sheet_and_the_row(load):
    book = workbook(
        Nodes=rows(NODES), Edges=[["source", "target", "weight"], [0, 1, 1], [1, 2, -3]]
    )
    with pytest.raises(NetlabError, match=r"sheet Edges, line 3.*negative"):
        load(files={"book.xlsx": book})


def test_a_plain_table_with_no_ids_is_classified_by_its_nearest_neighbours(load):
    table = "length,width,species\n1.5,0.2,a\n1.5,0.3,a\n1.6,0.2,\n5.5,2.2,b\n5.4,2.1,b\n5.6,2.1,\n"
    result = netlab.classify(load(files={"flowers.csv": table}), "wvrn-rl", edges="nearest:2")
    assert result.labels.tolist() == list("aaabbb")


def test_customers_are_joined_through_products_with_the_same_numbers(load, links):
    nodes, edges = (
        "customer_id,class\n1,a\n2,\n3,b\n",
        "product_id,customer_id\n3,1\n3,2\n1,3\n1,4\n",
    )
    with pytest.raises(NetlabError, match="set two_kinds"):
        load(nodes, edges)
    network = load(nodes, edges, two_kinds=True)
    assert set(links(network)) == {(a, f"product: {b}") for a, b in ("13", "23", "31", "41")}
    for edge_type in ("link", "to-same:link"):
        result = netlab.classify(network, "wvrn-rl", edges=edge_type)
        assert result.to_frame()["label"].tolist() == list("aabb")
    assert len(load("user_id,class\n1,a\n2,b\n", "user_id,friend_id\n1,2\n")) == 2
