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
    assert "ranks the 744 nodes without one for 'fraud'" in done.err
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
