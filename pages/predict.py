"""Predict: what are my missing labels, and how sure is that?"""

import streamlit as st

from netlab import export
from netlab.analysis import findings
from netlab.analysis.assessment import Assessment
from netlab.experiment.result import Result
from netlab.figures import panels
from netlab.figures.animation import flagged_nodes
from netlab.graph.network import Network
from netlab.server.workspaces.contents import is_upload
from netlab.settings import Settings
from pages.ui.data import networks
from pages.ui.data.network_choice import choose_network
from pages.ui.display.dataframes import table
from pages.ui.display.downloads import download, download_predictions
from pages.ui.display.sections import tabs
from pages.ui.display.text import finding, note
from pages.ui.experiment import flagging, player
from pages.ui.experiment.fitting import fit_method
from pages.ui.experiment.labelling import label_next, typed_labels, undo_typing
from pages.ui.experiment.method_choice import pick_method
from pages.ui.experiment.why import clicked_node, explain_node
from pages.ui.session import controls, state
from pages.ui.session.cache import remembered
from pages.ui.studies.choices import shared_settings

DEMO_RATIO = 0.3


def with_every_label(network: Network) -> Settings:
    """No noise and no hidden label, except to show the page on a network that lacks none."""
    demo = False
    if (network.labelled | network.other_kind).all():
        name = networks.chosen_name()
        own = name == networks.OPENED or is_upload(name)
        demo = not own if state.current().demo is None else bool(state.current().demo)
        label = f"Every node has a label. Pretend that {1 - DEMO_RATIO:.0%} are missing"
        controls.control(st.toggle, label, "demo", shown=demo)
    now = state.current()
    return shared_settings(
        method=now.method or "auto", typed=typed_labels(network), ratio=DEMO_RATIO if demo else None
    )


def predictions(result: Result) -> None:
    frame = result.to_frame()
    if (names := result.trial.network.names) is not None:
        frame.insert(1, "name", names[frame.index])
    frame = frame[frame["source"] != "known"].sort_values("confidence", ascending=False)
    table(frame, "The predicted labels", shares=("confidence",))


def contradictions(assessment: Assessment) -> None:
    suspects = assessment.contradicted()
    note(
        f"For {len(suspects):,} of the known labels, another class is over twice as likely once "
        "that label is hidden. They may be mistakes, or unusual nodes"
    )
    if len(suspects):
        table(
            suspects, "Known labels that the network contradicts", shares=("p_label", "p_suggested")
        )
        download(suspects, "contradicted.csv")


network = choose_network()
fit_method(network, "auto")
with st.sidebar:
    pick_method(
        network,
        "Method",
        "method",
        shown=state.current().method or "auto",
        help="auto suits most networks.",
    )
with st.container():
    settings = with_every_label(network)
    scene = player.scene_of(network, settings.edges)
    (result,), animation = player.recorded(scene, settings, still=True)
with st.container(gap=None):
    finding(findings.outcome(result, ranked_for=flagging.chosen_class(result)))
    note(*findings.caveats(result), scene.remark or "")

graph, panel = st.columns([1.95, 1], gap="medium")
with graph:
    if flagged := flagging.in_force(result):
        animation = remembered(flagged_nodes, scene, result, flagged)
    player.play(scene, animation, height="calc(72vh - 7rem)", key="predictions")
with panel.container(gap="xsmall"):
    trust = st.container(gap="xsmall")
    with (downloads := st.container(horizontal=True, gap="xsmall")):
        download_predictions(result, flagged)
    note(*remembered(export.remarks, result))
    undo_typing(network)
    if (node := clicked_node(result)) is not None:
        explain_node(result, node, flagged)
    elif result.estimate.reliance:
        st.html(panels.reliance(result))

with trust:
    assessment = flagging.assessed(result)
    if assessment.rare is None:
        finding(assessment.estimate())
    else:
        flagging.threshold(result, assessment)
    # With a rare class, the links were tested on its ranking and on no other.
    if assessment.rare in (None, flagging.chosen_class(result)) and (
        verdict := assessment.verdict()
    ):
        (st.success if assessment.links_help else st.warning)(verdict)
    note(assessment.overconfidence(), assessment.basis())
with downloads:
    flagging.report_button(result, assessment)

lists = {
    "Predictions": lambda: predictions(result),
    "Rank by one class": lambda: flagging.ranking(result, assessment),
    "Contradicted labels": lambda: contradictions(assessment),
    "Label next": lambda: label_next(result),
}
if assessment.rare is not None:
    lists = {"Rank by one class": lists["Rank by one class"]} | lists
if result.association:
    del lists["Predictions"], lists["Contradicted labels"]
tabs("lists", lists)
