"""Data: was my network read correctly?"""

import streamlit as st

from netlab._basics.errors import counted
from netlab.analysis import findings, summary
from netlab.figures import animation, charts
from netlab.figures.colours import class_colours
from netlab.graph import manual_labels
from netlab.graph.network import Network
from netlab.graph.symmetry import undirected
from netlab.graph.task import combined
from pages.ui.data import networks
from pages.ui.data.generator import generate_network
from pages.ui.data.network_choice import choose_network
from pages.ui.data.upload import show_upload
from pages.ui.data.workspace import show_workspace
from pages.ui.display.charts import chart
from pages.ui.display.dataframes import table
from pages.ui.display.downloads import download
from pages.ui.display.sections import link, reported
from pages.ui.display.text import finding, note
from pages.ui.experiment import player
from pages.ui.experiment.labelling import typed_labels
from pages.ui.session.cache import remembered
from pages.ui.session.state import current

MOST_DRAWN = 3000


def show_picture(network: Network) -> None:
    scene = player.scene_of(network, current().edges, MOST_DRAWN)
    player.play(
        scene,
        remembered(animation.given_labels, scene),
        height="24rem",
        key="as-read",
        on_click=lambda visit, node: None,
    )
    note(scene.remark or "")


def show_report(network: Network) -> None:
    labels = typed_labels(network) if network.label else ()
    with st.container(gap=None):
        finding(findings.overview(network))
        typed_too = f"The download also has {counted(len(labels), 'typed label')}" if labels else ""
        note(findings.feature_overview(network), typed_too)
    with st.container(horizontal=True, vertical_alignment="center"):
        link("Predict", "Predict the missing labels")
        link("Explore", "Watch labels spread")
        whole = remembered(manual_labels.with_manual_labels, network, labels)
        download(whole, "network.zip", "Download as CSV files", type="tertiary")

    picture, remarks = st.columns(2, gap="medium")
    with remarks, st.expander("Guessed, merged or dropped", expanded=True):
        st.text("\n".join(f"• {remark}." for remark in network.remarks) or "Nothing.")
    with picture, reported():
        show_picture(network)

    shapes = remembered(summary.edge_summary, network)
    table(shapes, "Each edge type's size, degrees, components and clustering", titled=True)
    classes, degrees = st.columns(2, gap="large")
    with classes:
        if network.label and network.classes:
            sizes = charts.class_sizes(summary.class_sizes(network), class_colours(network.labels))
            chart(sizes, "classes", "The number of nodes in each class")
    with degrees:
        graph = combined(network.layers(current().edges), len(network))
        chart(
            charts.degrees(undirected(graph)),
            "degrees",
            "The number of nodes by their number of neighbours",
        )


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
