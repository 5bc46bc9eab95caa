"""Each conclusion holds on rows made up to agree with the paper, and fails on rows that do not."""

import itertools

import pandas as pd
import pytest

from netlab.methods.names import TWELVE
from netlab.studies.papers.netkit.conclusions import conclusions
from netlab.studies.papers.netkit.published import TABLE_20
from netlab.studies.papers.netkit.results import Results
from netlab.studies.papers.verdicts import Verdict

# A configuration's score is its classifier's, plus its inference method's, by ratio.
CLASSIFIER = {
    0.1: {"wvrn": 0.40, "cdrn": 0.40, "nlb": 0.30, "nbc": 0.10},
    0.9: {"wvrn": 0.60, "cdrn": 0.60, "nlb": 0.70, "nbc": 0.50},
}
INFERENCE = {0.1: {"rl": 0.05, "ic": 0, "gs": 0}, 0.9: {"rl": 0, "ic": 0, "gs": 0}}


def row(part, network, method, ratio, score):
    measures = dict.fromkeys(
        ["accuracy", "error_reduction", "a_e", "a_n", "loo_error_reduction"], score
    )
    return {"part": part, "network": network, "method": method, "ratio": ratio, **measures}


PROBLEMS = ["cora", "texas-B", "texas-M", *(f"problem {number}" for number in range(4, 13))]


def agreeing_rows(runs=2):
    rows = []
    for network, ratio in itertools.product(PROBLEMS, [0.1, 0.9]):
        scores = {}
        for method in TWELVE:
            classifier, inference = method.split("-")
            scores[method] = CLASSIFIER[ratio][classifier] + INFERENCE[ratio][inference]
            rows.append(row("main", network, method, ratio, scores[method]))
            if network != "cora":
                rows.append(row("hyperlinks", network, method, ratio, -0.5))
        rows.append(row("graph-based", network, "harmonic", ratio, scores["wvrn-rl"]))
        rows.append(row("graph-based", network, "identifiers", ratio, 0.9))
    for network, ratio in itertools.product(["one", "other"], [0.3, 0.4]):
        for method, score in {"wvrn-rl": 0.8, "content-nb": 0.7, "cdi": 0.7}.items():
            rows.append(row("text", network, method, ratio, score))
    for network, score in TABLE_20["test error reduction"].items():
        rows.append(row("edges", network, "wvrn-rl", 0.9, score))
    table = pd.DataFrame(rows).assign(error="")
    return pd.concat([table.assign(run=run) for run in range(runs)], ignore_index=True)


def verdicts(rows):
    return {each.claim: each.verdict for each in conclusions(Results.of(rows))}


def open_claims(rows):
    found = conclusions(Results.of(rows))
    return {each.claim: each.evidence for each in found if each.verdict is Verdict.OPEN}


def failing_claims(where, change, measure):
    """The claims that fail once a measure has been changed in some of the agreeing rows."""
    rows = agreeing_rows()
    changed = rows.eval(where)
    assert changed.any()
    rows.loc[changed, measure] += change
    return [claim for claim, verdict in verdicts(rows).items() if verdict is Verdict.FAILS]


FEW = "part == 'main' and ratio == 0.1"
MANY = "part == 'main' and ratio == 0.9"
REDUCTION = "error_reduction"

# Each claim, the rows and the measure to change, a change that it survives, and one that it does not.
CASES = {
    "Links and labels alone cut the error by 30% or more on every problem":
        ("network == 'texas-M' and ratio == 0.9", REDUCTION, -0.39, -0.41),
    "With few labels (up to 20%), relaxation labeling is the best inference":
        (f"{FEW} and method == 'nbc-ic'", REDUCTION, 0.19, 0.21),
    "With many labels (from 80%), the inference matters little (under 0.03)":
        (f"{MANY} and method.str.endswith('gs')", REDUCTION, -0.029, -0.031),
    "nBC is the worst relational classifier":
        (f"{FEW} and method.str.startswith('nlb')", REDUCTION, -0.39, -0.41),
    "With few labels, wvRN and cdRN lead":
        (f"{FEW} and method.str.startswith('cdrn')", REDUCTION, -0.09, -0.11),
    "With many labels, nLB leads":
        (f"{MANY} and method.str.startswith('cdrn')", REDUCTION, 0.09, 0.11),
    "With few labels, wvRN and cdRN do best with relaxation labeling":
        (f"{FEW} and method == 'cdrn-gs'", REDUCTION, 0.09, 0.11),
    "Co-citation beats hyperlinks on every WebKB problem":
        ("part == 'hyperlinks' and network == 'texas-B'", "accuracy", 0.95, 0.97),
    "A_N picks the best edge type most often":
        ("network == 'cora: all'", "a_n", 0.03, 0.05),
    "From 40% labels, wvRN-RL beats text alone":
        ("network == 'one' and ratio == 0.4 and method == 'content-nb'", "accuracy", 0.09, 0.11),
    "From 40% labels, wvRN-RL beats CDI":
        ("network == 'other' and ratio == 0.4 and method == 'cdi'", "accuracy", 0.09, 0.11),
    "The Gaussian field and wvRN-RL are nearly identical (within 0.01)":
        ("method == 'harmonic'", REDUCTION, -0.009, -0.011),
    "Node identifiers beat wvRN-RL on Cora (the paper used ACORA)":
        ("network == 'cora' and method == 'identifiers'", "accuracy", -0.37, -0.38),
}  # fmt: skip


def test_every_conclusion_holds_on_rows_that_agree_with_the_paper():
    assert verdicts(agreeing_rows()) == dict.fromkeys(CASES, Verdict.HOLDS)


def test_one_run_tells_nothing():
    found = open_claims(agreeing_rows(runs=1))
    assert list(found) == list(CASES)
    assert all(evidence.startswith("One run") for evidence in found.values())


@pytest.mark.parametrize("claim", CASES)
def test_a_conclusion_on_which_the_runs_disagree_cannot_be_told(claim):
    where, measure, _, beyond = CASES[claim]
    rows = agreeing_rows()
    rows.loc[rows.eval(f"({where}) and run == 0"), measure] += beyond
    assert open_claims(rows)[claim].startswith("The difference is within noise")


def test_a_claim_on_every_problem_needs_every_problem():
    (evidence,) = open_claims(agreeing_rows().query("network != 'problem 12'")).values()
    assert "the 11 problems here, but the paper has 12" in evidence


def test_failed_runs_leave_open_the_conclusions_that_need_them():
    rows = agreeing_rows()
    failed = rows.eval("network == 'other' and method == 'cdi' or network == 'cora: all'")
    rows.loc[failed, ["accuracy", REDUCTION, "a_e", "a_n", "loo_error_reduction"]] = None
    found = open_claims(rows)
    assert set(found) == {
        "From 40% labels, wvRN-RL beats CDI",
        "A_N picks the best edge type most often",
    }
    assert all(evidence.startswith("Runs that it needs") for evidence in found.values())


@pytest.mark.parametrize("claim", CASES)
def test_a_conclusion_alone_fails_just_past_its_limit(claim):
    where, measure, within, beyond = CASES[claim]
    assert failing_claims(where, within, measure) == []
    assert failing_claims(where, beyond, measure) == [claim]
