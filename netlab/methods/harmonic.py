"""The Gaussian-field classifier, and class mass normalisation (Zhu, Ghahramani and Lafferty 2003)."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from scipy import sparse

from netlab._basics.arrays import Floats, shares
from netlab._basics.importing import IMPORTING
from netlab.graph.task import Task
from netlab.methods.estimators import ONE_THREAD
from netlab.methods.protocols import Beliefs, Estimate, LastStep, Method, Watcher
from netlab.methods.relational import WeightedVote

_MOST_STEPS = 5000


class GaussianField:
    """The exact fixed point of wvRN: solve (D − W_uu) · F = CV for the unknown nodes' rows F.

    The system is symmetric and sparse, so conjugate gradients solve it, one class at a time.
    """

    reads_features = False

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        with IMPORTING:
            from scipy.sparse.linalg import cg

        nodes = task.unknown(task.reachable)
        rows = task.adjacency[nodes]
        scale = sparse.diags_array(rows.sum(axis=1) ** -0.5)
        laplacian = sparse.eye_array(len(nodes), format="csr") - scale @ rows[:, nodes] @ scale
        pulls = scale @ task.class_vectors(nodes)
        field, steps, converged = np.zeros_like(pulls), [0], True

        def count_step(_: Floats) -> None:
            steps[-1] += 1
            if steps[-1] % 100 == 1:  # No frame to show, but a chance to be interrupted.
                watch(0, _MOST_STEPS, Beliefs(nodes[:0], field[:0]))

        with ONE_THREAD, np.errstate(all="ignore"):
            for c in range(len(task.classes) if len(nodes) else 0):
                field[:, c], failed = cg(
                    laplacian, pulls[:, c], rtol=1e-10, maxiter=_MOST_STEPS, callback=count_step
                )
                converged &= not failed
                steps.append(0)
        beliefs = Beliefs(nodes, np.nan_to_num(scale @ field, posinf=0).clip(0))
        model = WeightedVote().train(task, rng)
        return Estimate(beliefs, max(1, *steps), converged, model, LastStep(beliefs, 1))


@dataclass(frozen=True, eq=False)
class MassNormalised:
    """Any method, with one factor a class so that the inferred totals match the prior."""

    method: Method

    @property
    def reads_features(self) -> bool:
        return self.method.reads_features

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        estimate = self.method.run(task, rng, watch)
        scores = estimate.beliefs.scores[:, : len(task.classes)].astype(np.float64)
        beliefs = Beliefs(estimate.beliefs.nodes, mass_normalised(shares(scores), task.prior))
        last_step = estimate.last_step and estimate.last_step._replace(rescaled=True)
        return replace(estimate, beliefs=beliefs, last_step=last_step, validation=None)


def mass_normalised(probabilities: Floats, prior: Floats, rounds: int = 100) -> Floats:
    """Scale the columns to the prior and the rows to 1, in turn, until both hold.

    The first round is Zhu et al.'s rule. Where rows are certain, the totals cannot be met.
    """
    factors = np.ones(len(prior))
    for _ in range(rounds):
        totals = np.einsum("ic,c->i", probabilities, factors)
        weights = np.divide(1, totals, out=np.zeros_like(totals), where=totals > 0)
        mass = shares(factors * np.einsum("ic,i->c", probabilities, weights))
        if np.abs(mass - prior).max() < 1e-5:
            break
        factors *= np.divide(prior, mass, out=np.ones_like(mass), where=mass > 1e-12)
        factors = (factors / factors.max()).clip(1e-12)
    return shares(probabilities * factors)
