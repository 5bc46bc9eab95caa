"""A prediction is never read back as a known label."""

import io

import networkx as nx
import pandas as pd
import pytest

import netlab
from netlab import NetlabError, export
from netlab.io import File, with_known

FORMATS = [".csv", ".xlsx", ".parquet", ".graphml", ".gexf"]
TRUE = {"n0": "red", "n1": "red", "n4": "blue", "n5": "blue"}


def known(network, mask=None):
    nodes = (network.labelled if mask is None else mask).nonzero()[0]
    return {network.ids[node]: network.classes[network.labels.codes[node]] for node in nodes}


@pytest.fixture
def result(data):
    return netlab.classify(netlab.load(data), "wvrn-rl")


def saved(content, suffix=".csv"):
    return File(f"predictions{suffix}", export.render(content, suffix))


@pytest.mark.parametrize("suffix", FORMATS)
def test_classifying_into_the_data_folder_twice_gives_the_same(suffix, data, run):
    output = data / f"predictions{suffix}"
    before = netlab.load(data)
    first = run("classify", data, "--method", "wvrn-rl", "-o", output)
    printed = run("classify", data, "--method", "wvrn-rl").out
    second = run("classify", data, "--method", "wvrn-rl", "-o", output)
    assert (first.status, second.status, second.err) == (0, 0, first.err)
    assert printed.count("inferred") == 4
    after = netlab.load(data)
    assert (after.fingerprint, after.read_from) == (before.fingerprint, before.read_from)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_other_outputs_in_the_folder_do_not_change_the_network(suffix, data, result, run):
    before = netlab.load(data)
    netlab.save(result.ranking("red"), data / f"ranking{suffix}")
    study = ["--methods", "wvrn-rl", "--ratios", "0.5", "--runs", "1", "--workers", "1"]
    study += ["--set", "iterations=5", "--timing"]
    scores = ["homophily", data, "--test"]
    for words in (["suggest", data], scores, ["compare", data, *study], ["datasets"]):
        assert run(*words, "-o", data / f"{words[0]}{suffix}").status == 0
    assert netlab.load(data).fingerprint == before.fingerprint


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    "files",
    [
        {"a.content": "1 0 1 x\n2 1 0 y\n3 1 1 ?\n", "a.cites": "1 3\n"},
        {"t.csv": "size,class\n1.5,x\n2.5,y\n1.6,\n"},
        {
            "nodes.csv": "1|x\n2|y\n3|\n",
            "edges.csv": "1|3\n",
            "netlab.toml": 'delimiter = "|"\nheader = false\nencoding = "cp1251"',
        },
    ],
    ids=["LINQS", "no edges", "own dialect"],
)
def test_an_output_is_passed_over_in_any_kind_of_folder(files, suffix, tmp_path):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    before = netlab.load(tmp_path)
    edges = "nearest:1" if "t.csv" in files else ()
    netlab.save(netlab.classify(before, "wvrn-rl", edges=edges), tmp_path / f"out{suffix}")
    assert netlab.load(tmp_path).fingerprint == before.fingerprint


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("with_edges", [False, True])
def test_predictions_as_the_node_table_give_only_the_known_labels(with_edges, suffix, data, result):
    sources = [saved(result, suffix), *([data / "edges.csv"] if with_edges else [])]
    netlabs = "predicted" if suffix in (".graphml", ".gexf") else "label"
    for label in (None, netlabs):
        network = netlab.load(*sources, label=label)
        assert known(network) == TRUE
        assert set(network.columns_in_use) <= {"age"}
        assert network.name_of(2) == "Person 2"
    assert "the true labels are in the 4 rows whose source is 'known'" in " ".join(network.remarks)


@pytest.mark.parametrize("suffix", FORMATS)
def test_predictions_as_known_labels_give_only_the_known_ones(suffix, data):
    network = netlab.load(data)
    result = netlab.classify(network, "wvrn-rl", ratio=0.5)
    overlaid, mask = with_known(network, saved(result, suffix))
    assert (mask.tolist(), known(overlaid)) == (result.known.tolist(), TRUE)


@pytest.mark.parametrize(
    "edit",
    [
        lambda table: table,
        lambda table: table.rename(columns={"label": "team"}),
        lambda table: table.rename(columns=str.upper),
        lambda table: table[["id", "label", "source"]],
        lambda table: table[["id", "source", "confidence", "label"]],
        lambda table: table[sorted(table)].set_index("id").reset_index(),
        lambda table: table.rename(columns={"source": "origin"}),
        lambda table: table.replace("inferred", "guessed"),
        lambda table: table.assign(first_run=table["label"]),
        lambda table: table[["id", "label", "source"]].assign(first_run=table["label"]),
        lambda table: table.assign(
            first_run=table["label"], label=table["label"].mask(table["id"] == "n2", "blue")
        ),
        lambda table: table.merge(table.drop(columns="name"), on="id"),
        lambda table: table.round(2),
        lambda table: table.assign(confidence=table["confidence"].mask(table["id"] == "n2")),
        lambda table: table.rename(columns={"p_red": "P Crimson"}),
    ],
    ids=[
        "as it is",
        "renamed",
        "capitals",
        "shortened",
        "reordered",
        "sorted",
        "source renamed",
        "word renamed",
        "copied",
        "shortened and copied",
        "copied and corrected",
        "two runs merged",
        "rounded",
        "cell cleared",
        "class renamed",
    ],
)
def test_predictions_that_a_spreadsheet_saved_again(edit, result):
    table = edit(pd.read_csv(io.BytesIO(saved(result).data)))
    network = netlab.load(File("p.csv", table.to_csv(sep=";", decimal=",", index=False).encode()))
    assert (known(network), network.features) == (TRUE, None)


def test_a_graph_of_predictions_that_another_program_saved_again(result):
    graph = nx.read_graphml(io.BytesIO(saved(result, ".graphml").data))
    nx.write_graphml(graph, stream := io.BytesIO())
    network = netlab.load(File("again.graphml", stream.getvalue()))
    assert (network.label, known(network), network.columns_in_use) == ("team", TRUE, ("age",))


def test_a_data_frame_of_predictions(result):
    assert known(netlab.Network.from_pandas(result.to_frame())) == TRUE


def test_predictions_that_are_named_beside_the_real_tables_are_skipped_with_a_remark(data, result):
    network = netlab.load(data / "nodes.csv", data / "edges.csv", saved(result), label="team")
    assert known(network) == TRUE
    assert network.remarks[0].startswith("predictions.csv: skipped, as netlab wrote it")


def test_an_output_to_which_the_user_added_a_column_is_an_input(data, result):
    result.to_frame().assign(p_value=0.5).to_csv(data / "out.csv", index=False)
    network = netlab.load(data)
    assert (known(network), network.columns_in_use) == (TRUE, ("age", "p_value"))
    with pytest.raises(NetlabError, match="is an input"):
        netlab.save(netlab.classify(network, "wvrn-rl"), data / "out.csv")


def test_suggestions_are_labels_only_once_a_person_has_answered_them(data, result):
    network, suggested = netlab.load(data), netlab.suggest(result, 2)
    with pytest.raises(NetlabError, match="lists netlab's guesses"):
        with_known(network, saved(suggested))
    assert netlab.load(saved(suggested), data / "edges.csv").label_columns == {}
    answered = with_known(network, saved(suggested.assign(team="green")))
    assert known(*answered) == dict.fromkeys(suggested["id"], "green")


def test_a_users_own_source_and_confidence_are_left_alone():
    text = b"id,label,source,confidence\n1,a,web,0.5\n2,b,mail,0.7\n3,a,web,0.2\n"
    network = netlab.load(File("nodes.csv", text))
    assert (network.labelled.all(), network.columns_in_use) == (True, ("source", "confidence"))


def test_a_report_is_not_a_network(data):
    with pytest.raises(NetlabError, match="is a report that netlab wrote"):
        netlab.load(saved(netlab.score_edges(netlab.load(data))))


def folder_of(path, **tables):
    for name, rows in ({"edges": "source,target a,b b,c c,d d,e"} | tables).items():
        (path / f"{name}.csv").write_text(rows.replace(" ", "\n"))
    return path


def test_a_users_tables_with_netlabs_words_are_inputs(tmp_path):
    network = netlab.load(
        folder_of(
            tmp_path,
            features="id,age a,1 b,2 c,1 d,2 e,1",
            labels="id,label,source a,red,known e,blue,known",
            evidence="id,source,confidence a,curated,1 b,inferred,0.5 c,inferred,0.7",
        )
    )
    assert known(network) == {"a": "red", "e": "blue"}
    assert set(network.attributes) == {"age", "label", "source", "confidence"}
    assert set(network.read_from) == set(tmp_path.resolve().iterdir())


@pytest.mark.parametrize(
    "edges",
    [
        "from,to,source,confidence a,b,inferred,.5 b,c,inferred,.6 c,d,curated,1 d,e,known,1",
        "from,to,label,source,confidence a,b,x,inferred,.5 b,c,x,inferred,.6 c,d,x,known,1 d,e,x,known,1",
        "gene_a,gene_b,source,confidence a,b,inferred,.5 b,c,inferred,.6 c,d,inferred,.7 d,e,inferred,1",
        "gene_a,gene_b,sign,p_up,p_down a,b,up,.9,.1 b,c,up,.6,.4 c,d,down,.3,.7 d,e,up,1,0",
    ],
)
def test_edges_that_were_inferred_elsewhere_are_edges(edges, tmp_path):
    network = netlab.load(folder_of(tmp_path, edges=edges, nodes="id,label a,red e,blue"))
    assert (len(network.edges["link"]), known(network)) == (4, {"a": "red", "e": "blue"})


@pytest.mark.parametrize(
    "nodes",
    [
        "id,label,source a,red,curated b,,inferred e,blue,inferred",
        "id,label,predicted,confidence,gain a,red,red,0.9,0.1 e,blue,red,0.6,0.2",
        "id,label,network,method,accuracy,base_rate a,red,x,m,0.9,0.5 e,blue,y,m,0.8,0.5",
        "id,label,p_red,p_blue a,red,0.3,0.7 e,blue,0.4,0.6",
    ],
)
def test_a_node_table_that_only_resembles_an_output_keeps_everything(nodes, tmp_path):
    network = netlab.load(folder_of(tmp_path, nodes=nodes))
    assert known(network) == {"a": "red", "e": "blue"}
    assert ["id", *network.attributes] == nodes.split()[0].split(",")


def test_a_copy_of_the_predictions_is_no_label_even_by_name(result):
    table = result.to_frame().assign(first_run=result.labels)
    assert known(netlab.load(saved(table), label="first_run")) == TRUE


def test_predictions_merged_with_a_table_that_has_a_source(data, result):
    nodes = pd.read_csv(data / "nodes.csv").assign(source="web")
    network = netlab.load(saved(nodes.merge(result.to_frame(), on="id")))
    assert (network.label, known(network)) == ("team", TRUE)
    assert set(network.attributes) == {"team", "age", "source_x"}


def test_predictions_without_a_source_need_the_users_own_labels(data, result):
    table = result.to_frame().drop(columns="source")
    with pytest.raises(NetlabError, match="column 'label' holds predictions"):
        netlab.load(saved(table))
    network = netlab.load(saved(pd.read_csv(data / "nodes.csv").merge(table)), label="team")
    assert (known(network), network.columns_in_use) == (TRUE, ("age",))


def test_predictions_can_be_adopted_on_purpose(data, result):
    table = result.to_frame()
    assert netlab.load(saved(table[["id", "label"]])).labelled.all()
    table.loc[table["id"] == "n2", "source"] = "known"
    assert known(netlab.load(saved(table))) == TRUE | {"n2": "red"}


@pytest.mark.parametrize(
    ("column", "cell"), [("source", "known"), ("label", "blue"), ("team", "red")]
)
def test_an_output_in_which_the_user_changed_a_cell_is_an_input(column, cell, data, result):
    table = pd.read_excel(io.BytesIO(saved(result, ".xlsx").data), engine="openpyxl")
    table.loc[table["id"] == "n2", column] = cell
    table.to_excel(data / "out.xlsx", sheet_name="netlab", index=False)
    assert (data / "out.xlsx").resolve() in netlab.load(data).read_from


@pytest.mark.parametrize("suffix", [".graphml", ".gexf"])
def test_a_graph_file_keeps_true_labels_that_were_all_predicted_rightly(suffix):
    result = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.5)
    assert result.scores.accuracy == 1
    assert netlab.load(saved(result, suffix)).labelled.all()
