"""The noise study on real runs."""

import pandas as pd
import pytest

from netlab.datasets.loading import load
from netlab.settings import Settings
from netlab.studies.papers.catalogue import PAPERS
from netlab.studies.papers.noise import conclusions, runs
from netlab.studies.papers.noise.results import Results
from netlab.studies.runner.dispatch import Runner
from netlab.studies.selection import GridJob

# Three runs give these the verdicts of the whole study. Node selection on Cora is too close to call
# at that size, and the rest need the whole grids, which take minutes.
STABLE_CONCLUSIONS = {
    "Under content noise, ICA beats content only": "holds",
    "Node selection does not help on WebKB": "holds",
}


@pytest.mark.slow
def test_a_short_reproduction_reaches_the_stable_conclusions(benchmarks, monkeypatch):
    monkeypatch.setattr(runs, "SHARES", (1.0,))
    monkeypatch.setattr("netlab.methods.selection.selected.SHARES", (1.0,))
    monkeypatch.setattr(GridJob, "tuned_cell", lambda *arguments: None)

    def is_needed(tags):
        if tags["part"] == "features":
            return tags["selectors_see"] == runs.KNOWN_LABELS
        case = (tags["network"], tags["content_noise"], tags["link_noise"])
        if tags["selectors_see"] == runs.EVERY_LABEL and tags["run"] > 0:
            return False  # These rows only add a figure to the evidence.
        return case == ("WebKB", 0.1, 0.1)

    jobs = [job for job in runs.jobs(Settings(runs=3)) if is_needed(job.tags)]
    results = Results.of(Runner(1).table(jobs))
    found = [conclusions.ica_beats_content_only(results), *conclusions.on_node_selection(results)]
    verdicts = {each.claim: each.verdict for each in found}
    assert {claim: verdicts[claim] for claim in STABLE_CONCLUSIONS} == STABLE_CONCLUSIONS


@pytest.mark.slow
def test_content_only_and_ica_on_the_paper_s_networks(run, benchmarks):
    options = "--methods content,ica --content-noise 0 --link-noise 0 --workers 1"
    table = run("noise", "cora", "webkb", *options.split()).table()
    accuracy = table.groupby(["network", "method"])["accuracy"].mean()
    assert accuracy.tolist() == pytest.approx([0.694, 0.804, 0.852, 0.871], abs=0.05)


def test_noise_has_a_row_for_each_method_level_and_run(run):
    table = run("noise", "karate", "--label-noise", "0,0.2", "--runs", 2, "--workers", 1).table()
    assert len(table) == 2 * 3 * 2 * 2
    assert {"ratio", "content_noise", "link_noise", "label_noise", "error_reduction"} < set(table)


@pytest.mark.slow
def test_the_report_has_three_figures_in_each_cell(run, tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "load", lambda name: load("generated:nodes=90,homophily=0.6"))
    done = run("reproduce", "noise", "--runs", 1, "--workers", 1, "-o", tmp_path)
    assert done.status == 0
    assert set(done.table()["verdict"]) == {"cannot be told"}
    assert "0 hold, 0 do not hold and 11 cannot be told from 1 run" in done.err
    assert '<th scope="col">5% of features</th>' in (tmp_path / "report.html").read_text()
    assert {path.stem for path in tmp_path.iterdir()} == {"report", *PAPERS["noise"].table_names}
    table = pd.read_csv(tmp_path / "table-3-cora.csv")
    cell = table.query("row == 0.7").set_index("source")["0.05"]
    assert list(cell.index) == ["paper", "known labels", "every label"]
    assert cell["paper"] == 0.872
    assert cell["known labels"] != cell["every label"]
