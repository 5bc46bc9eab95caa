"""Accuracy against the number of labels bought, for several ways of choosing them."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Ints, Mask
from netlab._basics.errors import NetlabError
from netlab.analysis.suggestion import doubt, most_telling
from netlab.evaluation import metrics, splits
from netlab.experiment.classification import solve
from netlab.experiment.result import Result
from netlab.experiment.trial import configured, prepare
from netlab.graph.network import Network
from netlab.settings import Settings, as_text
from netlab.studies.bench import Bench
from netlab.studies.design import Job, Row

Strategy = Callable[[Result, Mask, int, Generator], Ints]

BATCHES = 10
TEST_SHARE = 0.3


def _highest(values: np.ndarray, candidates: Mask, count: int, rng: Generator) -> Ints:
    nodes = rng.permutation(np.flatnonzero(candidates))
    return nodes[np.argsort(-values[nodes], kind="stable")[:count]]


STRATEGIES: dict[str, Strategy] = {
    "Suggested": lambda result, pool, count, rng: most_telling(result, pool, count)[0],
    "Most uncertain": lambda result, *rest: _highest(doubt(result), *rest),
    "Highest degree": lambda result, *rest: _highest(
        np.diff(result.trial.task.adjacency.indptr), *rest
    ),
    "Random": lambda result, *rest: _highest(np.zeros(len(result.codes)), *rest),
}


@dataclass(frozen=True, eq=False)
class LabellingJob(Job):
    """From one label a class, buy labels in batches. The test nodes are never for sale.

    No setting says which labels were bought, so each row lists them under ``known_ids``.
    """

    @property
    def most_runs(self) -> int:
        return BATCHES + 1

    def outcomes(self, settings: Settings, bench: Bench) -> list[Row]:
        network = self.network
        truth = network.labels.codes
        test, rng = held_out(network, settings.seed, settings.run)
        if not test.any():
            raise NetlabError("There are too few labels to set some aside for testing.")
        pool = network.labelled & ~test
        known = splits.stratified(np.where(pool, truth, -1), 1e-9, rng)
        most = max(known.sum(), min(self.tags["budget"], pool.sum()))
        totals = np.unique(np.linspace(known.sum(), most, BATCHES + 1).round().astype(int))
        method, outcomes = bench.method(settings), []
        for more in (*np.diff(totals), 0):
            result = solve(
                prepare(network, settings, known, features=method.reads_features), method
            )
            scores = metrics.score(truth[test], result.codes[test], result.probabilities[test])
            bought = {"known": int(known.sum()), "known_ids": as_text(list(network.ids[known]))}
            outcomes.append(asdict(scores) | bought)
            known = known.copy()
            known[STRATEGIES[self.tags["strategy"]](result, pool & ~known, more, rng)] = True
        return outcomes


def held_out(network: Network, seed: int, run: int) -> tuple[Mask, Generator]:
    """A run's test nodes, and the generator with which the run goes on."""
    rng = np.random.default_rng([seed, run])
    pool = splits.stratified(network.labels.codes, 1 - TEST_SHARE, rng)
    return network.labelled & ~pool, rng


def jobs(name: str, network: Network, settings: Settings, budget: int) -> list[Job]:
    """Each strategy in each run, up to ``budget`` labels in all."""
    network = configured(network, settings)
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
