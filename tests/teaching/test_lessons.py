import re

import pytest

import netlab
from netlab.teaching.lessons import LESSONS

VOTE, COLLECTIVE, INFERENCE, HOMOPHILY, EDGES, LABELS, NOISE = LESSONS


def shown_by(lesson, dial=None, switch=None, given=()):
    shown = lesson.demonstrate(lesson.choices(dial, switch, given))
    network = netlab.load(shown.data)
    results = [netlab.classify(network, record=True, **dict(each)) for each in shown.configurations]
    assert [remark for result in results for remark in result.remarks] == []
    return results


def described(lesson, **choices):
    return lesson.describe(*shown_by(lesson, **choices))


def accuracies(lesson, **choices):
    return [result.scores.accuracy for result in shown_by(lesson, **choices)]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_each_control_of_a_lesson_changes_what_it_says(lesson):
    sentences = [described(lesson)]
    if lesson.dial:
        sentences.append(described(lesson, dial=lesson.dial.high))
    if lesson.switch:
        sentences.append(described(lesson, switch=list(lesson.switch.titles)[-1]))
    if lesson.given:
        sentences.append(described(lesson, given=lesson.given[1:]))
    assert len(set(sentences)) == len(sentences) > 1


def test_choices_from_another_lesson_give_way_to_this_one_s():
    assert INFERENCE.choices(7.0, "cocite", ()) == (0.9, "rl", ())


def test_the_first_lesson_counts_the_right_guesses_that_its_question_asks_about():
    # Gus rows, and his one known friend plays tennis.
    assert described(VOTE).endswith("6 of the other 8. Of those, right: 5.")
    assert described(VOTE, given=("Bo", "Hal")).endswith("8 of the other 10. Of those, right: 6.")


def test_one_round_leaves_most_nodes_blank_and_catches_up_with_many_labels():
    once, repeated = shown_by(COLLECTIVE)
    assert once.no_evidence.mean() > 0.5
    assert repeated.scores.accuracy > once.scores.accuracy + 0.1
    many_once, many_repeated = accuracies(COLLECTIVE, dial=0.9)
    assert many_once == pytest.approx(many_repeated, abs=0.03)


def test_relaxation_flickers_until_it_is_damped_and_iteration_does_not():
    def flickering(**choices):
        return int(described(INFERENCE, **choices).split()[0])

    assert flickering() > 100
    assert flickering(dial=0.5) < 5
    assert flickering(switch="ic") == 0


def test_only_the_learned_classifier_works_where_opposites_attract():
    voted, learned = accuracies(HOMOPHILY)
    assert voted < 0.5 < 0.9 < learned
    assert accuracies(HOMOPHILY, dial=0.5) == pytest.approx([0.5, 0.5], abs=0.07)
    assert min(accuracies(HOMOPHILY, dial=0.9)) > 0.8


def test_hyperlinks_mislead_a_vote_and_co_citation_does_not():
    (linked,) = shown_by(EDGES)
    assert linked.scores.accuracy < linked.scores.base_rate
    assert accuracies(EDGES, switch="cocite")[0] > 0.8


def test_the_vote_gets_by_on_fewer_labels_and_the_learner_catches_up():
    voted, learned = accuracies(LABELS)
    assert voted > learned + 0.2
    voted, learned = accuracies(LABELS, dial=0.9)
    assert voted == pytest.approx(learned, abs=0.03)


def test_selection_that_sees_the_test_labels_claims_more_than_either_gets():
    every, honest, _, flattered = map(int, re.findall(r"(\d+)%", described(NOISE)))
    assert flattered > max(every, honest)


def test_the_first_lesson_says_why_one_known_sport_gives_no_guess():
    (settings,) = VOTE.demonstrate(VOTE.choices(None, None, ("Hal",))).configurations
    result = netlab.classify(netlab.load("dozen"), **dict(settings))
    assert VOTE.describe(result).startswith("A vote needs two sides")
