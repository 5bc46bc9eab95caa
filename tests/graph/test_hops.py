import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra

from netlab.graph.hops import UNREACHED, hops_from
from tests.networks import from_edges

NODE = st.integers(0, 19)


@given(st.lists(st.tuples(NODE, NODE), min_size=1, max_size=25), st.lists(NODE, min_size=1))
def test_the_hops_are_the_lengths_of_the_shortest_paths(edges, sources):
    graph = from_edges(edges, ["a"] * 20).edges["link"].adjacency
    expected = dijkstra(graph, indices=sources, unweighted=True, min_only=True)
    hops = hops_from(graph, np.array(sources))
    assert np.where(hops == UNREACHED, np.inf, hops).tolist() == expected.tolist()
