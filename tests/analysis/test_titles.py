import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netlab.analysis.titles import titles
from netlab.methods import names
from netlab.methods.part_registry import LOCAL
from netlab.settings import Settings, allowed_values

LISTS = ("edges", "derive", "typed")


def values_of(name):
    if name in ("method", "lc"):
        return st.sampled_from(names.METHODS if name == "method" else list(LOCAL))
    if name in LISTS:
        return st.lists(st.sampled_from(["a", "b", "a,b"]), max_size=2)
    allowed = allowed_values(name)
    if allowed.kind is str:
        return st.sampled_from(allowed.choices or ["a", "b"])
    if allowed.kind is bool:
        return st.booleans()
    if allowed.kind is int:
        return st.integers(allowed.low, allowed.high)
    return st.floats(allowed.low, allowed.high) | st.sampled_from([0.1, 0.1001])


VALUES = {name: values_of(name) for name in Settings.model_fields}
CHANGES = st.one_of([st.tuples(st.just(name), values) for name, values in VALUES.items()])


def experiment(chosen):
    """The method as it is built, and the settings that are no part of it."""
    method = names.build_base_method(chosen)
    parts = [
        (type(part), vars(part)) if hasattr(part, "__dict__") else part
        for part in vars(method).values()
    ]
    normalised = chosen.cmn or chosen.method.endswith(names.CMN)
    others = chosen.model_dump(exclude={*names.PARAMETERS, "method", "cmn"})
    return type(method), parts, normalised, others


@settings(max_examples=200)
@given(VALUES["method"], st.lists(CHANGES, max_size=3), st.lists(CHANGES, min_size=1, max_size=2))
def test_different_configurations_never_have_the_same_title(method, common, differing):
    first = Settings(method=method).but(**dict(common))
    second = first.but(**dict(differing))
    one, other = titles(first, second)
    assert one != other or experiment(first) == experiment(second)
    assert titles(second, first) == [other, one]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({"lc": "none"}, {}, ["(local classifier: None)", "(local classifier: Class prior)"]),
        ({"iterations": 3}, {}, ["(iterations 3)", "(iterations 99)"]),
        ({"cmn": True}, {}, ["+ CMN", ""]),
        ({"evidence": False}, {}, ["(evidence off)", ""]),
        ({"ratio": 0.1}, {"ratio": 0.104}, ["(10% of the labels)", "(10.4% of the labels)"]),
        ({"lc": "prior", "similarity": "l1"}, {}, ["", ""]),
    ],
)
def test_a_title_names_what_differs_and_nothing_else(first, second, expected):
    vote = Settings(method="wvrn-rl", seed=3, damping=0.2)
    found = titles(vote.but(**first), vote.but(**second))
    assert found == [f"wvRN-RL {ending}".strip() for ending in expected]
