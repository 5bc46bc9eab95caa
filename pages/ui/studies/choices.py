"""What the pages of studies share: their choice of methods and settings, and the way to Explore."""

from typing import Any

import streamlit as st

from netlab.graph.network import Network
from netlab.methods import names
from netlab.settings import Settings
from netlab.studies.defaults import Defaults
from pages.ui.data import networks
from pages.ui.display.sections import go_to
from pages.ui.experiment.fitting import fit_methods
from pages.ui.session import controls, state
from pages.ui.session.state import Visit


def choose_methods(network: Network, defaults: Defaults) -> list[str]:
    """A multiple choice of the methods that this network allows."""
    fit_methods(network)
    has_features = network.features is not None
    titles = {method: names.title(method) for method in names.usable(has_features)}
    chosen = state.current().methods
    methods = list(dict.fromkeys(defaults.methods_for(has_features) if chosen is None else chosen))
    controls.control(
        st.multiselect, "Methods", "methods", shown=methods, titles=titles, select_all=False
    )
    return methods


def shared_settings(**own: Any) -> Settings:
    """A study takes the data and the seed from the other pages, and none of Explore's tinkering."""
    now = state.current()
    return Settings.parse(
        {"label": now.label, "edges": now.edges, "derive": now.derive, "seed": now.seed} | own
    )


def explore(visit: Visit, data: str, settings: Settings, **changes: Any) -> None:
    """Go to Explore, with exactly these settings on this network."""
    if data != visit.network_name:
        networks.switch_to(visit, data)
    defaults = Settings()
    exact = dict(settings) | {"node": None, "versus": "", "versus_lc": None}
    for name in ("split", "runs"):  # Where Explore's default is right, the URL can do without.
        if exact[name] == getattr(defaults, name):
            exact[name] = None
    go_to(visit, "Explore", **(exact | changes))
