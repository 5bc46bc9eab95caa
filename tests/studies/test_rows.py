"""A study's row says how to repeat its run, and only faults of the data become error rows."""

import os
import subprocess
import sys
from dataclasses import dataclass, replace

import numpy as np
import pytest

import netlab
from netlab.evaluation import metrics
from netlab.settings import Settings, split_list
from netlab.studies import design, labelling
from netlab.studies.conditions import settings_of
from netlab.studies.papers.netkit import runs as netkit_runs
from netlab.studies.runner.dispatch import Runner
from netlab.studies.selection import GridJob

MEASURED = (
    "method accuracy base_rate error_reduction balanced_accuracy macro_f1 auc average_precision tested "
    "known no_evidence iterations"
)


@pytest.mark.parametrize(
    "command",
    [
        "compare department --methods wvrn-rl,nlb-ic --ratios 0.3",
        "compare aarhus --label role --edges work,lunch --methods wvrn-gs --ratios 0.3 --seed 4 "
        "--protocol paper --set iterations=7 --set burn_in=1 --set label_noise=0.2",
        "compare department --methods cdrn-rl --ratios 0.2 --set choose_edges=a_e "
        "--set similarity=l1 --set evidence=false --set lc=uniform",
        "compare department --methods wvrn-rl,nbc-ic --ratios 0.2 --set choose_edges=cv "
        "--set link_noise=0.3",
        "noise citations --methods ica --content-noise 0.1 --link-noise 0.1 --edges to-same:cites "
        "--set feature_share=0.2 --set node_selection=degree --set node_threshold=0.1",
    ],
)
def test_a_printed_row_alone_repeats_its_run(run, command):
    table = run(*command.split(), "--runs", 3, "--workers", 1).table()
    row = table.iloc[-1]
    result = netlab.classify(netlab.load(row["network"]), **settings_of(row))
    assert row["accuracy"] == pytest.approx(result.scores.accuracy, abs=1e-8)
    assert row["auc"] == pytest.approx(result.scores.auc, abs=1e-8)
    assert row["label"] == result.trial.network.label
    assert split_list(row.get("chosen_edges", row["edges"])) == list(result.trial.task.layers)


def test_the_settings_follow_the_other_columns_and_failed_rows_have_them_too(run):
    done = run("compare", "karate", "--methods", "ica,wvrn-rl", "--ratios", 0.5, "--runs", 2)
    header, *lines = done.out.splitlines()
    settings = (
        "label edges split protocol seed runs content_noise link_noise label_noise "
        "feature_selection feature_share node_selection node_threshold tune"
    )
    assert header.split(",") == f"network ratio run {MEASURED} error {settings}".split()
    assert len(lines) == 4
    assert set(done.table()["label"]) == {"club"}
    assert set(done.table()["runs"]) == {2}


def test_the_scores_of_an_edge_job_stay_next_to_the_measures():
    karate = {"karate": netlab.load("karate")}
    settings = Settings(runs=1, ratio=0.5)
    jobs = [
        *design.grid(karate, ["wvrn-rl"], settings),
        *design.grid(karate, ["wvrn-rl"], settings, netkit_runs.EdgeJob),
    ]
    assert ",error,a_e,a_n,loo_error_reduction,label," in ",".join(Runner(1).table(jobs))


def test_a_cell_of_the_selection_grid_repeats_from_its_row():
    network = netlab.load("generated:nodes=90,homophily=0.6")
    settings = Settings(ratio=0.5, runs=1, feature_selection="fcbf", node_selection="degree")
    rows = Runner(1).table(design.grid({"n": network}, ["content-nb"], settings, GridJob))
    row = rows.query("feature_share == 0.1 and node_threshold == 0.3").iloc[0]
    assert netlab.classify(network, **settings_of(row)).scores.auc == row["auc"]


def test_a_row_of_the_labelling_study_repeats_from_its_known_ids():
    settings = Settings(runs=2, method="wvrn-rl", label="role", seed=3)
    job = labelling.jobs("aarhus", netlab.load("aarhus"), settings, 20)[-1]
    row = Runner(1).table([job]).iloc[-1]
    network = netlab.load(row["network"], label=row["label"])
    known = network.ids.isin(split_list(row["known_ids"]))
    result = netlab.classify(network, known=known, **settings_of(row))
    test, _ = labelling.held_out(network, row["seed"], row["run"])
    truth = network.labels.codes[test]
    scores = metrics.score(truth, result.codes[test], result.probabilities[test])
    assert known.sum() == 20
    assert (scores.accuracy, scores.auc) == (row["accuracy"], row["auc"])
    assert row["ratio"] is None


@pytest.mark.parametrize("kind", [design.Job, GridJob, netkit_runs.EdgeJob, labelling.LabellingJob])
def test_every_kind_of_job_reports_bad_data_and_raises_a_fault_of_the_program(kind, monkeypatch):
    tags = {"strategy": "Random", "budget": 5}
    job = kind(netlab.load("karate"), Settings(), ("wvrn-rl",), tags)

    def rows_after(error):
        def fail(*arguments):
            raise error

        monkeypatch.setattr("netlab.graph.task.Task.of", fail)
        return job.rows()

    assert [row["error"] for row in rows_after(netlab.NetlabError("No."))] == ["No."]
    assert "more memory" in rows_after(MemoryError())[0]["error"]
    with pytest.raises(TypeError, match="a slip"):
        rows_after(TypeError("a slip"))


@pytest.mark.filterwarnings("ignore:overflow")
def test_weights_that_overflow_are_a_failure_of_the_data():
    network = netlab.Network.from_scipy(1e308 * (1 - np.eye(8)), list("ab") * 4)
    job = design.Job(network, Settings(ratio=0.5), ("nlb-rl",), {})
    assert "too large" in job.rows()[0]["error"]


@pytest.mark.slow
def test_a_key_is_the_same_in_every_process():
    program = (
        "import netlab; from netlab.settings import Settings; from netlab.studies.design import Job;"
        "print(Job(netlab.load('citations'), Settings(seed=1, lc='prior'), ('ica',), {'a': 1}).key)"
    )
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", program], text=True, env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    job = design.Job(netlab.load("citations"), Settings(lc="prior", seed=1), ("ica",), {"a": 1})
    assert elsewhere.strip() == job.key


def test_a_key_changes_with_anything_that_the_rows_depend_on(monkeypatch):
    @dataclass(frozen=True, eq=False)
    class DeeperJob(design.Job):
        depth: int = 1

    network = netlab.load("aarhus")
    job = DeeperJob(network, Settings(), ("wvrn-rl",), {"budget": 1})
    others = [
        design.Job(network, job.settings, job.methods, job.tags),
        replace(job, network=network.with_label("role")),
        replace(job, network=network.with_default_edges(["work"])),
        replace(job, settings=Settings(runs=3)),
        replace(job, methods=("wvrn-ic",)),
        replace(job, tags={"budget": 2}),
        replace(job, depth=2),
    ]
    keys = {job.key, *(other.key for other in others)}
    monkeypatch.setattr(design, "_version", lambda: "another")
    assert len(keys | {replace(job).key}) == 9
