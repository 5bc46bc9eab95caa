"""A whole workspace as one zip file: its contents, and a folder of files for each network."""

import re
import zipfile
import zlib
from io import BytesIO

from netlab.errors import NetlabError
from netlab.io.files import WORKSPACE_FILE, File, base_name, require_room
from netlab.server.contents import UPLOAD_NAME, Contents, Upload
from netlab.server.workspace import Workspace

ARCHIVE_FILE = "netlab-workspace.zip"

_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError, RuntimeError)


def pack(workspace: Workspace) -> bytes:
    contents, stream = workspace.contents(), BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(WORKSPACE_FILE, contents.model_dump_json(indent=1))
        for name, upload in contents.uploads.items():
            for file in workspace.files(upload):
                archive.writestr(_member(name, file.name), file.read().data)
    return stream.getvalue()


def is_workspace(file: File) -> bool:
    try:
        with zipfile.ZipFile(BytesIO(file.data)) as archive:
            return WORKSPACE_FILE in archive.namelist()
    except _DAMAGE:
        return False


def unpack(file: File, workspace: Workspace) -> list[str]:
    """Add a packed workspace to what is there. Returns the names that its networks have now."""
    try:
        with zipfile.ZipFile(BytesIO(file.data)) as archive, workspace.changing() as contents:
            require_room(sum(member.file_size for member in archive.infolist()), file.name)
            packed = Contents.parse(archive.read(WORKSPACE_FILE))
            new_names = {}
            for name, upload in packed.uploads.items():
                # The stated digests are not trusted: caches that visitors share are keyed by them.
                upload.files = {
                    each: workspace.keep(archive.read(_member(name, each))) for each in upload.files
                }
                new_names[name] = _name_of_equal(contents, upload) or contents.add(upload, name)
            for network, columns in packed.typed.items():
                if network in new_names or not re.match(UPLOAD_NAME, network):
                    contents.add_typed(new_names.get(network, network), columns)
            return list(new_names.values())
    except _DAMAGE as error:
        raise NetlabError(f"{file.name} is damaged, so nothing was loaded from it.") from error


def _member(network: str, file_name: str) -> str:
    return f"{network}/{base_name(file_name)}"


def _name_of_equal(contents: Contents, upload: Upload) -> str | None:
    return next((name for name, other in contents.uploads.items() if other == upload), None)
