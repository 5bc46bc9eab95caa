"""Each conclusion holds on rows made up to agree with the paper, and fails on rows that do not."""

import itertools

import pandas as pd
import pytest

from netlab.studies.papers.noise.conclusions import conclusions
from netlab.studies.papers.noise.results import Case, Results
from netlab.studies.papers.noise.runs import CONTENT_NOISE, EVERY_LABEL, GRID_NOISE, KNOWN_LABELS
from netlab.studies.papers.verdicts import Verdict

COLUMNS = ["method", "content_noise", "link_noise", "feature_share", "node_threshold", "accuracy"]


def agreeing_rows():
    """ICA scores .6 and content only .5. Node selection adds .05 on Cora, and tuning about .1."""
    tables = []
    for network, run in itertools.product(["Cora", "WebKB"], range(3)):
        features = [
            (method, noise, 0.0, share, 0.0, accuracy)
            for method, accuracy in {"content": 0.5, "ica": 0.6}.items()
            for noise, share in itertools.product(CONTENT_NOISE, [0.05, 0.1, 1.0])
        ]
        cells = {
            (1.0, 0.0): 0.6,
            (1.0, 0.5): 0.65 if network == "Cora" else 0.6,
            (0.1, 0.0): 0.7,
        }
        grids = [("ica", *noise, *cell, cells[cell]) for noise in GRID_NOISE for cell in cells]
        for part, rows in {"features": features, "grid": grids}.items():
            table = pd.DataFrame(rows, columns=COLUMNS).assign(part=part, network=network, run=run)
            tables += [table.assign(selectors_see=labels) for labels in (KNOWN_LABELS, EVERY_LABEL)]
    rows = pd.concat(tables, ignore_index=True)
    return rows.assign(tuned=rows.eval("part == 'grid' and feature_share == 0.1"), error="")


def changed_results(where, change):
    rows = agreeing_rows()
    changed = rows.eval(where)
    assert changed.any()
    rows.loc[changed, "accuracy"] += change
    return Results.of(rows)


def failing_claims(where, change):
    results = changed_results(f"selectors_see == '{KNOWN_LABELS}' and {where}", change)
    return [each.claim for each in conclusions(results) if each.verdict is Verdict.FAILS]


def at(network, content_noise, link_noise):
    return f"network == '{network}' and content_noise == {content_noise} and link_noise == {link_noise}"


# Each claim, the rows to change, a change of accuracy that it survives, and one that it does not.
CASES = {
    "Under content noise, ICA beats content only":
        (f"{at('WebKB', 0.3, 0)} and method == 'content'", 0.09, 0.11),
    "On clean data, 5 or 10% of the features do as well as all (within 0.01)":
        (f"{at('Cora', 0, 0)} and part == 'features' and feature_share < 1", -0.009, -0.011),
    "Node selection helps on clean Cora (by 0.01 or more)":
        (f"{at('Cora', 0, 0)} and node_threshold > 0", -0.039, -0.041),
    "Node selection helps on Cora, content noise 0.1 and link noise 0.1":
        (f"{at('Cora', 0.1, 0.1)} and node_threshold > 0", -0.039, -0.041),
    "Node selection does not help on WebKB":
        (f"{at('WebKB', 0.1, 0.1)} and node_threshold > 0", 0.009, 0.011),
    "Selection helps on Cora, content noise 0.1 and link noise 0.1 (by 0.01 or more)":
        (f"{at('Cora', 0.1, 0.1)} and tuned", -0.089, -0.091),
    "Selection helps on Cora, content noise 0.3 and link noise 0.2 (by 0.01 or more)":
        (f"{at('Cora', 0.3, 0.2)} and tuned", -0.089, -0.091),
    "Selection helps on WebKB, content noise 0.1 and link noise 0.1 (by 0.01 or more)":
        (f"{at('WebKB', 0.1, 0.1)} and tuned", -0.089, -0.091),
    "Selection helps on WebKB, content noise 0.3 and link noise 0.2 (by 0.01 or more)":
        (f"{at('WebKB', 0.3, 0.2)} and tuned", -0.089, -0.091),
    "Selection helps on Cora, link noise 0.1 (by 0.01 or more)":
        (f"{at('Cora', 0, 0.1)} and tuned", -0.089, -0.091),
    "Selection helps on WebKB, link noise 0.1 (by 0.01 or more)":
        (f"{at('WebKB', 0, 0.1)} and tuned", -0.089, -0.091),
}  # fmt: skip


def test_every_conclusion_holds_on_rows_that_agree_with_the_paper():
    found = conclusions(Results.of(agreeing_rows()))
    assert {each.claim: each.verdict for each in found} == dict.fromkeys(CASES, Verdict.HOLDS)


def open_claims(results):
    return [each.claim for each in conclusions(results) if each.verdict is Verdict.OPEN]


def test_one_run_tells_nothing():
    assert open_claims(Results.of(agreeing_rows().query("run == 0"))) == list(CASES)


@pytest.mark.parametrize("claim", CASES)
def test_a_conclusion_on_which_the_runs_disagree_cannot_be_told(claim):
    where, _, beyond = CASES[claim]
    assert claim in open_claims(changed_results(f"({where}) and run == 0", 2 * beyond))


def test_a_network_whose_runs_failed_leaves_only_its_own_conclusions_open():
    rows = agreeing_rows()
    rows.loc[rows["network"] == "WebKB", "error"] = "This needs more memory than is free."
    assert open_claims(Results.of(rows)) == [claim for claim in CASES if "Cora" not in claim]


@pytest.mark.parametrize("claim", CASES)
def test_a_conclusion_alone_fails_just_past_its_limit(claim):
    where, within, beyond = CASES[claim]
    assert failing_claims(where, within) == []
    assert failing_claims(where, beyond) == [claim]


def test_a_significant_loss_is_not_help():
    claims = failing_claims(f"{at('Cora', 0, 0.1)} and tuned", -0.3)
    assert claims == ["Selection helps on Cora, link noise 0.1 (by 0.01 or more)"]


def test_ica_need_not_beat_content_only_on_clean_data():
    assert failing_claims("content_noise == 0 and method == 'content'", 0.3) == []


def test_the_runs_that_saw_the_test_labels_decide_nothing():
    selected = "(feature_share < 1 or node_threshold > 0)"
    results = changed_results(f"selectors_see == '{EVERY_LABEL}' and {selected}", -0.5)
    assert all(each.verdict is Verdict.HOLDS for each in conclusions(results))


def test_the_gain_is_the_tuned_cell_s_with_known_labels_and_the_best_cell_s_with_every_label():
    results = changed_results("node_threshold > 0", 0.25)
    case = Case("Cora", 0.1, 0.1)
    assert results.gain(KNOWN_LABELS, case).with_selection == pytest.approx(0.7)
    assert results.gain(EVERY_LABEL, case).with_selection == pytest.approx(0.9)
