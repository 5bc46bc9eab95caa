"""Keep the URL and the browser's history in step with the settings.

Streamlit's own query would not do: each write to it is a step in the history, and a request that
carries an old query cannot be told from a press of Back. ``address.js`` is the browser's half.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from pages.ui.session.state import Visit

_KEY = "address"
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


@dataclass
class _Address:
    """``opened`` is the query that the visit began with; ``arrival`` numbers the last press of Back."""

    opened: Mapping[str, str] | None = None
    arrival: int = 0
    runs: int = 0


def follow_url(visit: Visit) -> None:
    """Take the settings from the URL, at the start of a visit and after Back or Forward."""
    address = visit.part(_Address)
    with visit.lock:
        if address.opened is None:
            query = st.query_params.to_dict()
            visit.arrive(visit.page, query)
            address.opened = query
        arrival = st.session_state.get(_KEY, {}).get("arrival")
        if arrival and arrival["visit"] == visit.id and arrival["number"] > address.arrival:
            address.arrival = arrival["number"]
            visit.arrive(arrival["page"], dict(parse_qsl(arrival["query"], keep_blank_values=True)))


def write_url(visit: Visit) -> None:
    """Show the settings in the URL, and send the browser to any page that a click asked for."""
    address = visit.part(_Address)
    address.runs += 1
    data = {
        "visit": visit.id,
        "opened": address.opened,
        "arrival": address.arrival,
        "step": visit.step,
        "query": urlencode(visit.all_settings.query(visit.destination or visit.page)),
        "destination": visit.destination and visit.destination.lower(),
        "run": address.runs,  # Streamlit may have changed the URL, so the script runs every time.
    }
    component = st.components.v2.component("netlab_address", js=_SCRIPT)
    component(key=_KEY, data=data, on_arrival_change=_rerun, on_refresh_change=_rerun)


def _rerun() -> None:
    """A component's value needs a callback, though the run that follows is all that is wanted."""
