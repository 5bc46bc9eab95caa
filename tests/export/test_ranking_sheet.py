"""The ranking in the workbook of a rare class."""

import io

import numpy as np
import pandas as pd
import pytest

import netlab
from benchmarks.labellings import graph_of, rings
from netlab import export
from netlab.analysis.flagging import Flagging
from netlab.io import File


@pytest.fixture(scope="module", params=["ok", None], ids=["rare", "list"])
def result(request):
    network = rings(np.random.default_rng(0), 1500)
    labels = np.where(network.labels.codes, "fraud", request.param).astype(object)
    labels[700:] = None
    return netlab.classify(netlab.Network.from_scipy(graph_of(network), labels), "wvrn-rl")


def ranking_sheet(book):
    return pd.read_excel(io.BytesIO(book), "netlab ranking", dtype={"id": str}, engine="openpyxl")


def test_it_has_the_ranks_the_flags_and_the_reasons_for_the_class(result):
    sheet = ranking_sheet(export.render(result, ".xlsx", Flagging("fraud", 60)))
    ranking = result.ranking("fraud")
    assert sheet["id"].tolist() == ranking["id"].tolist()
    assert sheet.loc[sheet["flagged"], "rank"].tolist() == list(range(1, 61))
    assert sheet["reasons for fraud"][:60].tolist() == ranking["reasons"][:60].tolist()


def test_it_flags_as_many_as_the_report_and_is_not_read_back(result):
    book = export.render(result, ".xlsx")
    assert ranking_sheet(book)["flagged"].sum() == netlab.assess(result).flagged("fraud")
    again = netlab.load(File("out.xlsx", book), File("edges.csv", b"source,target\n0,1\n"))
    assert again.labelled.sum() == result.known.sum()
    assert list(again.attributes) == ["label"]
