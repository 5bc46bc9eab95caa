import pytest
from streamlit import config, net_util
from streamlit.runtime.pages_manager import PagesManager
from streamlit.web import bootstrap, cli
from streamlit.web.server import server_util

from netlab import launch


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_streamlit_never_looks_up_the_machine_s_address(host, monkeypatch, capsys):
    """Nothing listens here: the server is replaced by the two steps that would look it up."""
    looked_up = []
    monkeypatch.setattr(PagesManager, "uses_pages_directory", None)
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: looked_up.append(name))
    monkeypatch.setattr("socket.gethostname", lambda: "lectern")
    monkeypatch.setattr(launch, "_warm_up", lambda: None)

    def start(words):
        flags = dict(word.removeprefix("--").split("=") for word in words[2:])
        real = config.get_option
        monkeypatch.setattr(config, "get_option", lambda name: flags.get(name) or real(name))
        monkeypatch.setattr(config, "is_manually_set", flags.__contains__)
        bootstrap._print_url(False)
        assert not server_util.is_url_from_allowed_origins("http://foreign.invalid")

    monkeypatch.setattr(cli, "main", start)
    launch.serve(host, None, browser=False)
    assert looked_up == []
    assert ("lectern" if host == "0.0.0.0" else host) in capsys.readouterr().out
