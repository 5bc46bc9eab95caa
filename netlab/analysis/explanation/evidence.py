"""Which kinds of evidence a method relied on, over all the nodes that it predicted."""

import numpy as np

from netlab.experiment.result import Result
from netlab.methods.protocols import Source

_WORDS = {
    Source.NEIGHBOURS: "neighbours' labels",
    Source.SURROUNDINGS: "labels further off",
    Source.FEATURES: "own features",
    Source.NEARBY_FEATURES: "features nearby",
    Source.POSITION: "place in the graph",
}

NO_TEST = (
    "These shares describe how the method reached its answers. They are no test of what helps: "
    "it may do as well without something that it relied on"
)


def evidence_shares(result: Result) -> dict[str, float]:
    """Each kind's share of the sizes of all parts of the log odds, the largest first.

    The class sizes are left out, as they tell no node from another. It is empty if the method
    does not say what it relied on.
    """
    sizes = {
        _WORDS[source]: float(np.abs(part[result.reasoned]).sum())
        for source, part in (result.support or {}).items()
        if source in _WORDS
    }
    largest = sorted(sizes.items(), key=lambda kind: -kind[1])
    return {words: size / sum(sizes.values()) for words, size in largest if size}
