"""Users and films: the films carry evidence, and only the users are predicted."""

import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import netlab
from netlab import Network
from netlab.analysis import findings
from netlab.export import render
from tests.networks import users_and_films

USERS, FILMS, RATINGS = users_and_films()
UNLABELLED = set(USERS["id"][USERS["gender"].isna()])
FRIENDS = pd.DataFrame(
    {"source": USERS["id"], "target": np.random.default_rng(1).permutation(USERS["id"])}
)
BOTH = pd.concat([USERS, FILMS], ignore_index=True)
WITH_KIND = BOTH.assign(kind=["user"] * len(USERS) + ["film"] * len(FILMS))


def read(nodes=USERS, edges=RATINGS, **options):
    return Network.from_pandas(nodes, edges, "gender", **options)


def as_matrix(**options):
    return Network.from_scipy(
        read().layers()["link"], read().attributes["gender"], ids=read().ids, **options
    )


def others(network):
    return {name.split(": ")[-1] for name in network.ids[network.other_kind]}


WAYS = {
    "films only in the edges": read,
    "two_kinds": lambda: read(two_kinds=True),
    "both listed": lambda: read(BOTH.sample(frac=1, random_state=0)),
    "both listed, with two_kinds": lambda: read(BOTH, two_kinds=True),
    "a matrix": as_matrix,
    "friends of another type": lambda: read(
        edges=pd.concat([RATINGS.assign(type="rated"), FRIENDS.assign(type="friend")])
    ),
    "friends, and a column of kinds": lambda: read(WITH_KIND, pd.concat([RATINGS, FRIENDS])),
}
each_way = pytest.mark.parametrize("way", WAYS)


@each_way
def test_only_users_are_predicted_ranked_suggested_and_assessed(way):
    network = WAYS[way]()
    assert others(network) == set(FILMS["id"])
    result = netlab.classify(network)
    assert set(result.to_frame()["id"]) == set(USERS["id"])
    assert set(result.ranking("F")["id"]) == set(netlab.suggest(result, 1000)["id"]) == UNLABELLED
    assert set(result.labels[network.other_kind]) == {None}
    assert f"predicts the {len(UNLABELLED)} nodes" in findings.outcome(result)
    assert netlab.assess(result).typical


@each_way
@pytest.mark.parametrize("suffix", ["zip", "graphml", "gexf"])
def test_the_kind_survives_saving(way, suffix, tmp_path):
    network = WAYS[way]()
    netlab.save(network, tmp_path / f"saved.{suffix}")
    again = netlab.load(tmp_path / f"saved.{suffix}")
    assert again.ids[again.other_kind].equals(network.ids[network.other_kind])


@pytest.mark.parametrize("two_kinds", [True, False])
def test_what_the_user_said_survives_saving(two_kinds, tmp_path):
    tiny = read(USERS[:2], RATINGS.groupby("source").head(1)[:2], two_kinds=True)
    network = tiny if two_kinds else read(two_kinds=False)
    netlab.save(network, tmp_path / "saved.zip")
    assert netlab.load(tmp_path / "saved.zip").other_kind.any() == two_kinds
    assert not as_matrix(two_kinds=False).other_kind.any()


@pytest.mark.parametrize("method", ["auto", "wvrn-rl", "identifiers"])
def test_two_kinds_costs_no_accuracy(method):
    numbered = RATINGS.apply(lambda ids: ids.str[1:]).set_axis(["user_id", "film_id"], axis=1)
    users = USERS.assign(id=USERS["id"].str[1:]).rename(columns={"id": "user_id"})
    plain, apart = (
        netlab.classify(network, method, ratio=0.5).scores.auc
        for network in (read(), read(users, numbered, two_kinds=True))
    )
    assert apart == pytest.approx(plain, abs=0.005)
    assert apart > 0.75


def test_the_kind_follows_the_label():
    network = read(BOTH.assign(genre=[None] * len(USERS) + ["x", "y", None] * (len(FILMS) // 3)))
    assert others(network.with_label("genre")) == set(USERS["id"])


def test_a_film_that_only_an_unlabelled_stranger_saw_is_a_film_too():
    lone = pd.DataFrame({"source": ["stranger"], "target": ["rarity"]})
    assert others(read(edges=pd.concat([RATINGS, lone]))) == {*FILMS["id"], "rarity"}


@pytest.mark.parametrize(
    ("graph", "known"),
    [
        (nx.path_graph(3), [0, 2]),
        (nx.convert_node_labels_to_integers(nx.grid_2d_graph(30, 30)), [0, 2, 62, 124, 500, 686]),
        # The contacts of some known people, a few of them shared.
        (nx.Graph((n // 10, 40 + n - n // 100) for n in range(400)), range(40)),
    ],
)
def test_a_graph_that_is_bipartite_by_chance_is_of_one_kind(graph, known):
    labels = dict(zip(known, "ab" * len(known), strict=False))
    nodes = sorted(graph)
    matrix = nx.to_scipy_sparse_array(graph, nodes)
    assert nx.is_bipartite(graph)
    assert not Network.from_scipy(matrix, [labels.get(node) for node in nodes]).other_kind.any()


def test_unlabelled_prospects_who_know_each_other_are_predicted():
    nodes = USERS.assign(type=np.where(USERS["gender"].isna(), "prospect", "customer"))
    chain = pd.DataFrame({"source": USERS["id"], "target": np.roll(USERS["id"], 1)})
    assert not read(nodes, chain).other_kind.any()


def test_tables_of_predictions_have_the_users_with_their_own_columns():
    nodes = BOTH.assign(name="the " + BOTH["id"], note="of " + BOTH["id"])[::-1]
    result = netlab.classify(read(nodes), "wvrn-rl")
    sheet = pd.read_excel(io.BytesIO(render(result, ".xlsx")), engine="openpyxl")
    assert set(sheet["id"]) == set(USERS["id"])
    assert (sheet["name"] == "the " + sheet["id"]).all()
    assert (sheet["note"] == "of " + sheet["id"]).all()


@pytest.mark.parametrize("suffix", ["graphml", "gexf"])
def test_a_graph_of_predictions_keeps_the_films_without_any(suffix, tmp_path):
    network, path = read(), tmp_path / f"result.{suffix}"
    netlab.save(netlab.classify(network, "wvrn-rl"), path)
    graph = getattr(nx, f"read_{suffix}")(path)
    assert set(nx.get_node_attributes(graph, "predicted")) == set(USERS["id"])
    again = netlab.load(path)
    assert others(again) == set(FILMS["id"])
    assert (again.labels.codes == network.labels.codes).all()
    assert again.columns_in_use == ()


def test_a_film_is_explained_as_passing_evidence_on():
    explanation = netlab.explain(netlab.classify(read(), "wvrn-rl"), "f0")
    assert explanation.source == "other kind"
    assert "so it is not predicted" in str(explanation)


def test_class_mass_is_that_of_the_users():
    result = netlab.classify(read(), "wvrn-rl-cmn")
    mass = result.probabilities[result.to_predict].mean(axis=0)
    assert mass[result.trial.task.positions] == pytest.approx(result.trial.task.prior, abs=1e-3)
