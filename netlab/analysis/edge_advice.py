"""Which edge types to use, from a cross-validation of the method on the known labels."""

from collections.abc import Iterable
from dataclasses import dataclass

from netlab._basics.errors import counted
from netlab._basics.progress import Progress
from netlab.experiment.trial import Stream, prepare
from netlab.graph.network import Network
from netlab.homophily.edge_scores import EdgeTypes, title
from netlab.methods import names
from netlab.methods.selection.edges import EdgeRanking, rank_edges
from netlab.settings import Settings

_MOST_NAMED = 3


@dataclass(frozen=True)
class EdgeAdvice:
    """A ranking of a network's edge types for the named method, and the types that are in use."""

    ranking: EdgeRanking
    method: str
    in_use: EdgeTypes

    def sentences(self) -> list[str]:
        """The recommendation, any tie, and the base rate."""
        ranking = self.ranking
        best = ranking.recommended
        basis = f"Cross-validating {names.title(self.method)} on {counted(ranking.known, 'label')}"
        if len(ranking.tied) == 1:
            sentences = [f"{basis} recommends {self._scored([best])}"]
        else:
            tie = f"gives a tie, within noise, between {self._scored(ranking.tied)}"
            if len(ranking.tied) == len(ranking.accuracy) and not ranking.beats_guessing:
                tie = "cannot tell the edge types apart"
            reason = "simplest" if len(best) < len(ranking.tied[1]) else "best bet"
            sentences = [f"{basis} {tie}", f"The {reason} is {title(best)}"]
        if beaten := self._beaten_rival():
            sentences.append(f"Clearly behind is {self._scored([beaten])}")
        guessing = f"Guessing the largest class gets {ranking.base_rate:.0%}"
        if not ranking.beats_guessing:
            guessing += ", which none of them clearly beats"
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
        *first, last = [f"{title(each)} ({self.ranking.accuracy[each]:.0%})" for each in choices]
        if len(first) > _MOST_NAMED:
            last = f"{len(first) + 1 - _MOST_NAMED} more"
        return f"{', '.join(first[:_MOST_NAMED])} and {last}" if first else last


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
