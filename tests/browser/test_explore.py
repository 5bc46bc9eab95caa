import re
import sys

import pytest
from playwright.sync_api import expect

import netlab
from netlab._basics.paths import APP_ROOT
from pages.ui.shell.frame import PAGES
from tests.browser import driver

pytestmark = pytest.mark.slow


def test_a_slider_replays_the_spread_and_a_click_explains_a_node(visit):
    visitor = visit()
    page, first = visitor.page, visitor.ask("player.animation.id")
    visitor.ask("player.views[0].focus(5)")
    camera = visitor.ask("player.views[0].camera")

    visitor.slide("Label ratio")
    expect(visitor.player).not_to_have_attribute("data-animation", first)
    expect(page).to_have_url(re.compile("ratio=0.11"))
    assert visitor.ask("player.views[0].camera") == camera
    expect(page.locator(".iteration")).to_have_text("Iteration 99 of 99")  # It played by itself.
    expected = netlab.classify(netlab.load("citations"), "wvrn-rl", ratio=0.11).scores.accuracy
    expect(page.locator(".finding")).to_contain_text(f"{expected:.1%}")
    expect(page.locator(".accuracy")).to_have_text(f"{expected:.1%} right")

    visitor.player.press("Home")
    start = visitor.canvas()
    visitor.player.press("ArrowRight")
    expect(page.locator(".iteration")).to_have_text("Iteration 1 of 99")
    assert visitor.canvas() != start

    node = visitor.ask(
        """{
        const { visible, xs, ys } = player.views[0], { known } = player.animation.runs[0];
        return player.scene.ids[visible.find((n) => !known[n] && xs[n] > 50 && ys[n] > 50)];
    }"""
    )
    page.mouse.click(*visitor.point_of(node))
    expect(page.locator(".why").first).to_contain_text("wvRN: Σ w·p(c) / Σ w")
    expect(page).to_have_url(re.compile(f"node={node}"))


def test_nodes_can_be_found_hovered_and_dragged(visit):
    visitor = visit("?data=karate")
    page = visitor.page
    page.get_by_role("searchbox", name="Find a node").fill("33")
    page.keyboard.press("Enter")
    expect(page.locator(".why").first).to_contain_text("33 is")
    x, y = visitor.point_of("33")
    page.mouse.move(x, y)
    expect(page.locator(".tooltip")).to_contain_text("Officer")
    other = visitor.point_of("0")
    page.mouse.down()
    page.mouse.move(x + 60, y + 40, steps=12)
    page.mouse.up()
    assert visitor.point_of("33") == pytest.approx([x + 60, y + 40], abs=15)
    assert visitor.point_of("0") == other


def test_colour_modes_edge_choice_and_the_offer_of_a_method_that_reads_features(visit):
    visitor = visit()
    page = visitor.page
    visitor.finish()
    predicted = visitor.canvas()
    page.get_by_label("Colour by").select_option("mistakes")
    expect(page.locator(".legend")).to_contain_text("wrong")
    assert visitor.canvas() != predicted

    table = page.locator("[class*=st-key-edge_table] canvas").first.bounding_box()
    page.mouse.click(table["x"] + 16, table["y"] + table["height"] - 40)
    expect(page).to_have_url(re.compile(r"edges=cites%2Csame\+author"))

    expect(page.get_by_role("slider", name="Content noise")).to_be_disabled()
    page.get_by_role("button", name="Use ICA").click()
    expect(page.locator(".finding")).to_contain_text("ICA gets")
    expect(page.get_by_role("slider", name="Content noise")).to_be_enabled()


def test_the_graph_and_its_controls_fit_the_first_screen(visit):
    page = visit().page
    for part in (page.locator(".player"), page.get_by_text("More settings")):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("title", PAGES)
def test_a_deep_link_opens_its_page_on_a_fresh_server(visit, title):
    with driver.server() as server:
        page = visit(f"{title.lower()}?data=karate&seed=2", url=server.url).page
        expect(page).to_have_title(f"{title} · netlab")
        expect(page).to_have_url(re.compile(rf"/{title.lower()}\?.*seed=2"))
        expect(page.locator(".finding").first).to_be_visible()
        expect(page.get_by_test_id("stSidebarNav")).to_have_count(0)
        page.close()


def test_a_deep_link_works_under_plain_streamlit_too(visit):
    start = "import sys; from streamlit.web import cli; cli.main(['run', sys.argv[1], '--server.address', sys.argv[3], '--server.port', sys.argv[5], '--server.headless', 'true'])"
    with driver.server(command=(sys.executable, "-c", start, APP_ROOT / "app.py")) as server:
        page = visit("data?data=karate", url=server.url).page
        expect(page.locator(".finding")).to_contain_text("34 nodes")
        expect(page.get_by_test_id("stTopNavLink")).to_have_count(len(PAGES))
        page.close()
