"""What a workspace holds, and the versioned form in which that is stored."""

import itertools
import json
from typing import Annotated, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from netlab.errors import NetlabError

FORMAT = 1
UPLOAD_NAME = r"^upload(-[1-9]\d{0,5})?$"
"""What links call a visitor's networks. Such a name says nothing about the files."""

Digest: TypeAlias = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
OptionValue: TypeAlias = str | bool | list[str]


class Upload(BaseModel):
    """One of a visitor's networks.

    Attributes:
        files: the SHA-256 digest of each file, by the file's name.
        options: the visitor's corrections, as options of ``netlab.load``.
        title: the name that the visitor gave it, if any.
    """

    model_config = ConfigDict(extra="forbid")

    files: dict[str, Digest]
    options: dict[str, OptionValue] = {}
    title: str = ""

    @property
    def shown_title(self) -> str:
        names = list(self.files)
        if len(names) > 3:
            names[2:] = [f"{len(names) - 2} more"]
        return self.title or " + ".join(names)


class Contents(BaseModel):
    """Everything in a workspace but the bytes of its files.

    Attributes:
        uploads: the visitor's networks, by the name that links use.
        typed: labels as ``id=class``, oldest first, by network and then by label column.
    """

    model_config = ConfigDict(extra="forbid")

    format: int = FORMAT
    uploads: dict[Annotated[str, Field(pattern=UPLOAD_NAME)], Upload] = {}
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
        numbered = (f"upload-{number}" for number in itertools.count(2))
        candidates = itertools.chain([name or "upload", "upload"], numbered)
        name = next(each for each in candidates if each not in self.uploads)
        self.uploads[name] = upload
        return name

    def add_typed(self, network: str, columns: dict[str, list[str]]) -> None:
        """Take in labels from elsewhere. Where both label a node, those already here win."""
        for column, labels in columns.items():
            own = self.typed.setdefault(network, {}).setdefault(column, [])
            present = set(own)
            own[:0] = [label for label in labels if label not in present]
