"""Facts about which of a node's cells are blank. A form that was not filled in can tell much."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from netlab._basics.arrays import Ints, Sparse, compact
from netlab.experiment.reasons import records
from netlab.experiment.reasons.flags import Tally, matches
from netlab.experiment.reasons.reason import Facts, Reason
from netlab.experiment.reasons.seen import Seen


@dataclass(frozen=True, eq=False)
class Blanks:
    """Each blank comes with the record of the labelled nodes that have it too."""

    seen: Seen

    def facts(self, nodes: Ints, target: int) -> Iterator[Facts]:
        seen, names = self.seen, self._blank.columns
        if names.empty:
            return
        found = matches(
            self._held(nodes), self._tally, target, np.zeros(len(names), bool), records.DOUBT
        )

        def tell(place: int) -> Reason:
            column = names[found.flags[place]]
            count, out_of = int(found.hits[place]), int(found.sizes[place])
            supports = bool(found.lift[place] > 0)
            record = seen.record(count, out_of, "with that blank", target, supports=supports)
            text = f"Its {column} is blank; {record}"
            return Reason(
                "features", text, supports, seen.label(target), count, out_of, column=column
            )

        yield Facts(found.rows, found.lift, tell)

    @cached_property
    def _blank(self) -> pd.DataFrame:
        """The columns that have blanks, if the method saw them as they are in the table."""
        network = self.seen.network
        blank = network.attributes[[] if self.seen.noisy else list(network.columns_in_use)].isna()
        return blank.loc[:, blank.any()]

    def _held(self, nodes: Ints) -> Sparse:
        return compact(self._blank.iloc[nodes].to_numpy(float))

    @cached_property
    def _tally(self) -> Tally:
        return Tally.of(self.seen, self._held(self.seen.counted))
