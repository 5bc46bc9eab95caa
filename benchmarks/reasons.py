"""Reasons: their time beside the classification's, and how often one speaks for the prediction."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

import netlab
from benchmarks.networks import with_splits
from benchmarks.timing import duration, row
from netlab import Network


def accounts(nodes: int) -> Network:
    """3% are fraud. They have larger values in eight columns, and half their links join their kind."""
    rng = np.random.default_rng(0)
    fraud = rng.random(nodes) < 0.03
    sources, targets = rng.integers(nodes, size=(2, 5 * nodes))
    in_ring = fraud[sources] & (rng.random(len(sources)) < 0.5)
    targets[in_ring] = rng.choice(np.flatnonzero(fraud), in_ring.sum())
    links = sparse.coo_array((np.ones(len(sources)), (sources, targets)), shape=(nodes, nodes))
    features = rng.normal(0.3 * fraud[:, None], 1, (nodes, 8))
    return Network.from_scipy(links, np.where(fraud, "fraud", "ok"), features)


def once(work: Callable[[], object]) -> str:
    """A repeat would find the counts that the first call made."""
    start = time.process_time()
    work()
    return duration(time.process_time() - start)


def speed() -> None:
    row("Nodes", "`auto`", "Ranking, no reasons", "First 1,000 rows", "Again", "20,000 rows")
    netlab.classify(accounts(5_000), ratio=0.1).ranking("fraud")  # Imports and compiles.
    for nodes in (100_000, 1_000_000):
        network = accounts(nodes)
        start = time.process_time()
        result = netlab.classify(network, ratio=0.1)
        classifying = duration(time.process_time() - start)
        times = [once(partial(result.ranking, "fraud", rows)) for rows in (0, 1000, 1000, 20_000)]
        row(f"{nodes:,}", classifying, *times)


def coverage() -> None:
    row("Network", "A fact of its own", "Only the class sizes", "None")
    for name, network, ((known, test), *_) in with_splits():
        found = netlab.classify(network, known=known).reasons(np.flatnonzero(test))
        firsts = [
            own[0].about if own and own[0].supports else "" for own in found if own is not None
        ]
        sizes, none = (firsts.count(about) / len(firsts) for about in ("class sizes", ""))
        row(name, *(f"{share:.0%}" for share in (1 - sizes - none, sizes, none)))


if __name__ == "__main__":
    speed()
    coverage()
