"""The Gaussian-field classifier, and class mass normalisation (Zhu, Ghahramani and Lafferty 2003)."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator
from scipy import sparse
from scipy.sparse.linalg import cg, gmres

from netlab._basics.arrays import Floats, Sparse, shares
from netlab._basics.blas import ONE_THREAD
from netlab.graph.task import Task
from netlab.methods.engine.reach import FAINT
from netlab.methods.inference import SETTLED
from netlab.methods.protocols import Beliefs, Estimate, LastStep, Method, Watcher
from netlab.methods.relational import WeightedVote

_MOST_STEPS = 5000
_RESTART = 20


class GaussianField:
    """The exact fixed point of wvRN: solve (D − W_uu) · F = CV for the unknown nodes' rows F.

    D holds their weighted degrees, W_uu the edges among them, and CV the weight of their edges to
    each class's known nodes. The system is symmetric and sparse, so conjugate gradients solve it,
    one class at a time. On one-sided links it is not symmetric, and GMRES takes their place. A
    neighbour that no label can reach is then left out, as wvRN leaves it out.

    Each row of the solution sums to 1. One that sums to less has not had all of the labels' influence,
    because the steps ran out or its edges toward them are too light for the numbers to hold.
    """

    reads_features = False

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        nodes = task.unknown(task.reachable)
        rows = task.listening_to(nodes)[nodes]
        # Scaled by D^(−1/2) on both sides, the system takes fewer steps to solve.
        scale = sparse.diags_array(rows.sum(axis=1) ** -0.5)
        laplacian = sparse.eye_array(len(nodes), format="csr") - scale @ rows[:, nodes] @ scale
        class_vectors = scale @ task.class_vectors(nodes)

        field = np.zeros_like(class_vectors)
        iterations = 1
        converged = True
        with ONE_THREAD:
            for c in range(len(task.classes) if len(nodes) else 0):
                field[:, c], steps, solved = _solve(laplacian, class_vectors[:, c], task, watch)
                iterations = max(iterations, steps)
                converged &= solved
        field = np.nan_to_num(scale @ field, posinf=0).clip(0)
        influence = field.sum(axis=1, keepdims=True)
        converged &= bool(np.abs(influence - 1).max(initial=0) < SETTLED)
        beliefs = Beliefs(nodes, field * (influence > FAINT))
        model = WeightedVote().train(task, rng)
        return Estimate(beliefs, iterations, converged, model, LastStep(beliefs, 1))


def _solve(matrix: Sparse, target: Floats, task: Task, watch: Watcher) -> tuple[Floats, int, bool]:
    """Returns the solution, the number of steps, and whether they converged."""
    no_beliefs = Beliefs(np.empty(0, np.intp), np.empty((0, len(task.classes))))
    steps = 0

    def count_step(_: Floats) -> None:
        nonlocal steps
        steps += 1
        if steps % 100 == 1:  # There is nothing to show, but the user may want to interrupt.
            watch(0, _MOST_STEPS, no_beliefs)

    if task.symmetric:
        solver = partial(cg, maxiter=_MOST_STEPS)
    else:
        restarts = _MOST_STEPS // _RESTART
        solver = partial(gmres, restart=_RESTART, maxiter=restarts, callback_type="pr_norm")
    with np.errstate(all="ignore"):
        solution, failed = solver(matrix, target, rtol=1e-10, callback=count_step)
    return solution, steps, not failed


@dataclass(frozen=True, eq=False)
class MassNormalised:
    """Class mass normalisation: any method, rescaled so that the class totals match the prior."""

    method: Method

    @property
    def reads_features(self) -> bool:
        return self.method.reads_features

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        estimate = self.method.run(task, rng, watch)
        scores = estimate.beliefs.scores[:, : len(task.classes)].astype(np.float64)
        nodes = estimate.beliefs.nodes
        wanted = task.to_predict[nodes]  # Nodes of another kind are no part of the totals.
        scores[wanted] = mass_normalised(shares(scores[wanted]), task.prior)
        beliefs = Beliefs(nodes, scores)
        last_step = estimate.last_step and estimate.last_step._replace(rescaled=True)
        return replace(estimate, beliefs=beliefs, last_step=last_step, outlook=None)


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
