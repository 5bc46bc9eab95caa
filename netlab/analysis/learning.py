"""Whether a relational classifier that learns had enough to learn from."""

import numpy as np

from netlab._basics.errors import listing
from netlab.experiment.result import Result
from netlab.methods.engine.kernels import Link
from netlab.methods.engine.models import Batched, Linear, WithEvidence


def shortage(result: Result) -> list[str]:
    """A sentence if some class gave the classifier no example, and otherwise none.

    What a neighbour's class means can be learned only from a known node with a known neighbour.
    """
    model = result.estimate.model
    if isinstance(model, WithEvidence):
        model = model.model
    if not (isinstance(model, Batched) or (isinstance(model, Linear) and model.link != Link.VOTE)):
        return []
    task = result.task_as_run
    taught = task.by_class(task.class_vectors(task.known)).any(axis=1)
    classes = np.array(task.classes, object)
    if not taught.any():
        sentence = "No two known nodes are linked, so the classifier had no link to learn from"
        if result.other_kind.any():
            sentence += (
                ". Derive an edge type, to-same or from-same, to join them by what they share"
            )
        return [sentence]
    if taught.sum() == 1:
        return [
            f"Only known nodes of {listing(classes[taught])} have a known neighbour, so the "
            "classifier had the links of one class to learn from"
        ]
    if not taught.all():
        return [
            f"No known node of {listing(classes[~taught], most=5)} has a known neighbour, so the "
            "classifier had no link of theirs to learn from"
        ]
    return []
