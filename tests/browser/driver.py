"""A real server and a real Chromium, for the browser tests, the benchmarks and the screenshots."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from urllib.parse import urlparse

from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
QUIET = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 90_000

expect.set_options(timeout=PATIENCE)


@contextmanager
def server(*arguments, command=(sys.executable, "-m", "netlab"), **options):
    """A fresh `netlab` on a free loopback port. Yields its process, with the address as `.url`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = ["--host", "127.0.0.1", "--port", str(port), "--no-browser"]
    process = subprocess.Popen([*command, *arguments, *flags], stdout=subprocess.DEVNULL, **options)
    process.url = f"http://127.0.0.1:{port}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(1200):
            assert process.poll() is None, "the server stopped"
            try:
                direct.open(f"{process.url}/_stcore/health").close()
                break
            except OSError:
                time.sleep(0.05)
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


class Visit:
    """One visitor. `faults` collects console errors and requests that leave loopback."""

    def __init__(self, browser, url, size=(1366, 768), *, guarded=True, **options):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **options
        )
        self.context.set_default_timeout(PATIENCE)
        self.page, self.faults = self.context.new_page(), []
        if guarded:  # It slows every request, so benchmarks go without.
            self.context.route(_leaves_loopback, self._refuse)
        self.page.on("console", self._log)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.goto(url)
        self.player = self.page.locator(".player").first

    def _log(self, line):
        # Opened at /explore, Streamlit first looks for its server under /explore/_stcore/.
        probe = re.search(r"\d/\w+/_stcore/(health|host-config)$", line.location["url"])
        if line.type == "error" and not probe:
            self.faults.append(line.text)

    def _refuse(self, route):
        self.faults.append(f"request to {route.request.url}")
        route.abort()

    def settle(self):
        """Wait until the script has run to its end, and check that it raised nothing."""
        self.page.locator(
            ".finding, [data-testid=stAlert], [data-testid=stException]"
        ).first.wait_for()
        for _ in range(2):
            self.page.wait_for_timeout(150)
            self.page.locator("[data-test-script-state=notRunning]").wait_for()
        assert self.page.locator("[data-testid=stException]").all_inner_texts() == []
        return self

    def ask(self, expression):
        """Evaluate JavaScript with the `player` in scope, once it shows a reel."""
        expect(self.player).to_have_attribute("data-reel", re.compile("."))
        return self.player.evaluate(f"({{player}}) => {expression}")

    def canvas(self):
        return self.ask("player.views[0].canvases[1].toDataURL()")

    def finish(self):
        self.ask("player.timeline.goTo(Infinity)")

    def point_of(self, node_id):
        """Where on the page a node is."""
        return self.ask(f"""{{
            const view = player.views[0], node = player.scene.ids.indexOf({node_id!r});
            const box = view.root.getBoundingClientRect();
            return [box.x + view.xs[node] / view.ratio, box.y + view.ys[node] / view.ratio];
        }}""")

    def slide(self, label, key="ArrowRight"):
        self.page.get_by_role("slider", name=label).press(key)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).click()
        self.page.get_by_role("option", name=option, exact=True).click()


def _leaves_loopback(url):
    return urlparse(url).scheme in ("http", "https") and urlparse(url).hostname != "127.0.0.1"
