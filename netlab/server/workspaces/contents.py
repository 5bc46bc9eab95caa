"""What a workspace holds, and the versioned form in which that is stored."""

import json
import re
import secrets
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Annotated, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from netlab._basics.errors import NetlabError

FORMAT = 1
_UPLOAD_NAME = r"^upload(-[0-9a-f]{8})?$"
"""What links call a visitor's networks. The name is random, so it never leads to another one."""

Digest: TypeAlias = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
OptionValue: TypeAlias = str | bool | list[str]


def is_upload(name: str) -> bool:
    """Whether a link's name for a network is that of an upload, in this workspace or another."""
    return re.match(_UPLOAD_NAME, name) is not None


class Upload(BaseModel):
    """One of a visitor's networks.

    Attributes:
        files: the SHA-256 digest of each file, by the file's name.
        options: the visitor's corrections, as options of ``netlab.load``.
        title: the name that the visitor gave it, if any.
        view: the label column and the edge types that it was last used with, as in a URL.
    """

    model_config = ConfigDict(extra="forbid")

    files: dict[str, Digest]
    options: dict[str, OptionValue] = {}
    title: str = ""
    view: dict[str, str] = {}

    @property
    def shown_title(self) -> str:
        names = list(self.files)
        if len(names) > 3:
            names[2:] = [f"{len(names) - 2} more"]
        return self.title or " + ".join(names)

    def add_file(self, name: str, digest: str) -> str:
        """Add a file beside the others. Returns its name: ``edges (2).csv``, if its own is taken."""
        path = PurePosixPath(name)
        number = 1
        while self.files.setdefault(name, digest) != digest:
            number += 1
            name = f"{path.stem} ({number}){path.suffix}"
        return name

    def correct(self, options: Mapping[str, OptionValue | None]) -> None:
        """Set some options. None leaves one to be guessed."""
        merged = {**self.options, **options}
        self.options = {name: value for name, value in merged.items() if value is not None}


class Contents(BaseModel):
    """Everything in a workspace but the bytes of its files.

    Attributes:
        uploads: the visitor's networks, by the name that links use.
        typed: labels as ``id=class``, oldest first, by network and then by label column.
    """

    model_config = ConfigDict(extra="forbid")

    format: int = FORMAT
    uploads: dict[Annotated[str, Field(pattern=_UPLOAD_NAME)], Upload] = {}
    typed: dict[str, dict[str, list[str]]] = {}

    @classmethod
    def parse(cls, data: bytes) -> Self:
        try:
            stored = json.loads(data)
            version = stored["format"]
            if version == FORMAT:
                return cls.model_validate(stored)
        except (ValidationError, ValueError, TypeError, KeyError, RecursionError):
            raise NetlabError("The workspace is damaged, and cannot be read.") from None
        raise NetlabError(
            f"The workspace has format {version}, and this netlab reads format {FORMAT}. "
            "Upgrade netlab to open it."
        )

    @property
    def digests(self) -> set[str]:
        return {digest for upload in self.uploads.values() for digest in upload.files.values()}

    @property
    def typed_count(self) -> int:
        return sum(len(labels) for columns in self.typed.values() for labels in columns.values())

    def upload(self, name: str) -> Upload:
        if name not in self.uploads:
            raise NetlabError("That network is no longer in your workspace.")
        return self.uploads[name]

    def add(self, upload: Upload, name: str | None = None) -> str:
        """Add a network, under this name if that is free. Returns the name that it got."""
        while name is None or name in self.uploads:
            name = f"upload-{secrets.token_hex(4)}"
        self.uploads[name] = upload
        return name

    def add_typed(self, network: str, columns: dict[str, list[str]]) -> None:
        """Take in labels from elsewhere. Where both label a node, those already here win."""
        for column, labels in columns.items():
            own = self.typed.setdefault(network, {}).setdefault(column, [])
            present = set(own)
            own[:0] = [label for label in labels if label not in present]
