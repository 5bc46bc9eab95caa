import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from benchmarks.labellings import graph_of, rings


@pytest.fixture
def folder(tmp_path):
    network = rings(np.random.default_rng(0), 1500)
    pairs = sparse.triu(graph_of(network)).tocoo()
    member = network.labels.codes[:700] == 1
    edges = pd.DataFrame({"source": pairs.row, "target": pairs.col})
    edges.to_csv(tmp_path / "edges.csv", index=False)
    labels = pd.Series(np.where(member, "fraud", "ok"), name="label")
    labels.to_csv(tmp_path / "nodes.csv", index_label="id")
    np.savetxt(tmp_path / "fraud.txt", np.flatnonzero(member), "%d")
    return tmp_path


def test_edges_and_a_list_give_a_checked_ranking(run, folder):
    done = run("classify", folder / "edges.csv", folder / "fraud.txt", "--rank", "fraud")
    assert list(done.table()) == ["id", "score", "source", "reasons"]
    assert done.table()["score"].is_monotonic_decreasing
    assert "When members of the list are hidden" in done.err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("", "Expect about"),
        ("--method wvrn-rl", "Add --validate"),
        ("--validate", "average precision"),
    ],
)
def test_with_a_rare_class_the_finding_is_its_ranking(run, folder, words, said):
    done = run("classify", folder / "edges.csv", folder / "nodes.csv", *words.split())
    assert "ranks the 744 unlabelled nodes by how likely each is to be 'fraud'" in done.err
    assert said in done.err


def test_compare_goes_by_a_measure_and_writes_a_report(run, folder):
    study = [
        "compare",
        folder / "edges.csv",
        folder / "nodes.csv",
        "--methods",
        "wvrn-rl,wvrn-none",
    ]
    study += ["--ratios", "0.5", "--runs", "2", "--workers", "1"]
    assert "By average precision" in run(*study).err
    done = run(*study, "--measure", "iterations", "--report", folder / "r.html")
    assert "lower is better" in done.err
    assert "Iterations by label ratio" in (folder / "r.html").read_text()
    refused = run(*study, "--measure", "lift")
    assert (refused.status, refused.out, "no measure 'lift'" in refused.err) == (2, "", True)


@pytest.mark.parametrize("command", ["compare", "noise", "homophily"])
def test_what_takes_two_classes_refuses_a_list_before_any_run(run, folder, command):
    done = run(command, folder / "edges.csv", folder / "fraud.txt")
    assert (done.status, done.out) == (2, "")
    assert "Only one class is known, 'fraud'" in done.err
    assert "netlab classify" in done.err


def test_suggestions_for_a_list_have_ranks_and_are_not_read_as_data(run, folder):
    (folder / "nodes.csv").unlink()
    done = run("suggest", folder, "-o", folder / "next.csv")
    assert list(pd.read_csv(folder / "next.csv").dropna(axis=1)) == ["id", "rank", "gain"]
    assert "The gain is" in done.err
    assert "next.csv: skipped" in run("suggest", *sorted(folder.iterdir())).err


@pytest.mark.parametrize("words", [[], ["--validate"]])
def test_the_finding_is_about_the_class_that_was_asked_for(run, folder, words):
    done = run("classify", folder / "edges.csv", folder / "nodes.csv", "--rank", "ok", *words)
    assert "to be 'ok' (" in done.err
    assert "average precision" in done.err
    assert "'fraud'" not in done.err


def test_a_cost_of_nothing_has_no_sign(run, folder):
    study = ["--methods", "wvrn-rl,nlb-ic", "--ratios", "0.5", "--runs", "2", "--workers", "1"]
    done = run("compare", "karate", *study, "--measure", "no_evidence")
    assert "wvRN-RL (0.0)" in done.err
