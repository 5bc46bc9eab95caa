"""A study gives the same rows wherever it runs, and whether or not it was interrupted."""

import subprocess
import sys
import time

import pandas as pd
import pytest
from distributed import Client, LocalCluster

import netlab
from netlab.settings import Settings
from netlab.studies import design
from netlab.studies.runner.dispatch import Runner
from netlab.studies.runner.journal import Journal

STUDY = ["compare", "citations", "karate", "--methods", "wvrn-gs,nlb-ic,ica", "--ratios", "0.2,0.6"]


def rows(run, *options, runs=3):
    done = run(*STUDY, "--runs", runs, *options)
    assert done.status == 0
    return done.table()


@pytest.mark.slow
def test_two_processes_give_the_rows_of_one_and_a_failed_cell_stops_nothing(run):
    alone = rows(run, "--workers", 1)
    pd.testing.assert_frame_equal(rows(run, "--workers", 2), alone)
    failed = alone[alone["error"] != ""]
    assert len(alone) == 36
    assert set(failed["network"] + " " + failed["method"]) == {"karate ica"}


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_rows_and_holds_one_copy_of_each_network(run):
    def networks_sent(dask_worker):
        events = [event for event in dask_worker.state.log if "Network" in str(event[0])]
        return [event[0] for event in events if event[1] in ("receive-from-scatter", "receive-dep")]

    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(**options) as cluster:
        remote = rows(run, "--scheduler", cluster.scheduler_address)
        with Client(cluster) as client:
            sent = client.run(networks_sent)
    pd.testing.assert_frame_equal(remote, rows(run, "--workers", 1))
    assert [(len(keys), len(set(keys))) for keys in sent.values()] == [(2, 2), (2, 2)]


@pytest.mark.slow
def test_a_killed_study_resumes_without_repeating_a_run(run, tmp_path, monkeypatch):
    output = tmp_path / "rows.csv"
    journal = tmp_path / "rows.csv.partial"
    options = ["--runs", "12", "--workers", "1", "-o", output]
    command = [sys.executable, "-m", "netlab", *STUDY, *options]

    def some_jobs_are_kept():
        return journal.exists() and journal.read_text().count("\n") > 4

    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not some_jobs_are_kept():
            time.sleep(0.01)
        process.kill()
    assert not output.exists()
    journal.write_bytes(journal.read_bytes()[:-20])  # As if it died in the middle of a line.
    kept = sum(map(len, Journal(journal).recall().values()))
    assert kept > 0

    expected = rows(run, "--workers", 1, runs=12)
    ran = []
    outcomes = design.Job.outcomes
    monkeypatch.setattr(design.Job, "outcomes", lambda *call: ran.append(call) or outcomes(*call))
    run(*STUDY, *options)
    assert len(ran) == len(expected) - kept
    pd.testing.assert_frame_equal(pd.read_csv(output, keep_default_na=False), expected)
    assert not journal.exists()


def test_a_journal_of_other_data_is_not_used(tmp_path):
    runner = Runner(1, journal=tmp_path / "journal")
    accuracies = [
        runner.table(
            design.grid({"same": netlab.load(name)}, ["wvrn-rl"], Settings(runs=1), ratio=[0.3])
        )["accuracy"][0]
        for name in ("generated:homophily=1", "generated:homophily=0")
    ]
    assert accuracies[0] > 0.9 > 0.5 > accuracies[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--methods magic", "no method"),
        ("--ratios 2", "ratio cannot be"),
        ("--methods ica", "Every run failed"),
        ("-o rows.pdf", "must end in"),
        ("--workers 0", "one worker"),
    ],
)
def test_a_study_that_cannot_run_says_why(run, options, message):
    done = run("compare", "karate", "--runs", 1, "--workers", 1, *options.split())
    assert done.status == 2
    assert message in done.err.splitlines()[-1]
