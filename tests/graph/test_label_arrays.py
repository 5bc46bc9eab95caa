"""Labels that come as arrays, and the types of their classes."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from netlab import NetlabError, Network


def labels_of(values):
    network = Network.from_scipy(np.zeros((len(values), len(values))), values)
    return [[*network.classes, None][code] for code in network.labels.codes]


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ([0, -1, 1], [0, None, 1]),
        (np.array([2.0, -1.0, 1.0]), [2, None, 1]),
        (np.array([[0], [-1], [10]]), [0, None, 10]),
        (pd.DataFrame({"y": ["a", None, "b"]}), ["a", None, "b"]),
        ([["a"], [np.nan], ["b"]], ["a", None, "b"]),
        ([-1, 1, 1], [-1, 1, 1]),
        ([-1, 0, 1, None], [-1, 0, 1, None]),
        (np.array([-1, 0, 1, np.nan]), [-1, 0, 1, None]),
        ([-2, -1, 0, 1], [-2, -1, 0, 1]),
    ],
)
def test_minus_one_is_unknown_only_where_scikit_learn_would_mean_that(given, read):
    assert labels_of(given) == read


def test_several_labels_a_node_are_refused_with_their_shape():
    with pytest.raises(NetlabError, match=r"one value a node.*\(3, 2\)"):
        labels_of(np.ones((3, 2)))


@pytest.mark.parametrize(
    ("values", "classes"),
    [
        ([10, 2, 10, 2], (2, 10)),
        ([10, 2, None, 2], (2, 10)),
        (pd.Categorical([10, 2, None, 2]), (2, 10)),
        (pd.Series([1, 2.5, None, 1], dtype=object), (1.0, 2.5)),
        ([True, False, None, True], (False, True)),
        (pd.Categorical(["10", "2", None, "2"]), ("10", "2")),
    ],
)
def test_classes_keep_the_type_that_the_caller_gave_them(values, classes):
    nodes = pd.DataFrame({"id": list("abcd"), "y": values})
    graph = nx.Graph()
    graph.add_nodes_from((node, {"y": y}) for node, y in zip("abcd", values, strict=True))
    assert repr(Network.from_pandas(nodes, label="y").classes) == repr(classes)
    assert Network.from_networkx(graph, "y").classes == classes
