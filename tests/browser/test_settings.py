"""The controls, the URL and the result agree, however quick the visitor and slow the link."""

import random
import re

import pytest
from playwright.sync_api import expect

import netlab
from netlab.datasets.catalogue import DATASETS
from netlab.methods import names
from netlab.methods.part_registry import RELATIONAL
from netlab.settings import split_list
from tests.browser import driver

pytestmark = pytest.mark.slow

DELAY = 0.2
QUIET = 1200
SLIDERS = {"Label ratio": ("ratio", 0.1), "Link noise": ("link_noise", 0.0)}

# Streamlit loads a component's script from a Blob. This makes each wait, as on a slow machine.
LATE_SCRIPTS = """
    globalThis.scriptsMayRun = new Promise((resolve) => { globalThis.letScriptsRun = resolve; });
    globalThis.Blob = class extends Blob {
        constructor(parts, options) {
            const isScript = options?.type?.includes("javascript");
            super(isScript ? ["await scriptsMayRun;", ...parts] : parts, options);
        }
    };
"""


@pytest.fixture(scope="module")
def slow_app(app):
    with driver.slow_link(app, DELAY) as url:
        yield url


def controls_of(visitor):
    """What Explore's controls show, as settings."""
    page = visitor.page
    data = {dataset.title: name for name, dataset in DATASETS.items()}[visitor.shown("Network")]
    return {
        "data": data,
        "edges": set(pills(page).and_(page.locator("[aria-pressed=true]")).all_inner_texts()),
        "relational": visitor.shown("Relational classifier").lower(),
        "inference": page.get_by_role("radio", checked=True).first.inner_text().lower(),
    } | {name: slider_value(page, label) for label, (name, _) in SLIDERS.items()}


def pills(page):
    return page.get_by_role("toolbar", name="Edge types").get_by_role("button")


def slider_value(page, label):
    return float(page.get_by_role("slider", name=label).input_value())


def agreed_settings(visitor):
    """Check that the controls and the result are those of the URL, and return the settings."""
    query = visitor.query
    assert set(query) <= {"data", "edges", "method", "ratio", "link_noise"}
    data, method = query.get("data", "citations"), query.get("method", "wvrn-rl")
    network = netlab.load(data)
    edges = list(network.layers(split_list(query.get("edges", ""))))
    levels = {name: float(query.get(name, default)) for name, default in SLIDERS.values()}
    relational, inference = names.split_name(method)
    settings = {"data": data, "edges": set(edges), "relational": relational, "inference": inference}
    assert controls_of(visitor) == settings | levels
    accuracy = netlab.classify(network, method, edges=edges, **levels).scores.accuracy
    assert f"{names.title(method)} gets {accuracy:.1%}" in visitor.page.inner_text(".finding")
    return settings | levels


class Hand:
    """Random inputs. `wanted` has the last value given to each setting since the last Back."""

    def __init__(self, visitor, rng):
        self.visitor, self.page, self.rng = visitor, visitor.page, rng
        self.wanted, self.done = {}, []

    def act(self):
        moves = [self.inference, self.relational, self.edge_type, self.slide, self.network]
        move = self.rng.choice([*moves, *moves, self.detour, self.detour, self.back, self.reload])
        self.done.append((move.__name__, move()))
        self.page.wait_for_timeout(self.rng.choice([0, 60, 100, 150, 300]))

    def inference(self):
        title = self.rng.choice(["RL", "IC", "None"])
        button = self.page.get_by_role("radio", name=title, exact=True)
        if not button.is_checked():
            button.click()
            self.wanted["inference"] = title.lower()
        return title

    def relational(self):
        return self._choose("Relational classifier", "relational", RELATIONAL, ["wvrn", "cdrn"])

    def network(self):
        self.wanted.pop("edges", None)
        return self._choose("Network", "data", DATASETS, ["department", "citations"])

    def _choose(self, label, setting, table, choices):
        (name,) = [each for each in choices if table[each].title != self.visitor.shown(label)][:1]
        self.visitor.choose(label, table[name].title)
        self.wanted[setting] = name
        return name

    def edge_type(self):
        self.wanted.pop("edges", None)
        texts = pills(self.page).nth(self.rng.randrange(2)).evaluate(_CLICK_PILL)
        data = self.wanted.get("data")
        if texts and data and set(texts) <= set(netlab.load(data).edges):
            self.wanted["edges"] = set(texts)
        return texts

    def slide(self):
        label = self.rng.choice(list(SLIDERS))
        for _ in range(self.rng.randint(1, 4)):
            self.visitor.slide(label)
        self.wanted[SLIDERS[label][0]] = slider_value(self.page, label)
        return label

    def detour(self):
        title = self.rng.choice(["Data", "Learn"])
        self.page.get_by_role("link", name=title).click()
        self.page.wait_for_timeout(self.rng.choice([0, 150, 700]))
        self.to_explore()
        return title

    def back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.evaluate("history.back()")
            self.page.wait_for_timeout(self.rng.choice([20, 150, 700]))
            self.to_explore()
            self.wanted = {}

    def reload(self):
        self.page.reload()
        self.to_explore()
        self.wanted = {}

    def to_explore(self):
        self.page.get_by_role("link", name="Explore").click()
        self.visitor.settle(3 * 1000 * DELAY)


_CLICK_PILL = """async (pill) => {
    const bar = pill.parentElement;
    pill.click();
    await new Promise((resolve) => setTimeout(resolve));
    return [...bar.querySelectorAll("[aria-pressed=true]")].map((each) => each.innerText);
}"""


@pytest.mark.parametrize("seed", range(2))
def test_random_quick_inputs_over_a_slow_link_end_in_agreement(visit, slow_app, seed):
    visitor = visit("explore?data=department", url=slow_app)
    hand = Hand(visitor, random.Random(seed))
    hand.wanted["data"] = "department"
    for _ in range(5):
        for _ in range(5):
            hand.act()
        settings = agreed_settings(visitor.settle(QUIET))
        assert {name: settings[name] for name in hand.wanted} == hand.wanted, hand.done
        hand.wanted = settings


@pytest.mark.parametrize("gap", [0, 60, 120, 400])
def test_two_quick_clicks_both_count_and_set_nothing_else(visit, slow_app, gap):
    visitor = visit("explore?data=department", url=slow_app)
    visitor.page.get_by_role("radio", name="IC").click()
    visitor.page.wait_for_timeout(gap)
    visitor.page.get_by_role("button", name="hyperlink").click()
    assert visitor.settle(QUIET).query == {
        "data": "department",
        "method": "wvrn-ic",
        "edges": "cocite,hyperlink",
    }
    expect(visitor.page.locator(".finding")).to_contain_text("gets 61.3%")


def test_quick_arrow_keys_on_a_lesson_s_slider_all_count(visit, slow_app):
    visitor = visit("learn?lesson=2", url=slow_app)
    visitor.page.get_by_role("slider", name="Label ratio").focus()
    for gap in (30, 250, 100, 400, 250, 300, 30, 500):
        visitor.page.keyboard.press("ArrowRight")
        visitor.page.wait_for_timeout(gap)
    assert visitor.settle(QUIET).query["dial"] == "0.13"
    assert slider_value(visitor.page, "Label ratio") == 0.13


def test_the_sidebar_stays_right_on_every_page_switch(visit):
    visitor = visit("explore?data=aarhus&label=role&edges=work")
    for title in ("Data", "Explore", "Homophily", "Data", "Predict", "Explore"):
        page = visitor.open(title).page
        assert visitor.shown("Network") == DATASETS["aarhus"].title
        assert visitor.shown("Label column") == "role"
        assert pills(page).and_(page.locator("[aria-pressed=true]")).all_inner_texts() == ["work"]


def test_a_page_switch_before_the_url_is_first_written_keeps_the_settings(browser, app):
    visitor = driver.Visit(browser, "about:blank")
    visitor.page.add_init_script(LATE_SCRIPTS)
    visitor.page.goto(f"{app}/explore?data=aarhus&label=role")
    visitor.settle().open("Data")
    assert visitor.query == {}
    visitor.page.evaluate("letScriptsRun()")
    expect(visitor.page).to_have_url(re.compile(r"/data\?label=role&data=aarhus$"), timeout=15_000)
    assert visitor.settle().shown("Network") == DATASETS["aarhus"].title
    visitor.context.close()


def test_back_undoes_one_input_at_a_time_and_then_leaves_the_app(visit):
    visitor = visit()
    page, first = visitor.page, visitor.page.inner_text(".finding")
    page.get_by_role("radio", name="IC").click()
    expect(page).to_have_url(re.compile(r"/explore\?method=wvrn-ic$"))
    visitor.settle().open("Data")
    page.go_back()
    expect(page.locator(".finding")).to_contain_text("wvRN-IC")
    page.go_back()
    expect(page.locator(".finding")).to_have_text(first)
    assert agreed_settings(visitor.settle())["inference"] == "rl"
    page.go_forward()
    expect(page.locator(".finding")).to_contain_text("wvRN-IC")
    page.go_back()
    visitor.settle().page.go_back()
    assert page.url == "about:blank"


@pytest.mark.parametrize(
    ("query", "left", "sentence"),
    [
        ("method=ica", {}, "wvRN-RL gets"),
        ("versus=ica", {"versus": "nlb-ic"}, "and nLB-IC"),
        ("lc=logistic", {}, "wvRN-RL gets"),
    ],
)
def test_a_network_without_features_gets_a_method_that_fits(visit, query, left, sentence):
    visitor = visit(f"explore?{query}")
    visitor.choose("Network", DATASETS["karate"].title)
    expect(visitor.page.get_by_test_id("stAlert")).to_contain_text("this network has none")
    expect(visitor.page.locator(".finding")).to_contain_text(sentence)
    assert visitor.ask("player.scene.ids.length") == 34
    assert visitor.settle().query == {"data": "karate"} | left


def test_a_tab_that_outlives_its_server_keeps_the_settings_in_its_url(browser):
    port = driver.free_port()
    with driver.server(port=port) as server:
        visitor = driver.Visit(browser, f"{server.url}/explore?data=karate").settle()
        visitor.page.get_by_role("radio", name="IC").click()
        visitor.settle().page.go_back()
        visitor.settle().page.get_by_role("radio", name="None").click()
        expect(visitor.page.locator(".finding")).to_contain_text("wvRN-once")
        old = visitor.page.evaluate("netlabAddress.visit")
    with driver.server(port=port):
        visitor.page.wait_for_function("(old) => netlabAddress.visit !== old", arg=old)
        assert agreed_settings(visitor.settle(QUIET))["inference"] == "none"
        visitor.context.close()
