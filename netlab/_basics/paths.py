"""Where netlab's own files are, and paths as people type them."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
SAMPLE_DATA = APP_ROOT / "sample_data"


def expanded(path: str | Path) -> Path:
    """The path with ``~`` or ``~user`` as a home folder. Any other tilde is part of a name."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for ~out.csv)
