"""A Dask cluster does the work, and one that cannot ends the study with a message."""

import os

import pytest
from distributed import LocalCluster

import netlab
from netlab.settings import Settings
from netlab.studies import design
from netlab.studies.runner import cluster
from netlab.studies.runner.dispatch import Runner

pytestmark = pytest.mark.slow


@pytest.fixture
def local():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=0, **options) as started:
        yield started


def jobs_that(outcome):
    """Three jobs, whose rows come from a function of the settings."""

    class MadeUpJob(design.Job):
        def outcomes(self, settings, context):
            return [outcome(settings)]

    return design.grid({"k": netlab.load("karate")}, ["wvrn-rl"], Settings(runs=3), MadeUpJob)


def test_a_single_worker_with_one_thread_runs_the_jobs_and_its_faults_are_raised(local):
    local.scale(1)
    runner = Runner(scheduler=local.scheduler_address)
    rows = runner.table(jobs_that(lambda settings: {"process": os.getpid()}))
    assert set(rows["process"]) == {local.workers[0].pid}
    with pytest.raises(TypeError, match="has no len"):
        runner.table(jobs_that(lambda settings: len(settings.run)))


def test_a_cluster_with_no_worker_is_given_up(local, run, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 1.0)
    done = run("compare", "karate", "--scheduler", local.scheduler_address)
    assert (done.status, done.out) == (2, "")
    assert done.err.endswith("has had no worker for 1 seconds.\n")


def test_a_job_that_kills_its_worker_ends_the_study(local):
    local.scale(1)
    with pytest.raises(netlab.NetlabError, match="lost"):
        Runner(scheduler=local.scheduler_address).table(jobs_that(lambda settings: os._exit(1)))
