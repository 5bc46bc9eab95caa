"""A watched study shows its progress, and ends when its watcher leaves."""

import threading
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

import netlab
from netlab.methods.protocols import Beliefs
from netlab.settings import Settings
from netlab.studies import context, design
from netlab.studies.runner.dispatch import Runner
from netlab.studies.runner.watching import distant_splits_first, watch
from netlab.studies.selection import GridJob


def jobs_of(*arguments, runs):
    network = {"karate": netlab.load("karate")}
    return design.grid(network, ["wvrn-gs"], Settings(runs=runs, ratio=0.5), *arguments)


def test_it_gives_the_rows_of_the_commands_and_repeats_no_finished_job():
    jobs = jobs_of(runs=5)
    first = jobs[0].rows()
    done = {jobs[0].key: first}
    assert list(watch(jobs, done))[-1] == 1
    assert done[jobs[0].key] is first
    watched = design.as_frame(row for job in jobs for row in done[job.key])
    pd.testing.assert_frame_equal(
        watched.drop(columns="seconds"), Runner(1).table(jobs).drop(columns="seconds")
    )


def test_a_grid_reports_each_run_of_its_cross_validation():
    (job,) = jobs_of(GridJob, runs=1)
    reports = []
    rows = job.rows(reports.append)
    assert max(reports) == 4 * len(rows) <= job.max_method_runs


def test_closing_it_ends_the_running_jobs_and_starts_no_other(monkeypatch):
    started = []

    class Endless:
        reads_features = False

        def run(self, task, rng, watch):
            started.append(threading.current_thread())
            while True:
                watch(1, 1, Beliefs(task.known, task.class_vectors(task.known)))

    jobs = jobs_of(runs=200)
    done = {}
    monkeypatch.setattr(context.names, "build_method", lambda settings: Endless())
    with closing(watch(jobs, done)) as shares:
        while not started:
            assert next(shares) == 0
    for thread in started:
        thread.join(60)
        assert not thread.is_alive()
    assert len(started) == len(set(started))
    assert done == {}


def test_a_fault_in_the_program_reaches_the_watcher(monkeypatch):
    monkeypatch.setattr(design, "solve", lambda: None)
    with pytest.raises(TypeError):
        list(watch(jobs_of(runs=2), {}))


def test_runs_stay_whole_and_distant_splits_come_first():
    jobs = design.grid({"k": netlab.load("karate")}, ["wvrn-rl"], Settings(), ratio=[0.1, 0.5])
    tags = pd.DataFrame(job.tags for job in distant_splits_first(jobs))
    assert tags["run"].tolist() == np.repeat([0, 5, 2, 7, 3, 8, 1, 6, 4, 9], 2).tolist()
    assert tags["ratio"].tolist() == [0.1, 0.5] * 10
