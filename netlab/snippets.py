"""An experiment as Python, or as a command, that gives the same numbers."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from netlab.settings import Settings, as_text

_FLAGS = ("method", "lc", "ratio", "label", "edges", "seed")


@dataclass(frozen=True)
class Origin:
    """What ``netlab.load`` was given: a name or the names of files, and reading options."""

    sources: tuple[str, ...]
    options: Mapping[str, Any] = field(default_factory=dict)


def as_python(origin: Origin, settings: Settings) -> str:
    changed = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in settings.changed().items()
    }
    changed.pop("method", None)
    reading = {name: value for name, value in origin.options.items() if value is not None}
    return (
        "import netlab\n\n"
        f"network = netlab.load({_arguments(*origin.sources, **reading)})\n"
        f"result = netlab.classify(network, {_arguments(settings.method, **changed)})\n"
        "print(result.scores)\n"
    )


def as_command(origin: Origin, settings: Settings) -> str:
    """For a POSIX shell."""
    texts = {name: as_text(value) for name, value in origin.options.items() if value is not None}
    words = [
        "netlab",
        "classify",
        *(f"./{name}" if name.startswith("-") else name for name in origin.sources),
    ]
    for name, text in (texts | settings.texts("method")).items():
        words += [f"--{name}", text] if name in _FLAGS else ["--set", f"{name}={text}"]
    return shlex.join(words)


def _arguments(*positional: str, **named: Any) -> str:
    return ", ".join(
        [*map(repr, positional), *(f"{name}={value!r}" for name, value in named.items())]
    )
