from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from netlab.datasets.synthetic import generate
from netlab.graph.canonical import canonical_order, reordered
from netlab.graph.task import Task


@given(st.integers(0, 1000), st.sampled_from([None, 0.3]), st.sampled_from([1, 1e-9, 3.7]))
def test_any_order_of_the_rows_and_any_unit_lead_to_the_same_task(seed, signal, unit):
    network = generate(60, degree=6, signal=signal, seed=seed)
    task = Task.of(network.layers(), network.labels, network.features).hiding(np.arange(20, 60))
    shuffled = reordered(task, np.random.default_rng(seed).permutation(60))
    shuffled = replace(shuffled, layers={"link": shuffled.layers["link"] * unit})
    one, other = (reordered(each, canonical_order(each)) for each in (task, shuffled))
    assert one.labels.tolist() == other.labels.tolist()
    assert np.allclose(one.adjacency.toarray(), other.adjacency.toarray())
    if signal:
        assert (one.features.values != other.features.values).nnz == 0
