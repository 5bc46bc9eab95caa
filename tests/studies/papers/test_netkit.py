import numpy as np
import pandas as pd

import netlab
import netlab.cli.study_commands
from netlab.methods.names import TWELVE
from netlab.settings import Settings
from netlab.studies import design
from netlab.studies.papers.netkit import conclusions as netkit_conclusions
from netlab.studies.papers.netkit import runs as netkit_runs
from netlab.studies.runner.dispatch import Runner


def test_the_twelve_configurations_agree_with_an_independent_implementation(shared, benchmarks):
    reference = pd.read_csv(shared / "reference/case-study.csv").query(
        "network in ('netkit/imdb', 'netkit/texas')"
    )
    reference["network"] += " " + reference["label"]
    networks = {
        name: netlab.load(name.split()[0], label=name.split()[1])
        for name in reference["network"].unique()
    }
    rows = Runner().table(
        design.grid(networks, TWELVE, Settings(protocol="paper"), ratio=[0.1, 0.5, 0.9])
    )
    both = reference.join(
        rows.groupby(["network", "ratio", "method"])["accuracy"].agg(["mean", "sem"]),
        on=["network", "ratio", "method"],
    )
    z = (both["mean"] - both["accuracy"]) / np.hypot(both["sem"], both["standard_error"]).clip(
        lower=0.003
    )
    assert len(z.dropna()) == 108
    assert np.mean(z.abs() < 2.5) > 0.9
    assert z.abs().max() < 4.5


def test_the_paper_s_protocol_leaves_out_unlinked_and_unreachable_nodes(benchmarks):
    result = netlab.classify(netlab.load("netkit/cora"), "wvrn-rl", ratio=0.1, protocol="paper")
    assert abs(result.known.sum() - 358) <= 3
    assert not result.no_evidence[result.trial.test].any()


def test_reproduce_writes_a_report_and_its_tables(run, benchmarks, tmp_path, monkeypatch):
    quick = netkit_runs.jobs
    monkeypatch.setitem(
        netlab.cli.study_commands.PAPERS,
        "netkit",
        (
            lambda settings: quick(settings.but(iterations=10, burn_in=2)),
            *netlab.cli.study_commands.PAPERS["netkit"][1:],
        ),
    )
    done = run("reproduce", "netkit", "--runs", 1, "-o", tmp_path)
    assert (done.status, len(done.table())) == (0, 13)
    assert {path.stem for path in tmp_path.iterdir()} == {"report", *netkit_conclusions.TABLE_NAMES}
    page, table = (tmp_path / "report.html").read_text(), pd.read_csv(tmp_path / "table-19.csv")
    assert all(f"Table {number}:" in page for number in range(11, 21))
    assert "<script src" not in page.replace(
        page[page.index("<script>") : page.index("</script>")], ""
    )
    paper, ours = table.query("row == 'wvRN-RL'")["0.9"]
    assert (paper, 0.5 < ours < 0.75) == (0.573, True)
    assert set(pd.read_csv(tmp_path / "runs.csv", keep_default_na=False)["error"]) == {""}
