import asyncio
import queue
import runpy

import pytest
from streamlit import config, net_util
from streamlit.web import bootstrap, cli
from streamlit.web.server import server_util

from netlab.server import launch


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_streamlit_never_looks_up_the_machine_s_address(host, monkeypatch, capsys):
    """Nothing listens here: the server is replaced by the two steps that would look it up."""
    looked_up = []
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: looked_up.append(name))
    monkeypatch.setattr("socket.gethostname", lambda: "lectern")

    def start(words):
        flags = dict(word.removeprefix("--").split("=") for word in words[2:])
        real = config.get_option
        monkeypatch.setattr(config, "get_option", lambda name: flags.get(name) or real(name))
        monkeypatch.setattr(config, "is_manually_set", flags.__contains__)
        runpy.run_path(words[1])
        bootstrap._print_url(False)
        assert not server_util.is_url_from_allowed_origins("http://foreign.invalid")

    monkeypatch.setattr(cli, "main", start)
    launch.serve(host, None, browser=False)
    assert looked_up == []
    assert ("lectern" if host == "0.0.0.0" else host) in capsys.readouterr().out


def test_a_browser_is_opened_on_the_port_that_the_server_got(monkeypatch):
    opened = queue.Queue()
    options = {"browser.serverAddress": "127.0.0.1", "server.port": 8502, "server.baseUrlPath": ""}
    monkeypatch.setattr("streamlit.get_option", options.get)
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr(launch, "_warm_up", lambda: None)

    async def start():
        async with launch.lifespan(None):
            assert opened.get(timeout=60) == "http://127.0.0.1:8502/"

    asyncio.run(start())
