import numpy as np

import netlab


def test_ties_in_a_ranking_do_not_follow_the_order_of_the_rows():
    def ranked(ids):
        labels = [{"0": "a", "1": "b"}.get(each) for each in ids]
        network = netlab.Network.from_scipy(np.zeros((30, 30)), labels, ids=ids)
        return netlab.classify(network, "wvrn-rl").ranking("a")["id"].tolist()

    ids = [str(number) for number in range(30)]
    assert ranked(ids) == ranked(ids[::-1])
