"""Samples and benchmarks by name. Downloads go to a server on loopback, and nowhere else."""

import subprocess
import sys
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pandas as pd
import pytest

import netlab
from netlab import NetlabError
from netlab._basics.paths import SAMPLE_DATA
from netlab.datasets import benchmarks as sites
from netlab.datasets.catalogue import DATASETS
from netlab.io import with_known

SAMPLES = {
    "citations": (600, 5, ["cites"]),
    "department": (350, 5, ["cocite"]),
    "karate": (34, 2, ["link"]),
    "dozen": (12, 2, ["link"]),
    "digits": (1797, 10, ["link"]),
    "aarhus": (61, 10, ["coauthor", "facebook", "leisure", "lunch", "work"]),
}


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    """The folder that stands in for the benchmarks' sites. It starts empty, as does the cache."""
    folder = tmp_path / "site"
    folder.mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as site:
        Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("LINQS_SITE", "NETKIT_SITE"):
            monkeypatch.setattr(sites, name, f"http://127.0.0.1:{site.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("NETLAB_DATA", str(tmp_path / "cache"))
        yield folder
        site.shutdown()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_its_folder(name):
    network = netlab.load(name)
    assert (len(network), len(network.classes), list(network.layers())) == SAMPLES[name]
    assert network.fingerprint == netlab.load(SAMPLE_DATA / name).fingerprint


def test_the_samples_come_first_and_need_no_download():
    assert [name for name, dataset in DATASETS.items() if dataset.available] == list(SAMPLES)
    assert list(DATASETS)[: len(SAMPLES)] == [name for name in DATASETS if DATASETS[name].bundled]


def test_department_pages_are_cocited_by_the_pages_that_both_link_to():
    edges = netlab.load("department").edges
    shared = (edges["hyperlink"].links @ edges["hyperlink"].links.T).tolil()
    shared.setdiag(0)
    assert (shared.tocsr() != edges["cocite"].adjacency).nnz == 0


def test_a_sample_loads_without_the_heavy_libraries():
    code = "import netlab, sys; netlab.load('citations'); print(*sys.modules)"
    modules = subprocess.check_output(
        [sys.executable, "-c", code], cwd=SAMPLE_DATA.parent, text=True
    )
    assert not {"sklearn", "networkx", "pooch"} & set(modules.split())


def test_an_unknown_name_lists_the_names():
    with pytest.raises(NetlabError, match=r"'karate'.*'netkit/wisconsin'"):
        netlab.load("karote")


@pytest.mark.parametrize(
    ("name", "edge_type", "sizes"),
    [
        ("cora", "cite", (2708, 1433, 5278)),
        ("citeseer", "cite", (3312, 3703, 4536)),
        ("webkb", "hyperlink", (877, 1703, 1388)),
    ],
)
def test_linqs_benchmarks(name, edge_type, sizes, benchmarks):
    network = netlab.load(name)
    assert (*network.features.values.shape, len(network.edges[edge_type])) == sizes


def test_netkit_benchmarks_have_the_reference_sizes(benchmarks, shared):
    for row in pd.read_csv(shared / "reference/edge-scores.csv").itertuples():
        network = netlab.load(row.network, label=row.label)
        adjacency = sum(network.layers(row.edge_type.split("+")).values())
        assert (len(network), adjacency.nnz // 2) == (row.nodes, row.edges)
        assert network.features is None


def test_netkit_defaults_titles_and_known_sets(benchmarks, shared):
    cora, imdb, texas = (netlab.load(f"netkit/{name}") for name in ("cora", "imdb", "texas"))
    assert cora.default_edges + imdb.default_edges + texas.default_edges == (
        "cite",
        "prodco",
        "cocite",
    )
    assert imdb.names[imdb.ids.get_loc("mid67864")] == "Pane e tulipani (2000)"
    assert (texas.label, texas.with_label("student").classes) == ("class", ("other", "student"))
    path = shared / "reference/netkit/cora_cite/known10.csv"
    relabelled, known = with_known(cora, path)
    assert set(cora.ids[known]) == set(pd.read_csv(path, header=None, dtype=str)[0])
    assert relabelled.fingerprint == cora.fingerprint


@pytest.mark.parametrize(
    ("name", "archive", "address", "nodes"),
    [
        ("webkb", "linqs/WebKB.tgz", "WebKB.tgz", 877),
        ("netkit/imdb", "netkit/imdb.zip", "imdb/imdb.zip", 1441),
    ],
)
def test_a_benchmark_is_downloaded_once_with_progress(
    name, archive, address, nodes, server, shared
):
    data = (shared / "data" / archive).read_bytes()
    (server / address).parent.mkdir(exist_ok=True)
    (server / address).write_bytes(data)
    steps = []
    assert len(netlab.load(name, progress=lambda *step: steps.append(step))) == nodes
    assert steps == sorted(steps)
    assert steps[0][0] < len(data)
    assert steps[-1] == (len(data), len(data))
    (server / address).unlink()
    assert DATASETS[name].available
    assert len(netlab.load(name)) == nodes


def test_a_wrong_download_is_not_kept(server, tmp_path):
    (server / "cora.tgz").write_text("<html>Sign in</html>")
    with pytest.raises(NetlabError, match="checksum"):
        netlab.load("cora")
    assert list((tmp_path / "cache/linqs").iterdir()) == []


def test_a_failed_download_says_which_file_to_put_where(tmp_path):
    with pytest.raises(NetlabError) as error:
        netlab.load("cora")
    assert f"/cora.tgz and save it as {tmp_path / 'cache/linqs/cora.tgz'}" in str(error.value)
