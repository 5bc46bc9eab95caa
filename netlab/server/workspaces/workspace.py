"""A visitor's networks, column corrections and typed labels. Each change is saved at once."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from netlab._basics.errors import NetlabError
from netlab.io.files import WORKSPACE_FILE, File
from netlab.io.shape import Shape
from netlab.io.tables import file_of
from netlab.server.workspaces import shapes
from netlab.server.workspaces.contents import Contents, OptionValue, Upload, is_upload
from netlab.server.workspaces.storage import Storage, storage_for


@dataclass(frozen=True)
class KeptFile:
    """A file in a workspace. Two are equal if their names and their bytes are."""

    name: str
    digest: str
    storage: Storage = field(compare=False, repr=False)

    def read(self) -> File:
        if (data := self.storage.read(self.digest)) is None:
            raise NetlabError(f"{self.name} is missing from your workspace. Drop it again.")
        return File(self.name, data)


class Workspace:
    """Nothing is held here between calls, so all the tabs of a browser see the same."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self._lock = threading.RLock()

    def contents(self) -> Contents:
        data = self.storage.read(WORKSPACE_FILE)
        return Contents() if data is None else Contents.parse(data)

    def files(self, upload: Upload) -> tuple[KeptFile, ...]:
        return tuple(KeptFile(name, digest, self.storage) for name, digest in upload.files.items())

    @contextmanager
    def changing(self) -> Iterator[Contents]:
        """The contents, to change in place. All of the change is saved, or none of it."""
        with self._lock:
            contents = self.contents()
            try:
                yield contents
                self.storage.write(WORKSPACE_FILE, contents.model_dump_json(indent=1).encode())
            finally:
                for unused in (
                    set(self.storage.names()) - self.contents().digests - {WORKSPACE_FILE}
                ):
                    self.storage.delete(unused)

    def keep(self, data: bytes) -> str:
        """Store a file's bytes, while ``changing``. Returns their digest."""
        digest = hashlib.sha256(data).hexdigest()
        if digest not in self.storage.names():
            self.storage.write(digest, data)
        return digest

    def add(self, files: Sequence[File], name: str | None = None) -> str:
        """Make the files a network, unless one has them already. Returns the network's name."""
        with self.changing() as contents:
            new = Upload(files={})
            for file in files:
                new.add_file(file.base_name, self.keep(file.data))
            for known, upload in contents.uploads.items():
                if upload.files == new.files:
                    return known
            return contents.add(new, name)

    def merge(
        self,
        name: str,
        into: str,
        *,
        replacing: bool = False,
        check: Callable[[Upload], None] | None = None,
    ) -> None:
        """Move a network's files to another, beside or ``replacing`` any of the same name.

        ``check`` sees the joined network, and may refuse it.
        """
        with self.changing() as contents:
            moved = contents.upload(name)
            target = contents.upload(into)
            chosen = self._shapes(target)
            if replacing:
                target.files |= moved.files
                # A new version of a file that was left out is meant to be read.
                chosen = {
                    table: shape
                    for table, shape in chosen.items()
                    if shape is not Shape.LEFT_OUT or file_of(table) not in moved.files
                }
            names = {each: target.add_file(each, digest) for each, digest in moved.files.items()}
            for table, shape in self._shapes(moved).items():
                file_name = file_of(table)
                chosen[table.replace(file_name, names.get(file_name, file_name), 1)] = shape
            target.correct(moved.options | target.options | shapes.as_options(chosen))
            self._drop_stale_shapes(target)
            if check:
                check(target)
            contents.add_typed(into, contents.typed.pop(name, {}))
            del contents.uploads[name]

    def _shapes(self, upload: Upload) -> dict[str, Shape]:
        if upload.options.keys().isdisjoint(shapes.OPTIONS):
            return {}
        return shapes.chosen_in([file.read() for file in self.files(upload)], upload.options)

    def _drop_stale_shapes(self, upload: Upload) -> None:
        """Forget the shapes of tables that are gone, whose names would be refused."""
        upload.correct(shapes.as_options(self._shapes(upload)))

    def correct(self, name: str, /, **options: OptionValue | None) -> None:
        """Set options for reading a network's files. None leaves one to be guessed."""
        with self.changing() as contents:
            contents.upload(name).correct(options)

    def rename(self, name: str, title: str) -> None:
        with self.changing() as contents:
            contents.upload(name).title = " ".join(title.split())

    def keep_view(self, name: str, view: dict[str, str]) -> None:
        with self.changing() as contents:
            contents.upload(name).view = view

    def remove_file(self, name: str, file_name: str) -> None:
        with self.changing() as contents:
            upload = contents.upload(name)
            upload.files.pop(file_name, None)
            self._drop_stale_shapes(upload)

    def remove(self, name: str) -> None:
        with self.changing() as contents:
            contents.uploads.pop(name, None)
            contents.typed.pop(name, None)

    @contextmanager
    def typing(self, network: str, column: str) -> Iterator[list[str]]:
        """The labels that were typed for one label column of any network, to change in place."""
        with self.changing() as contents:
            if is_upload(network):
                contents.upload(network)  # Another tab may have removed it.
            yield contents.typed.setdefault(network, {}).setdefault(column, [])

    def forget(self) -> None:
        with self._lock:
            self.storage.clear()


_OPEN: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
_OPENING = threading.Lock()


def workspace_of(token: str, address: str | None) -> Workspace:
    """The workspace of the browser with this token. Its tabs share one, and so one lock."""
    with _OPENING:
        return _OPEN.setdefault(token, Workspace(storage_for(token, address)))
