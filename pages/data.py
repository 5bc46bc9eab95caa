"""Data: was my network read correctly?"""

import streamlit as st

from pages.ui.data import networks
from pages.ui.data.generator import generate_network
from pages.ui.data.network_choice import choose_network
from pages.ui.data.report import show_report
from pages.ui.data.upload import show_upload
from pages.ui.data.workspace import show_workspace
from pages.ui.display.sections import reported
from pages.ui.session.state import current

own, generated = st.tabs(
    ["Your workspace", "Generate a network"],
    default="Generate a network" if (current().data or "").startswith("generated") else None,
)
with own, reported():
    show_workspace()
    show_upload()
with generated, reported():
    generate_network()

network = choose_network()
if not networks.waiting():  # Under files that wait, it would be taken for a report on them.
    show_report(network)
