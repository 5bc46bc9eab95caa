"""What is wrong with a file, in netlab's words and never in those of another library."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from netlab._basics.errors import NetlabError
from netlab.io.files import File, require_room


class Malformed(Exception):
    """A fault that one of netlab's readers found. ``reading`` adds the file and its format."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


@contextmanager
def reading(file: File, kind: str) -> Iterator[None]:
    """Surround a reader. Formats that are zip files inside are sized first."""
    try:
        if file.data.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(BytesIO(file.data)) as archive:
                require_room(sum(member.file_size for member in archive.infolist()), file.name)
        yield
    except (NetlabError, KeyboardInterrupt, SystemExit):
        raise
    except MemoryError as error:
        raise NetlabError(f"Reading {file.name} needs more memory than is free.") from error
    except Malformed as error:
        raise _refusal(file, kind, error.line, str(error)) from error
    except BaseException as error:  # A panic in a reader written in Rust is no Exception.
        line = re.search(r"(?i)\bline (\d+)", str(error))
        cause = "it is damaged, cut short or of another kind. Save or download it again"
        raise _refusal(file, kind, int(line[1]) if line else None, cause) from error


def _refusal(file: File, kind: str, line: int | None, cause: str) -> NetlabError:
    place = f" at line {line}" if line else ""
    return NetlabError(f"{file.name} cannot be read as {kind}{place}: {cause}.")
