"""What the benchmarks share."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from netlab import Network
from netlab._basics.arrays import row_of_entries


def seconds(work: Callable[[], object], budget: float = 1.5) -> float:
    """The best time of as many runs as fit in the budget, and of two at least."""
    times: list[float] = []
    while len(times) < 2 or sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def row(*cells: object) -> None:
    """Print a row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def duration(value: float) -> str:
    return f"{value * 1000:.3g} ms" if value < 1 else f"{value:.3g} s"


def write_tables(network: Network, folder: Path, labelled: float = 1.0) -> list[str]:
    """Save a network as a user's two CSV files, with only some of its labels."""
    labels = np.array(network.classes, object)[network.labels.codes]
    labels[np.random.default_rng(0).random(len(network)) >= labelled] = None
    (edges,) = network.edges.values()
    sources, targets = row_of_entries(edges.adjacency), edges.adjacency.indices
    once = np.random.default_rng(0).permutation(np.flatnonzero(sources < targets))
    tables = {
        "nodes.csv": {"id": network.ids, "label": labels},
        "edges.csv": {"source": network.ids[sources[once]], "target": network.ids[targets[once]]},
    }
    for name, columns in tables.items():
        pd.DataFrame(columns).to_csv(folder / name, index=False)
    return [str(folder / name) for name in tables]
