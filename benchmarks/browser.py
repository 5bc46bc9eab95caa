"""The app in headless Chromium: start-up, sliders, playback and panning."""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.timing import duration, row, write_tables
from netlab.datasets.synthetic import generate
from tests.browser.driver import Visit, chromium, server

NEXT_PICTURE = """(root) => { window.nextPicture = new Promise((resolve) => {
    let pressed;
    document.addEventListener("keydown", () => (pressed = performance.now()), { capture: true, once: true });
    const painted = () => requestAnimationFrame(() => resolve(performance.now() - pressed));
    new MutationObserver(painted).observe(root, { attributeFilter: ["data-animation"] });
}) }"""

PAGE_PICTURE = """(link) => new Promise((resolve) => {
    const drawn = ".trace .point, .heatmaplayer image, .player[data-animation]";
    const shadows = () => [...document.querySelectorAll("div")].flatMap((each) => each.shadowRoot ?? []);
    const pictures = () => [document, ...shadows()].flatMap((root) => [...root.querySelectorAll(drawn)]);
    const [old, clicked] = [new Set(pictures()), performance.now()];
    const look = () => pictures().some((each) => !old.has(each))
        ? resolve(performance.now() - clicked) : requestAnimationFrame(look);
    link.click();
    look();
})"""

FRAMES = """new Promise((resolve) => {
    const start = performance.now();
    let frames = 0;
    const count = (now) => {
        EACH_FRAME;
        if (now - start < 2500) requestAnimationFrame(count), frames++;
        else resolve((1000 * frames) / (now - start));
    };
    requestAnimationFrame(count);
})"""

POINTER = """player.views[0].surface.querySelector("canvas").dispatchEvent(new PointerEvent("TYPE", {
    bubbles: true, composed: true, pointerType: "mouse", buttons: 1,
    clientX: box.x + 4 + AT, clientY: box.y + 4 }))"""


def slider_seconds(visit: Visit, label: str, moves: int = 13) -> float:
    """Median time from a key press on a slider to the next picture on screen."""
    times = []
    for _ in range(moves):
        visit.finish()
        visit.page.wait_for_timeout(200)
        visit.player.evaluate(NEXT_PICTURE)
        visit.slide(label)
        times.append(visit.page.evaluate("window.nextPicture") / 1000)
        visit.settle()
    return statistics.median(times[2:])  # The browser compiles its own code in the first two.


def playback_rate(visit: Visit) -> float:
    visit.ask("{ player.timeline.goTo(0); player.timeline.play() }")
    return visit.ask(FRAMES.replace("EACH_FRAME", ""))


def pan_rate(visit: Visit) -> float:
    def pointer(kind: str, at: str = "0") -> str:
        return POINTER.replace("TYPE", kind).replace("AT", at)

    visit.finish()
    before = visit.ask("player.views[0].camera.x")
    start = f"const box = player.stage.getBoundingClientRect(); {pointer('pointerdown')}"
    rate = visit.ask(
        f"{{ {start}; return {FRAMES.replace('EACH_FRAME', pointer('pointermove', 'frames'))} }}"
    )
    assert visit.ask("player.views[0].camera.x") != before, "the graph did not move"
    return rate


def first_picture(browser: Any, **environment: str) -> float:
    start = time.perf_counter()
    with server(env=environment) as running:
        visit = Visit(browser, running.url, guarded=False)
        visit.ask("true")
        taken = time.perf_counter() - start
        visit.context.close()
    return taken


def page_seconds(visit: Visit, title: str) -> float:
    """From a click on a page's link to its first chart or graph, on the browser's own clock."""
    taken = visit.page.get_by_role("link", name=title).evaluate(PAGE_PICTURE) / 1000
    visit.page.locator("[data-test-script-state=notRunning]").wait_for(timeout=120_000)
    return taken


def main() -> None:
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        row(
            "Start to first picture, compiling",
            duration(first_picture(browser, NUMBA_CACHE_DIR=folder)),
        )
        row("Start to first picture", duration(first_picture(browser, NUMBA_CACHE_DIR=folder)))
        with server() as running:
            visit = Visit(browser, f"{running.url}/?data=cora&method=ica", guarded=False).settle()
            row(
                "Content noise to picture, ICA on Cora",
                duration(slider_seconds(visit, "Content noise")),
            )
            visit.context.close()
        with server("cora") as running:
            visit = Visit(browser, running.url, guarded=False).settle()
            visit.page.wait_for_timeout(3000)  # The first animation plays.
            for title in ("Compare", "Data", "Homophily", "Noise", "Predict", "Learn"):
                row(
                    f"First visit to {title} on Cora, to a picture",
                    duration(page_seconds(visit, title)),
                )
            visit.context.close()
        row("Network", "Slider to picture", "Playback, frames/s", "Panning, frames/s")
        for name, size in {
            "Cora": None,
            "5,000 nodes, 50,000 edges": (5000, 20),
            "20,000 nodes, 60,000 edges": (20_000, 6),
        }.items():
            data = ["cora"]
            if size:
                data = write_tables(generate(size[0], 7, size[1], 0.8, None, 0), Path(folder))
            with server(*data) as running:
                visit = Visit(browser, running.url, guarded=False).settle()
                visit.page.locator(".edge-share input").fill("1")
                slider = duration(slider_seconds(visit, "Label ratio"))
                row(name, slider, f"{playback_rate(visit):.0f}", f"{pan_rate(visit):.0f}")
                visit.context.close()


if __name__ == "__main__":
    main()
