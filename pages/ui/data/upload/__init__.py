"""One of a visitor's networks: its files, how they were read, and the means to correct that."""

import streamlit as st

from netlab.io import Question
from pages.ui.data import networks
from pages.ui.data.upload import managing, options, questions, tables
from pages.ui.data.upload.corrections import Corrections
from pages.ui.display.text import literal, note
from pages.ui.session import state


def show_upload() -> None:
    """The upload that is being mended, or else the chosen one."""
    name = state.visit().shown_upload
    uploads = networks.own().uploads
    if name not in uploads:
        return
    managing.show(name, uploads[name])
    corrections = Corrections.of(name, uploads[name])
    fault = corrections.fault
    failed = fault is not None and not isinstance(fault, Question)
    questions.show_last_answer(corrections)
    if isinstance(fault, Question):
        questions.ask(fault, corrections)
    elif failed:
        st.error(literal(str(fault)), icon=":material/error:")
    tables.show(corrections)
    with st.expander("How to read the files", expanded=failed):
        options.show(corrections)
    if networks.waiting():
        title = networks.titles().get(networks.chosen_name(), "another network")
        note(f"Until these files can be read, the other pages use {title}")
