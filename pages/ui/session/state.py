"""The one owner of a browser tab's settings.

Controls and the URL only show them. A change comes from an input, which ``controls`` takes, or from
an arrival at a URL, which ``address`` takes.
"""

import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from netlab._basics.errors import NetlabError
from netlab.server.opening import Opening
from netlab.server.workspaces.cookie import new_token, token_in
from netlab.server.workspaces.storage import storage_for
from netlab.server.workspaces.workspace import Workspace, workspace_of
from pages.ui.session.settings import AllSettings, PageSettings

Part = TypeVar("Part")


@dataclass(eq=False)
class Visit:
    """One browser tab, from its loading to its closing.

    Streamlit stops a superseded run at any use of ``st.session_state``. These methods make none, so
    a change is never left half made.

    Attributes:
        page: the title of the page that is shown.
        destination: the page that a click asked for, until the browser is there.
        step: the number of inputs so far. Each is a step in the browser's history.
        notices: what to tell the visitor about the last input.
        stopped: whether the last input was a press of Stop.
    """

    opening: Opening
    workspace: Workspace
    page: str
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    all_settings: AllSettings = field(default_factory=AllSettings)
    destination: str | None = None
    step: int = 0
    notices: list[str] = field(default_factory=list)
    stopped: bool = False
    lock: threading.RLock = field(default_factory=threading.RLock)
    _parts: dict[type, Any] = field(default_factory=dict)

    @property
    def settings(self) -> PageSettings:
        return self.all_settings.of(self.page)

    @property
    def network_name(self) -> str:
        """The chosen network, by the name that URLs give it."""
        return self.settings.data or self.opening.default_network

    @property
    def shown_upload(self) -> str:
        """The network whose files the Data page shows: one that waits, or else the chosen one."""
        return self.settings.mending or self.network_name

    def part(self, kind: type[Part]) -> Part:
        """What another module keeps for the length of this visit, in a class of its own."""
        return self._parts.setdefault(kind, kind())

    def set(self, page: str | None = None, /, **changes: Any) -> None:
        """Change settings, by default those of the page that is shown."""
        self.all_settings = self.all_settings.but(page or self.page, changes)

    def take(self, act: Callable[["Visit"], None]) -> None:
        """Carry out one input. If it is refused, the page says why."""
        with self.lock:
            self._move_on()
            self.step += 1
            try:
                act(self)
            except NetlabError as error:
                self.notices.append(str(error))

    def arrive(self, page: str, query: Mapping[str, str]) -> None:
        """Take all the settings from a page's URL."""
        self._move_on()
        self.destination = None
        self.all_settings, faults = AllSettings.from_query(page, query or self.opening.query)
        self.notices += [f"Left out of the link: {fault}" for fault in faults]

    def turn_to(self, page: str) -> None:
        """Follow the browser, which says with each request what page it wants."""
        if page == self.destination:
            self.destination = None
        elif page != self.page:
            self.destination = None
            self._move_on()
        self.page = page

    def _move_on(self) -> None:
        self.notices = []
        self.stopped = False


def begin(page: str, opening: Opening) -> Visit:
    """The visit, at the start of a run that shows this page."""
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit(opening, _workspace(), page)
    visit().turn_to(page)
    return visit()


def _workspace() -> Workspace:
    if token := token_in(st.context.cookies):
        return workspace_of(token, st.get_option("server.address"))
    return Workspace(storage_for(new_token(), None))  # Nobody could find it on disk again.


def visit() -> Visit:
    return st.session_state["visit"]


def current() -> PageSettings:
    return visit().settings


def on_input(act: Callable[[Visit], None]) -> Callable[[], None]:
    """A callback for a button. It acts on the visit as that is when the click arrives."""
    this = visit()
    return lambda: this.take(act)


def setter(**changes: Any) -> Callable[[], None]:
    """A callback for a button that changes settings."""
    page = visit().page
    return on_input(lambda visit: visit.set(page, **changes))


def settle(notice: str = "", /, **changes: Any) -> None:
    """Complete or correct the settings, as part of the last input, and start the page again."""
    this = visit()
    with this.lock:
        this.set(**changes)
        if notice:
            this.notices.append(notice)
    st.rerun()
