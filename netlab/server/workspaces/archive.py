"""A whole workspace as one zip file: its contents, and a folder of files for each network."""

import hashlib
import zipfile
import zlib
from collections.abc import Mapping
from io import BytesIO

from netlab._basics.errors import NetlabError
from netlab.io.files import WORKSPACE_FILE, File, base_name, require_room
from netlab.server.workspaces.contents import Contents, Upload, is_upload
from netlab.server.workspaces.workspace import Workspace

ARCHIVE_FILE = "netlab-workspace.zip"

_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError, RuntimeError)


def pack(workspace: Workspace, outside: Mapping[str, File] | None = None) -> bytes:
    """``outside`` has the file of any network that has typed labels here, but is kept elsewhere."""
    contents = workspace.contents()
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, upload in contents.uploads.items():
            for kept in workspace.files(upload):
                archive.writestr(_member(name, kept.name), kept.read().data)
        for network, file in (outside or {}).items():
            name = contents.add(Upload(files={file.name: hashlib.sha256(file.data).hexdigest()}))
            contents.add_typed(name, contents.typed.pop(network, {}))
            archive.writestr(_member(name, file.name), file.data)
        archive.writestr(WORKSPACE_FILE, contents.model_dump_json(indent=1))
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
                if network in new_names or not is_upload(network):
                    contents.add_typed(new_names.get(network, network), columns)
            return list(new_names.values())
    except _DAMAGE as error:
        raise NetlabError(f"{file.name} is damaged, so nothing was loaded from it.") from error


def _member(network: str, file_name: str) -> str:
    return f"{network}/{base_name(file_name)}"


def _name_of_equal(contents: Contents, upload: Upload) -> str | None:
    for name, other in contents.uploads.items():
        if (other.files, other.options, other.title) == (
            upload.files,
            upload.options,
            upload.title,
        ):
            return name
    return None
