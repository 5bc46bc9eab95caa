"""Why a node got its label: the reasons, its neighbours, and formulas in numbers that add up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from netlab._basics.arrays import TIE, shares
from netlab._basics.errors import NetlabError, counted, joined, listing
from netlab.analysis import learning
from netlab.analysis.explanation.neighbourhood import Neighbourhood, neighbourhood
from netlab.analysis.explanation.no_evidence import why_no_evidence
from netlab.analysis.explanation.parts import parts_of, write_parts
from netlab.analysis.explanation.pencil import PENCILS, WRITTEN_OUT, Pencil, Term, times
from netlab.analysis.explanation.sheet import Step, worked_out
from netlab.analysis.explanation.working import write_inference
from netlab.analysis.flagging import Flagging, ranks
from netlab.experiment.reasons.reason import Reason, sentences
from netlab.experiment.result import SOURCES, Result
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.methods.engine.kernels import Aggregate
from netlab.methods.engine.models import aggregate_of

HEADINGS = ("Neighbour", "w", "p(c)", "w·p")
"""The headings of the printed list of neighbours."""


class Row(NamedTuple):
    """A row of the printed list of neighbours. ``code`` is None if it stands for several."""

    cells: tuple[str, str, str, str]
    code: int | None = None
    known: bool = False


OTHER_KIND = "other kind"


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """One node's prediction, taken apart. ``str`` gives it as text. Its class is called c.

    Attributes:
        name: what the node is called on screen.
        label: its class c.
        source: ``"known"``, ``"inferred"``, ``"no evidence"``, or ``"other kind"`` for a node
            that is not predicted.
        reason: why it has no evidence, if it has none.
        reasons: facts about the data that speak for c, the weightiest first, and then one against
            it if that is strong. Only an inferred or a ranked node has any.
        confidence: its probability of c.
        level_with: the other classes that are just as likely as c.
        truth: its class in the data, or None if it has none there.
        neighbours: a row each, as the last step of inference saw them, the largest votes for c
            first. The columns are ``id``, any ``name``, ``weight`` (as the classifier took it),
            ``label``, ``known``, and ``p`` for c. One with no estimate has no ``label`` or ``p``.
            There are no rows for a method that ignores links.
        votes: each class's sum of weight × probability over the neighbours.
        steps: the working, from the neighbours to ``confidence``. Each step has a ``title`` and
            ``lines``, and each line a ``label``, a ``formula`` and its ``answer``.
        cautions: what the classifier lacked to learn from.
        notes: what else is needed to follow the working.
        experts: for a blend, each expert's part in the score of c, the largest in size first.
        features: for a regression on the features alone, the same for each of the node's features.
        edge_types: for a blend, each type's share of the node's edge weight, as the blend weighs it.
        rows: the list of neighbours as it is printed, with the digits of the working.
        parts: the list of experts or features, likewise.
        rank: if only one class is known, the node's place in the ranking by likeness to it.
        standing: if nodes were flagged, whether this one is, and where it ranks. The ``reasons``
            of a flagged node are for the class of that ranking, in place of c.
    """

    name: str
    label: Any
    source: str
    reason: str
    reasons: tuple[Reason, ...]
    confidence: float
    level_with: tuple[Any, ...]
    truth: Any
    neighbours: pd.DataFrame
    votes: dict[Any, float]
    steps: tuple[Step, ...]
    cautions: tuple[str, ...]
    notes: tuple[str, ...]
    experts: dict[str, float]
    features: dict[str, float]
    edge_types: dict[str, float]
    rows: tuple[Row, ...]
    parts: tuple[tuple[str, Term], ...]
    rank: int | None = None
    standing: str = ""

    @property
    def sentences(self) -> list[str]:
        """The ``reasons`` as text."""
        return sentences(self.reasons) if self.source == "inferred" or self.rank else []

    @property
    def parts_title(self) -> str:
        return f"Each {'expert' if self.experts else 'feature'}'s part in the score of c"

    def verdict(self, mark: Callable[[Any], str] = str) -> str:
        """The words that follow the node's name, with each class as ``mark`` writes it."""
        if self.rank:
            return (
                f"is number {self.rank:,} in the ranking. It gets no label, because {self.reason}."
            )
        label = mark(self.label)
        if self.source == OTHER_KIND:
            return (
                "is of another kind than the labelled nodes, so it is not predicted. "
                f"The evidence that it passes on leans to c = {label}."
            )
        verdict = {
            "known": f"is known to be {label}",
            "inferred": f"is predicted c = {label} at {round(self.confidence, 2):.0%}",
            "no evidence": f"gets the class prior, led by {label}",
        }[self.source]
        if self.level_with:
            tie = f"{joined(map(mark, [self.label, *self.level_with]))} are level"
            if self.reason:
                verdict = f"gets the class prior, in which {tie}. The tie goes to {label}"
            else:
                verdict += f", though {tie}"
        if self.reason:
            verdict = f"is marked no evidence, because {self.reason}. It {verdict}"
        if self.truth is None:
            return f"{verdict}."
        if self.truth != self.label or self.level_with:
            return f"{verdict}. Its true class is {mark(self.truth)}."
        return f"{verdict}." if self.source == "known" else f"{verdict}, which is right."

    def __repr__(self) -> str:
        return f"<Explanation: {self.name} {self.verdict()}>"

    def __str__(self) -> str:
        lines = [f"{self.name} {self.verdict()} {self.standing}".rstrip()]
        lines += [f"- {each}" for each in self.sentences]
        lines += [f"{each}." for each in self.cautions]
        if self.rows:
            lines += ["", *_aligned([HEADINGS, *(row.cells for row in self.rows)])]
        if self.parts:
            lines += ["", self.parts_title]
            lines += [f"  {name}: {term.text}" for name, term in self.parts]
        for step in self.steps:
            lines += ["", step.title, *(f"  {line}" for line in step.lines)]
        if self.notes:
            lines += ["", *(f"{note}." for note in self.notes)]
        return "\n".join(lines)


def explain(result: Result, node_id: Any) -> Explanation:
    """Say why a node got its label.

    Args:
        result: from ``netlab.classify``.
        node_id: one of ``network.ids``. A number stands for the id that is written that way.

    Returns:
        The reasons as data. ``str`` gives them as text, in which every formula comes to its printed
        answer, and the last answer is the node's confidence.

    Raises:
        NetlabError: if no node has this id.

    Examples:
        >>> import netlab
        >>> edges = [[0, 3, 1], [3, 0, 0], [1, 0, 0]]
        >>> network = netlab.Network.from_scipy(edges, [None, "x", "y"], ids=["Ana", "Bo", "Cy"])
        >>> print(netlab.explain(netlab.classify(network, "wvrn-ic"), "Ana"))
        Ana is predicted c = x at 75%.
        - 1 of its 2 labelled neighbours is x (Bo), with 75% of the weight.
        <BLANKLINE>
        Neighbour  w  p(c)  w·p
        Bo         3     1    3
        Cy         1     0    0
        <BLANKLINE>
        Σ w, the weight that votes
          3 + 1 = 4
        <BLANKLINE>
        wvRN: Σ w·p(c) / Σ w
          x: 3×1 / 4 = 0.75
    """
    if not isinstance(result, Result):
        kind = type(result).__name__
        raise NetlabError(f"explain takes a Result, from netlab.classify, not a {kind}.")
    ids = result.trial.network.ids
    if str(node_id) not in ids:
        raise NetlabError(f"No node has the id {str(node_id)!r}. The ids are {listing(ids, 5)}.")
    return explain_at(result, int(ids.get_loc(str(node_id))))


def explain_at(result: Result, node: int, flagging: Flagging | None = None) -> Explanation:
    """Explain the node at this position."""
    network = result.trial.network
    task = result.task_as_run
    around = neighbourhood(result, task, node)
    source = SOURCES[0 if result.known[node] else 1 + int(result.no_evidence[node])]
    if result.other_kind[node]:
        source = OTHER_KIND
    confidence = float(result.confidence[node])
    truth = network.labels.codes[node]

    pencil = PENCILS[0]
    steps: tuple[Step, ...] = ()
    parts = parts_of(result, task, node) if source == "inferred" else None
    values = {parts.kind: parts.values} if parts else {}
    if parts:
        pencil, steps = worked_out(partial(write_parts, parts=parts), task.classes, confidence)
    elif source == "inferred" and result.estimate.last_step and result.estimate.model:
        work = partial(write_inference, result=result, node=node, around=around)
        pencil, steps = worked_out(work, task.classes, confidence)

    rows = tuple(_rows(result, node, around, pencil))
    notes = list(_notes_on_working(result, node, steps)) if source == "inferred" else []
    if result.estimate.reads_links:
        notes += _notes_on_weights(result, task, node, around)
    else:
        notes += _notes_on_features(task, node, listed=parts is not None)
    level = np.flatnonzero(np.abs(result.probabilities[node] - confidence) <= TIE)
    votes = around.weights @ around.distributions
    rank = None
    if result.association:  # A list is ranked without any vote.
        rank = int(ranks(result, task.classes[0])[node]) or None
        rows, notes, votes = (), [], np.zeros(len(votes))
    place = int(ranks(result, flagging.target)[node]) if flagging else 0
    flagged_as = flagging.target if flagging and flagging.holds(place) else None
    return Explanation(
        name=network.name_of(node),
        label=None if rank else result.classes[result.codes[node]],
        source=source,
        reason=why_no_evidence(result, task, node) if source == "no evidence" else "",
        reasons=result.reasons(np.array([node]), flagged_as)[0] or (),
        confidence=confidence,
        level_with=tuple(result.classes[code] for code in level if code != result.codes[node]),
        truth=None if truth == UNKNOWN else result.classes[truth],
        neighbours=_table(result, node, around),
        votes=dict(zip(result.classes, votes.tolist(), strict=True)),
        steps=steps,
        cautions=() if source == "known" or rank else tuple(_cautions(result)),
        notes=tuple(notes),
        experts=values.get("expert", {}),
        features=values.get("feature", {}),
        edge_types=_edge_type_shares(result, task, node) if "expert" in values else {},
        rows=rows,
        parts=tuple(parts.printed(pencil)) if parts else (),
        rank=rank,
        standing=_standing(result, node, flagging, place) if flagging and place else "",
    )


def _standing(result: Result, node: int, flagging: Flagging, rank: int) -> str:
    """Whether a ranked node is flagged. The verdict on a list has given its rank already."""
    target, size = flagging
    flagged = flagging.holds(rank)
    said = (
        f"It is {'flagged, as one of' if flagged else 'not flagged, being below'} the top {size:,}"
    )
    if result.association:
        return f"{said}."
    said += (
        f": it is number {rank:,} in the ranking for {target!r}, "
        f"with a probability of {result.merit(target)[node]:.1%}."
    )
    if flagged and result.inferred[node] and target != result.classes[result.codes[node]]:
        said += f" So these reasons are for {target!r}."
    return said


def _edge_type_shares(result: Result, task: Task, node: int) -> dict[str, float]:
    assert result.estimate.reliance is not None
    factors = result.estimate.reliance.edge_factors
    weights = [factor * task.layers[name][[node]].sum() for name, factor in factors.items()]
    return dict(zip(factors, shares(np.array(weights)).tolist(), strict=True))


def _table(result: Result, node: int, around: Neighbourhood) -> pd.DataFrame:
    return result.trial.network.identify(around.nodes).assign(
        weight=around.weights,
        label=pd.Categorical.from_codes(around.codes, pd.Index(result.classes)),
        known=result.known[around.nodes],
        p=np.where(around.voting, around.distributions[:, result.codes[node]], np.nan),
    )


def _rows(result: Result, node: int, around: Neighbourhood, pencil: Pencil) -> Iterator[Row]:
    """The neighbours that the formulas write out, then the rest, then those that do not vote."""
    chances = around.distributions[:, result.codes[node]]
    voting = int(around.voting.sum())
    for place, other in enumerate(around.nodes[:WRITTEN_OUT].tolist()):
        name = result.trial.network.name_of(other)
        weight = pencil.size(around.weights[place])
        p = pencil.decimal(chances[place])
        vote = pencil.size(times(weight, p).value)
        cells = (name, weight.text, p.text, vote.text)
        if place >= voting:
            cells = (name, weight.text, "none", "")
        yield Row(cells, int(around.codes[place]), bool(result.known[other]))
    if voting > WRITTEN_OUT:
        weights = around.weights[WRITTEN_OUT:voting]
        weight = pencil.rest(weights.sum())
        vote = pencil.rest(np.dot(weights, chances[WRITTEN_OUT:voting]))
        yield Row((f"{len(weights):,} more", weight.text, "", vote.text))
    if silent := len(around.nodes[max(voting, WRITTEN_OUT) :]):
        yield Row((f"{silent:,} more", "", "none", ""))


def _cautions(result: Result) -> list[str]:
    if len(result.trial.task.classes) == 1:
        return ["Every known label is of one class, so there was no other to learn or to predict"]
    return learning.shortage(result)


def _notes_on_working(result: Result, node: int, steps: tuple[Step, ...]) -> Iterator[str]:
    if not steps:
        inputs = "neighbours' votes" if result.estimate.reads_links else "features"
        yield f"This method's answer is no formula of its {inputs}"
        return
    if steps[-1].lines[0].answer != (own := f"{result.confidence[node]:.2f}"):
        yield f"The method's own arithmetic, which is less exact than this, gave {own}"
    last = result.estimate.last_step
    if last and last.beta is None:
        yield (
            "Each draw is made from an estimate such as this one, which takes the neighbours' "
            "labels on average. The count of the draws is the answer"
        )
    if any("[" in line.formula for step in steps for line in step.lines):
        yield "Square brackets hold the sum of the terms that are not written out"


def _notes_on_features(task: Task, node: int, *, listed: bool) -> Iterator[str]:
    yield "This method ignores the links"
    if listed:
        yield "A feature's part is its scaled value times its coefficient for c"
    elif task.features and (own := task.features.values[[node]]).nnz:
        names = task.features.names
        given = [
            f"{names[column]} = {x:g}" for column, x in zip(own.indices, own.data, strict=True)
        ]
        yield f"Its features are {joined(given, WRITTEN_OUT)}"


def _notes_on_weights(
    result: Result, task: Task, node: int, around: Neighbourhood
) -> Iterator[str]:
    estimate = result.estimate
    edges_before = np.diff(result.trial.task.adjacency.indptr[node : node + 2]).item()
    if cut := edges_before - len(around.nodes):
        yield f"Selection cut {cut:,} of its {counted(edges_before, 'edge')}"
    elif not edges_before:
        yield "It has no neighbours" if task.symmetric else "It has no neighbours to listen to"
    for name in task.layers:
        if side := result.trial.network.edges[name].side:
            whom = "that it links to" if side.outward else "that link to it"
            yield f"Through {name!r} it listens only to the nodes {whom}"
    if not len(around.nodes):
        return
    if estimate.last_step and (silent := int(np.sum(~around.voting))):
        yield f"Left out, for having no estimate at that step: {counted(silent, 'neighbour')}"
    if aggregate_of(estimate.model) == Aggregate.EXISTS:
        yield "This classifier gives every edge the weight 1"
        return
    if len(task.layers) > 1:
        yield f"Each weight is the sum over the edge types {listing(task.layers, most=5)}"
    if task.unit != 1:
        yield f"Each weight is the one in the data divided by {task.unit:.6g}, which counts as one link"


def _aligned(rows: list[tuple[str, str, str, str]]) -> Iterator[str]:
    """Rows as lines of text, with the names to the left and the numbers to the right."""
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *numbers in rows:
        cells = [name.ljust(name_width), *map(str.rjust, numbers, widths)]
        yield "  ".join(cells).rstrip()
