"""What a column's cells show about it: whether they could be ids, and whose.

Most of it is judged from a sample, so that a table of millions of rows is as quick as a small one.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.arrays import Floats
from netlab.io import cells
from netlab.io.cells import Texts

_SLICES = 10
_SLICE = 100
_HEAD = 50_000


@dataclass(frozen=True, eq=False)
class Values:
    """One column: its ``name``, and its cells as they were read."""

    name: str
    raw: Texts

    def __len__(self) -> int:
        return len(self.raw)

    @cached_property
    def texts(self) -> Texts:
        return cells.trimmed(self.raw)

    @cached_property
    def sample(self) -> Texts:
        """Runs of rows from all over the table, the same in each column. Missing ones are null."""
        rows = self.raw
        if len(rows) > _SLICES * _SLICE:
            starts = np.linspace(0, len(rows) - _SLICE, _SLICES).astype(int)
            rows = cells.joined([rows.slice(start, _SLICE) for start in starts])
        return cells.respelled(cells.stated(rows))

    @cached_property
    def distinct(self) -> Texts:
        return pa.chunked_array([pc.unique(self.sample).drop_null()])

    @property
    def has_blanks(self) -> bool:
        return bool(self.sample.null_count)

    @property
    def is_few(self) -> bool:
        """Whether its values are used twice or more on average, as classes are."""
        return 2 * len(self.distinct) <= len(self.sample) - self.sample.null_count

    @cached_property
    def _as_numbers(self) -> Floats:
        return cells.numbers(self.distinct, ".")

    @cached_property
    def is_whole(self) -> bool:
        """Whether it holds whole numbers, which may equal another column's by mere chance."""
        return bool(len(self.distinct) and np.mean(self._as_numbers % 1 == 0) > 0.8)

    @cached_property
    def may_be_ids(self) -> bool:
        """Whether it holds anything, and no measurements, dates or flags."""
        if not len(self.distinct) or self.all(f"{cells.DATE}|(?i:true|false)"):
            return False
        return not (cells.has_fractions(self.distinct) or np.mean(self._as_numbers % 1 > 0) > 0.2)

    @property
    def is_unique(self) -> bool:
        """Whether every row has a value of its own."""
        return bool(pc.count_distinct(self.texts).as_py() == len(self))

    @cached_property
    def is_key(self) -> bool:
        """Whether nearly every row has a value of its own."""
        if not self.may_be_ids or len(self.distinct) < 0.9 * len(self.sample):
            return False
        # Pairs of equal values grow with the square of the rows, so the first rows often tell.
        head = cells.trimmed(self.raw[:_HEAD]).drop_null()
        repeats = len(head) - pc.count_distinct(head).as_py()
        if len(self) > _HEAD and not 0 < repeats < _HEAD**2 / len(self):
            return not repeats
        return bool(pc.count_distinct(self.texts).as_py() >= 0.9 * len(self))

    @cached_property
    def is_counter(self) -> bool:
        """Whether it numbers the rows."""
        return self.is_whole and bool(
            (np.diff(cells.numbers(self.sample[:_SLICE], ".")) == 1).all()
        )

    @cached_property
    def items(self) -> "Values":
        """What its cells list, such as ``a; b``, as a column. It is itself if they list nothing."""
        mark = cells.list_mark(self.distinct)
        return Values(self.name, pc.list_flatten(cells.split(self.sample, mark))) if mark else self

    def all(self, pattern: str) -> bool:
        """Whether it has values, and each matches a regular expression."""
        return bool(len(self.distinct) and cells.matches(self.distinct, pattern).all())

    def share_in(self, other: "Values") -> float:
        """The share of its values that the other column has too, in any spelling of them."""
        exact = cells.share_found(self.distinct, other.texts)
        if exact > 0.5:
            return exact
        return cells.share_found(pc.utf8_lower(self.distinct), other._loose)

    @cached_property
    def _loose(self) -> Texts:
        return pc.utf8_lower(cells.respelled(self.texts))

    def meets(self, other: "Values") -> bool:
        """Whether half of either column's values are in the other."""
        shorter, longer = sorted((self, other), key=len)
        return longer.share_in(shorter) >= 0.5 or shorter.share_in(longer) >= 0.5

    def spans(self, other: "Values", slack: float = 0.2) -> bool:
        """Whether two columns of numbers have about the same range, as ids of the same things do."""
        ours, theirs = self.numbers, other.numbers
        both = np.union1d(ours, theirs)
        below = np.sum(both < max(ours[0], theirs[0]))
        above = np.sum(both > min(ours[-1], theirs[-1]))
        return bool(max(below, above) <= max(1, slack * len(both)))

    @cached_property
    def numbers(self) -> Floats:
        """The sampled values of a column of whole numbers, once each and in order."""
        return np.sort(self._as_numbers[np.isfinite(self._as_numbers)])

    @property
    def may_be_numbering(self) -> bool:
        """Whether its numbers start near 0 or are large, as ids do and ages do not."""
        least, greatest = self.numbers[[0, -1]]
        return bool(least <= max(1, greatest / 10) or least >= 100)

    def never_equals(self, other: "Values") -> bool:
        """Whether two columns of one table agree in fewer rows than two facts about a thing would."""
        same = pc.mean(pc.equal(self.sample, other.sample)).as_py() or 0
        return bool(same < 0.3 / max(len(self.distinct), len(other.distinct)))

    def names_same_things(self, other: "Values") -> bool:
        """Whether two columns hold ids of the same things. Numbers must have the same range too."""
        if not self.may_be_ids or (self.is_whole and other.is_whole and not self.spans(other)):
            return False
        return self.meets(other)

    def copies(self, other: "Values") -> bool:
        """Whether nearly all its rows have the same value as those of another column of its table."""
        same = pc.sum(pc.equal(self.sample, other.sample), min_count=0).as_py()
        return bool(same >= 0.9 * len(self.sample))

    def is_paired_in_order(self, other: "Values") -> bool:
        """Whether each row has the lesser of two numbers on the same side, as lists of pairs often do.

        The sides then have other ranges, although they count the same things.
        """
        if not (self.is_whole and other.is_whole and (self.meets(other) or self.spans(other))):
            return False
        gaps = cells.numbers(self.sample, ".") - cells.numbers(other.sample, ".")
        return not ((gaps >= 0).any() and (gaps <= 0).any())

    @cached_property
    def extremes(self) -> tuple[int, int] | None:
        """The least and the greatest of all its values, if they are whole numbers."""
        if not self.is_whole:
            return None
        numbers = cells.numbers(pa.chunked_array([pc.unique(self.texts)]), ".")
        return int(np.nanmin(numbers)), int(np.nanmax(numbers))
