"""NetKit-SRL files: an ``.arff`` schema that names a headerless file for each node and edge type."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.errors import NetlabError, counted, listing
from netlab.io.files import File, base_name, origins
from netlab.io.formats.decoding import decode
from netlab.io.formats.delimited import read_table
from netlab.io.options import Columns, Options
from netlab.io.tables import Table, Tables, stack


@dataclass
class _Section:
    """One node type or edge type of a schema. ``attributes`` maps names to declared types."""

    name: str
    place: str
    of_nodes: bool
    attributes: dict[str, str] = field(default_factory=dict)
    data: str = ""

    def columns(self, kind: str) -> list[str]:
        return [name for name, declared in self.attributes.items() if declared.upper() == kind]


def read(files: Sequence[File], options: Options) -> Tables:
    """The network of the one schema among the files, or of the one that the options name."""
    schema = _choose_schema(files, options.schema_name)
    sections = _parse_schema(schema, options)
    data_files = [_data_file(section, schema, files) for section in sections]
    nodes, edges = [], []
    for section, file in zip(sections, data_files, strict=True):
        table = read_table(file, options.but(header=False))
        if section.of_nodes:
            nodes.append(_node_table(table, section))
        else:
            edges.append(_edge_table(table, section))
    if not nodes:
        raise NetlabError(f"{schema.name} is not a NetKit schema: it has no @nodetype.")
    _require_separate_ids(nodes)
    classes = [
        value.strip()
        for section in sections
        for declared in section.attributes.values()
        if declared.startswith("{")
        for value in declared.strip("{}").split(",")
    ]
    return Tables(stack(nodes), tuple(edges), classes=tuple(classes), read_from=origins(data_files))


def _choose_schema(files: Sequence[File], wanted: str | None) -> File:
    schemas = [file for file in files if file.suffix == ".arff"]
    chosen = [file for file in schemas if wanted in (None, file.name, file.base_name, file.stem)]
    if len(chosen) != 1:
        raise NetlabError(
            "Name one of these NetKit schemas in the schema setting: "
            f"{listing(file.base_name for file in schemas)}."
        )
    return chosen[0]


def _parse_schema(schema: File, options: Options) -> list[_Section]:
    sections: list[_Section] = []
    for number, line in enumerate(decode(schema, options.encoding).split("\n"), start=1):
        if not line.strip() or line.lstrip().startswith(("%", "#")):
            continue
        place = f"{schema.name}, line {number}"
        tag, *words = line.split()
        match tag.lower(), words:
            case "@nodetype" | "@relation" | "@edgetype" as kind, [name, *_]:
                sections.append(_Section(name, place, of_nodes=kind != "@edgetype"))
            case "@attribute", [name, _, *_] if sections and name not in sections[-1].attributes:
                sections[-1].attributes[name] = " ".join(words[1:])
            case "@nodedata" | "@edgedata" | "@data", [_, *_] if sections:
                sections[-1].data = " ".join(words)
            case "@reversible", _:
                pass  # Every edge type is followed both ways.
            case _:
                raise NetlabError(f"{place}: {line.strip()[:60]!r} does not fit a NetKit schema.")
    return sections


def _data_file(section: _Section, schema: File, files: Sequence[File]) -> File:
    """Found by base name only: a path inside a schema is never followed."""
    if not section.data:
        raise NetlabError(f"{section.place}: no data file is named for {section.name!r}.")
    name = base_name(section.data)
    nearby = schema.name.removesuffix(schema.base_name) + name
    given = [file for file in files if file.base_name.casefold() == name.casefold()]
    file = min(given, key=lambda file: file.name != nearby) if given else schema.beside(name)
    if file is None:
        raise NetlabError(f"{section.place}: {section.name!r} needs {name}, which is missing.")
    return file


def _node_table(table: Table, section: _Section) -> Table:
    names = list(section.attributes)
    if len(keys := section.columns("KEY")) != 1:
        raise NetlabError(f"{section.place}: {section.name!r} needs one attribute of type KEY.")
    ignored = section.columns("IGNORE")
    if len(table.names) == len(names) - len(ignored):
        names = [name for name in names if name not in ignored]
    if len(table.names) > len(names):
        raise NetlabError(
            f"{table.file} has {counted(len(table.names), 'column')}, but {section.place} "
            f"declares {counted(len(names), 'attribute')}."
        )
    blank = [pa.nulls(len(table), pa.string())] * (len(names) - len(table.names))
    table = replace(table, cells=pa.table([*table.cells.columns, *blank], names)).named(names)
    kept = table.cells.drop_columns([name for name in ignored if name in table.names])
    listed = [name for name, declared in section.attributes.items() if declared.startswith("{")]
    roles = Columns(id=table.require(keys[0], "id"))
    return replace(
        table, cells=kept, roles=roles, categorical=(*section.columns("CATEGORICAL"), *listed)
    )


def _edge_table(table: Table, section: _Section) -> Table:
    names = ["source", "target", "weight", *table.names[3:]][: len(table.names)]
    return replace(table.named(names) if len(names) > 1 else table, edge_type=section.name)


def _require_separate_ids(tables: Sequence[Table]) -> None:
    """NetKit keeps each node type's keys apart, where netlab has one set of ids."""
    for place, table in enumerate(tables):
        key = str(table.roles.id)
        for other in tables[:place]:
            shared = pc.is_in(table.text(key), other.text(other.roles.id)).to_numpy()
            table.refuse(shared, key, f"is also the key of another type of node, in {other.file}")
