"""A card for each file or sheet: its size, its shape, its columns' roles and its first rows."""

from html import escape

import streamlit as st

from netlab._basics.errors import counted
from netlab.io.shape import Shape
from netlab.io.tables import file_of
from netlab.server.workspaces import shapes
from netlab.server.workspaces.previews import Preview
from pages.ui.data import networks
from pages.ui.data.upload import roles
from pages.ui.data.upload.corrections import Corrections
from pages.ui.session import controls
from pages.ui.session.state import Visit

_TITLES = {
    Shape.NODES: "Nodes, one a row",
    Shape.EDGES: "Edges, one a row",
    Shape.MATRIX: "Adjacency matrix",
    Shape.NEIGHBOURS: "Lists of neighbours",
    Shape.TIES: "Pairs, a column a tie",
    Shape.GROUPS: "Members of each class",
    Shape.LIST: "List of one class",
    Shape.FEATURES: "Features, one a row",
    Shape.LEFT_OUT: "Leave out",
}
_MOST_OPEN = 4
"""With more tables than this, a card shows its rows and roles on request."""


def show(corrections: Corrections) -> None:
    tables = corrections.tables
    with st.container(key="tables", gap="xsmall"):
        for place, table in enumerate(tables):
            if place % 2 == 0:
                pair = st.columns(min(2, len(tables)), gap="xsmall")
            with pair[place % 2].container(border=True, gap="xsmall", key=f"table-{place}"):
                _card(table, place, corrections)


def _card(table: Preview, place: int, corrections: Corrections) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        title, size = escape(table.title), escape(_size(table) + _origin(table))
        st.html(f'<p class="table-name">{title}</p><p class="note">{size}</p>')
        if table.possible:
            _shape(table, place, corrections)
    if not table.head.num_columns:
        return
    if len(corrections.tables) <= _MOST_OPEN:
        _details(table, place, corrections)
        return
    key = f"rows {corrections.name} {place}"
    with st.expander("Rows and columns", type="compact", key=key, on_change="rerun") as box:
        if box.open:
            _details(table, place, corrections)


def _size(table: Preview) -> str:
    if table.width == 0:
        return "Not read" if table.shape is Shape.LEFT_OUT else "No table found"
    if table.width is None:
        return f"{counted(table.rows, 'line')} of different lengths"
    return f"{counted(table.rows, 'row')}, {counted(table.width, 'column')}"


def _origin(table: Preview) -> str:
    file_name = file_of(table.name)
    return "" if file_name == table.name else f", in {file_name}"


def _shape(table: Preview, place: int, corrections: Corrections) -> None:
    def correct(visit: Visit, shape: str) -> None:
        # Another card may have changed since this one was drawn.
        now = networks.read_upload(visit, corrections.name).tables
        chosen = {each.name: each.shape for each in now if each.chosen}
        chosen[table.name] = Shape(shape) if shape else None
        corrections.apply(visit, shapes.as_options(chosen))

    titles = {
        shape.value: title
        for shape, title in _TITLES.items()
        if shape in (table.shape, *table.possible)
    }
    if table.chosen:
        titles[""] = "Put it back" if table.shape is Shape.LEFT_OUT else "Guess again"
    controls.show(
        st.selectbox,
        "Shape",
        f"shape {place}",
        table.shape and table.shape.value,
        correct,
        titles=titles,
        about=(corrections.name, table.name),
        placeholder="Not clear yet",
        label_visibility="collapsed",
        width=200,
    )


def _details(table: Preview, place: int, corrections: Corrections) -> None:
    roles.show(table, place, corrections)
    if table.rows:
        st.dataframe(
            table.head, hide_index=True, row_height=26, placeholder="", alt="The first rows"
        )
