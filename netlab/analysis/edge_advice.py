"""Which edge types to use, from a cross-validation of the method on the known labels."""

from collections.abc import Iterable
from dataclasses import dataclass

from netlab._basics.errors import counted, joined
from netlab._basics.progress import Progress
from netlab.experiment.trial import Stream, prepare
from netlab.graph.network import Network
from netlab.homophily.edge_scores import EdgeTypes, title
from netlab.methods import names
from netlab.methods.selection.edges import EdgeRanking, rank_edges
from netlab.settings import Settings


@dataclass(frozen=True)
class EdgeAdvice:
    """A ranking of a network's edge types for the named method, and the types that are in use."""

    ranking: EdgeRanking
    method: str
    in_use: EdgeTypes

    @property
    def recommended(self) -> EdgeTypes:
        """The types in use, unless others clearly beat them. A tie is no reason to change."""
        return next(iter(self.ranking.improvements), self.in_use or self.ranking.recommended)

    @property
    def simpler(self) -> EdgeTypes | None:
        """If the types in use stay: some of them that tie, for someone who wants fewer."""
        if self.recommended != self.in_use:
            return None
        fewer = (choice for choice in self.ranking.tied if set(choice) < set(self.in_use))
        return next(fewer, None)

    def sentences(self) -> list[str]:
        """The recommendation, any tie, and what guessing gets."""
        ranking = self.ranking
        best = self.recommended
        basis = f"Cross-validating {names.title(self.method)} on {counted(ranking.known, 'label')}"
        if len(ranking.tied) == 1:
            sentences = [f"{basis} recommends {self._scored([best])}"]
        else:
            tied = dict.fromkeys([best, *ranking.tied])
            tie = f"gives a tie, within noise, between {self._scored(tied)}"
            if len(ranking.tied) == len(ranking.accuracy) and not ranking.beats_guessing:
                tie = "cannot tell the edge types apart"
            is_simplest = all(len(best) < len(other) for other in ranking.tied if other != best)
            reason = "simplest" if is_simplest else "best bet"
            choice = "Keep" if best == self.in_use else f"The {reason} is"
            sentences = [f"{basis} {tie}", f"{choice} {title(best)}"]
            if self.simpler:
                sentences[-1] += f", or simplify to {title(self.simpler)}"
        if beaten := self._beaten_rival():
            sentences.append(f"Clearly behind is {self._scored([beaten])}")
        labels = counted(ranking.known, "known label")
        guessing = f"Guessing the largest class gets {ranking.base_rate:.0%} of the {labels}"
        if not ranking.beats_guessing:
            guessing += ", which no edge type clearly beats"
        return [*sentences, guessing]

    def _beaten_rival(self) -> EdgeTypes | None:
        """The types in use if they lost, or else the runner-up to a clear winner."""
        ranking = self.ranking
        beaten = [choice for choice in ranking.accuracy if choice not in ranking.tied]
        if self.in_use in beaten:
            return self.in_use
        if beaten and len(ranking.tied) == 1:
            return max(beaten, key=ranking.accuracy.__getitem__)
        return None

    def _scored(self, choices: Iterable[EdgeTypes]) -> str:
        return joined(f"{title(each)} ({self.ranking.accuracy[each]:.0%})" for each in choices)


def advise_on_edges(
    network: Network, settings: Settings, progress: Progress | None = None
) -> EdgeAdvice:
    """Rank all of a network's edge types, with the method, labels and noise of one run."""
    method = names.build_method(settings)
    trial = prepare(network, settings, features=method.reads_features)
    task = trial.with_every_type()
    in_use = tuple(name for name in task.layers if name in trial.task.layers)
    ranking = rank_edges(task, method, Stream.EDGES.generator(settings), in_use, progress)
    return EdgeAdvice(ranking, settings.method, in_use)
