"""Time and memory at ten times the edges, for every method, score and reader."""

import json
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np

import netlab
from benchmarks.shapes import SHAPES
from benchmarks.timing import duration, row, write_tables
from netlab import Network
from netlab.analysis.summary import edge_summary
from netlab.datasets.synthetic import generate
from netlab.export.networks import edge_table, node_table
from netlab.export.workbooks import write_excel
from netlab.figures.scene import Scene
from netlab.graph.derived import with_derived
from netlab.methods import names

SMALL, LARGE = 10_000, 100_000
Work = Callable[[], object]


def computations(network: Network) -> dict[str, Work]:
    methods = [
        name
        for name in names.usable(network.features is not None)
        if not name.endswith(("-none", "-cmn"))
    ]
    classify = partial(netlab.classify, network, ratio=0.1)
    work: dict[str, Work] = {name: partial(classify, name) for name in methods if name != "mincut"}
    # Gibbs costs the same for each sweep, so a tenth of them shows its growth.
    work |= {
        name: partial(classify, name, iterations=200, burn_in=20)
        for name in methods
        if name.endswith("-gs")
    }
    return work | {
        "scores": lambda: netlab.score_edges(network),
        "summary": lambda: edge_summary(network),
        "snowball and link noise": lambda: classify("wvrn-none", split="snowball", link_noise=0.2),
        "mutual edges": lambda: with_derived(network, "mutual:link"),
        "suggestions": partial(netlab.suggest, classify("wvrn-rl")),
        "picture": lambda: Scene.of(network).packet,
    }


def readers(network: Network, folder: Path) -> dict[str, Work]:
    folder.mkdir()
    nodes, edges, graph = (
        node_table(network),
        edge_table(network),
        nx.from_scipy_sparse_array(network.edges["link"].adjacency),
    )
    nodes.to_parquet(folder / "nodes.parquet"), edges.to_parquet(folder / "edges.parquet")
    with (folder / "both.xlsx").open("wb") as stream:
        write_excel({"nodes": nodes, "edges": edges}, stream)
    netlab.save(network, folder / "a.graphml"), netlab.save(network, folder / "a.gexf")
    nx.write_gml(graph, folder / "a.gml"), nx.write_pajek(graph, folder / "a.net")
    (folder / "a.json").write_text(json.dumps(nx.node_link_data(graph)))
    np.savez(folder / "a.npz", edges=np.array(graph.edges), node_labels=network.labels.codes)
    sources = {"csv": write_tables(network, folder), "parquet": sorted(folder.glob("*.parquet"))}
    sources |= {
        file.suffix[1:]: [file] for file in sorted([*folder.glob("a.*"), folder / "both.xlsx"])
    }
    return {kind: partial(netlab.load, *files) for kind, files in sources.items()}


def cost(work: Work) -> tuple[float, float]:
    """Seconds, and then in a second run the peak of what Python and NumPy allocate."""
    start = time.perf_counter()
    work()
    taken = time.perf_counter() - start
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return taken, peak


def grow(title: str, small: dict[str, Work], large: dict[str, Work]) -> None:
    for name, work in small.items():
        work()
        (before, held), (after, holding) = cost(work), cost(large[name])
        row(
            title,
            name,
            duration(after),
            f"{after / before:.1f}",
            f"{holding / 2**20:.0f} MB",
            f"{holding / held:.1f}",
        )


def main(*chosen: str) -> None:
    row("Shape", "Work", f"Time at {LARGE:,} edges", "Growth", "Memory", "Growth")
    for title, make in SHAPES.items():
        if title in chosen or not chosen:
            grow(title, computations(make(SMALL)), computations(make(LARGE)))
    if "readers" in chosen or not chosen:
        with tempfile.TemporaryDirectory() as folder:
            grow(
                "readers",
                *(
                    readers(generate(size // 25, 5, 10, 0.8, None), Path(folder, str(size)))
                    for size in (SMALL, LARGE)
                ),
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
