import pytest

import netlab
from netlab.server import launch


@pytest.fixture
def files(tmp_path):
    nodes, edges = tmp_path / "nodes.csv", tmp_path / "edges.csv"
    nodes.write_text('id,team\n@ann,=red\n007,blue\n"x, y",\nalone,\n')
    edges.write_text('source,target,weight\n@ann,"x, y",3\n007,"x, y",1\n')
    return nodes, edges


def test_classify_prints_exact_text_and_keeps_remarks_out_of_the_table(run, files):
    done = run("classify", *files, "--method", "wvrn-ic")
    assert done.status == 0
    assert list(done.table()) == ["id", "label", "source", "confidence", "p_=red", "p_blue"]
    assert done.table().to_numpy().tolist() == [
        ["@ann", "=red", "known", 1, 1, 0],
        ["007", "blue", "known", 1, 0, 1],
        ["x, y", "=red", "inferred", 0.75, 0.75, 0.25],
        ["alone", "=red", "no evidence", 0.5, 0.5, 0.5],
    ]
    assert "1 node had no evidence" in done.err


def test_a_file_is_guarded_against_formulas_and_reads_back_unchanged(run, files, tmp_path):
    done = run("classify", *files, "-o", tmp_path / "out.csv")
    assert (done.out, "apostrophe" in done.err) == ("", True)
    assert "'@ann" in (tmp_path / "out.csv").read_text()
    again = netlab.load(tmp_path / "out.csv", files[1], label="label")
    assert (list(again.ids), again.classes) == (["@ann", "007", "x, y", "alone"], ("=red", "blue"))


def test_options_give_what_python_gives(run):
    words = (
        "citations --method cdrn-rl --ratio 0.2 --seed 3 --set similarity=l1 --set link-noise=0.1"
    )
    table = run("classify", *words.split(), "--edges", "cites,same author").table()
    settings = {"similarity": "l1", "link_noise": 0.1, "edges": ["cites", "same author"]}
    result = netlab.classify(netlab.load("citations"), "cdrn-rl", ratio=0.2, seed=3, **settings)
    assert table["confidence"].tolist() == pytest.approx(result.confidence, abs=1e-7)


def test_a_known_file_decides_which_labels_are_seen(run, tmp_path):
    (tmp_path / "known.csv").write_text("0,Mr. Hi\n33,Officer\n")
    table = run("classify", "karate", "--known", tmp_path / "known.csv").table()
    assert table.query("source == 'known'")["id"].tolist() == ["0", "33"]


def test_homophily_has_a_row_for_each_edge_type(run, files):
    table = run("homophily", "department").table().set_index("edge_type")
    assert table.at["hyperlink", "a_e"] < 0 < table.at["cocite", "a_e"]
    assert run("homophily", *files).table().at[0, "a_e"] == "undefined"


def test_datasets_lists_samples_and_benchmarks(run):
    assert {"karate", "cora", "netkit/texas"} < set(run("datasets").table()["name"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("classify nowhere.csv", "nowhere.csv"),
        ("classify karate --method magic", "no method 'magic'"),
        ("classify karate --ratio 7", "ratio cannot be 7"),
        ("classify karate --set decay", "NAME=VALUE"),
        ("classify karate --set progress=1", "no setting 'progress'"),
        ("classify karate -o /no/such/folder/out.csv", "cannot be written"),
        ("homophily karate --label nothing", "nothing"),
        ("nowhere.csv --no-browser", "nowhere.csv"),
    ],
)
def test_bad_input_ends_in_one_message_and_status_2(run, words, message):
    done = run(*words.split())
    assert (done.status, done.out) == (2, "")
    assert message in done.err.splitlines()[-1]


def test_with_no_command_the_app_opens_on_the_files_on_loopback(run, files, monkeypatch):
    served = []
    monkeypatch.setattr(launch, "serve", lambda *address, browser: served.append(address))
    run(*files, "--seed", "4")
    ((opening, host, port),) = served
    assert (host, port) == ("127.0.0.1", None)
    assert (len(opening.network), opening.query) == (4, {"data": "files", "seed": "4"})


def test_an_input_is_never_overwritten(run, files):
    before = files[0].read_text()
    assert (run("classify", *files, "-o", files[0]).status, files[0].read_text()) == (2, before)


def test_labels_that_a_known_file_replaces_are_reported(run, tmp_path):
    (tmp_path / "known.csv").write_text("0,Foo\n33,Bar\n")
    assert (
        "2 labels of the network's replaced"
        in run("classify", "karate", "--known", tmp_path / "known.csv").err
    )
