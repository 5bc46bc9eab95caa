"""The classes in netlab's own files that state none. They are never unknown, or asked about."""

import re
from collections.abc import Sequence
from dataclasses import replace

import pyarrow.compute as pc

from netlab.io.files import File
from netlab.io.options import Options
from netlab.io.own_outputs.recognition import guesses_in, plain_name
from netlab.io.tables import Table

# A graph file of version 1 does not name netlab. It is known by the attributes that it declares.
_GRAPH_OF_VERSION_1 = re.compile(
    rb"""<\?xml\ version='1\.0'\ encoding='utf-8'\?>\s*(
        <graphml[^>]*>\s*
        <key[^>]*"edge"\ attr\.name="edge_type"[^>]*>\s*
        <key[^>]*"edge"\ attr\.name="weight"[^>]*>\s*
        <key[^>]*"node"\ attr\.name="(netlab_)*y"[^>]*>\s*
        <key[^>]*"node"\ attr\.name="(netlab_)*x"
    |
        <gexf[^>]*xmlns:viz[^>]*>.{0,300}class="edge">\s*
        <attribute[^>]*"edge_type"[^>]*>\s*
        <attribute[^>]*"networkx_key"[^>]*>\s*
        </attributes>
    )""",
    re.VERBOSE | re.DOTALL,
)


def as_in_version_1(options: Options, files: Sequence[File]) -> Options:
    """The options, with the rules of version 1 if netlab saved the files under those.

    There, ``unknown``, -1 and every number were classes.
    """
    is_archive = options.saved.is_from_netlab and "unknown" not in options.saved.options
    is_graph = len(files) == 1 and _GRAPH_OF_VERSION_1.match(files[0].data)
    if not (is_archive or is_graph):
        return options
    return options.but(classes=(*options.classes, "unknown", "-1"), bins=options.bins or 0)


def with_predicted_classes(table: Table) -> Table:
    """The table, with the classes that its predictions choose among, if it has any."""
    if not (guesses := guesses_in(table)):
        return table
    columns = [plain_name(name) for name in guesses.numbers]
    names = [name.removeprefix("p_") for name in columns if name.startswith("p_")]
    if not names and guesses.classes:
        names = pc.unique(table.text(guesses.classes[0])).drop_null().to_pylist()
    return replace(table, classes=tuple(names))
