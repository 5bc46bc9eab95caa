"""The reason that a ranking from a list can give: a node's links to the list's members."""

from netlab._basics.arrays import Ints
from netlab._basics.errors import counted, listing
from netlab.experiment.reasons.reason import Reason
from netlab.graph.labels import UNKNOWN
from netlab.graph.network import Network
from netlab.graph.task import Task

_NAMED = 3


def links_to_list(network: Network, task: Task, node: int) -> tuple[Reason, ...]:
    """Nothing unless more of the node's neighbours are listed than of all nodes."""
    graph = task.adjacency
    neighbours: Ints = graph.indices[graph.indptr[node] : graph.indptr[node + 1]]
    listed = neighbours[task.labels[neighbours] != UNKNOWN]
    if len(listed) * len(task) <= len(neighbours) * len(task.known):
        return ()
    names = listing([network.name_of(each) for each in listed.tolist()], most=_NAMED)
    text = (
        f"It has {counted(len(listed), 'labelled neighbour')} on the list, "
        f"out of {counted(len(neighbours), 'neighbour')}: {names}"
    )
    ids = tuple(network.ids[listed[:_NAMED]])
    return (Reason("neighbours", text, True, task.classes[0], len(listed), len(neighbours), ids),)
