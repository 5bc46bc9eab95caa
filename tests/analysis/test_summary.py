import networkx as nx
import numpy as np
import pytest

import netlab
from netlab.analysis import summary
from tests.networks import from_edges


def test_a_summary_worked_by_hand():
    triangle_with_a_tail = [(0, 1, 5), (1, 2), (0, 2), (2, 3)]
    network = from_edges([*triangle_with_a_tail, (4, 5)], list("aaabbbb"))
    assert summary.edge_summary(network).to_dict("records") == [
        {
            "edge_type": "link",
            "edges": 5,
            "unlinked_nodes": 1,
            "mean_degree": pytest.approx(10 / 7),
            "median_degree": 1,
            "largest_degree": 3,
            "components": 3,
            "largest_component": 4,
            "clustering": pytest.approx((1 + 1 + 1 / 3) / 7),
        }
    ]


def test_each_edge_type_has_the_figures_that_networkx_gives():
    graphs = {
        "sparse": nx.gnp_random_graph(60, 0.03, seed=0),
        "dense": nx.gnp_random_graph(60, 0.3, seed=0),
    }
    layers = {name: nx.to_scipy_sparse_array(graph) for name, graph in graphs.items()}
    table = summary.edge_summary(netlab.Network.from_scipy(layers, np.arange(60) % 2))
    for name, graph in graphs.items():
        row = table.set_index("edge_type").loc[name]
        assert row["edges"] == graph.number_of_edges()
        assert row["unlinked_nodes"] == nx.number_of_isolates(graph)
        assert row["components"] == nx.number_connected_components(graph)
        assert row["largest_component"] == max(map(len, nx.connected_components(graph)))
        assert row["clustering"] == pytest.approx(nx.average_clustering(graph))


def test_the_clustering_of_a_large_graph_is_estimated_from_a_sample(monkeypatch):
    graph = nx.powerlaw_cluster_graph(1000, 3, 0.5, seed=0)
    monkeypatch.setattr(summary, "_MOST_STEPS", 30_000)
    error = summary.clustering(nx.to_scipy_sparse_array(graph)) - nx.average_clustering(graph)
    assert 1e-6 < abs(error) < 0.03


def test_class_sizes_leave_out_nodes_with_no_label():
    network = from_edges([], ["b", None, "a", "b"])
    assert summary.class_sizes(network).to_dict() == {"a": 1, "b": 2}
