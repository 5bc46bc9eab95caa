import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from netlab.studies import statistics


def study(**accuracies):
    rows = [
        {"network": "n", "ratio": 0.1, "run": run, "method": method, "accuracy": value}
        for method, values in accuracies.items()
        for run, value in enumerate(values)
    ]
    return pd.DataFrame(rows)


@given(st.lists(st.integers(-4, 4).filter(bool), min_size=2, max_size=7))
def test_the_signed_rank_test_is_scipy_s_exact_one(differences):
    table = statistics.wilcoxon(study(a=np.array(differences) / 8, b=[0] * len(differences)))
    exact = stats.wilcoxon(differences, method=stats.PermutationMethod(n_resamples=np.inf))
    assert abs(table.at["a v b", 0.1]) == pytest.approx(exact.pvalue)


def test_a_p_value_is_negative_when_the_second_leads_and_ties_share_a_win():
    rows = study(a=[0.1, 0.2, 0.3, 0.5], b=[0.4, 0.4, 0.4, 0.5])
    assert statistics.wilcoxon(rows).at["a v b", 0.1] == -0.25
    assert statistics.wins(rows)["total"].to_dict() == {"a": 0.5, "b": 3.5}


def test_an_interval_is_student_s():
    values = [0.5, 0.6, 0.9]
    mean, margin = statistics.means(study(a=values), ["method"]).loc[0, ["mean", "margin"]]
    assert (mean - margin, mean + margin) == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )
