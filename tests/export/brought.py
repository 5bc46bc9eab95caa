"""Tables as a user brings them, and ways to look into what netlab writes of them."""

import io
import zipfile
from xml.etree import ElementTree

import openpyxl

import netlab
from netlab import export
from netlab.io import File

NODES = """id,title,team,joined,age,zip,account,vip,height,income,x,y
a,Ann,red,2020-02-11,31,02134,9007199254740993,True,1.5,1200,10,-2.5
b,Bo,blue,2021-03-01,,10001,5,False,2,unknown,20,0.5
c,Cy,,2019-12-31,28,02134,-9223372036854775808,,1.75,900,30,1
d,Di & <Co>,red,2020-02-11,45,10001,5,True,1.5,70,40,2
"""
EDGES = """source,target,weight,type,since,note
b,a,2,calls,2019,"said ""hi"", twice"
b,a,1,calls,2020,
b,c,1,mails,2021,007
d,d,1,mails,2022,to herself
"""
ANN = {
    "title": ("string", "Ann"),
    "team": ("string", "red"),
    "joined": ("string", "2020-02-11"),
    "age": ("long", "31"),
    "zip": ("string", "02134"),
    "account": ("long", "9007199254740993"),
    "vip": ("boolean", "true"),
    "height": ("double", "1.5"),
    "income": ("string", "1200"),
    "x": ("long", "10"),
    "y": ("double", "-2.5"),
}
GRAPHS = [".graphml", ".gexf"]


def loaded(nodes=NODES, edges=EDGES, **options):
    files = File("nodes.csv", nodes.encode()), File("edges.csv", edges.encode())
    return netlab.load(*files, **{"label": "team", **options})


def again(content, suffix):
    return netlab.load(File(f"saved{suffix}", export.render(content, suffix)))


def xml(content, suffix):
    return ElementTree.fromstring(export.render(content, suffix))


def attributes(root, element):
    """The declared type and the text of each attribute of a node or an edge, in either format."""
    keys = {
        key.get("id"): (
            key.get("attr.name", key.get("title")),
            key.get("attr.type", key.get("type")),
        )
        for key in [*root.iterfind("{*}key"), *root.iterfind(".//{*}attribute")]
    }
    values = {data.get("key"): data.text for data in element.iterfind("{*}data")}
    values |= {value.get("for"): value.get("value") for value in element.iterfind(".//{*}attvalue")}
    return {keys[key][0]: (keys[key][1], text) for key, text in values.items()}


def is_directed(root):
    graph = root.find("{*}graph")
    return graph.get("edgedefault", graph.get("defaultedgetype"))


def ends(root):
    return [(edge.get("source"), edge.get("target")) for edge in root.iterfind(".//{*}edge")]


def archived(network, name):
    with zipfile.ZipFile(io.BytesIO(export.render(network, ".zip"))) as archive:
        return archive.read(name).decode("utf-8-sig")


def sheet(result):
    rows = openpyxl.load_workbook(io.BytesIO(export.render(result, ".xlsx")))["netlab"].values
    header = next(rows)
    return [dict(zip(header, row, strict=True)) for row in rows]
