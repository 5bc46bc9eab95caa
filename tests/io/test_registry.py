"""The table of formats."""

import gzip
from pathlib import Path

import pyarrow as pa
import pytest

import netlab
from netlab import NetlabError
from netlab.io import File
from netlab.io.formats import registry
from netlab.io.shape import Shape
from netlab.io.tables import Table
from netlab.server.workspaces.belonging import are_one_format, refusal


def read_arrows(file, options):
    """A made-up format, whose columns' names would make a table of nodes."""
    sources, targets = zip(*(pair.split("->") for pair in file.data.decode().split()), strict=True)
    return [Table(file.name, pa.table({"id": sources, "class": targets}), str)]


@pytest.fixture
def add_arrows(monkeypatch):
    entry = registry.TableFormat(
        "Arrows", (".arrows",), read_arrows, holds=Shape.EDGES, is_part=True
    )
    return lambda: monkeypatch.setattr(registry, "FORMATS", [*registry.FORMATS, entry])


def test_one_entry_adds_a_format_to_folders_and_archives(add_arrows, tmp_path, links):
    (tmp_path / "net.arrows").write_text("a->b b->c")
    with pytest.raises(NetlabError, match="holds no data file"):
        netlab.load(tmp_path)
    add_arrows()
    for source in (tmp_path, File("NET.ARROWS.gz", gzip.compress(b"a->b b->c"))):
        assert links(netlab.load(source)) == {("a", "b"): 1, ("b", "c"): 1}


def test_one_entry_adds_a_format_to_the_app(add_arrows):
    arrows, nodes = File("net.arrows", b"\x00->b"), File("net.csv", b"id\nb\n")

    def what_the_app_sees():
        listed = "Arrows" in registry.titles()
        return listed, refusal(arrows) is None, are_one_format([arrows], [nodes])

    assert what_the_app_sees() == (False, False, False)
    add_arrows()
    assert what_the_app_sees() == (True, True, True)


def test_no_suffix_is_listed_twice():
    suffixes = [suffix for entry in registry.FORMATS for suffix in entry.suffixes]
    assert len(set(suffixes)) == len(suffixes)


def test_the_docs_name_every_suffix():
    docs = (Path(__file__).parents[2] / "docs/data.md").read_text(encoding="utf-8")
    assert [suffix for suffix in registry.data_suffixes() if f"`{suffix}`" not in docs] == []
