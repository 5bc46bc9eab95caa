"""One of a visitor's networks: its files, how they were read, and the means to correct that."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from netlab._basics.errors import NetlabError, counted
from netlab.export.columns import is_directed
from netlab.graph.network import Network
from netlab.server.workspaces.contents import Upload
from netlab.server.workspaces.reading import Preview, read
from pages.ui.data import networks
from pages.ui.display.text import literal, note
from pages.ui.session import controls, state
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit

_NODE_ROLES = {"id": "Id", "name": "Name", "label": "Label"}
_EDGE_ROLES = {"source": "Source", "target": "Target", "weight": "Weight", "edge_type": "Edge type"}
_NEEDED = ("id", "source", "target")


def show_upload() -> None:
    """The upload that is being mended, or else the chosen one."""
    name = state.current().mending or networks.chosen_name()
    uploads = networks.own().uploads
    if name not in uploads:
        return
    _manage(name, uploads[name])
    reading = networks.read_upload(state.visit(), name)
    corrections = _Corrections(name, uploads[name].options, _withheld(name, reading.network))
    if reading.error:
        st.error(literal(reading.error), icon=":material/error:")
    previews = [(reading.nodes, corrections.of_nodes), (reading.edges, corrections.of_edges)]
    if shown := [(preview, draw) for preview, draw in previews if preview]:
        for column, (preview, draw) in zip(st.columns(len(shown)), shown, strict=True):
            with column.container(border=True, gap="xsmall"):
                draw(preview)
                st.dataframe(
                    preview.head,
                    hide_index=True,
                    row_height=26,
                    placeholder="",
                    alt="The first rows",
                )
    with st.expander("How to read the files", expanded=bool(reading.error)):
        if reading.network:
            corrections.of_directions(reading.network)
        corrections.of_reading()
    if name != networks.chosen_name():
        note(
            f"The pages still use {networks.titles().get(networks.chosen_name(), 'another network')}"
        )


def _withheld(name: str, network: Network | None) -> tuple[str, ...]:
    """The columns that are kept from methods, under the label that the pages use."""
    if network is None:
        return ()
    label = state.current().label
    if networks.chosen_name() == name and label in network.label_columns:
        network = remembered(Network.with_label, network, label)
    return tuple(network.withheld)


def _manage(name: str, upload: Upload) -> None:
    titles = networks.titles()
    others = _ways_to_merge(name, titles)

    def rename(visit: Visit, title: str) -> None:
        visit.workspace.rename(name, title)

    def merge(visit: Visit, way: tuple[str, bool]) -> None:
        into, replacing = way

        def check(joined: Upload) -> None:
            files = visit.workspace.files(joined)
            error = remembered(read, files, joined.options).error
            if error and networks.read_upload(visit, into).network:
                raise NetlabError(f"Nothing was changed, as the files do not fit together. {error}")

        visit.workspace.merge(name, into, replacing=replacing, check=check)
        networks.let_go(visit, name)
        visit.set(mending=into)
        networks.choose_if_readable(visit, into)

    def remove(visit: Visit, file_name: str) -> None:
        if file_name:
            visit.workspace.remove_file(name, file_name)
            networks.choose_if_readable(visit, name)
        else:
            visit.workspace.remove(name)
            networks.let_go(visit, name)

    removable = {each: literal(each) for each in upload.files if len(upload.files) > 1}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.show(
            st.text_input,
            "Name of the network",
            "title",
            upload.title,
            rename,
            about=name,
            placeholder=titles[name],
            max_chars=80,
            width=400,
        )
        if others:
            meaning = "The other network keeps its corrections and typed labels."
            controls.menu("Add its files to", f"merge {name}", others, merge, help=meaning)
        whole = {"": "This network, with its corrections and typed labels"}
        controls.menu("Remove", f"remove {name}", removable | whole, remove)


def _ways_to_merge(name: str, titles: dict[str, str]) -> dict[tuple[str, bool], str]:
    """Each other network, and whether to replace its files of the same name."""
    uploads = networks.own().uploads
    ways = {}
    for other, upload in uploads.items():
        if other == name:
            continue
        if same := ", ".join(each for each in upload.files if each in uploads[name].files):
            ways[other, False] = f"{titles[other]}, beside its {same}"
            ways[other, True] = f"{titles[other]}, deleting its {same}"
        else:
            ways[other, False] = titles[other]
    return {way: literal(title) for way, title in ways.items()}


@dataclass(frozen=True)
class _Corrections:
    """Controls for the options of ``netlab.load``. Each shows the visitor's choice, or the guess."""

    name: str
    given: dict[str, Any]
    withheld: tuple[str, ...]

    def of_nodes(self, table: Preview) -> None:
        note(f"Nodes: {counted(table.rows, 'row')} of {table.file}")
        roles = self._roles(table, _NODE_ROLES)
        free = [column for column in table.columns if column not in roles.values()]
        features = self.given.get("features", table.roles.features or ())
        in_use = [column for column in features if column in free and column not in self.withheld]

        def correct(visit: Visit, chosen: list[str]) -> None:
            # Naming features overrides the guard against leaks, and taking one away must not.
            unwanted = {*self.given.get("not_features", ()), *in_use} - set(chosen)
            added = set(chosen) - set(in_use)
            restored = added <= set(self.given.get("not_features", ()))
            if restored and "features" not in self.given:
                self._correct(visit, {"not_features": sorted(unwanted) or None})
            else:
                self._correct(visit, {"features": chosen, "not_features": None})

        controls.show(
            st.multiselect,
            "Features",
            "option features",
            in_use,
            correct,
            options=free,
            about=self.name,
        )

    def of_edges(self, table: Preview) -> None:
        note(f"Edges: {counted(table.rows, 'row')} of {table.file}")
        self._roles(table, _EDGE_ROLES)

    def of_directions(self, network: Network) -> None:
        types = list(network.edges)

        def correct(visit: Visit, chosen: list[str]) -> None:
            rest = [name for name in types if name not in chosen]
            self._correct(visit, {"directed": chosen, "undirected": rest})

        controls.show(
            st.multiselect,
            "Edge types that are directed",
            "option directed",
            [name for name, edges in network.edges.items() if is_directed(edges)],
            correct,
            options=types,
            about=self.name,
            placeholder="None",
            help="Methods follow every edge both ways. Derived types and downloads heed direction.",
        )

    def of_reading(self) -> None:
        separators = {",": "Comma", ";": "Semicolon", "tab": "Tab", " ": "Space", "|": "Bar"}
        with st.container(horizontal=True):
            self._choice("Separator", "delimiter", separators)
            self._choice("Decimal mark", "decimal", {".": "Point", ",": "Comma"})
            self._choice("Header row", "header", {"true": "Yes", "false": "No"})
            for label, option, example in (
                ("Encoding", "encoding", "cp1250"),
                ("Classes that look blank", "classes", "NA, null"),
                ("NetKit schema", "schema", "schema.arff"),
                ("Files or sheets of edges", "edge_tables", "follows, calls"),
            ):
                text = self.given.get(option, "")
                self._option(st.text_input, label, option, text, placeholder=f"such as {example}")
        self._option(
            st.segmented_control,
            "The edges join",
            "two_kinds",
            self.given.get("two_kinds"),
            titles={
                False: "nodes to nodes",
                True: "nodes to things, such as customers to products",
            },
            help="Keeps customer 1 apart from product 1, and joins customers through what they share.",
        )
        st.button(
            "Drop the corrections, and guess again",
            disabled=not self.given,
            on_click=state.on_input(lambda visit: self._correct(visit, dict.fromkeys(self.given))),
        )

    def _roles(self, table: Preview, titles: dict[str, str]) -> dict[str, str | None]:
        """A choice of column for each role. Returns the columns that are chosen."""
        roles = {role: self.given.get(role, getattr(table.roles, role)) for role in titles}
        if "label" in roles and networks.chosen_name() == self.name:
            roles["label"] = state.current().label or roles["label"]
        with st.container(horizontal=True, gap="xsmall"):
            for role, title in titles.items():
                columns = {} if role in _NEEDED else {"": "(none)"}
                columns |= {column: column for column in table.columns}
                self._option(st.selectbox, title, role, roles[role], titles=columns)
        return roles

    def _choice(self, label: str, option: str, titles: dict[str, str]) -> None:
        value = self.given.get(option, "")
        self._option(st.selectbox, label, option, value, titles={"": "Guess"} | titles)

    def _option(
        self, draw: Callable[..., Any], label: str, option: str, value: Any, **options: Any
    ) -> None:
        def correct(visit: Visit, chosen: Any) -> None:
            # For a role, an empty text says that no column has it.
            guessed = chosen == "" and option not in _NODE_ROLES | _EDGE_ROLES
            self._correct(visit, {option: None if guessed else chosen})

        controls.show(draw, label, f"option {option}", value, correct, about=self.name, **options)

    def _correct(self, visit: Visit, options: dict[str, Any]) -> None:
        visit.workspace.correct(self.name, **options)
        if "label" in options and visit.network_name == self.name:
            visit.set(label=None)
        networks.choose_if_readable(visit, self.name)
