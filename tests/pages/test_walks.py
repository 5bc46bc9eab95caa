"""Seeded random walks through every page's controls."""

import random

import numpy as np
import pytest

from netlab._basics.paths import APP_ROOT
from netlab.methods.collective import Collective
from netlab.server.opening import Opening
from pages.ui.shell.frame import PAGES
from tests.networks import from_edges, planted
from tests.pages.walking import opened, use_a_control

AWKWARD = {
    "two nodes": lambda: from_edges([(0, 1)], ["a", "b"]),
    "no edges": lambda: from_edges([], list("aabbab"), np.eye(6)),
    "one class": lambda: from_edges([(0, 1), (1, 2)], ["a", "a", None]),
    "forty classes": lambda: planted(nodes=160, classes=40)[0],
    "almost no labels": lambda: from_edges(
        [(i, i + 1) for i in range(29)], ["a", "b"] + [None] * 28
    ),
    "no labels": lambda: from_edges([(0, 1)], [None, None]),
}


@pytest.mark.slow
@pytest.mark.parametrize("network", [None, *AWKWARD])
@pytest.mark.parametrize("title", PAGES)
def test_no_sequence_of_controls_ends_in_an_exception(title, network):
    app = opened(title, Opening(network=network and AWKWARD[network]()), node="1", runs="2")
    rng, used = random.Random(f"{title} {network}"), []
    for _ in range(8 if network else 25):
        assert not app.exception, used
        used.append(use_a_control(app, rng))
        app.run()
    assert not app.exception, used


def test_a_path_in_the_url_is_never_opened():
    app = opened("Explore", data=str(APP_ROOT / "sample_data/karate"))
    assert "There is no network" in app.error[0].value


def test_a_bad_value_in_a_link_is_reported_and_the_rest_is_kept():
    app = opened("Explore", data="karate", ratio="many", link_noise="0.2")
    assert "ratio cannot be" in app.info[0].value
    assert [each.value for each in app.slider if each.label == "Link noise"] == [0.2]


@pytest.mark.parametrize("title", ["Compare", "Noise"])
def test_a_walk_fails_when_a_method_crashes(title, monkeypatch):
    def crash(*arguments):
        raise TypeError("a fault in the method")

    monkeypatch.setattr(Collective, "run", crash)
    app = opened(title, data="karate", seed="987")
    assert "a fault in the method" in app.exception[0].message


@pytest.mark.parametrize("recipe", ["homophily=7", "nodes=-5", "classes=1", "degree=1e9", "x=1"])
def test_a_recipe_that_cannot_be_made_gives_one_message_beside_the_sliders(recipe):
    app = opened("Data", data=f"generated:{recipe}")
    assert (len(app.exception), len(app.error), len(app.slider)) == (0, 1, 4)


def test_methods_can_be_cleared():
    app = opened("Compare", data="karate", runs="1")
    next(each for each in app.multiselect if each.label == "Methods").set_value([]).run()
    assert [each.value for each in app.multiselect if each.label == "Methods"] == [[]]
    assert app.session_state["visit"].all_settings.query("Compare")["methods"] == ""
