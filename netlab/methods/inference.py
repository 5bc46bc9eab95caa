"""Collective inference (Macskassy and Provost 2007, or M&P, section 4.2).

Each method infers all the nodes as the paper does, and answers for those that the labels reached.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, shares
from netlab.methods.engine.reach import Reach
from netlab.methods.engine.tracing import TracedSequential, TracedSimultaneous
from netlab.methods.protocols import Beliefs, Estimate, LastStep, Problem, Watcher

SETTLED = 1e-3
"""Relaxation has converged if the labels have stopped spreading, and no probability moves more."""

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
        reach = Reach(problem)
        state = TracedSimultaneous(problem, reach)
        beta = 1 - self.damping
        watch(0, self.iterations, reach.so_far(state.beliefs))
        for step in range(1, self.iterations + 1):
            beta *= self.decay
            state.step(beta)
            watch(step, self.iterations, reach.so_far(state.beliefs))
        beliefs = reach.supported(state.beliefs, state.estimated())
        converged = state.change < SETTLED and not reach.is_spreading
        last_step = LastStep(state.previous, beta)
        return Estimate(beliefs, self.iterations, converged, last_step=last_step)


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
        reach = Reach(problem)
        state = TracedSequential(problem, reach, rng, sample=False)
        beliefs = Beliefs(state.nodes, state.chain.estimates, state.chain.labels)
        watch(0, self.iterations, reach.so_far(beliefs))
        for step in range(1, self.iterations + 1):
            changes = state.sweep()
            watch(step, self.iterations, reach.so_far(beliefs))
            if not changes:
                break
        supported = reach.supported(beliefs, state.estimated())
        return Estimate(supported, step, converged=not changes, last_step=LastStep(beliefs, 1))


@dataclass(frozen=True)
class GibbsSampling:
    """M&P Table 3: sample each node's label in turn, and count the labels after a burn-in.

    A node's probabilities are the shares of its counted labels, over all the chains.
    """

    iterations: int = 2000
    burn_in: int = 200
    chains: int = 1

    def infer(self, problem: Problem, rng: Generator, watch: Watcher) -> Estimate:
        sweeps = self.burn_in + self.iterations
        halfway = self.burn_in + self.iterations // 2
        all_sweeps = sweeps * self.chains
        counts = np.zeros((len(problem.nodes), len(problem.task.classes)))
        first_half = np.zeros_like(counts)
        reach = Reach(problem)

        for chain in range(self.chains):
            state = TracedSequential(problem, reach, rng, sample=True)
            if chain == 0:
                watch(0, all_sweeps, reach.so_far(Beliefs(state.nodes, state.chain.estimates)))
            for done, step in pairwise(self._pauses(sweeps, halfway)):
                if done in (0, self.burn_in):
                    state.reset_counts()
                state.sweep(step - done)
                if step == halfway and halfway > self.burn_in:
                    first_half += state.counts()
                if chain == 0:
                    running = Beliefs(state.nodes, state.chain.counts)
                elif step <= self.burn_in:  # A later chain joins the estimate after its burn-in.
                    running = Beliefs(problem.nodes, counts)
                else:
                    running = Beliefs(problem.nodes, counts + state.counts())
                watch(chain * sweeps + step, all_sweeps, reach.so_far(running))
            counts += state.counts()

        mixed = halves_agree(first_half, counts - first_half)
        beliefs = Beliefs(problem.nodes, counts)
        supported = reach.supported(beliefs, state.estimated())
        converged = mixed and not reach.is_spreading
        return Estimate(supported, all_sweeps, converged, last_step=LastStep(beliefs, None))

    def _pauses(self, sweeps: int, halfway: int) -> list[int]:
        """The sweeps after which a chain leaves the compiled loop, to be counted or watched."""
        first_few = range(min(10, sweeps))
        evenly_spaced = np.linspace(0, sweeps, max(2, 90 // self.chains)).astype(int).tolist()
        return sorted({*first_few, *evenly_spaced, self.burn_in, halfway})


def halves_agree(first: Floats, second: Floats) -> bool:
    """Whether two counts of labels are within ``MIXED`` in total variation, on average over nodes."""
    return bool(np.abs(shares(first) - shares(second)).sum() / 2 / max(1, len(first)) < MIXED)
