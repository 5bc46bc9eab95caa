"""Made-up accounts, for which it is known what a reason should name."""

from dataclasses import replace

import numpy as np
import pandas as pd

from netlab import Network

NODES = 600


def made_up(decider, seed=0):
    """Accounts in which one thing decides who is fraud, and all else is noise."""
    rng = np.random.default_rng(seed)
    fraud = rng.random(NODES) < 0.35
    table = pd.DataFrame(
        {
            "id": [f"n{node}" for node in range(NODES)],
            "amount": rng.integers(100, 10_000, NODES).astype(float),
            "age": rng.integers(18, 80, NODES),
            "country": rng.choice(["Chile", "Kenya", "Norway"], NODES),
            "memo": [" ".join(rng.choice(list("abcdefghijklmn"), 4)) for _ in range(NODES)],
        }
    )
    sources = np.repeat(np.arange(NODES), 4)
    targets = rng.integers(NODES, size=len(sources))
    kin = [np.flatnonzero(fraud == kind) for kind in (False, True)]
    if decider == "amount":
        table["amount"] = np.where(fraud, 5_001, 100) + rng.integers(4_900, size=NODES)
    elif decider == "country":
        table["country"] = np.where(fraud, "New Zealand", table["country"])
    elif decider == "memo":
        table["memo"] += np.where(fraud, " Urgent", "")
    elif decider == "degree":
        sources = np.repeat(np.arange(NODES), np.where(fraud, 14, 3))
        targets = rng.permutation(sources)
    elif decider in ("like", "unlike"):
        linked = fraud[sources] == (decider == "like")
        targets = np.array([rng.choice(kin[int(kind)]) for kind in linked])
    elif decider == "direction":  # Every link runs from fraud to the others.
        sources, targets = rng.choice(kin[1], 4 * NODES), rng.choice(kin[0], 4 * NODES)
    table["status"] = np.where(fraud, "fraud", "ok")
    edges = pd.DataFrame(
        {"source": table["id"].array[sources], "target": table["id"].array[targets]}
    )
    edges = edges.drop_duplicates()
    features = ["amount", "age", "country", "memo"]
    network = Network.from_pandas(table, edges, "status", features=features)
    links = replace(network.edges["link"], directed=decider == "direction")
    return replace(network, edges={"link": links})


def as_list(network, every=3):
    """A mask of some of the fraud, and of nothing else."""
    fraud = np.flatnonzero(network.labels.codes == network.classes.index("fraud"))
    return np.isin(np.arange(len(network)), fraud[::every])
