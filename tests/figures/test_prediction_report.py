"""The report says what the app and the commands say, and needs nothing beside it."""

import re
from dataclasses import replace
from html import unescape

import numpy as np
import pandas as pd
import pytest

import netlab
from netlab import NetlabError
from netlab.analysis import findings
from tests.experiment.accounts import as_list, made_up


@pytest.fixture(scope="module")
def network():
    return made_up("amount")


@pytest.fixture(scope="module")
def rare(network):
    """A result in which a tenth of the known nodes are fraud."""
    ok = network.labels.codes == network.classes.index("ok")
    known = as_list(network, 8) | (ok & (np.arange(len(network)) % 3 > 0))
    return netlab.classify(network, known=known)


@pytest.fixture
def written(tmp_path):
    def body(result, *target, **options):
        netlab.save_report(result, tmp_path / "report.html", *target, **options)
        return (tmp_path / "report.html").read_text(encoding="utf-8").rpartition("<body>")[2]

    return body


def rows_of(body):
    rows = re.findall(r"<tr.*?</tr>", body.replace("\n", " "))
    head, *cells = [
        list(map(unescape, re.findall(r"<t[dh].*?>(.*?)</t[dh]>", row))) for row in rows
    ]
    return pd.DataFrame(cells, columns=head)


def test_it_has_the_finding_the_estimate_the_chart_and_the_top_of_the_list(rare, written):
    body = written(rare, top=20, data="Accounts of May")
    check = netlab.assess(rare)
    said = [findings.outcome(rare), check.expectation("fraud", 20), check.quality(), check.basis()]
    assert [sentence for sentence in said if sentence not in unescape(body)] == []
    assert "Likeliest to be fraud" in body
    assert "Accounts of May: 600 nodes" in body
    assert "It relied on own features (" in body
    assert "They are no test of what helps" in body
    assert body.count("Plotly.newPlot") == 1
    top, rows = rare.ranking("fraud").head(20), rows_of(body)
    assert rows["Id"].tolist() == top["id"].tolist()
    assert rows["Reasons"].tolist() == top["reasons"].tolist()
    assert set(rows["Hidden label"]) == {"fraud"}


def test_without_a_rare_class_it_has_the_accuracy_too(network, written):
    result = netlab.classify(network, "ica", ratio=0.5)
    body = unescape(written(result, "ok"))
    assert netlab.assess(result).estimate() in body
    assert "Likeliest to be ok" in body
    assert "ICA: logistic regression" in body
    assert "ratio=0.5" in body


def test_the_report_on_a_list_claims_no_probability(network, written):
    body = written(netlab.classify(network, known=as_list(network)))
    rows = rows_of(body)
    assert list(rows) == ["Rank", "Id", "Score", "Hidden label", "Reasons"]
    assert rows["Reasons"].str.contains("listed as fraud").all()
    assert "When members of the list are hidden" in body
    assert body.count("Plotly.newPlot") == 1


@pytest.mark.parametrize(
    ("labels", "sentence", "rows"),
    [
        (["x", None, "y"], "cannot be told", 1),
        (["x", None, None], "too short to learn from", 2),
        (["x", "x", "y"], "nothing to rank", 0),
    ],
)
def test_where_nothing_can_be_checked_it_says_so_and_draws_no_chart(
    labels, sentence, rows, written
):
    body = written(netlab.classify(netlab.Network.from_scipy(np.eye(3, k=1), labels)))
    assert sentence in body
    assert "Plotly.newPlot" not in body
    assert body.count('<tr class="">') == rows


def test_users_text_stays_text(network, written):
    markup = "</script><img src=x>"
    labels = replace(network.labels, classes=(markup, "ok"))
    marked = replace(network, label_columns={"status": labels}, names=network.ids + markup)
    body = written(netlab.classify(marked, ratio=0.5), markup, data=markup)
    assert "<img" not in body
    assert body.count("</script>") == body.count("<script")
    assert rows_of(body)["Name"].str.endswith(markup).all()


def test_it_names_the_files_and_not_their_folder(tmp_path, written):
    (tmp_path / "people.csv").write_text("id,label\na,x\nb,\nc,y\n")
    (tmp_path / "ties.csv").write_text("source,target\na,b\n")
    body = written(netlab.classify(netlab.load(tmp_path / "people.csv", tmp_path / "ties.csv")))
    assert "people.csv and ties.csv: 3 nodes" in body
    assert tmp_path.name not in body


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("r.pdf", {}, "must end in '.html'"),
        ("r.html", {"target": "spam"}, "no class 'spam'"),
        ("r.html", {"top": 0}, "top takes a number"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(name, options, message, rare, tmp_path):
    with pytest.raises(NetlabError, match=message):
        netlab.save_report(rare, tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []
