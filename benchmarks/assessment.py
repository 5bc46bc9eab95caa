"""How near the accuracy estimate and auto's confidence are to the truth, however labels were chosen.

The arguments are a method and some seeds. With -v, each case is printed too.
"""

import sys

import numpy as np
import pandas as pd

import netlab
from benchmarks.labellings import cases
from benchmarks.timing import row


def measure(network: netlab.Network, known: np.ndarray, method: str) -> dict[str, float]:
    result = netlab.classify(network, method, known=known)
    check = netlab.assess(result)
    test = result.trial.test
    right = (result.codes == network.labels.codes)[test]
    sure = result.confidence[test] > 0.9
    low, high = check.interval or (np.nan, np.nan)
    return {
        "true": right.mean(),
        "estimate": np.nan if check.accuracy is None else check.accuracy,
        "low": low,
        "high": high,
        "random folds": check.outlook.at_random.right.mean(),
        "typical": check.typical,
        "confidence": result.confidence[test].mean(),
        "sure": sure.mean(),
        "sure and right": right[sure].mean() if sure.any() else np.nan,
    }


def summarise(rows: pd.DataFrame) -> None:
    row(
        "Labels", "Cases", "Called typical", "Error of random folds", "Error", "Over .2 too high",
        "Interval holds", "Its width", "Confidence within .1", "Sure nodes 80% right",
    )  # fmt: skip
    for labelling, part in (*rows.groupby("labelling", sort=False), ("all", rows)):
        part = part.dropna(subset="estimate")
        error = part["estimate"] - part["true"]
        many_sure = part[part["sure"] >= 0.01]
        row(
            labelling,
            len(part),
            part["typical"].sum(),
            f"{(part['random folds'] - part['true']).abs().mean():.3f}",
            f"{error.abs().mean():.3f}",
            (error > 0.2).sum(),
            f"{part['true'].between(part['low'], part['high']).mean():.0%}",
            f"{(part['high'] - part['low']).mean():.2f}",
            f"{((part['confidence'] - part['true']).abs() <= 0.1).mean():.0%}",
            f"{(many_sure['sure and right'] >= 0.8).mean():.0%}",
        )


if __name__ == "__main__":
    method, *seeds = [word for word in sys.argv[1:] if word != "-v"] or ["auto"]
    table = pd.DataFrame(
        {"network": name, "labelling": labelling, **measure(network, known, method)}
        for seed in seeds or (10, 11, 12)
        for name, labelling, network, known in cases(int(seed))
    )
    if "-v" in sys.argv:
        print(table.round(2).to_string(index=False))
    summarise(table)
