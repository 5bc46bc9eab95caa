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


def as_python(origin: Origin, *configurations: Settings) -> str:
    """A script that loads the network, and prints each configuration's scores."""
    reading = {name: value for name, value in origin.options.items() if value is not None}
    lines = [
        "import netlab",
        "",
        f"network = netlab.load({_arguments(*origin.sources, **reading)})",
    ]
    for variable, settings in zip(("result", "rival"), configurations, strict=False):
        changed = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in settings.changed().items()
            if name != "method"
        }
        lines += [
            f"{variable} = netlab.classify(network, {_arguments(settings.method, **changed)})",
            f"print({variable}.scores)",
        ]
    return "\n".join(lines) + "\n"


def as_command(origin: Origin, *configurations: Settings) -> str:
    """A line for each configuration, for a POSIX shell."""
    return "\n".join(_command(origin, settings) for settings in configurations)


def _command(origin: Origin, settings: Settings) -> str:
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
