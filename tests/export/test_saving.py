import os
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import pytest

import netlab
from netlab import NetlabError, export
from netlab._basics.writing import whole_file
from netlab.graph.derived import with_derived
from netlab.io import File, with_known

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and signals")


def names(paths):
    return sorted(path.name for path in paths)


def test_a_network_remembers_every_file_of_its_folder_and_of_known_labels(data, tmp_path):
    (tmp_path / "known.csv").write_text("n2,red\n")
    network, _ = with_known(netlab.load(data), tmp_path / "known.csv")
    network = with_derived(network, "to-same:link")
    assert names(network.read_from) == ["edges.csv", "known.csv", "netlab.toml", "nodes.csv"]


def test_a_network_remembers_an_archive_and_the_files_beside_a_schema(data, tmp_path):
    archive = shutil.make_archive(tmp_path / "packed", "zip", data)
    assert names(netlab.load(archive).read_from) == ["packed.zip"]
    (tmp_path / "s.arff").write_text(
        "@nodetype N\n@attribute id KEY\n@attribute class CATEGORICAL\n@nodedata n.csv\n"
    )
    (tmp_path / "n.csv").write_text("a,x\nb,y\n")
    assert names(netlab.load(tmp_path / "s.arff").read_from) == ["n.csv", "s.arff"]


def test_where_a_network_came_from_is_not_part_of_its_fingerprint(data):
    uploaded = netlab.load(*(File(path.name, path.read_bytes()) for path in sorted(data.iterdir())))
    assert uploaded.read_from == ()
    assert uploaded.fingerprint == netlab.load(data).fingerprint


@pytest.mark.parametrize(
    "made",
    [
        lambda result: result,
        lambda result: result.trial.network,
        lambda result: result.to_frame().sort_values("confidence")[["id", "label"]],
        lambda result: result.to_frame().merge(pd.DataFrame({"id": ["n0"], "note": ["x"]})),
        lambda result: result.ranking("red"),
        lambda result: netlab.score_edges(result.trial.network),
        lambda result: netlab.suggest(result, 2),
    ],
    ids=["result", "network", "frame", "merged", "ranking", "scores", "suggestions"],
)
def test_saving_never_replaces_a_file_that_was_read(made, data, monkeypatch):
    before = (data / "nodes.csv").read_bytes()
    monkeypatch.chdir(data.parent)
    content = made(netlab.classify(netlab.load("data"), "wvrn-rl"))
    monkeypatch.chdir(data)
    with pytest.raises(NetlabError, match=r"nodes\.csv is an input, and would be lost"):
        netlab.save(content, "nodes.csv")
    assert (data / "nodes.csv").read_bytes() == before


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_known_under_another_name(link, data, tmp_path):
    link(data / "nodes.csv", tmp_path / "other.csv")
    with pytest.raises(NetlabError, match="is an input"):
        export.require_writable(tmp_path / "other.csv", inputs=netlab.load(data).read_from)


def test_a_tilde_that_names_no_home_is_part_of_the_name(data, run, monkeypatch):
    monkeypatch.chdir(data.parent)
    assert run("classify", data, "--method", "wvrn-rl", "-o", "~out.csv").status == 0
    assert len(pd.read_csv(data.parent / "~out.csv")) == 8
    assert "~nobodyx/a.csv cannot be read" in run("classify", data, "--known", "~nobodyx/a.csv").err


def test_the_empty_file_that_a_shell_makes_for_the_output_is_no_data(data):
    before = netlab.load(data)
    (data / "predictions.csv").touch()
    assert netlab.load(data).fingerprint == before.fingerprint


@posix
@pytest.mark.parametrize(
    ("name", "cause"), [("locked/out.csv", "Permission denied"), ("kept.csv", "it is read-only")]
)
def test_what_cannot_be_written_is_refused_before_the_work(name, cause):
    script = (
        "import os, pathlib, netlab.export\n"
        "if os.getuid() == 0:\n"
        "    os.setuid(65534)  # An administrator may write anywhere.\n"
        "netlab.export.require_writable(pathlib.Path('fine.csv'))\n"
        "try:\n"
        f"    netlab.export.require_writable(pathlib.Path({name!r}))\n"
        "except netlab.NetlabError as error:\n"
        "    print(error)\n"
    )
    with tempfile.TemporaryDirectory() as folder:  # Other users cannot enter pytest's own.
        Path(folder).chmod(0o777)
        Path(folder, "locked").mkdir(0o555)
        Path(folder, "kept.csv").touch(0o444)
        said = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)
    assert said == f"{name} cannot be written: {cause}.\n"


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode_and_its_draft_is_private(mode, tmp_path):
    path = tmp_path / "out.csv"
    path.touch()
    path.chmod(mode)
    with whole_file(path) as stream:
        assert stat.S_IMODE(os.fstat(stream.fileno()).st_mode) == 0o600
        stream.write(b"new")
    assert (stat.S_IMODE(path.stat().st_mode), path.read_bytes()) == (mode, b"new")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def fail_halfway():
        with whole_file(tmp_path / "out.csv") as stream:
            stream.write(b"half")
            raise KeyboardInterrupt

    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.csv", "old")]


@posix
def test_sigterm_still_ends_a_script_and_leaves_no_draft(tmp_path):
    script = (
        "import pathlib, signal\n"
        "from netlab._basics.writing import whole_file\n"
        "with whole_file(pathlib.Path('out.csv')):\n"
        "    signal.raise_signal(signal.SIGTERM)\n"
    )
    ended = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (ended.returncode, ended.stderr) == (-signal.SIGTERM, b"")
    assert list(tmp_path.iterdir()) == []


@posix
@pytest.mark.slow
def test_a_full_disk_is_one_message_in_any_format_and_leaves_nothing(tmp_path):
    # A limit on the size of files fails a write just as a full disk does.
    script = (
        "import gc, resource, netlab.export\n"
        "result = netlab.classify(netlab.load('citations'), 'wvrn-rl', ratio=0.5)\n"
        "contents = dict.fromkeys(['csv', 'xlsx', 'parquet', 'graphml', 'gexf'], result)\n"
        "contents['zip'] = result.trial.network\n"
        "netlab.export.render(result, '.gexf')\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))\n"
        "for suffix, content in [*contents.items(), ('xlsx', result.to_frame()[:2])]:\n"
        "    try:\n"
        "        netlab.save(content, f'out.{suffix}')\n"
        "    except netlab.NetlabError as error:\n"
        "        print(error)\n"
        "    gc.collect()\n"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    ended = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (ended.stderr, ended.stdout.count(": File too large.\n")) == ("", 7)
    assert list(tmp_path.iterdir()) == []
