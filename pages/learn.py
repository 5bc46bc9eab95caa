"""Learn: what are these ideas?"""

import streamlit as st

from pages.ui.data import networks
from pages.ui.display.text import finding, note
from pages.ui.experiment import player
from pages.ui.experiment.sharing import present
from pages.ui.lessons import LESSONS, Demonstration
from pages.ui.session import controls, state
from pages.ui.session.state import Visit
from pages.ui.studies.choices import explore


def turn_to(number: int) -> dict[str, object]:
    return {"lesson": number, "dial": None, "switch": None, "given": ()}


def open_it(visit: Visit, shown: Demonstration) -> None:
    first, *second = shown.settings
    rival = second and second[0].method != first.method
    explore(
        visit,
        shown.data,
        first if rival else shown.settings[-1],
        versus=second[0].method if rival else "",
        versus_lc=second[0].lc if rival else None,
        ratio=first.ratio or 1,
    )


number = min(state.current().lesson, len(LESSONS))
lesson = LESSONS[number - 1]
with st.sidebar:
    titles = {place: f"{place} · {each.title}" for place, each in enumerate(LESSONS, 1)}
    controls.control(
        st.radio,
        "Lesson",
        "lesson",
        shown=number,
        titles=titles,
        changes=lambda now, chosen: turn_to(chosen),
    )

words, picture = st.columns([1, 2.3], gap="medium")
with words:
    st.header(lesson.title, anchor=False)
    st.markdown(lesson.idea)
    shown = lesson.set_up()
    scene = player.scene_of(networks.load(shown.data), shown.settings[0].edges)
    results, animation = player.recorded(scene, *shown.settings, still=shown.working is not None)
    finding(shown.tell(*results))
    if shown.working:
        st.html(shown.working(results[0]))
    st.info(lesson.question, title="Try it")
with picture:
    player.play(
        scene,
        animation,
        height="calc(100vh - 10.5rem)",
        key="lesson",
        on_click=shown.on_click or (lambda visit, node: None),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if number < len(LESSONS):
            st.button("Next lesson", type="primary", on_click=state.setter(**turn_to(number + 1)))
        st.button(
            "Open this in Explore", on_click=state.on_input(lambda visit: open_it(visit, shown))
        )
        present()
        note("The networks in these lessons are synthetic")
