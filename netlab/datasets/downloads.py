"""The cache of benchmark archives, which are downloaded on first use."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from netlab._basics.errors import NetlabError
from netlab._basics.paths import expanded
from netlab._basics.progress import Progress
from netlab.io.files import File
from netlab.io.sources import gather


def cache_folder() -> Path:
    return expanded(os.environ.get("NETLAB_DATA") or platformdirs.user_cache_dir("netlab"))


@dataclass(frozen=True)
class Archive:
    """An archive's place in the cache, its address, and SHA-256 sums of it or of its members."""

    name: str
    url: str
    checksums: Mapping[str, str]

    @property
    def path(self) -> Path:
        return cache_folder() / self.name

    def files(self, progress: Progress | None = None) -> list[File]:
        """The verified members, downloaded first unless the archive is in the cache."""
        if self.path.is_file():
            return self._verified(self.path, f"Delete {self.path} to download it again.")
        import pooch  # Only the first use of a benchmark needs an HTTP client.

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # The archive enters the cache only once it is whole and verified.
            with TemporaryDirectory(dir=self.path.parent) as folder:
                download = Path(folder, self.path.name)
                bar = _ProgressBar(progress) if progress else False
                pooch.HTTPDownloader(progressbar=bar, chunk_size=2**14)(self.url, download, None)
                files = self._verified(download, f"It came from {self.url}, and was not kept.")
                download.replace(self.path)
        except OSError as error:
            cause = error.strerror or "the server is out of reach or does not have it"
            raise NetlabError(
                f"{self.path.name} could not be downloaded: {cause}. Get it from {self.url} and "
                f"save it as {self.path}, or set NETLAB_DATA to a folder that holds {self.name}."
            ) from error
        return files

    def _verified(self, path: Path, advice: str) -> list[File]:
        try:
            members = gather([path])
        except NetlabError:
            members = []
        found = {file.base_name: file.data for file in members} | {path.name: path.read_bytes()}
        for name, checksum in self.checksums.items():
            if not members or hashlib.sha256(found.get(name, b"")).hexdigest() != checksum:
                raise NetlabError(f"{self.name} fails its checksum, at {name}. {advice}")
        if path.name in self.checksums:
            return members
        return [file for file in members if file.base_name in self.checksums]


@dataclass
class _ProgressBar:
    """The part of tqdm's interface that pooch drives."""

    report: Progress
    total: int = 0
    done: int = 0

    def update(self, size: int) -> None:
        # Pooch counts the last chunk as a whole one, and ends by reporting the total again.
        self.done += size
        self.report(min(self.done, self.total or self.done), self.total)

    def reset(self) -> None:
        pass

    def close(self) -> None:
        pass
