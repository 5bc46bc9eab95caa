"""Take a visitor's files, show how they were read, and let the guesses be corrected.

The files and their network live in the visitor's own session.
"""

from typing import Any

import streamlit as st

from netlab import io
from netlab.errors import NetlabError, listing
from netlab.io.tables import Table
from pages.ui import networks, state
from pages.ui.text import literal, note

_NODE_ROLES = {"id": "Id", "name": "Name", "label": "Label"}
_EDGE_ROLES = {"source": "Source", "target": "Target", "weight": "Weight", "edge_type": "Edge type"}
_NEEDED = ("id", "source", "target")
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 5, 40


def take_files() -> None:
    """The drop zone. Its files become the chosen network."""

    def arrived() -> None:
        dropped = {
            file.name: io.File(file.name, file.getvalue()) for file in st.session_state["files"]
        }
        files = list((st.session_state["earlier"] | dropped).values())
        awaited = state.current().data == networks.UPLOADED and "upload" not in st.session_state
        st.session_state["upload"] = {"files": files, "options": {}}
        _read(keep_settings=awaited)  # A link that asked for these files has settings for them.

    def forget() -> None:
        st.session_state["earlier"] = {}
        arrived()

    if "files" not in st.session_state:  # Streamlit empties the drop zone on leaving the page.
        held = st.session_state.get("upload", {}).get("files", ())
        st.session_state["earlier"] = {file.name: file for file in held}
    st.file_uploader(
        "Drop a node table and an edge table, or one graph file",
        accept_multiple_files=True,
        key="files",
        on_change=arrived,
        help="CSV, TSV, text, Excel, Parquet, GraphML, GML, GEXF, Pajek, JSON, npz, NetKit or LINQS, "
        "loose or in an archive. Leave the label blank where it is unknown.",
    )
    if earlier := st.session_state["earlier"]:
        with st.container(horizontal=True, vertical_alignment="center"):
            note(f"Still in use: {listing(earlier)}")
            st.button("Remove these", on_click=forget)


def correct_columns() -> None:
    """The upload's tables, each under the roles that its columns were given."""
    upload = st.session_state.get("upload")
    if (
        not upload
        or not upload["files"]
        or not (upload["error"] or state.current().data == networks.UPLOADED)
    ):
        return
    if upload["error"]:
        st.error(literal(upload["error"]), icon=":material/error:")
    if tables := upload["tables"]:
        shown = [(tables.nodes, _NODE_ROLES)] if tables.nodes else []
        shown += [(table, _EDGE_ROLES) for table in tables.edges[:1]]
        for column, (table, roles) in zip(st.columns(len(shown) or 1), shown, strict=False):
            with column.container(border=True, gap="xsmall"):
                _preview(table, roles)
    with st.expander("How to read the files", expanded=bool(upload["error"])):
        _reading_options(upload["options"])


def _read(*, keep_settings: bool = False) -> None:
    upload = st.session_state["upload"]
    upload |= {"tables": None, "error": None}
    st.session_state["uploaded"] = None
    try:
        if upload["files"]:
            upload["tables"] = io.read(*upload["files"], **upload["options"])
            st.session_state["uploaded"] = io.assemble(upload["tables"])
    except NetlabError as error:
        upload["error"] = str(error)
    if not upload["files"]:
        state.update(**networks.switch_to(None))
    elif not keep_settings:
        state.update(**networks.switch_to(networks.UPLOADED))


def _option(widget: Any, label: str, name: str, value: Any, **options: Any) -> None:
    """A widget for one of ``netlab.load``'s options."""
    key = f"{name}_option"
    st.session_state[key] = value

    def apply() -> None:
        chosen = st.session_state[key]
        unset = chosen == "" and name not in _NODE_ROLES | _EDGE_ROLES
        st.session_state["upload"]["options"][name] = None if unset else chosen
        _read()

    widget(label, key=key, on_change=apply, **options)


def _preview(table: Table, roles: dict[str, str]) -> None:
    note(f"{'Nodes' if roles is _NODE_ROLES else 'Edges'}: {len(table):,} rows of {table.file}")
    with st.container(horizontal=True, gap="xsmall"):
        for role, title in roles.items():
            chosen = getattr(table.roles, role)
            if role == "label" and state.current().label in table.names:
                chosen = state.current().label
            options = table.names if role in _NEEDED else ["", *table.names]
            chosen = chosen if chosen in options else None
            _option(
                st.selectbox,
                title,
                role,
                chosen,
                options=options,
                format_func=lambda name: name or "(none)",
            )
    if roles is _NODE_ROLES:
        free = [
            name
            for name in table.names
            if name not in (table.roles.id, table.roles.name, table.roles.label)
        ]
        features = [name for name in table.roles.features or () if name in free]
        _option(st.multiselect, "Features", "features", features, options=free)
    head = table.cells.slice(0, _PREVIEW_ROWS).select(table.names[:_PREVIEW_COLUMNS])
    st.dataframe(head, hide_index=True, row_height=26, placeholder="", alt="The first rows")


def _reading_options(given: dict[str, Any]) -> None:
    def choice(label: str, name: str, titles: dict[Any, str]) -> None:
        options = {"options": ["", *titles], "format_func": lambda each: titles.get(each, "Guess")}
        _option(st.selectbox, label, name, given.get(name) or "", **options)

    with st.container(horizontal=True):
        choice(
            "Separator",
            "delimiter",
            {",": "Comma", ";": "Semicolon", "tab": "Tab", " ": "Space", "|": "Bar"},
        )
        choice("Decimal mark", "decimal", {".": "Point", ",": "Comma"})
        choice("Header row", "header", {"true": "Yes", "false": "No"})
        for label, name, example in (
            ("Encoding", "encoding", "cp1250"),
            ("Classes that look blank", "classes", "NA, null"),
            ("NetKit schema", "schema", "schema.arff"),
            ("Files or sheets of edges", "edge_tables", "follows, calls"),
        ):
            _option(
                st.text_input, label, name, given.get(name) or "", placeholder=f"such as {example}"
            )
    _option(
        st.segmented_control,
        "The edges join",
        "two_kinds",
        given.get("two_kinds"),
        options=[False, True],
        format_func=lambda two: (
            "nodes to things, such as customers to products" if two else "nodes to nodes"
        ),
        help="Keeps customer 1 apart from product 1, and joins customers through what they share.",
    )
