"""The table of edge scores, and the advice under it."""

import re

import pytest
from playwright.sync_api import expect

import netlab

pytestmark = pytest.mark.slow

AARHUS = "explore?data=aarhus&edges=lunch&ratio=0.5"


class Table:
    """The grid is a canvas, with a copy of its cells for screen readers."""

    def __init__(self, visitor):
        self.visitor = visitor
        self.canvas = visitor.page.locator("[class*=st-key-edge_table] canvas").first
        self.names = self.canvas.locator("tbody tr td:first-child")
        self.ticked = self.canvas.locator("tbody tr[aria-selected=true] td:first-child")
        expect(self.ticked).to_have_count(1)

    def click(self, x, y):
        box = self.canvas.bounding_box()
        self.visitor.page.mouse.click(box["x"] + x, box["y"] + y)
        self.visitor.settle(600)

    def sort_by_loo(self):
        self.click(244, 17)

    def toggle(self, name):
        self.click(16, 48 + 26 * self.names.all_text_contents().index(name))

    def expect_in_use(self, *names):
        expect(self.ticked).to_have_count(len(names))
        assert sorted(self.ticked.all_text_contents()) == list(names)
        assert self.visitor.query["edges"] == ",".join(names)


def test_the_table_sorts_as_numbers_and_ticks_stay_with_their_rows(visit):
    visitor = visit(AARHUS)
    table = Table(visitor)
    scores = netlab.score_edges(netlab.load("aarhus"), ratio=0.5)
    by_loo = scores.sort_values("loo_accuracy")["edge_type"].tolist()
    table.sort_by_loo()
    expect(table.names).to_have_text(by_loo)

    table.toggle("coauthor")
    table.expect_in_use("coauthor", "lunch")
    expect(visitor.page.get_by_text("Together: A_E")).to_be_visible()
    table.toggle("lunch")
    table.expect_in_use("coauthor")
    table.toggle("coauthor")
    expect(visitor.page.get_by_text("this still uses coauthor")).to_be_visible()
    expect(table.names).to_have_text(by_loo)
    table.toggle("work")
    table.expect_in_use("work")

    visitor.slide("Link noise", "End")  # This changes the order by LOO.
    expect(visitor.page).to_have_url(re.compile("link_noise=1"))
    visitor.settle(600)
    table.expect_in_use("work")
    table.toggle("facebook")
    table.expect_in_use("facebook", "work")


def test_quick_advice_comes_unasked_and_slow_advice_when_asked_for(visit):
    page = visit("explore?data=department&edges=hyperlink").page
    expect(page.get_by_text("wvRN-RL on 35 labels recommends cocite")).to_be_visible()

    page = visit("explore?data=department&method=wvrn-gs&iterations=8000").page
    page.get_by_role("button", name="Recommend edge types").click()
    expect(page.get_by_text("wvRN-GS on 35 labels recommends cocite")).to_be_visible()
