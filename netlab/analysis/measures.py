"""The columns of a study by which its methods can be charted and ranked."""

from typing import NamedTuple

from netlab._basics.errors import NetlabError, listing


class Measure(NamedTuple):
    """One such column.

    Attributes:
        title: its name within a sentence.
        template: the format of a value, which Python and Plotly both read.
        is_cost: whether lower is better. A cost is no score of the test nodes, and has no top.
    """

    title: str
    template: str = ".3f"
    is_cost: bool = False

    @property
    def heading(self) -> str:
        return self.title[0].upper() + self.title[1:]

    @property
    def chance(self) -> str:
        """What the score of guessing is called."""
        return "base rate" if self.title == ACCURACY else "chance level"

    @property
    def opening(self) -> str:
        """The words that start a finding, before its conditions. Accuracy goes without saying."""
        if self.title == ACCURACY:
            return "With"
        return f"By {self.title}{' (lower is better)' * self.is_cost}, with"

    def text(self, value: float) -> str:
        return format(value, self.template)

    @property
    def sign(self) -> int:
        """What to multiply by, so that higher is better."""
        return -1 if self.is_cost else 1


ACCURACY = "accuracy"

MEASURES = {
    ACCURACY: Measure("accuracy", ".1%"),
    "error_reduction": Measure("error reduction"),
    "balanced_accuracy": Measure("balanced accuracy", ".1%"),
    "macro_f1": Measure("macro F1"),
    "auc": Measure("AUC"),
    "average_precision": Measure("average precision"),
    "no_evidence": Measure("nodes with no evidence", ",.1f", is_cost=True),
    "iterations": Measure("iterations", ",.1f", is_cost=True),
    "seconds": Measure("seconds", ".3g", is_cost=True),
}


def measure_named(name: str) -> Measure:
    if name not in MEASURES:
        raise NetlabError(f"There is no measure {name!r}. There are {listing(MEASURES, most=20)}.")
    return MEASURES[name]
