import pytest
import streamlit


@pytest.fixture(autouse=True)
def _no_cookies(monkeypatch):
    """AppTest would give a mock for each cookie."""
    monkeypatch.setattr(type(streamlit.context), "cookies", {})
