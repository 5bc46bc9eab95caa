"""Files of kinds that netlab does not read, and files whose suffix misleads."""

import gzip
import io
import pickle
import random
import shutil
import zipfile

import openpyxl
import pytest

import netlab
from netlab import NetlabError
from netlab.io import File
from netlab.io.sources import gather


def zipped(*names):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in names:
            archive.writestr(name, "x")
    return stream.getvalue()


def workbook():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in (["source", "target"], ["a", "b"]):
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


DOT = b'// Made by hand\ndigraph "G 1" {\n a -> b;\n}\n'
LABELS = b"id,team\na,red\nb,blue\n"
GRAPHML = b'<graphml><graph edgedefault="directed"><node id="a"/><node id="b"/><edge source="a" target="b"/></graph></graphml>'
KINDS = {
    "Graphviz": DOT,
    "UCINET DL": "DL n=6\nformat = edgelist1\ndata:\n1 2\n".encode("utf-16"),
    "VNA": b"*Node data\nID team\n",
    "Gephi project": zipped("Project_xml", "Workspace_1_xml"),
    "Cytoscape session": zipped("CytoscapeSession-2020/3.0.0.version"),
    "XGMML": b'<?xml version="1.0"?>\n<graph label="g" xmlns="http://www.cs.rpi.edu/XGMML">',
    "R data": b"RDX3\nX\n\0\0\0\3",
    "Stata": b"<stata_dta><header>",
    "SPSS": b"$FL2@(#) IBM SPSS",
    "Word": zipped("[Content_Types].xml", "word/document.xml"),
    "PDF": b"%PDF-1.7\n",
    "HTML": b"\n<!DOCTYPE html>\n<html>",
    "image": b"\x89PNG\r\n\x1a\n\0\0",
    "SQLite": b"SQLite format 3\0",
    "NumPy array": b"\x93NUMPY\1\0",
    "pickle": pickle.dumps({}),
    "version 7.3": b"MATLAB 7.3 MAT-file, Platform",
    "XML of another kind": b'<?xml version="1.0"?><people/>',
    "an archive": gzip.compress(LABELS),
    "binary file": random.Random(0).randbytes(500),
}


@pytest.mark.parametrize("name", ["data.csv", "data"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_file_s_kind_is_named_whatever_it_is_called(kind, name):
    with pytest.raises(NetlabError, match=f"^{name} is .*{kind}"):
        netlab.load(File(name, KINDS[kind]))


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("g.rds", gzip.compress(b"X\n\0\0\0\3"), "is an R data file"),
        ("g.##h", b"\0\1", "is a UCINET data set"),
        ("g.mat", KINDS["version 7.3"], "option -v7"),
        ("g.mat", b"0 1\n1 0\n", "is text"),
        ("edges.graphml", b"", "is empty"),
        ("g.xls", b"<html><table>", "is an HTML page"),
        ("g.zip", KINDS["HTML"], "is an HTML page"),
        ("g.csv", zipped("edges.npy"), "End its name in .npz"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_the_suffix_and_the_content_are_weighed_together(name, data, message):
    with pytest.raises(NetlabError, match=message):
        netlab.load(File(name, data))


@pytest.mark.parametrize(
    "data",
    [
        workbook(),
        GRAPHML,
        b"% Why\n*Vertices 2\n1 a\n2 b\n*Arcs\n1 2\n",
        b'Creator "x"\ngraph [ directed 1 node [ id a ] node [ id b ] edge [ source a target b ] ]',
        b'{"links": [{"source": "a", "target": "b"}]}',
    ],
    ids=["Excel", "GraphML", "Pajek", "GML", "JSON"],
)
def test_a_format_that_netlab_reads_is_read_under_any_name(data, load, links):
    assert links(load(files={"data.txt": data})) == {("a", "b"): 1}


@pytest.mark.parametrize("first", ["BMW", "DL", "graph", "PK", "PAR1", "<a>", "X"])
def test_an_id_that_starts_like_a_signature_is_an_id(first, load, links):
    assert (first, "n") in links(load(files={"g.edges": f"{first} n\nn {first}\n"}))


@pytest.fixture(params=["folder", "zip", "gztar"])
def holding(request, tmp_path):
    """A folder or an archive with these files."""

    def holding(files):
        (folder := tmp_path / "net").mkdir()
        for name, data in files.items():
            (folder / name).write_bytes(data)
        if request.param == "folder":
            return folder
        return shutil.make_archive(tmp_path / "all", request.param, folder)

    return holding


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.png": KINDS["image"], "g.dot": DOT}, "g.dot is a Graphviz"),
        ({"paper.docx": KINDS["Word"]}, "paper.docx is a Word"),
        ({"g": DOT, "labels.csv": LABELS}, "g is a Graphviz.*To read labels.csv without it"),
        ({"out.club": b"1 2\n"}, "give it by itself: 'out.club'"),
    ],
)
def test_a_file_that_would_be_the_network_is_named(files, message, holding):
    with pytest.raises(NetlabError, match=message):
        netlab.load(holding(files))


def test_a_project_beside_its_export_gets_a_remark(holding):
    files = {"calls.csv": b"source,target\na,b\n", "g.gephi": KINDS["Gephi project"]}
    assert "'g.gephi'" in " ".join(netlab.load(holding(files)).remarks)


def test_a_graph_with_another_suffix_goes_with_its_labels(holding, links):
    network = netlab.load(holding({"g.xml": GRAPHML, "labels.csv": LABELS}))
    assert (network.label, links(network)) == ("team", {("a", "b"): 1})


def test_an_empty_file_is_passed_over_unless_it_is_named_for_edges(holding):
    files = {"edges.csv": b"", "g.ncol": b"", "nodes.csv": LABELS, "predictions.csv": b""}
    names = {file.name for file in gather([holding(files)])}
    assert names == {"edges.csv", "g.ncol", "nodes.csv"}


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"a.csv": b"a,b\n\xff,c\n"}, {"encoding": "utf-8"}, "line 2: this is not text in utf-8"),
        ({"a.csv": LABELS}, {"encoding": "klingon"}, "no such encoding"),
        ({"a.csv": "a,b\n".encode("utf-16-le")}, {}, "encoding setting"),
        ({"a.csv": LABELS, "netlab.toml": "\nlabel = team\n"}, {}, "line 2: the saved options"),
        ({"a.csv": LABELS, "netlab.toml": "[node_columns]\nunlisted = -1"}, {}, "unlisted cannot"),
    ],
)
def test_a_library_s_error_is_put_in_netlab_s_words(files, options, message, load):
    with pytest.raises(NetlabError, match=message):
        load(files=files, **options)
