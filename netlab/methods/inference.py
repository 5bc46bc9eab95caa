"""Collective inference (Macskassy and Provost 2007, section 4.2)."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, shares
from netlab.methods.engine.updates import Sequential, Simultaneous
from netlab.methods.protocols import Beliefs, Estimate, LastStep, Problem, Watcher

SETTLED = 1e-3
"""Relaxation has converged if its last step moved no probability by more than this."""

MIXED = 0.05
"""Sampling has converged if the two halves of its count differ by less, on average over nodes."""


@dataclass(frozen=True)
class RelaxationLabeling:
    """M&P Table 4, with annealing: new = β · estimate + (1 − β) · old, for all nodes at once.

    β starts at ``1 − damping`` and is multiplied by ``decay`` before each step.
    """

    iterations: int = 99
    damping: float = 0.0
    decay: float = 0.99

    def infer(self, problem: Problem, rng: Generator, watch: Watcher) -> Estimate:
        state, beta = Simultaneous(problem), 1 - self.damping
        watch(0, self.iterations, state.beliefs)
        for step in range(1, self.iterations + 1):
            beta *= self.decay
            state.step(beta)
            watch(step, self.iterations, state.beliefs)
        last_step = LastStep(state.previous, beta)
        return Estimate(state.beliefs, self.iterations, state.change < SETTLED, last_step=last_step)


class OnePass:
    """No collective inference: the relational classifier, applied once to the starting state."""

    def infer(self, problem: Problem, rng: Generator, watch: Watcher) -> Estimate:
        return replace(RelaxationLabeling(1, decay=1).infer(problem, rng, watch), converged=True)


@dataclass(frozen=True)
class IterativeClassification:
    """M&P Table 5: give each node its likeliest label, in one random order, until none changes.

    A node whose neighbours all lack a label waits, and one whose label is among the best keeps it.
    """

    iterations: int = 1000

    def infer(self, problem: Problem, rng: Generator, watch: Watcher) -> Estimate:
        state = Sequential(problem, rng, sample=False)
        beliefs = Beliefs(state.nodes, state.chain.estimates, state.chain.labels)
        watch(0, self.iterations, beliefs)
        for step in range(1, self.iterations + 1):
            changes = state.sweep()
            watch(step, self.iterations, beliefs)
            if not changes:
                break
        return Estimate(beliefs, step, converged=not changes, last_step=LastStep(beliefs, 1))


@dataclass(frozen=True)
class GibbsSampling:
    """M&P Table 3: sample each node's label in turn, and count the labels after a burn-in."""

    iterations: int = 2000
    burn_in: int = 200
    chains: int = 1

    def infer(self, problem: Problem, rng: Generator, watch: Watcher) -> Estimate:
        sweeps = self.burn_in + self.iterations
        halfway = self.burn_in + self.iterations // 2
        snapshots = np.linspace(0, sweeps, max(2, 90 // self.chains)).astype(int).tolist()
        pauses = sorted({*range(min(10, sweeps)), *snapshots, self.burn_in, halfway})
        nodes, classes = problem.nodes, len(problem.task.classes)
        counts, early = np.zeros((2, len(nodes), classes))

        for chain in range(self.chains):
            state = Sequential(problem, rng, sample=True)
            tally, rows = state.chain.counts, np.argsort(state.nodes)  # ``nodes`` is sorted.
            if chain == 0:
                watch(0, sweeps * self.chains, Beliefs(state.nodes, state.chain.estimates))
            for done, step in pairwise(pauses):
                if done in (0, self.burn_in):
                    tally[:] = 0
                state.sweep(step - done)
                if step == halfway > self.burn_in:
                    early += tally[rows, :classes]
                running = tally
                if chain:  # Later chains add to the running estimate once they are burnt in.
                    running = counts[np.argsort(rows)] + tally[:, :classes] * (step > self.burn_in)
                watch(chain * sweeps + step, sweeps * self.chains, Beliefs(state.nodes, running))
            counts += tally[rows, :classes]

        mixed = _mean_distance(early, counts - early) < MIXED
        beliefs = Beliefs(nodes, counts)
        return Estimate(beliefs, sweeps * self.chains, mixed, last_step=LastStep(beliefs, None))


def _mean_distance(first: Floats, second: Floats) -> float:
    """Total variation distance between two counts of labels, averaged over the nodes."""
    return float(np.abs(shares(first) - shares(second)).sum() / 2 / max(1, len(first)))
