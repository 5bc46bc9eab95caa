"""Results in plain sentences, for the pages and the command line alike."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from netlab._basics.errors import counted, joined, listing
from netlab.analysis import leads, learning, rare
from netlab.analysis.explanation.evidence import NO_TEST, evidence_shares
from netlab.analysis.measures import ACCURACY, MEASURES
from netlab.analysis.titles import titles
from netlab.experiment.result import Result
from netlab.graph.features import column_kind
from netlab.graph.network import Network
from netlab.graph.task import Task
from netlab.methods import names
from netlab.methods.protocols import Selection


def titles_of(*results: Result) -> list[str]:
    """Each result's method, with whatever else tells it from the others."""
    return titles(*(result.trial.settings for result in results))


def outcome(result: Result, rival: Result | None = None, *, ranked_for: Any = None) -> str:
    """How many labels were known, and how well the hidden ones were predicted.

    With a rare class it is about a ranking: the one for that class, or else the one ``ranked_for``.
    """
    known = int(result.known.sum())
    unknown = int(result.to_predict.sum())
    title, *others = titles_of(result, rival) if rival else titles_of(result)
    start = f"From {counted(known, 'known label')}, {title}"
    target = rare.rare_class(result.trial.task) if unknown else None
    if target is not None and ranked_for is not None:
        target = ranked_for
    if result.association and unknown:
        return rare.outcome(result, target, title)
    if rival:
        disputed = (result.codes != rival.codes) & ~result.other_kind
        differing = f"disagree on {counted(int(disputed.sum()), 'node')}."
        if not (result.scores and rival.scores):
            return f"{start} and {others[0]} {differing}"
        if _hidden_by_hand(result):
            return (
                f"{start} and {others[0]} {differing} Of the {result.scores.tested:,} that you hid, "
                f"they get {_right(result):,} and {_right(rival):,} right."
            )
        return (
            f"{start} gets {result.scores.accuracy:.1%} right and {others[0]} "
            f"{rival.scores.accuracy:.1%}. The base rate is {result.scores.base_rate:.1%}. "
            f"They {differing}"
        )
    scores = result.scores
    if scores and _hidden_by_hand(result):
        return (
            f"{start} predicts the {counted(unknown, 'node')} without one. Of the "
            f"{scores.tested:,} that you hid, it gets {_right(result):,} right."
        )
    if target is not None:
        return rare.outcome(result, target, title)
    if scores:
        return (
            f"{start} gets {scores.accuracy:.1%} of the {scores.tested:,} hidden ones right. "
            f"The base rate is {scores.base_rate:.1%}."
        )
    if unknown:
        return f"{start} predicts the {counted(unknown, 'node')} without one."
    return "Every label is known, so there is nothing to predict."


def _hidden_by_hand(result: Result) -> bool:
    """A few labels that were hidden by hand are no test, so they are counted and not scored."""
    settings = result.trial.settings
    return settings.ratio == 1 and bool(result.trial.test.sum() <= len(settings.typed))


def _right(result: Result) -> int:
    trial = result.trial
    return int((result.codes == trial.network.labels.codes)[trial.test].sum())


def caveats(*results: Result) -> list[str]:
    """What else a reader of the outcome should know. What holds of one of a pair has its title."""
    each = [_caveats(result) for result in results]
    common = [sentence for sentence in each[0] if all(sentence in own for own in each)]
    particular = [
        f"{title}: {'. '.join(rest)}"
        for title, own in zip(titles_of(*results), each, strict=True)
        if (rest := [sentence for sentence in own if sentence not in common])
    ]
    return [*common, *particular]


def _caveats(result: Result) -> list[str]:
    if result.association:
        one_class = "With only one class known, no node gets a label or a probability"
        return [one_class, *result.remarks]
    sentences = learning.shortage(result)
    if not result.converged:
        sentences.append(f"Not yet converged after {counted(result.iterations, 'iteration')}")
    if blank := int(result.no_evidence.sum()):
        sentences.append(f"{counted(blank, 'node')} had no evidence and got the class prior")
    if others := int(result.other_kind.sum()):
        sentences.append(f"Evidence also passes through {counted(others, 'node')} of another kind")
    if selection := result.estimate.selection:
        if result.trial.settings.tune:
            sentences.append(_what_tuning_chose(result.trial.task, selection))
        sentences.append(_what_selection_did(result.trial.task, selection))
    if not result.trial.task.adjacency.nnz and result.trial.network.features:
        sentences.append(
            "There are no edges. The edge type nearest:10 makes some from the features"
        )
    return [*sentences, *result.remarks]


def _what_tuning_chose(task: Task, selection: Selection) -> str:
    share = f"{selection.share:.0%} of the features and " if task.features else ""
    return f"Cross-validation chose {share}a node threshold of {selection.threshold:g}"


def _what_selection_did(task: Task, selection: Selection) -> str:
    cut = f"cut the edges of {counted(len(selection.removed), 'node')}"
    if task.features is None:
        return f"Selection {cut}"
    kept = "all" if selection.features is None else f"{len(selection.features):,} of the"
    return f"Selection kept {kept} features and {cut}"


def reliance(result: Result) -> list[str]:
    """What a blend of experts relied on. Nothing for other methods."""
    if (relied := result.estimate.reliance) is None:
        return []
    kinds = [
        f"{kind} {share:.0%}" for kind, share in evidence_shares(result).items() if share >= 0.005
    ]
    sentences = ["It relied on: " + ", ".join(kinds), NO_TEST] if kinds else []
    if len(relied.edge_types) > 1:
        sentences.append(
            "Edge types: "
            + ", ".join(f"{name} {share:.0%}" for name, share in relied.edge_types.items())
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
    others = int(network.other_kind.sum())
    rest = f" The other {others:,} are of another kind." if others else ""
    return (
        f"{size}. The label {network.label!r} has {counted(len(network.classes), 'class', 'classes')}; "
        f"{labelled:,} nodes have it and {len(network) - labelled - others:,} do not.{rest}"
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


def comparison(rows: pd.DataFrame, measure: str = ACCURACY) -> str:
    """The best method, or those that tie, at the lowest and the highest ratio of a study."""
    by = MEASURES[measure]
    if (rows := leads.measured(rows, measure)).empty:
        return f"There is no {by.title}, as the test nodes are all of one class."
    covered = rows.groupby("method")["network"].transform("nunique")
    rows = rows[covered == covered.max()]  # A mean over fewer networks cannot be compared.
    sentences: list[str] = []
    for ratio in sorted({rows["ratio"].min(), rows["ratio"].max()}):
        lead = leads.Lead.of(rows[rows["ratio"] == ratio], measure=measure)
        best = _best(lead, names.title, measure)
        sentences.append(
            f"{'With' if sentences else by.opening} {100 * ratio:g}% of the labels, {best}."
        )
    if rows["network"].nunique() > 1:
        sentences.append("These are means over the networks.")
    return " ".join([*sentences, *_if_one_run(rows)])


def _best(lead: leads.Lead, title: Callable[[str], str], measure: str = ACCURACY) -> str:
    """Who leads, beside the base rate. Only a lead beyond the noise makes one the best."""
    by = MEASURES[measure]
    first = title(lead.leaders[0])
    top = f"{lead.means.iloc[0]:{by.template}}"
    guessing = f"{by.chance} of {by.text(lead.base_rate)}"
    alone = len(lead.means) == 1
    if not (lead.beat_guessing or by.is_cost):
        if alone:
            return f"{first} gets {top}, which does not clearly beat the {guessing}"
        return f"none of these clearly beats the {guessing}: {first} gets most, {top}"
    against = "" if by.is_cost else f", against a {guessing}"
    if alone:
        return f"{first} gets {top}{against}"
    if len(lead.leaders) == 1:
        return f"{first} is best of these, at {top}{against}"
    tied = joined(f"{title(each)} ({lead.means[each]:{by.template}})" for each in lead.leaders)
    return f"{tied} tie for best of these{against}"


def _if_one_run(rows: pd.DataFrame) -> list[str]:
    return ["One run cannot show how other splits would differ."] * (rows["run"].nunique() == 1)


def cost_of_noise(studies: Mapping[str, pd.DataFrame], measure: str = ACCURACY) -> str:
    """From the rows for each kind of noise: which hurts most, and which method bears it best.

    A kind's cost is that to the method which it hurts most.
    """
    by = MEASURES[measure]
    harms = {kind: _greatest_harm(rows, kind, measure) for kind, rows in studies.items()}
    costliest = leads.leaders({kind: harm.fall for kind, harm in harms.items()})
    named = [f"{studies[kind][kind].max():.0%} {kind.replace('_', ' ')}" for kind in costliest]
    kind = costliest[0]
    harm = harms[kind]
    if not harm.fall.is_clear:
        verdict = f"Even the largest fall may be chance: with {named[0]},"
    elif len(named) > 1:
        verdict = f"The runs cannot tell which of {joined(named)} costs most. With {named[0]},"
    else:
        verdict = f"{named[0]} costs most:"
    rows = studies[kind]
    lead = leads.Lead.of(rows[rows[kind] == rows[kind].max()], measure=measure)
    clean, noisy = by.text(harm.clean.mean), by.text(harm.noisy.mean)
    fall = f"{scored(harm.method, measure)} goes from {clean} to {noisy}"
    after = f"With that noise, {_best(lead, names.title, measure)}."
    return " ".join([f"{verdict} {fall}.", after, *_if_one_run(rows)])


def scored(method: str, measure: str) -> str:
    """A method's title, as the subject of a sentence on its score. Accuracy goes without saying."""
    title = names.title(method)
    return title if measure == ACCURACY else f"{title}'s {MEASURES[measure].title}"


def on_guessing(rows: pd.DataFrame, measure: str) -> str:
    """What guessing gets, as a mean over rows that have their tallies."""
    by = MEASURES[measure]
    chance = leads.by_chance(rows, measure)
    return "" if chance is None else f"The {by.chance} is {by.text(chance.mean())}."


class _Harm(NamedTuple):
    """A method's score with the least and the most of one kind of noise."""

    method: str
    clean: leads.Accuracy
    noisy: leads.Accuracy

    @property
    def fall(self) -> leads.Accuracy:
        return self.clean - self.noisy


def _greatest_harm(rows: pd.DataFrame, kind: str, measure: str) -> _Harm:
    clean = leads.accuracies(rows[rows[kind] == rows[kind].min()], "method", measure)
    noisy = leads.accuracies(rows[rows[kind] == rows[kind].max()], "method", measure)
    harms = [_Harm(method, clean[method], noisy[method]) for method in clean if method in noisy]
    return max(harms, key=lambda harm: harm.fall.mean)


def selected_features(task: Task, selection: Selection, most: int = 40) -> str:
    """The selected features by name, best first."""
    if selection.features is None or task.features is None:
        return ""
    chosen = [task.features.names[column] for column in selection.features[:most]]
    return f"Selected first: {', '.join(chosen)}."


def labels_bought(rows: pd.DataFrame) -> str:
    """The best strategy once all labels are bought, or those that tie, and what the others get."""
    last = rows[rows["known"] == rows["known"].max()]
    lead = leads.Lead.of(last, "strategy")
    sentences = [f"With {rows['known'].max():,} labels, {_best(lead, str.lower)}."]
    if behind := [f"{name.lower()} ({lead.means[name]:.1%})" for name in lead.behind]:
        sentences.append(f"Clearly behind: {joined(behind)}.")
    return " ".join([*sentences, *_if_one_run(rows)])
