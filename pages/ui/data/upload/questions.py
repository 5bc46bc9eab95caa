"""A question about the files, with a button for each answer, and the way back from an answer."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from netlab.io.questions import Answer, Question
from netlab.server.workspaces.reading import answered, cause_of
from pages.ui.data.upload.corrections import Corrections
from pages.ui.display.text import literal, note
from pages.ui.session import state
from pages.ui.session.cache import key_of
from pages.ui.session.state import Visit


@dataclass(frozen=True)
class _Step:
    """An answer, with the options around it, and the sidebar's label column before it."""

    meaning: str
    files: dict[str, str]
    before: dict[str, Any]
    after: dict[str, Any]
    label: str | None


@dataclass
class _History:
    """A visit's answers, by upload and oldest first."""

    steps: dict[str, list[_Step]] = field(default_factory=dict)


def ask(question: Question, corrections: Corrections) -> None:
    # A late second click must not answer the next question, so the keys are this one's own.
    asked = hash(key_of((corrections.name, question.cause)))
    with st.container(key="question", gap="xsmall"):
        st.info(f"{literal(cause_of(question))} **Which is right?**", icon=":material/help:")
        with st.container(horizontal=True, gap="xsmall"):
            for place, answer in enumerate(question.answers):
                st.button(
                    literal(answer.meaning[0].upper() + answer.meaning[1:]),
                    key=f"answer {asked} {place}",
                    on_click=state.on_input(partial(_give, answer, corrections)),
                    wrap=True,
                )


def _give(answer: Answer, corrections: Corrections, visit: Visit) -> None:
    upload = visit.workspace.contents().upload(corrections.name)
    after = answered(upload.options, answer)
    step = _Step(answer.meaning, upload.files, upload.options, after, corrections.label)
    corrections.apply(visit, _changes(step.before, step.after))
    visit.part(_History).steps.setdefault(corrections.name, []).append(step)


def show_last_answer(corrections: Corrections) -> None:
    """It can be undone for as long as nothing else has changed. After that, its control does that."""
    visit = state.visit()
    steps = visit.part(_History).steps.get(corrections.name)
    upload = visit.workspace.contents().upload(corrections.name)
    if not steps or (steps[-1].files, steps[-1].after) != (upload.files, upload.options):
        return
    step = steps[-1]

    def undo(visit: Visit) -> None:
        corrections.apply(visit, _changes(step.after, step.before))
        steps[:] = [each for each in steps if each is not step]
        if visit.network_name == corrections.name:
            visit.set(label=step.label)

    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        note(f"You answered: {step.meaning}", width="content")
        st.button(
            "Undo the answer",
            icon=":material/undo:",
            type="tertiary",
            on_click=state.on_input(undo),
        )


def _changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}
