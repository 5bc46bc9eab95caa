"""What a table's content shows, when it is compared with itself and with the other tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from netlab.io import cells, headings
from netlab.io.options import Columns, Options
from netlab.io.roles.endpoints import likely_ends
from netlab.io.shape import Shape
from netlab.io.tables import Table
from netlab.io.values import Values


@dataclass(frozen=True, eq=False)
class Evidence:
    """A table, the others that came with it, and the caller's options."""

    table: Table
    others: Sequence[Table]
    options: Options

    @property
    def chosen(self) -> Columns:
        return self.options.columns

    @cached_property
    def keys(self) -> list[Values]:
        """The columns of the other tables that could list the nodes."""
        listing = [other for other in self.others if not headings.endpoint_names(other.names)]
        keys = {other: [c for c in other.columns[:6] if c.is_key] for other in listing}
        return [
            c
            for other, own in keys.items()
            for c in own
            if c is not other.row_index or len(own) == 1
        ]

    @cached_property
    def key(self) -> Values | None:
        """The column in which each row has an id of its own, if there is one."""
        table = self.table
        first, *later = table.columns
        named = [*headings.id_like(table.names), *headings.called(table.names, headings.NAME)]
        likely = [first, *map(table.values, named)]
        if first is table.row_index:
            likely = [*later[:1], *likely[1:]]
        elif table.headed and first.is_whole and len(later) == 1 and not self.others:
            likely += [column for column in later if not column.is_whole]
        elif first.is_few and not self.is_mentioned(first):
            likely += [
                column for column in later if not column.is_whole and self.is_mentioned(column)
            ]
        keys = [column for column in likely if column.is_key]
        # A survey may start with a number or an address, while its answers give names.
        worded = [column for column in later if not column.is_whole]
        cited = (
            k for k in keys if any(not c.copies(k) and c.items.share_in(k) > 0.5 for c in worded)
        )
        return next(cited, keys[0]) if len(keys) > 1 else next(iter(keys), None)

    @cached_property
    def pair(self) -> list[Values]:
        """The two columns that would be the ends, if its rows were edges. Empty if there are none."""
        pair = [self.table.values(name) for name in likely_ends(self.table, self.keys)[:2]]
        return pair if len(pair) == 2 and all(column.may_be_ids for column in pair) else []

    @cached_property
    def references(self) -> list[Values]:
        """The columns, besides the key and the label, whose cells name nodes."""
        if self.key is None:
            return []
        keys = [self.key, *filter(self.key.meets, self.keys)]
        chosen = (
            *(self.options.features or ()),
            *self.options.not_features,
            self.options.name or "",
        )
        taken = {*self._labels, *map(self.table.find, chosen)}
        free = [
            c for c in self.table.columns if c.name not in taken and c is not self.table.row_index
        ]
        free = [column for column in free if not column.copies(self.key)]
        series: dict[str, list[Values]] = {}
        for column in free:
            series.setdefault(headings.stem(column.name), []).append(column)
        found = [column for columns in series.values() for column in self._naming(columns, keys)]
        weights = headings.called(self.table.names, headings.WEIGHT)
        bare = len(free) - len(weights) == 1 or not self.table.headed or self.hint is Shape.EDGES
        # An age may span the ids by chance, but hardly as one of a series, or with nothing beside it.
        return [
            c for c in found if bare or not c.is_whole or len(series[headings.stem(c.name)]) > 1
        ]

    def _naming(self, series: list[Values], keys: list[Values]) -> list[Values]:
        """Those of some like-named columns that name nodes.

        Few people name a fifth friend, so such a series shows its range only as a whole.
        """
        if len(series) == 1 or not (self.table.headed or series[-1].has_blanks):
            return [column for column in series if any(map(column.items.names_same_things, keys))]
        named = cells.joined(column.sample for column in series)
        together = Values("", named.filter(~cells.matches(named, r"-\d+")))  # -9 is nobody.
        fitting = list(filter(together.names_same_things, keys))
        return [c for c in series if any(not len(c.distinct) or c.share_in(key) for key in fitting)]

    @property
    def links_listed_nodes(self) -> bool:
        """Whether both likely ends name nodes of other tables, which are not its own rows."""
        keys = [key for key in self.keys if self.key is None or len(key) != len(self.table)]
        if not self.pair or self.key in self.pair:
            return False
        source, target = self.pair
        refers = Values.meets if source.is_paired_in_order(target) else Values.names_same_things
        return all(any(refers(end, key) for key in keys) for end in self.pair)

    @property
    def shares_ids(self) -> bool:
        """Whether the likely ends have ids in common, and too many to be categories.

        Numbers may be measurements, so under a header they need names such as ``payer_id``.
        """
        if not self.pair or self.key in self.pair:
            return False
        source, target = self.pair
        named = not self.table.headed or len(headings.id_like([source.name, target.name])) == 2
        credible = named or not source.is_whole
        varied = len(source.distinct) > min(10, len(source) / 4)
        return credible and varied and source.names_same_things(target)

    @property
    def awaits_labels(self) -> bool:
        """Whether it is alone, and has a column of a few values with gaps for netlab to fill."""
        gapped = (column for column in self.table.columns if column.has_blanks and column.is_few)
        return not self.others and any(len(column.distinct) > 1 for column in gapped)

    @property
    def hint(self) -> Shape | None:
        """Nodes or edges, if the table's name says so, or if it has a column for the label or the id."""
        has_id = self.table.headed and self.table.find(self.chosen.id or "")
        by_columns = Shape.NODES if has_id or (self.table.headed and self._labels) else None
        return self.table.shape or headings.shape_in_title(self.table.title) or by_columns

    @property
    def _labels(self) -> list[str]:
        chosen = self.table.find(self.chosen.label or "")
        return [chosen] if chosen else headings.called(self.table.names, headings.LABEL)

    def is_mentioned(self, column: Values) -> bool:
        """Whether another table has half of a column's values, or has little else."""
        return any(column.meets(each) for other in self.others for each in other.columns[:4])
