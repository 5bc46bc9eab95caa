"""The table of names. What is listed here appears on every page and in every command."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from netlab._basics.errors import NetlabError, listing
from netlab.methods.auto import Auto
from netlab.methods.belief import BeliefPropagation
from netlab.methods.collective import Collective, ContentOnly
from netlab.methods.estimators import decision_tree
from netlab.methods.harmonic import GaussianField, MassNormalised
from netlab.methods.identifiers import NodeIdentifiers
from netlab.methods.inference import (
    GibbsSampling,
    IterativeClassification,
    OnePass,
    RelaxationLabeling,
)
from netlab.methods.local import (
    ClassPrior,
    LocalEstimator,
    Logistic,
    NaiveBayes,
    NoEstimate,
    Supplied,
    Uniform,
)
from netlab.methods.mincut import RandomisedMincut
from netlab.methods.protocols import Inference, LocalClassifier, Method, RelationalClassifier
from netlab.methods.relational import (
    ClassDistribution,
    LinkBased,
    NetworkBayes,
    RelationalEstimator,
    WeightedVote,
)
from netlab.methods.selection.selected import Selected
from netlab.settings import Settings

Part = TypeVar("Part")


@dataclass(frozen=True)
class Entry(Generic[Part]):
    """A name's title, a line about it, and how to build it from the settings."""

    title: str
    summary: str
    build: Callable[[Settings], Part]


# fmt: off
LOCAL: dict[str, Entry[LocalClassifier]] = {
    "none": Entry("None", "no estimate until a neighbour gives one", lambda s: NoEstimate()),
    "uniform": Entry("Uniform", "every class equally likely", lambda s: Uniform()),
    "prior": Entry("Class prior", "each class's share of the known nodes", lambda s: ClassPrior()),
    "naive-bayes": Entry("Naive Bayes", "on the node's features", lambda s: NaiveBayes()),
    "logistic": Entry("Logistic regression", "on the node's features", lambda s: Logistic()),
    "tree": Entry("Decision tree", "on the node's features",
                  lambda s: LocalEstimator(decision_tree)),
}

RELATIONAL: dict[str, Entry[RelationalClassifier]] = {
    "wvrn": Entry("wvRN", "weighted vote of the neighbours", lambda s: WeightedVote()),
    "cdrn": Entry("cdRN", "similarity to each class's typical neighbourhood",
                  lambda s: ClassDistribution(s.similarity)),
    "nbc": Entry("nBC", "naive Bayes on the neighbours' classes", lambda s: NetworkBayes()),
    "nlb": Entry("nLB", "logistic regression on the neighbours' classes",
                 lambda s: LinkBased(s.aggregate or "normalised")),
}

INFERENCE: dict[str, Entry[Inference]] = {
    "rl": Entry("RL", "relaxation labeling: update all probabilities at once",
                lambda s: RelaxationLabeling(s.iterations or 99, s.damping, s.decay)),
    "ic": Entry("IC", "iterative classification: give each node in turn its best label",
                lambda s: IterativeClassification(s.iterations or 1000)),
    "gs": Entry("Gibbs", "Gibbs sampling: draw each node's label in turn, and count",
                lambda s: GibbsSampling(s.iterations or 2000, s.burn_in, s.chains)),
    "none": Entry("None", "one pass of the relational classifier", lambda s: OnePass()),
}

WHOLE: dict[str, Entry[Method]] = {
    "auto": Entry("auto", "many simple experts, weighted by cross-validation", lambda s: Auto()),
    "ica": Entry("ICA", "logistic regression on features and neighbour counts, iterated",
                 lambda s: _assemble(s, "logistic", LinkBased(s.aggregate or "count", 1, True), "ic")),
    "ica-nb": Entry("ICA (naive Bayes)", "the same with naive Bayes",
                    lambda s: _assemble(s, "naive-bayes", "nbc", "ic")),
    "ica-tree": Entry("ICA (tree)", "the same with a decision tree",
                      lambda s: _assemble(s, "tree", _tree_with_content(s), "ic")),
    "cdi": Entry("CDI", "naive Bayes on features and neighbours' classes, relaxed",
                 lambda s: _assemble(s, "naive-bayes", "nbc", "rl")),
    "content": Entry("Content only", "the local classifier alone, ignoring the links",
                     lambda s: ContentOnly(_local(s.lc or "logistic", s))),
    "content-nb": Entry("Content only (naive Bayes)", "the same with naive Bayes",
                        lambda s: ContentOnly(NaiveBayes())),
    "content-tree": Entry("Content only (tree)", "the same with a decision tree",
                          lambda s: ContentOnly(_local("tree", s))),
    "harmonic": Entry("Gaussian field", "the exact fixed point of wvRN", lambda s: GaussianField()),
    "identifiers": Entry("Node identifiers", "logistic regression on which nodes it links to",
                         lambda s: NodeIdentifiers()),
    "belief": Entry("Belief propagation", "messages along edges, with learned class compatibilities",
                    lambda s: BeliefPropagation(s.iterations or 99)),
    "mincut": Entry("Minimum cut", "the lightest cuts between classes, under random weights",
                    lambda s: RandomisedMincut(s.iterations or 20)),
}
# fmt: on

TWELVE = tuple(f"{rc}-{ci}" for rc in ("wvrn", "cdrn", "nbc", "nlb") for ci in ("rl", "ic", "gs"))
"""The configurations of the NetKit case study."""

ASSEMBLED = tuple(f"{rc}-{ci}" for rc in RELATIONAL for ci in INFERENCE)
METHODS = (*ASSEMBLED, *WHOLE, "wvrn-rl-cmn", "harmonic-cmn")

_CMN = "-cmn"
_OF_PARTS = {
    "lc",
    "evidence",
    "similarity",
    "aggregate",
    "iterations",
    "damping",
    "decay",
    "burn_in",
    "chains",
}


def build_method(settings: Settings) -> Method:
    """The method that the settings name."""
    return finished(build_base_method(settings), settings)


def built(given: Any, settings: Settings) -> tuple[Method, list[str]]:
    """The method that a caller gave, or else the named one; and the settings that it ignores."""
    spy: Any = _Spy(settings)
    if settings.lc:
        _local(settings.lc, settings)  # Refuses a name that is not there.
    if given is None:
        method = build_base_method(spy)
    elif isinstance(given, tuple) and len(given) == 3:
        method = _assemble(spy, *given)
    elif hasattr(given, "run"):
        method = given
    else:
        raise NetlabError(
            f"{type(given).__name__} is not a method. Give a name, or three parts: "
            "netlab.assemble(local, relational, inference)."
        )
    return finished(method, settings), [
        name for name in settings.changed() if name in _OF_PARTS - spy.read
    ]


class _Spy:
    """Settings that note which of them a method's constructor asks for."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.read = settings, set[str]()

    def __getattr__(self, name: str) -> Any:
        self.read.add(name)
        return getattr(self.settings, name)


def build_base_method(settings: Settings) -> Method:
    """The named method, before anything is put around it."""
    name = settings.method.removesuffix(_CMN)
    if name in WHOLE:
        return WHOLE[name].build(settings)
    relational, inference = parts(name)
    # The case study starts from the prior, except where labels are hard and not sampled.
    return _assemble(settings, "none" if inference == "ic" else "prior", relational, inference)


def finished(method: Method, settings: Settings) -> Method:
    """Any method, with what the settings put around it."""
    if settings.tune or settings.feature_share < 1 or settings.node_threshold:
        method = Selected(method, settings)
    return MassNormalised(method) if settings.cmn or settings.method.endswith(_CMN) else method


def usable(features: bool) -> list[str]:
    """The methods for a network with features, or without."""
    return [
        name
        for name in METHODS
        if features or not needs_features(build_base_method(Settings(method=name)))
    ]


def needs_features(part: object) -> bool:
    """Whether a method or a part cannot do without. Most that read features cannot."""
    return getattr(part, "needs_features", getattr(part, "reads_features", False))


def parts(name: str) -> tuple[str, str]:
    """The relational classifier and the inference method in a name such as ``wvrn-rl``."""
    relational, _, inference = name.rpartition("-")
    if relational not in RELATIONAL or inference not in INFERENCE:
        raise NetlabError(
            f"There is no method {name!r}. Join one of {listing(RELATIONAL)} to one of "
            f"{listing(INFERENCE)} with a hyphen, as in 'wvrn-rl', or use {listing(WHOLE, 99)}."
        )
    return relational, inference


def title(name: str) -> str:
    """A method's name as the papers write it."""
    if name.endswith(_CMN):
        return f"{title(name.removesuffix(_CMN))} + CMN"
    if name in WHOLE:
        return WHOLE[name].title
    relational, inference = parts(name)
    return f"{RELATIONAL[relational].title}-{'once' if inference == 'none' else inference.upper()}"


def assemble(
    local: Any = "prior",
    relational: Any = "wvrn",
    inference: Any = "rl",
    *,
    evidence: bool | None = None,
    **settings: Any,
) -> Collective:
    """A method from three parts, for ``netlab.classify``.

    Each part is a name or an object with the part's protocol. A classifier may also be any
    scikit-learn estimator, and the local one an array of probabilities, nodes × classes.
    ``settings`` apply to the parts that are given by name.

    >>> from sklearn.tree import DecisionTreeClassifier
    >>> method = assemble("none", DecisionTreeClassifier(max_depth=3), "ic")
    """
    if others := set(settings) - _OF_PARTS:
        raise NetlabError(f"No part has the setting {listing(others)}. Give it to classify.")
    return _assemble(
        Settings.parse(settings | {"evidence": evidence}), local, relational, inference
    )


def _assemble(settings: Settings, local: Any, relational: Any, inference: Any) -> Collective:
    if hasattr(relational, "fit") and not hasattr(relational, "train"):
        relational = RelationalEstimator(relational, settings.aggregate or "normalised")
    return Collective(
        _local(settings.lc or local, settings),
        _part(relational, RELATIONAL, "relational classifier", "train", settings),
        _part(inference, INFERENCE, "inference method", "infer", settings),
        settings.evidence,
    )


def _tree_with_content(settings: Settings) -> RelationalClassifier:
    # A tree's thresholds on counts of known neighbours would not fit counts of all neighbours.
    return RelationalEstimator(
        decision_tree, settings.aggregate or "normalised", reads_features=True
    )


def _local(local: Any, settings: Settings) -> LocalClassifier:
    if hasattr(local, "fit") and not hasattr(local, "estimate"):
        return LocalEstimator(local)
    if np.ndim(local) > 0:
        return Supplied(np.asarray(local, np.float64))
    return _part(
        "none" if local is None else local, LOCAL, "local classifier", "estimate", settings
    )


def _part(
    given: Any, table: Mapping[str, Entry[Part]], kind: str, verb: str, settings: Settings
) -> Part:
    if hasattr(given, verb):
        return given
    if not isinstance(given, str) or given not in table:
        raise NetlabError(f"There is no {kind} {given!r}. Choose one of {listing(table)}.")
    return table[given].build(settings)
