import pytest

NODES = "id,name,team,age\n" + "".join(
    f"n{node},Person {node},{team},{20 + node % 5}\n"
    for node, team in enumerate(["red", "red", "", "", "blue", "blue", "", ""])
)
EDGES = "source,target\nn0,n1\nn1,n2\nn2,n3\nn3,n7\nn4,n5\nn5,n6\nn6,n7\n"


@pytest.fixture
def data(tmp_path):
    """A folder with a network of eight people, of whom four have a team."""
    folder = tmp_path / "data"
    folder.mkdir()
    (folder / "nodes.csv").write_text(NODES)
    (folder / "edges.csv").write_text(EDGES)
    (folder / "netlab.toml").write_text('label = "team"\n')
    return folder
