"""The controls for the reading options that hold for all of an upload's files."""

from typing import Any

import streamlit as st

from netlab.graph.network import Network
from netlab.io import Question, headings
from netlab.io.roles.node_ids import ROWS
from netlab.io.shape import Shape
from netlab.settings import as_text
from pages.ui.data.upload.corrections import Corrections
from pages.ui.session import controls, state
from pages.ui.session.state import Visit

_SEPARATORS = {",": "Comma", ";": "Semicolon", "tab": "Tab", " ": "Space", "|": "Bar"}
_BINS = ("2", "3", "4", "5", "10")
_WIDTH = 250


def show(corrections: Corrections) -> None:
    for group in (_of_labels, _of_edges, _of_text):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            group(corrections)
    given = corrections.given
    st.button(
        "Drop the corrections, and guess again",
        disabled=not given,
        on_click=state.on_input(lambda visit: corrections.apply(visit, dict.fromkeys(given))),
    )


def _of_labels(corrections: Corrections) -> None:
    if not any("label" in table.roles for table in corrections.tables):
        return
    _text(corrections, "Labels that mean unknown", "unknown", "-1, TBD")
    _text(corrections, "Classes that look like no label", "classes", "NA, null")
    network = corrections.network
    classes = network.classes if network and network.label else ()
    numbered = len(classes) > 2 and all(headings.is_numeral(str(name)) for name in classes)
    if numbered or _is_at_issue("bins", corrections):
        counts = (*_BINS, as_text(corrections.given.get("bins", _BINS[0])))
        titles = {count: f"Cut into {count} equal classes" for count in counts}
        titles["0"] = "Each number is a class"
        _choice(corrections, "A label of numbers", "bins", titles)


def _of_edges(corrections: Corrections) -> None:
    listing = [table for table in corrections.tables if table.shape is Shape.NODES]
    linking = any(table.shape and table.shape.gives_edges for table in corrections.tables)
    if (listing and linking) or _is_at_issue("match_by", corrections):
        titles = {rows: f"Row number, from {first}" for first, rows in enumerate(ROWS)}
        titles |= {name: f"Column {name}" for table in listing for name in table.head.column_names}
        _choice(corrections, "The edges refer to nodes by", "match_by", titles)
    if corrections.network and corrections.network.edges:
        _directions(corrections.network, corrections)
    if linking or _is_at_issue("two_kinds", corrections):
        _choice(
            corrections,
            "The edges join",
            "two_kinds",
            {"false": "Nodes to nodes", "true": "Nodes to things"},
            help="With things, such as the products that customers bought, customer 1 is kept "
            "apart from product 1, and only the customers are predicted. With nodes, all are.",
        )
    if _is_at_issue("signed", corrections):
        corrections.control(
            st.toggle,
            "Positive and negative weights are two edge types",
            "signed",
            as_text(corrections.given.get("signed")) == "true",
        )


def _directions(network: Network, corrections: Corrections) -> None:
    types = list(network.edges)

    def correct(visit: Visit, chosen: list[str]) -> None:
        rest = [name for name in types if name not in chosen]
        corrections.apply(visit, {"directed": chosen, "undirected": rest})

    controls.show(
        st.multiselect,
        "Edge types that are directed",
        "option directed",
        list(network.directed_types),
        correct,
        options=types,
        about=corrections.name,
        placeholder="None",
        width=_WIDTH,
        help="Methods follow every edge both ways. Derived types and downloads heed direction.",
    )


def _of_text(corrections: Corrections) -> None:
    narrow = {"width": 117}
    _choice(corrections, "Separator", "delimiter", _SEPARATORS, **narrow)
    _choice(corrections, "Decimal mark", "decimal", {".": "Point", ",": "Comma"}, **narrow)
    _choice(corrections, "Header row", "header", {"true": "Yes", "false": "No"})
    _text(corrections, "Encoding", "encoding", "cp1250")
    if corrections.fault or "schema" in corrections.given:
        _text(corrections, "NetKit schema", "schema", "schema.arff")


def _is_at_issue(option: str, corrections: Corrections) -> bool:
    """Whether an option is set, or would answer the open question."""
    fault = corrections.fault
    answers = fault.answers if isinstance(fault, Question) else ()
    return any(option in each for each in (corrections.given, *(a.options for a in answers)))


def _choice(
    corrections: Corrections, label: str, option: str, titles: dict[str, str], **options: Any
) -> None:
    shown = as_text(corrections.given.get(option, ""))
    options = {"titles": {"": "Guess"} | titles, "width": _WIDTH} | options
    corrections.control(st.selectbox, label, option, shown, **options)


def _text(corrections: Corrections, label: str, option: str, example: str) -> None:
    shown = as_text(corrections.given.get(option, ""))
    corrections.control(
        st.text_input, label, option, shown, placeholder=f"such as {example}", width=_WIDTH
    )
