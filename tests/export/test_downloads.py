import io

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab
from netlab import export
from netlab.io import File

TRICKY = [
    "007",
    "1e5",
    "NA",
    "null",
    "a#b",
    "#tag",
    "# x",
    "%y",
    "New York",
    "=1+1",
    "@alice",
    "'=x",
    "-1",
    "Søren",
    "a,b",
    'q"q',
    "id",
    "<b>",
]
texts = st.sampled_from(TRICKY) | st.text("abcé9_-", min_size=1, max_size=4)


@st.composite
def networks(draw):
    ids = draw(st.lists(texts, min_size=2, max_size=7, unique=True))
    classes = draw(st.lists(texts, min_size=1, max_size=3, unique=True))
    labels = [classes[0], *(draw(st.sampled_from([None, *classes])) for _ in ids[1:])]
    ages = [draw(st.floats(-1e6, 1e6).map(lambda value: value + 0.1)) for _ in ids]
    link = st.tuples(
        st.sampled_from(ids),
        st.sampled_from(ids),
        st.floats(1e-9, 1e9),
        st.sampled_from(["x", "y z"]),
    )
    edges = pd.DataFrame(
        draw(st.lists(link, max_size=9)), columns=["source", "target", "weight", "type"]
    )
    nodes = pd.DataFrame({"id": ids, "class": labels, "age": ages})
    return netlab.Network.from_pandas(nodes, edges, "class", classes=classes)


def content(network):
    labels = [(*network.classes, None)[code] for code in network.labels.codes]
    links = {name: dict(edges.links.todok()) for name, edges in network.edges.items() if len(edges)}
    return list(network.ids), labels, network.attributes["age"].tolist(), links


@pytest.mark.parametrize("suffix", [".zip", ".graphml", ".gexf"])
@given(networks())
def test_writing_then_reading_a_network_loses_nothing(suffix, network):
    options = {} if suffix == ".zip" else {"label": "class", "classes": network.classes}
    again = netlab.load(File(f"network{suffix}", export.render(network, suffix)), **options)
    assert content(again) == content(network)


@pytest.mark.parametrize("name", ["citations", "aarhus", "generated:nodes=60"])
def test_a_saved_sample_predicts_the_same(name, tmp_path):
    network = netlab.load(name)
    netlab.save(network, tmp_path / "saved.zip")
    ours, expected = (
        netlab.classify(each, "ica", ratio=0.5)
        for each in (netlab.load(tmp_path / "saved.zip"), network)
    )
    assert ours.probabilities == pytest.approx(expected.probabilities, abs=1e-3)


@pytest.fixture
def result():
    network = netlab.Network.from_scipy(
        np.eye(3, k=1), ["=a", None, "b"], ids=["@x", "007", "http://y"]
    )
    return netlab.classify(network, "wvrn-rl")


def test_excel_and_parquet_keep_text_exact(result):
    cells = list(
        openpyxl.load_workbook(io.BytesIO(export.render(result, ".xlsx"))).active.iter_rows()
    )
    assert [(cell.value, cell.data_type) for cell in cells[1][:2]] == [("@x", "s"), ("=a", "s")]
    assert (cells[2][0].value, cells[3][0].hyperlink) == ("007", None)
    pd.testing.assert_frame_equal(
        pd.read_parquet(io.BytesIO(export.render(result, ".parquet"))), result.to_frame()
    )


def test_graph_files_have_predictions_and_positions(result):
    graphml = nx.read_graphml(io.BytesIO(export.render(result, ".graphml"))).nodes["007"]
    gexf = nx.read_gexf(io.BytesIO(export.render(result, ".gexf"))).nodes["007"]
    for node in (graphml, gexf):
        assert (node["predicted"], node["source"], node["confidence"]) == ("=a", "inferred", 0.5)
    assert (gexf["viz"]["position"]["x"], gexf["viz"]["position"]["y"]) == (
        graphml["x"],
        graphml["y"],
    )
