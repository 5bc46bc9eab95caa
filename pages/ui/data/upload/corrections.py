"""An upload as it is read now, and the way in which a control changes its reading options."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from netlab._basics.errors import NetlabError
from netlab.graph.network import Network
from netlab.server.workspaces.contents import Upload
from netlab.server.workspaces.previews import Preview
from pages.ui.data import networks
from pages.ui.session import controls, state
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit


@dataclass(frozen=True)
class Corrections:
    """What the controls of one upload show.

    Attributes:
        given: the options that the visitor has set.
        label: the label column that was chosen in the sidebar, if any.
        network: the network, with that label if it can be used.
        fault: why the files, or that label, cannot be used.
    """

    name: str
    given: dict[str, Any]
    tables: list[Preview]
    label: str | None
    network: Network | None
    fault: NetlabError | None

    @classmethod
    def of(cls, name: str, upload: Upload) -> Self:
        reading = networks.read_upload(state.visit(), name)
        network, fault = reading.network, reading.fault
        label = state.current().label if networks.chosen_name() == name else None
        if network is not None and label and label in network.label_columns:
            fault = network.label_columns[label].question
            if fault is None:
                network = remembered(Network.with_label, network, label)
        return cls(name, upload.options, reading.tables, label, network, fault)

    def control(
        self, draw: Callable[..., Any], label: str, option: str, shown: Any, **options: Any
    ) -> None:
        """A widget for one option. An empty text leaves the option to be guessed."""

        def correct(visit: Visit, chosen: Any) -> None:
            self.apply(visit, {option: None if chosen == "" else chosen})

        controls.show(draw, label, f"option {option}", shown, correct, about=self.name, **options)

    def apply(self, visit: Visit, options: dict[str, Any]) -> None:
        """Set some options. None leaves one to be guessed."""
        visit.workspace.correct(self.name, **options)
        if "label" in options and visit.network_name == self.name:
            visit.set(label=None)
        networks.choose_if_readable(visit, self.name)
