import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import netlab
from benchmarks.labellings import graph_of, rings
from benchmarks.rare import a_fifth, pagerank
from netlab import NetlabError, Network
from netlab.evaluation.metrics import average_precision


def listing(graph, listed, features=None):
    return Network.from_scipy(graph, np.where(listed, "fraud", None), features)


@pytest.fixture(scope="module")
def case():
    rng = np.random.default_rng(0)
    network = rings(rng, 4000)
    member = network.labels.codes == 1
    listed = a_fifth(member, rng)
    graph = graph_of(network)
    return graph, member, listed, netlab.classify(listing(graph, listed))


def test_it_finds_the_unlisted_members_better_than_pagerank(case):
    graph, member, listed, result = case
    ours, theirs = (
        average_precision(scores[~listed], member[~listed])
        for scores in (result.merit("fraud"), pagerank(graph, listed))
    )
    assert ours > theirs > 0.1


def test_no_probability_or_label_is_claimed(case):
    *_, listed, result = case
    table = result.to_frame()
    assert np.isnan(result.probabilities[~listed]).all()
    assert set(result.labels[~listed]) == {None}
    assert list(table) == ["id", "label", "source", "rank", "score"]
    assert table["label"].notna().tolist() == listed.tolist()
    ranking = result.ranking("fraud")
    assert list(ranking)[:3] == ["id", "score", "source"]
    assert "listed as fraud" in ranking["reasons"][0]
    assert table.dropna(subset="rank").sort_values("rank")["id"].tolist() == ranking["id"].tolist()
    assert "is number 1 in the ranking" in str(netlab.explain(result, ranking["id"][0]))
    assert list(netlab.suggest(result)) == ["id", "rank", "gain"]


def test_hiding_some_of_the_list_foretells_the_recall_and_no_precision(case):
    _, member, listed, result = case
    check = netlab.assess(result)
    top = check.lift().top(100)
    recall = member[result.ranked("fraud")[:100]].sum() / (member & ~listed).sum()
    assert top.recall.low <= recall <= top.recall.high
    assert (top.hits, check.lift().average_precision, check.accuracy) == (None, None, None)
    assert check.lift().beats_chance


def test_a_random_list_is_not_said_to_beat_chance(case):
    listed = np.random.default_rng(1).random(4000) < 0.02
    check = netlab.assess(netlab.classify(listing(case[0], listed)))
    assert "do not rank clearly above chance" in str(check)


def test_the_order_of_the_rows_does_not_matter(case):
    graph, _, listed, result = case
    order = np.random.default_rng(1).permutation(len(listed))
    again = netlab.classify(listing(graph[order][:, order], listed[order]))
    same = np.isclose(again.merit("fraud"), result.merit("fraud")[order])
    assert same[np.diff(graph.indptr)[order] > 1].mean() > 0.99


@pytest.mark.parametrize("columns", [3, 50])
def test_features_find_members_that_no_link_does(columns):
    rng = np.random.default_rng(0)
    member = rng.random(2000) < 0.1
    features = rng.normal(size=(2000, columns)) + 2 * member[:, None] * (np.arange(columns) < 3)
    listed = a_fifth(member, rng)
    result = netlab.classify(listing(sparse.csr_array((2000, 2000)), listed, features))
    assert average_precision(result.merit("fraud")[~listed], member[~listed]) > 0.7


def test_one_listed_node_ranks_by_nearness_and_cannot_be_checked():
    result = netlab.classify(listing(sparse.eye_array(9, k=1), np.arange(9) == 0))
    assert result.ranked("fraud")[:4].tolist() == [1, 2, 3, 4]
    assert "cannot be estimated" in str(netlab.assess(result))


def test_only_the_listed_class_can_be_ranked_for():
    network = netlab.load("karate")
    known = (network.labels.codes == 0) & (np.arange(34) < 8)
    result = netlab.classify(network, known=known)
    assert result.scores is None
    with pytest.raises(NetlabError, match="only that can be ranked"):
        result.ranking("Officer")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet", ".graphml", ".gexf"])
def test_a_saved_result_reads_back_as_the_list_alone(suffix, tmp_path):
    result = netlab.classify(listing(sparse.eye_array(30, k=1), np.arange(30) < 6))
    netlab.save(result, tmp_path / f"out{suffix}")
    again = netlab.load(tmp_path / f"out{suffix}")
    assert (again.classes, again.labelled.sum(), again.features) == (("fraud",), 6, None)
    assert pd.Index(again.ids[again.labelled]).tolist() == list("012345")
