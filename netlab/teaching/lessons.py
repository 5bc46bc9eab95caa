"""The seven lessons."""

from netlab._basics.errors import counted
from netlab.analysis.findings import titles_of
from netlab.datasets.generated_names import GeneratedNetwork
from netlab.datasets.loading import load
from netlab.evaluation.metrics import Scores
from netlab.experiment.result import Result
from netlab.methods.part_registry import INFERENCE
from netlab.settings import Settings
from netlab.studies.papers.noise.runs import accuracy_with_leaked_labels
from netlab.teaching.lesson import Choices, Demonstration, Dial, Lesson, Switch


def _scores(result: Result) -> Scores:
    assert result.scores is not None  # Every lesson that asks hides some labels.
    return result.scores


def _accuracies(*results: Result) -> str:
    each = " and ".join(
        f"{title} gets {_scores(result).accuracy:.0%}"
        for title, result in zip(titles_of(*results), results, strict=True)
    )
    return f"{each}, against a base rate of {_scores(results[0]).base_rate:.0%}."


def _vote(choices: Choices) -> Demonstration:
    people = load("dozen").ids
    given = set(choices.given) & set(people) or {people[0]}
    hidden = tuple(f"{name}=" for name in people if name not in given)
    return Demonstration("dozen", (Settings(method="wvrn-none", lc="none", typed=hidden),))


def _describe_vote(result: Result) -> str:
    if len(result.trial.task.classes) == 1:
        return "A vote needs two sides. Give a label to someone of the other sport."
    guessed = ~result.known & ~result.no_evidence
    right = guessed & (result.codes == result.trial.network.labels.codes)
    return (
        f"Known: {result.known.sum()}. Guessed from a known friend: {guessed.sum()} of the other "
        f"{(~result.known).sum()}. Of those, right: {right.sum()}."
    )


def _collective(choices: Choices) -> Demonstration:
    once = Settings(method="wvrn-none", lc="none", ratio=choices.dial)
    return Demonstration("citations", (once, once.but(method="wvrn-rl")))


def _describe_collective(once: Result, repeated: Result) -> str:
    share = once.no_evidence.sum() / (~once.known).sum()
    return (
        f"{share:.0%} of the unknown papers have no known neighbour. {_accuracies(once, repeated)}"
    )


def _inference(choices: Choices) -> Demonstration:
    settings = Settings(method=f"nbc-{choices.switch}", edges=("hyperlink",), ratio=0.2)
    if choices.switch == "rl":
        settings = settings.but(damping=choices.dial, decay=1)
    return Demonstration("department", (settings,))


def _describe_inference(result: Result) -> str:
    assert result.history is not None
    flipping = (result.history.codes[-1] != result.history.codes[-2]).sum()
    changed = f"{counted(flipping, 'page')} changed colour between the last two frames"
    return f"{changed}. {_accuracies(result)}"


def _homophily(choices: Choices) -> Demonstration:
    vote = Settings(method="wvrn-rl", ratio=0.3)
    network = GeneratedNetwork(nodes=300, classes=2, homophily=choices.dial)
    return Demonstration(network.name, (vote, vote.but(method="nlb-rl")))


def _edges(choices: Choices) -> Demonstration:
    vote = Settings(method="wvrn-rl", edges=(choices.switch,), ratio=0.2)
    return Demonstration("department", (vote,))


def _describe_edges(result: Result) -> str:
    sources, targets = result.trial.task.adjacency.nonzero()
    truth = result.trial.network.labels.codes
    alike = (truth[sources] == truth[targets]).mean()
    return f"{alike:.0%} of these edges join pages of one kind. {_accuracies(result)}"


def _labels(choices: Choices) -> Demonstration:
    vote = Settings(method="wvrn-rl", ratio=choices.dial)
    return Demonstration("citations", (vote, vote.but(method="nlb-rl")))


def _describe_labels(voted: Result, learned: Result) -> str:
    task = learned.trial.task
    examples = task.class_vectors(task.known).any(axis=1).sum()
    return f"nLB has {counted(examples, 'paper')} to learn from. {_accuracies(voted, learned)}"


def _noise(choices: Choices) -> Demonstration:
    all_words = Settings(method="content", ratio=0.1, content_noise=choices.dial)
    return Demonstration("department", (all_words, all_words.but(feature_share=choices.switch)))


def _describe_noise(all_words: Result, selected: Result) -> str:
    return (
        f"All words give {_scores(all_words).accuracy:.0%}, and those that the known labels pick "
        f"{_scores(selected).accuracy:.0%}, against a base rate of "
        f"{_scores(all_words).base_rate:.0%}. Picking with the test labels in view would claim "
        f"{accuracy_with_leaked_labels(selected.trial):.0%}."
    )


LESSONS = [
    Lesson(
        "The neighbours' vote",
        "Friends tend to share a sport. So guess each person's from their friends', counting a close "
        "friend more. That is the whole of wvRN. Click a person to give or take away their label.",
        "Whose label, if you could ask only one more person, would put the most guesses right?",
        _vote,
        _describe_vote,
        given=("Ana", "Cy", "Hal", "Kim"),
    ),
    Lesson(
        "Why inference must be collective",
        "With few labels, most nodes have no known neighbour, and one round of voting (left) leaves "
        "them blank. If estimates may vote too, and the vote is repeated (right), labels travel.",
        "From what label ratio on does one round do nearly as well?",
        _collective,
        _describe_collective,
        Dial("Label ratio", 0.05, 0.01, 0.9),
    ),
    Lesson(
        "Relaxation, iteration and sampling",
        "Relaxation updates all probabilities at once, so two neighbours can keep swapping views. "
        "Damping keeps part of the old view. Iterative classification gives one node at a time its "
        "best label, and Gibbs sampling draws a label and counts the draws.",
        "How little damping stops the flicker? Why does iterative classification need none?",
        _inference,
        _describe_inference,
        Dial("Damping", 0.0, 0.0, 0.9, step=0.05, only_with="rl"),
        Switch(
            "Collective inference", {name: INFERENCE[name].title for name in ("rl", "ic", "gs")}
        ),
    ),
    Lesson(
        "Homophily",
        "A vote (left) assumes that like links to like. nLB (right) learns from the known nodes what "
        "a neighbour's class means, so it works where opposites attract too.",
        "Where on the slider do both fail, and why can no use of the links do better there?",
        _homophily,
        _accuracies,
        Dial("Edges within a class", 0.1, 0.0, 1.0, step=0.05),
    ),
    Lesson(
        "Hyperlinks against co-citation",
        "Students link to their advisers and courses, not to other students, so a vote along "
        "hyperlinks misleads. But pages that link to the same page are often of one kind.",
        "Co-citation is computed from the hyperlinks and adds no information. Why does it help?",
        _edges,
        _describe_edges,
        switch=Switch(
            "Join pages that",
            {"hyperlink": "link to each other", "cocite": "link to the same page"},
        ),
    ),
    Lesson(
        "Few labels against many",
        "wvRN (left) has nothing to learn, so it gets by on fewer labels. nLB (right) must learn "
        "from known pairs of neighbours, which are very scarce when labels are.",
        "At what label ratio does nLB catch up?",
        _labels,
        _describe_labels,
        Dial("Label ratio", 0.1, 0.02, 0.9),
    ),
    Lesson(
        "Noise, and flattering selection",
        "Noise flips words at random. Keeping only the most telling words (right) may help. But a "
        "selector that sees the test labels keeps words that fit them, and reports an accuracy "
        "that those words would not give on new data.",
        "Does honest selection ever beat using all words here? Does the flattered figure?",
        _noise,
        _describe_noise,
        Dial("Content noise", 0.1, 0.0, 0.5),
        Switch("Words kept", {"0.2": "20%", "0.1": "10%", "0.5": "50%"}),
    ),
]
