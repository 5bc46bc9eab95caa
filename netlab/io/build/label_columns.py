"""The columns of a node table that could be the label, each read as classes or asked about."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from netlab._basics import limits
from netlab._basics.arrays import Floats
from netlab._basics.errors import NetlabError, counted, listing
from netlab.graph import measurements
from netlab.graph.labels import UNKNOWN, LabelRules, Labels
from netlab.io import cells
from netlab.io.build.nodes import NodeRows, may_be_numbers
from netlab.io.questions import Answer, Question
from netlab.io.roles.columns import label_candidates
from netlab.io.tables import Tables

_OFFERED_BINS = (2, 4)
_OFFERED_COLUMNS = 3


def label_rules(tables: Tables) -> LabelRules:
    return LabelRules(tables.classes, tables.unknown, tables.bins)


def label_columns(rows: NodeRows, tables: Tables) -> dict[str, Labels]:
    """Each candidate's labels. A column's question waits until that column is the label."""
    columns = {}
    for name in label_candidates(rows.table):
        labels = read_labels(rows, name, label_rules(tables), tables.saved.nodes.unlisted)
        typed = tables.typed_labels and not labels.binned
        columns[name] = rows.typed(name, labels) if typed else labels
    usable = [name for name, labels in columns.items() if labels.classes and not labels.question]
    others = [Answer(f"{name!r} has the classes", {"label": name}) for name in usable]
    for name, labels in columns.items():
        if isinstance(question := labels.question, Question) and not labels.classes:
            answers = (*question.answers, *others[:_OFFERED_COLUMNS])
            columns[name] = replace(labels, question=Question(question.cause, *answers))
    return columns


def read_labels(rows: NodeRows, column: str, rules: LabelRules, unlisted: int = 0) -> Labels:
    """One column's labels, with a ``question`` if they cannot be used as they are.

    Args:
        unlisted: how many of the last rows netlab added, for nodes that only the edges mention.
    """
    table = rows.table
    in_use = column == table.roles.label
    rules = replace(rules, classes=(*rules.classes, *table.classes))
    labels = rows.labels(column, rules, strict=in_use or table.roles.label is None)
    numbers = class_numbers(rows, column, labels)
    declared = set(map(str.casefold, rules.classes))
    measured = (
        rules.bins != 0
        and measurements.are_measurements(np.append(numbers, np.nan)[labels.codes])
        and not declared.issuperset(map(str.casefold, labels.classes))
    )
    if measured or (in_use and rules.bins and np.isfinite(numbers).sum() > rules.bins):
        if rules.bins and np.isfinite(numbers).all():
            ranges = measurements.equal_ranges(np.append(numbers, np.nan)[labels.codes], rules.bins)
            remark = f"Column {column!r} cut into {len(ranges)} classes: {listing(ranges)}"
            return replace(labels.cut(numbers, ranges), remarks=(*labels.remarks, remark))
        question = _about_measurements(rows, column, labels, numbers, rules)
        return Labels((), np.full_like(labels.codes, UNKNOWN), question=question)
    try:
        limits.require_at_most(len(labels.classes), limits.CLASSES, "classes")
    except NetlabError as error:
        raise NetlabError(f"{table.file}, column {column!r}: {error}") from error
    if in_use and rules.bins:
        remark = f"Column {column!r} not cut into bins, as it has no more than {rules.bins} numbers"
        labels = replace(labels, remarks=(*labels.remarks, remark))
    listed = replace(labels, codes=labels.codes[rows.node_of_row[: len(table) - unlisted]])
    if listed.may_mark_with_minus_one and "-1" not in declared:
        return replace(labels, question=_about_minus_one(rows, column, labels, rules))
    return labels


def class_numbers(rows: NodeRows, column: str, labels: Labels) -> Floats:
    """Each class as a number, or NaN. All are NaN unless most of the classes are quantities."""
    table = rows.table
    names = cells.from_pandas(pd.Index(labels.classes, dtype="str"))
    if column not in table.categorical and may_be_numbers(names):
        classes = replace(table, cells=pa.table({column: names}), decimal=table.decimal or ".")
        numbers = classes.numbers(column)
        if np.isfinite(numbers).mean() > 0.5:
            return numbers
    return np.full(len(names), np.nan)


def _about_minus_one(rows: NodeRows, column: str, labels: Labels, rules: LabelRules) -> Question:
    count = int((labels.codes == labels.classes.index("-1")).sum())
    choice = _choice(rows, column)
    return Question(
        f"{rows.table.file}: column {column!r} has no blank label, and -1 for "
        f"{counted(count, 'node')}",
        Answer("-1 means unknown", choice | {"unknown": [*rules.unknown, "-1"]}),
        Answer("-1 is a class", choice | {"classes": [*rules.classes, "-1"]}),
    )


def _about_measurements(
    rows: NodeRows, column: str, labels: Labels, numbers: Floats, rules: LabelRules
) -> Question:
    names = pd.Index(labels.classes)
    is_number = np.isfinite(numbers)
    cause = (
        f"{rows.table.file}: column {column!r} holds measurements, and netlab predicts classes. "
        f"It has {counted(int(is_number.sum()), 'number')}, such as {listing(names[is_number][:3])}"
    )
    choice = _choice(rows, column)
    to_cut = dict(choice)
    if words := names[~is_number].tolist():
        cause += f", and {listing(words, 3)}, which no range can hold"
        to_cut["unknown"] = [*rules.unknown, *words]
    answers = [
        Answer(f"{bins} classes of equal size will do", to_cut | {"bins": str(bins)})
        for bins in ([rules.bins] if rules.bins else _OFFERED_BINS)
    ]
    if len(names) <= limits.CLASSES:
        settled = {"classes": [*rules.classes, "-1"]} if labels.may_mark_with_minus_one else {}
        answers.append(Answer("each value is a class", choice | {"bins": "0"} | settled))
    return Question(cause, *answers)


def _choice(rows: NodeRows, column: str) -> dict[str, str | bool | list[str]]:
    """The option that makes the column the label, if it is not that yet."""
    return {} if column == rows.table.roles.label else {"label": column}
