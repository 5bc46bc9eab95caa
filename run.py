"""Set netlab up in .venv with pinned libraries, then run it. It needs only Python 3.11 or newer.

python run.py                  open the app
python run.py test [OPTIONS]   run the tests, on every core
python run.py COMMAND ...      any other netlab command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install the project, unless that was done for the same folder and requirements."""
    pins = ROOT / "constraints.txt"
    wanted = f"{ROOT}{extras}".encode() + pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    receipt = ENVIRONMENT / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if not receipt.exists():
        print(f"Setting up {ENVIRONMENT}. This takes a minute or two, once.", file=sys.stderr)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "-c", pins.name, "-e", f".{extras}"]
        if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
            sys.exit("The libraries could not be installed; pip's message is above.")
        receipt.touch()


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  Anyone's Python may run this file.
        sys.exit("netlab needs Python 3.11 or newer.")
    testing = words[:1] == ["test"]
    install("[test]" if testing else "")
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "worksteal", *words[1:]]
    else:
        command = [str(PYTHON), "-m", "netlab", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)  # So that signals reach it. Windows has no such call.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
