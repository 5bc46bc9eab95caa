"""The conclusions of the noise study, each judged on our runs that select with known labels."""

import pandas as pd

from netlab.studies.papers.noise.published import GAINS
from netlab.studies.papers.noise.results import Case, Results
from netlab.studies.papers.noise.runs import CONTENT_NOISE, EVERY_LABEL, KNOWN_LABELS
from netlab.studies.papers.verdicts import (
    Conclusion,
    Judgement,
    all_positive,
    any_positive,
    by_run,
    every,
    figure,
    figures,
)

_NETWORKS = ("Cora", "WebKB")
_NEGLIGIBLE = 0.01
"""A change of accuracy that neither helps nor harms."""


def conclusions(results: Results) -> list[Conclusion]:
    """Each of the paper's claims, our verdict, and the figures that decide it."""
    return [
        ica_beats_content_only(results),
        _few_features_are_enough(results),
        *on_node_selection(results),
        *(_selection_helps(results, Case(*case)) for case in GAINS.index),
    ]


def ica_beats_content_only(results: Results) -> Conclusion:
    """This conclusion needs only the runs with no selection."""
    leads = {}
    for network in _NETWORKS:
        for noise in filter(None, CONTENT_NOISE):
            rows = results.feature_rows(network, noise).query("feature_share == 1")
            accuracy = by_run(rows, "method").reindex(columns=["ica", "content"])
            leads[f"{network} at content noise {noise:g}"] = accuracy["ica"] - accuracy["content"]
    table = pd.DataFrame(leads)
    return all_positive(table).on(
        "Under content noise, ICA beats content only", figures("Its lead in accuracy", table)
    )


def _few_features_are_enough(results: Results) -> Conclusion:
    changes = {}
    for network in _NETWORKS:
        rows = results.feature_rows(network, 0).query("method == 'ica'")
        accuracy = by_run(rows, "feature_share").reindex(columns=[0.05, 0.1, 1.0])
        changes[network] = accuracy[[0.05, 0.1]].sub(accuracy[1.0], axis=0)
    best = pd.DataFrame({network: _best(table) for network, table in changes.items()})
    return every(any_positive(table + _NEGLIGIBLE) for table in changes.values()).on(
        "On clean data, 5 or 10% of the features do as well as all (within 0.01)",
        figures("The better share's change in accuracy", best),
    )


def on_node_selection(results: Results) -> list[Conclusion]:
    """These conclusions need only the runs that keep every feature."""
    noisy = Case("Cora", 0.1, 0.1)
    helps = {
        "Node selection helps on clean Cora (by 0.01 or more)": Case("Cora", 0.0, 0.0),
        f"Node selection helps on {noisy}": noisy,
    }
    does_not_help = {"Node selection does not help on WebKB": Case("WebKB", 0.1, 0.1)}
    return [
        _node_selection(results, claim, case, should_help=claim in helps)
        for claim, case in (helps | does_not_help).items()
    ]


def _node_selection(results: Results, claim: str, case: Case, should_help: bool) -> Conclusion:
    def gains(selectors_see: str) -> pd.DataFrame:
        """What each node threshold gains over none in each run, with every feature kept."""
        rows = results.grid_rows(selectors_see, case).query("feature_share == 1")
        accuracy = by_run(rows, "node_threshold")
        return accuracy if accuracy.empty else accuracy.drop(columns=0).sub(accuracy[0], axis=0)

    helps = any_positive(gains(KNOWN_LABELS) - _NEGLIGIBLE)
    return (helps if should_help else ~helps).on(
        claim,
        f"The best threshold's gain: {figure(_best(gains(KNOWN_LABELS)))}. "
        f"With every label: {figure(_best(gains(EVERY_LABEL)))}",
    )


def _selection_helps(results: Results, case: Case) -> Conclusion:
    rows = results.grid_rows(KNOWN_LABELS, case).set_index("run")
    without = rows.query("feature_share == 1 and node_threshold == 0")["accuracy"]
    gains = rows.loc[rows["tuned"].astype(bool), "accuracy"] - without
    return Judgement.positive(gains - _NEGLIGIBLE).on(
        f"Selection helps on {case} (by 0.01 or more)",
        f"Its gain in accuracy: {figure(gains)}. With no selection: {figure(without, '.3f')}",
    )


def _best(gains: pd.DataFrame) -> pd.Series:
    """The column with the highest mean, which is empty if none was measured."""
    means = gains.mean().dropna()
    return gains[means.idxmax()] if len(means) else pd.Series(dtype=float)
