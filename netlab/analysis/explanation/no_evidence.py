"""Why a node has no evidence."""

import numpy as np

from netlab.analysis.explanation.classifiers import Question
from netlab.experiment.result import Result
from netlab.graph.task import Task


def why_no_evidence(result: Result, task: Task, node: int) -> str:
    """The first cause that holds, as a clause. ``task`` is the one that the method ran on."""
    estimate = result.estimate
    if len(task.classes) == 1:
        return "only one class is known"
    if not estimate.reads_links:
        return "the method ignores links, and has no features of it to read"
    if not task.reachable[node]:
        way = "" if task.symmetric else ", going only to nodes that are listened to"
        return f"no path leads from it to a known label{way}"
    if model := estimate.model:
        # One neighbour of each class would get some answer from a classifier that had any.
        classes = len(task.classes)
        question = Question(model, node, np.ones(classes), np.eye(classes), np.arange(classes))
        if not question.answer(model).any():
            return "the classifier learned too little to give an estimate"
    return estimate.why_no_evidence
