"""From CSV files to a file of predictions, beside the script that a user would write instead."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import duration, row

MAKE = """
import sys, pathlib
from benchmarks.timing import write_tables
from netlab.datasets.synthetic import generate
write_tables(generate(int(sys.argv[1]), 7, 10, 0.8, None), pathlib.Path(sys.argv[2]), labelled=0.1)
"""

SCRIPT = """
import sys, numpy as np, pandas as pd, scipy.sparse as sp
from sknetwork.classification import DiffusionClassifier
nodes, edges = pd.read_csv(sys.argv[1]), pd.read_csv(sys.argv[2])
ids, (codes, classes) = pd.Index(nodes["id"]), pd.factorize(nodes["label"])
ends = ids.get_indexer(edges["source"]), ids.get_indexer(edges["target"])
graph = sp.csr_matrix((np.ones(len(edges)), ends), shape=(len(ids), len(ids)))
model = DiffusionClassifier(n_iter=99, centering=False).fit(graph + graph.T, codes)
table = pd.DataFrame(model.predict_proba(), columns=classes)
table.assign(id=ids, label=classes[model.labels_]).to_csv(sys.argv[3], index=False)
"""


def measured(*arguments: object) -> tuple[float, float]:
    """Seconds and peak gigabytes of a Python process."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 2**20


def main() -> None:
    row("netlab --help", duration(min(measured("-m", "netlab", "--help")[0] for _ in range(3))))
    measured("-m", "netlab", "classify", "karate", "--ratio", "0.5", "--method", "wvrn-rl")
    row("Nodes", "netlab", "Memory", "pandas and scikit-network", "Memory", "Times faster")
    for size in (1000, 100_000, 1_000_000):
        with tempfile.TemporaryDirectory() as folder:
            measured("-c", MAKE, size, folder)
            *tables, out = (Path(folder, name) for name in ("nodes.csv", "edges.csv", "out.csv"))
            ours = measured("-m", "netlab", "classify", *tables, "--method", "wvrn-rl", "-o", out)
            theirs = measured("-c", SCRIPT, *tables, out)
        cells = [
            text
            for seconds, memory in (ours, theirs)
            for text in (duration(seconds), f"{memory:.2f} GB")
        ]
        row(f"{size:,}", *cells, f"{theirs[0] / ours[0]:.1f}")


if __name__ == "__main__":
    main()
