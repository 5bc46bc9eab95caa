"""Every measure of homophily, for each edge type of a network."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from netlab._basics.arrays import Sparse
from netlab.experiment.trial import Trial, configured, prepare
from netlab.graph.network import Network
from netlab.homophily.edge_scores import candidate_graphs, edge_table, forward_search
from netlab.homophily.mixing import Mixing, Verdict
from netlab.settings import Settings


def score_edges(
    network: Network, *, known: Any = None, test: bool = False, **settings: Any
) -> pd.DataFrame:
    """Measure how well each edge type predicts the label, from the known labels alone.

    Args:
        network: from ``netlab.load``, or from one of ``Network``'s ``from_`` methods.
        known: one bool a node, for the labels to use. By default all are used.
        test: whether to add a permutation test's p-values, and the ``pattern`` that they show.
        settings: as for ``classify``. With ``edges``, only those types and their sum are scored.

    Returns:
        One row an edge type: ``edges``, ``coverage``, the assortativities ``a_e`` and ``a_n``,
        leave-one-out wvRN's ``loo_accuracy``, and five later measures of homophily.

    Raises:
        NetlabError: if a setting is not valid, or no label is known.

    Examples:
        >>> import netlab
        >>> netlab.score_edges(netlab.load("department"), test=True)["pattern"].tolist()
        ['like', 'unlike']

    References:
        Macskassy and Provost 2007, section 5.3.6. The five measures are those of Platonov et al.
        2023.
    """
    chosen = Settings.parse(settings)
    network = configured(network, chosen)
    scored = chosen.but(edges=chosen.edges or tuple(network.edges))
    task = prepare(network, scored, known, features=False).task
    together = tuple(task.layers) if chosen.edges or chosen.choose_edges else ()
    measures = pd.DataFrame(
        _measures(Mixing.of(replace(task, layers=graph)), chosen.seed, test)
        for graph in candidate_graphs(task.layers, together).values()
    )
    measures = measures.astype({name: "Float64" for name in measures if name != "pattern"})
    return edge_table(task, task.layers, together).join(measures)


def _measures(mixing: Mixing, seed: int, test: bool) -> dict[str, Any]:
    row: dict[str, Any] = mixing.measures()
    if test:
        verdict = Verdict.of(mixing, np.random.default_rng(seed))
        row |= {f"p_{name}": p for name, p in verdict.p_values.items()}
        row["pattern"] = verdict.pattern
    return row


def judge_mixing(trial: Trial) -> tuple[Mixing, Verdict]:
    """Who links to whom on a trial's edges, and what that shows against shuffled labels."""
    mixing = Mixing.of(trial.task)
    return mixing, Verdict.of(mixing, np.random.default_rng(trial.settings.seed))


def score_all_types(trial: Trial) -> pd.DataFrame:
    """An ``edge_table`` of every type in a trial's network, and of the trial's own together."""
    return edge_table(trial.task, _all_layers(trial), list(trial.task.layers))


def search_all_types(trial: Trial) -> dict[str, float]:
    """A ``forward_search`` among every type in a trial's network."""
    return forward_search(trial.task, _all_layers(trial))


def _all_layers(trial: Trial) -> dict[str, Sparse]:
    return trial.network.layers(list(trial.network.edges))
