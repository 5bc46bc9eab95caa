import numpy as np
from hypothesis import given
from scipy.spatial import KDTree

from netlab.graph.layout import layout
from tests.networks import awkward_networks, planted


@given(awkward_networks())
def test_no_two_nodes_overlap(network):
    points = layout(network.edges["link"].adjacency)
    assert np.isfinite(points).all()
    assert not KDTree(points).query_pairs(0.7)


def test_communities_come_out_as_clusters_and_the_same_each_time():
    network, _ = planted(nodes=600, classes=5, degree=6, homophily=0.9)
    points, codes = layout(network.edges["link"].adjacency), network.labels.codes
    _, nearest = KDTree(points).query(points, k=11)
    assert (codes[nearest[:, 1:]] == codes[:, None]).mean() > 0.8
    assert (layout(network.edges["link"].adjacency) == points).all()
