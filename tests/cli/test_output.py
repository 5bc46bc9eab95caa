"""No command writes over a file that it has read, or works for a file that it cannot write."""

import shutil

import pytest
import typer

from netlab._basics.paths import SAMPLE_DATA
from netlab.cli import commands, terminal
from netlab.studies.runner.dispatch import Runner


def commands_with(*options):
    """Taken from the command line itself, so that a new command is tested too."""
    return [
        name
        for name, command in typer.main.get_command(commands.app).commands.items()
        if set(options) <= {option for parameter in command.params for option in parameter.opts}
    ]


@pytest.fixture(autouse=True)
def _data_and_no_work(tmp_path, monkeypatch):
    def work(*arguments, **options):
        pytest.fail("The work began.")

    shutil.copytree(SAMPLE_DATA / "karate", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("netlab.cli.single_commands.classify", work)
    monkeypatch.setattr("netlab.cli.single_commands.score_edges", work)
    monkeypatch.setattr(Runner, "stream", work)


@pytest.mark.parametrize("output", ["data/nodes.csv", "~/data/edges.csv"])
@pytest.mark.parametrize("command", commands_with("data", "-o"))
def test_a_file_in_the_input_folder_is_refused(run, command, output):
    done = run(command, "data", "-o", output)
    assert (done.status, "is an input" in done.err) == (2, True)


@pytest.mark.parametrize("command", commands_with("--known", "-o"))
def test_the_file_of_known_labels_is_refused(run, command, tmp_path):
    (tmp_path / "known.csv").write_text("0,Mr. Hi\n33,Officer\n")
    done = run(command, "data", "--known", "known.csv", "-o", "known.csv")
    assert (done.status, "is an input" in done.err) == (2, True)


def test_an_input_with_the_name_of_the_journal_is_refused(run, tmp_path):
    (tmp_path / "data/edges.csv").rename(tmp_path / "rows.csv.partial")
    done = run("compare", "data/nodes.csv", "rows.csv.partial", "-o", "rows.csv")
    assert (done.status, "rows.csv.partial is an input" in done.err) == (2, True)


@pytest.mark.parametrize("command", commands_with("-o"))
def test_a_folder_that_takes_no_files_is_found_before_the_work(run, command):
    data = {"reproduce": ["noise"], "datasets": []}.get(command, ["data"])
    done = run(command, *data, "-o", "/proc" if command == "reproduce" else "/proc/rows.csv")
    assert (done.status, "cannot be written" in done.err) == (2, True)


def test_every_file_of_a_report_is_checked_before_the_work(run, tmp_path, monkeypatch):
    (tmp_path / "blocked/table-7.csv").mkdir(parents=True)
    assert "table-7.csv cannot be written" in run("reproduce", "noise", "-o", "blocked").err

    network = terminal.load("citations")
    (tmp_path / "runs.csv").symlink_to(network.read_from[0])
    monkeypatch.setattr("netlab.studies.papers.noise.runs.load", lambda name: network)
    assert "runs.csv is an input" in run("reproduce", "noise", "-o", ".").err
