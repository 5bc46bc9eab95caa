"""The conclusions of the NetKit case study, each judged on our runs."""

import pandas as pd

from netlab.methods import names
from netlab.studies.papers.netkit.results import Results
from netlab.studies.papers.report import Conclusion


def conclusions(results: Results) -> list[Conclusion]:
    """Each of the paper's claims, whether it holds, and the figures that decide it."""
    few_labels = results.main.query("ratio <= 0.2")
    many_labels = results.main.query("ratio >= 0.8")
    return [
        _links_cut_the_error(results.main),
        _relaxation_labeling_is_best(few_labels),
        _inference_matters_little(many_labels),
        _nbc_is_worst(results.main),
        _wvrn_and_cdrn_lead(few_labels),
        _nlb_leads(many_labels),
        _wvrn_and_cdrn_prefer_relaxation_labeling(few_labels),
        _cocitation_beats_hyperlinks(results.main, results.hyperlinks),
        _a_n_picks_best(results.edge_scores),
        _wvrn_beats(results.text, "content-nb", described_as="text alone"),
        _wvrn_beats(results.text, "cdi", described_as="CDI"),
        _gaussian_field_matches_wvrn(results.graph_based),
        _identifiers_beat_wvrn(results.graph_based),
    ]


def _ranking(rows: pd.DataFrame, of: str, measure: str = "error_reduction") -> pd.Series:
    """The mean of a measure for each value of a column, the best first."""
    return rows.groupby(of)[measure].mean().sort_values(ascending=False)


def _evidence(values: pd.Series, heading: str = "Error reduction") -> str:
    return f"{heading}: " + ", ".join(f"{name} {value:.2f}" for name, value in values.items())


def _links_cut_the_error(main: pd.DataFrame) -> Conclusion:
    by_method = main.query("ratio == 0.9").groupby(["network", "method"])["error_reduction"].mean()
    best = by_method.groupby("network").max()
    return Conclusion(
        "Links and labels alone cut the error by 30% or more on every problem",
        best.min() >= 0.3,
        f"At 90% labels, the least reduction is {best.min():.2f}, on {best.idxmin()}",
    )


def _relaxation_labeling_is_best(few_labels: pd.DataFrame) -> Conclusion:
    ranking = _ranking(few_labels, "inference")
    return Conclusion(
        "With few labels (up to 20%), relaxation labeling is the best inference",
        ranking.index[0] == "RL",
        _evidence(ranking),
    )


def _inference_matters_little(many_labels: pd.DataFrame) -> Conclusion:
    ranking = _ranking(many_labels, "inference")
    return Conclusion(
        "With many labels (from 80%), the inference matters little (under 0.03)",
        ranking.max() - ranking.min() < 0.03,
        _evidence(ranking),
    )


def _nbc_is_worst(main: pd.DataFrame) -> Conclusion:
    ranking = _ranking(main, "relational")
    return Conclusion(
        "nBC is the worst relational classifier",
        ranking.index[-1] == "nBC",
        _evidence(ranking),
    )


def _wvrn_and_cdrn_lead(few_labels: pd.DataFrame) -> Conclusion:
    ranking = _ranking(few_labels, "relational")
    return Conclusion(
        "With few labels, wvRN and cdRN lead",
        set(ranking.index[:2]) == {"wvRN", "cdRN"},
        _evidence(ranking),
    )


def _nlb_leads(many_labels: pd.DataFrame) -> Conclusion:
    ranking = _ranking(many_labels, "relational")
    return Conclusion(
        "With many labels, nLB leads",
        ranking.index[0] == "nLB",
        _evidence(ranking),
    )


def _wvrn_and_cdrn_prefer_relaxation_labeling(few_labels: pd.DataFrame) -> Conclusion:
    ranking = _ranking(few_labels.query("relational in ('wvRN', 'cdRN')"), "inference")
    return Conclusion(
        "With few labels, wvRN and cdRN do best with relaxation labeling",
        ranking.index[0] == "RL",
        _evidence(ranking),
    )


def _cocitation_beats_hyperlinks(main: pd.DataFrame, hyperlinks: pd.DataFrame) -> Conclusion:
    with_cocitation = main.groupby("network")["accuracy"].mean()
    with_hyperlinks = hyperlinks.groupby("network")["accuracy"].mean()
    lead = (with_cocitation - with_hyperlinks).dropna()  # Only WebKB has both.
    return Conclusion(
        "Co-citation beats hyperlinks on every WebKB problem",
        lead.min() > 0,
        f"It leads in accuracy by {lead.min():.2f} to {lead.max():.2f}",
    )


def _a_n_picks_best(edge_scores: pd.DataFrame) -> Conclusion:
    problems = edge_scores.index.map(lambda row: row.partition(":")[0])
    picks = edge_scores.groupby(problems).idxmax()
    best = picks.pop("test error reduction")
    right = picks.eq(best, axis=0).sum().rename({"LOO error reduction": "LOO"})
    return Conclusion(
        "A_N picks the best edge type most often",
        right["A_N"] == right.max(),
        "Right of ten: " + ", ".join(f"{name} {count}" for name, count in right.items()),
    )


def _wvrn_beats(text: pd.DataFrame, rival: str, described_as: str) -> Conclusion:
    rows = text.query("ratio >= 0.4")
    accuracy = rows.groupby(["network", "method"])["accuracy"].mean().unstack()
    lead = accuracy["wvRN-RL"] - accuracy[names.title(rival)]
    return Conclusion(
        f"From 40% labels, wvRN-RL beats {described_as}",
        lead.min() > 0,
        _evidence(lead, "Its lead in accuracy"),
    )


def _gaussian_field_matches_wvrn(graph_based: pd.DataFrame) -> Conclusion:
    reduction = _ranking(graph_based, "method")
    return Conclusion(
        "The Gaussian field and wvRN-RL are nearly identical (within 0.01)",
        abs(reduction["Gaussian field"] - reduction["wvRN-RL"]) < 0.01,
        _evidence(reduction[["Gaussian field", "wvRN-RL"]]),
    )


def _identifiers_beat_wvrn(graph_based: pd.DataFrame) -> Conclusion:
    accuracy = _ranking(graph_based.query("network == 'cora'"), "method", "accuracy")
    return Conclusion(
        "Node identifiers beat wvRN-RL on Cora (the paper used ACORA)",
        accuracy["Node identifiers"] > accuracy["wvRN-RL"],
        _evidence(accuracy[["Node identifiers", "wvRN-RL"]], "Accuracy"),
    )
