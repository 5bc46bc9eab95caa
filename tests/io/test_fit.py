"""Tables that could be read in two ways, or that do not fit together."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netlab import NetlabError
from netlab.io import Question
from netlab.io.shape import Shape
from tests.io.made_up import NAMED, PAJEK, PEOPLE, RING, TOPICS, rows, size

RNG = np.random.default_rng(0)


def numbers(least, most, count=200):
    return RNG.integers(least, most + 1, count)


QUESTIONS = {
    "an empty edge file": (
        {"nodes.csv": PEOPLE, "edges.csv": ""},
        "edges.csv should hold edges, but is empty",
        (60, 0),
    ),
    "only a header": ({"nodes.csv": PEOPLE, "x.csv": "from,to\n"}, "is empty", (60, 0)),
    "topics": (
        {"users.csv": PEOPLE.replace("id", "user_id"), "likes.csv": TOPICS},
        "'user_id' and 'topic_id' share some numbers",
        (63, 120),
    ),
    "topics alone": ({"likes.csv": TOPICS}, "different kinds of thing", (63, 120)),
    "other ids": (
        {"nodes.csv": NAMED, "edges.csv": "from,to\nx,y\ny,z\n"},
        "No id in edges.csv matches",
        (7, 2),
    ),
    "one id in common": (
        {"nodes.csv": PEOPLE, "edges.csv": rows(range(60, 160), range(61, 161), header="from,to")},
        "Hardly an id",
        (160, 100),
    ),
    "off by one": (
        {"nodes.csv": PEOPLE, "edges.csv": rows(range(59), range(1, 60), header="from,to")},
        "from 1, and edges.csv from 0",
        (60, 59),
    ),
    "rows from either": (
        {"nodes.csv": "name,team\nAnn,a\nBo,b\nCy,\nDi,a\n", "e.csv": "from,to\n1,2\n2,3\n"},
        "from 0 or from 1",
        (4, 2),
    ),
    "too few labels": (
        {"labels.txt": "a\nb\n" * 20, "edges.txt": RING},
        "labels.txt has no column of ids, and the edges do not number its 40 rows",
        (61, 120),
    ),
    "merged rows": (
        {"nodes.csv": "id,team\n" + "1,red\n2,blue\n" * 5, "edges.csv": "from,to\n1,2\n"},
        "10 rows would be merged into 2",
        (2, 1),
    ),
    "many numbers": (
        {"x.csv": rows(*(numbers(0, 9) for _ in range(8)))},
        "its 8 columns of numbers",
        (200, 0),
    ),
    "scores or ids": (
        {"x.csv": rows(numbers(1, 20), numbers(1, 20), numbers(1, 5), header="maths,reading,year")},
        "could be ids, or facts",
        None,
    ),
    "all pairs with a weight": (
        {
            "x.csv": "a,b,value,sure\n"
            + "".join(
                f"{a},{b},0.{ord(a)},{int(a == 'p')}\n" for a in "pqrs" for b in "pqrs" if a < b
            )
        },
        "every pair of nodes is listed, and 'sure'",
        (4, 3),
    ),
    "exams or friends": (
        {
            "x.csv": rows(
                range(1, 101), numbers(1, 100, 100), numbers(1, 100, 100), header="id,exam1,exam2"
            )
        },
        "the numbers in 'exam1' and the like could be ids",
        None,
    ),
    "KONECT's two kinds": (
        {"out.x": "% bip unweighted\n1 1\n2 1\n2 2\n3 2\n"},
        "different kinds",
        (5, 4),
    ),
    "matches": (
        {
            "x.csv": "home,away,goals\n"
            + "".join(f"{a},{b},{ord(a) % 3}\n" for a in "pqrs" for b in "pqrs" if a != b)
        },
        "every pair of nodes is listed, and 'goals'",
        None,
    ),
    "couples": (
        {
            "x.csv": rows(
                (f"h{n}" for n in range(9)), (f"w{n}" for n in range(9)), header="husband,wife"
            )
        },
        "could be ids",
        (18, 9),
    ),
    "a matrix of features": (
        {
            "a.csv": "from,to\n1,2\n2,3\n",
            "x.mtx": "%%MatrixMarket matrix coordinate real general\n3 2 1\n1 2 0.5\n",
        },
        "3 rows and 2 columns",
        (3, 2),
    ),
    "unrelated tables": (
        {
            "a.csv": rows(*RNG.random((2, 9)), header="p,q"),
            "b.csv": rows(*RNG.random((2, 20)), header="r,s"),
        },
        "a.csv: it has no ids, and another table has another number of rows",
        (20, 0),
    ),
    "prose": (
        {
            "notes.txt": "These are my notes on the club.\nIt met twice.\nNobody came to the second meeting at all.\nSo it goes\n"
        },
        "no plain table",
        None,
    ),
}


@pytest.mark.parametrize(("files", "cause", "settled"), QUESTIONS.values(), ids=QUESTIONS)
def test_a_question_names_the_cause_and_its_first_answer_is_obeyed(files, cause, settled, load):
    with pytest.raises(Question, match=cause) as asked:
        load(files=files)
    network = load(files=files, **asked.value.answers[0].options)
    assert settled in (None, size(network))


READ = {
    "measurements": (
        {
            "x.csv": rows(
                numbers(18, 70),
                numbers(0, 30),
                RNG.choice(list("ab"), 200),
                header="age,visits,kind",
            )
        },
        (200, 0),
    ),
    "categories": (
        {
            "x.csv": rows(
                *(RNG.choice(list(kinds), 200) for kinds in ("ab", "cde", "fg")),
                header="colour,size,sort",
            )
        },
        (200, 0),
    ),
    "names for ids": ({"n.csv": NAMED, "e.csv": "source,target\nAnn,Bo\nBo,Di\n"}, (4, 2)),
    "other letter case": (
        {"n.csv": "id,team\nann,a\nbo,b\ncy,\n", "e.csv": "from,to\nANN,Bo\nbo,CY\n"},
        (3, 2),
    ),
    "a few labels": ({"n.csv": "id,team\n3,a\n41,b\n", "e.csv": "who,whom\n" + RING}, (60, 120)),
    "friends": (
        {"n.csv": PEOPLE.replace("id", "user_id"), "e.csv": "user_id,friend_id\n" + RING},
        (60, 120),
    ),
    "countries": ({"e.csv": "from,to\nNA,ZA\nZA,BW\n"}, (3, 2)),
    "NA with no node table": ({"e.csv": "from,to\nann,bo\ncy,NA\ndi,NA\n"}, (4, 1)),
    "a commented-out edge": ({"e.txt": "1 2\n#2 3\n3 4\n"}, (4, 2)),
    "a comment like a row": ({"e.txt": "#my network\nann bo\nbo cy\n"}, (3, 2)),
    "only hashtags": ({"e.txt": "#a #b\n#b #c\n"}, (3, 2)),
    "a matrix with labels": ({"m.csv": "id,a,b,c,team\na,0,1,0,x\nb,1,0,0,y\nc,0,0,0,x\n"}, (3, 1)),
    "R's matrix": ({"m.txt": '"X1" "X2" "X3"\n"1" 0 1 0\n"2" 1 0 1\n"3" 0 1 0\n'}, (3, 2)),
    "columns in another order": ({"m.csv": ",c,b,a\na,0,1,0\nb,0,0,1\nc,0,0,0\n"}, (3, 1)),
    "unused nominations": (
        {"s.csv": "id,f1,f2,team\n1,2,3,a\n2,3,0,b\n3,4,-9,a\n4,1,0,b\n"},
        (4, 5),
    ),
    "a long cell": (
        {"n.csv": f'id,team,text\na,x,"{"word, " * 40_000}"\nb,y,{"z" * 200_000}\n'},
        (2, 0),
    ),
    "R's row numbers in both": (
        {
            "a.csv": rows(range(1, 61), range(60), "ab" * 30, header=",id,class"),
            "b.csv": rows(
                range(1, 121),
                [*range(60)] * 2,
                [(n + 1 + n // 60 * 6) % 60 for n in range(120)],
                header=",V1,V2",
            ),
        },
        (60, 120),
    ),
    "exams beside edges": (
        {
            "n.csv": rows(
                range(1, 61), numbers(1, 60, 60), numbers(1, 60, 60), header="id,exam1,exam2"
            ),
            "e.csv": "from,to\n" + RING,
        },
        (60, 120),
    ),
    "hobbies": (
        {
            "e.csv": RING,
            "h.csv": rows([*range(1, 61)] * 2, ["golf"] * 60 + ["ski"] * 60, header="id,hobby"),
        },
        (60, 120),
    ),
    "someone did not answer": (
        {"m.csv": "name,a,b,c,d\na,0,1,0,1\nb,1,0,0,0\nc,0,1,0,1\n"},
        (4, 4),
    ),
    "a pivot table": (
        {"m.csv": ",a,b,c,Total\na,0,1,0,1\nb,1,0,2,3\nc,0,2,0,2\nTotal,1,3,2,6\n"},
        (3, 2),
    ),
    "half a matrix": ({"m.txt": "0\n1 0\n0 1 0\n0 0 1 0\n1 0 0 1 0\n"}, (5, 5)),
    "numbered features": (
        {
            "x.csv": rows(
                range(8),
                *(numbers(0, 1, 8) for _ in range(12)),
                header="," + ",".join(map(str, range(12))),
            )
        },
        (8, 0),
    ),
    "a line of counts": ({"e.txt": "4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n"}, (4, 5)),
    "lists after a colon": ({"e.txt": "ann: bo, cy\nbo: cy\ncy: di, ann, bo\ndi:\n"}, (4, 4)),
    "a summary": (
        {"n.csv": PEOPLE, "e.csv": "from,to\n" + RING, "s.csv": "team,count\nred,20\nblue,21\n"},
        (60, 120),
    ),
    "sorted with whole weights": (
        {
            "x.txt": "".join(
                f"{a} {b} {(a * b) % 90 + 1}\n" for a in range(8) for b in range(a + 1, 80)
            )
        },
        (80, 8 * 80 - 36),
    ),
    "cars": (
        {
            "x.csv": rows(
                numbers(9, 40),
                numbers(70, 400),
                numbers(50, 230),
                numbers(1600, 5000),
                numbers(70, 82),
                header="mpg,displ,hp,weight,year",
            )
        },
        (200, 0),
    ),
    "NumPy's points": (
        {"x.txt": "".join(f"{x:.18e} {y:.18e}\n" for x, y in RNG.random((9, 2)))},
        (9, 0),
    ),
    "a group with a gap": (
        {"x.csv": rows(range(1, 61), [*numbers(1, 18, 59), "-"], header="number,group")},
        (60, 0),
    ),
    "a size above a matrix": ({"x.txt": "4\n7 0 1 0 0\n8 1 0 1 0\n9 0 1 0 0\n5 0 0 0 0\n"}, (4, 2)),
    "years in the header": ({"x.csv": "Land,1990,1991,1992\nA,1.5,2,3\nB,2.5,3,4\n"}, (2, 0)),
    "namesakes": (
        {"x.csv": "name,class\n" + "".join(f"P{min(n, 28)},{'ab'[n % 2]}\n" for n in range(30))},
        (30, 0),
    ),
    "a change log": (
        {
            "n.csv": PEOPLE,
            "e.csv": "from,to\n" + RING,
            "log.csv": "name,note\nEve,typo\nEve,merge\nAl,typo\n",
        },
        (60, 120),
    ),
}


@pytest.mark.parametrize(("files", "expected"), READ.values(), ids=READ)
def test_what_the_content_settles_is_not_asked(files, expected, load):
    assert size(load(files=files)) == expected


def test_a_shape_can_be_chosen_in_three_spellings(load):
    files = {
        "nodes.csv": PEOPLE,
        "edges.csv": "from,to\n" + RING,
        "photo.png": b"\x89PNG\r\n\x1a\n\0",
    }
    for shapes in (
        "photo.png=left out, edges=Left Out",
        {"photo": "left out", "edges.csv": "left out"},
        ["photo=left out", "edges=left out"],
    ):
        assert size(load(files=files, shapes=shapes)) == (60, 0)


@pytest.mark.parametrize(
    ("shapes", "message"), [("edge=matrix", "no table 'edge'"), ("edges=square", "one of 'nodes'")]
)
def test_a_shape_that_cannot_be_is_refused(shapes, message, load):
    with pytest.raises(NetlabError, match=message):
        load(edges=RING, shapes=shapes)


def test_a_label_column_of_measurements_is_asked_about_and_not_taken_for_names(load):
    with pytest.raises(Question, match="bins"):
        load(rows(range(40), np.linspace(0.1, 9.7, 40), header="id,label"))


def test_labels_of_other_nodes_beside_a_graph_are_asked_about(load):
    with pytest.raises(
        Question, match=r"x\.csv: none of its ids, such as 'Di', 'Ed', is in g\.net"
    ):
        load(files={"g.net": PAJEK, "x.csv": "id,team\nDi,a\nEd,b\n"})


CELLS = [
    "",
    "0",
    "1",
    "2",
    "-1",
    "a",
    "b",
    "NA",
    "1.5",
    "id",
    "to",
    "#a",
    "a; b",
    "1,2,3",
    "Total",
    "[]",
]
LINES = st.lists(
    st.lists(st.sampled_from(CELLS), min_size=1, max_size=4).map("\t".join), max_size=6
)
NAMES = st.sampled_from(["a.csv", "nodes.csv", "edges.csv", "features.csv", "c.edges"])


@settings(max_examples=200)
@given(
    st.dictionaries(NAMES, LINES.map("\n".join), min_size=1, max_size=3),
    st.none() | st.sampled_from(Shape),
)
def test_any_table_in_any_shape_gives_a_network_or_a_netlab_error(load, files, shape):
    with suppress(NetlabError):
        network = load(files=files, shapes=shape and {next(iter(files)): shape})
        assert network.ids.is_unique


def test_rows_with_no_id_are_skipped_only_when_asked_to(load):
    nodes = "id,team,score\n,,in May\na,x,1.5\nb,y,2.5\n"
    with pytest.raises(
        Question, match=r"line 2: the row has no id in column 'id' \(1 row in all\)"
    ) as asked:
        load(nodes)
    assert load(nodes, **asked.value.answers[0].options).ids.tolist() == ["a", "b"]
