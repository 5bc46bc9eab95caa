"""Turn whatever another library raises on a bad file into netlab's own error."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from netlab._basics.errors import NetlabError
from netlab.io.files import File, require_room


@contextmanager
def reading(file: File, kind: str) -> Iterator[None]:
    """Surround a library's reader. Formats that are zip files inside are sized first."""
    try:
        if file.data.startswith(b"PK"):
            with zipfile.ZipFile(BytesIO(file.data)) as archive:
                require_room(sum(member.file_size for member in archive.infolist()), file.name)
        yield
    except (NetlabError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in a reader written in Rust is no Exception.
        cause = " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__
        raise NetlabError(f"{file.name} cannot be read as {kind}: {cause}.") from error
