"""The networks that a visitor can choose, by the names that URLs give them."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from netlab._basics.errors import NetlabError
from netlab.datasets import loading
from netlab.datasets.catalogue import DATASETS
from netlab.datasets.generated_names import PREFIX, GeneratedNetwork
from netlab.experiment.trial import configured
from netlab.export.snippets import Origin
from netlab.graph.network import Network
from netlab.server.opening import OPENED
from netlab.server.workspaces import reading
from netlab.server.workspaces.contents import Contents, is_upload
from netlab.server.workspaces.reading import Reading
from pages.ui.display.sections import Waiting
from pages.ui.session import state, work
from pages.ui.session.cache import key_of, remembered
from pages.ui.session.state import Visit

MOST_GENERATED_EDGES = 1_000_000

_OF_A_NETWORK: dict[str, Any] = {"label": None, "edges": (), "derive": (), "typed": ()}
"""The settings that mean something on one network only, and their defaults."""


@dataclass
class _Held:
    """What a visit holds on to: the settings of networks that it left, and its last upload read."""

    left: dict[str, dict[str, Any]] = field(default_factory=dict)
    readings: dict[Any, Reading] = field(default_factory=dict)


def chosen_name() -> str:
    return state.visit().network_name


def waiting() -> str | None:
    """The upload that is being mended while another network is the chosen one, if there is one."""
    name = state.visit().shown_upload
    return name if name != chosen_name() and name in own().uploads else None


def switch_to(visit: Visit, name: str) -> None:
    """Choose a network, with the label and the edge types that it had when it was left."""
    left = visit.part(_Held).left
    left[visit.network_name] = visit.settings.model_dump(include=set(_OF_A_NETWORK))
    visit.set(data=name, mending=None, node=None, **_OF_A_NETWORK)
    upload = visit.workspace.contents().uploads.get(name) if is_upload(name) else None
    view = upload.view if upload else left.get(name, {})
    visit.set(**{setting: view[setting] for setting in _OF_A_NETWORK if setting in view})


def keep_view() -> None:
    """Save the label column and the edge types that an upload is being used with."""
    name = chosen_name()
    texts = state.current().but(typed=()).texts()
    view = {setting: text for setting, text in texts.items() if setting in _OF_A_NETWORK}
    if (upload := own().uploads.get(name)) and upload.view != view:
        with suppress(NetlabError):  # They are in the URL too, so a full disk need not stop a page.
            state.visit().workspace.keep_view(name, view)


def choose_if_readable(visit: Visit, name: str) -> None:
    """After a change to an upload, choose it if it can be read, with the settings that still fit."""
    if (network := read_upload(visit, name).network) is None:
        return
    if visit.network_name != name:
        switch_to(visit, name)
    visit.set(mending=None)
    try:
        configured(network, visit.settings.experiment()).layers(visit.settings.edges)
    except NetlabError:
        visit.set(**_OF_A_NETWORK)


def let_go(visit: Visit, *names: str) -> None:
    """Leave networks that were removed, and hold nothing of them."""
    if visit.network_name in names:
        switch_to(visit, visit.opening.default_network)
    visit.set(mending=None)
    visit.part(_Held).readings = {}


def own() -> Contents:
    """What the workspace holds. If it cannot be read, the Data page says why."""
    try:
        return state.visit().workspace.contents()
    except NetlabError:
        return Contents()


def read_upload(visit: Visit, name: str) -> Reading:
    """The visit holds the last one, so that a full cache never makes it read the files again."""
    upload = visit.workspace.contents().upload(name)
    arguments = (visit.workspace.files(upload), upload.options)
    held = visit.part(_Held)
    key = key_of(arguments)
    found = held.readings.get(key) or remembered(reading.read, *arguments)
    held.readings = {key: found}
    return found


def load(name: str) -> Network:
    """The network of a name. Only names are looked up: nothing from a browser is taken as a path."""
    if name == OPENED and (opened := state.visit().opening.network):
        return opened
    if name == OPENED or is_upload(name):
        return _uploaded(name)
    if recipe := GeneratedNetwork.from_name(name):
        if recipe.nodes * max(2, recipe.degree) / 2 > MOST_GENERATED_EDGES:
            raise NetlabError(f"The app generates {MOST_GENERATED_EDGES:,} edges at most.")
        return remembered(loading.load, name)
    if name not in DATASETS:
        raise NetlabError(f"There is no network {name!r} here. Choose one in the sidebar.")
    with work.progress("Downloading") as report:
        return remembered(loading.load, name, progress=report)


def _uploaded(name: str) -> Network:
    if name not in own().uploads:
        raise NetlabError(
            "This link is to a network that was uploaded, and is not in this browser's workspace. "
            "Drop its files on the Data page, or choose another network."
        )
    found = read_upload(state.visit(), name)
    if found.fault is not None:
        raise Waiting(name, reading.cause_of(found.fault))
    assert found.network is not None
    return found.network


def origin() -> Origin:
    """How a script would load the chosen network."""
    name = chosen_name()
    if upload := own().uploads.get(name):
        return Origin(tuple(upload.files), upload.options)
    if name == OPENED:
        opening = state.visit().opening
        return Origin(opening.sources, opening.options)
    return Origin((name,))


def titles() -> dict[str, str]:
    """The networks that this visitor can choose, by name. No two have the same title."""
    public = {OPENED: "Your files"} if state.visit().opening.network else {}
    if (name := chosen_name()).startswith(PREFIX):
        public[name] = "Generated (synthetic)"
    for name, dataset in DATASETS.items():
        public[name] = dataset.title if dataset.available else f"{dataset.title} (download)"
    uploads: dict[str, str] = {}
    for name, upload in own().uploads.items():
        title = upload.shown_title
        number = 1
        while title in (*public.values(), *uploads.values()):
            number += 1
            title = f"{upload.shown_title} ({number})"
        uploads[name] = title
    return uploads | public


def typing_name(name: str) -> str:
    """What the workspace files a network's typed labels under."""
    # The next start may open other files under the same name.
    return f"{name} {state.visit().opening.identity}" if name == OPENED else name


def study_name(name: str) -> str:
    """What a study's rows and charts call a network."""
    return titles()[name] if is_upload(name) else name
