"""The installed product works away from the checkout."""

import os
import subprocess
import sys

import pytest

from netlab._basics.paths import APP_ROOT
from tests.browser import driver

pytestmark = pytest.mark.slow


def test_a_wheel_runs_the_command_and_the_app_from_another_folder(browser, tmp_path):
    target = tmp_path / "site"
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=APP_ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "-t",
        target,
        wheel,
    ]
    subprocess.run(install, check=True)

    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    where = [sys.executable, "-c", "from netlab._basics.paths import APP_ROOT; print(APP_ROOT)"]
    assert subprocess.check_output(where, text=True, **elsewhere).startswith(str(target))
    command = [target / "bin/netlab", "classify", "karate", "--ratio", "0.2"]
    assert len(subprocess.check_output(command, **elsewhere).splitlines()) == 35
    with driver.server(command=command[:1], **elsewhere) as server:
        visitor = driver.Visit(browser, server.url).settle()
        assert (visitor.ask("player.scene.ids.length"), visitor.faults) == (600, [])
        visitor.context.close()
