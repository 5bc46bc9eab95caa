"""Which columns of a table hold the two ends of its edges, where their names do not say."""

import pyarrow.compute as pc

from netlab._basics.errors import NetlabError, listing
from netlab.io import cells, headings
from netlab.io.cells import Texts, share_found
from netlab.io.options import Columns
from netlab.io.tables import Table, position_name

_SAMPLE = 1000


def endpoint_columns(table: Table, roles: Columns, nodes: Table | None) -> tuple[str, str]:
    """The source and target columns.

    They are those that are named so, or else the first two, passing over row keys, dates and columns
    that name no node.
    """
    other = headings.called(table.names, headings.WEIGHT + headings.EDGE_TYPE)
    free = [name for name in table.names if name not in (*other, roles.source, roles.target)]
    ranked = [name for name in headings.endpoint_names(table.names) or () if name in free]
    if len(ranked) < 2 < len(free) and table.headed:
        free.sort(key=lambda name: _doubts(table, name, nodes))
    spare = iter(dict.fromkeys([*ranked, *free]))
    source = roles.source or next(spare, "")
    target = roles.target or next(spare, "")
    if table.headed and not target:
        raise NetlabError(
            f"{table.file} needs a source and a target column. It has {listing(table.names)}."
        )
    return source, target


def refers_to_two_nodes(table: Table, others: list[Table]) -> bool:
    """Whether two columns, besides a key of its own, hold the ids of other tables' rows."""
    ids = [other.text((headings.id_like(other.names) or other.names)[0]) for other in others]
    referring = [
        name
        for name in table.names[:20]
        if not headings.called([name], ("id",))
        and (
            name in headings.id_like(table.names)
            or not cells.matches(_sample(table, name), cells.NUMBER).all()
        )
        and any(share_found(_sample(table, name), each) > 0.8 for each in ids)
    ]
    return table.headed and len(referring) > 1


def _doubts(table: Table, name: str, nodes: Table | None) -> tuple[bool, bool, bool]:
    """Reasons against a column, the weightiest first."""
    sample = _sample(table, name)
    own_key = bool(headings.called([name], ("id",))) or name == position_name(0)
    dated = bool(len(sample) and cells.matches(sample, cells.DATE).all())
    strange = nodes is not None and share_found(sample, nodes.text(nodes.roles.id)) == 0
    leading = (
        name == table.names[0]
        and name in headings.id_like(table.names)
        and not (nodes and nodes.find(name))
    )
    row_key = leading and len(headings.id_like(table.names)) != 2 and _is_key(table, name)
    return own_key or dated, row_key, strange and name not in headings.id_like(table.names)


def _sample(table: Table, name: str) -> Texts:
    return cells.trimmed(table.cells[name][:_SAMPLE]).drop_null()


def _is_key(table: Table, name: str) -> bool:
    return pc.count_distinct(table.text(name)).as_py() == len(table)
