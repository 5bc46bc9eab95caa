"""From a file's bytes to text."""

import codecs
import math
import re

import charset_normalizer

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.io.files import File

UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_SAMPLE_BYTES = 4096
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
# Without its mark, UTF-16 shows by the zero that goes with each letter.
_WIDE_TEXT = re.compile(rb"\x00?(?:[\t\n\r -\xff][\x00-\x06])+.?", re.DOTALL)


def decode(file: File, encoding: str | None = None) -> str:
    """A file's text, with Unix line ends. By default it is UTF-8, UTF-16 or Windows-1252."""
    limits.require_memory(8 * len(file.data), f"Reading {file.name}")
    if not encoding and is_binary(file):
        raise NetlabError(
            f"{file.name} is a binary file of a kind that netlab does not know. Open it in the "
            "program that made it, and save its tables as CSV."
        )
    text = _decode_as(file, encoding) if encoding else _decode_usual(file)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if (place := text.find("\x00")) >= 0:
        line = text.count("\n", 0, place) + 1
        raise NetlabError(
            f"{file.name}, line {line}: a NUL character. The file is not text, or needs the "
            "encoding setting."
        )
    return text


def is_binary(file: File) -> bool:
    """Whether the file starts with more control characters than a text would have."""
    sample = file.data[:_SAMPLE_BYTES]
    if sample.startswith(UTF_16_MARKS) or _WIDE_TEXT.fullmatch(sample):
        return False
    return len(_CONTROL.findall(sample)) > 1 + len(sample) / 50


def _decode_as(file: File, encoding: str) -> str:
    try:
        return file.data.decode(encoding)
    except UnicodeDecodeError as error:
        line = file.data.count(b"\n", 0, error.start) + 1
        raise NetlabError(
            f"{file.name}, line {line}: this is not text in {encoding}. Set another encoding."
        ) from error
    except (LookupError, ValueError) as error:
        raise NetlabError(
            f"{file.name} cannot be read as {encoding}: netlab knows no such encoding. "
            "Some that it knows are utf-8, cp1251 and shift_jis."
        ) from error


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
