"""Every measure of homophily, for each edge type of a network."""

from typing import Any

import numpy as np
import pandas as pd

from netlab._basics.progress import Progress
from netlab.experiment.trial import Stream, Trial, configured, prepare
from netlab.graph.network import Network
from netlab.homophily.edge_scores import each_and_together, edge_table, forward_search, only
from netlab.homophily.mixing import Mixing, Verdict
from netlab.methods import names
from netlab.methods.selection.edges import rank_edges
from netlab.settings import Settings


def score_edges(
    network: Network,
    *,
    known: Any = None,
    test: bool = False,
    progress: Progress | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """Measure how well each edge type predicts the label, from the known labels alone.

    Args:
        network: from ``netlab.load``, or from one of ``Network``'s ``from_`` methods.
        known: one bool a node, for the labels to use. By default all are used.
        test: whether to add a permutation test's p-values, and the ``pattern`` that they show.
        progress: called during cross-validation, with the folds done and the most there will be.
        settings: as for ``classify``. With ``edges``, only those types and their sum are scored.
            With ``method``, that method is cross-validated on each type, and on the best together.

    Returns:
        One row an edge type: ``edges``, ``coverage``, the assortativities ``a_e`` and ``a_n``,
        leave-one-out wvRN's ``loo_accuracy``, and five later measures of homophily. With a
        ``method`` there are also its ``cv_accuracy``, whether that is ``tied`` for the lead within
        noise, and whether the row is ``recommended``, as the simplest of those that are.

    Raises:
        NetlabError: if a setting is not valid, or no label is known.

    Examples:
        >>> import netlab
        >>> netlab.score_edges(netlab.load("department"), test=True)["pattern"].tolist()
        ['like', 'unlike']
        >>> table = netlab.score_edges(netlab.load("department"), method="wvrn-rl")
        >>> table.loc[table["recommended"], "edge_type"].tolist()
        ['cocite']

    References:
        Macskassy and Provost 2007, section 5.3.6. The five measures are those of Platonov et al.
        2023.
    """
    chosen = Settings.parse(settings)
    network = configured(network, chosen)
    validated = "method" in chosen.model_fields_set
    scored = chosen.but(edges=chosen.edges or tuple(network.edges))
    method = names.build_method(chosen)
    task = prepare(network, scored, known, features=validated and method.reads_features).task
    together = tuple(task.layers) if chosen.edges or chosen.choose_edges else ()
    choices = each_and_together(task, together)
    advice = {}
    if validated and task.layers:
        ranking = rank_edges(task, method, Stream.EDGES.generator(chosen), together, progress)
        choices = list(ranking.accuracy)
        advice = {
            "cv_accuracy": list(ranking.accuracy.values()),
            "tied": [choice in ranking.tied for choice in choices],
            "recommended": [choice == ranking.recommended for choice in choices],
        }
    measures = pd.DataFrame(
        _measures(Mixing.of(only(task, choice)), chosen.seed, test) for choice in choices
    )
    measures = measures.astype({name: "Float64" for name in measures if name != "pattern"})
    return edge_table(task, choices).join(measures).assign(**advice)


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
    task = trial.with_every_type()
    return edge_table(task, each_and_together(task, list(trial.task.layers)))


def search_all_types(trial: Trial) -> dict[str, float]:
    """A ``forward_search`` among every type in a trial's network."""
    return forward_search(trial.with_every_type())
