"""MATLAB's ``.mat`` files, whose variables are known by their content."""

import math
import subprocess
import sys
import warnings
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from netlab._basics import limits
from netlab.io.files import File
from netlab.io.formats import arrays
from netlab.io.formats.failures import reading
from netlab.io.options import Options
from netlab.io.tables import Tables


def read(files: Sequence[File], options: Options) -> Tables:
    """The nodes are numbered from 1, as MATLAB has them."""
    from scipy.io import loadmat, whosmat

    file = arrays.only_file(files, ".mat")
    with reading(file, "a MATLAB file"), warnings.catch_warnings(action="ignore"):
        declared = whosmat(BytesIO(file.data))
        cells = sum(
            max(shape) if kind in ("sparse", "logical") else math.prod(shape)
            for _, shape, kind in declared
        )
        limits.require_memory(40 * cells + 30 * len(file.data), f"Reading {file.name}")
        stored = loadmat(BytesIO(_sound_copy(file)), simplify_cells=True, spmatrix=False)
        variables: dict[str, Any] = {}
        for name, value in stored.items():
            if not name.startswith("__"):
                for path, array in _arrays(name, value):
                    short = path.rpartition(".")[2]
                    variables[path if short in variables or short in stored else short] = array
        return arrays.by_content(variables, file.name, first=1).tables(file.name)


def _sound_copy(file: File) -> bytes:
    command = [sys.executable, "-P", str(Path(__file__).with_name("matlab_copy.py"))]
    return subprocess.run(command, input=file.data, capture_output=True, check=True).stdout


def _arrays(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """The arrays in a variable, which may be a structure or a cell array of them."""
    if sparse.issparse(value):
        value = value.tocsc()
        value.check_format(full_check=True)
        yield name, value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _arrays(f"{name}.{key}", inner)
    elif isinstance(value, np.ndarray) and value.dtype == object:
        items = value.ravel().tolist()
        if all(np.isscalar(item) or 0 in np.shape(item) for item in items):
            yield name, np.array([item if np.isscalar(item) else "" for item in items])
        else:
            for place, inner in enumerate(items, start=1):
                yield from _arrays(f"{name} {place}", inner)
    elif isinstance(value, np.ndarray) and value.ndim == 3 and value.shape[0] == value.shape[1]:
        for layer in range(value.shape[2]):
            yield f"{name} {layer + 1}", value[:, :, layer]
    elif isinstance(value, np.ndarray):
        yield name, value
