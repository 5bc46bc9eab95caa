"""auto beside its peers on the public networks with fixed splits: a score, and the seconds a split.

The peers are optional: ``pip install -e '.[peers]'``. Name networks or contestants to run only those.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import netlab
from benchmarks.timing import row
from netlab import Network
from netlab._basics.arrays import Floats, Mask

Contestant = Callable[[Network, Mask], Floats]
"""Gives nodes × classes of probabilities, from the labels of the marked nodes."""


def with_splits() -> Iterator[tuple[str, Network, list[tuple[Mask, Mask]]]]:
    """The networks in ``NETLAB_DATA``'s folder ``networks``, each with its known and test nodes."""
    for path in sorted(Path(os.environ.get("NETLAB_DATA", ""), "networks").glob("*.npz")):
        network = netlab.load(path)
        with np.load(path) as arrays:
            masks = [arrays[name] & network.labelled for name in ("train_masks", "test_masks")]
        yield path.stem, network, list(zip(*masks, strict=True))


def own(method: str, network: Network, known: Mask) -> Floats:
    return netlab.classify(network, method, known=known).probabilities


def contestants() -> dict[str, Contestant]:
    found: dict[str, Contestant] = {name: partial(own, name) for name in ("auto", "trees")}
    if not (find_spec("lightgbm") and find_spec("torch")):
        print("The peers are not installed.", file=sys.stderr)
        return found
    from benchmarks import learned_peers as peers

    return found | {"LightGBM": peers.boosted, "GCN": peers.gcn, "GraphSAGE": peers.sage}


def score(network: Network, probabilities: Floats, test: Mask) -> float:
    """AUC for two classes, and accuracy for more."""
    truth = network.labels.codes[test]
    if len(network.classes) == 2:
        return float(roc_auc_score(truth, probabilities[test, 1]))
    return float(np.mean(probabilities[test].argmax(axis=1) == truth))


def main(wanted: list[str]) -> None:
    everyone = contestants()
    chosen = {name: each for name, each in everyone.items() if name in wanted} or everyone
    names = set(wanted) - set(chosen)
    row("Network", *chosen)
    table = []
    for name, network, splits in with_splits():
        if names and name not in names:
            continue
        scores, cells = {}, []
        for title, predict in chosen.items():
            start = time.perf_counter()
            each = [score(network, predict(network, known), test) for known, test in splits]
            scores[title] = np.mean(each)
            cells.append(
                f"{scores[title]:.3f} ({(time.perf_counter() - start) / len(splits):.1f} s)"
            )
        row(name, *cells)
        table.append(scores)
    row("Mean", *(f"{mean:.3f}" for mean in pd.DataFrame(table).mean()))


if __name__ == "__main__":
    main(sys.argv[1:])
