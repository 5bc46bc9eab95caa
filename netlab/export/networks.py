"""A network, with or without predictions, as files for netlab, Gephi or Cytoscape."""

import json
import re
import zipfile
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from netlab import limits
from netlab.arrays import row_of_entries
from netlab.errors import NetlabError, listing
from netlab.export.tables import write_guarded_csv
from netlab.io.files import SETTINGS_FILE
from netlab.labels import MISSING_WORDS
from netlab.layout import layout
from netlab.network import Network
from netlab.result import Result
from netlab.task import combined

MOST_GRAPH_NODES = 200_000
MOST_GRAPH_EDGES = 2_000_000

_POINTS_APART = 30
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def node_table(network: Network) -> pd.DataFrame:
    """One row a node: its id, any name, then the label columns, attributes and other features."""
    columns = dict(network.attributes.items())
    for name, labels in network.label_columns.items():
        if name == network.label or name not in columns:
            columns[name] = pd.array([*map(str, labels.classes), None], "str")[labels.codes]
    if content := network.content:
        limits.require_memory(32 * len(network) * len(content.names), "Writing the features")
        columns |= dict(zip(content.names, content.values.toarray().T, strict=True))
    start = network.identify(np.arange(len(network)))
    start.columns = pd.Index([_free(name, columns) for name in start])
    return pd.concat([start, pd.DataFrame(columns)], axis=1)


def edge_table(network: Network) -> pd.DataFrame:
    """One row a link, in its own direction; an undirected edge is a row each way."""
    parts = [
        pd.DataFrame(
            {
                "source": network.ids[row_of_entries(edges.links)],
                "target": network.ids[edges.links.indices],
                "weight": edges.links.data,
                "edge_type": name,
            }
        )
        for name, edges in network.edges.items()
    ]
    return pd.concat(parts) if parts else pd.DataFrame(columns=["source", "target"])


def write_archive(network: Network, stream: BinaryIO) -> None:
    """Two CSV files, and the options under which they read back as the same network."""
    nodes = node_table(network)
    classes = [str(name) for labels in network.label_columns.values() for name in labels.classes]
    options = {
        "id": nodes.columns[0],
        "name": "" if network.names is None else nodes.columns[1],
        "label": network.label,
        "features": [*network.feature_columns, *(network.content.names if network.content else ())],
        "classes": [name for name in classes if name.casefold() in MISSING_WORDS],
        "default_edges": [name for name in network.default_edges if len(network.edges[name])],
        "encoding": "utf-8",
        "delimiter": ",",
        "decimal": ".",
        "header": True,
    }
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, table in {"nodes.csv": nodes, "edges.csv": edge_table(network)}.items():
            with archive.open(name, "w", force_zip64=True) as member:
                write_guarded_csv(table, member)  # type: ignore[arg-type]
        lines = (
            f"{name} = {json.dumps(value, ensure_ascii=False)}\n"
            for name, value in options.items()
            if value is not None
        )
        archive.writestr(SETTINGS_FILE, "".join(lines))


def write_graphml(content: Network | Result, stream: BinaryIO) -> None:
    """GraphML, with the layout in the attributes ``x`` and ``y``."""
    import networkx as nx

    graph, points = _graph(content)
    for node, (x, y) in zip(graph.nodes.values(), points, strict=True):
        node |= {_free("x", node): x, _free("y", node): y}
    nx.write_graphml(graph, stream, named_key_ids=False)


def write_gexf(content: Network | Result, stream: BinaryIO) -> None:
    """GEXF, with the layout as each node's position."""
    import networkx as nx

    graph, points = _graph(content)
    for (name, node), (x, y) in zip(graph.nodes.items(), points, strict=True):
        # GEXF keeps these names for itself. Its label is what Gephi writes beside a node.
        for reserved in {
            "label",
            "pid",
            "start",
            "end",
            "parents",
            "spells",
            "slices",
            "viz",
        } & set(node):
            node[_free("class" if reserved == "label" else reserved, node)] = node.pop(reserved)
        node |= {"label": node.pop("name", name), "viz": {"position": {"x": x, "y": y, "z": 0.0}}}
    nx.write_gexf(graph, stream)


def _graph(content: Network | Result) -> tuple[Any, list[list[float]]]:
    """A networkx graph of all the columns, any predictions and the links; and the layout."""
    import networkx as nx

    network = content.trial.network if isinstance(content, Result) else content
    limits.require_at_most(len(network), MOST_GRAPH_NODES, "nodes in GraphML or GEXF")
    limits.require_at_most(
        sum(map(len, network.edges.values())), MOST_GRAPH_EDGES, "edges in GraphML or GEXF"
    )
    nodes, edges = node_table(network), edge_table(network)
    nodes = nodes.set_index(nodes.columns[0])
    drawn = combined(network.layers(), len(network))
    if isinstance(content, Result):
        added = content.to_frame().set_index("id").rename(columns={"label": "predicted"})
        nodes = nodes.join(added.rename(columns=lambda name: _free(name, nodes)))
        drawn = content.trial.task.adjacency
    texts = [
        nodes.index,
        nodes.columns,
        edges.get("edge_type", ()),
        *(nodes[name].dropna() for name in nodes.select_dtypes("str")),
    ]
    if faulty := [text for column in texts for text in column if _NOT_IN_XML.search(text)]:
        raise NetlabError(
            f"XML cannot hold the control characters in {listing(faulty, 3)}. Use CSV."
        )

    directed = any((edges.links != edges.links.T).nnz for edges in network.edges.values())
    graph = nx.MultiDiGraph() if directed else nx.MultiGraph()
    for node, row in nodes.to_dict("index").items():
        graph.add_nodes_from(
            [(node, {name: value for name, value in row.items() if value == value})]
        )
    rows = edges if directed else edges[edges["source"] < edges["target"]]
    for key, (source, target, weight, kind) in enumerate(rows.itertuples(index=False)):
        graph.add_edge(source, target, key, weight=weight, edge_type=kind)
    return graph, np.round(layout(drawn) * _POINTS_APART, 1).tolist()


def _free(name: str, taken: Any) -> str:
    """The name, lengthened if the user's own columns have it."""
    while name.casefold() in {other.casefold() for other in taken}:
        name = f"netlab_{name}"
    return name
