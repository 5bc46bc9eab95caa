"""No column that gives the label away reaches a method, and no honest column is lost."""

from dataclasses import replace
from io import BytesIO

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab
from netlab import NetlabError, Network
from netlab.datasets.catalogue import DATASETS
from netlab.graph.derived import with_derived
from netlab.graph.leaks import Leak
from netlab.io import File, with_known
from tests.methods.test_contract import scrambled

SIZE = 300
RNG = np.random.default_rng(0)
CLASS = RNG.integers(3, size=SIZE)
TEAM = np.array(["red", "green", "blue"])[CLASS]
NUMBER = np.arange(SIZE)
LABELLED = NUMBER < 120
AGE = RNG.normal(40, 9, SIZE).round(1)
DESK = np.char.add(TEAM, (NUMBER % 4).astype(str))
EDGES = pd.DataFrame({"source": NUMBER, "target": RNG.permutation(SIZE)})


def table(labelled=LABELLED, **columns):
    return pd.DataFrame({"id": NUMBER, "team": pd.Series(TEAM).where(labelled), **columns})


def network_with(labelled=LABELLED, **columns):
    return Network.from_pandas(table(labelled, **columns), EDGES, "team")


def only(where, values, filler=None):
    return pd.Series(values, dtype=object).where(where, filler)


def csv(name, frame):
    return File(name, frame.to_csv(index=False).encode())


def wrong_in(every):
    return np.where(NUMBER % every == 0, (CLASS + 1) % 3, CLASS)


@pytest.mark.parametrize("others", [{}, {"age": AGE}])
@pytest.mark.parametrize("filler", [None, "unassigned", "none", "TBD", 0, -1, 999])
@pytest.mark.parametrize("values", [DESK, CLASS + AGE / 100], ids=["text", "numbers"])
@pytest.mark.parametrize("rows", [LABELLED, LABELLED ^ (NUMBER % 25 == 0)], ids=["same", "nearly"])
def test_a_column_filled_only_where_the_label_is(rows, values, filler, others):
    network = network_with(desk=only(rows, values, filler), **others)
    assert (network.withheld, network.columns_in_use) == ({"desk": Leak.FILLED}, tuple(others))


@pytest.mark.parametrize("labelled", [LABELLED, NUMBER >= 0], ids=["some", "all"])
@pytest.mark.parametrize(
    "columns",
    [
        {"squad": np.array(["A", "B", "C"])[CLASS]},
        {"k": CLASS * 2.5 - 1},
        {"k": wrong_in(150)},
        {"k": only(NUMBER % 4 > 0, CLASS)},
        {"tags": [f"t{n % 7}; group-{c}" for n, c in enumerate(CLASS)]},
        {"bio": [f"Member {n} of the {team} side" for n, team in enumerate(TEAM)]},
        {"a": CLASS == 0, "b": CLASS == 1, "c": CLASS == 2},
        {"b": 1 * (CLASS == 1), "c": 1 * (CLASS == 2)},
    ],
    ids=[
        "renamed",
        "numbered",
        "stale",
        "gaps",
        "listed",
        "in words",
        "flags",
        "all flags but one",
    ],
)
def test_a_code_for_the_label_whatever_it_is_called(columns, labelled):
    network = network_with(labelled, age=AGE, **columns)
    assert network.withheld == dict.fromkeys(columns, Leak.CODE)
    assert network.features.names == ("age",)


@pytest.mark.parametrize(
    "columns",
    [
        {"train_mask": NUMBER < 50, "val_mask": NUMBER // 50 == 1, "test_mask": NUMBER >= 100},
        {"isTrain": NUMBER % 2},
        {"train_mask_0": NUMBER % 2, "TEST-MASK": NUMBER % 3 == 0},
        {"train": NUMBER < 50, "valid": NUMBER >= 50},
        {"part": np.array(["Train", "val", "test", "unused"])[NUMBER % 4]},
        {"split": NUMBER % 3},
    ],
    ids=lambda columns: next(iter(columns)),
)
def test_a_split_is_an_attribute_but_neither_a_feature_nor_the_label(columns):
    network = Network.from_pandas(table(age=AGE, **columns), EDGES)
    assert (network.label, network.columns_in_use) == ("team", ("age",))
    assert network.withheld == dict.fromkeys(columns, Leak.MASK)
    assert set(columns) < set(network.attributes)


HONEST = {
    "right 95% of the time": wrong_in(20),
    "several values a class": DESK,
    "a measurement that separates the classes": CLASS + AGE / 100,
    "a sign of one class": CLASS == 0,
    "a serial number": NUMBER * 7,
    "the same everywhere": np.ones(SIZE),
    "often blank": only(NUMBER % 3 == 0, AGE),
    "a rare sign that marks some unlabelled nodes": np.where(LABELLED, NUMBER % 3, NUMBER % 50)
    == 1,
    "test_score": AGE,
    "is_valid": NUMBER % 2,
    "train": NUMBER % 2,
    "wears_mask": NUMBER % 2,
    "job": np.array(["dev", "test"])[NUMBER % 2],
}


@pytest.mark.parametrize("name", HONEST)
@pytest.mark.parametrize("labelled", [LABELLED, NUMBER >= 0], ids=["some", "all"])
def test_an_honest_column_stays(name, labelled):
    assert network_with(labelled, **{name: HONEST[name]}).columns_in_use == (name,)


def test_a_small_network_keeps_a_perfect_feature_but_not_a_copy():
    nodes = table(shirt=CLASS, side=np.char.upper(TEAM))[:10]
    assert Network.from_pandas(nodes, label="team").columns_in_use == ("shirt",)


@given(st.integers(0, 999), st.integers(2, 80), st.integers(1, 4), st.floats(0.1, 1))
def test_columns_unrelated_to_the_label_stay(seed, size, values, ratio):
    rng = np.random.default_rng(seed)
    labels = np.where(rng.random(size) < ratio, rng.choice(list("abc"), size), None)
    network = Network.from_scipy(
        np.zeros((size, size)), labels, rng.integers(values + 1, size=(size, 5))
    )
    assert network.leaks == {}


@pytest.mark.parametrize("suffix", [".zip", ".graphml"])
def test_nodes_that_only_the_edges_mention_count_against_a_deciding_column_alone(suffix, tmp_path):
    network = Network.from_pandas(table(age=AGE, desk=DESK)[LABELLED], EDGES, "team")
    netlab.save(network, tmp_path / f"saved{suffix}")
    assert network.columns_in_use == ("age",)
    assert netlab.load(tmp_path / f"saved{suffix}").columns_in_use == ("age",)


def test_a_few_empty_rows_cost_no_feature():
    rows = NUMBER >= 10
    assert network_with(rows, age=only(rows, AGE)).columns_in_use == ("age",)


def test_the_remark_gives_the_reason_and_the_way_round():
    (remark,) = [each for each in network_with(k=CLASS).remarks if "'k'" in each]
    assert "a code for the label" in remark
    assert "features setting" in remark


@pytest.mark.parametrize("column", [CLASS, only(LABELLED, DESK)])
def test_shared_values_obey_the_same_guard_and_the_same_override(column):
    with pytest.raises(NetlabError, match=r"column 'k', as it is .* features setting"):
        netlab.classify(network_with(k=column), "wvrn-rl", edges="shares:K", ratio=0.5)
    named = Network.from_pandas(table(k=column), EDGES, "team", features="K")
    assert named.columns_in_use == ("k",)
    assert any(remark.startswith("Used as you asked") for remark in named.remarks)
    assert netlab.classify(named, "wvrn-rl", edges="shares:k", ratio=0.5).scores.accuracy > 0.95


@pytest.mark.parametrize("suffix", [".zip", ".gexf"])
@pytest.mark.parametrize(("features", "in_use"), [(None, ("age",)), ("k,age", ("k", "age"))])
def test_saving_neither_lifts_the_guard_nor_forgets_an_override(features, in_use, suffix, tmp_path):
    network = Network.from_pandas(table(k=CLASS, age=AGE), EDGES, "team", features=features)
    netlab.save(network, tmp_path / f"saved{suffix}")
    assert netlab.load(tmp_path / f"saved{suffix}").columns_in_use == in_use


def test_features_in_a_settings_file_of_one_s_own_are_obeyed():
    settings = File("netlab.toml", b'label = "team"\nfeatures = ["k"]')
    assert netlab.load(csv("nodes.csv", table(k=CLASS)), settings).columns_in_use == ("k",)


def test_leaving_a_feature_out_does_not_lift_the_guard():
    nodes = table(k=CLASS, age=AGE, height=AGE * 4)
    network = Network.from_pandas(nodes, label="team", not_features="AGE")
    assert network.columns_in_use == ("height",)


@pytest.mark.parametrize("derived", ["shares:team", "shares:k", "nearest:3", "mutual:nearest:3"])
def test_edges_derived_under_another_label_do_not_outlive_it(derived, tmp_path):
    nodes = table(k=CLASS, floor=NUMBER % 2, town=NUMBER % 5)
    steps = [derived.removeprefix("mutual:"), derived, "shares:town"]
    network = with_derived(Network.from_pandas(nodes, EDGES, "floor"), *steps)
    network = network.with_default_edges([derived])
    netlab.save(network, tmp_path / "saved.zip")
    assert derived in netlab.load(tmp_path / "saved.zip").edges
    for each in (network.with_label("team"), netlab.load(tmp_path / "saved.zip", label="team")):
        assert list(each.layers()) == ["link", "shares:town"]
        assert any(f"{derived!r} left out" in remark for remark in each.remarks)


def test_things_that_are_a_code_for_the_label_join_no_nodes():
    files = [
        csv("nodes.csv", table()),
        csv("squads.csv", pd.DataFrame({"source": NUMBER, "target": CLASS})),
        csv("clubs.csv", pd.DataFrame({"source": NUMBER, "target": NUMBER % 30})),
    ]
    assert list(netlab.load(*files, two_kinds=True).edges) == ["clubs"]
    assert list(netlab.load(*files, two_kinds=True, default_edges="squads").layers()) == ["squads"]


def test_a_file_of_known_labels_neither_hides_a_leak_nor_brings_one():
    rows = NUMBER < 60
    network = network_with(NUMBER >= 0, k=CLASS, desk=only(rows, DESK), age=AGE)
    known = pd.DataFrame({"id": NUMBER, "team": np.where(NUMBER < 20, "red", TEAM)})[rows]
    assert network.columns_in_use == ("desk", "age")
    assert with_known(network, csv("known.csv", known))[0].columns_in_use == ("age",)


def test_a_graph_s_attributes_are_guarded():
    graph = nx.karate_club_graph()
    for node, values in graph.nodes.items():
        values |= {"y": values["club"] == "Officer", "train_mask": node < 9, "age": AGE[node]}
    assert Network.from_networkx(graph, "club").columns_in_use == ("age",)


def test_the_columns_of_a_file_s_matrix_are_guarded_and_those_of_a_caller_s_are_used():
    matrix = np.column_stack([AGE, CLASS])
    stream = BytesIO()
    np.savez(stream, edges=EDGES.to_numpy(), y=CLASS, x=matrix)
    file = File("graph.npz", stream.getvalue())
    assert netlab.load(file).features.names == ("feature 1",)
    assert len(netlab.load(file, features="feature 2").features.names) == 2
    assert len(Network.from_scipy(np.eye(SIZE), CLASS, matrix).features.names) == 2


def test_hidden_labels_reach_no_method_through_the_guard():
    known = NUMBER < 40
    honest = {"age": AGE, "strong": wrong_in(10)}
    leaking = {"desk": only(LABELLED, DESK), "team_code": CLASS, "is_train": known}
    network = network_with(**honest, **leaking)
    hidden = LABELLED & ~known
    other = scrambled(network, ~hidden).labels
    other = replace(other, classes=other.classes[:3], codes=np.where(LABELLED, other.codes % 3, -1))
    assert (other.codes != network.labels.codes)[hidden].mean() > 0.5
    expected = netlab.classify(network_with(**honest), "ica", known=known).probabilities
    for each in (replace(network, label_columns={"team": other}), network_with(**honest, k=CLASS)):
        assert (netlab.classify(each, "ica", known=known).probabilities == expected).all()


@pytest.mark.slow
def test_no_known_network_loses_a_feature(shared, benchmarks):
    for source in [*DATASETS, *sorted((shared / "data/networks").glob("*.npz"))]:
        network = netlab.load(source)
        for label in network.label_columns:
            lost = set(network.with_label(label).withheld) - {"class", "student"}
            assert not lost, (source, label)


def test_neither_label_column_of_a_university_makes_edges_for_the_other(benchmarks):
    with pytest.raises(NetlabError, match="a code for the label"):
        with_derived(netlab.load("netkit/texas", label="student"), "shares:class")
