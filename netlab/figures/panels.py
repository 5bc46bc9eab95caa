"""The panels beside the player, as HTML, which a browser shows far sooner than a chart.

Every name in them is escaped.
"""

from collections.abc import Mapping
from html import escape

import numpy as np

from netlab._basics.arrays import Floats, shares
from netlab.analysis.explanation import explain
from netlab.experiment.result import Result
from netlab.figures.colours import MUTED, PALETTE, class_colours
from netlab.figures.plots import tint
from netlab.graph.labels import UNKNOWN

NEIGHBOURS_SHOWN = 12


def reasons(result: Result, node: int) -> str:
    """The node's class, its neighbours' votes, and the formula with its numbers."""
    explanation = explain(result, node)
    name = escape(result.trial.network.name_of(node))
    steps = [
        f"<p>{escape(what)}<code>{escape(sums)}</code></p>" for what, sums in explanation.steps
    ]
    return _panel(
        f"<p><b>{name}</b> {_verdict(result, node)}.</p>",
        _vote_bar(result, explanation.votes),
        *steps,
        _bars("Each expert's part in the log odds of c", explanation.experts, "{:+.2f}"),
        _bars("Its edges, as weighed", explanation.edge_types, "{:.0%}"),
    )


def _verdict(result: Result, node: int) -> str:
    """What follows the node's name: its class, and whether that is right."""
    code = result.codes[node]
    truth = result.trial.network.labels.codes[node]
    label = _class_name(result, code, known=result.known[node])
    if result.known[node]:
        verdict = f"is known to be {label}"
    elif result.no_evidence[node]:
        verdict = f"has no evidence to go on, so it gets the class prior, led by {label}"
    else:
        verdict = f"is predicted <i>c</i> = {label} at {result.confidence[node]:.0%}"
    if truth != UNKNOWN and truth != code:
        verdict += f". Its true class is {_class_name(result, truth)}"
    elif result.trial.test[node]:
        verdict += ", which is right"
    return verdict


def _vote_bar(result: Result, votes: Floats) -> str:
    """One bar, divided among the classes by their votes. It is left out if there are none."""
    colours = class_colours(result.trial.network.labels)
    segments = "".join(
        f'<span style="flex: {vote / votes.sum():.4f}; background: {colour}" '
        f'title="{escape(str(name))}: {vote:.3g}"></span>'
        for name, vote, colour in zip(result.classes, votes, colours, strict=True)
        if vote > 0
    )
    if not segments:
        return ""
    return f'<p>Its neighbours\' votes:</p><div class="votes">{segments}</div>'


def reliance(result: Result) -> str:
    """The experts and the edge types that a blend relied on."""
    relied = result.estimate.reliance
    assert relied is not None
    return _panel(
        _bars("Experts, by weight", relied.experts, "{:.2f}"),
        _bars("Edge types", relied.edge_types, "{:.0%}"),
    )


def neighbours(result: Result, node: int) -> str:
    """The neighbours that vote most for the node's class, with their weights."""
    table = explain(result, node).neighbours
    if table.empty:
        return _panel("<p>It has no neighbours.</p>")
    rows = ["<tr><th>Neighbour</th><th>Weight</th><th>p(c)</th><th>Vote</th></tr>"]
    for row in table.head(NEIGHBOURS_SHOWN).itertuples():
        name = escape(result.trial.network.name_of(row.node))
        rows.append(
            f'<tr><td title="{name}">{_swatch(result, row.code, known=row.known)}{name}</td>'
            f"<td>{row.weight:.3g}</td><td>{row.p:.2f}</td><td>{row.weight * row.p:.2f}</td></tr>"
        )
    rest = table.iloc[NEIGHBOURS_SHOWN:]
    if not rest.empty:
        rows.append(
            f"<tr><td>{len(rest):,} more</td><td>{rest.weight.sum():.3g}</td><td></td>"
            f"<td>{(rest.weight * rest.p).sum():.2f}</td></tr>"
        )
    return _panel("<table>", *rows, "</table>")


def votes_by_hand(result: Result) -> str:
    """Each unknown node's vote, as the sums of its known neighbours' weights."""
    headings = [escape(str(name)) for name in ("Votes for", *result.classes, "Guess")]
    rows = [_row("th", headings)]
    for node in np.flatnonzero(~result.known & ~result.no_evidence).tolist():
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


def _bars(title: str, values: Mapping[str, float], template: str, most: int = 6) -> str:
    """The largest values as labelled bars. There are none if there is nothing to compare."""
    largest = sorted(values.items(), key=lambda item: -abs(item[1]))[:most]
    if len(largest) < 2 or not any(values.values()):
        return ""
    longest = abs(largest[0][1])

    def bar(name: str, value: float) -> str:
        colour = tint(PALETTE[0] if value > 0 else PALETTE[3], 0.4)
        fill = f"linear-gradient(90deg, {colour} {abs(value) / longest:.0%}, transparent 0)"
        return (
            f'<tr><td title="{escape(name)}">{escape(name)}</td>'
            f'<td style="background: {fill}">{template.format(value)}</td></tr>'
        )

    rows = "".join(bar(name, value) for name, value in largest if value)
    return f'<table><tr><th colspan="2">{title}</th></tr>{rows}</table>'


def _class_name(result: Result, code: int, *, known: bool = False) -> str:
    return f"{_swatch(result, code, known=known)}<b>{escape(str(result.classes[code]))}</b>"


def _swatch(result: Result, code: int, *, known: bool = False) -> str:
    """A dot in the class's colour. As in the player, a known node's is square."""
    colour = MUTED if code == UNKNOWN else class_colours(result.trial.network.labels)[code]
    css_class = "swatch known" if known else "swatch"
    return f'<span class="{css_class}" style="background: {colour}"></span>'
