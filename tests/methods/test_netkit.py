"""Against NetKit's own output."""

import numpy as np
import pandas as pd
import pytest

import netlab
from netlab.io import with_known
from netlab.methods.snapshot import snapshot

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
        result, one_more = (
            netlab.classify(
                network, f"{classifier}-rl", known=known, iterations=n, decay=1, similarity="cosine"
            )
            for n in (int(steps), int(steps) + 1)
        )
        expected = pd.read_csv(file, dtype={"id": str}, index_col="id")[list(network.classes)]
        nodes = network.ids.get_indexer(expected.index)
        gaps = np.abs(result.probabilities[nodes] - expected.to_numpy())
        assert gaps[~result.no_evidence[nodes]].max() < 1e-4, file.name

        # NetKit also answers for the nodes that the labels have not reached. So does the state
        # that the next step starts from.
        inputs = one_more.estimate.last_step.inputs
        state = snapshot(result.trial.task, inputs, nodes, len(network.classes))
        assert np.abs(state.probabilities - expected.to_numpy()).max() < 1e-4, file.name
