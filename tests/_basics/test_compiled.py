"""The cache of compiled kernels, in a copy of the package that the test can edit."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import netlab

# The vector code is two imports away from the kernel, and each constant comes from another file.
PART = """
from netlab._basics.compiled import inline
from netlab.methods.engine.simd import splat, total

@inline
def lanes():
    return total(splat(1))
"""
PROBE = """
from netlab._basics.arrays import TIE
from netlab._basics.compiled import kernel
from netlab.graph.labels import UNKNOWN
from netlab.part import lanes

@kernel
def probe():
    return lanes(), TIE, UNKNOWN

print(*probe(), "cached" if probe.stats.cache_hits else "compiled")
"""


@pytest.mark.slow
def test_a_kernel_is_compiled_again_when_what_it_inlines_is_edited(tmp_path, monkeypatch):
    copy = tmp_path / "netlab"
    shutil.copytree(
        Path(netlab.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__")
    )
    (copy / "part.py").write_text(PART)
    (copy / "probe.py").write_text(PROBE)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))

    def output():
        command = [sys.executable, "-B", "-m", "netlab.probe"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    def edit(file, old, new):
        source = (copy / file).read_text("utf-8")
        (copy / file).write_text(source.replace(old, new), "utf-8")

    assert output() == "8.0 1e-06 -1 compiled"
    assert output() == "8.0 1e-06 -1 cached"
    edit("methods/engine/simd.py", '"fadd", _FLOAT(0)', '"fadd", _FLOAT(1)')
    assert output() == "9.0 1e-06 -1 compiled"
    edit("_basics/arrays.py", "TIE = 1e-6", "TIE = 0.5")
    assert output() == "9.0 0.5 -1 compiled"
    edit("graph/labels.py", "UNKNOWN = -1", "UNKNOWN = -2")
    assert output() == "9.0 0.5 -2 compiled"
