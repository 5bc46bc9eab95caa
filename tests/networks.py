"""Small networks for the tests."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from netlab import Network


def from_edges(edges, labels, features=None):
    """`edges` holds (i, j) or (i, j, weight)."""
    adjacency = np.zeros((len(labels), len(labels)))
    for i, j, *weight in edges:
        adjacency[i, j] += weight[0] if weight else 1
    return Network.from_scipy(adjacency, labels, features)


def planted(nodes=40, classes=3, seed=0, degree=4, homophily=0.75, width=12, directed=False):
    """A weighted network with features and every label, and a mask of about a third of them."""
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.arange(nodes) % classes)
    same = labels[:, None] == labels
    odds = np.where(same, homophily, (1 - homophily) / (classes - 1)) * degree * classes / nodes
    weights = rng.uniform(0.5, 2, (nodes, nodes))
    adjacency = (rng.random((nodes, nodes)) < odds) * weights
    adjacency = adjacency if directed else np.triu(adjacency, 1)
    typical = np.arange(width) % classes == labels[:, None]
    features = rng.random((nodes, width)) < np.where(typical, 0.6, 0.2)
    known = rng.random(nodes) < 0.35
    known[np.unique(labels, return_index=True)[1]] = True
    return Network.from_scipy(adjacency, [f"c{label:02}" for label in labels], features), known


@st.composite
def awkward_networks(draw):
    """Tiny networks with isolated nodes, one class or many, and weights of any size."""
    size = draw(st.integers(1, 9))
    node = st.integers(0, size - 1)
    weight = st.sampled_from([1, 1, 2, 0.5, 1e-40, 1e6, 1e60])
    edges = draw(st.lists(st.tuples(node, node, weight), max_size=14))
    labels = draw(st.lists(st.sampled_from([None, *"abc"]), min_size=size, max_size=size))
    labels[draw(node)] = "a"
    rows = st.lists(st.sampled_from([0, 1, 0, 2.5]), min_size=3, max_size=3)
    return from_edges(edges, labels, np.array(draw(st.lists(rows, min_size=size, max_size=size))))


def users_and_films(users=300, films=120):
    """Tables of users, films and ratings. Tastes follow gender, which the last third lack."""
    rng = np.random.default_rng(0)
    female = rng.random(users) < 0.4
    appeal = rng.normal(-2, 1, films) + np.outer(female - 0.5, rng.normal(0, 0.7, films))
    rated = rng.logistic(size=appeal.shape) < appeal
    rated[rng.integers(users, size=films), np.arange(films)] = True
    user, film = np.nonzero(rated)
    genders = pd.Series(np.where(female, "F", "M")).where(np.arange(users) < 2 * users // 3)
    return (
        pd.DataFrame({"id": [f"u{n}" for n in range(users)], "gender": genders}),
        pd.DataFrame({"id": [f"f{n}" for n in range(films)]}),
        pd.DataFrame({"source": [f"u{n}" for n in user], "target": [f"f{n}" for n in film]}),
    )
