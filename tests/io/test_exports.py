"""Tables as databases, pandas and other tools export them."""

import json

import numpy as np
import pandas as pd
import pytest

import netlab
from netlab import NetlabError, export

PEOPLE = "id,class\n1,a\n2,b\n3,\n4,a\n"
LINKS = {("1", "2"): 1, ("1", "3"): 1, ("3", "4"): 1}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("transactions.csv", "txn_id,from_account,to_account\n1,1,2\n2,1,3\n3,3,4\n"),
        ("transactions.csv", "txn_id,payer,payee\n1,1,2\n2,1,3\n3,3,4\n"),
        (
            "calls.csv",
            "date,caller,callee,duration\n2026-01-05,1,2,60\n2026-01-05,1,3,75\n2026-01-06,3,4,90\n",
        ),
        ("follows.csv", "id,follower_id,followee_id\n1,1,2\n2,1,3\n3,3,4\n"),
        ("pairs.csv", ",0,1\n0,1,2\n1,1,3\n2,3,4\n"),
        ("edges.csv", "source,target\n1,2\n1,3\nsource,target\n3,4\n"),
        (
            "edges.txt",
            " source | target \n--------+--------\n      1 |      2\n      1 |      3\n      3 |      4\n(3 rows)\n",
        ),
        ("edges.txt", "1 2 1082040961\n1 3 1082155839\n3 4 1082414391\n"),
        ("graph.edgelist", "1 2 {'weight': 1}\n1 3 {}\n3 4 {'colour': 'red', 'weight': 1.0}\n"),
        ("graph.adjlist", "# networkx\n1 2 3\n2\n3 4\n4\n"),
        ("graph.sif", "1 knows 2 3\n3 knows 4\n"),
        (
            "graph.cyjs",
            json.dumps(
                {
                    "elements": {
                        "nodes": [{"data": {"id": "1", "SUID": 9}}],
                        "edges": [{"data": {"source": a, "target": b}} for a, b in LINKS],
                    }
                }
            ),
        ),
    ],
)
def test_the_ends_of_the_edges_are_found(name, text, load, links):
    network = load(files={"people.csv": PEOPLE, name: text})
    assert (sorted(network.ids), links(network), network.features) == (list("1234"), LINKS, None)


def test_the_tables_of_edges_can_be_named(load, links):
    assert (
        links(
            load(
                files={"people.csv": PEOPLE, "x.csv": "id,a,b\n7,1,2\n8,1,3\n9,3,4\n"},
                edge_tables="x",
            )
        )
        == LINKS
    )


def test_a_node_table_may_have_columns_called_source_and_target(load):
    rows = "".join(f"{i},{'web' if i % 3 else 'mail'},{i % 2}\n" for i in range(12))
    assert load(files={"customers.csv": f"id,source,target\n{rows}"}).label == "target"


def test_a_shop_s_three_tables(load, links):
    files = {
        "customers.csv": "customer_id,class\n1,a\n2,\n3,b\n",
        "products.csv": "product_id,category\n1,tea\n2,jam\n",
        "orders.csv": "order_id,customer_id,product_id\n1,1,2\n2,2,2\n3,3,1\n4,3,1\n",
    }
    network = load(files=files, two_kinds=True)
    assert (list(network.ids), list(network.attributes), set(links(network))) == (
        [*"123", "product: 2", "product: 1"],
        ["class"],
        {("1", "product: 2"), ("2", "product: 2"), ("3", "product: 1")},
    )


@pytest.mark.parametrize("null", ["\\N", "<NA>", "[NULL]"])
def test_a_database_s_null_is_unknown(null, load):
    assert load(f"id,class\n1,a\n2,b\n3,{null}\n").classes == ("a", "b")


def test_a_constant_column_is_not_the_label(load):
    assert (
        load("personId:ID,team,:LABEL\n1,a,Person\n2,b,Person\n3,,Person\n4,a,Person\n").label
        == "team"
    )


def test_columns_that_only_go_with_the_label_are_not_features(load):
    rows = "".join(
        f"{i},{'ab'[i % 2]},{i % 2},fraud {i % 2},{i / 3}\n" if i < 9 else f"{i},,,,{i / 3}\n"
        for i in range(16)
    )
    network = load(f"id,class,class_id,reason,age\n{rows}")
    assert network.features.names == ("age",)
    assert "a code for the label: 'class_id'" in " ".join(network.remarks)
    assert "filled only where the label is: 'reason'" in " ".join(network.remarks)


@pytest.mark.parametrize("suffix", [".graphml", ".csv"])
def test_netlab_s_own_predictions_are_not_features(suffix, load):
    saved = export.render(netlab.classify(netlab.load("karate"), ratio=0.5), suffix)
    assert (
        load(
            files={f"out{suffix}": saved}, label="club" if suffix == ".graphml" else "label"
        ).features
        is None
    )


def test_amounts_shares_dates_and_vectors_are_numbers_and_keys_are_nothing(load):
    table = 'id,class,income,rate,joined,userid\n1,a,"$12,345.50",14%,1970-01-03,71\n2,b,$9.25,2.5%,1970-01-01 12:00,93\n3,a,$1,1%,1970-01-02,5\n4,b,$1,1%,1970-01-02,8\n'
    assert load(table).features.values.toarray()[:2].tolist() == [
        [12345.5, 14, 2],
        [9.25, 2.5, 0.5],
    ]
    frame = pd.DataFrame(
        {"id": ["x", "y"], "class": ["a", "b"], "embedding": list(np.array([[0.5, 1], [2, 3]]))}
    )
    assert netlab.Network.from_pandas(frame).features.values.toarray().tolist() == [
        [0.5, 1],
        [2, 3],
    ]


def test_a_plain_table_s_first_measurement_is_not_its_id(load):
    assert load(
        files={"t.csv": "income,age,class\n5200,31,a\n4100,45,b\n6900,28,a\n"}
    ).features.names == ("income", "age")


def test_two_stray_quotes_do_not_swallow_the_rows_between_them(load):
    with pytest.raises(NetlabError, match="line 2: a quote"):
        load('id,desc,class\n1,"big one,a\n2,x,a\n3,5" nail,b\n4,y,b\n')
