"""The features that a method read, as the user's own columns, values and words."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from netlab._basics.arrays import Floats, Ints, Mask, Sparse
from netlab.experiment.reasons.seen import Seen, pattern
from netlab.graph.features import Features
from netlab.graph.labels import folded

_FILLED = 0.1
"""A matrix's column with fewer values than this share of the nodes is read as there or not."""


class Flag(NamedTuple):
    """A feature that a node has or lacks.

    Attributes:
        column: the user's column.
        word: the word, if that is a column of text.
        category: the value, if that is a column of categories.
    """

    column: str
    word: str | None = None
    category: str | None = None


@dataclass(frozen=True, eq=False)
class Columns:
    """The features, divided into numbers and flags."""

    seen: Seen
    features: Features
    _spelled: dict[str, dict[str, str]] = field(default_factory=dict)

    @cached_property
    def numbers(self) -> Ints:
        """The features that are compared by size."""
        features = self.features
        holders = np.bincount(features.values.indices, minlength=len(features.names))
        in_table = np.array([name in self._table_numbers for name in features.names])
        has_blanks = np.array([self._has_blanks(name) for name in features.names])
        sized = ~features.binary & (in_table | (holders >= _FILLED * len(self.seen.task)))
        return np.flatnonzero(sized | has_blanks)

    @cached_property
    def number_names(self) -> list[str]:
        return [self.features.names[feature] for feature in self.numbers]

    @cached_property
    def flags(self) -> Ints:
        """The other features."""
        return np.setdiff1d(np.arange(len(self.features.names)), self.numbers)

    def held(self, nodes: Ints) -> Sparse:
        """Nodes × flags, 1 where the node has it."""
        return pattern(self.features.values[nodes][:, self.flags])

    def values(self, nodes: Ints) -> list[Floats]:
        """The nodes' values of each of the numbers. A blank is NaN, not what was put in its place."""
        matrix = self.features.values[nodes][:, self.numbers].toarray(order="F")
        return [
            self._table_numbers[name][nodes] if name in self._table_numbers else matrix[:, place]
            for place, name in enumerate(self.number_names)
        ]

    @cached_property
    def stands_alone(self) -> Mask:
        """The flags that are not one of a column's categories. To lack one of those says little."""
        variables = self.features.variable
        return np.bincount(variables)[variables[self.flags]] == 1

    def flag(self, feature: int) -> Flag:
        name = self.features.names[feature]
        for column in self._table_texts:
            if name.startswith(f"{column} = "):
                term = name.removeprefix(f"{column} = ")
                return Flag(column, category=self._spellings(column).get(term, term))
            if name.startswith(f"{column}: "):
                return Flag(column, word=name.removeprefix(f"{column}: "))
        return Flag(name)

    def _spellings(self, column: str) -> dict[str, str]:
        """The first spelling in the table of each of a column's categories."""
        if column not in self._spelled:
            cells = pd.Series(self.seen.network.attributes[column].dropna().unique()).astype(str)
            self._spelled[column] = dict(zip(folded(cells)[::-1], cells[::-1], strict=True))
        return self._spelled[column]

    def _has_blanks(self, name: str) -> bool:
        return name in self._table_numbers and bool(np.isnan(self._table_numbers[name]).any())

    @cached_property
    def _table_numbers(self) -> dict[str, Floats]:
        """The table's columns of numbers, if the method saw them as they are there."""
        network = self.seen.network
        columns = {
            name: network.attributes[name].to_numpy(float, na_value=np.nan)
            for name in (() if self.seen.noisy else network.columns_in_use)
            if pd.api.types.is_numeric_dtype(network.attributes[name])
        }
        return {name: np.where(np.isinf(cells), np.nan, cells) for name, cells in columns.items()}

    @cached_property
    def _table_texts(self) -> list[str]:
        """Its other columns, the longest name first, as one name may begin with another."""
        others = self.seen.network.attributes.select_dtypes(exclude=["number", "bool"]).columns
        return sorted(others.intersection(self.seen.network.columns_in_use), key=len, reverse=True)
