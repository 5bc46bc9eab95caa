"""The gain from selection, and its paired t-test."""

import math

import pandas as pd
import pytest

from netlab.studies.selection import Gain


def gain(without, with_selection):
    """Each argument gives the accuracy by run."""
    rows = pd.DataFrame(
        {"run": run, "feature_share": share, "node_threshold": 0.0, "accuracy": accuracy}
        for share, by_run in {1.0: without, 0.1: with_selection}.items()
        for run, accuracy in by_run.items()
    )
    return Gain.of(rows, rows["feature_share"] == 0.1)


def test_accuracies_are_paired_by_run_and_a_run_with_no_partner_is_left_out():
    found = gain({0: 0.5, 1: 0.7, 2: 0.1}, {1: 0.9, 0: 0.6})
    # The gains .1 and .2 give t = 3. With one degree of freedom, t has the Cauchy distribution.
    assert found.p_value == pytest.approx(1 - 2 * math.atan(3) / math.pi)


@pytest.mark.parametrize(
    ("without", "with_selection"),
    [({0: 0.5}, {0: 0.6}), ({0: 0.1, 1: 0.7}, {0: 0.2, 1: 0.8})],
    ids=["one run", "gains equal but for rounding"],
)
def test_there_is_no_test_unless_the_gain_varies(without, with_selection):
    found = gain(without, with_selection)
    assert str(found).endswith("(no t-test is possible)")
