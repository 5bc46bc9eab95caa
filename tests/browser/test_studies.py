import io
import re
import time

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

import netlab
from tests.browser import driver

pytestmark = pytest.mark.slow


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


def test_homophily_names_every_class_and_offers_no_change_of_edges_on_a_tie(visit):
    page = visit("homophily?data=citations&ratio=0.05").page
    expect(page.get_by_text("Keep cites")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("^Use "))).to_have_count(0)
    expect(page.get_by_role("button", name="Best by LOO")).to_be_hidden()

    page = visit("homophily?data=aarhus&label=role").page
    last_class = page.locator(".xtick text", has_text="Phd (visiting)")
    expect(last_class).to_have_count(2)
    for name in last_class.all():
        expect(name).to_be_visible()


def test_homophily_tells_misleading_links_from_good_ones(visit):
    page = visit("homophily?data=department&edges=hyperlink").page
    pattern, verdict = page.locator(".finding").first, page.locator(".finding").nth(1)
    expect(pattern).to_contain_text("Unlike links to unlike")
    expect(verdict).to_contain_text("The base rate is 44.0%")
    expect(page.get_by_text("A vote does not clearly beat the base rate")).to_be_visible()
    page.get_by_role("button", name="Use cocite").click()
    expect(pattern).to_contain_text("Like links to like")
    expect(page.get_by_text("A vote does not clearly beat the base rate")).to_have_count(0)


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


def test_a_click_on_a_chart_is_one_step_back_and_changes_no_study(visit):
    visitor = visit("compare?data=karate&also=dozen&methods=wvrn-rl&ratios=0.3,0.5&runs=3")
    page, before = visitor.page, visitor.query
    click_point(page, "curves", trace=1, point=1)
    expect(page).to_have_url(re.compile(r"/explore\?.*data=dozen"))
    visitor.settle().open("Noise")
    assert page.get_by_role("spinbutton", name="Runs").input_value() == "5"
    expect(page.get_by_role("radio", name="Snowball")).to_be_checked()
    assert visitor.open("Compare").query == before | {"data": "dozen", "also": "karate"} | {
        "explore.method": "wvrn-rl",
        "explore.ratio": "0.5",
        "explore.runs": "3",
    }
    for _ in range(3):
        visitor.settle().page.go_back()
    expect(page).to_have_title("Compare · netlab")
    assert (visitor.settle().query, visitor.shown("Network")) == (before, "Zachary's karate club")


def test_a_stopped_study_says_so_stays_stopped_and_resumes(visit):
    visitor = visit("compare?data=karate&methods=wvrn-gs,nlb-gs&runs=2")
    page, finding = visitor.page, visitor.page.locator(".finding:visible")
    page.get_by_role("spinbutton", name="Runs").fill("900")
    page.keyboard.press("Enter")
    expect(finding).to_have_text(re.compile(r"Running: [1-9]"))
    assert visitor.query["runs"] == "900"
    expect(page.get_by_role("button", name="Download every run")).to_be_hidden()

    page.get_by_role("button", name="Stop").click()
    expect(finding).to_have_text(re.compile(r"Stopped after [\d,]+ of 9,000 runs"))
    stopped = visitor.settle().page.inner_text(".finding")
    rows = pd.read_csv(io.BytesIO(visitor.download("Download the runs so far")))
    assert stopped.startswith(f"Stopped after {len(rows):,} of")
    expect(page.locator(".js-plotly-plot .point").first).to_be_visible()
    expect(page.locator(".js-plotly-plot .js-fill")).to_have_count(0)

    visitor.open("Data").open("Compare")
    expect(finding).to_have_text(stopped)
    page.get_by_role("button", name="Resume").click()
    expect(finding).to_contain_text("Running")
    assert int(re.search(r"[\d,]+", finding.inner_text())[0].replace(",", "")) >= len(rows)


def test_a_stopped_paper_stays_stopped_when_its_tab_reopens(browser, benchmarks):
    with driver.server() as server:
        link = f"{server.url}/compare?data=karate&runs=1&tabs=The NetKit case study"
        page = driver.Visit(browser, link).page
        page.get_by_role("button", name="Run it with 10 runs").click()
        page.get_by_role("button", name="Stop").click()
        expect(page.get_by_text("Stopped after")).to_be_visible()
        page.get_by_role("tab", name="Learning curves").click()
        expect(page.get_by_text("best of these")).to_be_visible()
        page.get_by_role("tab", name="The NetKit case study").click()
        expect(page.get_by_text("Stopped after")).to_be_visible()
        page.context.close()


def test_a_selection_shows_progress_and_ends_when_its_browser_closes(browser):
    with driver.server() as server:
        link = f"{server.url}/noise?data=digits&tabs=Selection&methods=nlb-gs&runs=50"
        visitor = driver.Visit(browser, link)
        expect(visitor.page.get_by_role("progressbar")).to_be_visible()
        visitor.context.close()
        process, deadline = psutil.Process(server.pid), time.monotonic() + 60
        while process.cpu_percent(1) > 10:
            assert time.monotonic() < deadline, "the study goes on"
