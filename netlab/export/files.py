"""Files that are written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from netlab.errors import NetlabError


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of the file only once it is complete."""
    path = path.resolve()
    special = path.exists() and not path.is_file()  # Such as /dev/null, which must not be replaced.
    draft = path if special else path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
        if not special:
            draft.replace(path)
    except OSError as error:
        raise NetlabError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        if not special and draft.exists():
            draft.unlink()
