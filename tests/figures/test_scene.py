from scipy.sparse.csgraph import connected_components

from netlab.figures.scene import Scene
from tests.networks import from_edges, planted


def test_a_large_network_is_drawn_as_a_connected_sample():
    network, _ = planted(nodes=300, degree=6)
    drawn = Scene.of(network, most_nodes=50)
    graph = network.edges["link"].adjacency[drawn.nodes][:, drawn.nodes]
    assert len(drawn.nodes) == 50
    assert connected_components(graph)[0] == 1
    assert "50 of the 300 nodes" in drawn.remark


def test_every_node_gets_its_heaviest_edge_before_any_gets_a_second():
    drawn = Scene.of(from_edges([(0, 1, 9), (0, 2, 8), (1, 2, 7), (2, 3, 1)], list("abab")))
    assert drawn.edges.tolist() == [[0, 1], [0, 2], [2, 3], [1, 2]]
