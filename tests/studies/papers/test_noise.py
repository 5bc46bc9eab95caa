import pandas as pd
import pytest

from netlab.datasets.loading import load
from netlab.studies.papers.noise import conclusions as noise_conclusions


def test_content_only_and_ica_on_the_paper_s_networks(run, benchmarks):
    options = [
        "--methods",
        "content,ica",
        "--content-noise",
        "0,0.1",
        "--link-noise",
        0,
        "--workers",
        1,
    ]
    table = run("noise", "cora", "webkb", *options).table()
    accuracy = table.groupby(["network", "content_noise", "method"])["accuracy"].mean()
    assert accuracy[:, 0].tolist() == pytest.approx([0.694, 0.804, 0.852, 0.871], abs=0.05)
    assert accuracy["cora", 0.1, "ica"] > accuracy["cora", 0.1, "content"] + 0.1


def test_noise_has_a_row_for_each_method_level_and_run(run):
    table = run("noise", "karate", "--label-noise", "0,0.2", "--runs", 2, "--workers", 1).table()
    assert len(table) == 2 * 3 * 2 * 2
    assert {"ratio", "content_noise", "link_noise", "label_noise", "error_reduction"} < set(table)


def test_the_report_has_three_figures_a_cell(run, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "netlab.studies.papers.noise.runs.load",
        lambda name: load("generated:nodes=90,homophily=0.6"),
    )
    done = run("reproduce", "noise", "--runs", 2, "--workers", 1, "-o", tmp_path)
    assert (done.status, len(done.table())) == (0, 11)
    assert {path.stem for path in tmp_path.iterdir()} == {"report", *noise_conclusions.TABLE_NAMES}
    cell = (
        pd.read_csv(tmp_path / "table-3-cora.csv").query("row == 0.7").set_index("source")["0.05"]
    )
    assert (list(cell.index), cell["paper"]) == (["paper", "known labels", "every label"], 0.872)
    assert cell["known labels"] != cell["every label"]
