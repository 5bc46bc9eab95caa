"""The papers' benchmark networks: where their archives are, and how NetKit's are put together."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from netlab.datasets.downloads import Archive
from netlab.graph.edges import Edges
from netlab.graph.network import Network
from netlab.io.build.assembly import assemble
from netlab.io.files import File
from netlab.io.formats import linqs, netkit
from netlab.io.formats.decoding import decode
from netlab.io.options import Options
from netlab.io.reading import settle
from netlab.io.tables import Tables

LINQS_SITE = "https://linqs-data.soe.ucsc.edu/public/lbc/"
NETKIT_SITE = (
    "https://raw.githubusercontent.com/Reveret/DataMining/"
    "59012f2b9b1435f0616d737d5e34a31a838faf42/graph_mining/SRL%20Kit/"
)

# imdb_all.rn is four edge types, one after another, of this many lines each.
_IMDB_LINES = {"actors": 24_177, "directors": 413, "producers": 6_574, "prodco": 20_317}


def archive(name: str) -> Archive:
    """The archive at this place in the cache, such as ``linqs/cora.tgz``.

    The LINQS archives circulate in several packings, so their members are what is verified.
    """
    lines = Path(__file__).with_name("SHA256SUMS").read_text().splitlines()
    checksums = {
        Path(path).name: checksum
        for checksum, path in map(str.split, lines)
        if path.startswith(name)
    }
    path = Path(name)
    site = LINQS_SITE if path.parent.name == "linqs" else f"{NETKIT_SITE}{path.stem}/"
    return Archive(name, site + path.name, checksums)


def linqs_network(files: Sequence[File], options: Options) -> Network:
    return assemble(settle(linqs.read(files, options), options))


def cora(files: Sequence[File], options: Options) -> Network:
    """NetKit's Cora. The shared authors are what ``cora_all`` adds to the citations."""
    tables = _together(files, {"cite": "cora_cite", "author": "cora_all"})
    network = _assemble(tables, options, default="cite")
    cite, both = network.edges.values()
    author = Edges.from_matrix(sparse.triu(both.adjacency - cite.adjacency), directed=False)
    return replace(network, edges={"cite": cite, "author": author})


def imdb(files: Sequence[File], options: Options) -> Network:
    """NetKit's IMDb, with its one file of edges split into types, and with the films' titles."""
    tables = _together(files, {"all": "imdb_all"})
    (edges,) = tables.edges
    nodes = tables.nodes
    assert nodes is not None
    types = pa.array(np.repeat(list(_IMDB_LINES), list(_IMDB_LINES.values())))
    listing = next(file for file in files if file.base_name == "imdb-titles.txt")
    films = [line.split("|") for line in decode(listing, "cp1252").splitlines()]
    titles = {key: f"{title} ({year})" for key, title, year in films}
    names = pa.array([titles[key] for key in nodes.text("id").to_pylist()])
    tables = replace(
        tables,
        nodes=replace(nodes, cells=nodes.cells.append_column("title", names)),
        edges=(replace(edges, cells=edges.cells.append_column("type", types), directed=False),),
    )
    return _assemble(tables, options, default="prodco")


def webkb(university: str, files: Sequence[File], options: Options) -> Network:
    """One university of NetKit's WebKB, with a second label column: student or other.

    Each label column gives the other away, so neither features nor edges are made from them.
    """
    stem = f"WebKB-{university}"
    tables = _together(files, {"cocite": f"{stem}-cocite", "hyperlink": f"{stem}-link1"})
    nodes = tables.nodes
    assert nodes is not None
    student = pc.if_else(pc.equal(nodes.text("class"), "student"), "student", "other")
    nodes = replace(nodes, cells=nodes.cells.append_column("student", student))
    network = _assemble(replace(tables, nodes=nodes), options, default="cocite")
    both = tuple(network.label_columns.values())
    background = replace(
        network.background, label_sources=dict.fromkeys(network.label_columns, both)
    )
    return replace(network, feature_columns=(), background=background)


def _together(files: Sequence[File], schemas: dict[str, str]) -> Tables:
    """Schemas over the same nodes as one network, with an edge type for each."""
    parts = {
        name: netkit.read(files, Options.of({"schema": schema})) for name, schema in schemas.items()
    }
    edges = tuple(replace(part.edges[0], edge_type=name) for name, part in parts.items())
    return replace(next(iter(parts.values())), edges=edges)


def _assemble(tables: Tables, options: Options, default: str) -> Network:
    return assemble(settle(replace(tables, default_edges=(default,)), options))
