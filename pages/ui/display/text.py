"""Put text on a page so that users' names and classes in it stay text."""

import re
from collections.abc import Iterable
from html import escape
from typing import Literal

import streamlit as st

_JOINER = "\N{WORD JOINER}"


def literal(text: str) -> str:
    """Text for a place that renders Markdown.

    Addresses, emoji codes and arrows are found even among escapes, so an invisible character
    goes into them.
    """
    broken = re.sub(r"(?i)(:(?=\S)|(?<=\w)@|www(?=\.)|[-<>](?=[-=>]))", rf"\1{_JOINER}", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(broken.split()))


def finding(sentence: str) -> None:
    """The page's result, in plain words."""
    st.html(f'<p class="finding">{escape(sentence)}</p>')


def note(*sentences: str, width: Literal["stretch", "content"] = "stretch") -> None:
    """Small print. With no sentence it still holds its place, so that nothing below it moves."""
    st.html(f'<p class="note">{escape(" ".join(_stopped(sentences)))}</p>', width=width)


def _stopped(sentences: Iterable[str]) -> Iterable[str]:
    return (sentence.removesuffix(".") + "." for sentence in sentences if sentence)
