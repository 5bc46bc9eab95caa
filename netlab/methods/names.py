"""The registry of methods. What is listed here appears on every page and in every command.

The local classifiers, relational classifiers and inference methods are in ``part_registry.py``.
"""

from functools import partial
from typing import TypeAlias

from netlab._basics.errors import NetlabError, listing
from netlab.methods.auto import Auto, BoostedTrees
from netlab.methods.belief import BeliefPropagation
from netlab.methods.collective import ContentOnly
from netlab.methods.entries import Entry
from netlab.methods.estimators import decision_tree
from netlab.methods.harmonic import GaussianField, MassNormalised
from netlab.methods.identifiers import NodeIdentifiers
from netlab.methods.mincut import RandomisedMincut
from netlab.methods.part_registry import INFERENCE, LOCAL, RELATIONAL, Composition, local_entry
from netlab.methods.protocols import Method
from netlab.methods.relational import LinkBased, RelationalEstimator
from netlab.methods.selection.selected import Selected
from netlab.settings import Settings

MethodEntry: TypeAlias = Entry[Method] | Composition


def _content_only(lc: str = "logistic") -> ContentOnly:
    return ContentOnly(local_entry(lc).make())


_LOGISTIC_WITH_CONTENT = Entry(
    "ICA",
    "logistic regression on features and neighbour counts",
    partial(LinkBased, aggregate="count", c=1, reads_features=True),
    ("aggregate",),
    needs_features=True,
)
# It takes shares of neighbours, as thresholds on counts of known ones would not fit counts of all.
_TREE_WITH_CONTENT = Entry(
    "ICA (tree)",
    "a decision tree on features and neighbour shares",
    partial(RelationalEstimator, decision_tree, reads_features=True),
    ("aggregate",),
    needs_features=True,
)

WHOLE: dict[str, MethodEntry] = {
    "auto": Entry(
        "auto", "votes, regressions and boosted trees, weighted by cross-validation", Auto
    ),
    "trees": Entry(
        "Boosted trees",
        "on features, the neighbours' features and labels, and position",
        BoostedTrees,
    ),
    "ica": Composition(
        "ICA",
        "logistic regression on features and neighbour counts, iterated",
        LOCAL["logistic"],
        _LOGISTIC_WITH_CONTENT,
        INFERENCE["ic"],
    ),
    "ica-nb": Composition(
        "ICA (naive Bayes)",
        "the same with naive Bayes",
        LOCAL["naive-bayes"],
        RELATIONAL["nbc"],
        INFERENCE["ic"],
    ),
    "ica-tree": Composition(
        "ICA (tree)",
        "the same with a decision tree",
        LOCAL["tree"],
        _TREE_WITH_CONTENT,
        INFERENCE["ic"],
    ),
    "cdi": Composition(
        "CDI",
        "naive Bayes on features and neighbours' classes, relaxed",
        LOCAL["naive-bayes"],
        RELATIONAL["nbc"],
        INFERENCE["rl"],
    ),
    "content": Entry(
        "Content only",
        "the local classifier alone, ignoring the links",
        _content_only,
        ("lc",),
        needs_features=True,
    ),
    "content-nb": Entry(
        "Content only (naive Bayes)",
        "the same with naive Bayes",
        partial(_content_only, "naive-bayes"),
        needs_features=True,
    ),
    "content-tree": Entry(
        "Content only (tree)",
        "the same with a decision tree",
        partial(_content_only, "tree"),
        needs_features=True,
    ),
    "harmonic": Entry("Gaussian field", "the exact fixed point of wvRN", GaussianField),
    "identifiers": Entry(
        "Node identifiers", "logistic regression on which nodes it links to", NodeIdentifiers
    ),
    "belief": Entry(
        "Belief propagation",
        "messages along edges, with learned class compatibilities",
        BeliefPropagation,
        ("iterations",),
    ),
    "mincut": Entry(
        "Minimum cut",
        "the lightest cuts between classes, under random weights",
        RandomisedMincut,
        ("iterations",),
    ),
}
"""The methods that have a name of their own."""


def _joined(relational: str, inference: str) -> Composition:
    ending = "once" if inference == "none" else inference.upper()
    # As in the case study, iterative classification starts with no label, and the others from the prior.
    start = "none" if inference == "ic" else "prior"
    return Composition(
        f"{RELATIONAL[relational].title}-{ending}",
        f"{RELATIONAL[relational].summary}, by {INFERENCE[inference].summary}",
        LOCAL[start],
        RELATIONAL[relational],
        INFERENCE[inference],
    )


ASSEMBLED = {f"{rc}-{ci}": _joined(rc, ci) for rc in RELATIONAL for ci in INFERENCE}
"""The methods that are named by their relational classifier and their inference."""

TWELVE = tuple(f"{rc}-{ci}" for rc in ("wvrn", "cdrn", "nbc", "nlb") for ci in ("rl", "ic", "gs"))
"""The configurations of the NetKit case study."""

CMN = "-cmn"
"""This ending adds class mass normalisation to any method."""

METHODS = (*ASSEMBLED, *WHOLE, f"wvrn-rl{CMN}", f"harmonic{CMN}")
"""The methods that lists offer."""

CUSTOM = "custom"
"""What the settings call a method that was given as an object, and so has no name."""

PARAMETERS = {name for entry in (ASSEMBLED | WHOLE).values() for name in entry.defaults}
"""The settings that only some methods use."""

OWN_DEFAULTS = dict.fromkeys(PARAMETERS)
"""The changes of settings that leave every parameter to the method."""


def unused(method: MethodEntry, settings: Settings) -> list[str]:
    """The parameters that the settings give a value, and that this method has no use for.

    One that has the default of every method which uses it was hardly meant to do anything.
    """

    def defaults_of(name: str) -> set[object]:
        entries = (ASSEMBLED | WHOLE).values()
        return {each.defaults[name] for each in entries if name in each.defaults}

    return [
        name
        for name, value in settings.changed().items()
        if name in PARAMETERS and name not in method.defaults and defaults_of(name) != {value}
    ]


def entry(name: str) -> MethodEntry:
    """What the registry knows about the method of this name."""
    base = name.removesuffix(CMN)
    if found := WHOLE.get(base) or ASSEMBLED.get(base):
        return found
    raise NetlabError(
        f"There is no method {base!r}. Join one of {listing(RELATIONAL)} to one of "
        f"{listing(INFERENCE)} with a hyphen, as in 'wvrn-rl', or use {listing(WHOLE, 99)}."
    )


def title(name: str) -> str:
    """A method's name as the papers write it."""
    if name == CUSTOM:
        return "your method"
    return entry(name).title + (" + CMN" if name.endswith(CMN) else "")


def split_name(name: str) -> tuple[str, str]:
    """The relational classifier and the inference method in a name of ``ASSEMBLED``."""
    relational, inference = name.split("-")
    return relational, inference


def usable(features: bool) -> list[str]:
    """The methods for a network with features, or without."""
    return [name for name in METHODS if features or not entry(name).needs_features]


def build_method(settings: Settings) -> Method:
    """The method that the settings name."""
    return wrapped(build_base_method(settings), settings)


def build_base_method(settings: Settings) -> Method:
    """The named method, without selection or class mass normalisation."""
    return entry(settings.method).build(settings)


def wrapped(method: Method, settings: Settings) -> Method:
    """Any method, with the selection and the class mass normalisation that the settings ask for."""
    if settings.tune or settings.feature_share < 1 or settings.node_threshold:
        method = Selected(method, settings)
    if settings.cmn or settings.method.endswith(CMN):
        method = MassNormalised(method)
    return method
