import re
import shlex
import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from netlab.teaching.lessons import LESSONS
from tests.analysis.printed import check_working
from tests.browser.driver import Visit

pytestmark = pytest.mark.slow


def test_every_lesson_answers_its_control_and_opens_in_explore(visit):
    visitor = visit("learn")
    page = visitor.page
    for number, lesson in enumerate(LESSONS, 1):
        expect(page.get_by_role("heading", name=lesson.title)).to_be_visible()
        before = visitor.settle().page.locator(".finding").inner_text()
        if number == 1:
            page.mouse.click(*visitor.point_of("Fay"))
        elif number == 5:
            page.get_by_text("link to the same page", exact=True).click()
        else:
            page.get_by_test_id("stSlider").get_by_role("slider").press("End")
        expect(page.locator(".finding")).not_to_have_text(before)
        figures = re.findall(
            r"(?:gets|labels pick) (\d+)%", visitor.settle().page.locator(".finding").inner_text()
        )

        page.get_by_role("button", name="Open this in Explore").click()
        expect(page.get_by_role("heading", name=lesson.title)).to_have_count(0)
        expect(visitor.settle().page.locator(".finding")).to_contain_text("known label")
        shown = [
            float(text) for text in re.findall(r"([\d.]+)%", page.locator(".finding").inner_text())
        ]
        assert shown[: len(figures)] == pytest.approx(list(map(float, figures)), abs=0.55)
        page.get_by_role("link", name="Learn").click()
        if number < len(LESSONS):
            page.get_by_role("button", name="Next lesson").click()


def test_side_by_side_has_one_camera_and_one_scrubber(visit):
    visitor = visit("explore?versus=nlb-ic")
    expect(visitor.page.locator(".finding")).to_contain_text(
        re.compile(r"nLB-IC .* disagree on \d+ nodes")
    )
    visitor.finish()
    disputed = visitor.ask(
        "player.scene.ids.filter((_, node) => player.colourings[0].disputed(node)).length"
    )
    expect(visitor.page.locator(".finding")).to_contain_text(f"disagree on {disputed} nodes")
    visitor.ask("player.views[1].focus(3)")
    assert visitor.ask("player.views[0].camera") == pytest.approx(
        visitor.ask("player.views[1].camera")
    )
    expect(visitor.page.get_by_role("slider", name="Iteration")).to_have_count(1)


def test_a_pair_of_one_method_has_two_titles_and_two_workings_that_add_up(visit):
    page = visit(
        "explore?data=dozen&ratio=0.35&method=nbc-ic&lc=uniform&versus=nbc-ic&node=Ana"
    ).page
    titles = ["nBC-IC (local classifier: Uniform)", "nBC-IC (local classifier: None)"]
    expect(page.locator(".player .title")).to_contain_text(titles)
    panels = page.locator(".why", has_text="Ana is predicted")
    expect(panels).to_have_count(2)
    for title, panel in zip(titles, panels.all(), strict=True):
        expect(page.locator(".finding")).to_contain_text(title)
        expect(page.get_by_text(title, exact=True)).to_be_visible()
        percent = int(re.search(r"at (\d+)%", panel.inner_text())[1])
        check_working(panel.locator("code").all_text_contents(), percent / 100)


def test_a_label_is_revealed_hidden_and_changed_by_hand(visit):
    visitor = visit("explore?data=karate&node=8")
    page = visitor.page
    page.get_by_role("button", name="Reveal").click()
    expect(page.locator(".why").first).to_contain_text("8 is known to be Mr. Hi")
    visitor.settle().choose("Give it a label", "Officer")
    expect(page.locator(".legend")).to_contain_text("wrong label given")
    page.get_by_role("button", name="Hide").click()
    expect(page.locator(".why").first).to_contain_text("8 is predicted")


def test_a_link_a_script_and_a_command_all_give_what_the_page_shows(visit):
    visitor = visit(
        "explore?method=cdrn-gs&similarity=l2&lc=naive-bayes&content_noise=0.1&typed=p003=Graphics&edges=cites,same author&seed=5"
    )
    page, first = visitor.page, visitor.ask("player.animation.id")
    visitor.slide("Link noise")
    expect(visitor.player).not_to_have_attribute("data-animation", first)
    sentence, animation = (
        visitor.settle().page.locator(".finding").inner_text(),
        visitor.ask("player.animation.id"),
    )
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_test_id("stCode")).to_have_count(3)
    link, script, command = page.get_by_test_id("stCode").locator("code").all_text_contents()

    for address in (page.url, link):
        assert visit(address.split("/", 3)[3]).ask("player.animation.id") == animation
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert f"gets {float(re.search(r'accuracy=([0-9.]+)', printed)[1]):.1%}" in sentence
    assert (
        sentence
        in subprocess.run(
            [sys.executable, "-m", *shlex.split(command)], capture_output=True, text=True
        ).stderr
    )


def test_share_has_the_second_method_and_the_typed_labels(visit):
    visitor = visit("explore?data=karate&versus=nlb-ic&node=8")
    page = visitor.page
    page.get_by_role("button", name="Reveal").click()
    expect(page.locator(".why").first).to_contain_text("8 is known")
    sentence = visitor.settle().page.inner_text(".finding")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_test_id("stCode")).to_have_count(3)
    link, script, commands = page.get_by_test_id("stCode").locator("code").all_text_contents()

    assert visit(link.split("/", 3)[3]).page.inner_text(".finding") == sentence
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    first, second = map(float, re.findall(r"\(.*?\baccuracy=([0-9.]+)", printed))
    assert f"gets {first:.1%} right and nLB-IC {second:.1%}" in sentence
    assert re.findall(r"--method (\S+)", commands) == ["wvrn-rl", "nlb-ic"]


def test_the_animation_plays_from_a_file_offline_and_a_frame_saves_as_png(visit, browser, tmp_path):
    visitor = visit("explore?link_noise=0.1")
    page = visitor.page
    with page.expect_download() as picture:
        page.get_by_role("button", name="Save this frame").click()
    image = Image.open(picture.value.path()).convert("RGB")
    legend = image.crop((0, visitor.ask("player.views[0].canvases[0].height") + 32, *image.size))
    assert (0x1F, 0x78, 0xC8) in [colour for _, colour in legend.getcolors(10**6)]

    page.get_by_role("button", name="Share").click()
    with page.expect_download() as animation:
        page.get_by_role("button", name="The animation").click()
    animation.value.save_as(tmp_path / "demo.html")
    offline = Visit(browser, (tmp_path / "demo.html").as_uri(), offline=True)
    early = offline.canvas()
    expect(offline.page.locator(".iteration")).to_have_text("Iteration 99 of 99")
    assert (offline.canvas() != early, offline.faults) == (True, [])
    offline.context.close()


def test_presentation_mode_hides_the_chrome_and_enlarges_the_text(visit):
    page = visit().page
    size = page.locator(".finding").bounding_box()["height"]
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    assert page.locator(".finding").bounding_box()["height"] > 1.2 * size
    page.get_by_role("button", name="Leave").click()
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
