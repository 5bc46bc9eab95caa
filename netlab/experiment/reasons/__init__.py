"""Reasons in the user's terms: true facts about a node, chosen by what the method relied on.

Each kind of ``Source`` has witnesses, which find its facts for many nodes at once. What a witness
must count over the whole network, it counts once, when it is first asked.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from netlab._basics.arrays import Floats, Ints, Mask
from netlab.experiment.reasons import choice, neighbours
from netlab.experiment.reasons.blanks import Blanks
from netlab.experiment.reasons.columns import Columns
from netlab.experiment.reasons.nearby_columns import NearbyColumns
from netlab.experiment.reasons.own_columns import OwnColumns
from netlab.experiment.reasons.position import Position
from netlab.experiment.reasons.reason import Facts, Reason
from netlab.experiment.reasons.seen import Seen, capital, some_of
from netlab.experiment.reasons.surroundings import Surroundings
from netlab.methods.collective import Collective
from netlab.methods.harmonic import GaussianField, MassNormalised
from netlab.methods.local import ClassPrior
from netlab.methods.mincut import RandomisedMincut
from netlab.methods.protocols import Estimate, Method, Source
from netlab.methods.relational import WeightedVote
from netlab.methods.selection.selected import Selected

_AT_ONCE = 1_000
_FAINT = 0.02
"""A source whose part in the log odds is smaller than this was not relied on."""


class Witness(Protocol):
    def facts(self, nodes: Ints, target: int) -> Iterator[Facts]:
        """What speaks for or against these unlabelled nodes' being of one class."""


@dataclass(frozen=True, eq=False)
class Reasoner:
    """Gives the reasons for one run of a method. Classes are positions in the task's classes.

    Attributes:
        support: each source's part in each node's score, as in ``Result.support``.
    """

    seen: Seen
    method: Method
    estimate: Estimate
    support: Mapping[Source, Floats] | None

    def reasons(self, nodes: Ints, targets: Ints, predicted: Ints) -> list[tuple[Reason, ...]]:
        """For each unlabelled node, what speaks for its target class, and then what against.

        ``predicted`` is the class that the method gave each.
        """
        reasons: list[tuple[Reason, ...]] = [()] * len(nodes)
        for target in np.unique(targets).tolist():
            places = np.flatnonzero(targets == target)
            for batch in np.split(places, range(_AT_ONCE, len(places), _AT_ONCE)):
                given = self._for_class(nodes[batch], target, predicted[batch] == target)
                for place, each in zip(batch.tolist(), given, strict=True):
                    reasons[place] = each
        return reasons

    def _for_class(self, nodes: Ints, target: int, agrees: Mask) -> Iterator[tuple[Reason, ...]]:
        support = self._support(nodes, agrees)
        found = {
            source: [facts for witness in witnesses for facts in witness.facts(nodes, target)]
            for source, witnesses in self._witnesses.items()
            if support is None or _may_matter(source, support)
        }
        for row, shortlist in enumerate(choice.shortlists(found, len(nodes))):
            if support is None:
                weights = choice.by_evidence(shortlist)
                favoured = target == 0 and self._starts_from_prior
            else:
                parts = {source: float(part[row]) for source, part in support.items()}
                signed = bool(agrees[row]) or len(self.seen.task.classes) == 2
                weights = choice.by_support(shortlist, parts, signed=signed)
                favoured = signed and parts.get(Source.CLASS_SIZES, 0) > 0
            reasons = choice.chosen(shortlist, weights)
            if favoured and not any(each.supports for each in reasons):
                reasons.insert(0, self._class_size(target))
            yield tuple(reasons)

    def _support(self, nodes: Ints, agrees: Mask) -> dict[Source, Floats] | None:
        """Each source's part in the log odds of the target, or None if the method does not say.

        A method gives the parts of its predicted class. Of two classes, the other's are the opposite.
        """
        if self.support is None:
            return None
        parts = {
            source: part[nodes] * np.where(agrees, 1, -1) for source, part in self.support.items()
        }
        return {source: part * (np.abs(part) > _FAINT) for source, part in parts.items()}

    def _class_size(self, target: int) -> Reason:
        """It holds for every node, so it is said only where nothing else speaks for the class."""
        seen = self.seen
        count, out_of, label = int(seen.sizes[target]), len(seen.counted), seen.label(target)
        text = some_of(count, out_of, "the", "labelled node", "", seen.called(target))
        return Reason("class sizes", capital(text), True, label, count, out_of)

    @cached_property
    def _unwrapped(self) -> Method:
        method = self.method
        while isinstance(method, MassNormalised | Selected):
            method = method.method
        return method

    @cached_property
    def _starts_from_prior(self) -> bool:
        """Whether the largest class has a head start, which lasts where the labels are far away."""
        method, prior = self._unwrapped, self.seen.task.prior
        return (
            isinstance(method, Collective)
            and isinstance(method.local, ClassPrior)
            and bool(prior[0] > prior[-1])
        )

    @cached_property
    def _witnesses(self) -> dict[Source, Sequence[Witness]]:
        """Those of the sources that the method can read."""
        seen, estimate, method = self.seen, self.estimate, self._unwrapped
        parts = method if isinstance(method, Collective) else None
        witnesses: dict[Source, Sequence[Witness]] = {}

        blends = seen.is_list or estimate.reliance is not None
        if blends:
            witnesses[Source.NEIGHBOURS] = list(neighbours.by_type_and_direction(seen))
            witnesses[Source.SURROUNDINGS] = [Surroundings(seen, learned=True, past_labels=True)]
            if Source.POSITION in (self.support or ()):
                witnesses[Source.POSITION] = [Position(seen)]
        elif estimate.reads_links:
            voters = WeightedVote | GaussianField | RandomisedMincut
            learned = not isinstance(parts.relational if parts else method, voters)
            witnesses[Source.NEIGHBOURS] = neighbours.as_one_graph(seen, learned=learned)
            if not parts or estimate.iterations > 1:
                witnesses[Source.SURROUNDINGS] = [Surroundings(seen, learned)]

        # Inference soon forgets features that only gave it its starting state.
        forgotten = parts and not (parts.keeps_evidence or parts.relational.reads_features)
        if seen.task.features and (blends or (method.reads_features and not forgotten)):
            columns = Columns(seen, seen.task.features)
            own = OwnColumns(columns, estimate.feature_weights)
            # A regression sees a blank number as a middling one, so only a blend's trees can use it.
            witnesses[Source.FEATURES] = [own, Blanks(seen)] if blends else [own]
            if blends:
                witnesses[Source.NEARBY_FEATURES] = [NearbyColumns(columns)]
        return witnesses


def _may_matter(source: Source, support: dict[Source, Floats]) -> bool:
    """Whether to ask a source's witnesses. Near and far labels pass weight to each other."""
    labels = (Source.NEIGHBOURS, Source.SURROUNDINGS)
    return any(np.any(support.get(each, 0)) for each in (labels if source in labels else [source]))
