"""Outputs of an earlier run that lie among the inputs, and are not part of the network."""

from collections.abc import Sequence

import pyarrow.compute as pc

from netlab.derived import KINDS
from netlab.io import cells, outputs, plain
from netlab.io.ends import share_found
from netlab.io.files import File
from netlab.io.options import Options
from netlab.io.outputs import Output
from netlab.io.predictions import output_kind, without_guesses
from netlab.io.tables import Table, Tables

# Outputs have these columns whatever the user's own are called.
_ALWAYS_THERE = {"id", "name", "label", "predicted"}


def outputs_among(files: Sequence[File], options: Options) -> dict[File, list[Table]]:
    """Those of several files that netlab wrote, each with its tables."""
    likely = [file for file in files if len(files) > 1 and outputs.may_be_output(file)]
    read = {file: plain.tables_of(file, options) for file in likely}
    return {file: tables for file, tables in read.items() if any(map(output_kind, tables))}


def is_leftover(output: Sequence[Table], rest: Tables) -> bool:
    """Whether an output holds nothing that the rest of the files lack, but for its guesses."""
    return not any(_adds_to(rest, table) for table in output)


def remark(leftover: File) -> str:
    return (
        f"{leftover.name}: skipped, as netlab wrote it and the other files hold the network. "
        "A prediction is never read as a label"
    )


def _adds_to(rest: Tables, table: Table) -> bool:
    kind = output_kind(table)
    if table.kind == "edges":
        return not rest.edges and _has_own_edges(table)
    if kind is None:
        return True
    if kind is Output.REPORT:
        return False
    table = without_guesses(table)
    own = {outputs.bare(name) for name in table.names if name not in table.drawing} - _ALWAYS_THERE
    if rest.nodes is None or not (rest.edges or _same_nodes(rest.nodes, table)):
        return kind is Output.PREDICTIONS or bool(own)
    present = [*rest.nodes.names, *(rest.content.names if rest.content else ())]
    present += [outputs.USER_PREFIX + name for name in present]
    return bool(own - set(map(outputs.bare, present)))


def _has_own_edges(edges: Table) -> bool:
    types = pc.unique(edges.text(edges.find("edge_type")))
    return not cells.matches(types, f"({'|'.join(KINDS)}):.*").all()


def _same_nodes(nodes: Table, output: Table) -> bool:
    """A table that is read alone may only look like one of nodes. Its ids tell."""
    return share_found(nodes.text(nodes.roles.id)[:1000], output.text(output.names[0])) > 0.5
