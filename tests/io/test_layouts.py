"""What becomes of the ids, labels, features and edge types in tables of each layout."""

import json
from io import BytesIO
from itertools import pairwise

import numpy as np
import pytest

from netlab import NetlabError
from tests.io.made_up import NAMED, PAJEK, PEOPLE, RING, TOPICS, rows, size
from tests.io.test_formats import workbook


def test_ids_stay_ids_when_the_edges_give_names(load, links):
    assert links(load(NAMED, "source,target\nAnn,Bo\nBo,Di\n")) == {("7", "8"): 1, ("8", "10"): 1}


def test_a_name_that_two_nodes_have_is_refused(load):
    many = NAMED + "".join(f"{n},Name {n},red\n" for n in range(20, 40)) + "11,Bo,red\n"
    with pytest.raises(NetlabError, match=r"line 2: 'Bo' .* is the 'name' of several nodes"):
        load(many, "source,target\nAnn,Bo\nAnn,Di\n")


def test_each_column_of_ties_is_an_edge_type(load, links):
    pairs = [(a, b) for a in "pqrs" for b in "pqrs" if a != b]
    text = "".join(
        f"{a},{b},{int(a + b == 'pq')},{'yes' if a + b == 'rs' else 'no'}\n" for a, b in pairs
    )
    network = load(files={"survey.csv": "ego,alter,advice,lunch\n" + text})
    assert {name: links(network, name) for name in network.edges} == {
        "advice": {("p", "q"): 1},
        "lunch": {("r", "s"): 1},
    }


def test_each_series_of_nominations_is_an_edge_type(load):
    survey = "id,friend1,friend2,boss1,boss2\nann,bo,cy,di,\nbo,cy,,di,ann\ncy,,,di,\ndi,ann,,,\n"
    assert {name: len(edges) for name, edges in load(survey).edges.items()} == {
        "friend": 4,
        "boss": 4,
    }


def test_features_in_long_form_may_be_words(load):
    long = "id,attribute,value\na,team,red\na,age,31\nb,team,blue\nb,age,45\nc,age,20\n"
    network = load(files={"x.csv": long, "e.csv": "from,to\na,b\nb,c\n"}, label="team")
    assert (network.classes, network.attributes["age"].tolist()) == (("blue", "red"), [31, 45, 20])


@pytest.mark.parametrize(("third", "weight"), [("1998", 1), ("20240131", 1), ("12", 12)])
def test_years_and_dates_are_not_weights(third, weight, load, links):
    assert set(links(load(edges=f"a b {third}\nb c {third}\n")).values()) == {weight}


def test_columns_with_the_names_of_netlab_s_own_are_features(load):
    table = rows(
        range(9),
        "abcabcabc",
        "wwwmmmwww",
        *[np.linspace(0.1, 0.7, 9)] * 3,
        header="id,class,source,confidence,p_value,x",
    )
    assert load(table).columns_in_use == ("source", "confidence", "p_value", "x")


def test_one_class_beside_unknown_is_a_label(load):
    assert load("id,flag,site\n1,fraud,a\n2,unknown,a\n3,unknown,a\n4,fraud,a\n").label == "flag"


@pytest.mark.parametrize(
    "files",
    [
        {"g.net": PAJEK, "x.csv": "id,team\n1,a\n2,\n3,b\n"},
        {
            "e.csv": "from,to\nAnn,Bo\nBo,Cy\n",
            "n.csv": "id,mail\nAnn,a@x\nBo,b@x\nCy,c@x\n",
            "x.csv": "who,team\na@x,a\nc@x,b\n",
        },
        {
            "g.mtx": "%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 2\n",
            "x.csv": "id,team\nAnn,a\nBo,\nCy,b\n",
        },
    ],
    ids=["by row", "by another column", "a matrix by row"],
)
def test_a_table_of_labels_finds_its_nodes(files, load, labels):
    network = load(files=files, label="team", header=True)
    assert labels(network) == {"Ann": "a", "Bo": None, "Cy": "b"}


def test_a_table_of_labels_goes_with_a_file_of_arrays(load, labels):
    stream = BytesIO()
    np.savez(stream, edges=np.array([[0, 1], [1, 2], [2, 3]]))
    network = load(files={"g.npz": stream.getvalue(), "x.csv": "id,team\n0,a\n3,b\n"})
    assert (labels(network)["3"], size(network)) == ("b", (4, 3))


def test_a_multiplex_list_starts_with_the_layer(load):
    lines = "".join(f"{1 + row % 2},{line},3\n" for row, line in enumerate(RING.split()))
    network = load(
        files={
            "x.edges": lines,
            "layers.txt": "layerID layerLabel\n1 work\n2 lunch\n",
            "n.csv": PEOPLE,
        }
    )
    assert {name: edges.links.sum() for name, edges in network.edges.items()} == {
        "1": 180,
        "2": 180,
    }
    assert list(network.attributes) == ["team"]


def test_a_list_of_contacts_has_the_class_of_each_end(load, labels):
    pairs = [tuple(map(int, line.split(","))) for line in RING.split()]
    lines = "".join(
        f"{9000 + 20 * row} {a} {b} {'xy'[a % 2]} {'xy'[b % 2]}\n"
        for row, (a, b) in enumerate(pairs)
    )
    network = load(files={"contacts.txt": lines})
    assert (list(network.edges), size(network)) == (["link"], (60, 120))
    assert labels(network) == {str(node): "xy"[node % 2] for node in range(1, 61)}


def test_friendships_stay_as_they_are_beside_a_table_of_two_kinds(load):
    network = load(files={"friends.csv": "from,to\n" + RING, "likes.csv": TOPICS}, two_kinds=True)
    assert [len(edges) for edges in network.edges.values()] == [120, TOPICS.count("\n") - 1]


def test_three_picks_are_no_vector(load):
    network = load("id,class,picks\na,x,7;3;11\nb,y,3;4;7\n")
    assert network.features.names == ("picks: 11", "picks: 3", "picks: 4", "picks: 7")


@pytest.mark.parametrize("first", ["ID", "Respondent"])
def test_a_survey_may_start_with_a_number_and_answer_with_names(first, load):
    survey = f"{first},Name,team,Friend 1,Friend 2\n11,Ann,a,Bo,Cy\n12,Bo,b,Cy,none\n13,Cy,a,Di,-\n14,Di,b,Ann,\n"
    network = load(files={"survey.csv": survey}, label="team")
    assert (size(network), network.labelled.all()) == ((4, 5), True)


def test_a_sheet_of_one_column_is_labels_or_else_left_out(load, labels):
    book = workbook(
        People=[["name", "age"], ["Ann", 31.5], ["Bo", 40.5], ["Cy", 22.5], ["Di", 50.5]],
        Ties=[["from", "to"], ["Ann", "Bo"], ["Cy", "Di"]],
        More=[["team"], ["a"], ["b"], ["a"], ["b"]],
        About=[["Collected in May"], ["Do not share"]],
    )
    assert labels(load(files={"w.xlsx": book})) == {"Ann": "a", "Bo": "b", "Cy": "a", "Di": "b"}


def test_labels_may_come_as_a_list_of_members_for_each_class(load, labels):
    files = {
        "teams.json": '{"red": ["a", "b"], "blue": ["b", "c", "d"]}',
        "e.csv": "from,to\na,b\nb,c\nc,d\n",
    }
    assert labels(load(files=files)) == {"a": "red", "b": None, "c": "blue", "d": "blue"}


def test_a_word_inside_a_name_does_not_make_features_of_edges(load):
    assert size(load(files={"defeats.csv": "winner,loser\n" + RING})) == (60, 120)


def test_copies_of_a_node_s_id_and_position_are_no_features(load):
    nodes = [{"id": n + 5, "value": n + 5, "index": n, "team": "ab"[n % 2]} for n in range(4)]
    graph = json.dumps({"nodes": nodes, "links": [{"source": 5, "target": 6}]})
    network = load(files={"g.json": graph})
    assert (network.label, network.features) == ("team", None)


def test_headings_around_a_matrix_are_skipped(load, links):
    names = [f"n{letter}" for letter in "abcdefghij"]
    ring = np.where(np.eye(10, k=1), "2", "")
    lines = [["", "", "HEAD", *[""] * 9], ["", "", *names]]
    lines += [["HEAD" * (row == 0), names[row], *ring[row]] for row in range(10)]
    network = load(files={"m.csv": "".join(",".join(line) + "\n" for line in lines)})
    assert links(network) == dict.fromkeys(pairwise(names), 2)
