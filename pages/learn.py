"""Learn: what are these ideas?"""

import streamlit as st

from pages.ui import networks, player, state
from pages.ui.frame import page
from pages.ui.lessons import LESSONS
from pages.ui.sharing import present
from pages.ui.studies import explore
from pages.ui.text import finding, note


def turn_to(number: int) -> dict[str, object]:
    return {"lesson": number, "dial": None, "switch": None, "given": ()}


with page("Learn"):
    number = min(state.current().lesson, len(LESSONS))
    lesson = LESSONS[number - 1]
    with st.sidebar:
        titles = {place: f"{place} · {each.title}" for place, each in enumerate(LESSONS, 1)}
        state.control(st.radio, "Lesson", "lesson", shown=number, titles=titles, changes=turn_to)

    words, picture = st.columns([1, 2.3], gap="medium")
    with words:
        st.header(lesson.title, anchor=False)
        st.markdown(lesson.idea)
        shown = lesson.set_up()
        first, *second = shown.settings
        scene = player.scene_of(networks.load(shown.data), first.edges)
        results, reel = player.recorded(scene, *shown.settings, still=shown.working is not None)
        finding(shown.tell(*results))
        if shown.working:
            st.html(shown.working(results[0]))
        st.info(lesson.question, title="Try it")
    with picture:
        player.play(
            scene,
            reel,
            height="calc(100vh - 10.5rem)",
            key="lesson",
            on_click=shown.on_click or (lambda _: None),
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            if number < len(LESSONS):
                st.button(
                    "Next lesson", type="primary", on_click=state.update, kwargs=turn_to(number + 1)
                )
            if st.button("Open this in Explore"):
                rival = second and second[0].method != first.method
                explore(
                    first if rival else shown.settings[-1],
                    data=shown.data,
                    versus=second[0].method if rival else "",
                    versus_lc=second[0].lc if rival else None,
                    ratio=first.ratio or 1,
                )
            present()
            note("The networks in these lessons are synthetic")
