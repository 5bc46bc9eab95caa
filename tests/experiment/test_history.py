import netlab
from netlab.experiment import history
from tests.networks import from_edges, planted


def test_labels_spread_one_hop_an_iteration():
    network = from_edges([(0, 1), (1, 2), (2, 3)], ["b", None, None, None, "a", "a"])
    recorded = netlab.classify(
        network, "wvrn-rl", lc="none", iterations=3, record=[1, 2, 3]
    ).history
    assert recorded.steps.tolist() == [0, 1, 2, 3]
    assert recorded.codes.tolist() == [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]


def test_nothing_is_recorded_unless_asked_and_gibbs_keeps_about_a_hundred_frames():
    network, known = planted()
    assert netlab.classify(network, "wvrn-gs", known=known).history is None
    assert (
        90
        <= len(netlab.classify(network, "wvrn-gs", known=known, record=True).history.steps)
        <= 110
    )


def test_a_long_run_is_thinned_but_keeps_its_start_and_end(monkeypatch):
    monkeypatch.setattr(history, "MOST_VALUES", 40 * 3 * 30)
    network, known = planted()
    steps = netlab.classify(
        network, "wvrn-rl", known=known, iterations=999, record=True
    ).history.steps
    assert 15 <= len(steps) <= 31
    assert (steps[:6].tolist(), steps[-1]) == ([0, 1, 2, 3, 4, 5], 999)
