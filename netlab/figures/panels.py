"""The panels beside the player, as HTML, which a browser shows far sooner than a chart.

Every name in them is escaped.
"""

from collections.abc import Mapping
from html import escape

import numpy as np

from netlab._basics.arrays import shares
from netlab.analysis.explanation import explain
from netlab.experiment.result import Result
from netlab.figures.colours import MUTED, PALETTE, class_colours
from netlab.figures.plots import tint
from netlab.graph.labels import UNKNOWN

NEIGHBOURS_SHOWN = 12


def reasons(result: Result, node: int) -> str:
    """The node's class, its neighbours' votes, and the formula with its numbers."""
    network, explanation = result.trial.network, explain(result, node)
    code, truth = result.codes[node], network.labels.codes[node]
    label = _class(result, code, known=result.known[node])
    if result.known[node]:
        verdict = f"is known to be {label}"
    elif result.no_evidence[node]:
        verdict = f"has no evidence to go on, so it gets the class prior, led by {label}"
    else:
        verdict = f"is predicted <i>c</i> = {label} at {result.confidence[node]:.0%}"
    if truth != UNKNOWN and truth != code:
        verdict += f". Its true class is {_class(result, truth)}"
    elif result.trial.test[node]:
        verdict += ", which is right"

    votes = "".join(
        f'<span style="flex: {vote / explanation.votes.sum():.4f}; background: {colour}" '
        f'title="{escape(str(name))}: {vote:.3g}"></span>'
        for name, vote, colour in zip(
            result.classes, explanation.votes, class_colours(network.labels), strict=True
        )
        if vote > 0
    )
    parts = [f"<p><b>{escape(network.name_of(node))}</b> {verdict}.</p>"]
    parts += [f'<p>Its neighbours\' votes:</p><div class="votes">{votes}</div>'] if votes else []
    parts += [
        f"<p>{escape(what)}<code>{escape(sums)}</code></p>" for what, sums in explanation.steps
    ]
    parts += [_bars("Each expert's part in the log odds of c", explanation.experts, "{:+.2f}")]
    parts += [_bars("Its edges, as weighed", explanation.edge_types, "{:.0%}")]
    return f'<div class="why">{"".join(parts)}</div>'


def reliance(result: Result) -> str:
    """The experts and the edge types that a blend relied on."""
    relied = result.estimate.reliance
    assert relied is not None
    bars = _bars("Experts, by weight", relied.experts, "{:.2f}") + _bars(
        "Edge types", relied.edge_types, "{:.0%}"
    )
    return f'<div class="why">{bars}</div>'


def neighbours(result: Result, node: int) -> str:
    """The neighbours that vote most for the node's class, with their weights."""
    table, network = explain(result, node).neighbours, result.trial.network
    if table.empty:
        return '<div class="why"><p>It has no neighbours.</p></div>'
    rows = [
        f'<tr><td title="{escape(network.name_of(row.node))}">{_swatch(result, row.code, row.known)}'
        f"{escape(network.name_of(row.node))}</td>"
        f"<td>{row.weight:.3g}</td><td>{row.p:.2f}</td><td>{row.weight * row.p:.2f}</td></tr>"
        for row in table.head(NEIGHBOURS_SHOWN).itertuples()
    ]
    if len(rest := table.iloc[NEIGHBOURS_SHOWN:]):
        rows.append(
            f"<tr><td>{len(rest):,} more</td><td>{rest.weight.sum():.3g}</td><td></td>"
            f"<td>{(rest.weight * rest.p).sum():.2f}</td></tr>"
        )
    head = "<tr><th>Neighbour</th><th>Weight</th><th>p(c)</th><th>Vote</th></tr>"
    return f'<div class="why"><table>{head}{"".join(rows)}</table></div>'


def votes_by_hand(result: Result) -> str:
    """Each unknown node's vote, as the sums of its known neighbours' weights."""
    task, network, rows = result.trial.task, result.trial.network, []
    for node in np.flatnonzero(~result.known & ~result.no_evidence).tolist():
        edges = task.adjacency[[node]]
        cells = [
            " + ".join(
                f"{weight:g}"
                for other, weight in zip(edges.indices, edges.data, strict=True)
                if result.known[other] and result.codes[other] == code
            )
            for code in range(len(result.classes))
        ]
        guess = f"{_swatch(result, result.codes[node], False)}{result.confidence[node]:.0%}"
        rows.append(
            "".join(
                f"<td>{cell or 0}</td>" for cell in (escape(network.name_of(node)), *cells, guess)
            )
        )
    head = "".join(
        f"<th>{escape(str(name))}</th>" for name in ("Votes for", *result.classes, "Guess")
    )
    body = "".join(f"<tr>{row}</tr>" for row in (head, *rows))
    return f'<div class="why"><table class="even">{body}</table></div>'


def confusion(result: Result) -> str:
    """Test nodes by true class (rows) and predicted class, each row shaded by its own shares."""
    counts = result.confusion().to_numpy()
    shown = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[: len(PALETTE)])
    shades = (0.04 + 0.6 * shares(counts)).round(2)
    names = [escape(str(name)) for name in result.classes]
    head = "".join(f'<th title="{names[c]}">{_swatch(result, c, False)}</th>' for c in shown)
    rows = (
        f'<tr><th title="{names[true]}">{_swatch(result, true, False)}{names[true]}</th>'
        + "".join(
            f'<td title="{names[true]} predicted as {names[c]}" style="background: '
            f'{tint(PALETTE[0], shades[true, c])}">{counts[true, c] or ""}</td>'
            for c in shown
        )
        + "</tr>"
        for true in shown
    )
    scope = f", for the {len(shown)} largest classes" * (len(shown) < len(names))
    return (
        f'<div class="why"><table class="confusion"><caption>Confusion matrix{scope}</caption>'
        f"<tr><th>True ↓ predicted →</th>{head}</tr>{''.join(rows)}</table></div>"
    )


def _bars(title: str, values: Mapping[str, float], form: str, most: int = 6) -> str:
    """The largest values as labelled bars. One value alone says nothing, and is left out."""
    largest = sorted(values.items(), key=lambda item: -abs(item[1]))[:most]
    if len(largest) < 2 or not (top := abs(largest[0][1])):
        return ""
    rows = "".join(
        f'<tr><td title="{escape(name)}">{escape(name)}</td><td style="background: linear-gradient(90deg, '
        f'{tint(PALETTE[0 if value > 0 else 3], 0.4)} {abs(value) / top:.0%}, transparent 0)">'
        f"{form.format(value)}</td></tr>"
        for name, value in largest
        if value
    )
    return f'<table><tr><th colspan="2">{title}</th></tr>{rows}</table>'


def _class(result: Result, code: int, known: bool = False) -> str:
    return f"{_swatch(result, code, known)}<b>{escape(str(result.classes[code]))}</b>"


def _swatch(result: Result, code: int, known: bool) -> str:
    colour = MUTED if code == UNKNOWN else class_colours(result.trial.network.labels)[code]
    return f'<span class="swatch{" known" * bool(known)}" style="background: {colour}"></span>'
