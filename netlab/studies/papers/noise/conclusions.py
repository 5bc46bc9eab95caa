"""The conclusions of the noise study, each judged on our runs that select with known labels."""

from netlab.studies.papers.noise.published import GAINS
from netlab.studies.papers.noise.results import Case, Results
from netlab.studies.papers.noise.runs import EVERY_LABEL, KNOWN_LABELS
from netlab.studies.papers.report import Conclusion
from netlab.studies.selection import accuracy_table


def conclusions(results: Results) -> list[Conclusion]:
    """Each of the paper's claims, whether it holds, and the figures that decide it."""
    return [
        ica_beats_content_only(results),
        _few_features_are_enough(results),
        *on_node_selection(results),
        *(_selection_helps(results, Case(*case)) for case in GAINS.index),
    ]


def ica_beats_content_only(results: Results) -> Conclusion:
    """This conclusion needs only the runs with no selection."""
    accuracy = results.without_selection(KNOWN_LABELS)
    holds = True
    evidence = []
    for network in ("Cora", "WebKB"):
        leads = accuracy.loc[f"{network}, ica"] - accuracy.loc[f"{network}, content"]
        under_noise = leads[leads.index > 0]
        holds = holds and bool((under_noise > 0).all())
        evidence.append(f"{network} " + ", ".join(f"{lead:+.3f}" for lead in leads))
    return Conclusion(
        "Under content noise, ICA beats content only",
        holds,
        "ICA's lead at noise 0, 0.1 and 0.3: " + "; ".join(evidence),
    )


def _few_features_are_enough(results: Results) -> Conclusion:
    rows = results.features.query("method == 'ica' and content_noise == 0")
    rows = rows[rows["selectors_see"] == KNOWN_LABELS]
    accuracy = accuracy_table(rows, "network", "feature_share")
    changes = accuracy[[0.05, 0.1]].max(axis=1) - accuracy[1.0]
    return Conclusion(
        "On clean data, 5 or 10% of the features do as well as all (within 0.01)",
        changes.min() > -0.01,
        "; ".join(f"{network} {change:+.3f}" for network, change in changes.items()),
    )


def on_node_selection(results: Results) -> list[Conclusion]:
    """These conclusions need only the runs that keep every feature."""
    helps = {
        "Node selection helps on clean Cora (by 0.01 or more)": Case("Cora", 0.0, 0.0),
        "Node selection helps on Cora at noise 0.1 and 0.1": Case("Cora", 0.1, 0.1),
    }
    does_not_help = {"Node selection does not help on WebKB": Case("WebKB", 0.1, 0.1)}
    return [
        _node_selection(results, claim, case, should_help=claim in helps)
        for claim, case in (helps | does_not_help).items()
    ]


def _node_selection(results: Results, claim: str, case: Case, should_help: bool) -> Conclusion:
    def best_gain(selectors_see: str) -> float:
        """What the best node threshold gains over none, with every feature kept."""
        by_threshold = results.grid(selectors_see, case)[1.0]
        return float(by_threshold.drop(0.0).max() - by_threshold[0.0])

    gain = best_gain(KNOWN_LABELS)
    helps = gain >= 0.01
    return Conclusion(
        claim,
        helps == should_help,
        f"The best threshold gains {gain:+.3f}, or {best_gain(EVERY_LABEL):+.3f} with every label",
    )


def _selection_helps(results: Results, case: Case) -> Conclusion:
    gain = results.gain(KNOWN_LABELS, case)
    return Conclusion(f"Selection helps significantly on {case}", gain.significant, str(gain))
