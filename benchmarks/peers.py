"""netlab's Python interface beside the fastest peer, in one run."""

import time

import networkx as nx
import numpy as np
from scipy import sparse
from sknetwork.classification import DiffusionClassifier

import netlab
from benchmarks.shapes import SHAPES
from benchmarks.timing import duration, row, seconds
from netlab import Network
from netlab.datasets.synthetic import generate
from netlab.experiment.trial import prepare
from netlab.graph.layout import layout
from netlab.homophily.edge_scores import edge_scores
from netlab.methods.names import TWELVE
from netlab.methods.selection.features import mrmr
from netlab.settings import Settings


def tenth(network: Network) -> np.ndarray:
    return netlab.classify(network, "wvrn-none", ratio=0.1).known


def diffusion_seconds(network: Network, known: np.ndarray) -> float:
    """Y: scikit-network's 99 steps."""
    graph, labels = (
        sparse.csr_matrix(*network.layers().values()),
        np.where(known, network.labels.codes, -1),
    )
    return seconds(
        lambda: DiffusionClassifier(n_iter=99, centering=False).fit_predict(graph, labels)
    )


def compare(work: str, ours: float, peer: str, theirs: float, target: object = "") -> None:
    row(work, duration(ours), f"{peer}: {duration(theirs)}", f"{theirs / ours:.1f}", target)


def relaxation(title: str, network: Network, target: object = "") -> None:
    known = tenth(network)
    ours = seconds(lambda: netlab.classify(network, "wvrn-rl", known=known))
    compare(f"wvRN-RL, {title}", ours, "Y", diffusion_seconds(network, known), target)


def twelve() -> None:
    network = netlab.load("netkit/cora")
    known = tenth(network)
    ours = seconds(lambda: [netlab.classify(network, name, known=known) for name in TWELVE], 4)
    compare(
        "The twelve, `netkit/cora`",
        ours,
        "NetKit, as 2,200 Y",
        2200 * diffusion_seconds(network, known),
        25,
    )


def scores(network: Network) -> None:
    graph = nx.from_scipy_sparse_array(*network.layers().values())
    nx.set_node_attributes(graph, dict(enumerate(network.labels.codes.tolist())), "class")
    ours = seconds(lambda: edge_scores(prepare(network, Settings()).task))
    compare(
        "A_E, A_N and LOO, 100,000 nodes",
        ours,
        "networkx",
        seconds(lambda: nx.attribute_assortativity_coefficient(graph, "class")),
        30,
    )


def drawing(network: Network) -> None:
    (adjacency,), start = network.layers().values(), time.perf_counter()
    nx.spring_layout(nx.from_scipy_sparse_array(adjacency), seed=0)
    theirs = time.perf_counter() - start
    compare("Layout of Cora", seconds(lambda: layout(adjacency)), "networkx", theirs, 50)


def main() -> None:
    cora, medium = netlab.load("cora"), generate(100_000, 7, 10, 0.8, None)
    row("Work", "netlab", "Peer", "Times faster", "Target")
    relaxation("Cora", cora, 3)
    relaxation("100,000 nodes", medium, 4)
    relaxation("1,000,000 nodes", generate(1_000_000, 7, 10, 0.8, None), 8)
    for title, make in SHAPES.items():
        relaxation(title, make(200_000))
    twelve()
    scores(medium)
    drawing(cora)
    row(
        "auto on Cora with its features",
        duration(seconds(lambda: netlab.classify(cora, ratio=0.1))),
    )
    for noise in (0, 0.3):
        task = prepare(cora, Settings(split="snowball", content_noise=noise)).task
        values, labels = task.features.values[task.known], task.labels[task.known]
        row(
            f"mRMR, 35% of Cora's features, noise {noise}",
            duration(seconds(lambda v=values, y=labels: mrmr(v, y, 502))),
        )


if __name__ == "__main__":
    main()
