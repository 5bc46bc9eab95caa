"""Run a method on a network."""

from dataclasses import replace
from typing import Any

import numpy as np

from netlab._basics import limits
from netlab._basics.errors import NetlabError, listing
from netlab._basics.progress import Progress
from netlab.experiment.history import Recorder
from netlab.experiment.result import Result
from netlab.experiment.trial import Stream, Trial, prepare
from netlab.graph.labels import UNKNOWN
from netlab.graph.network import Network
from netlab.methods import custom, names
from netlab.methods.association.ranker import associate
from netlab.methods.collective import run
from netlab.methods.protocols import Beliefs, Method
from netlab.methods.snapshot import snapshot
from netlab.settings import Settings


def classify(
    network: Network,
    method: str | Method | tuple[Any, Any, Any] | None = None,
    *,
    known: Any = None,
    record: Any = False,
    progress: Progress | None = None,
    **settings: Any,
) -> Result:
    """Predict a class for every node whose label is not known.

    Args:
        network: from ``netlab.load``, or from one of ``Network``'s ``from_`` methods.
        method: a name such as ``"wvrn-rl"``; three parts, as a tuple or from ``netlab.assemble``;
            or a ``Method`` of your own. The default is ``"auto"``, or ``"wvrn-rl"`` if ``lc`` is
            given.
        known: one bool a node, for the labels that the method may see. The others are the test.
            By default it sees them all.
        record: True to keep the iterations in ``result.history``, or the nodes to keep them for.
        progress: called after each iteration, with its number and the most that there will be.
            While edges are chosen by cross-validation, it counts the folds.
        settings: ``ratio``, ``edges``, ``seed`` and the others that docs/scripting.md lists.

    Returns:
        Every node's class and probabilities, with scores if any label was hidden. If only one
        class is known, the other nodes get a ``ranking`` by their likeness to it, and no class.

    Raises:
        NetlabError: if a setting is not valid, or the method cannot run on this network.

    Examples:
        >>> import netlab
        >>> result = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.2)
        >>> result.scores.accuracy > result.scores.base_rate
        True

    References:
        Macskassy and Provost 2007, Classification in Networked Data: A Toolkit and a Univariate
        Case Study. Journal of Machine Learning Research 8.
    """
    if not isinstance(network, Network):
        raise NetlabError(
            f"classify takes a Network, from netlab.load, not a {type(network).__name__}."
        )
    if method is None and settings.get("lc"):
        method = "wvrn-rl"  # A local classifier is a part of a method that auto does not have.
    if isinstance(method, str):
        settings["method"] = method
        method = None
    entry, chosen = custom.entry_and_settings(method, Settings.parse(settings))
    method = names.wrapped(entry.build(chosen), chosen)
    trial = prepare(
        network, chosen, known, features=method.reads_features, method=method, progress=progress
    )
    if unused := names.unused(entry, chosen):
        remark = f"This method has no use for {listing(unused)}"
        trial = replace(trial, remarks=(*trial.remarks, remark))
    return solve(trial, method, record=record, progress=progress)


def solve(
    trial: Trial, method: Method, *, record: Any = False, progress: Progress | None = None
) -> Result:
    """Run a method on a prepared trial."""
    task = trial.task
    classes = len(trial.network.classes)
    limits.require_memory(
        48 * len(task) * max(8, classes) + 16 * task.adjacency.nnz, "Classifying this network"
    )
    everyone = np.arange(len(task))
    recorder = None
    if record is not False and record is not None:
        recorder = Recorder(task, _recorded(everyone, record), classes)

    def watch(step: int, most: int, beliefs: Beliefs) -> None:
        if recorder:
            recorder.add(step, beliefs)
        if progress:
            progress(step, most)

    rng = Stream.METHOD.generator(trial.settings)
    estimate = run(method, task, rng, watch)
    probabilities, codes, informed = snapshot(task, estimate.beliefs, everyone, classes)
    association = None
    if len(task.classes) == 1:
        association = associate(task, rng, progress)
        probabilities[task.labels == UNKNOWN] = np.nan
    return Result(
        trial,
        method,
        probabilities,
        codes,
        ~informed & task.to_predict,
        estimate,
        recorder.finish(estimate.iterations, estimate.beliefs) if recorder else None,
        trial.remarks + estimate.remarks,
        association,
    )


def _recorded(everyone: np.ndarray, record: Any) -> np.ndarray:
    try:
        return everyone if record is True else np.atleast_1d(everyone[record])
    except IndexError:
        raise NetlabError("record takes True, a mask, or the positions of some nodes.") from None
