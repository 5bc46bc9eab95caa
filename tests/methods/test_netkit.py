"""Against NetKit's own output."""

import numpy as np
import pandas as pd
import pytest

import netlab
from netlab.io import with_known

NETWORKS = {"cora_cite": "cora", "imdb_prodco": "imdb", "webkb_texas_cocite": "texas"}


@pytest.mark.parametrize("folder", NETWORKS)
def test_probabilities_match_netkit(folder, shared, benchmarks):
    network = netlab.load(f"netkit/{NETWORKS[folder]}")
    folder = shared / "reference/netkit" / folder
    files = sorted(folder.glob("known*steps.csv.gz"))
    assert len(files) == 8
    for file in files:
        known_set, classifier, *_, steps = file.name.removesuffix("steps.csv.gz").split("-")
        _, known = with_known(network, folder / f"{known_set}.csv")
        result = netlab.classify(
            network, f"{classifier}-rl", known=known, iterations=steps, decay=1, similarity="cosine"
        )
        expected = pd.read_csv(file, dtype={"id": str}, index_col="id")[list(network.classes)]
        ours = result.probabilities[network.ids.get_indexer(expected.index)]
        assert np.abs(ours - expected.to_numpy()).max() < 1e-4, file.name
