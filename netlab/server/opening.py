"""What the app opens on, as the command line chose it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from netlab.graph.network import Network

DEFAULT_DATASET = "citations"

OPENED = "files"
"""What a URL calls the files from the command line."""


@dataclass(frozen=True)
class Opening:
    """What a visitor with no link of their own sees first.

    Attributes:
        query: the settings, as in a URL. They name the network too, so that a URL is never empty
            and taken for no link.
        network: the network of the files that were named, if any were.
        paths: those files.
        options: how they were read.
    """

    query: Mapping[str, str] = field(default_factory=dict)
    network: "Network | None" = None
    paths: tuple[Path, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def default_network(self) -> str:
        return OPENED if self.network else DEFAULT_DATASET

    @property
    def sources(self) -> tuple[str, ...]:
        """The names of the files, without their folders: visitors see these."""
        return tuple(path.name for path in self.paths)

    @property
    def identity(self) -> str:
        """A digest of the paths, which stays the same when the files are edited."""
        return hashlib.sha256(repr(sorted(map(str, self.paths))).encode()).hexdigest()[:16]
