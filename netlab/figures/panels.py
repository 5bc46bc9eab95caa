"""The panels beside the player, as HTML, which a browser shows far sooner than a chart.

Every name in them is escaped.
"""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import numpy as np

from netlab._basics.arrays import shares
from netlab.analysis.explanation import HEADINGS, Explanation
from netlab.analysis.explanation.evidence import NO_TEST, evidence_shares
from netlab.analysis.explanation.pencil import WRITTEN_OUT, Term
from netlab.analysis.explanation.sheet import Line, Step
from netlab.experiment.result import Result
from netlab.figures.colours import MUTED, PALETTE, class_colours
from netlab.figures.plots import tint
from netlab.graph.labels import UNKNOWN

_LINES_IN_VIEW = 2
"""A step with more lines than one over this has the others folded away."""


def reasons(result: Result, explanation: Explanation) -> str:
    """The node's class, the reasons for it, its neighbours' votes, and the formulas in numbers."""

    def marked(label: Any) -> str:
        known = explanation.source == "known" and label == explanation.label
        swatch = _swatch(result, result.classes.index(label), known=known)
        return f'<b class="together">{swatch}{escape(str(label))}</b>'

    working = [
        _bar_table(explanation.parts_title, explanation.parts),
        *map(_step, explanation.steps),
        *(f'<p class="note">{escape(note)}.</p>' for note in explanation.notes),
        _bars("Its edges, as weighed", explanation.edge_types, "{:.0%}"),
    ]
    if explanation.experts:  # A blend's sums are for those who know its experts.
        working = [_folded("The arithmetic", *working)]
    facts = "".join(f"<li>{escape(sentence)}</li>" for sentence in explanation.sentences)
    return _panel(
        f"<p><b>{escape(explanation.name)}</b> {explanation.verdict(marked)}</p>",
        f"<p>{escape(explanation.standing)}</p>" if explanation.standing else "",
        f'<ul class="reasons">{facts}</ul>' if facts else "",
        *(f'<p class="caution">{escape(caution)}.</p>' for caution in explanation.cautions),
        _vote_bar(result, explanation.votes),
        *working,
    )


def _step(step: Step) -> str:
    lines = [_line(line) for line in step.lines]
    folded = lines[_LINES_IN_VIEW:]
    if len(folded) > 1:
        lines[_LINES_IN_VIEW:] = [_folded(f"{len(folded)} more classes", *folded)]
    return f'<div class="step">{escape(step.title)}{"".join(lines)}</div>'


def _folded(summary: str, *parts: str) -> str:
    return f"<details><summary>{summary}</summary>{''.join(parts)}</details>" if any(parts) else ""


def _line(line: Line) -> str:
    label = f"<i>{escape(line.label)}:</i> " if line.label else ""
    formula, equals, answer = map(escape, line.equation.rpartition("= "))
    return f'<code>{label}{formula}<span class="together">{equals}<b>{answer}</b></span></code>'


def _vote_bar(result: Result, votes: Mapping[Any, float]) -> str:
    """One bar, divided among the classes by their votes. It is left out if there are none."""
    colours = class_colours(result.trial.network.labels)
    whole = sum(votes.values())
    segments = "".join(
        f'<span style="flex: {vote / whole:.4f}; background: {colour}" '
        f'title="{escape(str(name))}: {vote:.3g}"></span>'
        for (name, vote), colour in zip(votes.items(), colours, strict=True)
        if vote > 0
    )
    if not segments:
        return ""
    return f'<p>Its neighbours\' classes, by weight:</p><div class="votes">{segments}</div>'


def reliance(result: Result) -> str:
    """The kinds of evidence and the edge types that a blend relied on, and its experts."""
    relied = result.estimate.reliance
    assert relied is not None
    shares_of_evidence = evidence_shares(result)
    return _panel(
        _bars("What it relied on", shares_of_evidence, "{:.0%}"),
        f'<p class="note">{NO_TEST}.</p>' if any(shares_of_evidence.values()) else "",
        _bars("Edge types", relied.edge_types, "{:.0%}"),
        _folded("The experts", _bars("Experts, by weight", relied.experts, "{:.2f}")),
    )


def neighbours(result: Result, explanation: Explanation) -> str:
    """The neighbours that vote most for the node's class, with their weights."""
    if not explanation.rows:
        return _panel()
    rows = [_row("th", list(HEADINGS))]
    for row in explanation.rows:
        name, *numbers = map(escape, row.cells)
        swatch = "" if row.code is None else _swatch(result, row.code, known=row.known)
        rows.append(_row("td", [f'<span title="{name}">{swatch}{name}</span>', *numbers]))
    return _panel('<table class="neighbours">', *rows, "</table>")


def votes_by_hand(result: Result) -> str:
    """Each unknown node's vote, as the sums of its known neighbours' weights."""
    headings = [escape(str(name)) for name in ("Votes for", *result.classes, "Guess")]
    rows = [_row("th", headings)]
    for node in np.flatnonzero(result.inferred).tolist():
        name = escape(result.trial.network.name_of(node))
        sums = [_vote_as_sum(result, node, code) for code in range(len(result.classes))]
        guess = f"{_swatch(result, result.codes[node])}{result.confidence[node]:.0%}"
        rows.append(_row("td", [name, *sums, guess]))
    return _panel('<table class="even">', *rows, "</table>")


def _vote_as_sum(result: Result, node: int, code: int) -> str:
    """The weights of the node's edges to known nodes of one class, as in "2 + 1"."""
    graph = result.trial.task.adjacency
    edges = slice(graph.indptr[node], graph.indptr[node + 1])
    others = graph.indices[edges]
    votes = result.known[others] & (result.codes[others] == code)
    return " + ".join(f"{weight:g}" for weight in graph.data[edges][votes]) or "0"


def confusion(result: Result) -> str:
    """Test nodes by true class (rows) and predicted class, each row shaded by its own shares."""
    counts = result.confusion().to_numpy()
    shown = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[: len(PALETTE)])
    shades = (0.04 + 0.6 * shares(counts)).round(2)
    names = [escape(str(name)) for name in result.classes]

    def cell(true: int, predicted: int) -> str:
        title = f"{names[true]} predicted as {names[predicted]}"
        colour = tint(PALETTE[0], shades[true, predicted])
        count = counts[true, predicted] or ""
        return f'<td title="{title}" style="background: {colour}">{count}</td>'

    head = "".join(f'<th title="{names[code]}">{_swatch(result, code)}</th>' for code in shown)
    rows = [f"<tr><th>True ↓ predicted →</th>{head}</tr>"]
    for true in shown:
        heading = f'<th title="{names[true]}">{_swatch(result, true)}{names[true]}</th>'
        cells = "".join(cell(true, predicted) for predicted in shown)
        rows.append(f"<tr>{heading}{cells}</tr>")
    caption = "Confusion matrix"
    if len(shown) < len(names):
        caption += f", for the {len(shown)} largest classes"
    return _panel(f'<table class="confusion"><caption>{caption}</caption>', *rows, "</table>")


def _panel(*parts: str) -> str:
    return f'<div class="why">{"".join(parts)}</div>'


def _row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


def _bars(title: str, values: Mapping[str, float], template: str) -> str:
    """The largest values as labelled bars, and the others as one. None if there is one value."""
    largest = sorted(values.items(), key=lambda item: -abs(item[1]))
    if len(largest) < 2 or not any(values.values()):
        return ""
    rest = [value for _, value in largest[WRITTEN_OUT:] if value]
    largest[WRITTEN_OUT:] = [(f"{len(rest)} more", sum(rest))]
    terms = [(name, Term(template.format(value), value)) for name, value in largest if value]
    return _bar_table(title, terms)


def _bar_table(title: str, terms: Sequence[tuple[str, Term]]) -> str:
    """A labelled bar for each number, none of which is 0."""
    if not terms:
        return ""
    longest = max(abs(term.value) for _, term in terms)

    def bar(name: str, term: Term) -> str:
        colour = tint(PALETTE[0] if term.value > 0 else PALETTE[3], 0.4)
        fill = f"linear-gradient(90deg, {colour} {abs(term.value) / longest:.0%}, transparent 0)"
        return (
            f'<tr><td title="{escape(name)}">{escape(name)}</td>'
            f'<td style="background: {fill}">{term.text}</td></tr>'
        )

    rows = "".join(bar(name, term) for name, term in terms)
    return f'<table><tr><th colspan="2">{title}</th></tr>{rows}</table>'


def _swatch(result: Result, code: int, *, known: bool = False) -> str:
    """A dot in the class's colour. As in the player, a known node's is square."""
    colour = MUTED if code == UNKNOWN else class_colours(result.trial.network.labels)[code]
    css_class = "swatch known" if known else "swatch"
    return f'<span class="{css_class}" style="background: {colour}"></span>'
