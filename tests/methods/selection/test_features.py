import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mutual_info_score

from netlab._basics.arrays import compact
from netlab.methods.selection.features import SELECTORS, fcbf, mrmr
from netlab.methods.selection.information import discretised


def literal_mrmr(columns, labels, count, quotient):
    picked = []
    while len(picked) < count:

        def score(j):
            relevance = mutual_info_score(columns[j], labels)
            if not picked:
                return round(relevance, 10)
            redundancy = np.mean([mutual_info_score(columns[j], columns[s]) for s in picked])
            return round(
                relevance / (redundancy + 1e-4) if quotient else relevance - redundancy, 10
            )

        picked.append(max((j for j in range(len(columns)) if j not in picked), key=score))
    return picked


@pytest.mark.parametrize("quotient", [False, True])
@pytest.mark.parametrize("states", [2, 4, None])
def test_mrmr_picks_what_the_literal_version_picks(states, quotient):
    rng = np.random.default_rng(1)
    labels = rng.integers(3, size=150)
    numbers = rng.normal(size=(14, 150)) + rng.normal(size=(14, 3))[:, labels]
    columns = numbers if states is None else np.floor(numbers).clip(0, states - 1)
    columns[5] = columns[2]
    expected = literal_mrmr(discretised(columns), labels, 8, quotient)
    assert mrmr(compact(columns.T), labels, 8, quotient=quotient).tolist() == expected


@pytest.mark.parametrize("name", SELECTORS)
@pytest.mark.parametrize("numeric", [False, True])
def test_every_selector_finds_the_informative_columns(name, numeric):
    rng = np.random.default_rng(0)
    labels = rng.integers(2, size=400)
    values = rng.normal(size=(400, 30))
    values[:, [7, 21]] += 2 * labels[:, None] - 1
    count = 4 if name == "mrmr-quotient" else 2  # The quotient favours columns unlike all others.
    picked = SELECTORS[name](compact(values if numeric else values > 0), labels, count)
    assert {7, 21} <= set(picked)


def test_fcbf_drops_a_copy():
    labels = np.arange(40) % 2
    noisy = np.where(np.arange(40) < 4, 1 - labels, labels)
    assert fcbf(compact(np.column_stack([noisy, noisy])), labels, 2).tolist() == [0]


@pytest.mark.parametrize("name", SELECTORS)
@given(st.sampled_from([0, 1, 2.5]), st.lists(st.integers(0, 2), min_size=1, max_size=9))
def test_with_nothing_to_go_on_the_first_columns_are_picked(name, value, labels):
    picked = SELECTORS[name](
        compact(np.full((len(labels), 5), value)), np.array(labels), 3
    ).tolist()
    assert picked == ([0] if name == "fcbf" else [0, 1, 2])
