"""A real server and a real Chromium, for the browser tests, the benchmarks and the screenshots."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from contextlib import closing, contextmanager, suppress
from functools import cache
from urllib.parse import parse_qsl, urlparse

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

_IS_QUIET = """(quiet) => {
    if (!document.querySelector("[data-test-script-state=notRunning]")) window.lastBusy = performance.now();
    return performance.now() - window.lastBusy > quiet;
}"""

expect.set_options(timeout=PATIENCE)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def server(*arguments, command=(sys.executable, "-m", "netlab"), port=None, env=None, **options):
    """A fresh `netlab` on a loopback port. Yields its process, with the address as `.url`.

    Its workspaces go to a folder of its own, unless `env` names one.
    """
    port = port or free_port()
    flags = ["--host", "127.0.0.1", "--port", str(port), "--no-browser"]
    workspaces = tempfile.TemporaryDirectory()
    env = os.environ | {"NETLAB_WORKSPACES": workspaces.name} | (env or {})
    process = subprocess.Popen(
        [*command, *arguments, *flags], stdout=subprocess.DEVNULL, env=env, **options
    )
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
        workspaces.cleanup()


@contextmanager
def slow_link(url, delay):
    """A loopback proxy for this server, which holds all bytes for `delay` seconds each way."""

    async def carry(reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**20):
                due = loop.time() + delay
                await queue_of(writer).put((due, data))
        await queue_of(writer).put((0, b""))

    async def deliver(writer):
        with closing(writer):
            while (item := await queue_of(writer).get())[1]:
                await asyncio.sleep(item[0] - loop.time())
                if not writer.is_closing():
                    writer.write(item[1])

    async def connect(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlparse(url).port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                carry(near_reader, far_writer),
                carry(far_reader, near_writer),
                deliver(far_writer),
                deliver(near_writer),
            )

    async def serve():
        async with await asyncio.start_server(connect, sock=listener) as proxy:
            await ended.wait()
            proxy.close()

    queue_of = cache(lambda writer: asyncio.Queue())
    loop, ended = asyncio.new_event_loop(), asyncio.Event()
    listener = socket.create_server(("127.0.0.1", 0))

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    threading.Thread(target=run, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(ended.set)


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

    def settle(self, quiet=300):
        """Wait until no script has run for `quiet` milliseconds, and check that none raised."""
        self.page.locator(
            ".finding, [data-testid=stAlert], [data-testid=stException]"
        ).first.wait_for()
        self.page.evaluate("window.lastBusy = performance.now()")
        self.page.wait_for_function(_IS_QUIET, arg=quiet)
        exceptions = self.page.locator("[data-testid=stException]").all_inner_texts()
        assert not exceptions, exceptions
        return self

    def ask(self, expression):
        """Evaluate JavaScript with the `player` in scope, once it shows an animation."""
        expect(self.player).to_have_attribute("data-animation", re.compile("."))
        return self.player.evaluate(f"({{player}}) => {expression}")

    @property
    def query(self):
        return dict(parse_qsl(urlparse(self.page.url).query, keep_blank_values=True))

    def open(self, title):
        """Go to a page by its link."""
        self.page.get_by_role("link", name=title).click()
        expect(self.page).to_have_title(f"{title} · netlab")
        return self.settle()

    def drop(self, files):
        """Drop files, given as texts or bytes by name, on the Data page."""
        self.page.locator("input[type=file]").set_input_files(
            [
                {"name": name, "mimeType": "text/plain", "buffer": _as_bytes(content)}
                for name, content in files.items()
            ]
        )

    def download(self, button):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=button).first.click()
        return download.value.path().read_bytes()

    def shown(self, label):
        """The text of a choice."""
        return self.page.get_by_role("combobox", name=label, exact=True).input_value()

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


def _as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def _leaves_loopback(url):
    return urlparse(url).scheme in ("http", "https") and urlparse(url).hostname != "127.0.0.1"
