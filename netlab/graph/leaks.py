"""The guard against columns that give the label away. Features and derived edges both obey it.

The guard is the experimenter's, like the choice of the label column. It reads every label of the
network, before any is hidden, since a few known labels cannot tell a code from a good feature. All
that it can do is withhold a whole column, the same one in every split. So a method gets just what
it would get if the files had never had that column.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from netlab._basics.arrays import Ints, Mask, Sparse
from netlab._basics.errors import listing
from netlab.graph.coincidences import (
    CHANCE,
    best_terms,
    chance_of_filling,
    cross_table,
    decides_the_class,
)
from netlab.graph.features import Features, indicators, listed_values, words
from netlab.graph.labels import UNKNOWN, Labels, folded
from netlab.graph.split_masks import split_masks

_SAMPLE = 3_000
"""About how many labelled nodes are looked at, and how many unlabelled ones."""

_LEAST_FILLED = 0.25
_LEAST_UNLABELLED = 5


class Leak(StrEnum):
    """Why a column is withheld. Each value follows the words "it is"."""

    CODE = "a code for the label"
    FILLED = "filled only where the label is"
    APART = "made of values that only the labelled nodes have"
    MASK = "a split into training and test nodes"


@dataclass(frozen=True, eq=False)
class Background:
    """How a network was made, as far as this guard and the telling of kinds need to know.

    Attributes:
        insisted: the columns that the caller named as features, which are used in any case.
        unlisted: the number of nodes, at the end, that only the edges mention.
        label_sources: for a label column, the other labels that it was made from or into.
        edge_codes: for an edge type that leads to things, the label columns that those things are
            a code for.
        two_kinds: whether there are nodes that the label does not apply to. None if nothing said.
        things: what the ids start with of the nodes that were read as things.
    """

    insisted: tuple[str, ...] = ()
    unlisted: int = 0
    label_sources: Mapping[str, tuple[Labels, ...]] = field(default_factory=dict)
    edge_codes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    two_kinds: bool | None = None
    things: tuple[str, ...] = ()


def find_leaks(
    attributes: pd.DataFrame,
    content: Features | None,
    label: str | None,
    labels: Labels | None,
    background: Background,
) -> dict[str, Leak]:
    """Each column, of the table or of the matrix, that a method must not see, and why."""
    table = attributes.drop(columns=[label], errors="ignore").reset_index(drop=True)
    leaks = dict.fromkeys(split_masks(table), Leak.MASK)
    if label is None or labels is None:
        return leaks
    code_name = re.compile(rf"(?i){re.escape(label)}[ _.-]?(id|code|name|num|number|index|idx)")
    leaks |= dict.fromkeys(filter(code_name.fullmatch, table), Leak.CODE)
    undescribed = _undescribed(table, content, len(labels.codes), background.unlisted)
    for source in (labels, *background.label_sources.get(label, ())):
        if (source.codes != UNKNOWN).any():
            leaks = dict(_Judge(source, undescribed).leaks(table, content)) | leaks
    return leaks


def leak_remarks(
    leaks: Mapping[str, Leak], offered: Sequence[str], insisted: Collection[str]
) -> list[str]:
    """Say which of the columns that are ``offered`` as features leak, and what became of them."""
    remarks = []
    for leak in Leak:
        columns = [name for name in offered if leaks.get(name) is leak]
        if withheld := [name for name in columns if name not in insisted]:
            remarks.append(
                f"Not used, being {leak}: {listing(withheld)}. "
                "To use such a column anyway, name it in the features setting"
            )
        if used := [name for name in columns if name in insisted]:
            remarks.append(
                f"Used as you asked, though {leak}: {listing(used)}. "
                "Scores may not hold for the unlabelled nodes"
            )
    return remarks


def is_code(holders: Sparse, labels: Labels) -> bool:
    """Whether each class has a column of ``holders`` (nodes × things) that only its nodes have."""
    if (labels.codes == UNKNOWN).all():
        return False
    judge = _Judge(labels, np.zeros(len(labels.codes), bool))
    return bool(judge.matches(holders[judge.labelled]))


def _undescribed(table: pd.DataFrame, content: Features | None, nodes: int, unlisted: int) -> Mask:
    """The nodes whose blanks say nothing about any one column.

    They are those that only the edges mention, and the empty rows if those are few.
    """
    listed = np.arange(nodes) < nodes - unlisted
    empty = listed.copy()
    if len(table.columns):
        empty &= table.isna().all(axis=1).to_numpy()
    if content is not None:
        empty &= np.diff(content.values.indptr) == 0
    return ~listed | empty if empty.sum() < listed.sum() / 10 else ~listed


def _sample(nodes: Ints, most: int) -> Ints:
    if len(nodes) <= most:
        return nodes
    return np.random.default_rng(0).choice(nodes, most, replace=False)


class _Judge:
    """Compares columns with one set of labels, on a sample in which every class is present."""

    def __init__(self, labels: Labels, undescribed: Mask) -> None:
        has_label = labels.codes != UNKNOWN
        nodes = np.flatnonzero(has_label)
        _, first = np.unique(labels.codes[nodes], return_index=True)
        sizes = np.bincount(labels.codes[nodes])
        rare = nodes[sizes[labels.codes[nodes]] < len(nodes) / 100]
        samples = [_sample(nodes, _SAMPLE), _sample(rare, _SAMPLE // 10), nodes[first]]
        self.labelled = np.unique(np.concatenate(samples))
        self.classes = labels.classes
        self.codes = labels.codes[self.labelled]

        unlabelled = np.flatnonzero(~has_label & ~undescribed)
        self.unlabelled = _sample(unlabelled, _SAMPLE)
        self.unlabelled_per_labelled = len(unlabelled) / len(nodes)
        # With no other unlabelled node, a column is blank for all that there are to predict.
        self.only_undescribed = len(unlabelled) < _LEAST_UNLABELLED <= (~has_label).sum()

    def leaks(self, table: pd.DataFrame, content: Features | None) -> Iterator[tuple[str, Leak]]:
        """Each leaking column's name, and its kind of leak."""
        nodes = np.concatenate([self.labelled, self.unlabelled])
        numbers = table.select_dtypes(["number", "bool"])
        names = list(numbers)
        parts = [sparse.csr_array(numbers.iloc[nodes].to_numpy(float))] if names else []
        flags = {}
        for name in table.columns.difference(numbers.columns):
            cells = table[name].iloc[nodes].reset_index(drop=True)
            if leak := self._of_texts(cells):
                yield name, leak
            elif cells.nunique() <= 2:
                flags[name] = indicators(cells[: len(self.labelled)], len(self.labelled))[0]
        if content is not None:
            names += content.names
            parts.append(content.values[nodes])
        flag_names = [name for name, part in flags.items() for _ in range(part.shape[1])]
        holders = list(flags.values())
        if parts:
            matrix = sparse.hstack(parts, format="csc")
            for column, leak in self._of_numbers(matrix):
                yield names[column], leak
            holders.append(matrix[: len(self.labelled)])
        if holders:
            # A flag for each class is a code too, and so are flags for all classes but one.
            for column in self.matches(sparse.hstack(holders), spare=1):
                yield [*flag_names, *names][column], Leak.CODE

    def _of_texts(self, cells: pd.Series) -> Leak | None:
        texts = folded(cells.dropna().astype(str)).reindex(cells.index)
        of_labelled = texts[: len(self.labelled)]
        class_names = folded(pd.Series(map(str, self.classes), dtype="str")).to_numpy()
        if (of_labelled.to_numpy() == class_names[self.codes]).all():
            return Leak.CODE  # A copy needs no further evidence, however small the network is.
        values = pd.factorize(texts)[0]
        if leak := self._of_values(values):
            return leak
        for terms in (listed_values(of_labelled), words(of_labelled)):
            if self.matches(indicators(terms, len(of_labelled), most=None)[0]):
                return Leak.CODE
        return Leak.APART if self._sets_the_labelled_apart(values) else None

    def _sets_the_labelled_apart(self, values: Ints) -> bool:
        """Whether labelled nodes share values that the others lack, as whole families do a name.

        Such values score on hidden labels, and can do nothing for the nodes to predict.
        """
        of_labelled, of_unlabelled = np.split(values + 1, [len(self.labelled)])
        holders = np.bincount(of_labelled, minlength=values.max() + 2)
        holders[0] = 0  # A blank is no value.
        return len(of_unlabelled) >= _LEAST_UNLABELLED and self._marks_the_labelled(
            holders[of_labelled] > 1, holders[of_unlabelled] > 0, truly_blank=False
        )

    def _of_numbers(self, matrix: sparse.csc_array) -> Iterator[tuple[int, Leak]]:
        size = len(self.labelled)
        # The columns of a bag of words are too many to try, and too empty to be either leak.
        entries = np.diff(matrix[:size].indptr)
        of_unlabelled = np.diff(matrix.indptr) - entries
        fewest = min(_LEAST_FILLED * size, 0.9 * (size - self.sizes.max()))
        for column in np.flatnonzero(
            (entries >= fewest) | (2 * of_unlabelled > len(self.unlabelled))
        ):
            if leak := self._of_values(pd.factorize(matrix[:, [column]].toarray().ravel())[0]):
                yield int(column), leak

    def _of_values(self, values: Ints) -> Leak | None:
        """Judge a column by the number of each sampled node's value, which is -1 for a blank."""
        of_labelled, of_unlabelled = np.split(values, [len(self.labelled)])
        filled = of_labelled >= 0
        counts = cross_table(of_labelled[filled], self.codes[filled])
        if filled.mean() >= 0.5 and best_terms(counts, counts.sum(axis=0)):
            return Leak.CODE
        if self.only_undescribed:
            is_leak = filled.mean() >= _LEAST_FILLED and decides_the_class(counts)
        else:
            is_leak = self._is_filled_with_the_label(of_labelled, of_unlabelled)
        return Leak.FILLED if is_leak else None

    def _is_filled_with_the_label(self, of_labelled: Ints, of_unlabelled: Ints) -> bool:
        """Whether nearly all unlabelled nodes are blank or have one filler, unlike the labelled."""
        if len(of_unlabelled) < _LEAST_UNLABELLED:
            return False
        commonest = int(np.bincount(of_unlabelled[of_unlabelled >= 0], minlength=1).argmax())
        return any(
            self._marks_the_labelled(
                ~np.isin(of_labelled, empty), ~np.isin(of_unlabelled, empty), len(empty) == 1
            )
            for empty in ([-1], [-1, commonest])
        )

    def _marks_the_labelled(self, labelled: Mask, unlabelled: Mask, truly_blank: bool) -> bool:
        """Judge which of the labelled nodes, and which of the unlabelled, have a value."""
        share = labelled.mean()
        if share < _LEAST_FILLED or unlabelled.mean() > share / 10:
            return False
        # A rare sign of one class is also commoner among labelled nodes, and it is what finds the
        # others of that class. So a value that may be real is allowed few unlabelled nodes.
        on_all_classes = share >= 0.8 and np.count_nonzero(self.sizes) > 1
        strays = unlabelled.mean() * self.unlabelled_per_labelled / share
        if strays > (0.5 if truly_blank or on_all_classes else 0.05):
            return False
        return chance_of_filling(labelled, unlabelled) < (0.01 if truly_blank else CHANCE)

    @cached_property
    def sizes(self) -> Ints:
        """The number of sampled nodes in each class."""
        return np.bincount(self.codes, minlength=1)

    def matches(self, holders: Sparse, spare: int = 0) -> Sequence[int]:
        """The columns of ``holders`` (labelled nodes × terms) that together spell the label."""
        entries = sparse.coo_array(holders)
        held = np.nan_to_num(entries.data) != 0
        shape = (holders.shape[1], len(self.sizes))
        counts = cross_table(entries.col[held], self.codes[entries.row[held]], shape)
        return best_terms(counts, self.sizes, spare)
