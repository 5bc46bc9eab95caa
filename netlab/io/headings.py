"""What people call their columns, and which of a file's first rows holds those names."""

import re
from collections.abc import Iterable, Sequence

from netlab.io.shape import Shape

ID = ("id", "nodeid", "node", "vertexid", "vertex", "key")
NAME = ("name", "fullname", "displayname", "title")
LABEL = ("class", "label", "classlabel", "classes", "labels", "target")
REMARK = ("note", "notes", "comment", "comments", "remark", "remarks", "memo", "amount", "date")
WEIGHT = ("weight", "weights", "edgeweight", "strength", "count", "value", "w")
EDGE_TYPE = ("edgetype", "linktype", "kind", "relation", "relationship", "layer", "type")
ENDPOINTS = (
    *(("source", "target"), ("sourceid", "targetid"), ("source", "destination")),
    *(("from", "to"), ("fromid", "toid"), ("fromnode", "tonode"), ("fromnodeid", "tonodeid")),
    *(("src", "dst"), ("src", "dest"), ("origin", "destination"), ("startid", "endid")),
    *(("node1", "node2"), ("id1", "id2"), ("vertex1", "vertex2")),
    *(("citing", "cited"), ("sender", "recipient"), ("sender", "receiver"), ("ego", "alter")),
)
# "Source" and "target" are not among them: most tools call any edge's ends so.
_ONE_WAY = re.compile(r"(?i)from|origin|citing|sender|follower|caller|payer")

TOTAL = ("total", "totals", "grandtotal", "sum")
_COLUMNS = 100
_TITLES = {
    Shape.NODES: "node nodes nodelist vertices label labels classes features",
    Shape.EDGES: "edge edges edgelist link links arcs ties",
}

_NUMERAL = re.compile(r"[+-]?[\d.,]*\d([eE][+-]?\d+)?")
_ID_ENDING = re.compile(
    r".*([ _.-](?i:id)|[a-z:](Id|ID))|(?i:(s|g|u)?u|user|customer|account|person|row|item)(?i:id)"
)

Row = Sequence[str]


def called(names: Iterable[str], words: Sequence[str]) -> list[str]:
    """The names that are one of these words, whatever their case and punctuation; best first."""
    keys = {name: re.sub(r"[\W_]", "", name.casefold()) for name in names}
    return [name for word in words for name, key in keys.items() if key == word]


def endpoint_names(names: Row) -> tuple[str, str] | None:
    """The names of the source and target columns, if two names say so."""
    for words in ENDPOINTS:
        if len(pair := called(names, words)) == 2:
            return pair[0], pair[1]
    # Such as from_account and to_account, which are the same after their first words.
    for source_word, target_word in ENDPOINTS:
        targets = _starting_with(names, target_word)
        for rest, source in _starting_with(names, source_word).items():
            if rest in targets:
                return source, targets[rest]
    return None


def _starting_with(names: Row, word: str) -> dict[str, str]:
    """The names whose first word is ``word``, by the rest of the name."""
    matching = [name for name in names if re.match(rf"(?i){word}[ _.-]", name)]
    return {name[len(word) :].casefold(): name for name in matching}


def shape_in_title(title: str) -> Shape | None:
    """Nodes or edges, if the name of a file or a sheet says just one of them."""
    words = set(re.findall("[a-z]+", title.lower()))
    said = [shape for shape, telling in _TITLES.items() if words & set(telling.split())]
    return said[0] if len(said) == 1 else None


def stem(name: str) -> str:
    """A column's name without what tells it from its fellows: ``friend`` for ``friend_id 2``."""
    return re.sub(r"(?i)( \(column \d+\)|[\W_\d]|id(?![a-z]))+$", "", name) or name


def says_direction(source: str) -> bool:
    """Whether the name of the column of sources says that the edges have a direction."""
    return _ONE_WAY.match(source) is not None


def id_like(names: Row) -> list[str]:
    """The names such as ``id``, and after them those such as ``customer_id``."""
    return [*called(names, ID), *(name for name in names if _ID_ENDING.fullmatch(name))]


def is_numeral(cell: str) -> bool:
    return _NUMERAL.fullmatch(cell) is not None


def is_surely_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row is surely a header: it names an edge's two ends, or a node and its class."""
    named = endpoint_names(row) or (id_like(row) and called(row, LABEL + NAME))
    # "node1,node2" is data if it stands above "node2,node3".
    shapes = {re.sub(r"\d+", "0", cell) for other in below if other != row for cell in other[:2]}
    return bool(named) and not all(re.sub(r"\d+", "0", cell) in shapes for cell in row[:2])


def looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether a table's first row is a header: it uses a role's name, or is unlike the rest."""
    if (
        len(row) > 2
        and not row[0]
        and all(row[1:])
        and [other[0] for other in below[:2]] in (["0", "1"], ["1", "2"])
    ):
        return True  # R and pandas number the rows, and leave that column's name blank.
    seen = {cell for other in below if other != row for cell in other}
    fresh = [cell for cell in row if cell and cell not in seen]
    if called(fresh, ID + LABEL) or called(fresh, NAME + WEIGHT[:3] + EDGE_TYPE[:2]):
        return True
    columns = [
        [other[place] for other in below if place < len(other) and other[place]]
        for place in range(min(len(row), _COLUMNS))
    ]
    if any(map(is_numeral, row)):
        years = [int(cell) for cell in row if re.fullmatch(r"(19|20)\d\d", cell)]
        return (
            not is_numeral(row[0])
            and len(years) > 2
            and years == sorted(set(years))
            and len(fresh) == len(row)
        )
    above_numbers = sum(
        bool(cell and column) and all(map(is_numeral, column))
        for cell, column in zip(row, columns, strict=False)
        if cell.upper() != "NA"
    )
    if seen & set(filter(None, row)):
        return above_numbers > 1
    if id_like(row) and not any(id_like(other[:2]) for other in below):
        return True
    categories = sum(
        cell not in column and 10 * len(set(column)) <= len(column) > 0
        for cell, column in zip(row, columns, strict=False)
    )
    return any(map(_stands_out, row, columns)) or categories > 1


def _stands_out(cell: str, column: Row) -> bool:
    """Whether a cell is unlike the column below it, as a word above numbers is."""

    def has_digit(text: str) -> bool:
        return any(map(str.isdigit, text))

    if not cell or len(column) < 2:
        return False
    return all(map(is_numeral, column)) or (all(map(has_digit, column)) and not has_digit(cell))
