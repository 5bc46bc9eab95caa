"""Start the app's server, in this process."""

import ipaddress
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from streamlit import net_util

from netlab._basics.errors import NetlabError
from netlab._basics.paths import APP_ROOT
from netlab.server import warm_up
from netlab.server.opening import Opening
from netlab.server.workspaces.cookie import WorkspaceCookie


def serve(opening: Opening, host: str, port: int | None, *, browser: bool) -> None:
    """Run the app until it is interrupted."""
    options = server_options(host, port, browser=browser)
    sys.path.insert(0, str(APP_ROOT))
    sys.argv = [str(APP_ROOT / "app.py")]  # Streamlit takes its configuration from beside this.
    main = partial(import_module("app").main, opening)
    st.App(main, **app_arguments()).run(config=options)


def server_options(host: str, port: int | None, *, browser: bool) -> dict[str, Any]:
    """Streamlit's options. Unless told what address to print, it asks an outside service."""
    options: dict[str, Any] = {"server.address": host, "browser.serverAddress": _shown(host)}
    if port:
        options["server.port"] = port
    if not browser:
        options["server.headless"] = True
    return options


def _shown(host: str) -> str:
    """The name by which a browser reaches a server that listens on this address."""
    if host == "localhost":
        return host
    try:
        return socket.gethostname() if ipaddress.ip_address(host).is_unspecified else host
    except ValueError:
        raise NetlabError(f"The host must be an IP address or localhost, not {host!r}.") from None


def app_arguments() -> dict[str, Any]:
    """What ``st.App`` needs besides the pages, however the app is started."""
    return {"middleware": [Middleware(WorkspaceCookie)], "lifespan": _lifespan}


def stay_private() -> None:
    """On a request from a foreign page, Streamlit would ask an outside service for our address.

    It has no option against that, so its two functions are replaced.
    """
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)


@asynccontextmanager
async def _lifespan(app: st.App) -> AsyncIterator[None]:
    """Once the server has its port, start loading, and open a browser if one is wanted."""
    warm_up.for_the_first_page()
    if not st.get_option("server.headless"):
        host = st.get_option("browser.serverAddress")
        host = f"[{host}]" if ":" in host else host
        url = f"http://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath')}"
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    yield
