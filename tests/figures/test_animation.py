import json

import netlab
from netlab.figures import animation
from netlab.figures.scene import Scene
from tests.networks import from_edges, planted


def header(packet):
    return json.loads(packet.data[8 : 8 + int.from_bytes(packet.data[:8], "little")])


def test_frames_are_thinned_to_their_budget(monkeypatch):
    monkeypatch.setattr(animation, "MOST_BYTES", 40 * 2 * 20)
    network, known = planted()
    result = netlab.classify(network, "wvrn-rl", known=known, record=True)
    run = header(animation.animate(Scene.of(network), result))["runs"][0]
    assert len(run["steps"]) <= 20
    assert run["steps"][:3] == [0, 1, 2]
    assert run["steps"][-1] == 99
    assert run["accuracy"][-1] == result.scores.accuracy


def test_given_labels_have_their_classes_and_the_rarest_share_one_entry_of_the_legend():
    labels = [f"c{number:03}" for number in range(300)]
    network = from_edges([(number, number + 1, 1) for number in range(299)], labels)
    shown = header(animation.given_labels(Scene.of(network)))
    assert (shown["runs"][0]["notes"], len(shown["slices"])) == (labels, 13)
