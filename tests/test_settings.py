import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import PositiveFloat

from netlab._basics.paths import APP_ROOT
from netlab.descriptions import DESCRIPTIONS
from netlab.settings import Settings, allowed_values

names = (
    st.text(st.characters(categories=["L", "P", "S", "Zs"]), min_size=1).map(str.strip).filter(bool)
)


@given(st.lists(names, max_size=3), st.none() | st.floats(0.001, 1), st.none() | st.booleans())
def test_settings_survive_a_trip_through_text(edges, ratio, evidence):
    settings = Settings.parse({"edges": edges, "ratio": ratio, "evidence": evidence})
    assert Settings.parse(settings.texts()) == settings


def test_only_changed_settings_are_written_and_typing_is_forgiven():
    typed = {"method": "NLB-IC", "link-noise": "0.1", "edges": "a, b", "seed": "0"}
    assert Settings.parse(typed).texts() == {
        "edges": "a,b",
        "method": "nlb-ic",
        "link_noise": "0.1",
    }


def test_every_setting_is_described_in_the_manual_and_the_help_in_the_same_words(run):
    manual = (APP_ROOT / "docs/scripting.md").read_text()
    help_text = "".join(run("classify", "--help").out.split())
    assert set(DESCRIPTIONS) == set(Settings.model_fields)
    for name, text in DESCRIPTIONS.items():
        assert f"| `{name}` | {text} |" in manual
        assert "".join(f"{name}: {text}".split()) in help_text


@pytest.mark.parametrize(
    ("given", "ratio"),
    [
        ({}, 1),
        ({"ratio": None}, 1),
        ({"split": "snowball"}, 0.5),
        ({"split": "snowball", "ratio": 1}, 1),
    ],
)
def test_the_ratio_is_always_the_share_that_is_shown(given, ratio):
    settings = Settings.parse(given)
    assert settings.ratio == Settings.parse(settings.texts()).ratio == ratio


def test_a_control_can_be_chosen_for_any_kind_of_parameter():
    class More(Settings):
        warmth: PositiveFloat | None = None
        restart: bool | None = None

    assert allowed_values("warmth", More) == (float, (), 0.01, None)
    assert allowed_values("restart", More) == (bool, (), None, None)
    assert allowed_values("damping") == (float, (), 0.0, 0.99)
    assert allowed_values("run") == (int, (), 0, 999)
    assert allowed_values("similarity").choices == ("dot", "cosine", "l1", "l2")
