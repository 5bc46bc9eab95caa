import pytest

import netlab
from netlab.io import File


@pytest.fixture(scope="session")
def load():
    """`netlab.load` of in-memory files, given as texts or bytes by file name."""

    def load(nodes=None, edges=None, files=(), **options):
        given = {"nodes.csv": nodes, "edges.csv": edges, **dict(files)}
        sources = [
            File(name, data.encode() if isinstance(data, str) else data)
            for name, data in given.items()
            if data is not None
        ]
        return netlab.load(*sources, **options)

    return load


@pytest.fixture(scope="session")
def labels():
    """Each node's class by id, None where it is unknown."""
    return lambda network: {
        node: (*network.classes, None)[code]
        for node, code in zip(network.ids, network.labels.codes, strict=True)
    }


@pytest.fixture(scope="session")
def links():
    """The weight of each (source, target) of one edge type, by default the first."""

    def links(network, edge_type=None):
        entries = network.edges[edge_type or next(iter(network.edges))].links.todok()
        return {(network.ids[a], network.ids[b]): weight for (a, b), weight in entries.items()}

    return links
