"""Which unknown nodes to label next.

Nodes are placed in a space where linked nodes and nodes with like features lie close. A label then
tells about the region around its node, as an observation does in a Bayesian linear model. Each pick
is the node that leaves the least variance where the predictions are in doubt (an I-optimal design),
given the known nodes and the earlier picks. So the picks spread out by themselves.
"""

import numpy as np
import pandas as pd

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask
from netlab._basics.errors import NetlabError
from netlab.experiment.result import Result
from netlab.graph.task import Task
from netlab.methods.auto import Panel
from netlab.methods.auto.views import Views
from netlab.methods.estimators import ONE_THREAD

MOST = 1000
_NOISE = 0.5
"""The variance of a label around its region's, against 1 between regions."""


def suggest(result: Result, count: int = 10) -> pd.DataFrame:
    """The nodes whose labels should help most, best first, with what is now predicted for them.

    >>> import netlab
    >>> len(suggest(netlab.classify(netlab.load("karate"), ratio=0.1), 3))
    3
    """
    if not isinstance(result, Result):
        raise NetlabError("suggest takes the result of netlab.classify.")
    if not 1 <= count <= MOST:
        raise NetlabError(f"The count must be from 1 to {MOST:,}, not {count}.")
    nodes, gains = most_telling(result, ~result.known, count)
    table = result.trial.network.identify(nodes)
    return table.assign(
        predicted=result.labels[nodes], confidence=result.confidence[nodes], gain=gains
    )


def most_telling(result: Result, candidates: Mask, count: int) -> tuple[Ints, Floats]:
    """The picks, and the gain of each: the doubt that it should settle, in nodes."""
    with ONE_THREAD:
        places, unsure = _embedding(result.trial.task), doubt(result).astype(np.float32)
        known = places[result.known].astype(float)
        covariance = np.linalg.inv(np.eye(places.shape[1]) + known.T @ known / _NOISE)
        at_stake = (places * unsure[:, None]).T @ places
        reach, waiting = places @ covariance.astype(np.float32), candidates.copy()
        worth, picked, gains = reach @ at_stake, [], []
        for _ in range(min(count, int(candidates.sum()))):
            variance = np.einsum("ir,ir->i", reach, places) + _NOISE
            gain = np.einsum("ir,ir->i", worth, reach) / variance * np.sqrt(unsure)
            node = int(np.where(waiting, gain, -1).argmax())
            told = (places @ reach[node] / variance[node])[:, None]
            reach, worth, waiting[node] = (
                reach - told * reach[node],
                worth - told * worth[node],
                False,
            )
            picked.append(node)
            gains.append(float(gain[node]))
    return np.array(picked, int), np.array(gains)


def doubt(result: Result) -> Floats:
    """From about 0 to 1: how little the likeliest class leads the next."""
    ranked = np.sort(np.pad(result.probabilities, ((0, 0), (1, 0))), axis=1)
    return np.where(result.no_evidence, 1, 1.02 - ranked[:, -1] + ranked[:, -2])


def _embedding(task: Task) -> Floats:
    """The main axes of the similarity between nodes, by subspace iteration."""
    rng, rank = (
        np.random.default_rng(0),
        min(len(task), int(np.clip(20_000_000 // len(task), 16, 100))),
    )
    limits.require_memory(64 * len(task) * rank, "Suggesting labels")
    panel = Panel(Views.of(task, rng))
    image = panel.alike(rng.standard_normal((len(task), 1, rank), np.float32))[:, 0]
    for _ in range(2):
        basis = np.linalg.qr(image).Q
        image = panel.alike(basis[:, None])[:, 0]
    strengths, axes = np.linalg.eigh(basis.T @ image)
    kept = strengths > 1e-4 * max(strengths.max(), 1e-9)
    places = image @ (axes[:, kept] / np.sqrt(strengths[kept]))
    places /= (
        np.sqrt(np.linalg.norm(places, axis=1, keepdims=True)) + 1e-9
    )  # Hubs matter, but less.
    return places / (np.sqrt((places**2).sum(axis=1).mean()) + 1e-9)
