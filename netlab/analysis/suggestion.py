"""Which unknown nodes to label next.

Nodes are placed in a space where linked nodes and nodes with like features lie close. A label then
tells about the region around its node, as an observation does in a Bayesian linear model. Each pick
is the node that leaves the least variance where the predictions are in doubt (an I-optimal design),
given the known nodes and the earlier picks. So the picks spread out by themselves.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask
from netlab._basics.blas import ONE_THREAD
from netlab._basics.errors import NetlabError
from netlab.analysis.flagging import ranks
from netlab.experiment.result import Result
from netlab.graph.symmetry import undirected
from netlab.graph.task import Task
from netlab.methods.auto.columns import Columns
from netlab.methods.auto.panel import Panel
from netlab.methods.auto.views import Views

MOST = 1000
_NOISE = 0.5
"""The variance of a label around its region's, against 1 between regions."""


def suggest(result: Result, count: int = 10) -> pd.DataFrame:
    """Suggest the unknown nodes whose labels should improve the predictions most.

    The picks favour regions of the network where the predictions are in doubt, and each allows for
    the earlier ones, so the whole list can be labelled at once. No hidden label is used.

    Args:
        result: what ``netlab.classify`` returned, with any method.
        count: how many nodes to suggest, from 1 to 1,000. There are fewer if fewer are unknown.

    Returns:
        One row for each node, best first: its ``id``, its ``name`` if nodes have names, the class
        now ``predicted``, the ``confidence`` in that, and the ``gain``, which is roughly how many
        nodes' worth of doubt its label should settle. If only one class is known, the node's
        ``rank`` by likeness to that list is in place of the class and the confidence.

    Raises:
        NetlabError: if ``result`` is not a result, the count is out of range, or there is too
            little memory.

    Examples:
        >>> import netlab
        >>> result = netlab.classify(netlab.load("karate"), ratio=0.1)
        >>> picks = netlab.suggest(result, 3)
        >>> picks[["id", "predicted", "confidence", "gain"]].shape
        (3, 4)
    """
    if not isinstance(result, Result):
        raise NetlabError("suggest takes the result of netlab.classify.")
    if not 1 <= count <= MOST:
        raise NetlabError(f"The count must be from 1 to {MOST:,}, not {count}.")
    nodes, gains = most_telling(result, result.to_predict, count)
    table = result.trial.network.identify(nodes)
    if result.association:
        return table.assign(rank=ranks(result, result.trial.task.classes[0])[nodes], gain=gains)
    return table.assign(
        predicted=result.labels[nodes], confidence=result.confidence[nodes], gain=gains
    )


def on_suggestions(result: Result) -> list[str]:
    """How to read the table that ``suggest`` gives."""
    gain = "The gain is roughly how many nodes' worth of doubt a label should settle"
    if not result.association:
        return ["These lie amid the most doubt, and apart from each other", gain]
    return [
        "With a list alone every other node is in doubt, so these are the nodes that stand for the "
        "most others, and not the likeliest members",
        "The rank is by likeness to the list",
        gain,
    ]


def most_telling(result: Result, candidates: Mask, count: int) -> tuple[Ints, Floats]:
    """The picks among the candidates, and the gain of each: the doubt that it should settle.

    With x a node's place, Σ the covariance of the model's weights and A = Σ_i doubt_i · x_i x_iᵀ,
    a label at x lowers the doubt-weighted variance by xᵀΣAΣx / (xᵀΣx + noise). The gain is that
    times the root of the node's own doubt.
    """
    with ONE_THREAD:
        places = _embedding(result.trial.task)
        doubts = doubt(result).astype(np.float32)
        known = places[result.known].astype(float)
        covariance = np.linalg.inv(np.eye(places.shape[1]) + known.T @ known / _NOISE)
        at_stake = (places * doubts[:, None]).T @ places
        reach = places @ covariance.astype(np.float32)  # Each row is xᵀΣ.
        worth = reach @ at_stake  # Each row is xᵀΣA.

        available = candidates.copy()
        picked = []
        gains = []
        for _ in range(min(count, int(candidates.sum()))):
            variance = np.einsum("ir,ir->i", reach, places) + _NOISE
            gain = np.einsum("ir,ir->i", worth, reach) / variance * np.sqrt(doubts)
            node = int(np.where(available, gain, -1).argmax())
            available[node] = False
            picked.append(node)
            gains.append(float(gain[node]))
            # Observing the node changes Σ by a matrix of rank one (Sherman and Morrison).
            influence = (places @ reach[node] / variance[node])[:, None]
            reach = reach - influence * reach[node]
            worth = worth - influence * worth[node]
    return np.array(picked, int), np.array(gains)


def doubt(result: Result) -> Floats:
    """For each node, from about 0 to 1: how little its likeliest class leads the next.

    A node of another kind has no label to be in doubt about.
    """
    # A column of zeros stands in for the runner-up where there is only one class.
    ranked = np.sort(np.pad(result.probabilities, ((0, 0), (1, 0))), axis=1)
    doubts = np.where(result.no_evidence, 1, 1.02 - ranked[:, -1] + ranked[:, -2])
    return np.where(result.other_kind, 0, doubts)


def _embedding(task: Task) -> Floats:
    """Each node's place along the main axes of similarity, found by subspace iteration."""
    affordable = int(np.clip(20_000_000 // len(task), 16, 100))
    rank = min(len(task), affordable)
    limits.require_memory(64 * len(task) * rank, "Suggesting labels")
    rng = np.random.default_rng(0)
    # Likeness is mutual, whichever end of an edge listens.
    layers = {name: undirected(layer) for name, layer in task.layers.items()}
    panel = Panel(Views.of(replace(task, layers=layers), rng), Columns.of(task, rng))
    image = panel.alike(rng.standard_normal((len(task), 1, rank), np.float32))[:, 0]
    for _ in range(2):
        basis = np.linalg.qr(image).Q
        image = panel.alike(basis[:, None])[:, 0]
    eigenvalues, axes = np.linalg.eigh(basis.T @ image)
    kept = eigenvalues > 1e-4 * max(eigenvalues.max(), 1e-9)
    places = image @ (axes[:, kept] / np.sqrt(eigenvalues[kept]))
    # Hubs lie far out. Taking the root of each length lets them count for more, but not much more.
    places /= np.sqrt(np.linalg.norm(places, axis=1, keepdims=True)) + 1e-9
    return places / (np.sqrt((places**2).sum(axis=1).mean()) + 1e-9)
