"""Matrix Market, MATLAB, NumPy's archives and Parquet."""

import io
import shutil

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import savemat

import netlab
from netlab import NetlabError, Network
from netlab.io import File
from netlab.io.formats.registry import read_tables
from netlab.io.options import Options

RING = np.roll(np.eye(6), 1, axis=1)
Y = np.array([0, 0, -1, 1, 1, -1])
X = np.arange(18).reshape(6, 3) % 5 / 2


def saved(write, *arguments, **options):
    stream = io.BytesIO()
    write(stream, *arguments, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "%%MatrixMarket matrix coordinate real general\n% Why\n3 3 2\n1 2 1\n2 3 1e0\n",
        "%MatrixMarket matrix coordinate pattern general \r\n3 3 2\r\n1 2\r\n2 3\r\n\r\n",
        "%%MatrixMarket matrix coordinate integer general\n% 3 3 2\n1 2\n2 3",
        "3 3 2\n1 2\n2 3\n",
        "%%MatrixMarket matrix array real general\n3 3\n0\n0\n0\n1\n0\n0\n0\n1\n0\n",
    ],
)
def test_matrix_market_with_a_sound_or_a_malformed_banner(text, load, links):
    assert links(load(files={"g.mtx": text})) == {("1", "2"): 1, ("2", "3"): 1}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("3 3 2\n1 2\n", "line 2: it declares 2 entries, and has 1"),
        ("3 3 1\n1 9\n", "line 3: it is damaged"),
        ("1 2\n2 3\n", "end its name in .edges"),
        ("3 2 1\n1 2\n", "set two_kinds"),
        ("30000000 30000000 0\n", "20,000,000 nodes"),
        ("9 9 999999999999\n", "100,000,000 edges"),
    ],
)
def test_a_fault_in_a_matrix_market_file_is_named(body, message, load):
    with pytest.raises(NetlabError, match=message):
        load(files={"g.mtx": f"%%MatrixMarket matrix coordinate pattern general\n{body}"})


@pytest.mark.parametrize(
    "variables",
    [
        {"W": RING, "truth": Y, "fea": X, "train_idx": [1, 2]},
        {"W": sparse.csc_array(RING), "label": Y[:, None] * 1.0, "F": sparse.csc_array(X.T)},
        {"Problem": {"A": sparse.csc_array(RING), "aux": {"c": Y[:, None] == [0, 1], "F": X}}},
    ],
)
def test_matlab_s_variables_are_known_by_their_content(variables, load, labels, links):
    network = load(files={"g.mat": saved(savemat, variables, do_compression=True)})
    assert labels(network) == {"1": 0, "2": 0, "3": None, "4": 1, "5": 1, "6": None}
    assert (len(links(network)), links(network)["6", "1"]) == (6, 1)
    assert (network.features.values.toarray() == X).all()


def test_each_square_matrix_is_an_edge_type(load):
    variables = {"net_a": RING, "net_b": RING.T, "features": np.eye(6), "confusion": np.eye(2)}
    network = load(files={"g.mat": saved(savemat, variables)})
    assert (list(network.edges), len(network.features.names)) == (["net_a", "net_b"], 6)


def test_facebook_100_s_codes_are_named_and_0_is_unknown(load, labels):
    codes = np.ones((6, 7), np.uint16)
    codes[:, 5] = [2008, 2008, 0, 2009, 2009, 2009]
    network = load(files={"g.mat": saved(savemat, {"A": RING, "local_info": codes})}, label="year")
    assert list(labels(network).values()) == [2008, 2008, None, 2009, 2009, 2009]


def test_a_matlab_file_that_is_no_network_says_why(load):
    with pytest.raises(NetlabError, match=r"no square matrix.*X \(6 × 3\)"):
        load(files={"g.mat": saved(savemat, {"X": X})})


def test_a_node_with_several_labels_has_none(load):
    flags = np.array([[1, 0], [1, 1], [0, 1], [0, 1], [0, 0], [1, 0]])
    network = load(files={"g.mat": saved(savemat, {"A": RING, "group": flags})})
    assert network.labels.codes.tolist() == [0, -1, 1, 1, -1, 0]
    assert "1 node with several labels" in " ".join(network.remarks)


def test_a_file_that_crashes_scipy_s_reader_is_refused(load):
    data = bytearray(saved(savemat, {"A": RING}))
    data[176] = 0  # The type of the matrix's numbers.
    with pytest.raises(NetlabError, match="damaged"):
        load(files={"g.mat": bytes(data)})


@pytest.mark.parametrize("y", [Y, Y[:, None], np.where(Y < 0, np.nan, Y)])
@pytest.mark.parametrize("edges", [{"edge_index": np.nonzero(RING)}, {"A": RING}])
def test_integer_labels_in_npz_stay_integers_and_minus_one_is_unknown(y, edges, load):
    network = load(files={"g.npz": saved(np.savez, y=y, **edges)})
    assert network.classes == (0, 1)
    assert (netlab.classify(network, "wvrn-rl").labels == Y).tolist() == (Y >= 0).tolist()


@pytest.mark.parametrize("layout", ["csr", "csc", "coo"])
def test_a_matrix_that_scipy_saved(layout, load, links):
    matrix = sparse.coo_array(([2.0], ([0], [1])), shape=(3, 3)).asformat(layout)
    data = saved(sparse.save_npz, matrix)
    network = load(files={"g.npz": data})
    assert (list(network.ids), links(network)) == (["0", "1", "2"], {("0", "1"): 2})
    (edges,) = read_tables(File("g.npz", data), Options())
    assert (edges.roster.to_pylist(), edges.numbered) == (["1", "2", "3"], True)


BIG = [2**60 + 1, 2**60 + 2, 2**60 + 3]


def test_64_bit_ids_beside_a_null_are_exact_or_refused(load, links):
    edges = pd.DataFrame({"source": BIG[:2], "target": pd.array([BIG[2], None], "Int64")})
    nodes = pd.DataFrame({"id": BIG})
    stored = load(files={"edges.parquet": edges.to_parquet()})
    for network in (stored, Network.from_pandas(nodes, edges)):
        assert (len(network), links(network)) == (3, {(str(BIG[0]), str(BIG[2])): 1})
    with pytest.raises(NetlabError, match=r"'target' holds floats.*'Int64'"):
        Network.from_pandas(nodes, edges.astype({"target": float}))


@pytest.mark.parametrize("partitions", [None, ["year"]])
@pytest.mark.parametrize("given", ["itself", "its folder", "an archive"])
def test_a_folder_of_parts_is_one_table(given, partitions, tmp_path, links):
    folder = tmp_path / "net" / "calls"
    folder.mkdir(parents=True)
    (folder / "_SUCCESS").touch()
    edges = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"], "year": [2020, 2021]})
    if partitions:
        edges.to_parquet(folder, partition_cols=partitions)
    else:
        for row in range(2):
            edges[row : row + 1].to_parquet(folder / f"part-0000{row}.snappy.parquet")
    archive = shutil.make_archive(tmp_path / "all", "gztar", folder.parent)
    source = {"itself": folder, "its folder": folder.parent, "an archive": archive}[given]
    (table,) = netlab.io.read(source).edges
    assert (table.title, table.cells["year"].to_pylist()) == ("calls", ["2020", "2021"])
    network = netlab.load(source)
    assert links(network, "link") == {("a", "b"): 1, ("b", "c"): 1}
    assert len(network.read_from) == (1 if given == "an archive" else 2)
