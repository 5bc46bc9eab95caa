"""The conclusions of the NetKit case study, each judged on our runs."""

from collections.abc import Sequence

import pandas as pd

from netlab.methods import names
from netlab.studies.papers.netkit.results import Results
from netlab.studies.papers.verdicts import (
    Conclusion,
    Judgement,
    Verdict,
    all_positive,
    any_positive,
    by_run,
    every,
    figure,
    figures,
)

_PAPER_S_PROBLEMS = 12
_REDUCTION = "error_reduction"


def conclusions(results: Results) -> list[Conclusion]:
    """Each of the paper's claims, our verdict, and the figures that decide it."""
    few_labels = results.main.query("ratio <= 0.2")
    many_labels = results.main.query("ratio >= 0.8")
    return [
        _links_cut_the_error(results.main),
        _lead(
            "With few labels (up to 20%), relaxation labeling is the best inference",
            by_run(few_labels, "inference", _REDUCTION),
            ["RL"],
        ),
        _alike(
            "With many labels (from 80%), the inference matters little (under 0.03)",
            by_run(many_labels, "inference", _REDUCTION),
            within=0.03,
        ),
        _lead(
            "nBC is the worst relational classifier",
            by_run(results.main, "relational", _REDUCTION),
            ["wvRN", "cdRN", "nLB"],
        ),
        _lead(
            "With few labels, wvRN and cdRN lead",
            by_run(few_labels, "relational", _REDUCTION),
            ["wvRN", "cdRN"],
        ),
        _lead(
            "With many labels, nLB leads", by_run(many_labels, "relational", _REDUCTION), ["nLB"]
        ),
        _lead(
            "With few labels, wvRN and cdRN do best with relaxation labeling",
            by_run(few_labels.query("relational in ('wvRN', 'cdRN')"), "inference", _REDUCTION),
            ["RL"],
        ),
        _cocitation_beats_hyperlinks(results.main, results.hyperlinks),
        _a_n_picks_best(results.edges),
        _wvrn_beats(results.text, "content-nb", described_as="text alone"),
        _wvrn_beats(results.text, "cdi", described_as="CDI"),
        _alike(
            "The Gaussian field and wvRN-RL are nearly identical (within 0.01)",
            by_run(results.graph_based, "method", _REDUCTION)[["Gaussian field", "wvRN-RL"]],
            within=0.01,
        ),
        _identifiers_beat_wvrn(results.graph_based),
    ]


def _differences(scores: pd.DataFrame, first: Sequence[str], second: Sequence[str]) -> pd.DataFrame:
    """In each run, each of the first columns less each other one of the second."""
    pairs = [(one, other) for one in first for other in second if one != other]
    return pd.DataFrame(
        {f"{one} over {other}": scores[one] - scores[other] for one, other in pairs}
    )


def _ranking(scores: pd.DataFrame, heading: str = "Error reduction") -> str:
    means = scores.mean().sort_values(ascending=False)
    return f"{heading}: " + ", ".join(
        f"{name} {figure(pd.Series([mean]), '.2f')}" for name, mean in means.items()
    )


def _least(margins: pd.DataFrame) -> pd.DataFrame:
    """The column with the lowest mean."""
    return margins[margins.mean().sort_values().index[:1]]


def _lead(
    claim: str, scores: pd.DataFrame, leaders: Sequence[str], heading: str = "Error reduction"
) -> Conclusion:
    """The claim that each of the leaders beats all the rest."""
    leads = _differences(scores, leaders, [name for name in scores if name not in leaders])
    evidence = f"{_ranking(scores, heading)}. {figures('The least lead', _least(leads))}"
    return all_positive(leads).on(claim, evidence)


def _alike(claim: str, scores: pd.DataFrame, within: float) -> Conclusion:
    gaps = _differences(scores, list(scores), list(scores))
    evidence = f"{_ranking(scores)}. {figures('The widest gap', -_least(-gaps))}"
    return all_positive(within - gaps).on(claim, evidence)


def _links_cut_the_error(main: pd.DataFrame) -> Conclusion:
    problems = main.query("ratio == 0.9").groupby("network")
    reductions = {name: by_run(rows, "method", _REDUCTION) for name, rows in problems}
    best = pd.DataFrame({name: -_least(-table).iloc[:, 0] for name, table in reductions.items()})
    judgement = every(any_positive(table - 0.3) for table in reductions.values())
    if judgement.verdict is Verdict.HOLDS and len(reductions) < _PAPER_S_PROBLEMS:
        doubt = f"It holds on the {len(reductions)} problems here, but the paper has {_PAPER_S_PROBLEMS}"
        judgement = Judgement(Verdict.OPEN, doubt)
    return judgement.on(
        "Links and labels alone cut the error by 30% or more on every problem",
        figures("The least reduction at 90% labels", _least(best), ".2f"),
    )


def _cocitation_beats_hyperlinks(main: pd.DataFrame, hyperlinks: pd.DataFrame) -> Conclusion:
    with_hyperlinks = by_run(hyperlinks, "network")
    leads = by_run(main, "network")[with_hyperlinks.columns] - with_hyperlinks
    return all_positive(leads).on(
        "Co-citation beats hyperlinks on every WebKB problem",
        figures("Its least lead in accuracy", _least(leads)),
    )


def _a_n_picks_best(edges: pd.DataFrame) -> Conclusion:
    scores = {"a_n": "A_N", "a_e": "A_E", "loo_error_reduction": "LOO"}
    rows = edges.assign(problem=edges["network"].str.partition(":")[0]).reset_index(drop=True)
    failed = rows.loc[rows[_REDUCTION].isna(), "run"]
    contests = rows[~rows["run"].isin(failed)].groupby(["run", "problem"])
    picks = contests[[*scores, _REDUCTION]].idxmax()
    is_best = picks[list(scores)].eq(picks[_REDUCTION], axis=0)
    right = is_best.groupby("run").sum().reindex(rows["run"].unique()).rename(columns=scores)
    # The score that is right most often may share that place.
    return (~any_positive(_differences(right, ["A_E", "LOO"], ["A_N"]))).on(
        "A_N picks the best edge type most often",
        figures(f"Right in a run, of {rows['problem'].nunique()} problems", right, ".1f"),
    )


def _wvrn_beats(text: pd.DataFrame, rival: str, described_as: str) -> Conclusion:
    methods = text.query("ratio >= 0.4").groupby("method")
    leads = by_run(methods.get_group("wvRN-RL"), "network")
    leads -= by_run(methods.get_group(names.title(rival)), "network")
    return all_positive(leads).on(
        f"From 40% labels, wvRN-RL beats {described_as}", figures("Its lead in accuracy", leads)
    )


def _identifiers_beat_wvrn(graph_based: pd.DataFrame) -> Conclusion:
    accuracy = by_run(graph_based.query("network == 'cora'"), "method")
    return _lead(
        "Node identifiers beat wvRN-RL on Cora (the paper used ACORA)",
        accuracy[["Node identifiers", "wvRN-RL"]],
        ["Node identifiers"],
        "Accuracy",
    )
