"""Arrows, one-sided edge types, and networks of two kinds."""

import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.networks import users_and_films

pytestmark = pytest.mark.slow

ARROWS_SHOW = """{
    const [view] = player.views, { scene } = player, { heads } = scene;
    const picture = () => { view.repaint(); return view.canvases[0].toDataURL(); };
    return [0.2, 2].map((scale) => {
        view.moveTo({ x: 0, y: 0, scale });
        scene.heads = null;
        const without = picture();
        scene.heads = heads;
        return picture() !== without;
    });
}"""


def test_arrows_show_only_on_a_directed_network_and_zoomed_in(visit):
    assert visit("explore?data=citations").ask(ARROWS_SHOW) == [False, True]
    assert visit("explore?data=karate").ask(ARROWS_SHOW) == [False, False]


def test_a_side_is_derived_and_used(visit):
    page = visit("explore?data=citations").page
    page.get_by_role("button", name="Derive an edge type").click()
    page.get_by_text("only the target listens").click()
    expect(page.get_by_role("combobox", name="Directed edge type")).to_be_visible()
    page.get_by_role("button", name="Add and use").click()
    expect(page).to_have_url(re.compile("edges=in(:|%3A)cites"))
    expect(page.get_by_text("had no evidence")).to_be_visible()


def test_films_are_drawn_but_not_predicted(visit):
    users, _, ratings = users_and_films(users=60, films=30)
    visitor = visit("data")
    page = visitor.page
    visitor.drop(
        {
            "users.csv": users.rename(columns={"gender": "class"}).to_csv(index=False),
            "ratings.csv": ratings.to_csv(index=False),
        }
    )
    expect(page.locator(".finding")).to_contain_text("The other 30 are of another kind")
    page.get_by_role("button", name="Predict the missing labels").click()
    expect(page.locator(".finding").first).to_contain_text("predicts the 20 nodes")
    expect(page.locator(".legend")).to_contain_text("of another kind")
    page.mouse.click(*visitor.settle().point_of("f0"))
    expect(page.locator(".why").first).to_contain_text("so it is not predicted")
    table = pd.read_csv(io.BytesIO(visitor.download("CSV")))
    assert set(table["id"]) == set(users["id"])
    for title in ("Explore", "Homophily", "Compare"):
        visitor.open(title)
