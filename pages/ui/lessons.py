"""The lessons. Each draws its controls, and returns what to play and to say about it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from netlab.datasets.generated import GeneratedNetwork
from netlab.evaluation.metrics import Scores
from netlab.experiment.result import Result
from netlab.figures import panels
from netlab.graph import manual_labels
from netlab.methods import names
from netlab.settings import Settings
from netlab.studies.papers.noise.runs import flattered
from pages.ui.data import networks
from pages.ui.session import controls, state
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit


@dataclass(frozen=True)
class Demonstration:
    """One or two configurations on a network, and the sentence that their results give."""

    data: str
    settings: tuple[Settings, ...]
    tell: Callable[..., str]
    working: Callable[[Result], str] | None = None
    on_click: Callable[[Visit, str], None] | None = None


@dataclass(frozen=True)
class Lesson:
    title: str
    idea: str
    question: str
    set_up: Callable[[], Demonstration]


def _dial(label: str, default: float, low: float, high: float, **options: Any) -> float:
    value = (
        default if state.current().dial is None else min(high, max(low, state.current().dial or 0))
    )
    options.setdefault("step", 0.01)
    controls.control(
        st.slider,
        label,
        "dial",
        shown=value,
        min_value=low,
        max_value=high,
        format="percent",
        within="lesson",
        **options,
    )
    return value


def _switch(label: str, titles: dict[str, str]) -> str:
    value = state.current().switch or ""
    value = value if value in titles else next(iter(titles))
    controls.control(
        st.segmented_control,
        label,
        "switch",
        shown=value,
        titles=titles,
        required=True,
        within="lesson",
    )
    return value


def _scores(result: Result) -> Scores:
    assert result.scores is not None  # Every lesson that asks hides some labels.
    return result.scores


def _accuracies(*results: Result) -> str:
    each = " and ".join(
        f"{names.title(r.trial.settings.method)} gets {_scores(r).accuracy:.0%}" for r in results
    )
    return f"{each}, against a base rate of {_scores(results[0]).base_rate:.0%}."


def _vote() -> Demonstration:
    network = networks.load("dozen")

    def given_in(visit: Visit) -> list[str]:
        chosen = visit.settings.given or ("Ana", "Cy", "Hal", "Kim")
        return [name for name in chosen if name in network.ids]

    given = given_in(state.visit())
    hidden = [
        manual_labels.entry(network, node)
        for node, name in enumerate(network.ids)
        if name not in given
    ]

    def give_or_take(visit: Visit, name: str) -> None:
        visit.set(given=sorted(set(given_in(visit)) ^ {name}) or given_in(visit))

    def tell(result: Result) -> str:
        unknown, silent = (~result.known).sum(), result.no_evidence.sum()
        return (
            f"Known: {len(given)}. Of the other {unknown}, {unknown - silent} have a known friend."
        )

    st.button("Start again", on_click=state.setter(given=()))
    settings = Settings(method="wvrn-none", lc="none", typed=tuple(hidden))
    return Demonstration("dozen", (settings,), tell, panels.votes_by_hand, give_or_take)


def _collective() -> Demonstration:
    once = Settings(method="wvrn-none", lc="none", ratio=_dial("Label ratio", 0.05, 0.01, 0.9))

    def tell(alone: Result, together: Result) -> str:
        share = alone.no_evidence.sum() / (~alone.known).sum()
        return f"{share:.0%} of the unknown papers have no known neighbour. {_accuracies(alone, together)}"

    return Demonstration("citations", (once, once.but(method="wvrn-rl")), tell)


def _inference() -> Demonstration:
    inference = _switch(
        "Collective inference", {name: names.INFERENCE[name].title for name in ("rl", "ic", "gs")}
    )
    damping = _dial(
        "Damping",
        0.0,
        0.0,
        0.9,
        step=0.05,
        disabled=inference != "rl",
        help="For relaxation labeling.",
    )
    settings = Settings(
        method=f"nbc-{inference}", edges=("hyperlink",), ratio=0.2, damping=damping, decay=1
    )

    def tell(result: Result) -> str:
        assert result.history is not None
        flipping = (result.history.codes[-1] != result.history.codes[-2]).sum()
        return f"{flipping} pages changed class in the last step. {_accuracies(result)}"

    return Demonstration("department", (settings,), tell)


def _homophily() -> Demonstration:
    homophily = _dial("Edges within a class", 0.1, 0.0, 1.0, step=0.05)
    vote = Settings(method="wvrn-rl", ratio=0.3)
    recipe = GeneratedNetwork(nodes=300, classes=2, homophily=homophily)
    return Demonstration(recipe.name, (vote, vote.but(method="nlb-rl")), _accuracies)


def _edges() -> Demonstration:
    edges = _switch(
        "Join pages that", {"hyperlink": "link to each other", "cocite": "link to the same page"}
    )

    def tell(result: Result) -> str:
        one, other = result.trial.task.adjacency.nonzero()
        codes = result.trial.network.labels.codes
        alike = (codes[one] == codes[other]).mean()
        return f"{alike:.0%} of these edges join pages of one kind. {_accuracies(result)}"

    return Demonstration(
        "department", (Settings(method="wvrn-rl", edges=(edges,), ratio=0.2),), tell
    )


def _labels() -> Demonstration:
    vote = Settings(method="wvrn-rl", ratio=_dial("Label ratio", 0.1, 0.02, 0.9))

    def tell(voted: Result, learned: Result) -> str:
        task = learned.trial.task
        examples = task.class_vectors(task.known).any(axis=1).sum()
        return f"nLB has {examples} papers to learn from. {_accuracies(voted, learned)}"

    return Demonstration("citations", (vote, vote.but(method="nlb-rl")), tell)


def _flattered(result: Result) -> float:
    return flattered(result.trial)


def _noise() -> Demonstration:
    noise = _dial("Content noise", 0.1, 0.0, 0.5)
    share = float(_switch("Words kept", {"0.2": "20%", "0.1": "10%", "0.5": "50%"}))
    everything = Settings(method="content", ratio=0.1, content_noise=noise)

    def tell(plain: Result, selected: Result) -> str:
        leaked = remembered(_flattered, selected)
        return (
            f"All words give {_scores(plain).accuracy:.0%}, and those that the known labels pick "
            f"{_scores(selected).accuracy:.0%}, against a base rate of {_scores(plain).base_rate:.0%}. "
            f"Picking with the test labels in view would claim {leaked:.0%}."
        )

    return Demonstration("department", (everything, everything.but(feature_share=share)), tell)


LESSONS = [
    Lesson(
        "The neighbours' vote",
        "Friends tend to share a sport. So guess each person's from their friends', counting a close "
        "friend more. That is the whole of wvRN. Click a person to give or take away their label.",
        "Whose label, if you could ask only one more person, would put the most guesses right?",
        _vote,
    ),
    Lesson(
        "Why inference must be collective",
        "With few labels, most nodes have no known neighbour, and one round of voting (left) leaves "
        "them blank. If estimates may vote too, and the vote is repeated (right), labels travel.",
        "From what label ratio on does one round do nearly as well?",
        _collective,
    ),
    Lesson(
        "Relaxation, iteration and sampling",
        "Relaxation updates all probabilities at once, so two neighbours can keep swapping views. "
        "Damping keeps part of the old view. Iterative classification gives one node at a time its "
        "best label, and Gibbs sampling draws a label and counts the draws.",
        "How little damping stops the flicker? Why does iterative classification need none?",
        _inference,
    ),
    Lesson(
        "Homophily",
        "A vote (left) assumes that like links to like. nLB (right) learns from the known nodes what "
        "a neighbour's class means, so it does as well where opposites attract.",
        "Where on the slider do both fail, and why can no method do better there?",
        _homophily,
    ),
    Lesson(
        "Hyperlinks against co-citation",
        "Students link to their advisers and courses, not to other students, so a vote along "
        "hyperlinks misleads. But pages that link to the same page are often of one kind.",
        "Co-citation is computed from the hyperlinks and adds no information. Why does it help?",
        _edges,
    ),
    Lesson(
        "Few labels against many",
        "wvRN (left) has nothing to learn, so few labels do it little harm. nLB (right) must learn "
        "from known pairs of neighbours, which are very scarce when labels are.",
        "At what label ratio does nLB catch up?",
        _labels,
    ),
    Lesson(
        "Noise, and flattering selection",
        "Noise flips words at random. Keeping only the most telling words (right) may help. But a "
        "selector that sees the test labels keeps words that fit them, and reports an accuracy "
        "that nobody could get on new data.",
        "Does honest selection ever beat using all words here? Does the flattered figure?",
        _noise,
    ),
]
