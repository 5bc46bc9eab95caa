import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from netlab import NetlabError, Network
from netlab.graph.edges import Edges
from netlab.graph.features import encode
from netlab.graph.labels import Labels


@pytest.mark.parametrize(
    ("lines", "weight", "remark"),
    [
        ([(0, 1, 1), (0, 1, 2)], 3, "1 repeated edge merged"),
        ([(0, 1, 1), (1, 0, 2)], 3, "1 pair linked both ways"),
        ([(0, 1, 2), (1, 0, 2)], 2, "counted once"),
        ([(0, 1, 2), (1, 0, 2), (1, 2, 1)], 4, "1 pair linked both ways"),
        ([(0, 1, 1), (0, 0, 5)], 1, "1 self-loop dropped"),
    ],
)
def test_lines_become_one_undirected_edge_a_pair(lines, weight, remark):
    edges = Edges.from_pairs(*zip(*lines, strict=True), nodes=3)
    assert edges.adjacency[0, 1] == edges.adjacency[1, 0] == weight
    assert not edges.adjacency.diagonal().any()
    assert remark in edges.remarks[0]


def test_numbers_stay_numbers_and_minus_one_is_a_class():
    labels = Labels.from_values([1.0, np.nan, -1.0, 10.0, 2.0])
    assert (labels.classes, labels.codes.tolist()) == ((-1, 1, 2, 10), [1, -1, 0, 3, 2])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.ones((2, 3)), ["a", "b"]), "square"),
        ((np.ones((3, 3)), ["a", "b"]), "3 rows of edges for 2 nodes"),
        ((-np.ones((2, 2)), ["a", "b"]), "not negative"),
        ((np.ones((2, 2)), ["a", "b"], np.ones((3, 1))), "3 rows of features"),
        ((np.ones((2, 2)), ["a", "b"], np.full((2, 1), np.nan)), "finite"),
        ((np.ones((2, 2)), range(1001)), "limit of 1,000 classes"),
    ],
)
def test_matrices_that_do_not_fit_are_refused(arguments, message):
    with pytest.raises(NetlabError, match=message):
        Network.from_scipy(*arguments)


def test_the_fingerprint_follows_the_content():
    one, same, other = (Network.from_scipy(np.ones((2, 2)), ["a", b]) for b in "bbc")
    assert one.fingerprint == same.fingerprint != other.fingerprint


@pytest.mark.parametrize(
    ("cells", "names", "values"),
    [
        ([1.0, None, 5.0], ("x",), [[1], [3], [5]]),
        (["Red", "ｒｅｄ ", None], ("x = red",), [[1], [1], [0]]),
        (["big cat", "Big dog", "a dog"], ("x: big", "x: dog"), [[1, 0], [1, 1], [0, 1]]),
    ],
)
def test_columns_become_features(cells, names, values):
    features = encode(pd.Series(cells, name="x"))
    assert (features.names, features.values.toarray().tolist()) == (names, values)


@pytest.mark.slow
def test_computing_loads_no_user_interface_library():
    script = (
        "import sys, netlab; netlab.classify(netlab.load('citations'), 'ica', ratio=0.1);"
        "print(*sorted({'streamlit', 'pyvis', 'plotly'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
