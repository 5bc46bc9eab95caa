import asyncio
import queue
import sys

import pytest
import streamlit
from streamlit import net_util
from streamlit.web import bootstrap
from streamlit.web.server import server_util

from netlab.server import launch, warm_up
from netlab.server.opening import Opening


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_streamlit_never_looks_up_the_machine_s_address(host, monkeypatch, capsys):
    """Nothing listens here: the server is replaced by the two steps that would look it up."""
    looked_up = []
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: looked_up.append(name))
    monkeypatch.setattr("socket.gethostname", lambda: "lectern")

    def start(app, *, config):
        flags, config = config, streamlit.config
        real = config.get_option
        monkeypatch.setattr(config, "get_option", lambda name: flags.get(name) or real(name))
        monkeypatch.setattr(config, "is_manually_set", flags.__contains__)
        bootstrap._print_url(False)
        assert not server_util.is_url_from_allowed_origins("http://foreign.invalid")

    monkeypatch.setattr(streamlit.App, "run", start)
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.delitem(sys.modules, "app", raising=False)
    launch.serve(Opening(), host, None, browser=False)
    assert looked_up == []
    assert ("lectern" if host == "0.0.0.0" else host) in capsys.readouterr().out


def test_a_browser_is_opened_on_the_port_that_the_server_got(monkeypatch):
    opened = queue.Queue()
    options = {"browser.serverAddress": "127.0.0.1", "server.port": 8502, "server.baseUrlPath": ""}
    monkeypatch.setattr("streamlit.get_option", options.get)
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr(warm_up, "for_the_first_page", lambda: None)

    async def start():
        async with launch.app_arguments()["lifespan"](None):
            assert opened.get(timeout=60) == "http://127.0.0.1:8502/"

    asyncio.run(start())
