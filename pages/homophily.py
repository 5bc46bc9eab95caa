"""Homophily: do links predict the label, and which edge type should I use?"""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from netlab.analysis.edge_report import judge_mixing, score_all_types, search_all_types
from netlab.analysis.rare import require_two_classes
from netlab.experiment.trial import Trial, prepare
from netlab.figures import mixing_charts as figures
from netlab.figures.curves import curves
from netlab.graph.network import Network
from netlab.homophily.edge_scores import CRITERIA, best_edge_type, title
from netlab.homophily.mixing import Mixing
from netlab.methods import names
from netlab.studies.defaults import COMPARISON
from netlab.studies.method_advice import advise_on_methods
from netlab.studies.stability import mean_test_accuracy, stability
from pages.ui.data.network_choice import choose_network
from pages.ui.display.charts import chart
from pages.ui.display.dataframes import table
from pages.ui.display.text import finding, literal, note
from pages.ui.experiment import player
from pages.ui.experiment.advice import edge_advice, measured
from pages.ui.experiment.conditions import METHOD, experiment, label_ratio
from pages.ui.experiment.edge_table import COLUMNS, selectable
from pages.ui.experiment.fitting import fit_method
from pages.ui.experiment.method_choice import pick_method
from pages.ui.session import controls, state, work
from pages.ui.session.cache import remembered
from pages.ui.studies.choices import shared_settings


def the_pattern(trial: Trial, headline: DeltaGenerator) -> Mixing:
    mixing, verdict = remembered(judge_mixing, trial)
    scene = player.scene_of(trial.network, trial.settings.edges)
    with headline:
        finding(verdict.sentence)
    graph, panel = st.columns([1.5, 1], gap="medium")
    with graph:
        player.play(
            scene,
            figures.graph(scene, mixing),
            height="min(40rem, 100vh - 10rem)",
            key="alike",
            on_click=lambda visit, node: None,
        )
        note(scene.remark or "")
    if not mixing.pairs.size:
        return mixing
    with panel.container(gap="xsmall"):
        table(figures.measures(verdict), "Five measures of homophily")
        chart(
            figures.permutation_test(verdict),
            "permutations",
            "Adjusted homophily against shuffled labels",
        )
        note(
            f"p is the chance of so large a value in {len(verdict.shuffled)} shuffles of the labels"
        )
        view = st.segmented_control(
            "Class mixing",
            ["Shares", "Against chance"],
            default="Shares",
            required=True,
            label_visibility="collapsed",
        )
        if view == "Shares":
            chart(figures.mixing_shares(mixing), "mixing", "Where each class's edges lead")
        else:
            chart(
                figures.mixing_against_chance(mixing), "lift", "Links between classes, over chance"
            )
    return mixing


def where_it_holds(mixing: Mixing, network: Network) -> None:
    pictures = {
        "By class (◇ is chance)": figures.by_class(mixing, network.labels),
        "By degree": figures.by_degree(mixing),
        "By node": figures.distribution(mixing),
    }
    for column, (heading, figure) in zip(st.columns(3, gap="large"), pictures.items(), strict=True):
        with column:
            st.subheader(heading, anchor=False)
            chart(figure, heading, f"Homophily {heading.lower()}")


def tested_ratio(network: Network) -> float:
    """Explore's label ratio. Where that hides nothing, it is that of ten-fold cross-validation."""
    ratio = label_ratio(network)
    return ratio if ratio < 1 else 0.9


def which_method(network: Network) -> None:
    advice = measured(
        advise_on_methods,
        network,
        shared_settings(**COMPARISON.settings, ratio=tested_ratio(network)),
        button="Compare the methods on this network",
        doing="Comparing methods",
    )
    if advice:
        finding(advice.verdict())
        note(*advice.evidence())


def recommend_edges(network: Network) -> None:
    """Advice for Explore's method. Like the rest of this page, it leaves out Explore's noise."""
    settings = experiment(network).but(content_noise=0, link_noise=0, label_noise=0)
    if advice := edge_advice(network, settings):
        best = advice.recommended
        note(*advice.sentences())
        if best != advice.in_use:
            use = state.setter(edges=best)
            st.button(literal(f"Use {title(best)}"), type="primary", on_click=use)
        elif fewer := advice.simpler:
            st.button(literal(f"Simplify to {title(fewer)}"), on_click=state.setter(edges=fewer))


def choose_by_rule(trial: Trial, figures_by_type: pd.DataFrame) -> None:
    """The paper's rules. They are folded away, since they choose worse than cross-validation."""
    with st.expander("Choose by one of the paper's rules"):
        note("On average these choose worse than cross-validation")
        steps = remembered(search_all_types, trial)
        with st.container(horizontal=True, gap="xsmall"):
            for criterion in CRITERIA:
                best = best_edge_type(figures_by_type.head(len(trial.network.edges)), criterion)
                st.button(
                    f"Best by {COLUMNS[criterion][0]}",
                    disabled=best is None,
                    on_click=state.setter(edges=[best]),
                    size="small",
                )
            st.button(
                "Forward search",
                on_click=state.setter(edges=list(steps)),
                help="Add the type that raises LOO most, while one does.",
                size="small",
            )
        note(
            "The search takes "
            + ", then ".join(f"{name} (LOO {score:.1%})" for name, score in steps.items())
        )


def which_edges(trial: Trial) -> DeltaGenerator:
    """The edge types side by side. Returns the place for the recommendation."""
    network = trial.network
    settings = trial.settings
    ratio = tested_ratio(network)
    st.subheader("Which edge type?", anchor=False)
    scores, choice = st.columns([1.5, 1], gap="medium")
    with choice:
        controls.slider(
            "Label ratio",
            "ratio",
            0.01,
            0.99,
            shown=ratio,
            format="percent",
            help="For the test accuracy and the advice.",
        )
        if len(network.edges) > 1:
            pick_method(
                network,
                "Recommend for",
                "method",
                shown=state.current().method or METHOD,
                changes=lambda now, name: {"method": name, **names.OWN_DEFAULTS},
            )
        recommendation = st.container(gap="xsmall")
    with work.progress("Scoring the edge types") as report:
        tested = remembered(stability, network, settings, [ratio], progress=report)
        runs = remembered(stability, network, settings, progress=report)
    figures_by_type = remembered(score_all_types, trial)
    accuracy = mean_test_accuracy(tested)
    with scores:
        selectable(figures_by_type.join(accuracy, on="edge_type"), trial)
        note(
            f"Scores use every label, and Test {ratio:.0%} of them",
            f"The largest class has {trial.task.prior[0]:.0%} of all {len(trial.task.known):,} labels",
        )
    with choice:
        choose_by_rule(trial, figures_by_type)

    st.subheader("As labels get fewer", anchor=False)
    titles = {name: COLUMNS[name][0] for name in (*CRITERIA, "test_accuracy")}
    melted = (
        runs.rename(columns=titles)
        .melt(["edge_type", "ratio"], list(titles.values()), "score")
        .astype({"value": float})
    )
    chart(
        curves(melted, "ratio", "edge_type", "score", measure="value", height=280),
        "stability",
        "Each score by label ratio",
    )
    return recommendation


network = choose_network()
fit_method(network, METHOD)
trial = remembered(prepare, network, shared_settings(), features=False)
require_two_classes(trial.task)
headline = st.container(gap=None)
if (mixing := the_pattern(trial, headline)).pairs.size:
    where_it_holds(mixing, network)
recommendation = which_edges(trial) if network.edges else st.container()
# The advice takes longest, so it fills its places after the pictures are drawn.
with headline, st.container(gap=None):
    which_method(network)
with recommendation:
    recommend_edges(network)
