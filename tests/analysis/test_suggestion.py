import pytest
from hypothesis import given

import netlab
from netlab.settings import Settings
from netlab.studies import labelling
from netlab.studies.runner.dispatch import Runner
from tests.methods.test_contract import scrambled
from tests.networks import awkward_networks, from_edges, planted


def test_suggestions_do_not_see_hidden_labels():
    network, known = planted(nodes=80)
    honest, other = (
        netlab.suggest(netlab.classify(each, known=known))
        for each in (network, scrambled(network, known))
    )
    assert honest.equals(other)


def test_the_picks_spread_over_the_regions_that_have_no_label():
    cliques = [(10 * c + i, 10 * c + j) for c in range(5) for i in range(10) for j in range(i)]
    labels = [{0: "a", 1: "a", 10: "b", 11: "b"}.get(node) for node in range(50)]
    picks = netlab.suggest(netlab.classify(from_edges(cliques, labels)), 3)
    assert sorted(int(node) // 10 for node in picks["id"]) == [2, 3, 4]


@given(awkward_networks())
def test_only_unknown_nodes_are_suggested_and_each_once(network):
    assert sorted(netlab.suggest(netlab.classify(network))["id"]) == list(
        network.ids[~network.labelled]
    )


def test_suggested_labels_are_worth_more_than_random_ones():
    rows = Runner(1).table(
        labelling.jobs("digits", netlab.load("digits"), Settings(runs=1, method="wvrn-rl"), 40)
    )
    accuracy = rows[rows["known"] == 40].set_index("strategy")["accuracy"]
    assert rows[rows["known"] == 10]["accuracy"].nunique() == 1
    assert accuracy["Suggested"] > accuracy["Random"]


def test_the_command_lists_nodes(run):
    table = run("suggest", "citations", "--ratio", 0.05, "--count", 4).table()
    assert (list(table), len(table)) == (["id", "name", "predicted", "confidence", "gain"], 4)


def test_typed_labels_are_given_changed_and_hidden():
    network = netlab.Network.from_scipy(
        [[0, 1, 0], [0, 0, 0], [0, 0, 0]], [None, None, "Red"], ids=["a=1", "b", "c"]
    )

    def labels(*typed):
        frame = netlab.classify(network, "wvrn-rl", typed=typed).to_frame()
        return (frame["label"].fillna("-") + " " + frame["source"]).tolist()

    assert labels("a=1=red ") == ["Red known", "- ranked", "Red known"]
    assert labels("b=Red", "b=x=y", "c=") == ["- ranked", "x=y known", "- ranked"]
    with pytest.raises(netlab.NetlabError, match="not the id of a node"):
        labels("z=Red")
