from hypothesis import given
from hypothesis import strategies as st

from netlab.settings import Settings

names = (
    st.text(st.characters(categories=["L", "P", "S", "Zs"]), min_size=1).map(str.strip).filter(bool)
)


@given(st.lists(names, max_size=3), st.none() | st.floats(0.001, 1), st.none() | st.booleans())
def test_settings_survive_a_trip_through_text(edges, ratio, evidence):
    settings = Settings(edges=edges, ratio=ratio, evidence=evidence)
    assert Settings.parse(settings.texts()) == settings


def test_only_changed_settings_are_written_and_typing_is_forgiven():
    typed = {"method": "NLB-IC", "link-noise": "0.1", "edges": "a, b", "seed": "0"}
    assert Settings.parse(typed).texts() == {
        "edges": "a,b",
        "method": "nlb-ic",
        "link_noise": "0.1",
    }
