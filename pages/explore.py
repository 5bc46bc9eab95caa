"""Explore: how do the labels spread, and why did this node get its label?"""

import streamlit as st

from netlab.analysis import findings
from netlab.experiment.result import Result
from netlab.figures import panels
from netlab.figures.animation import flagged_nodes
from netlab.graph.network import Network
from pages.ui.data.network_choice import choose_network
from pages.ui.display.text import finding, literal, note
from pages.ui.experiment import flagging, player
from pages.ui.experiment.conditions import METHOD, choose_conditions, experiment
from pages.ui.experiment.edge_table import choose_by_scores
from pages.ui.experiment.fitting import fit_method, fit_rival
from pages.ui.experiment.labelling import undo_typing
from pages.ui.experiment.method_choice import choose_method, choose_rival, rival
from pages.ui.experiment.sharing import present, share
from pages.ui.experiment.why import clicked_node, explain_node
from pages.ui.session import state
from pages.ui.session.cache import remembered


def spread(network: Network) -> None:
    choose_conditions(network)
    settings = experiment(network)
    presenting = state.current().present
    scene = player.scene_of(network, settings.edges)

    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        with st.container(gap=None):
            configurations = (settings, *rival(settings))
            results, animation = player.recorded(scene, *configurations)
            flagged = None
            if results[0].association:  # No method votes on a list, so there is nothing to play.
                results = results[:1]
                if flagged := flagging.in_force(results[0]):
                    animation = remembered(flagged_nodes, scene, results[0], flagged)
            sentence = findings.outcome(*results)
            finding(sentence)
            note(*findings.caveats(*results), scene.remark or "")
        undo_typing(network)
        share(scene, animation, configurations, sentence)
        present()

    node = clicked_node(results[0])
    wide = len(results) > 1 or (presenting and node is None)
    graph, panel = st.columns([1000, 1] if wide else [1.95, 1])
    with graph:
        player.play(scene, animation, height=f"calc(100vh - {11 if presenting else 15.2}rem)")
    places = st.columns(len(results), gap="large") if wide else [panel]
    titles = findings.titles_of(*results)
    for side, (place, result) in enumerate(zip(places, results, strict=True)):
        with place.container(gap="xsmall"):
            if len(results) > 1:
                st.markdown(f"**{literal(titles[side])}**")
            if node is not None:
                explain_node(result, node, flagged, controls=side == 0)
            elif result.association:
                flagging.threshold(result, flagging.assessed(result))
                note("Click a node to see why it ranks where it does, or to give it a label")
            else:
                overview(result, with_edges=not wide)


def overview(result: Result, *, with_edges: bool) -> None:
    edges = st.container(gap="xsmall") if with_edges else None
    if result.scores:
        st.html(panels.confusion(result))
    if selection := result.estimate.selection:
        note(findings.selected_features(result.trial.task, selection, most=12))
    if result.estimate.reliance:
        st.html(panels.reliance(result))
    note("Click a node to see why it got its label, or to give it one")
    if edges:
        with edges:  # Last, so that nothing else waits for the advice.
            choose_by_scores(result)


network = choose_network(experiment)
fit_method(network, METHOD)
fit_rival(network, state.current().method or METHOD)
choose_method(network)
choose_rival(network)
spread(network)
