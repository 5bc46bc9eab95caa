"""Learn: what are these ideas?"""

from typing import Any

import streamlit as st

from netlab.figures import panels
from netlab.teaching.lesson import Choices, Demonstration, Lesson
from netlab.teaching.lessons import LESSONS
from pages.ui.data import networks
from pages.ui.display.text import finding, note
from pages.ui.experiment import player
from pages.ui.experiment.sharing import present
from pages.ui.session import controls, state
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit
from pages.ui.studies.choices import explore


def turn_to(number: int) -> dict[str, Any]:
    return {"lesson": number, "dial": None, "switch": None, "given": ()}


def choose(lesson: Lesson) -> Choices:
    """The lesson's controls, and what they are set to."""
    now = state.current()
    choices = lesson.choices(now.dial, now.switch, now.given)
    if switch := lesson.switch:
        controls.control(
            st.segmented_control,
            switch.label,
            "switch",
            shown=choices.switch,
            titles=switch.titles,
            required=True,
            within="lesson",
        )
    if dial := lesson.dial:
        only_with = switch and dial.only_with and switch.titles[dial.only_with]
        controls.control(
            st.slider,
            dial.label,
            "dial",
            shown=choices.dial,
            min_value=dial.low,
            max_value=dial.high,
            step=dial.step,
            format="percent",
            disabled=dial.only_with not in (None, choices.switch),
            help=f"For {only_with} only." if only_with else None,
            within="lesson",
        )
    if lesson.given:
        st.button("Start again", on_click=state.setter(given=()))
    return choices


def give_or_take(visit: Visit, node_id: str) -> None:
    """A click gives a node its label, or takes it away. The last label stays."""
    if lesson.given:
        given = set(visit.settings.given or lesson.given)
        visit.set(given=sorted(given ^ {node_id} or given))


def open_in_explore(visit: Visit, shown: Demonstration) -> None:
    """Explore sets two methods side by side. Of any other pair, it gets the second."""
    first = shown.configurations[0]
    last = shown.configurations[-1]
    if first.method == last.method:
        explore(visit, shown.data, last)
    else:
        explore(visit, shown.data, first, versus=last.method, versus_lc=last.lc)


number = min(state.current().lesson, len(LESSONS))
lesson = LESSONS[number - 1]
with st.sidebar:
    controls.control(
        st.radio,
        "Lesson",
        "lesson",
        shown=number,
        titles={place: f"{place} · {each.title}" for place, each in enumerate(LESSONS, 1)},
        changes=lambda now, chosen: turn_to(chosen),
    )

words, picture = st.columns([1, 2.3], gap="medium")
with words:
    st.header(lesson.title, anchor=False)
    st.markdown(lesson.idea)
    shown = remembered(lesson.demonstrate, choose(lesson))
    scene = player.scene_of(networks.load(shown.data), shown.configurations[0].edges)
    results, animation = player.recorded(scene, *shown.configurations, still=bool(lesson.given))
    finding(remembered(lesson.describe, *results))
    if lesson.given:
        st.html(panels.votes_by_hand(results[0]))
    st.info(lesson.question, title="Try it")
with picture:
    player.play(
        scene, animation, height="calc(100vh - 10.5rem)", key="lesson", on_click=give_or_take
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if number < len(LESSONS):
            st.button("Next lesson", type="primary", on_click=state.setter(**turn_to(number + 1)))
        on_click = state.on_input(lambda visit: open_in_explore(visit, shown))
        st.button("Open this in Explore", on_click=on_click)
        present()
        note("The networks in these lessons are synthetic")
