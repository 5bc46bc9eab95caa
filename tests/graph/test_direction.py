"""Which edge types have a direction, and that a task gets it with its noise."""

import numpy as np
import pandas as pd
import pytest

import netlab
from netlab import Network
from netlab.datasets.synthetic import generate
from netlab.experiment.trial import prepare
from netlab.settings import Settings

IDS = ["10", "9", "100", "2"]
PAIRS = [("10", "9"), ("9", "100"), ("10", "2"), ("100", "2"), ("9", "2")]
RING = [("10", "9"), ("9", "100"), ("100", "2"), ("2", "10")]


def listed(pairs, **options):
    nodes = pd.DataFrame({"id": IDS, "team": list("xyxy")})
    edges = pd.DataFrame(pairs, columns=["source", "target"])
    return Network.from_pandas(nodes, edges, "team", **options)


def random_links(nodes=60):
    links = np.random.default_rng(0).random((nodes, nodes)) < 0.06
    np.fill_diagonal(links, False)
    return links.astype(float), ["a", "b", "c"] * (nodes // 3)


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("key", [IDS.index, int, str])
def test_sorted_ends_are_no_direction_unless_an_option_says_so(key, backwards):
    pairs = [sorted(pair, key=key, reverse=backwards) for pair in PAIRS]
    assert listed(pairs).directed_types == ()
    assert listed(pairs, directed=["link"]).directed_types == ("link",)


def test_a_list_has_a_direction_unless_it_is_mirrored_or_an_option_denies_it():
    assert listed(RING).directed_types == ("link",)
    assert listed([*PAIRS, PAIRS[0][::-1]]).directed_types == ("link",)
    assert listed(RING + [pair[::-1] for pair in RING]).directed_types == ()
    assert listed(RING, undirected=["link"]).directed_types == ()


@pytest.mark.parametrize("shape", [np.triu, np.tril, lambda links: links + links.T])
def test_a_triangular_or_symmetric_matrix_has_no_direction(shape, tmp_path):
    links, labels = random_links()
    network = Network.from_scipy(shape(links), labels)
    assert prepare(network, Settings()).task.out_links is None
    assert Network.from_scipy(shape(links), labels, directed=True).directed_types == ("link",)
    np.savez(tmp_path / "matrix.npz", network=shape(links), labels=labels)
    assert netlab.load(tmp_path / "matrix.npz").directed_types == ()


def test_a_task_has_the_links_of_an_asymmetric_matrix():
    links, labels = random_links()
    trial = prepare(Network.from_scipy(links, labels), Settings(ratio=0.5))
    for task in (trial.task, trial.task.hiding(trial.task.known[:3]), trial.with_every_type()):
        assert (task.out_links.toarray() == links).all()
    assert Network.from_scipy(links, labels, directed=False).directed_types == ()


def test_each_noise_edge_is_a_link_in_one_random_direction():
    links, labels = random_links()
    task = prepare(Network.from_scipy(links, labels), Settings(link_noise=1)).task
    noisy = task.out_links.toarray()
    assert (noisy + noisy.T == task.adjacency.toarray()).all()
    assert 0.35 < np.triu(noisy - links).sum() / (noisy - links).sum() < 0.65


@pytest.mark.parametrize("suffix", ["zip", "graphml", "gexf"])
@pytest.mark.parametrize(
    "network",
    [listed(RING), listed(PAIRS), listed(PAIRS, directed="link"), listed(RING, undirected="link")],
)
def test_saving_keeps_the_direction_or_its_absence(network, suffix, tmp_path):
    netlab.save(network, tmp_path / f"saved.{suffix}")
    again = netlab.load(tmp_path / f"saved.{suffix}")
    assert again.directed_types == network.directed_types
    assert (again.edges["link"].links != network.edges["link"].links).nnz == 0


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("citations", ("cites",)),
        ("department", ("hyperlink",)),
        ("aarhus", ()),
        ("digits", ()),
        ("karate", ()),
        ("cora", ("cite",)),
        ("netkit/imdb", ()),
    ],
)
def test_the_named_networks_have_only_their_real_directions(name, expected):
    assert netlab.load(name).directed_types == expected


def test_a_generated_network_has_no_direction():
    assert generate().directed_types == ()
