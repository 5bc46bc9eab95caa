"""The registry of NetKit's three kinds of part, and the method that one of each makes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from netlab._basics.errors import NetlabError, listing
from netlab.methods import inference, local, relational
from netlab.methods.collective import Collective
from netlab.methods.entries import Entry, Part
from netlab.methods.estimators import decision_tree
from netlab.methods.protocols import Inference, LocalClassifier, RelationalClassifier
from netlab.settings import Settings

LOCAL: dict[str, Entry[LocalClassifier]] = {
    "none": Entry("None", "no estimate until a neighbour gives one", local.NoEstimate),
    "uniform": Entry("Uniform", "every class equally likely", local.Uniform),
    "prior": Entry("Class prior", "each class's share of the known nodes", local.ClassPrior),
    "naive-bayes": Entry(
        "Naive Bayes", "on the node's features", local.NaiveBayes, needs_features=True
    ),
    "logistic": Entry(
        "Logistic regression", "on the node's features", local.Logistic, needs_features=True
    ),
    "tree": Entry(
        "Decision tree",
        "on the node's features",
        partial(local.LocalEstimator, decision_tree),
        needs_features=True,
    ),
}

RELATIONAL: dict[str, Entry[RelationalClassifier]] = {
    "wvrn": Entry("wvRN", "weighted vote of the neighbours", relational.WeightedVote),
    "cdrn": Entry(
        "cdRN",
        "similarity to each class's typical neighbourhood",
        relational.ClassDistribution,
        ("similarity",),
    ),
    "nbc": Entry("nBC", "naive Bayes on the neighbours' classes", relational.NetworkBayes),
    "nlb": Entry(
        "nLB",
        "logistic regression on the neighbours' classes",
        relational.LinkBased,
        ("aggregate",),
    ),
}

INFERENCE: dict[str, Entry[Inference]] = {
    "rl": Entry(
        "RL",
        "relaxation labeling: update all probabilities at once",
        inference.RelaxationLabeling,
        ("iterations", "damping", "decay"),
    ),
    "ic": Entry(
        "IC",
        "iterative classification: give each node in turn its best label",
        inference.IterativeClassification,
        ("iterations",),
    ),
    "gs": Entry(
        "Gibbs",
        "Gibbs sampling: draw each node's label in turn, and count",
        inference.GibbsSampling,
        ("iterations", "burn_in", "chains"),
    ),
    "none": Entry("None", "one pass of the relational classifier", inference.OnePass),
}


def look_up(name: Any, table: Mapping[str, Entry[Part]], kind: str) -> Entry[Part]:
    """The entry of a name in the table of one kind of part."""
    if not isinstance(name, str) or name not in table:
        raise NetlabError(f"There is no {kind} {name!r}. Choose one of {listing(table)}.")
    return table[name]


def local_entry(name: str) -> Entry[LocalClassifier]:
    return look_up(name, LOCAL, "local classifier")


@dataclass(frozen=True)
class Composition:
    """The registry's entry for a method of three parts. It has the attributes of an ``Entry``.

    The setting ``lc`` puts another local classifier in the place of its own.
    """

    title: str
    summary: str
    local: Entry[LocalClassifier]
    relational: Entry[RelationalClassifier]
    inference: Entry[Inference]

    @property
    def defaults(self) -> dict[str, Any]:
        local_name = next((name for name, entry in LOCAL.items() if entry is self.local), None)
        own = {"lc": local_name, "evidence": None}
        return own | self.relational.defaults | self.inference.defaults

    @property
    def needs_features(self) -> bool:
        return self.local.needs_features or self.relational.needs_features

    def build(self, settings: Settings) -> Collective:
        chosen = local_entry(settings.lc) if settings.lc else self.local
        return Collective(
            chosen.build(settings),
            self.relational.build(settings),
            self.inference.build(settings),
            settings.evidence,
        )
