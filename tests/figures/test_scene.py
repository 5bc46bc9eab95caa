import json

import numpy as np
from scipy.sparse.csgraph import connected_components

import netlab
from netlab.figures import animation, panels, scene
from netlab.figures.colours import RARE, class_colours
from netlab.figures.scene import Scene
from tests.networks import from_edges, planted


def header(packet):
    return json.loads(packet.data[8 : 8 + int.from_bytes(packet.data[:8], "little")])


def test_a_large_network_is_drawn_as_a_connected_sample(monkeypatch):
    monkeypatch.setattr(scene, "MOST_NODES", 50)
    network, _ = planted(nodes=300, degree=6)
    drawn = Scene.of(network)
    graph = network.edges["link"].adjacency[drawn.nodes][:, drawn.nodes]
    assert (len(drawn.nodes), connected_components(graph)[0]) == (50, 1)
    assert "50 of the 300 nodes" in drawn.remark


def test_every_node_gets_its_heaviest_edge_before_any_gets_a_second():
    drawn = Scene.of(from_edges([(0, 1, 9), (0, 2, 8), (1, 2, 7), (2, 3, 1)], list("abab")))
    assert drawn.edges.tolist() == [[0, 1], [0, 2], [2, 3], [1, 2]]


def test_frames_are_thinned_to_their_budget(monkeypatch):
    monkeypatch.setattr(animation, "MOST_BYTES", 40 * 2 * 20)
    network, known = planted()
    result = netlab.classify(network, "wvrn-rl", known=known, record=True)
    run = header(animation.animate(Scene.of(network), result))["runs"][0]
    assert (run["steps"][:3], run["steps"][-1], len(run["steps"]) <= 20) == ([0, 1, 2], 99, True)
    assert run["accuracy"][-1] == result.scores.accuracy


def test_only_the_rarest_of_many_classes_share_a_colour():
    labels = from_edges([], np.repeat(np.arange(15), np.arange(1, 16))).labels
    colours = class_colours(labels)
    assert (colours[:3], len(set(colours))) == ([RARE] * 3, 13)


def test_names_and_classes_in_an_explanation_are_escaped():
    ids = ["<img src=x>", '"><b>']
    network = netlab.Network.from_scipy(np.eye(2)[::-1], ["<script>", None], ids=ids)
    result = netlab.classify(network, "wvrn-rl")
    html = panels.reasons(result, 1) + panels.neighbours(result, 1) + panels.confusion(result)
    assert "&lt;img src=x&gt;" in html
    assert not any(text in html for text in ("<img", "<script", '"><b>"'))
