import os
from pathlib import Path

import pytest
from hypothesis import settings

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
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("NETLAB_NO_SKIPS") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
