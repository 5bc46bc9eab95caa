"""One HTML file on a result, for someone who was not there: what was found, and on what grounds."""

from collections.abc import Iterable, Iterator
from datetime import date
from html import escape
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from netlab._basics.errors import NetlabError, counted, joined, listing
from netlab._basics.paths import expanded
from netlab._basics.writing import require_replaceable, whole_file
from netlab.analysis import findings, rare
from netlab.analysis.assessment import Assessment, assess
from netlab.analysis.explanation.evidence import NO_TEST, evidence_shares
from netlab.experiment.reasons.reason import sentences
from netlab.experiment.result import ROWS_WITH_REASONS, Result
from netlab.figures import documents
from netlab.figures.colours import class_colours
from netlab.figures.lift_chart import lift_chart
from netlab.methods import names

_SUFFIXES = (".html", ".htm")

_ON_THE_CHART = (
    "The line shows how much of the class to expect among the first nodes of the list, and the band "
    "its range. The dotted line is what picking at random would find"
)
_ON_REASONS = (
    "Each reason can be counted in the data, and counts only labels that the method was given. "
    "The weightiest comes first"
)


def save_report(
    result: Result,
    path: str | Path,
    target: Any = None,
    *,
    top: int | None = None,
    data: str | None = None,
    assessment: Assessment | None = None,
) -> None:
    """Write the finding, the estimate, the lift chart and the top of a ranking to one HTML file.

    The file opens with no network. It names the listed nodes, some of their labelled neighbours,
    and the values in their reasons.

    Args:
        result: from ``netlab.classify``.
        path: the file, whose name ends in ``.html``.
        target: the class to rank for. By default it is the rare one, or else the smallest.
        top: how many nodes to flag. By default it suits the class. At most 1,000 are listed.
        data: what to call the data. By default it is the names of the files that were read.
        assessment: ``netlab.assess(result)``, if you have it already.

    Raises:
        NetlabError: if there is no such class, or the file cannot be written.

    Examples:
        >>> import netlab, tempfile
        >>> result = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.5)
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     save_report(result, f"{folder}/report.html", "Officer")
    """
    if not isinstance(result, Result):
        kind = type(result).__name__
        raise NetlabError(f"save_report takes a Result, from netlab.classify, not a {kind}.")
    path = html_path(path)
    require_replaceable(path, result.trial.network.read_from)
    page = html(result, assessment or assess(result), target, top, data)
    with whole_file(path) as stream:
        stream.write(page.encode())


def html_path(given: str | Path) -> Path:
    """The path that a report would be written to. One of another kind of file is refused."""
    path = expanded(given)
    if path.suffix.lower() not in _SUFFIXES:
        raise NetlabError(f"A report's name must end in '.html', and {path.name!r} does not.")
    return path


def html(
    result: Result,
    assessment: Assessment,
    target: Any = None,
    top: int | None = None,
    data: str | None = None,
) -> str:
    """The report that ``save_report`` writes."""
    if top is not None and (isinstance(top, bool) or not isinstance(top, Integral) or top < 1):
        raise NetlabError(f"top takes a number of nodes, such as 100, not {top!r}.")
    if target is None:
        target = rare.usual_target(result.trial.task)
    lift = assessment.lift(target)
    size = assessment.flagged(target, top)

    parts = [
        _paragraph([findings.outcome(result, ranked_for=target)], "finding"),
        _paragraph(findings.caveats(result)),
    ]
    parts += ["<h2>What to expect</h2>", *_estimates(assessment, target, size)]
    if lift:
        colour = class_colours(result.trial.network.labels)[result.classes.index(target)]
        parts += [documents.figure_html(lift_chart(lift, size, colour))]
        parts += [_paragraph([_ON_THE_CHART], "note")]
    about = {
        "Data": _on_data(result, data),
        "Method": _on_method(result),
        "Check": _on_check(result, assessment),
    }
    parts += ["<h2>How this was made</h2><dl>"]
    parts += [f"<dt>{term}</dt><dd>{_paragraph(said)}</dd>" for term, said in about.items()]
    parts += ["</dl>", *(_top_of_list(result, target, size) if size else ())]
    parts += [_paragraph([f"Made with netlab on {date.today()}"], "note")]
    title = f"Likeliest to be {target}"
    return documents.document(
        f"Most like the list of {target}" if result.association else title, *parts
    )


def _paragraph(said: Iterable[str], css_class: str = "") -> str:
    text = " ".join(f"{sentence.removesuffix('.')}." for sentence in said if sentence)
    return f'<p class="{css_class}">{escape(text)}</p>' if text else ""


def _estimates(assessment: Assessment, target: Any, size: int) -> Iterator[str]:
    """The accuracy, unless a rare class makes it meaningless, and what the flagged nodes should hold."""
    if assessment.rare is None:
        yield _paragraph([assessment.estimate()], "finding")
        yield _paragraph([assessment.verdict(), assessment.overconfidence()])
    yield _paragraph([assessment.expectation(target, size)], "finding")
    if lift := assessment.lift(target):
        verdict = assessment.verdict() if target == assessment.rare else ""
        yield _paragraph([rare.at_threshold(lift, size), rare.quality(lift), verdict])


def _on_data(result: Result, data: str | None) -> Iterator[str]:
    network, task = result.trial.network, result.task_as_run
    # A folder's name may be private, and means nothing to the reader.
    if files := [path.name for path in network.read_from if path.suffix != ".toml"]:
        data = data or joined(files)
    yield f"{data}: {findings.overview(network)}" if data else findings.overview(network)
    if list(task.layers) != list(network.edges) or len(task.layers) > 1:
        yield f"The edge types in use are {listing(task.layers)}"
    if task.features:
        yield findings.feature_overview(network)
    if withheld := network.withheld:
        yield f"Left out, for giving the label away or marking a split: {listing(withheld)}"


def _on_method(result: Result) -> Iterator[str]:
    settings = result.trial.settings
    if result.association:
        if result.association.tried is None:
            yield "The list is too short to learn from, so nodes are ranked by their nearness to it"
        else:
            yield "netlab learned what tells the listed nodes from the others, in links and features"
        yield "A higher score is more like the list, and is no probability"
    elif settings.method == names.CUSTOM:
        yield "A method of the author's own"
    else:
        yield f"{names.title(settings.method)}: {names.entry(settings.method).summary}"
    shares = [
        f"{words} ({share:.0%})"
        for words, share in evidence_shares(result).items()
        if share >= 0.01
    ]
    if shares:
        yield f"It relied on {joined(shares, most=len(shares))}"
        yield NO_TEST
    changed = settings.but(typed=()).texts("seed")
    changed.pop("method", None)
    yield "Settings: " + ", ".join(f"{name}={text}" for name, text in changed.items())
    if settings.typed:
        yield f"{counted(len(settings.typed), 'label was', 'labels were')} set or hidden by hand"


def _on_check(result: Result, assessment: Assessment) -> Iterator[str]:
    if basis := assessment.basis():
        yield "What to expect is measured on known labels that were hidden from the method"
        yield basis
        if assessment.verdict():
            yield "Whether the links help is tested on those labels too"
    else:
        yield "There are too few known labels to check the method on them"
    if hidden := int(result.trial.test.sum()):
        yield f"The method was never given the other {counted(hidden, 'label')} in the data"


def _top_of_list(result: Result, target: Any, size: int) -> Iterator[str]:
    rows = min(size, ROWS_WITH_REASONS)
    ranking = result.ranking(target, reasons=0).head(rows)
    table = pd.DataFrame({"Rank": np.arange(rows) + 1}).join(ranking.filter(["id", "name"]))
    if result.association:
        table["Score"] = ranking["score"].map("{:.2f}".format)
    else:
        table["Probability"] = ranking["probability"].map(_chance)
    nodes = result.ranked(target)[:rows]
    if (tested := result.trial.test[nodes]).any():
        truth = np.array(result.classes, object)[result.trial.network.labels.codes[nodes]]
        table["Hidden label"] = np.where(tested, truth.astype(str), "")
    table["Reasons"] = [
        "There is no evidence." if each is None else "\n".join(sentences(each))
        for each in result.reasons(nodes, target)
    ]
    yield f"<h2>The top {rows:,}{f' of the {size:,} flagged' * (rows < size)}</h2>"
    yield _paragraph([_ON_REASONS], "note")
    yield documents.table_html(table.rename(columns=str.capitalize), "ranking", [""] * rows)


def _chance(probability: float) -> str:
    """Rounding must not turn a likely node into a certain one."""
    return "over 99%" if probability > 0.99 else f"{probability:.{int(probability < 0.1)}%}"
