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
from netlab.io import File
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


def with_list(edges, members, **options):
    table = pd.DataFrame(np.array(edges), columns=["source", "target"]).to_csv(index=False)
    listed = File("women.txt", "\n".join(members).encode())
    return netlab.load(File("ratings.csv", table.encode()), listed, **options)


def with_strays(*pairs):
    return pd.concat([RATINGS, pd.DataFrame(pairs, columns=RATINGS.columns)])


def hints(network):
    return any("set two_kinds to true" in remark for remark in network.remarks)


@pytest.mark.parametrize("size", [1, 3, 12])
@pytest.mark.parametrize("columns", [["source", "target"], ["target", "source"]])
@pytest.mark.parametrize("edges", [RATINGS, with_strays(("u0", "u20"))], ids=["clean", "stray"])
def test_a_short_list_of_users_ranks_only_users(size, columns, edges):
    network = with_list(edges[columns], USERS["id"][:size])
    assert others(network) == set(FILMS["id"])
    assert set(netlab.classify(network).ranking("women")["id"]) == set(USERS["id"][size:])


@pytest.mark.parametrize("stray", [("u1", "u2"), ("u1", "u299"), ("f1", "f2"), ("f1", "u299")])
def test_a_stray_edge_leaves_the_kinds_as_they_are(stray):
    network = read(edges=with_strays(stray))
    assert others(network) == set(FILMS["id"])
    matrix = Network.from_scipy(network.layers(), network.attributes["gender"], ids=network.ids)
    assert others(matrix) == set(FILMS["id"])


def test_a_listed_user_with_only_a_stray_edge_is_no_film():
    users = pd.concat([USERS, pd.DataFrame({"id": ["new"]})])
    assert others(read(users, with_strays(("u1", "new")))) == set(FILMS["id"])


def test_many_stray_edges_leave_a_hint():
    network = read(edges=with_strays(*FRIENDS.to_numpy()[: len(RATINGS) // 40]))
    assert not network.other_kind.any()
    assert hints(network)


@pytest.mark.parametrize("step", [1, -1])
def test_too_few_edges_leave_a_hint_that_works(step):
    edges = [pair[::step] for pair in [("u0", "f0"), ("u1", "f0"), ("u1", "f1"), ("u2", "f1")]]
    network = with_list(edges, ["u0"])
    assert not network.other_kind.any()
    assert hints(network)
    assert others(with_list(edges, ["u0"], two_kinds=True)) == {"f0", "f1"}
    assert not hints(with_list(edges, ["u0"], two_kinds=False))


CRAWL = [(f"p{n // 10}", f"c{n - n // 100}") for n in range(400)]


@pytest.mark.parametrize(
    "edges",
    [
        [("p0", f"c{n}") for n in range(50)] + [("p1", "c0"), ("p2", "c1")],
        [(f"p{n}", "hub") for n in range(50)],
        [(f"p{n}", f"c{m}") for n in range(3) for m in range(30)],
        CRAWL,
        [*CRAWL, ("p0", "p9")],
    ],
    ids=["star", "star inwards", "shared contacts", "crawl", "crawl with a link back"],
)
def test_the_contacts_of_a_few_known_people_are_of_their_kind(edges):
    assert not with_list(edges, ["p0", "p1", "p2"]).other_kind.any()


def test_labels_all_over_a_tree_are_not_on_one_side():
    labels = [None if node % 200 else "ab"[node % 400 > 0] for node in range(6000)]
    tree = nx.to_scipy_sparse_array(nx.random_labeled_tree(6000, seed=0), range(6000))
    assert not Network.from_scipy(tree, labels).other_kind.any()
