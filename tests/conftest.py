import io
import os
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from hypothesis import settings

from netlab.cli.commands import main

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of benchmark data and reference values, which is not part of the project."""
    if not (SHARED / "reference").is_dir():
        pytest.skip(f"the benchmark data and reference values are not in {SHARED}")
    return SHARED


@pytest.fixture
def benchmarks(shared, monkeypatch):
    """Lets `netlab.load` find the benchmarks by name, with no download."""
    monkeypatch.setenv("NETLAB_DATA", str(shared / "data"))


def pytest_sessionfinish(session):
    """CI has everything that the tests need, so a skip there is a failure."""
    if hasattr(session.config, "workerinput"):
        return  # The main process counts the skips of all the workers.
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("NETLAB_NO_SKIPS") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def run(capfdbinary):
    """Call the command line. Gives its status, standard output and standard error."""

    def call(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        out, err = capfdbinary.readouterr()
        return SimpleNamespace(
            status=stop.value.code,
            out=out.decode(),
            err=err.decode(),
            table=lambda: pd.read_csv(io.BytesIO(out), dtype={"id": str}, keep_default_na=False),
        )

    return call
