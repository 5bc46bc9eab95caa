"""Start the app in this process, and hand it what the command line chose."""

import gc
import hashlib
import ipaddress
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from netlab._basics.errors import NetlabError
from netlab._basics.importing import IMPORTING
from netlab._basics.paths import APP_ROOT

if TYPE_CHECKING:
    from netlab.graph.network import Network

OPENED = "files"
"""What a URL calls the files from the command line."""


@dataclass
class Opening:
    """What a visitor with no link of their own sees first, and how that network was loaded.

    ``settings`` name the network too, so that a URL is never empty and taken for no link.
    """

    network: "Network | None" = None
    paths: tuple[Path, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def sources(self) -> tuple[str, ...]:
        """The names of the files, without their folders: visitors see these."""
        return tuple(path.name for path in self.paths)

    @property
    def identity(self) -> str:
        """A digest of the paths, which stays the same when the files are edited."""
        return hashlib.sha256(repr(sorted(map(str, self.paths))).encode()).hexdigest()[:16]


opening = Opening()

_HEAD_START = 0.3
"""Seconds for the server to come up first, so that the browser loads while Python imports."""

_LULL = 1.0
"""Seconds for the first page to reach the browser before the server turns to other work."""


def serve(host: str, port: int | None, *, browser: bool) -> None:
    """Run the app until it is interrupted."""
    from streamlit.web import cli

    cli.main(["run", str(APP_ROOT / "app.py"), *server_flags(host, port, browser=browser)])


def stay_private() -> None:
    """Streamlit would ask an outside service for our address, as on a request from a foreign page."""
    from streamlit import net_util

    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Once the server has its port, start loading, and open a browser if one is wanted."""
    import streamlit as st

    threading.Timer(_HEAD_START, _warm_up).start()
    if not st.get_option("server.headless"):
        host = st.get_option("browser.serverAddress")
        host = f"[{host}]" if ":" in host else host
        url = f"http://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath')}"
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    yield


def server_flags(host: str, port: int | None, *, browser: bool) -> list[str]:
    """Streamlit's options. Unless told what address to print, it asks an outside service."""
    if host == "localhost":
        shown = host
    else:
        try:
            shown = socket.gethostname() if ipaddress.ip_address(host).is_unspecified else host
        except ValueError:
            raise NetlabError(
                f"The host must be an IP address or localhost, not {host!r}."
            ) from None
    options = {"server.address": host, "browser.serverAddress": shown, "server.port": port}
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    return flags if browser else [*flags, "--server.headless=true"]


def load_libraries() -> None:
    """Import what every page needs. A page that starts meanwhile waits here."""
    with IMPORTING:
        for name in ("datasets.loading", "export", "figures.animation", "figures.charts"):
            import_module(f"netlab.{name}")


def _warm_up() -> None:
    """Load or compile the kernels of the first picture while the server and the browser start."""
    load_libraries()
    import netlab
    from netlab.figures.scene import Scene

    network = netlab.load("karate")
    netlab.classify(network, "wvrn-rl", ratio=0.5)
    Scene.of(network)
    gc.freeze()  # The libraries stay for good, so later collections need not go through them.


@cache
def prepare_other_pages() -> None:
    """Load scikit-learn and the studies' kernels while the first visitor looks at a page."""
    threading.Timer(_LULL, _warm_up_studies).start()


def _warm_up_studies() -> None:
    with IMPORTING:
        import netlab
        from netlab.studies.design import METHODS

        import_module("sklearn.linear_model")
    for method in METHODS:
        netlab.classify(netlab.load("karate"), method, ratio=0.5)
    gc.freeze()
