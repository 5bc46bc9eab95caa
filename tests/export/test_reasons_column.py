"""The reasons in a workbook or a ranking: whose they are, and that they are never read as data."""

import io

import openpyxl
import pandas as pd
import pytest

import netlab
from netlab import export
from netlab.export import workbooks
from netlab.io import File
from tests.networks import planted


def sheet(result):
    return pd.read_excel(
        io.BytesIO(export.render(result, ".xlsx")), dtype={"id": str}, engine="openpyxl"
    )


def test_the_workbook_has_each_inferred_node_s_own_reasons():
    network, known = planted()
    result = netlab.classify(network, known=known)
    cells = sheet(result).set_index("id")["reasons"].fillna("")
    assert cells.tolist() == [" ".join(netlab.explain(result, id).sentences) for id in cells.index]
    assert (cells != "").tolist() == (~known).tolist()
    assert export.remarks(result, ".xlsx") == ()


def test_past_its_limit_the_rarest_predictions_have_them_and_the_user_is_told(
    monkeypatch, tmp_path
):
    monkeypatch.setattr(workbooks, "ROWS_WITH_REASONS", 3)
    network, known = planted(classes=2, seed=1)
    result = netlab.classify(network, known=known)
    rows = sheet(result).query("source == 'inferred'")
    rarest = rows[rows["label"] == rows["label"].value_counts().idxmin()]
    assert set(rows["reasons"].dropna().index) == set(rarest["confidence"].nlargest(3).index)
    (remark,) = netlab.save(result, tmp_path / "out.xlsx")
    assert remark.startswith(f"The workbook has reasons for 3 of the {len(rows)} inferred nodes")


def test_a_reason_that_names_a_formula_is_a_text_cell():
    network = netlab.Network.from_scipy(
        [[0, 1, 0], [1, 0, 0], [0, 0, 0]], ["=A1", None, "y"], ids=["=1+1", "b", "c"]
    )
    book = export.render(netlab.classify(network, "wvrn-rl"), ".xlsx")
    cell = openpyxl.load_workbook(io.BytesIO(book)).active["G3"]
    assert (cell.data_type, cell.value) == ("s", "Its one labelled neighbour is =A1 (=1+1).")


def test_reasons_are_not_read_back_and_the_user_s_own_column_of_that_name_is(data):
    nodes = pd.read_csv(data / "nodes.csv").assign(reasons=["price", "service"] * 4)
    nodes.to_csv(data / "nodes.csv", index=False)
    result = netlab.classify(netlab.load(data), "wvrn-rl")
    assert {"reasons", "your_reasons"} < set(sheet(result))
    again = netlab.load(File("out.xlsx", export.render(result, ".xlsx")), data / "edges.csv")
    assert again.attributes["reasons"].tolist() == nodes["reasons"].tolist()
    assert not again.attributes.astype(str).stack().str.contains("labelled").any()


@pytest.mark.parametrize("rows", [0, 2])
def test_a_ranking_with_answers_gives_no_column_of_reasons(rows, data):
    ranking = netlab.classify(netlab.load(data), "wvrn-rl").ranking("red", reasons=rows)
    answered = export.render(ranking.assign(team=["red", "red", "blue", "blue"]), ".csv")
    network = netlab.load(File("answers.csv", answered), data / "edges.csv")
    assert list(network.attributes) == ["team"]


def test_the_flags_of_the_app_s_ranking_do_not_become_a_feature(data):
    ranking = netlab.classify(netlab.load(data), "wvrn-rl").ranking("red")
    flagged = export.render(ranking.assign(flagged=ranking.index < 2), ".csv")
    assert "flagged" not in netlab.load(data, File("ranking.csv", flagged)).attributes
