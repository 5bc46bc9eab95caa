import pytest

import netlab
from netlab.teaching.lessons import LESSONS


def described(lesson, dial=None, switch=None, given=()):
    shown = lesson.demonstrate(lesson.choices(dial, switch, given))
    network = netlab.load(shown.data)
    results = [netlab.classify(network, record=True, **dict(each)) for each in shown.configurations]
    assert [remark for result in results for remark in result.remarks] == []
    return lesson.describe(*results)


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
    assert LESSONS[2].choices(7.0, "cocite", ()) == (0.9, "rl", ())
