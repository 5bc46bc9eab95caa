import re

from playwright.sync_api import expect

import netlab


def click_point(page, chart, trace, point):
    marker = (
        page.locator(f".st-key-{chart} .trace:has(.point)").nth(trace).locator(".point").nth(point)
    )
    marker.scroll_into_view_if_needed()
    box = marker.bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.move(*spot)
    page.wait_for_timeout(300)
    page.mouse.click(*spot)


def test_a_point_of_a_curve_opens_in_explore_on_the_same_split(visit):
    page = visit("compare?methods=wvrn-rl,nbc-none&ratios=0.1,0.3&runs=3&protocol=paper").page
    click_point(page, "curves", trace=1, point=1)
    expect(page).to_have_url(re.compile(r"/explore\?.*method=nbc-none"))
    result = netlab.classify(
        netlab.load("citations"), "nbc-none", ratio=0.3, runs=3, protocol="paper"
    )
    expect(page.locator(".finding")).to_contain_text(f"gets {result.scores.accuracy:.1%}")


def test_every_view_of_a_comparison_opens(visit):
    visitor = visit("compare?also=karate&runs=2")
    for tab, text in {
        "Wins": "best",
        "Paired tests": "Wilcoxon",
        "Time": "milliseconds",
        "Classes and ROC": "True positive rate",
    }.items():
        visitor.page.get_by_role("tab", name=tab).click()
        expect(visitor.page.get_by_role("tabpanel", name=tab)).to_contain_text(text)
    with visitor.settle().page.expect_download() as download:
        visitor.page.locator(".st-key-curves").hover()
        visitor.page.locator(".st-key-curves .modebar-btn").click()
    assert download.value.path().read_text().startswith("<svg")


def test_homophily_tells_misleading_links_from_good_ones(visit):
    page = visit("homophily?data=department&edges=hyperlink").page
    expect(page.locator(".finding")).to_contain_text("Unlike links to unlike")
    page.get_by_role("button", name="Best by LOO").click()
    expect(page.locator(".finding")).to_contain_text("Like links to like")


def test_a_cell_of_the_selection_grid_opens_in_explore_with_its_removed_nodes(visit):
    visitor = visit("noise?runs=2&tabs=Selection&content_noise=0.1")
    page = visitor.page
    expect(page.locator(".finding")).to_contain_text("paired t-test")
    expect(page.get_by_text("Selected first: words:")).to_be_visible()
    click_point(page, "grid", trace=0, point=4 * 6 + 2)
    expect(page).to_have_url(re.compile(r"/explore\?.*feature_share=0.1&node_threshold=0.7"))
    settings = {
        "feature_share": 0.1,
        "node_threshold": 0.7,
        "content_noise": 0.1,
        "split": "snowball",
    }
    result = netlab.classify(netlab.load("citations"), "ica", **settings)
    expect(page.locator(".finding")).to_contain_text(f"ICA gets {result.scores.accuracy:.1%}")
    expect(page.locator(".legend")).to_contain_text("removed node")
