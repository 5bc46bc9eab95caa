"""Where the app and the samples are: inside an installed package, or beside a checkout's."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
SAMPLE_DATA = APP_ROOT / "sample_data"
