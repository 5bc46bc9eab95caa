from urllib.parse import parse_qsl, urlencode

from hypothesis import given
from hypothesis import strategies as st

from pages.ui.session.settings import AllSettings
from pages.ui.shell.frame import PAGES

pages = st.sampled_from(list(PAGES))
texts = st.text('ab ,.=&é"', min_size=1).map(lambda text: f"x{text}")
changes = st.fixed_dictionaries(
    {},
    optional={
        "data": texts,
        "edges": st.lists(texts, max_size=3),
        "runs": st.integers(1, 20),
        "ratio": st.floats(0.01, 1),
        "split": st.sampled_from([None, "random", "snowball"]),
        "methods": st.none() | st.lists(st.sampled_from(["ica", "auto"]), max_size=2),
    },
)


@given(st.lists(st.tuples(pages, changes), max_size=5), pages)
def test_any_page_s_url_holds_the_settings_of_every_page(inputs, page):
    settings = AllSettings()
    for where, changed in inputs:
        settings = settings.but(where, changed)
    query = dict(parse_qsl(urlencode(settings.query(page)), keep_blank_values=True))
    again, faults = AllSettings.from_query(page, query)
    assert faults == []
    assert [dict(again.of(each)) for each in PAGES] == [dict(settings.of(each)) for each in PAGES]


def test_a_study_page_shares_its_network_and_keeps_its_runs_to_itself():
    settings = AllSettings().but("Compare", {"data": "karate", "runs": 3})
    assert settings.query("Compare") == {"data": "karate", "runs": "3"}
    assert settings.query("Noise") == {"data": "karate", "compare.runs": "3"}
