"""The experts that read features and links together. Each gives scores, nodes × views × classes."""

from functools import cached_property

import numpy as np

from netlab._basics.arrays import Floats
from netlab.methods.auto.algebra import Matrix, least_squares
from netlab.methods.auto.columns import Columns
from netlab.methods.auto.links import Links
from netlab.methods.auto.views import Views

_MOST_WITNESSED = 16


class Nearby:
    """The features' principal components, and the graph that they are seen across."""

    def __init__(self, columns: Columns, links: Links, views: Views) -> None:
        self._columns = columns
        self._links = links
        self._views = views

    def spread(self, opinions: Floats) -> Floats:
        """What the features of the nodes around say of their own classes."""
        return self._links.smoothed(opinions, 0.8, 4)

    def pattern(self, opinions: Floats) -> Floats:
        """What that goes with among the known nodes, which may be another class."""
        return self._views.regressed(self._links.mean @ opinions)

    def regression(self) -> Floats:
        """Ridge regression on the features smoothed far over the graph."""
        views = self._views
        return least_squares(self._smoothed[0], views.centred, views.known, 2)

    def retrained(self, guesses: Floats) -> Floats:
        """The same, trained on every node's guess.

        A node's own share in the fit is taken out, or it would only confirm its present class.
        """
        inputs, solver, own = self._smoothed
        flat = guesses.reshape(len(guesses), -1)
        return (inputs @ (solver @ (inputs.T @ flat)) - own * flat).reshape(guesses.shape)

    @cached_property
    def _smoothed(self) -> tuple[Floats, Floats, Floats]:
        inputs = self._links.smoothed(self._columns.components, 0.9, 10)
        inputs /= np.linalg.norm(inputs, axis=1, keepdims=True) + np.float32(1e-9)
        inputs -= inputs.mean(axis=0)
        gram = (inputs.T @ inputs).astype(float)
        solver = np.linalg.inv(gram + 10 * np.eye(len(gram))).astype(np.float32)
        return inputs, solver, np.einsum("ij,ij->i", inputs @ solver, inputs)[:, None]

    def unexplained(self, memberships: Floats) -> Floats:
        """What the neighbours' features say of their own neighbours, and the others do not explain.

        A household's spending tells how many children it has. Once its other members are known to
        be adults, the last one is likely to be the child. This is one step of Gaussian belief
        propagation, in which each node is a noisy measurement of its neighbours' class shares.
        """
        mean = self._links.mean
        pull, precision = self._testimony
        unsure = memberships * (1 - memberships)
        weight = 1 / (1 + precision * (self._squares @ unsure))
        surplus = pull - precision * (mean @ memberships - self._views.prior)
        own = (self._squares.T @ (precision * weight)) * (memberships - self._views.prior)
        return mean.T @ (surplus * weight) + own

    @cached_property
    def _squares(self) -> Matrix:
        return Matrix(self._links.mean.entries.power(2))

    @cached_property
    def _testimony(self) -> tuple[Floats, Floats]:
        """A Gaussian likelihood of each node's neighbours' shares: mean × precision, and precision."""
        views = self._views
        inputs = self._columns.components[:, :_MOST_WITNESSED]
        seen = self._links.mean @ views.known
        shares = (self._links.mean @ views.centred) / (seen + np.float32(1e-9))
        expected = least_squares(inputs, shares, seen, 1e-6)
        # The known neighbours are a sample of all, which accounts for some of the error.
        chances = (expected + views.prior).clip(0, 1)
        sampling = (self._squares @ views.known) / (seen**2 + np.float32(1e-9)) * (1 - seen)
        errors = (shares - expected) ** 2 - sampling * chances * (1 - chances)
        variance = least_squares(inputs, errors, seen, 1e-6).clip(min=0)
        overall = variance.mean(axis=0) + expected.var(axis=0) + np.float32(1e-6)
        variance = np.clip(variance, np.float32(0.03) * overall, overall)
        return expected / variance, 1 / variance - 1 / overall
