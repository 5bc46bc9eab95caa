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
    """The text that gives a node this label. With no label, it hides the node's own."""
    return f"{network.ids[node]}={label}"


def applicable(network: Network, entries: Sequence[str]) -> list[str]:
    """The entries that are for a node of this network."""
    return [text for text in entries if _separators(network, text)]


def with_manual_labels(network: Network, entries: Sequence[str]) -> Network:
    """The network with the manual labels as its own. A label that was only hidden stays."""
    if not entries:
        return network
    network = with_manual_classes(network, entries)
    codes = overlaid(network, network.labels.codes, entries)
    column = replace(network.labels, codes=np.where(codes == UNKNOWN, network.labels.codes, codes))
    return replace(network, label_columns={**network.label_columns, str(network.label): column})


def with_manual_classes(network: Network, entries: Sequence[str]) -> Network:
    """The network, with any new class that the entries name added to its classes."""
    names = [name for name in dict.fromkeys(_parsed(network, entries).values()) if name]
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


def overlaid(network: Network, codes: Ints, entries: Sequence[str]) -> Ints:
    """The codes of the labels to show, with the manual ones in their place."""
    if not entries:
        return codes
    given = _parsed(network, entries)
    codes = codes.copy()
    codes[list(given)] = _codes(network, list(given.values()))
    return codes


def _codes(network: Network, names: list[str]) -> list[int]:
    """Each name's position among the network's classes, in any letter case, or ``UNKNOWN``."""
    classes = folded(pd.Series(map(str, network.classes), dtype="str"))
    code_of = {key: code for code, key in enumerate(classes)}
    return [code_of.get(key, UNKNOWN) for key in folded(pd.Series(names, dtype="str"))]


def _parsed(network: Network, entries: Sequence[str]) -> dict[int, str]:
    """The class that the entries give each node, or "" where they hide its label."""
    given = {}
    for text in entries:
        if not (cuts := _separators(network, text)):
            raise NetlabError(f"The typed label {text!r} is not the id of a node, = and a class.")
        name = text[cuts[-1] + 1 :].strip()
        given[int(network.ids.get_loc(text[: cuts[-1]]))] = "" if name == "?" else name
    return given


def _separators(network: Network, text: str) -> list[int]:
    """Ids and classes may hold an equals sign too, so each is tried as the separator."""
    return [at for at, mark in enumerate(text) if mark == "=" and text[:at] in network.ids]
