"""Results in plain sentences, for the pages and the command line alike."""

from collections.abc import Mapping

import pandas as pd

from netlab._basics.errors import counted, listing
from netlab.experiment.result import Result
from netlab.graph.features import column_kind
from netlab.graph.network import Network
from netlab.graph.task import Task
from netlab.methods import names
from netlab.methods.part_registry import local_entry
from netlab.methods.protocols import Selection


def configuration(result: Result) -> str:
    """A method's name, with what else tells it from a rival."""
    settings = result.trial.settings
    words = [names.title(settings.method)]
    if settings.lc and settings.lc != "none":
        words.append(local_entry(settings.lc).title.lower())
    if settings.feature_share < 1:
        words.append(f"{settings.feature_share:.0%} of the features")
    return ", ".join(words)


def outcome(result: Result, rival: Result | None = None) -> str:
    """How many labels were known, and how well the hidden ones were predicted."""
    known = int(result.known.sum())
    unknown = len(result.known) - known
    start = f"From {counted(known, 'known label')}, {names.title(result.trial.settings.method)}"
    if rival:
        differing = f"They disagree on {counted(int((result.codes != rival.codes).sum()), 'node')}."
        if not (result.scores and rival.scores):
            return differing
        return (
            f"{start} gets {result.scores.accuracy:.1%} right and {configuration(rival)} "
            f"{rival.scores.accuracy:.1%}. The base rate is {result.scores.base_rate:.1%}. {differing}"
        )
    scores = result.scores
    settings = result.trial.settings
    if scores and settings.ratio == 1 and scores.tested <= len(settings.typed):
        # A few labels that were hidden by hand are no test.
        return (
            f"{start} predicts the {counted(unknown, 'node')} without one. Of the "
            f"{scores.tested:,} that you hid, it gets {round(scores.accuracy * scores.tested):,} right."
        )
    if scores:
        return (
            f"{start} gets {scores.accuracy:.1%} of the {scores.tested:,} hidden ones right. "
            f"The base rate is {scores.base_rate:.1%}."
        )
    if unknown:
        return f"{start} predicts the {counted(unknown, 'node')} without one."
    return "Every label is known, so there is nothing to predict."


def caveats(result: Result) -> list[str]:
    """What else a reader of the outcome should know."""
    iterations = counted(result.iterations, "iteration")
    sentences = []
    if result.iterations > 1:
        sentences.append(
            f"{'Converged within' if result.converged else 'Not yet converged after'} {iterations}"
        )
    if blank := int(result.no_evidence.sum()):
        sentences.append(f"{counted(blank, 'node')} had no evidence and got the class prior")
    if selection := result.estimate.selection:
        if result.trial.settings.tune:
            sentences.append(
                f"Cross-validation chose {selection.share:.0%} and {selection.threshold:g}"
            )
        sentences.append(_what_selection_did(result.trial.task, selection))
    if not result.trial.task.adjacency.nnz and result.trial.network.features:
        sentences.append(
            "There are no edges. The edge type nearest:10 makes some from the features"
        )
    return [*sentences, *result.remarks]


def _what_selection_did(task: Task, selection: Selection) -> str:
    cut = f"cut the edges of {counted(len(selection.removed), 'node')}"
    if task.features is None:
        return f"Selection {cut}"
    kept = "all" if selection.features is None else f"{len(selection.features):,} of the"
    return f"Selection kept {kept} features and {cut}"


def reliance(result: Result) -> list[str]:
    """What a blend of experts relied on, and how well it expects to do. Nothing for other methods."""
    if (relied := result.estimate.reliance) is None:
        return []
    experts = pd.Series(relied.experts).nlargest(4)
    sentences = [
        "Largest weights: "
        + ", ".join(f"{name} {weight:.2f}" for name, weight in experts[experts > 0].items())
    ]
    if len(relied.edge_types) > 1:
        sentences.append(
            "Edge types: "
            + ", ".join(f"{name} {share:.0%}" for name, share in relied.edge_types.items())
        )
    if own := result.estimate.validation:
        sentences.append(
            f"On known labels that it hid from itself, it gets {own.scores.accuracy:.1%} right"
        )
    return sentences


def overview(network: Network) -> str:
    """A network's size and labels."""
    edges = sum(map(len, network.edges.values()))
    size = f"{counted(len(network), 'node')} and {counted(edges, 'edge')}"
    if len(network.edges) > 1:
        size += f" of {len(network.edges)} types"
    if network.label is None:
        return f"{size}. No label column is chosen yet."
    labelled = int(network.labelled.sum())
    return (
        f"{size}. The label {network.label!r} has {counted(len(network.classes), 'class', 'classes')}; "
        f"{labelled:,} nodes have it and {len(network) - labelled:,} do not."
    )


def feature_overview(network: Network) -> str:
    """Which columns became features, and as what."""
    if network.features is None:
        return "There are no features."
    kinds: dict[str, list[str]] = {}
    for name in network.columns_in_use:
        kinds.setdefault(column_kind(network.attributes[name]), []).append(name)
    sources = [f"the {kind} {listing(columns, most=6)}" for kind, columns in kinds.items()]
    if network.content:
        sources.append("the file's own matrix")
    return f"{counted(len(network.features.names), 'feature')}, from {'; '.join(sources)}."


def comparison(rows: pd.DataFrame) -> str:
    """The best method at the lowest and the highest ratio of a study."""
    covered = rows.groupby("method")["network"].transform("nunique")
    rows = rows[covered == covered.max()]  # A mean over fewer networks cannot be compared.
    sentences = []
    for ratio in sorted({rows["ratio"].min(), rows["ratio"].max()}):
        accuracy = rows[rows["ratio"] == ratio].groupby("method")["accuracy"].mean()
        best = f"{names.title(accuracy.idxmax())} is best, at {accuracy.max():.1%}"
        sentences.append(f"With {100 * ratio:g}% of the labels, {best}.")
    sentences.append(f"The base rate is {rows['base_rate'].mean():.1%}.")
    if rows["network"].nunique() > 1:
        sentences.append("These are means over the networks.")
    return " ".join(sentences)


def cost_of_noise(studies: Mapping[str, pd.DataFrame]) -> str:
    """From the rows for each kind of noise: which hurts most, and which method bears it best."""
    curves = {
        kind: rows.groupby(["method", kind])["accuracy"].mean().unstack()
        for kind, rows in studies.items()
    }
    kind = max(curves, key=lambda kind: (curves[kind].iloc[:, 0] - curves[kind].iloc[:, -1]).max())
    clean = curves[kind].iloc[:, 0]
    noisy = curves[kind].iloc[:, -1]
    worst = (clean - noisy).idxmax()
    best = noisy.idxmax()
    return (
        f"{noisy.name:.0%} {kind.replace('_', ' ')} costs most: {names.title(worst)} goes from "
        f"{clean[worst]:.1%} to {noisy[worst]:.1%}. {names.title(best)} is then best, at "
        f"{noisy[best]:.1%}. The base rate is {studies[kind]['base_rate'].mean():.1%}."
    )


def selected_features(task: Task, selection: Selection, most: int = 40) -> str:
    """The selected features by name, best first."""
    if selection.features is None or task.features is None:
        return ""
    chosen = [task.features.names[column] for column in selection.features[:most]]
    return f"Selected first: {', '.join(chosen)}."


def labels_bought(rows: pd.DataFrame) -> str:
    """Each strategy's accuracy once all labels are bought."""
    last = rows[rows["known"] == rows["known"].max()]
    accuracy = last.groupby("strategy")["accuracy"].mean().sort_values(ascending=False)
    told = ", ".join(f"{strategy.lower()} {value:.1%}" for strategy, value in accuracy.items())
    return f"With {rows['known'].max():,} labels: {told}. The base rate is {last['base_rate'].mean():.1%}."
