"""A script that reads a MATLAB file from its input, and writes a sound copy to its output.

SciPy's reader can crash on a damaged file, which in the app would end every visitor's session.
So the file as it came is read only here, in a process of its own.
"""

import sys
from contextlib import suppress
from io import BytesIO

from scipy.io import loadmat, savemat
from scipy.io.matlab import MatWriteError

_HEADER_BYTES = 128


def copy(data: bytes) -> bytes:
    header = BytesIO()
    savemat(header, {})
    pieces = [header.getvalue()]
    for name, value in loadmat(BytesIO(data), spmatrix=False).items():
        # What SciPy cannot write, such as a function or an object, is no array.
        with suppress(MatWriteError, TypeError):
            savemat(piece := BytesIO(), {name: value}, long_field_names=True)
            pieces.append(piece.getvalue()[_HEADER_BYTES:])
    return b"".join(pieces)


if __name__ == "__main__":
    sys.stdout.buffer.write(copy(sys.stdin.buffer.read()))
