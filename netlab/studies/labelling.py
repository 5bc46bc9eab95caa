"""Active learning: accuracy against the number of labels bought, for several strategies."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Ints, Mask
from netlab._basics.errors import NetlabError
from netlab.analysis.leads import TALLY, tally
from netlab.analysis.rare import require_two_classes
from netlab.analysis.suggestion import doubt, most_telling
from netlab.evaluation import metrics, splits
from netlab.experiment.classification import solve
from netlab.experiment.result import Result
from netlab.experiment.trial import configured, prepare
from netlab.graph.labels import UNKNOWN
from netlab.graph.network import Network
from netlab.graph.task import Task
from netlab.settings import Settings, as_text
from netlab.studies.context import JobContext
from netlab.studies.design import Job, Row

Strategy = Callable[[Result, Mask, int, Generator], Ints]
"""Given the current result, picks a number of the candidate nodes to label next."""

BATCHES = 10
TEST_SHARE = 0.3


def _highest(values: np.ndarray, candidates: Mask, count: int, rng: Generator) -> Ints:
    """The candidates with the highest values. Ties are broken at random."""
    nodes = rng.permutation(np.flatnonzero(candidates))
    return nodes[np.argsort(-values[nodes], kind="stable")[:count]]


def _suggested(result: Result, candidates: Mask, count: int, rng: Generator) -> Ints:
    return most_telling(result, candidates, count)[0]


def _most_uncertain(result: Result, candidates: Mask, count: int, rng: Generator) -> Ints:
    return _highest(doubt(result), candidates, count, rng)


def _highest_degree(result: Result, candidates: Mask, count: int, rng: Generator) -> Ints:
    degrees = np.diff(result.trial.task.undirected.indptr)
    return _highest(degrees, candidates, count, rng)


def _random(result: Result, candidates: Mask, count: int, rng: Generator) -> Ints:
    return rng.permutation(np.flatnonzero(candidates))[:count]


STRATEGIES: dict[str, Strategy] = {
    "Suggested": _suggested,
    "Most uncertain": _most_uncertain,
    "Highest degree": _highest_degree,
    "Random": _random,
}


@dataclass(frozen=True, eq=False)
class LabellingJob(Job):
    """Start with one label in each class, and buy more in batches, but never a test node's.

    No setting says which labels were bought, so each row lists them under ``known_ids``.
    """

    @property
    def max_method_runs(self) -> int:
        return BATCHES + 1

    def outcomes(self, settings: Settings, context: JobContext) -> list[Row]:
        network = self.network
        truth = network.labels.codes
        test, rng = held_out(network, settings.seed, settings.run)
        if not test.any():
            raise NetlabError("There are too few labels to set some aside for testing.")
        pool = network.labelled & ~test
        # A stratified sample has at least one node of each class, however small the ratio.
        known = splits.stratified(np.where(pool, truth, UNKNOWN), 1e-9, rng)
        batch_sizes = _batch_sizes(known.sum(), min(self.tags["budget"], pool.sum()))
        strategy = STRATEGIES[self.tags["strategy"]]
        method = context.method(settings)
        outcomes = []
        for batch_size in (*batch_sizes, 0):  # The last round scores the last batch.
            trial = prepare(network, settings, known, features=method.reads_features)
            result = solve(trial, method)
            scores = metrics.score(truth[test], result.codes[test], result.probabilities[test])
            bought = {"known": int(known.sum()), "known_ids": as_text(list(network.ids[known]))}
            outcomes.append(asdict(scores) | bought | {TALLY: tally(truth, result.codes, test)})
            batch = strategy(result, pool & ~known, batch_size, rng)
            known = known.copy()
            known[batch] = True
        return outcomes

    def _row(self, method: str, outcome: Row) -> Row:
        """The ratio is left empty, as it played no part in choosing the known nodes."""
        return super()._row(method, outcome) | {"ratio": None}


def _batch_sizes(start: int, budget: int) -> Ints:
    """Up to ``BATCHES`` nearly equal steps from ``start`` labels to ``budget`` labels."""
    totals = np.linspace(start, max(start, budget), BATCHES + 1).round().astype(int)
    return np.diff(np.unique(totals))


def held_out(network: Network, seed: int, run: int) -> tuple[Mask, Generator]:
    """The test nodes of one run of the study "Which labels to buy".

    Args:
        network: The study's network, with the label that was predicted.
        seed: The ``seed`` in the run's row.
        run: The ``run`` in the run's row.

    Returns:
        A mask of the test nodes, which are 30% of the labelled nodes of each class, and the random
        generator with which the run continues.

    Examples:
        >>> import netlab
        >>> test, _ = held_out(netlab.load("karate"), seed=0, run=0)
        >>> int(test.sum())
        10
    """
    rng = np.random.default_rng([seed, run])
    pool = splits.stratified(network.labels.codes, 1 - TEST_SHARE, rng)
    return network.labelled & ~pool, rng


def jobs(name: str, network: Network, settings: Settings, budget: int) -> list[Job]:
    """A job for each run and strategy. Each buys labels until it has ``budget`` of them."""
    network = configured(network, settings)
    require_two_classes(Task.of({}, network.labels))
    return [
        LabellingJob(
            network,
            settings.but(run=run),
            (settings.method,),
            {"network": name, "strategy": strategy, "budget": budget, "run": run},
        )
        for run in range(settings.runs)
        for strategy in STRATEGIES
    ]
