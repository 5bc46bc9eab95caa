"""One random network, written in every shape, reads back as the same network."""

import csv
from dataclasses import dataclass
from io import StringIO
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

NAMINGS = {
    "words": lambda node: f"{'abcdefghij'[node % 10]}{'klmnop'[node // 10]}x",
    "from 0": str,
    "from 1": lambda node: str(node + 1),
    "scattered": lambda node: str(1000 + 37 * node),
}


@dataclass
class Drawn:
    ids: list
    matrix: np.ndarray
    teams: list
    words: np.ndarray
    delimiter: str

    @classmethod
    def at_random(cls, seed):
        rng = np.random.default_rng(seed)
        size = rng.integers(12, 50)
        upper = np.triu(rng.random((size, size)) < 4 / size, 1)
        # A path leaves no node out of a bare list of edges.
        upper |= np.eye(size, k=1, dtype=bool)
        order = rng.permutation(size)
        matrix = (upper | upper.T)[order][:, order].astype(int)
        teams = ["red", "blue", "", *rng.choice(["red", "blue", ""], size - 4), "red"]
        words = (rng.random((size, 6)) < 0.4).astype(int)
        words[np.arange(size), np.arange(size) % 6] = 1
        ids = list(map(NAMINGS[rng.choice(list(NAMINGS))], range(size)))
        return cls(ids, matrix, list(map(str, teams)), words, rng.choice(list(",;\t")))

    def text(self, rows):
        written = StringIO()
        csv.writer(written, delimiter=self.delimiter, lineterminator="\n").writerows(rows)
        return written.getvalue()

    def pairs(self, names=None):
        names = names or self.ids
        return [
            (names[a], names[b]) for a, b in zip(*np.nonzero(np.triu(self.matrix)), strict=True)
        ]

    def neighbours(self):
        return [[self.ids[other] for other in np.flatnonzero(row)] for row in self.matrix]

    def people(self, **columns):
        return self.text(
            [["id", "team", *columns], *zip(self.ids, self.teams, *columns.values(), strict=True)]
        )

    def named_rows(self, zero=0):
        rows = np.where(self.matrix, "1", str(zero)).tolist()
        return [[name, *row] for name, row in zip(self.ids, rows, strict=True)]


def nominations(net):
    width = net.matrix.sum(axis=1).max()
    rows = zip(net.ids, net.teams, net.neighbours(), strict=True)
    padded = [[node, team, *others, *[""] * (width - len(others))] for node, team, others in rows]
    return net.text([["id", "team", *(f"friend {n + 1}" for n in range(width))], *padded])


def all_pairs(net):
    nodes = list(enumerate(net.ids))
    rows = [(a, b, net.matrix[i, j]) for (i, a), (j, b) in product(nodes, nodes) if i != j]
    return net.text([["rater", "rated", "knows"], *rows])


def as_r_writes(header, rows):
    lines = [header, *([number + 1, *row] for number, row in enumerate(rows))]
    return "".join(
        " ".join(f'"{cell}"' if cell != "" else "NA" for cell in line) + "\n" for line in lines
    )


def beside_people(write):
    return lambda net: {"a.csv": net.people(), "b.csv": write(net)}


def full_names(net):
    return [f"Person {node * 7}" for node in range(len(net.ids))]


EDGE_SHAPES = {
    "edges": beside_people(lambda net: net.text([["source", "target"], *net.pairs()])),
    "no header": beside_people(lambda net: net.text(net.pairs())),
    "unknown header": beside_people(lambda net: net.text([["who", "whom"], *net.pairs()])),
    "header behind #": beside_people(lambda net: net.text([["#who", "whom"], *net.pairs()])),
    "own key": beside_people(
        lambda net: net.text(
            [["no", "payer", "payee"], *((n + 1, *pair) for n, pair in enumerate(net.pairs()))]
        )
    ),
    "bare matrix": beside_people(lambda net: net.text(net.matrix.tolist())),
    "named matrix": beside_people(lambda net: net.text([["", *net.ids], *net.named_rows()])),
    "matrix of blanks": beside_people(
        lambda net: net.text([["id", *net.ids], *net.named_rows("")])
    ),
    "matrix of NA": beside_people(lambda net: net.text([["", *net.ids], *net.named_rows("NA")])),
    "names on top": beside_people(lambda net: net.text([net.ids, *net.matrix.tolist()])),
    "names on the left": beside_people(lambda net: net.text(net.named_rows())),
    "neighbour lists": beside_people(
        lambda net: net.text(
            [node, *rest] for node, rest in zip(net.ids, net.neighbours(), strict=True)
        )
    ),
    "all pairs": beside_people(all_pairs),
    "nominations": lambda net: {"a.csv": nominations(net)},
    "list in a cell": lambda net: {"a.csv": net.people(knows=map("; ".join, net.neighbours()))},
    "by name": lambda net: {
        "a.csv": net.people(name=full_names(net)),
        "b.csv": net.text([["from", "to"], *net.pairs(full_names(net))]),
    },
    "by row": lambda net: {
        "a.csv": net.people(),
        "b.csv": net.text([["from", "to"], *net.pairs(range(net.ids[0] != "0", 99))]),
    },
    "R": lambda net: {
        "a.txt": as_r_writes(["id", "team"], zip(net.ids, net.teams, strict=True)),
        "b.txt": as_r_writes(["from", "to"], net.pairs()),
    },
}

FEATURE_SHAPES = {
    "columns": lambda net: net.text([["id", *"uvwxyz"], *zip(net.ids, *net.words.T, strict=True)]),
    "vectors": lambda net: net.text(
        [["id", "v"], *zip(net.ids, map(str, net.words.tolist()), strict=True)]
    ),
    "numbers": lambda net: net.text(
        [
            ["id", "v"],
            *(
                (node, str(np.flatnonzero(row).tolist()))
                for node, row in zip(net.ids, net.words, strict=True)
            ),
        ]
    ),
    "long": lambda net: net.text(
        [
            ["id", "feature", "value"],
            *((net.ids[n], f, 1) for n, f in zip(*net.words.nonzero(), strict=True)),
        ]
    ),
    "bare rows": lambda net: net.text(net.words.tolist()),
}


def assert_is(network, net, labels):
    assert labels(network) == {
        node: team or None for node, team in zip(net.ids, net.teams, strict=True)
    }
    order = network.ids.get_indexer(net.ids)
    (layer,) = network.layers().values()
    assert (layer[order][:, order].toarray() == net.matrix).all()
    return order


@settings(max_examples=10)
@pytest.mark.parametrize("shape", EDGE_SHAPES)
@given(seed=st.integers(0, 10**6))
def test_edges_of_every_shape_give_the_same_network(shape, load, labels, seed):
    net = Drawn.at_random(seed)
    network = load(files=EDGE_SHAPES[shape](net))
    assert_is(network, net, labels)
    assert network.features is None


@settings(max_examples=10)
@pytest.mark.parametrize("shape", FEATURE_SHAPES)
@given(seed=st.integers(0, 10**6))
def test_features_of_every_shape_give_the_same_matrix(shape, load, labels, seed):
    net = Drawn.at_random(seed)
    files = EDGE_SHAPES["edges"](net) | {"c.csv": FEATURE_SHAPES[shape](net)}
    network = load(files=files, label="team")
    order = assert_is(network, net, labels)
    assert (network.features.values[order].toarray() == net.words).all()


@settings(max_examples=10)
@given(
    seed=st.integers(0, 10**6),
    first=st.sampled_from([0, 1]),
    header=st.sampled_from(["", "team\n"]),
)
def test_labels_one_a_line_go_with_the_numbers_of_the_edges(load, labels, seed, first, header):
    net = Drawn.at_random(seed)
    net.ids = [str(node + first) for node in range(len(net.ids))]
    files = {"a.txt": header + "\n".join(net.teams) + "\n", "b.txt": net.text(net.pairs())}
    assert_is(load(files=files), net, labels)
