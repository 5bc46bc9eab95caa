"""The accuracy, calibration and speed of auto, and the worth of the labels that it asks for."""

import sys

import numpy as np
import pandas as pd

import netlab
from benchmarks.timing import row
from netlab.methods.names import TWELVE
from netlab.settings import Settings
from netlab.studies import labelling
from netlab.studies.design import grid
from netlab.studies.papers.netkit import runs as netkit_runs
from netlab.studies.runner.dispatch import Runner
from netlab.studies.statistics import succeeded

RIVALS = (
    "wvrn-rl",
    "wvrn-rl-cmn",
    "cdrn-rl",
    "nbc-rl",
    "nbc-ic",
    "nlb-rl",
    "nlb-ic",
    "identifiers",
    "ica",
    "cdi",
    "content",
    "content-nb",
)
SNOWBALL = {"split": "snowball", "ratio": 0.5}
WITH_FEATURES = {
    "Cora, 10% labels": ("cora", {"ratio": 0.1}, 0.85),
    "Citeseer, 10%": ("citeseer", {"ratio": 0.1}, 0.745),
    "WebKB, 10%": ("webkb", {"ratio": 0.1}, 0.81),
    "Cora, snowball, content noise 0.1, link noise 0.1": (
        "cora",
        SNOWBALL | {"content_noise": 0.1, "link_noise": 0.1},
        0.74,
    ),
    "Cora, snowball, content noise 0.3, link noise 0.2": (
        "cora",
        SNOWBALL | {"content_noise": 0.3, "link_noise": 0.2},
        0.63,
    ),
    "WebKB, snowball, content noise 0.3, link noise 0.2": (
        "webkb",
        SNOWBALL | {"content_noise": 0.3, "link_noise": 0.2},
        0.64,
    ),
}
VARIED = {
    "Forty classes": (
        "generated:nodes=1200,classes=40,degree=8,homophily=0.6,signal=0.2,seed=7",
        0.1,
    ),
    "One label a class": ("generated:classes=6,signal=0.2,seed=7", 0.001),
    "Unlike links to unlike": ("generated:classes=2,homophily=0.1,signal=0,seed=7", 0.1),
    "No homophily, some words": ("generated:classes=2,homophily=0.5,seed=7", 0.1),
    "Nothing to learn": ("generated:classes=2,homophily=0.5,signal=0,seed=7", 0.1),
    "Karate, two labels": ("karate", 0.01),
    "Aarhus, five edge types": ("aarhus", 0.3),
    "Digits, 2% labels": ("digits", 0.02),
    "Department": ("department", 0.1),
}


def accuracies(name: str, methods: tuple[str, ...], **settings: object) -> pd.DataFrame:
    return succeeded(
        Runner().table(grid({name: netlab.load(name)}, methods, Settings.parse(settings)))
    )


def accuracy() -> None:
    jobs = grid(
        netkit_runs.problems(), ("auto", *TWELVE), Settings(protocol="paper"), ratio=(0.1, 0.5, 0.9)
    )
    reduction = (
        Runner().table(jobs).groupby(["ratio", "method"])["error_reduction"].mean().unstack()
    )
    row("Labels", "wvRN-RL", "Best of the twelve", "auto", "Target")
    for (ratio, means), target in zip(reduction.iterrows(), (0.61, 0.69, 0.70), strict=True):
        row(
            f"{ratio:.0%}",
            *(
                f"{value:.3f}"
                for value in (means["wvrn-rl"], means[list(TWELVE)].max(), means["auto"])
            ),
            target,
        )
    row("Network", "ICA", "auto", "Target")
    for title, (name, settings, target) in WITH_FEATURES.items():
        means = accuracies(name, ("ica", "auto"), **settings).groupby("method")["accuracy"].mean()
        row(title, f"{means['ica']:.3f}", f"{means['auto']:.3f}", target)


def varied() -> None:
    row("Network", "Base rate", "Best other method", "auto")
    for title, (name, ratio) in VARIED.items():
        rows = accuracies(name, ("auto", *RIVALS), ratio=ratio)
        means = rows.groupby("method")["accuracy"].mean()
        others = means.drop("auto")
        row(
            title,
            f"{rows['base_rate'].mean():.3f}",
            f"{others.max():.3f} ({others.idxmax()})",
            f"{means['auto']:.3f}",
        )


def calibration() -> None:
    errors, misses, cora = [], [], netlab.load("cora")
    for run in range(10):
        result = netlab.classify(cora, ratio=0.1, run=run)
        test = result.trial.test
        confidence, right = result.confidence[test], (result.codes == cora.labels.codes)[test]
        errors.append(
            np.abs(
                np.bincount((confidence * 15).astype(int).clip(max=14), confidence - right)
            ).sum()
            / test.sum()
        )
        misses.append(result.estimate.outlook.accuracy - right.mean())
    row("Expected calibration error, 15 bins, Cora at 10%", f"{np.mean(errors):.3f}")
    row("Own estimate less real accuracy", f"{np.mean(misses):+.3f} ± {np.std(misses):.3f}")


def labels() -> None:
    cora = netlab.load("cora")
    jobs = labelling.jobs("cora", cora, Settings(), 100)
    jobs += [
        job
        for job in labelling.jobs("cora", cora, Settings(), 200)
        if job.tags["strategy"] == "Random"
    ]
    rows = Runner().table(jobs)
    for (strategy, count), value in (
        rows[rows["known"] == rows["budget"]]
        .groupby(["strategy", "known"])["accuracy"]
        .mean()
        .items()
    ):
        row(strategy, count, f"{value:.3f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, varied, calibration, labels)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
