"""Seeded random walks through every page's controls."""

import random

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from netlab import launch
from netlab.io import DATASETS
from netlab.paths import APP_ROOT
from pages.ui.frame import PAGES
from tests.networks import from_edges, planted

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
SMALL = [dataset.title for name, dataset in DATASETS.items() if name in ("karate", "aarhus")]


def opened(title, **query):
    app = AppTest.from_file(APP_ROOT / "app.py", default_timeout=120).run()
    app.switch_page(f"pages/{title.lower()}.py")
    app.query_params.update(query)
    return app.run()


def use_a_control(app, rng):
    kinds = ("slider", "selectbox", "toggle", "button", "button_group", "multiselect")
    widget = rng.choice(
        [each for kind in kinds for each in getattr(app, kind) if not each.disabled]
    )
    if widget.type == "slider":
        value = rng.choice([widget.min, widget.max, round(rng.uniform(widget.min, widget.max), 2)])
        widget.set_value(type(widget.value)(value))
    elif widget.type == "toggle":
        widget.set_value(not widget.value)
    elif widget.type == "button":
        widget.click()
    elif options := SMALL if widget.label == "Network" else list(widget.options):
        several = isinstance(widget.value, list)
        widget.set_value(
            rng.sample(options, min(2, len(options))) if several else rng.choice(options)
        )
    return widget.label


@pytest.mark.parametrize("network", [None, *AWKWARD])
@pytest.mark.parametrize("title", PAGES)
def test_no_sequence_of_controls_ends_in_an_exception(title, network, monkeypatch):
    monkeypatch.setattr(launch, "opening", launch.Opening(network and AWKWARD[network]()))
    app, rng, used = opened(title, node="1", runs="2"), random.Random(f"{title} {network}"), []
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
    assert "ratio cannot be" in app.toast[0].value
    assert app.slider(key="link_noise_control").value == 0.2
