"""Facts about a node's own numbers, categories and words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from netlab._basics.arrays import Floats, Ints
from netlab.experiment.reasons import records
from netlab.experiment.reasons.columns import Columns
from netlab.experiment.reasons.flags import Tally, matches
from netlab.experiment.reasons.ranges import Ranges, Wording
from netlab.experiment.reasons.reason import Facts, Reason
from netlab.experiment.reasons.seen import figure
from netlab.methods.protocols import FeatureWeights

_DIGITS = 7


@dataclass(frozen=True, eq=False)
class OwnColumns:
    """Each value comes with its record among the labelled nodes.

    Attributes:
        fitted: the regression, if the method is only that. Its own terms then weigh the facts.
    """

    columns: Columns
    fitted: FeatureWeights | None = None

    def facts(self, nodes: Ints, target: int) -> Iterator[Facts]:
        if len(self.columns.numbers):
            yield self._numbers(nodes, target)
        if len(self.columns.flags):
            yield self._flags(nodes, target)

    @cached_property
    def _ranges(self) -> Ranges:
        seen = self.columns.seen
        return Ranges(seen, self.columns.values(seen.counted))

    def _numbers(self, nodes: Ints, target: int) -> Facts:
        columns = self.columns
        values = columns.values(nodes)
        names = columns.number_names
        wording = Wording(
            "features", names, lambda at, value: f"Its {names[at]} is {value}", _DIGITS
        )
        facts = self._ranges.facts(values, target, wording)
        places, _ = np.nonzero(~np.isnan(values))
        return self._as_fitted(facts, nodes, columns.numbers[places], target)

    @cached_property
    def _tally(self) -> Tally:
        seen = self.columns.seen
        return Tally.of(seen, self.columns.held(seen.counted))

    def _flags(self, nodes: Ints, target: int) -> Facts:
        columns, seen = self.columns, self.columns.seen
        found = matches(
            columns.held(nodes), self._tally, target, columns.stands_alone, records.DOUBT
        )
        features = columns.flags[found.flags]

        def tell(place: int) -> Reason:
            node, feature = nodes[found.rows[place]], features[place]
            column, value, text, which = self._words(node, feature, has=bool(found.held[place]))
            count, out_of = int(found.hits[place]), int(found.sizes[place])
            supports = bool(found.lift[place] > 0)
            text += f"; {seen.record(count, out_of, which, target, supports=supports)}"
            label = seen.label(target)
            return Reason(
                "features", text, supports, label, count, out_of, column=column, value=value
            )

        return self._as_fitted(Facts(found.rows, found.lift, tell), nodes, features, target)

    def _words(self, node: int, feature: int, *, has: bool) -> tuple[str, Any, str, str]:
        """The column, the value, a clause that says it, and the words for the nodes that share it."""
        features = self.columns.features
        column, word, category = self.columns.flag(feature)
        if word:
            text = f"It {'has' if has else 'lacks'} the word “{word}” in {column}"
            return column, word, text, "with it" if has else "without it"
        if category:
            text = f"Its {column} is {'' if has else 'not '}{category}"
            return column, category, text, "with that value" if has else "like that"
        exact = features.binary[feature] or not has
        value = np.float32(has) if exact else features.values[node, feature]
        text = f"Its {column} is {figure(value, _DIGITS)}"
        return column, float(str(value)), text, "with that value" if exact else "where it is not 0"

    @cached_property
    def _usual(self) -> Floats:
        return np.asarray(self.columns.features.scaled[self.columns.seen.counted].mean(axis=0))

    def _as_fitted(self, facts: Facts, nodes: Ints, features: Ints, target: int) -> Facts:
        """A fact counts for what its feature added to the score, if the two point the same way."""
        if self.fitted is None or not len(features):
            return facts
        weights = self.fitted.weights[:, target] - self.fitted.weights.mean(axis=1)
        own = self.columns.features.scaled[nodes][facts.rows, features]
        parts = (own - self._usual[features]) * weights[features]
        return facts._replace(evidence=np.where(parts * facts.evidence > 0, parts, 0))
