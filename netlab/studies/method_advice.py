"""Which kind of method suits a network, from a short run of the Compare page's study."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from netlab._basics.errors import NetlabError, counted, joined
from netlab._basics.progress import Progress
from netlab.analysis.leads import Lead, measured
from netlab.analysis.measures import ACCURACY, MEASURES
from netlab.analysis.rare import usual_measure
from netlab.experiment.trial import prepare
from netlab.graph.network import Network
from netlab.methods import names
from netlab.settings import Settings
from netlab.studies import statistics
from netlab.studies.defaults import COMPARISON
from netlab.studies.design import Comparison, Row, as_frame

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
        accuracy: the mean of the ``measure`` over the runs, for each method, the simplest first.
        tied: those that the best does not clearly beat, itself included, in that order.
        base_rate: what guessing gets.
        beat_guessing: the methods that clearly beat that.
        failures: why each of the other methods could not be run.
        measure: the one that Compare starts with on this network.
    """

    ratio: float
    runs: int
    accuracy: Mapping[str, float]
    tied: tuple[str, ...]
    base_rate: float
    beat_guessing: tuple[str, ...]
    failures: Mapping[str, str]
    measure: str = ACCURACY

    def verdict(self) -> str:
        """What to use, or that nothing helps, beside the base rate."""
        if not self.tied:
            return "Methods cannot be compared until two classes each have labels to hide."
        by = MEASURES[self.measure]
        start = f"{by.opening} {100 * self.ratio:g}% of the labels"
        base_rate = by.text(self.base_rate)
        simplest, *others = self.tied
        if not self.beat_guessing:
            return f"{start}, no method clearly beats the {by.chance} of {base_rate}."
        use = f"{start}, use {_described(simplest)}, at {by.text(self.accuracy[simplest])}"
        if others:
            rivals = joined(map(self._scored, others))
            use += f": it ties with {rivals}, and is simpler"
        return f"{use}. The {by.chance} is {base_rate}."

    def evidence(self) -> list[str]:
        """The figure for each kind of method, and what the links alone are worth."""
        if not self.tied:
            return []
        by = MEASURES[self.measure]
        learned = [name for name in _LEARNED if name in self.accuracy]
        best_learned = max(learned, key=self.accuracy.__getitem__, default=None)
        shown = [name for name in self.accuracy if name in (_VOTE, _FEATURES, best_learned, _AUTO)]
        figures = ", ".join(f"{_described(name)} {by.text(self.accuracy[name])}" for name in shown)
        sentences = [f"Over {counted(self.runs, 'run')}, as on Compare: {figures}"]
        guessed = "largest" if self.measure == ACCURACY else "rare"
        sentences.append(f"The {by.chance} is the {guessed} class's share of the hidden labels")
        if not {_VOTE, *learned} & set(self.beat_guessing):
            sentences.append(
                f"No vote or learned method clearly beats the {by.chance} on these links"
            )
        elif _VOTE not in self.beat_guessing:
            sentences.append(f"A vote does not clearly beat the {by.chance}")
        failed = [f"{names.title(name)} failed: {why}" for name, why in self.failures.items()]
        return sentences + failed

    def _scored(self, name: str) -> str:
        return f"{names.title(name)} ({MEASURES[self.measure].text(self.accuracy[name])})"


def _described(name: str) -> str:
    kinds = {_VOTE: "a vote", _FEATURES: "the features alone"}
    kinds |= dict.fromkeys(_LEARNED, "a learned method")
    return f"{kinds[name]} ({names.title(name)})" if name in kinds else names.title(name)


def advise_on_methods(
    network: Network, settings: Settings, progress: Progress | None = None
) -> MethodAdvice:
    """Run each kind of method on the splits that Compare has for these settings."""
    content = [_FEATURES] if network.features else []
    methods = (_VOTE, *content, *_LEARNED, _AUTO)
    size = len(network) + sum(len(network.edges[name]) for name in network.layers(settings.edges))
    runs = int(np.clip(_WORK // size, 1, settings.runs))
    first = prepare(network, settings.but(method=_VOTE, run=0), features=False)
    no_advice = MethodAdvice(settings.ratio, 0, {}, (), 0, (), {})
    if len(first.task.classes) < 2 or not first.test.any():
        return no_advice

    rows: list[Row] = []

    def report(finished_runs: int) -> None:
        if progress:
            progress(len(rows) + finished_runs, runs * len(methods))

    for run in range(runs):
        rows += Comparison(
            network, settings.but(run=run), methods, {"network": "", "run": run}
        ).rows(report)

    failures = {row["method"]: row["error"] for row in rows if row["error"]}
    succeeded = statistics.succeeded(as_frame(rows, tallies=True))
    if succeeded.empty:
        raise NetlabError(failures[_VOTE])
    measure = usual_measure([first.network])
    if (scored := measured(succeeded, measure)).empty:
        return no_advice
    lead = Lead.of(scored, measure=measure)
    accuracy = {name: float(lead.means[name]) for name in methods if name in lead.means}
    return MethodAdvice(
        ratio=settings.ratio,
        runs=runs,
        accuracy=accuracy,
        tied=tuple(name for name in methods if name in lead.leaders),
        base_rate=lead.base_rate,
        beat_guessing=tuple(lead.beat_guessing),
        failures={name: why for name, why in failures.items() if name not in accuracy},
        measure=measure,
    )
