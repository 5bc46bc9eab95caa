"""Labels that a person typed in, or took away, on top of those that an experiment shows.

Each is a text ``id=class``; ``id=`` hides the node's label. A later one overrides an earlier.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from netlab._basics.arrays import Ints
from netlab._basics.errors import NetlabError
from netlab.graph.labels import UNKNOWN, Labels, folded
from netlab.graph.network import Network


def entry(network: Network, node: int, label: object = "") -> str:
    return f"{network.ids[node]}={label}"


def applicable(network: Network, typed: Sequence[str]) -> list[str]:
    """Those that are for a node of this network."""
    return [text for text in typed if _separators(network, text)]


def with_typed_labels(network: Network, typed: Sequence[str]) -> Network:
    """The network with the typed labels as its own. A label that was only hidden stays."""
    if not typed:
        return network
    network = with_typed_classes(network, typed)
    codes = overlaid(network, network.labels.codes, typed)
    column = replace(network.labels, codes=np.where(codes == UNKNOWN, network.labels.codes, codes))
    return replace(network, label_columns={**network.label_columns, str(network.label): column})


def with_typed_classes(network: Network, typed: Sequence[str]) -> Network:
    """The network, with any class that was typed and is new among its classes."""
    names = [name for name in dict.fromkeys(_parsed(network, typed).values()) if name]
    new = [
        name for name, code in zip(names, _codes(network, names), strict=True) if code == UNKNOWN
    ]
    if not new:
        return network
    old = [str(name) for name in network.classes]
    every = Labels.from_values(old + new, declared=old + new)
    codes = np.append(every.codes[: len(old)], np.int32(UNKNOWN))[network.labels.codes]
    column = replace(network.labels, classes=every.classes, codes=codes)
    return replace(network, label_columns={**network.label_columns, str(network.label): column})


def overlaid(network: Network, codes: Ints, typed: Sequence[str]) -> Ints:
    """The codes of the labels to show, with the typed ones in their place."""
    if not typed:
        return codes
    given, codes = _parsed(network, typed), codes.copy()
    codes[list(given)] = _codes(network, list(given.values()))
    return codes


def _codes(network: Network, names: list[str]) -> list[int]:
    code_of = {
        key: code
        for code, key in enumerate(folded(pd.Series(map(str, network.classes), dtype="str")))
    }
    return [code_of.get(key, UNKNOWN) for key in folded(pd.Series(names, dtype="str"))]


def _parsed(network: Network, typed: Sequence[str]) -> dict[int, str]:
    given = {}
    for text in typed:
        if not (cuts := _separators(network, text)):
            raise NetlabError(f"The typed label {text!r} is not the id of a node, = and a class.")
        name = text[cuts[-1] + 1 :].strip()
        given[int(network.ids.get_loc(text[: cuts[-1]]))] = "" if name == "?" else name
    return given


def _separators(network: Network, text: str) -> list[int]:
    """Ids and classes may hold an equals sign too, so each is tried as the separator."""
    return [at for at, mark in enumerate(text) if mark == "=" and text[:at] in network.ids]
