"""The NetKit case study on the paper's own networks."""

import numpy as np
import pandas as pd
import pytest

import netlab
from netlab.methods.names import TWELVE
from netlab.settings import Settings
from netlab.studies import design
from netlab.studies.papers.catalogue import PAPERS
from netlab.studies.runner.dispatch import Runner

# Four runs at two ratios give these the verdicts of the whole study. The others need more runs.
STABLE_CONCLUSIONS = {
    "Links and labels alone cut the error by 30% or more on every problem": "cannot be told",
    "With few labels (up to 20%), relaxation labeling is the best inference": "does not hold",
    "With few labels, wvRN and cdRN lead": "holds",
    "Node identifiers beat wvRN-RL on Cora (the paper used ACORA)": "does not hold",
    "From 40% labels, wvRN-RL beats text alone": "does not hold",
    "From 40% labels, wvRN-RL beats CDI": "does not hold",
    "The Gaussian field and wvRN-RL are nearly identical (within 0.01)": "holds",
}


@pytest.mark.slow
def test_the_twelve_configurations_agree_with_an_independent_implementation(shared, benchmarks):
    reference = pd.read_csv(shared / "reference/case-study.csv")
    reference = reference.query("network in ('netkit/imdb', 'netkit/texas')")
    networks = {
        f"{name} {label}": netlab.load(name, label=label)
        for name, label in reference[["network", "label"]].drop_duplicates().to_numpy()
    }
    reference["network"] += " " + reference["label"]
    jobs = design.grid(networks, TWELVE, Settings(protocol="paper"), ratio=[0.1, 0.5, 0.9])
    point = ["network", "ratio", "method"]
    ours = Runner(1).table(jobs).groupby(point)["accuracy"].agg(["mean", "sem"])
    both = reference.join(ours, on=point)
    standard_error = np.hypot(both["sem"], both["standard_error"]).clip(lower=0.003)
    z = (both["mean"] - both["accuracy"]) / standard_error
    assert len(z.dropna()) == 108
    assert np.mean(z.abs() < 2.5) > 0.9
    assert z.abs().max() < 4.5


def test_the_paper_s_protocol_leaves_out_unlinked_and_unreachable_nodes(benchmarks):
    result = netlab.classify(netlab.load("netkit/cora"), "wvrn-rl", ratio=0.1, protocol="paper")
    assert abs(result.known.sum() - 358) <= 3
    assert not result.no_evidence[result.trial.test].any()


@pytest.mark.slow
def test_a_short_reproduction_reaches_the_stable_conclusions(
    run, benchmarks, tmp_path, monkeypatch
):
    monkeypatch.setattr("netlab.studies.papers.netkit.runs.RATIOS", (0.1, 0.9))
    done = run("reproduce", "netkit", "--runs", 4, "--workers", 1, "-o", tmp_path)
    assert done.status == 0
    verdicts = done.table().set_index("claim")["verdict"]
    assert {claim: verdicts[claim] for claim in STABLE_CONCLUSIONS} == STABLE_CONCLUSIONS

    assert {path.stem for path in tmp_path.iterdir()} == {"report", *PAPERS["netkit"].table_names}
    assert set(pd.read_csv(tmp_path / "runs.csv", keep_default_na=False)["error"]) == {""}
    paper, ours = pd.read_csv(tmp_path / "table-19.csv").query("row == 'wvRN-RL'")["0.9"]
    assert paper == 0.573
    assert 0.5 < ours < 0.75

    page = (tmp_path / "report.html").read_text()
    assert all(f"Table {number}:" in page for number in range(11, 21))
    assert page.count("share a problem equally") == 3
    assert page.count("leaves nBC out") == 4
    assert '<tr class="paper"><td>wvRN-RL</td><td>paper</td><td>0.222</td>' in page
    plotly = page[page.index("<script>") : page.index("</script>")]
    assert "<script src" not in page.replace(plotly, "")
