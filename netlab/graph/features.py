"""Node features: a sparse matrix with named columns, and how table columns become one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from netlab._basics.arrays import Ints, Mask, Sparse, compact
from netlab._basics.errors import NetlabError
from netlab.graph.labels import folded

MOST_TERMS = 5_000
"""A text or categorical column keeps this many of its commonest words or values."""


@dataclass(frozen=True, eq=False)
class Features:
    """The nodes' features.

    Attributes:
        values: a sparse matrix of shape (nodes, features).
        names: the name of each column.
        variable: for each column, the number of the variable that it encodes. The indicator columns
            of one categorical variable have the same number.
    """

    values: Sparse
    names: tuple[str, ...]
    variable: Ints

    @classmethod
    def from_matrix(cls, matrix: Any, names: Sequence[str] | None = None) -> Self:
        """Features from a matrix of numbers, sparse or dense, one row a node."""
        try:
            values = compact(matrix, np.float32).copy()
        except (TypeError, ValueError) as error:
            raise NetlabError("Features must be a matrix of numbers, one row a node.") from error
        if values.ndim != 2 or not np.isfinite(values.data).all():
            raise NetlabError("Features must be a matrix of finite numbers, one row a node.")
        values.sum_duplicates()
        values.eliminate_zeros()
        width = values.shape[1]
        names = names or [f"feature {column + 1}" for column in range(width)]
        return cls(values, tuple(names), np.arange(width))

    @classmethod
    def join(cls, parts: Sequence["Features"]) -> "Features | None":
        """Put features side by side. None if there is no column at all."""
        parts = [part for part in parts if part.names]
        if len(parts) <= 1:
            return parts[0] if parts else None
        starts = np.cumsum([0] + [len(part.names) for part in parts])
        return cls(
            compact(sparse.hstack([part.values for part in parts]), np.float32),
            tuple(name for part in parts for name in part.names),
            np.concatenate([p.variable + start for p, start in zip(parts, starts, strict=False)]),
        )

    def select(self, columns: Ints) -> "Features":
        """Only these columns, in this order."""
        names = tuple(self.names[column] for column in columns)
        return Features(self.values[:, columns], names, self.variable[columns])

    def without(self, names: Collection[str]) -> "Features":
        """All columns but those of these names."""
        kept = [column for column, name in enumerate(self.names) if name not in names]
        return self if len(kept) == len(self.names) else self.select(np.array(kept, int))

    @cached_property
    def binary(self) -> Mask:
        """The columns that hold only 0 and 1."""
        others = self.values.indices[self.values.data != 1]
        return np.bincount(others, minlength=len(self.names)) == 0

    @cached_property
    def mostly_nonzero(self) -> Mask:
        """The columns that are mostly not zero: measurements, rather than counts of rare events."""
        entries = np.bincount(self.values.indices, minlength=len(self.names))
        return entries > self.values.shape[0] / 2

    @cached_property
    def described(self) -> Mask:
        """The nodes that the features say something about. Zero is a value of a measurement."""
        return (np.diff(self.values.indptr) > 0) | (self.mostly_nonzero & ~self.binary).any()

    @cached_property
    def scaled(self) -> Sparse:
        """The values on comparable scales, whatever their units, and still sparse.

        Binary columns stay, measurements get mean 0 and variance 1, and the remaining, sparse
        columns are divided by their largest magnitude.
        """
        if self.binary.all():
            return self.values
        measured = self.mostly_nonzero & ~self.binary
        dense = self.values[:, measured].toarray().astype(np.float64)
        dense -= dense.mean(axis=0)
        spread = dense.std(axis=0)
        dense /= np.where(spread > 0, spread, 1)
        rest = self.values[:, ~measured]
        largest = abs(rest).max(axis=0).toarray()
        rest = rest.multiply(1 / np.where(largest > 0, largest, 1))
        order = np.concatenate([np.flatnonzero(measured), np.flatnonzero(~measured)])
        return compact(sparse.hstack([compact(dense), rest]), np.float32)[:, np.argsort(order)]


def column_kind(column: pd.Series) -> str:
    """``numeric``, ``text`` (phrases that seldom repeat) or ``categorical``."""
    if pd.api.types.is_numeric_dtype(column):
        return "numeric"
    cells = column.dropna().astype(str)
    phrases = cells.head(1000).str.contains(r"\w\W+\w").mean() > 0.5
    return "text" if phrases and cells.nunique() > len(cells) / 2 else "categorical"


def encode(column: pd.Series) -> Features:
    """A table column as features: a number, a flag for each value, or a flag for each word."""
    encoders = {"numeric": _number, "categorical": _categories, "text": _words}
    return encoders[column_kind(column)](column.reset_index(drop=True))


def _number(column: pd.Series) -> Features:
    numbers = column.astype(np.float64)
    numbers = numbers.where(numbers.abs() < np.finfo(np.float32).max)
    filled = numbers.fillna(numbers.median() if numbers.notna().any() else 0)
    return Features.from_matrix(filled.to_numpy()[:, None], [str(column.name)])


def _categories(column: pd.Series) -> Features:
    values, terms = indicators(folded(column.dropna().astype(str)), len(column))
    names = tuple(f"{column.name} = {term}" for term in terms)
    return Features(values, names, np.zeros(len(names), np.int64))


def _words(column: pd.Series) -> Features:
    values, terms = indicators(words(column), len(column))
    return Features(
        values, tuple(f"{column.name}: {term}" for term in terms), np.arange(len(terms))
    )


def words(column: pd.Series) -> pd.Series:
    """Each word of each cell, under the cell's index."""
    return folded(column.dropna().astype(str)).str.findall(r"\w+").explode()


def listed_values(column: pd.Series) -> pd.Series:
    """Each value of each cell, under the cell's index. A cell may list several: ``a; b``."""
    cells = folded(column.dropna().astype(str))
    return cells.str.split(r"[;|]").explode().astype(str).str.strip()


def indicators(
    terms: pd.Series, nodes: int, most: int | None = MOST_TERMS
) -> tuple[Sparse, list[str]]:
    """Nodes × terms, 1 where the node (the series' index) has the term.

    A term that only one node has says nothing about another node, so it is left out.
    """
    terms = terms[terms.notna() & (terms != "")]
    codes, distinct = pd.factorize(terms, sort=True)
    has = sparse.csr_array(
        (np.ones(len(codes), bool), (terms.index, codes)), shape=(nodes, len(distinct))
    )
    holders = np.bincount(has.indices, minlength=len(distinct))
    commonest = np.argsort(-holders, kind="stable")[:most]
    kept = np.sort(commonest[holders[commonest] > 1])
    return compact(has[:, kept], np.float32), distinct[kept].tolist()
