"""Which nodes a blend has evidence for, and what it relied on for each."""

import numpy as np

from netlab._basics.arrays import Floats, Mask
from netlab.graph.task import Task
from netlab.methods.auto.boosting import ON_EVERYTHING
from netlab.methods.auto.rounds import Round, Weights
from netlab.methods.auto.trees import Trees
from netlab.methods.protocols import Beliefs, Reliance, Source

_READING = {
    Source.CLASS_SIZES: "the rest",
    Source.NEIGHBOURS: "neighbours' labels",
    Source.SURROUNDINGS: "surroundings",
    Source.FEATURES: "features",
    Source.NEARBY_FEATURES: "nearby features",
    Source.POSITION: "position",
}


def informed_nodes(task: Task, weights: Weights) -> Mask:
    """Those with a path to a label or with features. To trees that read position, a link is enough."""
    informed = task.reachable | task.features.described if task.features else task.reachable
    if weights.get(ON_EVERYTHING.name):
        return informed | (np.diff(task.adjacency.indptr) > 0)
    return informed


def reliance_of(
    last: Round,
    beliefs: Beliefs,
    trees: dict[str, Trees],
    type_shares: dict[str, float],
    type_factors: dict[str, float],
) -> Reliance:
    """Each expert's part in each node's likeliest class. The trees' part is split by source."""
    final = last.estimates[:, 0].copy()
    final[beliefs.nodes] = beliefs.scores
    nodes = np.arange(len(final))
    predicted = final.argmax(axis=1)
    support: dict[str, Floats] = {}
    sources: dict[str, Source] = {}
    for expert in last.experts:
        if expert.kind.source:
            parts = {expert.name: (expert.kind.source, expert.scores[nodes, 0, predicted])}
        else:
            split = trees[expert.name].parts(predicted).items()
            parts = {f"{expert.name}: {_READING[each]}": (each, part) for each, part in split}
        for name, (source, part) in parts.items():
            support[name] = np.float32(last.weights[expert.name]) * part
            sources[name] = source
    scores = last.scores[:, 0].copy()
    return Reliance(last.weights, type_shares, type_factors, support, sources, scores)
