"""The reading options."""

import re
from pathlib import Path

import pytest

from netlab import NetlabError
from netlab.io import OPTIONS, Columns, File
from netlab.io.options import Options


def test_the_docs_describe_each_option_as_the_model_does():
    docs = (Path(__file__).parents[2] / "docs/data.md").read_text(encoding="utf-8")
    section = docs.split("\n## Options\n")[1].split("\n## ")[0]
    assert dict(re.findall(r"^\| `(\w+)` \| (.*) \|$", section, re.MULTILINE)) == OPTIONS
    assert len(OPTIONS) == len(Options.model_fields) - 2  # All but `saved` and `insisted`.


def test_options_may_come_as_text():
    options = Options.of(
        {"features": 'a, "b,c",', "header": "FALSE", "delimiter": "tab", "label": 3, "schema": "s"}
    )
    assert options.columns == Columns(label="3", features=("a", "b,c"))
    assert (options.header, options.delimiter, options.schema_name) == (False, "\t", "s")


def test_given_options_win_over_saved_ones():
    saved = File("netlab.toml", b'label = "a"\nweight = "w"\n')
    options = Options.of({"label": "b", "weight": None}, [saved])
    assert options.columns == Columns(label="b", weight="w")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"header": "yes"}, "The header setting is true or false, not 'yes'."),
        ({"two_kinds": 1}, "The two_kinds setting is true or false, not 1."),
        ({"decimal": ";"}, "The decimal setting is '.' or ',', not ';'."),
        ({"delimiter": ",\n"}, r"The delimiter is one mark or 'tab', not ',\n'."),
        ({"delimiter": "x"}, "The delimiter is one mark or 'tab', not 'x'."),
        ({"saved": "x"}, "There is no option 'saved'. There are 'id', 'name',"),
    ],
)
def test_a_bad_option_is_refused_in_plain_words(given, message):
    with pytest.raises(NetlabError, match=re.escape(message)):
        Options.of(given)
