import netlab
from netlab.analysis import findings


def test_a_label_hidden_by_hand_is_not_passed_off_as_a_test():
    network = netlab.Network.from_scipy(
        [[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]], ["a", "a", None, "b"]
    )
    assert findings.outcome(netlab.classify(network, "wvrn-rl", typed=["1="])) == (
        "From 2 known labels, wvRN-RL predicts the 2 nodes without one. "
        "Of the 1 that you hid, it gets 1 right."
    )
