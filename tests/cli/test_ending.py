"""A command that is stopped, or whose surroundings fail, ends in one message and leaves no litter."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from netlab.cli import ending

pytestmark = pytest.mark.slow

NETLAB = [sys.executable, "-m", "netlab"]
LONG_STUDY = ["compare", "citations", "--methods", "wvrn-gs", "--runs", "200", "-o", "rows.csv"]
RESUME = "Finished runs are kept in rows.csv.partial. Repeat the command to resume."


@contextmanager
def started(command, folder, **streams):
    """A process in a group of its own, as a shell would start it."""
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | streams
    with subprocess.Popen(command, cwd=folder, text=True, process_group=0, **streams) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def ending_of(process):
    """Its status and messages. Standard error closes only once all its workers have ended too."""
    _, errors = process.communicate(timeout=60)
    return process.returncode, errors.splitlines()


def wait_for_rows(process, folder):
    journal = folder / "rows.csv.partial"
    while not (journal.exists() and "accuracy" in journal.read_text()):
        assert process.poll() is None
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("send", "stop"),
    [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP), (os.killpg, signal.SIGINT)],
)
def test_a_signal_ends_a_study_and_its_workers_and_says_how_to_resume(tmp_path, send, stop):
    with started([*NETLAB, *LONG_STUDY, "--workers", "2"], tmp_path) as process:
        wait_for_rows(process, tmp_path)
        send(process.pid, stop)
        status, lines = ending_of(process)
    assert (status, lines[-1]) == (128 + stop, f"netlab: Stopped by {stop.name}. {RESUME}")
    assert "Traceback" not in "".join(lines)
    assert [path.name for path in tmp_path.iterdir()] == ["rows.csv.partial"]


@pytest.mark.parametrize("stop", ending.STOP_SIGNALS)
def test_a_signal_during_a_write_leaves_the_old_file_and_no_draft(run, tmp_path, monkeypatch, stop):
    (tmp_path / "out.csv").write_text("old")
    monkeypatch.setattr(os, "fsync", lambda file: signal.raise_signal(stop))
    assert run("datasets", "-o", tmp_path / "out.csv").status == 128 + stop
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.csv": "old"}


def test_a_signal_that_the_caller_ignores_stays_ignored(run, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: signal.raise_signal(signal.SIGHUP))
    previous = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        assert run("datasets", "-o", tmp_path / "out.csv").status == 0
    finally:
        signal.signal(signal.SIGHUP, previous)


def test_a_killed_worker_ends_the_study(tmp_path):
    with started([*NETLAB, *LONG_STUDY, "--workers", "2"], tmp_path) as process:
        wait_for_rows(process, tmp_path)
        children = psutil.Process(process.pid).children()
        next(child for child in children if "popen_loky" in " ".join(child.cmdline())).kill()
        status, lines = ending_of(process)
    assert (status, "was killed" in lines[-1], lines[-1].endswith(RESUME)) == (2, True, True)
    assert "Traceback" not in "".join(lines)


def test_a_lost_scheduler_ends_the_study(tmp_path):
    program = (
        "import distributed, signal;"
        "cluster = distributed.LocalCluster(n_workers=1, threads_per_worker=1, processes=False,"
        " protocol='tcp', host='127.0.0.1', dashboard_address='127.0.0.1:0');"
        "print(cluster.scheduler_address, flush=True); signal.pause()"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with started([sys.executable, "-c", program], tmp_path, **pipes) as scheduler:
        address = scheduler.stdout.readline().strip()
        with started([*NETLAB, *LONG_STUDY, "--scheduler", address], tmp_path) as process:
            wait_for_rows(process, tmp_path)
            scheduler.kill()
            status, lines = ending_of(process)
    assert (status, "lost its scheduler" in lines[-1], RESUME in lines[-1]) == (2, True, True)
    assert "Traceback" not in "".join(lines)


def test_a_journal_that_cannot_grow_ends_the_study(tmp_path):
    with started([*NETLAB, *LONG_STUDY, "--workers", "1"], tmp_path) as process:
        wait_for_rows(process, tmp_path)
        psutil.Process(process.pid).rlimit(psutil.RLIMIT_FSIZE, (100, 100))
        status, lines = ending_of(process)
    message = f"netlab: rows.csv.partial cannot be written: File too large. {RESUME}"
    assert (status, lines[-1]) == (2, message)


@pytest.mark.parametrize("words", ["datasets", "compare karate --runs 1 --workers 1", "--help"])
def test_a_full_disk_under_standard_output_is_one_message(tmp_path, words):
    with (
        open("/dev/full", "w") as full,  # noqa: PTH123
        started([*NETLAB, *words.split()], tmp_path, stdout=full) as process,
    ):
        status, lines = ending_of(process)
    assert (status, lines[-1].endswith("No space left on device.")) == (2, True)
    assert "Traceback" not in "".join(lines)


def test_a_closed_pipe_ends_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with started([*NETLAB, "datasets"], tmp_path, stdout=writer) as process:
        os.close(writer)
        assert ending_of(process) == (128 + signal.SIGPIPE, [])
