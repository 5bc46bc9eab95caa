"""Outputs of an earlier run that lie among the inputs, and are not part of the network."""

from collections.abc import Sequence

import pyarrow.compute as pc

from netlab.graph.derived import DERIVATIONS
from netlab.io import cells
from netlab.io.cells import Texts, share_found
from netlab.io.files import File
from netlab.io.own_outputs import signatures
from netlab.io.own_outputs.predictions import layout_columns
from netlab.io.own_outputs.recognition import Guesses, guesses_in
from netlab.io.saved import USER_PREFIX
from netlab.io.shape import Shape
from netlab.io.tables import Table, Tables


def is_output(tables: Sequence[Table]) -> bool:
    """Whether netlab wrote the file that has these tables."""
    return any(_fixed_columns(table) or guesses_in(table) for table in tables)


def is_leftover(output: Sequence[Table], rest: Tables) -> bool:
    """Whether an output is as netlab wrote it, and only its guesses are not in the other files."""
    return not any(_adds_to(rest, table) for table in output)


def remark(leftover: File) -> str:
    return (
        f"{leftover.name}: skipped, as netlab wrote it and the other files hold the network. "
        "A prediction is never read as a label"
    )


def _fixed_columns(table: Table) -> list[str]:
    return signatures.listing_columns(table) or signatures.report_columns(table)


def _adds_to(rest: Tables, table: Table) -> bool:
    """Whether an output's table has anything of the user's that the other files lack."""
    if table.shape is Shape.EDGES:
        return not rest.edges and _has_own_edges(table)
    if written := _fixed_columns(table):
        return written != table.names
    guesses = guesses_in(table)
    if not (guesses and guesses.untouched):
        return True
    if rest.nodes is None or not (rest.edges or _same_nodes(rest.nodes, table)):
        return True
    matrix = rest.content.names if rest.content else ()
    own = [name for name in _own_columns(table, guesses) if name not in matrix]
    return not all(_has_column(rest.nodes, table.where(~guesses.known), name) for name in own)


def _own_columns(table: Table, guesses: Guesses) -> list[str]:
    """The user's columns, but for the ids."""
    added = {guesses.classes[0], guesses.source, *guesses.numbers, *layout_columns(table)}
    added.update(signatures.reason_columns(table))
    return [name for name in table.names[1:] if name not in added]


def _has_column(nodes: Table, predicted: Table, name: str) -> bool:
    """Whether the node table has the column, filled in wherever the predicted rows have it."""
    column = nodes.find(name) or nodes.find(name.removeprefix(USER_PREFIX))
    if name == "name":  # Outputs call the names so, whichever column they came from.
        names = predicted.text(name)[:1000]
        return not len(names) or any(share_found(names, nodes.text(each)) for each in nodes.names)
    if column is None:
        return False
    given = _ids_with(nodes, str(nodes.roles.id), column)
    found = pc.is_in(_ids_with(predicted, predicted.names[0], name), given)
    return bool(pc.all(found, min_count=0).as_py())


def _ids_with(table: Table, ids: str, name: str) -> Texts:
    """The ids of the rows that have a value in the column."""
    return cells.respelled(table.text(ids).filter(cells.stated(table.cells[name]).is_valid()))


def _has_own_edges(edges: Table) -> bool:
    types = pc.unique(edges.text(edges.find("edge_type")))
    return not cells.matches(types, f"({'|'.join(DERIVATIONS)}):.*").all()


def _same_nodes(nodes: Table, output: Table) -> bool:
    """A table that is read alone may only look like one of nodes. Its ids tell."""
    return share_found(nodes.text(nodes.roles.id)[:1000], output.text(output.names[0])) > 0.5
