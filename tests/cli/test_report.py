"""`netlab classify` gives reasons with a ranking, and writes the report."""

import pytest

import netlab

WORDS = ("classify", "karate", "--method", "wvrn-rl", "--ratio", "0.5")


def test_the_ranking_has_reasons_and_the_report_is_on_the_same_class(run, tmp_path):
    done = run(*WORDS, "--rank", "Mr. Hi", "--report", tmp_path / "report.html")
    ranking = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.5).ranking("Mr. Hi")
    assert done.table()["reasons"].tolist() == ranking["reasons"].tolist()
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<h1>Likeliest to be Mr. Hi</h1>" in page
    assert "karate: 34 nodes" in page
    assert ranking["reasons"][0].partition(";")[0][:30] in page


@pytest.mark.parametrize("name", ["report.csv", "absent/report.html"])
def test_a_report_that_cannot_be_written_is_refused_before_the_work(name, run, tmp_path):
    done = run(*WORDS, "--report", tmp_path / name)
    assert (done.status, done.out, list(tmp_path.iterdir())) == (2, "", [])
    assert "report" in done.err


def test_a_report_in_the_data_folder_does_not_change_the_network(run, tmp_path):
    (tmp_path / "nodes.csv").write_text("id,label\na,x\nb,\nc,y\n")
    (tmp_path / "edges.csv").write_text("source,target\na,b\n")
    first, second = (run("classify", tmp_path, "--report", tmp_path / "report.html") for _ in "12")
    assert (second.status, second.out) == (0, first.out)
