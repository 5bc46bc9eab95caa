"""A saved network loads again as the same one, whatever its columns and its format version."""

from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab
from netlab import NetlabError
from netlab.io import File
from tests.export.brought import EDGES, GRAPHS, NODES, again, archived, loaded


def held(network):
    """All that a reader of the network could notice."""
    links = {name: dict(edges.links.todok()) for name, edges in network.edges.items() if len(edges)}
    features = network.features and (
        network.features.names,
        network.features.values.todok().items(),
    )
    names = None if network.names is None else list(network.names)
    tables = [archived(network, name) for name in ("nodes.csv", "edges.csv")]
    return network.label, network.classes, names, links, str(features), tables


WORDS = ["", "1", "007", "-2", "2.5", "1e5", "NA", "True", "2020-02-11", "$5", "a\nb", "=x", "é>?"]
TITLES = [
    "id",
    "label",
    "source",
    "weight",
    "kind",
    "name",
    "x",
    "y",
    "start",
    "key",
    "a ?> b",
    "p_red",
]


@st.composite
def tables(draw, fixed, size):
    titles = draw(st.lists(st.sampled_from(TITLES), max_size=3, unique=True))
    few = [draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=2)) for _ in titles]
    extra = [[draw(st.sampled_from(words)) for _ in range(size)] for words in few]
    return pd.DataFrame(dict(zip(titles, extra, strict=True)) | fixed).to_csv(index=False)


@pytest.mark.parametrize("suffix", [".zip", *GRAPHS])
@given(
    tables({"who": list("abc"), "team": ["red", "", "blue"]}, 3),
    tables({"src": list("aba"), "dst": list("bab"), "layer": list("uuv")}, 3),
    st.sampled_from([{}, {"directed": "u"}, {"undirected": "u,v", "default_edges": "v"}]),
)
@pytest.mark.slow
def test_any_columns_read_back_the_same(suffix, nodes, edges, options):
    roles = {"id": "who", "source": "src", "target": "dst", "weight": "", "edge_type": "layer"}
    network = loaded(nodes, edges, header=True, edge_tables="edges", **roles, **options)
    copy = again(network, suffix)
    assert held(copy) == held(network)
    assert copy.fingerprint == again(copy, suffix).fingerprint


@pytest.mark.parametrize("suffix", [".zip", *GRAPHS])
def test_decimal_commas_read_back_the_same(suffix):
    network = loaded("id;team;size;price\na;red;1,125;1.200 €\nb;blue;2,5;1.300 €\n", "a;b\n")
    attributes = again(network, suffix).attributes
    assert attributes[["size", "price"]].to_numpy().tolist() == [[1.125, 1200], [2.5, 1300]]


def test_an_archive_of_format_version_1_opens_whole():
    network = netlab.load(Path(__file__).with_name("inputs") / "format-version-1.zip")
    assert (list(network.ids), network.name_of(0)) == (["007", "=b", "c", "d"], "Søren")
    assert (network.label, network.classes) == ("team", ("NA", "red"))
    assert network.labels.codes.tolist() == [1, 0, -1, 1]
    assert network.attributes.iloc[1].tolist() == ["NA", 45.5, "10001", 18687]
    assert (network.columns_in_use, network.default_edges) == (("age", "zip", "joined"), ("calls",))
    assert {name: dict(edges.links.todok()) for name, edges in network.edges.items()} == {
        "calls": {(0, 1): 2, (1, 2): 0.5},
        "mails": {(2, 3): 1, (3, 2): 1},
    }


def test_a_later_format_version_is_refused():
    with pytest.raises(NetlabError, match=r"format version 3.*Upgrade netlab"):
        netlab.load(File("netlab.toml", b"format_version = 3"), File("e.csv", b"a,b\n"))


@pytest.mark.parametrize(
    ("nodes", "edges"),
    [
        (f"Private title\n\n{NODES}", EDGES),
        (NODES.replace("unknown", "secret"), EDGES),
        (NODES.replace("2021-03-01", "2021-03-01 00:00"), EDGES),
        (NODES.replace("9007199254740993", "9007199254740992"), EDGES),
        (NODES.replace("Ann", "AnnB").replace("Bo", "o"), EDGES),
        (NODES, EDGES.replace("herself", "himself")),
        (NODES, EDGES.replace("d,d", "c,c")),
    ],
    ids=["title", "word", "date", "integer", "names", "edge column", "self-loop"],
)
def test_the_fingerprint_covers_all_that_can_be_shown_or_downloaded(nodes, edges):
    assert loaded().fingerprint == loaded().fingerprint != loaded(nodes, edges).fingerprint


def test_kept_columns_are_counted_and_plain_ones_are_not_kept_twice():
    assert set(loaded().originals.cells) == {"joined", "account", "income"}
    assert loaded(edges=EDGES.replace("herself", "x" * 10_007)).nbytes == loaded().nbytes + 10_000
