"""Text in the encodings that need no option."""

import pytest

from netlab import NetlabError
from netlab.io import File
from netlab.io.formats.decoding import decode

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_short_files_are_decoded_exactly(encoding):
    for word in ["Søren", "José", "é", "€", "’s", "“a”", "¬"]:
        for text in (word, f"{word},a\n", f"id,name\na,x{word}\n", f"# coding: koi8-r\n{word}"):
            assert decode(File("a.csv", text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_one_accent_at_the_end_of_a_long_file_is_decoded_exactly(encoding):
    padding = "a,b\n" * 3_000_000  # The library takes short cuts past 10 MB.
    assert decode(File("a.csv", f"{padding}Søren".encode(encoding)))[-6:] == "\nSøren"


def test_bytes_in_none_of_the_encodings_ask_for_the_option():
    with pytest.raises(NetlabError, match="name its encoding"):
        decode(File("a.csv", b"a,\x81\n"))
