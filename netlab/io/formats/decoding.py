"""From a file's bytes to text."""

import math

import charset_normalizer

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.io.files import File


def decode(file: File, encoding: str | None = None) -> str:
    """A file's text, with Unix line ends. By default it is UTF-8, UTF-16 or Windows-1252."""
    limits.require_memory(8 * len(file.data), f"Reading {file.name}")
    text = _decode_as(file, encoding) if encoding else _decode_usual(file)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if (place := text.find("\x00")) >= 0:
        line = text.count("\n", 0, place) + 1
        raise NetlabError(
            f"{file.name}, line {line}: a NUL character. The file is not text, or needs the "
            "encoding setting."
        )
    return text


def _decode_as(file: File, encoding: str) -> str:
    try:
        return file.data.decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise NetlabError(f"{file.name} cannot be read as {encoding}: {error}.") from error


def _decode_usual(file: File) -> str:
    # Ids are not prose: judged by how likely its letters are, Søren comes out as Sřren or SÃ¸ren.
    # With a sample of one byte to judge, the library goes by which encodings are valid.
    match = charset_normalizer.from_bytes(
        file.data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise NetlabError(
            f"{file.name} is not text in UTF-8, UTF-16 or Windows-1252. If it is text, "
            "name its encoding in the encoding setting."
        )
    return str(match)
