"""The columns of a node table that could be the label, each read as classes."""

from netlab.graph.labels import Labels
from netlab.io.build.nodes import NodeRows
from netlab.io.roles.columns import label_candidates
from netlab.io.tables import Tables


def label_columns(rows: NodeRows, tables: Tables) -> dict[str, Labels]:
    columns = {}
    for name in label_candidates(rows.table):
        labels = rows.labels(name, tables.classes, strict=rows.table.roles.label in (None, name))
        columns[name] = rows.typed(name, labels) if tables.typed_labels else labels
    return columns
