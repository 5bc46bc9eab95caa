"""Questions about dropped files, their answers, and the shapes of tables."""

import shlex
import subprocess
import sys

import pytest

import netlab
from netlab.export import snippets
from netlab.io import File
from netlab.settings import Settings
from pages.ui.data import networks
from tests.pages.data.uploading import EDGES, NODES, after_dropping, choose, chosen, press

MARKED = File(
    "nodes.csv",
    b"id,class,grade\n" + b"".join(b"%d,%c,%d\n" % (n, 97 + n % 2, n % 3 - 1) for n in range(12)),
)
CALLS = File("calls, 2024.csv", b"from,to,weight\n0,5,1\n1,7,-2\n")
EMPTY = File("more edges.csv", b"source,target\n")
GML = File("g.gml", b"graph [ node [ id 0 ] node [ id 9 ] edge [ source 0 target 9 ] ]")


def network_of(visit):
    return networks.read_upload(visit, visit.shown_upload).network


def options_of(visit):
    return visit.workspace.contents().upload(visit.shown_upload).options


def shapes(app):
    return [each for each in app.selectbox if each.label == "Shape"]


def test_a_question_is_calm_names_no_option_and_its_answers_can_be_undone():
    app, visit = after_dropping([NODES, EDGES, EMPTY, CALLS])
    press(app, "It has none to give")
    (prompt,) = app.info
    assert "negative weight" in prompt.value
    assert ("signed" in prompt.value, len(app.error)) == (False, 0)
    press(app, "Each sign is to be an edge type")
    assert (chosen(visit), len(app.info)) == ((12, 13), 0)

    press(app, "Undo the answer")
    assert options_of(visit) == {"shapes": ["more edges.csv=left out"]}
    assert [each.value for each in app.info] == [prompt.value]
    press(app, "Undo the answer")
    assert options_of(visit) == {}


def test_an_answer_adds_to_the_shapes_that_were_chosen():
    app, visit = after_dropping([NODES, EDGES, CALLS, EMPTY])
    shapes(app)[2].set_value("left out").run()
    press(app, "It has none to give")
    assert chosen(visit) == (12, 11)


def test_a_label_column_is_asked_about_once_and_other_pages_lead_to_the_question():
    app, visit = after_dropping([MARKED, EDGES])
    choose(app, "Label column", "grade")
    assert (len(app.info), len(app.error), len(shapes(app))) == (1, 0, 2)
    app.switch_page("../../pages/predict.py").run()
    assert (len(app.info), len(app.error)) == (1, 0)
    assert "Settle it on the Data page" in [each.label for each in app.button]

    app.switch_page("../../pages/data.py").run()
    press(app, "-1 means unknown")
    assert (network_of(visit).label, network_of(visit).labelled.sum()) == ("grade", 8)
    press(app, "Undo the answer")
    assert (options_of(visit), visit.settings.label, len(app.info)) == ({}, "grade", 1)


def test_measurements_are_cut_by_an_answer_and_again_by_its_control():
    rows = b"".join(b"%d,%.2f\n" % (n, n * 1.37) for n in range(40))
    app, visit = after_dropping([File("nodes.csv", b"id,label\n" + rows), EDGES])
    press(app, "2 classes of equal size will do")
    assert len(network_of(visit).classes) == 2
    choose(app, "A label of numbers", "5")
    assert len(network_of(visit).classes) == 5


def test_edges_can_be_matched_with_row_numbers():
    app, visit = after_dropping([NODES, File("edges.csv", b"source,target\n1,2\n2,3\n")])
    choose(app, "The edges refer to nodes by", "rows from 1")
    assert network_of(visit).edges["link"].adjacency[0, 1] == 1


def test_each_edge_table_has_its_own_roles():
    app, visit = after_dropping([NODES, EDGES, File("mail.csv", b"from,to,count\n0,5,3\n")])
    assert [each.value for each in app.selectbox if each.label == "Source"] == ["source", "from"]
    choose(app, "Weight", "hours")
    assert [each.value for each in app.selectbox if each.label == "Weight"] == ["hours", "count"]
    assert network_of(visit).edges["edges"].adjacency.max() == 2


def test_a_graph_file_can_only_be_left_out_and_put_back():
    app, visit = after_dropping([GML, NODES, EDGES])
    assert shapes(app)[1].options == ["Edges, one a row", "Leave out"]
    shapes(app)[1].set_value("left out").run()
    assert (chosen(visit), shapes(app)[0].options) == ((12, 11), ["Leave out", "Put it back"])
    shapes(app)[0].set_value("").run()
    assert (chosen(visit), options_of(visit)) == ((12, 12), {})


def test_a_choice_of_shape_takes_over_from_stored_edge_tables():
    app, visit = after_dropping([NODES, EDGES, File("mail.csv", b"from,to\n0,5\n")])
    visit.workspace.correct(visit.shown_upload, edge_tables="edges, mail")
    shapes(app.run())[2].set_value("left out").run()
    assert (chosen(visit), list(options_of(visit))) == ((12, 11), ["shapes"])


def test_a_wide_node_table_lists_the_columns_that_are_not_features():
    header = ",".join(["id", "class", *(f"w{n}" for n in range(100))])
    rows = [f"{n},{'ab'[n % 2]}" + f",{n % 5 / 4}" * 100 for n in range(12)]
    app, visit = after_dropping([File("nodes.csv", "\n".join([header, *rows]).encode()), EDGES])
    next(each for each in app.multiselect if "not features" in each.label).set_value(["w7"]).run()
    assert options_of(visit) == {"not_features": ["w7"]}


@pytest.mark.parametrize("answer", ["Each sign is to be an edge type", "The edges need no weights"])
def test_the_shared_script_and_command_have_the_answers(answer, tmp_path, monkeypatch):
    files = [MARKED, EDGES, CALLS, File("old, empty edges.csv", b"source,target\n")]
    app, visit = after_dropping(files)
    press(app, "It has none to give")
    press(app, answer)
    choose(app, "Label column", "grade")
    press(app, "-1 means unknown")
    for file in files:
        (tmp_path / file.name).write_bytes(file.data)
    monkeypatch.chdir(tmp_path)
    origin = snippets.Origin(tuple(file.name for file in files), options_of(visit))
    settings = Settings(method="wvrn-rl")

    script = {}
    exec(snippets.as_python(origin, settings), script)
    assert script["network"].fingerprint == network_of(visit).fingerprint
    netlab.save(script["result"], "script.csv")
    command = shlex.split(snippets.as_command(origin, settings))
    subprocess.run([sys.executable, "-m", *command, "-o", "command.csv"], check=True)
    assert (tmp_path / "command.csv").read_text() == (tmp_path / "script.csv").read_text()
