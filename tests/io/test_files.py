"""Folders, archives, and the LINQS and NetKit formats."""

import gzip
import shutil
from dataclasses import replace

import pytest

import netlab
from netlab import NetlabError
from netlab._basics import limits
from netlab._basics.paths import SAMPLE_DATA
from netlab.io import File

SCHEMA = """@nodetype Person
@attribute Name KEY
@attribute Region {{NA, EU}}
@nodedata {nodes}
@edgetype Knows Person Person
@edgedata knows.rn
"""


@pytest.fixture(params=["zip", "tar", "gztar"])
def archive(request, tmp_path):
    return tmp_path / shutil.make_archive(tmp_path / "net", request.param, SAMPLE_DATA, "aarhus")


def test_an_archive_reads_like_its_folder_on_disk_or_uploaded(archive):
    upload = File(archive.name, archive.read_bytes())
    # The notes differ, as they name the files by their place in the archive.
    networks = [replace(netlab.load(source), notes=()) for source in (archive, upload, "aarhus")]
    assert len({network.fingerprint for network in networks}) == 1


def test_an_archive_past_the_limit_is_refused(archive, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 9_000)
    with pytest.raises(NetlabError, match=r"limit of .* unpacked"):
        netlab.load(File(archive.name, archive.read_bytes()))


def test_a_truncated_archive_is_a_netlab_error(archive):
    with pytest.raises(NetlabError, match="damaged"):
        netlab.load(File(archive.name, archive.read_bytes()[:300]))


def test_gzip_is_read_up_to_the_limit(load, links, monkeypatch):
    files = {"edges.txt.gz": gzip.compress(b"a b\n" * 1000)}
    assert links(load(files=files)) == {("a", "b"): 1000}
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 3_999)
    with pytest.raises(NetlabError, match="unpacked"):
        load(files=files)


def test_another_format_is_not_taken_for_a_table(load):
    with pytest.raises(NetlabError, match="is a PDF document"):
        load(files={"paper.pdf": "a b\n"})


def test_linqs_lists_the_cited_paper_first(load, labels, links):
    network = load(files={"n.content": "a\t1\t0\tx\nb\t0\t2\ty\n", "n.cites": "a\tb\na\tgone\n"})
    assert labels(network) == {"a": "x", "b": "y"}
    assert links(network, "cite") == {("b", "a"): 1}
    assert network.features.values.toarray().tolist() == [[1, 0], [0, 2]]
    assert "n.cites: 1 line naming an absent paper dropped" in network.notes


def test_a_short_linqs_line_is_named(load):
    with pytest.raises(NetlabError, match="line 3: 3 fields, not 4"):
        load(files={"n.content": "a 1 0 x\nb 0 1 y\nc 1 x\n"})


@pytest.mark.parametrize("schema", [{"s.arff": SCHEMA.format(nodes="C:\\old\\people.csv")}, {}])
def test_netkit_files_with_or_without_a_schema(schema, load, labels, links):
    network = load(files={**schema, "people.csv": "a,NA\nb,EU\n", "knows.rn": "a b 2\n"})
    assert labels(network) == {"a": "NA" if schema else None, "b": "EU"}
    assert links(network) == {("a", "b"): 2}


def test_a_path_in_a_schema_is_never_followed(tmp_path, monkeypatch):
    (tmp_path / "people.csv").write_text("a,NA\nb,EU\n")
    schema = tmp_path / "net" / "s.arff"
    schema.parent.mkdir()
    schema.write_text(SCHEMA.format(nodes=tmp_path / "people.csv"))
    monkeypatch.chdir(tmp_path)
    for source in (schema, File(str(tmp_path / "s.arff"), schema.read_bytes())):
        with pytest.raises(NetlabError, match=r"needs people\.csv"):
            netlab.load(source)


def test_netkit_s_own_example(shared):
    network = netlab.load(shared / "data/formats/netkit-examples/goodbad-schema.arff")
    assert (network.label, network.classes, list(network.edges)) == (
        "Behaviour",
        ("Bad", "Good"),
        ["Linked"],
    )


@pytest.mark.parametrize("schema", ["schema.arff", "movie.arff"])
def test_netkit_s_example_with_several_node_types(schema, shared, labels):
    network = netlab.load(shared / "data/formats/netkit-examples" / schema, label="genre")
    assert list(network.edges) == ["HasActor", "ProducedBy", "ActsWith"]
    assert (labels(network)["Terminator"], labels(network)["MJM"]) == ("Action", None)
    assert network.attributes["BirthYear"][network.ids.get_loc("DannyDeVito")] == 1944


def test_an_archive_of_several_schemas_needs_a_choice(shared):
    with pytest.raises(NetlabError, match=r"cora_all\.arff"):
        netlab.load(shared / "data/netkit/cora.zip")
    assert (
        len(netlab.load(shared / "data/netkit/cora.zip", schema="cora_cite").edges["citation"])
        == 11_258
    )
