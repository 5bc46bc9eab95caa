"""Write the networks of sample_data/ again.

    python scripts/make_samples.py [UUNET_WHEEL]

The Aarhus network is written only if the path of a uunet wheel is given.
"""

import argparse
import json
import zipfile
from collections.abc import Sequence
from io import StringIO
from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.datasets import load_digits

SAMPLE_DATA = Path(__file__).resolve().parents[1] / "sample_data"

# Each topic's papers, and its subjects: the communities within it.
TOPICS = {
    "Machine learning": (180, ["Kernel Machines", "Neural Networks", "Decision Trees", "Topic Models"]),
    "Databases": (140, ["Query Plans", "Transactions", "Column Stores", "Data Streams"]),
    "Networking": (120, ["Packet Routing", "Congestion Control", "Wireless Meshes"]),
    "Graphics": (90, ["Ray Tracing", "Surface Meshes", "Cloth Animation"]),
    "Security": (70, ["Key Exchange", "Malware Detection"]),
}  # fmt: skip
TOPIC_WORDS = {
    "Machine learning": "training classifier gradient kernel regression prior loss margin "
    "sample label feature overfitting likelihood ensemble",
    "Databases": "query index join schema transaction tuple storage relational "
    "commit view table warehouse locking optimizer",
    "Networking": "packet router latency bandwidth protocol congestion wireless traffic "
    "switch throughput topology queue link multicast",
    "Graphics": "rendering texture shading polygon lighting surface animation pixel "
    "camera geometry shadow scene reflection curve",
    "Security": "attack encryption key signature adversary privacy malware password "
    "audit cipher threat certificate exploit trust",
}
PAPER_WORDS = (
    "algorithm analysis approach benchmark bound complexity cost data design efficient evaluation "
    "experiment framework implementation memory method model parallel performance problem results "
    "scalable simulation system theory"
)
TITLE_OPENINGS = [
    "Scalable", "Robust", "Adaptive", "Incremental", "Approximate", "Faster", "Distributed",
    "Rethinking", "A Theory of", "Lower Bounds for", "Benchmarking", "Lessons from",
]  # fmt: skip
TITLE_ENDINGS = [
    "at Scale", "in Practice", "under Uncertainty", "on a Budget", "in Linear Time",
    "with Guarantees", "for Small Devices", "in the Wild", "without Tuning", "on Many Cores",
]  # fmt: skip

AREAS = ["Systems", "Theory", "Vision", "Languages", "Robotics", "Data", "Networks"]
PAGES = {"student": 154, "course": 70, "faculty": 56, "project": 42, "staff": 28}
PAGE_WORDS = {
    "student": "thesis advisor graduate resume hobbies internship photos candidate",
    "course": "syllabus homework exam lecture grading textbook assignment prerequisites",
    "faculty": "professor publications teaching grants editor committee award tenure",
    "project": "software funding members download prototype release sponsor demo",
    "staff": "administrator support accounts booking forms payroll helpdesk equipment",
}
SITE_WORDS = (
    "computer science department university research page contact office email news links "
    "home updated building phone welcome"
)
# The mean number of links from a page of one class to pages of another.
LINKS = {
    "student": {"faculty": 1.6, "course": 0.05, "student": 0.15},
    "course": {"staff": 1.8, "faculty": 0.05, "student": 0.2},
    "faculty": {"course": 2.6, "project": 0.5, "student": 0.4},
    "project": {"student": 7.0, "faculty": 0.05},
    "staff": {"project": 2.5, "staff": 0.2},
}


def write(name: str, nodes: pd.DataFrame, edges: pd.DataFrame, **settings: object) -> None:
    folder = SAMPLE_DATA / name
    folder.mkdir(parents=True, exist_ok=True)
    nodes.to_csv(folder / "nodes.csv", index=False, lineterminator="\n")
    edges.to_csv(folder / "edges.csv", index=False, lineterminator="\n")
    if settings:
        lines = [f"{key} = {json.dumps(value)}\n" for key, value in settings.items()]
        (folder / "netlab.toml").write_text("".join(lines))


def draw(rng: np.random.Generator, odds: np.ndarray, count: int) -> np.ndarray:
    """Distinct positions, in proportion to their odds."""
    count = min(count, int(np.count_nonzero(odds)))
    return rng.choice(len(odds), count, replace=False, p=odds / odds.sum()) if count else odds[:0]


def words(
    rng: np.random.Generator, classes: Sequence[str], own: dict[str, str], common: str, share: float
) -> list[str]:
    """A few words a node: this share from its class's vocabulary, the rest from anywhere."""
    anywhere = " ".join([*own.values(), common, common]).split()
    return [
        " ".join(
            dict.fromkeys(
                rng.choice(own[name].split() if rng.random() < share else anywhere)
                for _ in range(rng.integers(10, 19))
            )
        )
        for name in classes
    ]


def typed(ids: pd.Series, pairs: dict[str, list[tuple[int, int]]]) -> pd.DataFrame:
    rows = [(ids[a], ids[b], name) for name, ends in pairs.items() for a, b in sorted(set(ends))]
    return pd.DataFrame(rows, columns=["source", "target", "type"])


def citations(rng: np.random.Generator) -> None:
    papers = [
        (topic, subjects[number % len(subjects)])
        for topic, (size, subjects) in TOPICS.items()
        for number in range(size)
    ]
    topics, subjects = rng.permutation(papers).T
    forms = [f"{opening} {{}} {ending}" for opening in TITLE_OPENINGS for ending in TITLE_ENDINGS]
    unused = {subject: list(rng.permutation(forms)) for subject in sorted(set(subjects))}
    nodes = pd.DataFrame(
        {
            "id": [f"p{number + 1:03}" for number in range(len(papers))],
            "title": [unused[subject].pop().format(subject) for subject in subjects],
            "topic": topics,
            "words": words(rng, topics, TOPIC_WORDS, PAPER_WORDS, share=0.28),
        }
    )
    same_topic, same_subject = topics[:, None] == topics, subjects[:, None] == subjects
    pairs = {
        "cites": _cites(rng, 1 + 3 * same_topic + 49 * same_subject),
        "same author": _cliques(rng, 1 + 3 * same_topic + 40 * same_subject, 210, (2, 5)),
        "same venue": _cliques(rng, 1 + 0.3 * same_topic, 200, (3, 6)),
    }
    write(
        "citations", nodes, typed(nodes["id"], pairs), default_edges=["cites"], directed=["cites"]
    )


def _cites(rng: np.random.Generator, affinity: np.ndarray) -> list[tuple[int, int]]:
    """Papers cite related ones, and famous ones most, which gives the degrees a heavy tail."""
    fame = rng.lognormal(0, 1.35, len(affinity))
    np.fill_diagonal(affinity, 0)
    cites: list[tuple[int, int]] = []
    for paper in range(len(affinity)):
        for cited in draw(rng, affinity[paper] * fame, 1 + rng.poisson(1.6)):
            cites.append((paper, cited))
            affinity[cited, paper] = 0
    return cites


def _cliques(
    rng: np.random.Generator, affinity: np.ndarray, count: int, sizes: tuple[int, int]
) -> list[tuple[int, int]]:
    """Groups of papers, each drawn around one paper, with every pair in a group joined."""
    groups = [
        draw(rng, affinity[rng.integers(len(affinity))], int(rng.integers(*sizes)))
        for _ in range(count)
    ]
    return [pair for group in groups for pair in combinations(sorted(group), 2)]


def department(rng: np.random.Generator) -> None:
    pages = [
        (kind, AREAS[number % len(AREAS)], str(number // len(AREAS) + 1))
        for kind, size in PAGES.items()
        for number in range(size)
    ]
    kinds, areas, numbers = rng.permutation(pages).T
    nodes = pd.DataFrame(
        {
            "id": [f"page{number + 1:03}" for number in range(len(pages))],
            "name": [" ".join(parts) for parts in zip(areas, kinds, numbers, strict=True)],
            "class": kinds,
            "words": words(rng, kinds, PAGE_WORDS, SITE_WORDS, share=0.2),
        }
    )
    hyperlinks = _hyperlinks(rng, kinds, areas)
    links = sparse.csr_array((np.ones(len(hyperlinks), int), np.transpose(hyperlinks)))
    # As in Macskassy and Provost, two pages are joined by each page that both link to.
    shared = sparse.triu(links @ links.T, k=1).tocsr().sorted_indices().tocoo()
    edges = typed(
        nodes["id"], {"cocite": list(zip(*shared.coords, strict=True)), "hyperlink": hyperlinks}
    )
    edges["weight"] = [*shared.data, *[1] * len(hyperlinks)]
    write("department", nodes, edges, default_edges=["cocite"])


def _hyperlinks(
    rng: np.random.Generator, kinds: np.ndarray, areas: np.ndarray
) -> list[tuple[int, int]]:
    """Pages link mostly within their area, and mostly to pages of other classes."""
    fame = rng.lognormal(0, 0.7, len(kinds))
    links = []
    for page, kind in enumerate(kinds):
        odds = fame * (1 + 25 * (areas == areas[page])) * (np.arange(len(kinds)) != page)
        for linked, mean in LINKS[kind].items():
            count = int(mean) + (rng.random() < mean % 1)
            links += [(page, target) for target in draw(rng, odds * (kinds == linked), count)]
    return links


def karate() -> None:
    graph = nx.karate_club_graph()
    nodes = pd.DataFrame(graph.nodes(data="club"), columns=["id", "club"])
    write("karate", nodes, nx.to_pandas_edgelist(graph))


def digits(neighbours: int = 5) -> None:
    data = load_digits()
    pixels = data.data.astype(int)
    nodes = pd.DataFrame(pixels, columns=data.feature_names)
    nodes.insert(0, "class", data.target)
    # Whole-number distances and a stable sort break ties the same way on every machine.
    squares = (pixels**2).sum(axis=1)
    distances = squares[:, None] + squares - 2 * pixels @ pixels.T
    nearest = np.argsort(distances, kind="stable")[:, 1 : neighbours + 1]
    pairs = np.column_stack([np.repeat(nodes.index, neighbours), nearest.ravel()])
    edges = pd.DataFrame(np.unique(np.sort(pairs), axis=0), columns=["source", "target"])
    write("digits", nodes.reset_index(names="id"), edges)


def aarhus(wheel: Path) -> None:
    text = zipfile.Path(wheel, "uunet/data/aucs.mpx").read_text()
    actors, ties = text.split("#ACTORS\n")[1].split("#EDGES\n")
    nodes = pd.read_csv(StringIO(actors), names=["id", "group", "role"])
    edges = pd.read_csv(StringIO(ties), names=["source", "target", "type"])
    # The ties are undirected, and the file lists each from both ends.
    edges[["source", "target"]] = np.sort(edges[["source", "target"]].to_numpy())
    edges = edges.drop_duplicates().sort_values(["type", "source", "target"])
    write("aarhus", nodes, edges, label="group")


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the networks of sample_data/ again.")
    parser.add_argument("wheel", nargs="?", type=Path, help="a uunet wheel, which has aucs.mpx")
    wheel = parser.parse_args().wheel
    citations(np.random.default_rng(1))
    department(np.random.default_rng(1))
    karate()
    digits()
    if wheel:
        aarhus(wheel)


if __name__ == "__main__":
    main()
