"""Which kind of method suits a network, from a short run of the Compare page's study."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import scipy

from netlab._basics.arrays import Floats, Ints, Mask
from netlab._basics.errors import NetlabError, counted
from netlab._basics.progress import Progress
from netlab.experiment.classification import solve
from netlab.graph.network import Network
from netlab.methods import names
from netlab.settings import Settings
from netlab.studies.context import JobContext
from netlab.studies.defaults import COMPARISON

GUESS = "guess"
"""Stands among the methods for always guessing the largest class, which gets the base rate."""

_VOTE = "wvrn-rl"
_LEARNED = tuple(name for name in COMPARISON.methods if name != _VOTE)
_FEATURES = "content"
_AUTO = "auto"

_WORK = 1_000_000
"""The most nodes and edges to go through, over all runs. A large network gets fewer runs."""


@dataclass(frozen=True)
class MethodAdvice:
    """How a vote, the features alone, the methods that learn from links, and ``auto`` did.

    Attributes:
        accuracy: the mean over the runs, for ``GUESS`` and each method, the simplest first.
        tied: those that the most accurate does not clearly beat, itself included, in that order.
        beat_guessing: the methods that clearly beat ``GUESS``.
        failures: why each of the other methods could not be run.
    """

    ratio: float
    runs: int
    accuracy: Mapping[str, float]
    tied: tuple[str, ...]
    beat_guessing: tuple[str, ...]
    failures: Mapping[str, str]

    def verdict(self) -> str:
        """What to use, or that nothing helps, beside the base rate."""
        if not self.tied:
            return "Methods cannot be compared until two classes each have labels to hide."
        start = f"With {100 * self.ratio:g}% of the labels"
        base_rate = f"{self.accuracy[GUESS]:.1%}"
        simplest, *others = self.tied
        if simplest == GUESS:
            return f"{start}, no method clearly beats the base rate of {base_rate}."
        use = f"{start}, use {_described(simplest)}, at {self.accuracy[simplest]:.1%}"
        if others:
            rivals = " and ".join(map(self._scored, others))
            use += f": it ties with {rivals}, and is simpler"
        return f"{use}. The base rate is {base_rate}."

    def evidence(self) -> list[str]:
        """The figure for each kind of method, and what the links alone are worth."""
        if not self.tied:
            return []
        learned = [name for name in _LEARNED if name in self.accuracy]
        best_learned = max(learned, key=self.accuracy.__getitem__, default=None)
        shown = [name for name in self.accuracy if name in (_VOTE, _FEATURES, best_learned, _AUTO)]
        figures = ", ".join(f"{_described(name)} {self.accuracy[name]:.1%}" for name in shown)
        sentences = [f"Over {counted(self.runs, 'run')}, as on Compare: {figures}"]
        if not {_VOTE, *learned} & set(self.beat_guessing):
            sentences.append("No vote or learned method clearly beats the base rate on these links")
        elif _VOTE not in self.beat_guessing:
            sentences.append("A vote does not clearly beat the base rate")
        failed = [f"{names.title(name)} failed: {why}" for name, why in self.failures.items()]
        return sentences + failed

    def _scored(self, name: str) -> str:
        return f"{names.title(name)} ({self.accuracy[name]:.1%})"


def _described(name: str) -> str:
    kinds = {_VOTE: "a vote", _FEATURES: "the features alone"}
    kinds |= dict.fromkeys(_LEARNED, "a learned method")
    return f"{kinds[name]} ({names.title(name)})" if name in kinds else names.title(name)


def advise_on_methods(
    network: Network, settings: Settings, progress: Progress | None = None
) -> MethodAdvice:
    """Run each kind of method on the splits that Compare has for these settings."""
    content = [_FEATURES] if network.features else []
    methods = [_VOTE, *content, *_LEARNED, _AUTO]
    size = len(network) + sum(layer.nnz // 2 for layer in network.layers(settings.edges).values())
    runs = int(np.clip(_WORK // size, 1, settings.runs))
    tallies = {name: _Tally.empty(len(network)) for name in (GUESS, *methods)}
    failures: dict[str, str] = {}
    done = 0

    def report(finished_runs: int) -> None:
        if progress:
            progress(done, runs * len(methods))

    for run in range(runs):
        context = JobContext(network, settings.but(run=run), report)
        shared = context.trial(context.settings.but(method=_VOTE))
        truth = shared.network.labels.codes
        if len(shared.task.classes) < 2 or not shared.test.any():
            return MethodAdvice(settings.ratio, run, {}, (), (), {})
        tallies[GUESS].add(shared.test, truth == np.bincount(truth[shared.test]).argmax())
        for name in methods:
            chosen = context.settings.but(method=name)
            try:
                result = solve(context.trial(chosen), context.method(chosen))
                tallies[name].add(shared.test, result.codes == truth)
            except NetlabError as error:
                failures[name] = str(error)
            done += 1

    tallies = {name: tally for name, tally in tallies.items() if name not in failures}
    accuracy = {name: float(np.mean(tally.by_run)) for name, tally in tallies.items()}
    leader = tallies[max(accuracy, key=accuracy.__getitem__)]
    tied = tuple(name for name, tally in tallies.items() if not leader.beats(tally))
    beat_guessing = tuple(name for name, tally in tallies.items() if tally.beats(tallies[GUESS]))
    return MethodAdvice(settings.ratio, runs, accuracy, tied, beat_guessing, failures)


@dataclass(frozen=True, eq=False)
class _Tally:
    """One method's accuracy in each run, and how often each node was tested and was right."""

    by_run: list[float]
    tested: Ints
    right: Ints

    @classmethod
    def empty(cls, nodes: int) -> "_Tally":
        return cls([], np.zeros(nodes, np.int32), np.zeros(nodes, np.int32))

    def add(self, test: Mask, right: Mask) -> None:
        self.by_run.append(float(right[test].mean()))
        self.tested[test] += 1
        self.right[test & right] += 1

    def beats(self, rival: "_Tally") -> bool:
        """Whether its lead is clear, by a one-sided paired t-test at the 5% level.

        The runs share their test nodes, so a test over runs alone would be too optimistic. The
        lead's variance is that between runs plus that between nodes.
        """
        by_run = np.subtract(self.by_run, rival.by_run)
        seen = self.tested > 0
        by_node = (self.right - rival.right)[seen] / self.tested[seen]
        samples = [sample for sample in (by_run, by_node) if len(sample) > 1]
        if not samples:
            return False
        error = np.sqrt(sum(map(_variance_of_mean, samples)))
        degrees_of_freedom = min(map(len, samples)) - 1
        return bool(by_run.mean() > scipy.special.stdtrit(degrees_of_freedom, 0.95) * error)


def _variance_of_mean(sample: Floats) -> float:
    return float(sample.var(ddof=1) / len(sample))
