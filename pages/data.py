"""Data: was my network read correctly?"""

import streamlit as st

from netlab import findings, summary
from netlab.figures import charts
from netlab.figures.colours import class_colours
from netlab.task import combined
from pages.ui import work
from pages.ui.charts import chart
from pages.ui.downloads import download
from pages.ui.frame import link, page, reported
from pages.ui.generator import generate_network
from pages.ui.networks import choose_network
from pages.ui.state import current
from pages.ui.tables import table
from pages.ui.text import finding, note
from pages.ui.upload import correct_columns, take_files

with page("Data"):
    own, generated = st.tabs(
        ["Your files", "Generate a network"],
        default="Generate a network" if (current().data or "").startswith("generated") else None,
    )
    with own:
        take_files()
        correct_columns()
    with generated, reported():
        generate_network()

    network = choose_network()
    with st.container(gap=None):
        finding(findings.overview(network))
        note(findings.feature_overview(network))
    with st.container(horizontal=True, vertical_alignment="center"):
        link("Predict", "Predict the missing labels")
        link("Explore", "Watch labels spread")
        download(network, "network.zip", "Download as CSV files", type="tertiary")

    shapes = work.remembered(
        ("summary", network.fingerprint), lambda: summary.edge_summary(network)
    )
    table(shapes, "Each edge type's size, degrees, components and clustering", titled=True)
    with st.expander("Guessed, merged or dropped", expanded=True):
        st.text("\n".join(f"• {remark}." for remark in network.remarks) or "Nothing.")
    classes, degrees = st.columns(2, gap="large")
    with classes:
        if network.label and network.classes:
            sizes = charts.class_sizes(summary.class_sizes(network), class_colours(network.labels))
            chart(sizes, "classes", "The number of nodes in each class")
    with degrees:
        graph = combined(network.layers(current().edges), len(network))
        chart(charts.degrees(graph), "degrees", "The number of nodes by their number of neighbours")
