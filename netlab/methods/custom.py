"""Methods that a caller puts together from names, scikit-learn estimators and objects of their own."""

from functools import partial
from typing import Any

import numpy as np

from netlab._basics.errors import NetlabError, listing
from netlab.methods import names
from netlab.methods.collective import Collective
from netlab.methods.entries import Entry
from netlab.methods.local import LocalEstimator, Supplied
from netlab.methods.part_registry import INFERENCE, RELATIONAL, Composition, local_entry, look_up
from netlab.methods.relational import RelationalEstimator
from netlab.settings import Settings


def assemble(
    local: Any = "prior",
    relational: Any = "wvrn",
    inference: Any = "rl",
    *,
    evidence: bool | None = None,
    **settings: Any,
) -> Collective:
    """Make a method from three parts, for ``netlab.classify``.

    Args:
        local: what gives each unknown node its first estimate. It is a name such as ``"prior"``, a
            scikit-learn classifier, an array of probabilities (nodes × classes), or a
            ``LocalClassifier``.
        relational: what estimates a node's class from its neighbours'. It is a name such as
            ``"wvrn"``, a scikit-learn classifier, or a ``RelationalClassifier``.
        inference: what makes the estimates agree. It is ``"rl"``, ``"ic"``, ``"gs"``, ``"none"``,
            or an ``Inference``.
        evidence: whether every estimate is multiplied by the local classifier's. By default it is
            where only the local classifier reads features.
        settings: parameters of the parts that are given by name, such as ``damping``.

    Returns:
        The method. It has learned nothing yet, so it can be used on any network.

    Raises:
        NetlabError: if a part is of none of these kinds, or no part has one of the settings.

    Examples:
        >>> import netlab
        >>> from sklearn.tree import DecisionTreeClassifier
        >>> method = netlab.assemble("none", DecisionTreeClassifier(max_depth=3), "ic")
        >>> netlab.classify(netlab.load("karate"), method, ratio=0.5).scores.tested
        16

    References:
        Macskassy and Provost 2007, Classification in Networked Data, Table 2.
    """
    if others := set(settings) - names.PARAMETERS:
        raise NetlabError(f"No part has the setting {listing(others)}. Give it to classify.")
    parsed = Settings.parse(settings | {"evidence": evidence})
    return _composition(local, relational, inference).build(parsed)


def entry_and_settings(method: Any, settings: Settings) -> tuple[names.MethodEntry, Settings]:
    """An entry for any method that ``classify`` takes, and the settings with that method's name."""
    if settings.lc:
        local_entry(settings.lc)  # A name that is not there is refused, even if it is not used.
    if method is None:
        return names.entry(settings.method), settings
    if hasattr(method, "run"):
        return _own(method), settings.but(method=names.CUSTOM)
    if not (isinstance(method, tuple) and len(method) == 3):
        raise NetlabError(
            f"{type(method).__name__} is not a method. Give a name, or three parts: "
            "netlab.assemble(local, relational, inference)."
        )
    composition = _composition(*method)
    if not all(isinstance(part, str | None) for part in method):
        return composition, settings.but(method=names.CUSTOM)
    _, relational, inference = method
    local = settings.lc or composition.defaults["lc"]
    return composition, settings.but(method=f"{relational}-{inference}", lc=local)


def _composition(local: Any, relational: Any, inference: Any) -> Composition:
    return Composition("", "", _local(local), _relational(relational), _inference(inference))


def _own(part: Any) -> Entry[Any]:
    """An entry for an object that is made already, and so takes no parameter."""
    return Entry(type(part).__name__, "", lambda: part)


def _local(given: Any) -> Entry[Any]:
    if hasattr(given, "estimate"):
        return _own(given)
    if hasattr(given, "fit"):
        return _own(LocalEstimator(given))
    if np.ndim(given) > 0:
        return _own(Supplied(np.asarray(given, np.float64)))
    return local_entry("none" if given is None else given)


def _relational(given: Any) -> Entry[Any]:
    if hasattr(given, "train"):
        return _own(given)
    if hasattr(given, "fit"):
        return Entry(type(given).__name__, "", partial(RelationalEstimator, given), ("aggregate",))
    return look_up(given, RELATIONAL, "relational classifier")


def _inference(given: Any) -> Entry[Any]:
    return _own(given) if hasattr(given, "infer") else look_up(given, INFERENCE, "inference method")
