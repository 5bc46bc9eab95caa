"""The paper's pseudo-code, a node and a class at a time: the slow twin of the kernels.

A state maps each node to its class distribution, or to None for the paper's null.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression


def neighbours(task, i):
    row = task.adjacency[[i]]
    return list(zip(row.indices, row.data, strict=True))


def known_state(task):
    one_hot = np.eye(len(task.classes))
    return {i: one_hot[c] if c >= 0 else None for i, c in enumerate(task.labels)}


def heard(task, state, i):
    return [(state[j], w) for j, w in neighbours(task, i) if state[j] is not None]


def class_vector(said):
    return sum(w * p for p, w in said)


def examples(task):
    state = known_state(task)
    return [(said, task.labels[i]) for i in task.known if (said := heard(task, state, i))]


def wvrn(task):
    return class_vector


def cdrn(task, similarity):
    unit = lambda v: v / v.sum()  # noqa: E731
    similar = {
        "dot": lambda a, b: a @ b,
        "cosine": lambda a, b: a @ b / np.linalg.norm(a) / np.linalg.norm(b),
        "l1": lambda a, b: 1 - np.abs(a - b).sum() / 2,
        "l2": lambda a, b: 1 - np.linalg.norm(a - b) / np.sqrt(2),
    }[similarity]
    members = [[s for s, label in examples(task) if label == c] for c in range(len(task.classes))]
    references = [
        np.mean([unit(class_vector(s)) for s in m], axis=0) if m else None for m in members
    ]
    return lambda said: np.array(
        [0 if rv is None else max(0, similar(unit(class_vector(said)), rv)) for rv in references]
    )


def nbc(task):
    classes = len(task.classes)
    counts = np.ones((classes, classes))
    for said, label in examples(task):
        counts[label] += class_vector(said)
    given = counts / counts.sum(axis=1, keepdims=True)
    prior = np.bincount(task.labels[task.known]) + 1
    return lambda said: np.array(
        [prior[c] * np.prod([(p @ given[c]) ** w for p, w in said]) for c in range(classes)]
    )


def nlb(task, aggregate):
    summary = {
        "normalised": lambda said: class_vector(said) / class_vector(said).sum(),
        "count": class_vector,
        "mode": lambda said: np.eye(len(task.classes))[first_best(class_vector(said))],
        "exists": lambda said: np.minimum(1, sum(p for p, _ in said)),
    }[aggregate]
    rows, labels = zip(*[(summary(said), label) for said, label in examples(task)], strict=True)
    model = LogisticRegression(C=10, max_iter=500).fit(rows, labels)

    def estimate(said):
        scores = np.zeros(len(task.classes))
        scores[model.classes_] = model.predict_proba([summary(said)])[0]
        return scores

    return estimate


def first_best(scores):
    return int(np.argmax(scores >= scores.max() - 1e-6 * scores.sum()))


def apply(classifier, task, state, i, evidence):
    if not (said := heard(task, state, i)):
        return None
    scores = classifier(said) * evidence[i]
    return scores / scores.sum() if scores.sum() > 0 else None


def relaxation_labeling(task, classifier, start, evidence, steps, beta, decay, known_say=None):
    """Table 4, with the annealing of section 4.2.2. `known_say` replaces every known label."""
    state = known_state(task) | start
    if known_say is not None:
        state |= dict.fromkeys(task.known, known_say)
    for _ in range(steps):
        beta *= decay
        estimates = {i: apply(classifier, task, state, i, evidence) for i in start}
        for i, estimate in estimates.items():
            if estimate is not None:
                state[i] = estimate if state[i] is None else beta * estimate + (1 - beta) * state[i]
    return {i: state[i] for i in start}


def iterative_classification(task, classifier, start, evidence, order, most):
    """Table 5. Returns the estimates and the number of sweeps."""
    one_hot, estimates = np.eye(len(task.classes)), dict(start)
    state = known_state(task) | {
        i: p if p is None else one_hot[first_best(p)] for i, p in start.items()
    }
    for sweep in range(1, most + 1):
        changed = False
        for i in order:
            if (estimate := apply(classifier, task, state, i, evidence)) is None:
                continue
            estimates[i] = estimate
            if state[i] is None or estimate @ state[i] < estimate.max() - 1e-6:
                state[i], changed = one_hot[first_best(estimate)], True
        if not changed:
            return estimates, sweep
    return estimates, most


def gibbs_sampling(task, classifier, start, evidence, order, rng, burn_in, sweeps):
    """Table 3."""
    one_hot, estimates, state = np.eye(len(task.classes)), dict(start), known_state(task)
    counts = {i: np.zeros(len(task.classes)) for i in order}
    for sweep in range(-1, burn_in + sweeps):
        for i, draw in zip(order, rng.random(len(order), np.float32), strict=True):
            if sweep >= 0 and (estimate := apply(classifier, task, state, i, evidence)) is not None:
                estimates[i] = estimate
            if estimates[i] is not None:
                state[i] = one_hot[np.argmax(np.cumsum(estimates[i]) > draw * (1 - 4e-6))]
                counts[i] += state[i] * (sweep >= burn_in)
    return {i: count / count.sum() if count.any() else None for i, count in counts.items()}
