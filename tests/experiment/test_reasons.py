"""Reasons are true, use only the labels that the method saw, and name what it relied on."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from scipy import sparse

import netlab
from netlab import NetlabError
from netlab.experiment.reasons.ranges import _written
from netlab.experiment.reasons.seen import figure, percent
from netlab.graph.labels import Labels
from netlab.methods.protocols import Beliefs, Estimate, Reliance, Source
from tests.experiment.accounts import NODES, as_list, made_up
from tests.networks import awkward_networks, from_edges, planted


class Relying:
    """Predicts the largest class, and says that it did so for the given parts."""

    reads_features = True

    def __init__(self, **parts):
        self.parts = parts

    def run(self, task, rng, watch):
        nodes = np.flatnonzero(task.labels < 0)
        scores = np.tile(task.prior, (len(task), 1))
        support = {name: np.full(len(task), part) for name, part in self.parts.items()}
        sources = {name: Source[name.rstrip("2").upper()] for name in support}
        reliance = Reliance(self.parts, {}, {}, support, sources, np.log(scores))
        return Estimate(Beliefs(nodes, scores[nodes]), reliance=reliance)


def everything(sign=1):
    return Relying(**{source.name: sign for source in Source})


def all_reasons(result, target=None):
    nodes = np.flatnonzero(~result.known)
    return {
        node: each for node, each in zip(nodes, result.reasons(nodes, target), strict=True) if each
    }


def first_reasons(result):
    """Of each node that is predicted fraud, and is."""
    right = (result.labels == "fraud") & (result.trial.network.labels.codes == result.codes)
    firsts = [
        each[0] if each else None for each in result.reasons(np.flatnonzero(right & ~result.known))
    ]
    assert len(firsts) > 50
    return firsts


def share_that(reasons, holds):
    return np.mean([bool(reason and reason.supports and holds(reason)) for reason in reasons])


@pytest.mark.parametrize("method", ["auto", "trees", "content"])
@pytest.mark.parametrize("column", ["amount", "country", "memo"])
@pytest.mark.parametrize("seed", [0, 2])
def test_the_first_reason_names_the_column_that_decides(column, method, seed):
    firsts = first_reasons(netlab.classify(made_up(column, seed), method, ratio=0.5))
    assert share_that(firsts, lambda each: (each.about, each.column) == ("features", column)) > 0.95


@pytest.mark.parametrize(
    ("links", "method", "label"),
    [
        ("like", "auto", "fraud"),
        ("like", "trees", "fraud"),
        ("unlike", "trees", "ok"),
        ("like", "wvrn-rl", "fraud"),
        ("like", "harmonic", "fraud"),
        ("unlike", "auto", "ok"),
        ("unlike", "nbc-ic", "ok"),
    ],
)
def test_the_first_reason_names_the_neighbours_where_they_decide(links, method, label):
    firsts = first_reasons(netlab.classify(made_up(links), method, ratio=0.6))
    assert share_that(firsts, lambda each: (each.about, each.label) == ("neighbours", label)) > 0.9


@pytest.mark.parametrize("method", ["auto", "trees"])
def test_the_first_reason_names_the_degree_where_it_decides(method):
    firsts = first_reasons(netlab.classify(made_up("degree"), method, ratio=0.5))
    assert (
        share_that(firsts, lambda each: (each.about, each.column) == ("position", "neighbours"))
        > 0.9
    )


def test_the_first_reason_names_a_ring_whose_members_have_ordinary_degrees():
    cliques = [(i, j) for i in range(200) for j in range(i) if i // 5 == j // 5]
    loose = [(200 + i, 200 + (i + step) % 400) for i in range(400) for step in (7, 30)]
    network = from_edges(cliques + loose, ["fraud"] * 200 + ["ok"] * 400)
    result = netlab.classify(network, Relying(position=-1), ratio=0.5)
    reasons = all_reasons(result, "fraud")
    assert {own[0].text.partition(";")[0] for node, own in reasons.items() if node < 200} == {
        "The share of its pairs of neighbours that are linked is 1"
    }
    assert checked(result) >= {"position"}


def test_a_value_is_not_rounded_out_of_its_range():
    assert _written(5000.04, 4, above=4000.0, at_most=None) == "5,000"
    assert _written(5000.04, 4, above=5000.0, at_most=None) == "5,000.04"
    assert _written(np.float32(0.1), 4, above=None, at_most=np.float32(0.1)) == "0.1"


def test_an_unlike_neighbour_comes_with_the_record_that_makes_it_a_reason():
    first = first_reasons(netlab.classify(made_up("unlike"), "auto", ratio=0.6))[0]
    assert first.text.endswith("; among labelled nodes, 100% of the neighbours of ok are fraud")


def test_a_vote_never_takes_an_unlike_neighbour_for_a_reason():
    reasons = all_reasons(netlab.classify(made_up("unlike"), "wvrn-rl", ratio=0.6), "fraud")
    cited = {(each.supports, each.label) for own in reasons.values() for each in own}
    assert cited == {(True, "fraud"), (False, "ok")}


def test_reasons_follow_the_support_summed_by_source():
    network = made_up("amount")
    degree = np.diff(network.layers()["link"].indptr)
    network = replace(network, attributes=network.attributes.assign(amount=degree * 10.0))
    labels = Labels.from_array(np.where(degree > 9, "fraud", "ok"))
    network = replace(network, label_columns={"status": labels})

    def abouts(**parts):
        result = netlab.classify(network, Relying(**parts), ratio=0.5)
        node = np.flatnonzero(~result.known & (degree < 6))[:1]
        return list(dict.fromkeys(each.about for each in result.reasons(node)[0]))

    assert abouts(position=1, features=0.8) == ["position", "features"]
    assert abouts(position=1, features=0.8, features2=0.8) == ["features", "position"]
    assert abouts(position=1, features=0) == ["position"]
    assert abouts(position=1, features=-1) == ["position"]  # Its amount does not speak against it.
    assert abouts(class_sizes=2, position=1) == ["position"]
    assert abouts(class_sizes=2) == ["class sizes"]


def test_what_speaks_against_is_said_only_if_it_is_strong():
    def against(part, class_sizes=0):
        method = Relying(features=part, neighbours=1, class_sizes=class_sizes)
        result = netlab.classify(
            replace(made_up("amount"), edges=made_up("unlike", 1).edges), method, ratio=0.5
        )
        return [
            own for own in all_reasons(result).values() if own[0].supports and not own[-1].supports
        ]

    assert not against(-0.1)
    assert not against(-1, class_sizes=5)
    last = against(-1)[0][-1]
    assert str(last).startswith("Against: its amount is ")
    assert last.value > 5_000


def test_direction_is_named_only_where_it_matters():
    result = netlab.classify(made_up("direction"), Relying(neighbours=-1), ratio=0.5)
    firsts = [own[0] for own in all_reasons(result, "fraud").values() if own[0].supports]
    firsts = [each for each in firsts if each.about == "neighbours"]
    assert {(each.direction, each.label) for each in firsts} == {("out", "ok")}
    assert "that it links to" in firsts[0].text
    assert firsts[0].text.endswith("100% of the links to ok come from fraud")

    network, known = planted(300, directed=True)
    result = netlab.classify(network, Relying(neighbours=1), known=known)
    assert result.trial.task.out_links is not None
    assert {each.direction for own in all_reasons(result).values() for each in own} == {None}


def test_the_edge_type_that_tells_is_named():
    network = made_up("like")
    edges = {"calls": made_up("amount", 1).edges["link"], "pays": network.edges["link"]}
    firsts = first_reasons(netlab.classify(replace(network, edges=edges), "auto", ratio=0.6))
    assert (
        share_that(firsts, lambda each: each.edge_type == "pays" and "by “pays”" in each.text)
        > 0.85
    )


def test_labels_further_off_are_named_with_the_way_to_them():
    path = from_edges([(i, i + 1) for i in range(7)], ["x", *[None] * 6, "y"])
    result = netlab.classify(path, "harmonic")
    two, three = (own[0] for own in result.reasons([2, 3]))
    assert (
        str(two)
        == "Its one two-step path to a labelled node via an unlabelled one ends at x (0, through 1)."
    )
    assert (
        str(three) == "No labelled node is nearer than 0, which is x and 3 steps away, through 2."
    )


def recount(result, node, reason):
    """The reason's figures, counted slowly from the user's own tables."""
    network, task = result.trial.network, result.trial.task
    seen = np.where(result.known, result.labels, "unlisted" if result.association else None)
    graph = task.layers[reason.edge_type] if reason.edge_type else task.adjacency
    if reason.direction:
        graph = task.out_links if reason.direction == "out" else task.out_links.T
    linked = graph.toarray() > 0
    named = network.ids.get_indexer(reason.nodes)
    assert (seen[named] == reason.label).all()
    if reason.about == "class sizes":
        counted = seen
    elif reason.about == "neighbours":
        assert linked[node, named].all()
        counted = seen[linked[node]]
    elif reason.about == "surroundings":
        through = network.ids.get_loc(reason.through)
        assert linked[node, through]
        if steps := re.search(r"(\d+) steps away", reason.text):
            hops = sparse.csgraph.shortest_path(linked, unweighted=True, indices=[node, through])
            assert (
                hops[0, result.known].min() == hops[0, named] == hops[1, named] + 1 == int(steps[1])
            )
            return 1, 1
        assert linked[through, named].all()
        middles = linked[node] & ~(result.known & ("via an unlabelled" in reason.text))
        ends = np.nonzero(linked[middles])[1]
        counted = seen[ends[ends != node]]
    else:
        counted = seen[matching(result, node, reason, linked)]
    return sum(counted == reason.label), sum(pd.notna(counted))


def matching(result, node, reason, linked):
    """The nodes that a fact about a column or a position counts."""
    nearby = reason.about == "nearby features"
    if reason.about == "position":
        degrees, links = linked.sum(axis=1), result.trial.task.out_links
        with np.errstate(invalid="ignore"):
            measures = {"neighbours": degrees, "neighbours' neighbours": linked @ degrees / degrees}
            if reason.column == "clustering":
                among = [linked[row][:, row].sum() for row in linked]
                measures["clustering"] = among / (degrees * (degrees - 1))
        if links is not None:
            measures |= {"links out": (links > 0).sum(axis=1), "links in": (links > 0).sum(axis=0)}
        cells = pd.Series(measures.get(reason.column, result.trial.task.adjacency.sum(axis=1)))
    else:
        cells = result.trial.network.attributes[reason.column]
    if reason.above is not None or reason.at_most is not None:
        if nearby:
            cells = pd.Series([cells[row].mean() for row in linked])
        assert cells[node] == pytest.approx(reason.value)
        low = -np.inf if reason.above is None else reason.above
        high = np.inf if reason.at_most is None else reason.at_most
        has = cells.between(low, high, inclusive="right").to_numpy()
    elif "is blank" in reason.text:
        has = cells.isna().to_numpy()
    elif "the word" in reason.text:
        has = np.array([reason.value in cell.lower().split() for cell in cells])
        has = ~has if "without it" in reason.text else has
    else:
        has = (cells == reason.value).to_numpy()
    if nearby and "to a node with" in reason.text:
        assert has[linked[node]].any()
        return np.nonzero(linked[:, has])[0]
    assert has[node]
    return has


@pytest.mark.parametrize(
    ("decider", "ratio", "method", "about"),
    [
        ("amount", 0.5, everything(), "features"),
        ("country", 0.5, everything(-1), "features"),
        ("memo", 0.5, everything(), "features"),
        ("degree", 0.5, everything(-1), "position"),
        ("direction", 0.5, Relying(position=1), "position"),
        ("direction", 0.5, Relying(neighbours=1), "neighbours"),
        ("unlike", 0.1, everything(), "surroundings"),
        ("like", 0.01, "wvrn-rl", "surroundings"),
        ("like", 0.3, "auto", "neighbours"),
        ("amount", 0.5, "ica", "features"),
    ],
)
def test_every_figure_can_be_counted_in_the_data(decider, ratio, method, about):
    network = made_up(decider)
    blanks = network.attributes["amount"].mask(np.arange(NODES) % 7 == 0)
    network = replace(network, attributes=network.attributes.assign(amount=blanks))
    assert about in checked(netlab.classify(network, method, ratio=ratio))


@pytest.mark.parametrize("column", ["amount", "country", "memo"])
def test_so_can_those_about_the_neighbours_columns(column):
    network = replace(made_up(column), edges=made_up("like").edges)
    result = netlab.classify(network, Relying(nearby_features=1), ratio=0.5)
    assert checked(result) == {"nearby features"}
    assert (
        share_that(
            [own[0] for own in all_reasons(result).values()], lambda each: each.column == column
        )
        > 0.8
    )


@pytest.mark.parametrize("side", ["out:link", "in:link"])
def test_so_can_those_along_one_side_of_the_links(side):
    network, known = planted(200, degree=2, directed=True)
    result = netlab.classify(network, "nbc-rl", known=known, edges=side)
    assert checked(result) >= {"neighbours", "surroundings"}


@pytest.mark.parametrize(
    ("decider", "abouts"),
    [
        ("amount", {"features"}),
        ("memo", {"features"}),
        ("degree", {"position"}),
        ("like", {"neighbours", "surroundings"}),
    ],
)
def test_a_ranking_from_a_list_has_true_reasons_that_name_what_decides(decider, abouts):
    network = made_up(decider)
    result = netlab.classify(network, known=as_list(network))
    assert checked(result) >= abouts
    firsts = [
        own[0] if own else None for own in result.reasons(result.ranked("fraud")[:60], "fraud")
    ]
    assert (
        share_that(firsts, lambda each: each.about in abouts and "listed as fraud" in each.text)
        > 0.85
    )
    top = result.ranking("fraud").iloc[0]
    assert " ".join(netlab.explain(result, top["id"]).sentences) == top["reasons"]
    assert "labelled" not in top["reasons"]


def checked(result):
    """Count the reasons of some nodes again, for every class. Gives what they were about."""
    abouts = set()
    for target in result.trial.task.classes:
        for node, reasons in list(all_reasons(result, target).items())[:40]:
            for reason in reasons:
                assert recount(result, node, reason) == (reason.count, reason.out_of), reason
                assert reason.out_of <= 2 or f" {reason.out_of:,} " in reason.text
                abouts.add(reason.about)
    return abouts


def test_hidden_labels_change_no_reason():
    network, known = planted(150)
    codes = np.where(known, network.labels.codes, 0)
    other = replace(network, label_columns={"label": Labels(network.classes, codes)})
    one, two = (all_reasons(netlab.classify(each, known=known)) for each in (network, other))
    assert len(one) > 50
    assert one == two


def test_a_rare_class_s_share_of_all_stands_once_beside_records_that_look_low():
    network = replace(made_up("amount"), edges=made_up("like").edges)
    result = netlab.classify(network, known=as_list(network))
    why = netlab.explain(result, result.ranking("fraud")["id"][0])
    base_rate = f", against {result.known.mean():.0%} of all nodes"
    assert sum(base_rate in reason.text for reason in why.reasons) > 1
    assert " ".join(why.sentences).count(base_rate) == 1


def test_values_are_spelled_as_in_the_data():
    result = netlab.classify(made_up("country"), "content", ratio=0.5)
    assert first_reasons(result)[0].text.startswith("Its country is New Zealand; all of the ")
    first = first_reasons(netlab.classify(made_up("amount"), "content", ratio=0.5))[0]
    assert first.text.startswith(f"Its amount is {first.value:,.0f}; ")
    assert 4_500 <= first.above <= 5_500


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (9400.0, None, "9,400"),
        (1999.0, 4, "1999"),
        (-1234567.891, 4, "-1,234,568"),
        (np.float32(0.1), None, "0.1"),
        (2 / 3, 4, "0.6667"),
        (-0.0, 4, "0"),
    ],
)
def test_numbers_are_written_for_a_reader(value, digits, text):
    assert figure(value, digits) == text


def test_a_small_share_is_not_written_as_none():
    assert list(map(percent, [0, 0.0004, 0.02, 0.999, 1])) == ["0%", "0.04%", "2%", "99.9%", "100%"]


def test_a_method_gives_no_reason_that_it_cannot_read():
    network = replace(made_up("amount"), edges=made_up("like").edges)

    def abouts(method, **settings):
        reasons = all_reasons(netlab.classify(network, method, ratio=0.3, **settings))
        return {each.about for own in reasons.values() for each in own} - {"class sizes"}

    assert abouts("content") == {"features"}
    assert abouts("wvrn-rl") == {"neighbours", "surroundings"}
    assert abouts("wvrn-rl", lc="logistic") == {"neighbours", "surroundings", "features"}
    assert abouts("wvrn-rl", lc="logistic", evidence=False) == {"neighbours", "surroundings"}


def test_a_ranking_has_the_reasons_for_its_own_class():
    result = netlab.classify(made_up("amount"), ratio=0.5)
    ranking = result.ranking("fraud")
    assert list(ranking) == ["id", "probability", "source", "reasons"]
    assert re.match(r"Its amount is [\d,]+; .* are fraud\.", ranking["reasons"].iloc[0])
    last = ranking.iloc[-1]
    assert re.match(r"No single .* Against: its amount is \d.* fraud\.$", last["reasons"])
    assert re.match(r"Its amount is .* are ok\.", netlab.explain(result, last["id"]).sentences[0])


def test_the_reasons_for_a_runner_up_among_three_classes_speak_for_it():
    network, known = planted(300)
    result = netlab.classify(network, known=known)
    runner_up = (np.argsort(result.probabilities)[:, -2] == 0) & (result.probabilities[:, 0] > 0.2)
    reasons = result.reasons(np.flatnonzero(runner_up & ~known), "c00")
    assert (
        share_that([own[0] if own else None for own in reasons], lambda each: each.label == "c00")
        > 0.7
    )


def test_only_the_rows_asked_for_get_reasons():
    result = netlab.classify(made_up("like"), "wvrn-rl", ratio=0.5)
    few, every = (result.ranking("fraud", reasons=rows)["reasons"] for rows in (3, NODES))
    assert few.dropna().tolist() == every[:3].tolist()
    assert every.notna().all()
    assert result.ranking("fraud", reasons=0)["reasons"].isna().all()
    for rows in (-1, True, "all"):
        with pytest.raises(NetlabError, match="reasons takes a number of rows"):
            result.ranking("fraud", reasons=rows)


def test_a_node_has_the_same_reasons_alone_and_in_bulk():
    network, known = planted(120)
    result = netlab.classify(network, known=known)
    for node, reasons in all_reasons(result).items():
        assert netlab.explain(result, node).reasons == reasons


@given(network=awkward_networks())
@settings(max_examples=60, deadline=None)
@pytest.mark.parametrize("method", ["auto", "wvrn-rl", "ica", "content", everything()])
def test_exactly_the_nodes_with_evidence_get_sentences_in_any_network(method, network):
    result = netlab.classify(network, method)
    ranking = result.ranking("a")
    assert (ranking["reasons"].notna() == (ranking["source"] != "no evidence")).all()
    assert not ranking["reasons"].str.contains(r"\b(?:nan|inf)\b").any()


def with_random_links(rng, **columns):
    nodes = pd.DataFrame(columns).rename_axis("id").reset_index()
    ends = rng.integers(len(nodes), size=(3 * len(nodes), 2))
    return netlab.Network.from_pandas(nodes, pd.DataFrame(ends, columns=["source", "target"]))


@pytest.mark.parametrize("method", ["auto", "trees"])
def test_a_blank_that_decides_is_the_first_reason(method):
    rng = np.random.default_rng(0)
    fraud = rng.random(1200) < 0.1
    blank = rng.random(1200) < np.where(fraud, 0.9, 0.03)
    income = np.where(blank, np.nan, rng.lognormal(10, 1, 1200))
    network = with_random_links(rng, income=income, label=np.where(fraud, "fraud", "ok"))
    result = netlab.classify(network, method, ratio=0.5)
    counted = blank & result.known
    fact = (
        f"Its income is blank; {np.sum(counted & fraud)} of the {counted.sum()} labelled nodes "
        "with that blank are fraud."
    )
    assert result.ranking("fraud")["reasons"].head(30).str.startswith(fact).mean() > 0.8


def test_of_two_words_that_always_come_together_one_is_cited():
    rng = np.random.default_rng(0)
    fraud = rng.random(400) < 0.2
    says = rng.random(400) < np.where(fraud, 0.8, 0.05)
    notes = [f"{'urgent crypto' if each else 'the usual'} n{row}" for row, each in enumerate(says)]
    network = with_random_links(rng, note=notes, label=np.where(fraud, "fraud", "ok"))
    top = netlab.classify(network, ratio=0.5).ranking("fraud")["reasons"].head(10)
    assert (top.str.count("the word") == 1).all()
