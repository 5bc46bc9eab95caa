"""Which of the facts about a node are its reasons, and in what order."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from netlab.experiment.reasons.reason import Facts, Reason
from netlab.methods.protocols import Source

MOST_FOR = 3
_WORTH_SAYING = 0.2
"""A reason has at least this share of the weight of the weightiest."""

_STRONG = 0.4
"""What speaks against the class is said if it has this share."""

_OUTWEIGHED = 0.1
"""A fact with this share of the evidence of its source's best fact to the contrary is only chance."""

_FURTHER_FACT = 0.4
"""A source's second and third facts have at most this share of its weight."""


class Candidate(NamedTuple):
    """A fact that is not yet put into words."""

    evidence: float
    facts: Facts
    place: int


Shortlist: TypeAlias = dict[tuple[Source, bool], list[Candidate]]
"""A node's strongest facts of each source, for the class (True) and against it, the best first."""


def shortlists(found: Mapping[Source, Sequence[Facts]], nodes: int) -> list[Shortlist]:
    lists: list[Shortlist] = [{} for _ in range(nodes)]
    for source, all_facts in found.items():
        for facts in all_facts:
            for supports, most in ((True, MOST_FOR), (False, 1)):
                for row, candidate in _strongest(facts, supports, most):
                    lists[row].setdefault((source, supports), []).append(candidate)
    for shortlist in lists:
        for candidates in shortlist.values():
            candidates.sort(key=lambda candidate: -candidate.evidence)
    return list(map(_without_the_outweighed, lists))


def _without_the_outweighed(shortlist: Shortlist) -> Shortlist:
    best = by_evidence(shortlist)
    return {
        (source, supports): candidates
        for (source, supports), candidates in shortlist.items()
        if best[source, supports] > _OUTWEIGHED * best.get((source, not supports), 0)
    }


def _strongest(facts: Facts, supports: bool, most: int) -> Iterator[tuple[int, Candidate]]:
    evidence = facts.evidence if supports else -facts.evidence
    places = np.flatnonzero(evidence > 1e-9)
    places = places[np.lexsort((-evidence[places], facts.rows[places]))]
    rows = facts.rows[places]
    places = places[np.arange(len(rows)) - np.searchsorted(rows, rows) < most]
    columns = (facts.rows[places].tolist(), evidence[places].tolist(), places.tolist())
    for row, strength, place in zip(*columns, strict=True):
        yield row, Candidate(strength, facts, place)


def by_evidence(shortlist: Shortlist) -> dict[tuple[Source, bool], float]:
    """For a method that does not say what it relied on, a source weighs what its best fact does."""
    return {key: candidates[0].evidence for key, candidates in shortlist.items()}


def by_support(
    shortlist: Shortlist, support: Mapping[Source, float], *, signed: bool
) -> dict[tuple[Source, bool], float]:
    """A source weighs what the method gave it, and only its facts that agree with that count.

    Support that is not ``signed`` says how much a source mattered, and not for which class. Its
    weight then goes to the side that has the stronger fact.

    Labels that spread along paths come from the labelled neighbours too, so those share in that
    weight. And what unlabelled neighbours pass on, they have from labels further off. Features
    that are smoothed over the graph include the node's own, which share likewise if they count at all.
    """
    best = by_evidence(shortlist)
    weights = {}
    for source, part in support.items():
        leans_for = (
            part > 0 if signed else best.get((source, True), 0) > best.get((source, False), 0)
        )
        weights[source, leans_for] = abs(part)

    def share(wider: tuple[Source, bool], nearer: tuple[Source, bool]) -> None:
        moved = weights.get(wider, 0) * best[nearer] / (best[nearer] + best.get(wider, 0))
        weights[nearer] = weights.get(nearer, 0) + moved
        weights[wider] = weights.get(wider, 0) - moved

    for supports in (True, False):
        near, far = (Source.NEIGHBOURS, supports), (Source.SURROUNDINGS, supports)
        if near in best:
            share(far, near)
        else:
            weights[far] = weights.get(far, 0) + weights.pop(near, 0)
        own = (Source.FEATURES, supports)
        if own in best and weights.get(own):
            share((Source.NEARBY_FEATURES, supports), own)
    return weights


def chosen(shortlist: Shortlist, weights: Mapping[tuple[Source, bool], float]) -> list[Reason]:
    """The few weightiest facts for the class, and then the one against it if that is strong."""
    weighed: dict[bool, list[tuple[float, Candidate]]] = {True: [], False: []}
    for (source, supports), (best, *others) in shortlist.items():
        if weight := weights.get((source, supports), 0):
            weighed[supports].append((weight, best))
            if source is Source.POSITION:
                continue  # Its measures say much the same.
            weighed[supports] += [
                (weight * _FURTHER_FACT * other.evidence / best.evidence, other) for other in others
            ]
    top = max((weight for weight, _ in (*weighed[True], *weighed[False])), default=0)
    # Beside what the class sizes give a large class, a doubt may be slight.
    strong = _STRONG * max(top, weights.get((Source.CLASS_SIZES, True), 0))
    return _without_twins(
        candidate.facts.tell(candidate.place)
        for supports, most, least in ((True, MOST_FOR, _WORTH_SAYING * top), (False, 1, strong))
        for weight, candidate in sorted(weighed[supports], key=lambda pair: -pair[0])[:most]
        if weight >= least
    )


def _without_twins(reasons: Iterable[Reason]) -> list[Reason]:
    """Two columns or words with the very same record nearly always mark the same nodes."""
    first: dict[Hashable, Reason] = {}
    for place, each in enumerate(reasons):
        first.setdefault((each.about, each.count, each.out_of) if each.column else place, each)
    return list(first.values())
