"""Explore: how do the labels spread, and why did this node get its label?"""

import streamlit as st

from netlab import findings
from netlab.figures import panels
from netlab.network import Network
from pages.ui import player
from pages.ui.conditions import choose_conditions, experiment
from pages.ui.edge_table import choose_by_scores
from pages.ui.frame import page, section
from pages.ui.labelling import undo_typing
from pages.ui.methods import choose_method
from pages.ui.networks import choose_network
from pages.ui.text import finding, note
from pages.ui.why import clicked_node, explain_node


@section
def spread(network: Network) -> None:
    choose_conditions(network)

    settings = experiment(network)
    scene = player.scene_of(network, settings.edges)
    with st.container(gap=None):
        result, reel = player.recorded(scene, settings)
        finding(findings.outcome(result))
        note(*findings.caveats(result), scene.remark or "")

    graph, panel = st.columns([1.95, 1])
    with graph:
        player.play(scene, reel, height="calc(100vh - 14.5rem)")
    with panel.container(gap="xsmall"):
        undo_typing()
        if (node := clicked_node(result)) is not None:
            explain_node(result, node)
        else:
            choose_by_scores(result.trial)
            if result.scores:
                st.html(panels.confusion(result))
            if selection := result.estimate.selection:
                note(findings.selected_features(result.trial.task, selection, most=12))
            if result.estimate.reliance:
                st.html(panels.reliance(result))
            note("Click a node to see why it got its label")


with page("Explore"):
    network = choose_network()
    choose_method(network)
    spread(network)
