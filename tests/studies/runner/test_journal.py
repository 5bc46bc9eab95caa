"""What a journal remembers, and which files it leaves alone."""

import json

import pandas as pd
import pytest

import netlab
from netlab.settings import Settings
from netlab.studies import design
from netlab.studies.runner.dispatch import Runner


@pytest.fixture
def jobs():
    methods = ["wvrn-rl", "wvrn-ic"]
    return design.grid({"karate": netlab.load("karate")}, methods, Settings(runs=3, ratio=0.3))


@pytest.fixture
def runner(tmp_path):
    return Runner(1, journal=tmp_path / "rows.csv.partial")


@pytest.fixture
def attempts(monkeypatch):
    """Notes each run and method that starts, and raises any exception that is set for it, once."""
    started = []
    faults = {}
    outcomes = design.Job.outcomes

    def attempt(job, settings, context):
        started.append((settings.run, settings.method))
        if started[-1] in faults:
            raise faults.pop(started[-1])
        return outcomes(job, settings, context)

    monkeypatch.setattr(design.Job, "outcomes", attempt)
    return started, faults


@pytest.mark.parametrize("fault", [MemoryError(), netlab.NetlabError("Only 0.1 GB is free.")])
def test_a_failure_is_tried_again_and_nothing_else_is(runner, jobs, attempts, fault):
    started, faults = attempts
    faults[1, "wvrn-rl"] = fault
    assert runner.table(jobs)["error"].ne("").sum() == 1
    started.clear()
    resumed = runner.table(jobs).drop(columns="seconds")
    assert started == [(1, "wvrn-rl")]
    pd.testing.assert_frame_equal(resumed, Runner(1).table(jobs).drop(columns="seconds"))


def test_a_fault_of_the_program_leaves_the_finished_rows_in_the_journal(runner, jobs, attempts):
    started, faults = attempts
    faults[2, "wvrn-rl"] = TypeError("a slip")
    with pytest.raises(TypeError, match="a slip"):
        runner.table(jobs)
    started.clear()
    assert len(runner.table(jobs)) == 6
    assert started == [(2, "wvrn-rl"), (2, "wvrn-ic")]


def test_junk_in_a_journal_is_passed_over(runner, jobs, attempts):
    expected = runner.table(jobs)
    junk = [7, None, [[], []], [jobs[0].key, 3], [jobs[1].key, [{"method": "wvrn-rl"}]]]
    with runner.journal.open("ab") as stream:
        stream.write(b"\n".join([b"", b"\xff\x00", *(json.dumps(line).encode() for line in junk)]))
    pd.testing.assert_frame_equal(runner.table(jobs), expected)
    assert len(attempts[0]) == 6


@pytest.mark.parametrize("content", ["", "My notes\n"])
def test_a_file_that_is_not_a_journal_is_left_alone(run, tmp_path, content):
    notes = tmp_path / "rows.csv.partial"
    notes.write_text(content)
    done = run("compare", "karate", "--runs", 1, "-o", tmp_path / "rows.csv")
    assert done.status == 2
    assert notes.read_text() == content
    assert list(tmp_path.iterdir()) == [notes]
    assert "not a journal" in done.err
    assert "resume" not in done.err
