"""How a delimited text file is laid out, judged from its first lines."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import mode

import clevercsv

from netlab._basics.errors import NetlabError
from netlab.io import headings
from netlab.io.files import File
from netlab.io.headings import Row

COMMENT_MARKS = ("#", "%", "```")
_SNIFFED_CHARACTERS = 3_000
_ROWS = 60
_TITLE_ROWS = 20
_LONG_CELL = re.compile(r'(?<![^,;\t|])(?:"[^"]{2000,}"|(?![\d.eE+\- NA]{200})[^,;\t|"\n]{2000,})')
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,]\d{3})")


@dataclass(frozen=True)
class Layout:
    """``skipped`` lines stand above the data: comments, the ``title`` and the ``header``.

    With ``lists``, there is no header and the lines differ too much in length to be a table.
    """

    skipped: int
    title: tuple[str, ...]
    header: Row | None
    width: int
    decimal: str | None
    lists: bool = False


@dataclass(frozen=True)
class _Record:
    cells: Row
    start: int
    end: int

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def comment(self) -> bool:
        return self.cells[0].startswith(COMMENT_MARKS)

    @property
    def tagged(self) -> bool:
        return self.comment and self.cells[0][1:2].isalnum()


def find_delimiter(file: File, lines: Sequence[str]) -> str:
    """A comma, semicolon, tab, bar or space."""
    data = [line for line in lines if line.strip() and not line.startswith(COMMENT_MARKS)]
    data = data or [line for line in lines if line[1:2].isalnum()]
    data = [_LONG_CELL.sub("x", line) for line in data[:_ROWS]]
    if len(data) > 2 and not any(re.search(r"[,;|]|\S\s+\S", line) for line in data[1:]):
        return next((mark for mark in "\t;|" if mark in data[0]), ",")  # A header may have spaces.
    sample = data[:12]
    while len(sample) < min(len(data), _ROWS) and sum(map(len, sample)) < _SNIFFED_CHARACTERS:
        sample.append(data[len(sample)])
    for mark in "\t;":  # Commas inside cells, as in vectors, may outnumber the separators.
        widths = set(map(len, csv.reader(sample, delimiter=mark)))
        if len(sample) > 1 and len(widths) == 1 and widths != {1}:
            return mark
    # Only the double quote quotes, and nothing escapes. The detector would try these marks too.
    text = re.sub(r"['~\\/@#%]", "_", "".join(sample))
    dialect = clevercsv.Detector().detect(text, delimiters=list(",;\t| "))
    if dialect is None and sample:
        raise NetlabError(f"{file.name}: the columns' separator is unclear. Set the delimiter.")
    return (dialect and dialect.delimiter) or ","


def find_layout(lines: Sequence[str], delimiter: str, header: bool | None) -> Layout:
    """Where the data starts, and under which names. ``header`` says if there is one, if known."""
    records = _records(lines, delimiter)
    rows = [record for record in records if not record.comment]
    if not rows:
        tagged = [record.cells for record in records if record.tagged]
        return Layout(0, (), None, _width(tagged), None)
    first, heading = _heading(records, rows, lines, delimiter, header)
    names = heading.cells if heading else None
    above = heading or (rows[first - 1] if first else None)
    skipped = above.end if above else 0
    body = [row.cells for row in rows if row.start >= skipped]
    return Layout(
        skipped=skipped,
        title=tuple(" ".join(row.cells).strip() for row in rows[:first]),
        header=names,
        width=max(_width(body), len(names or ())),
        decimal=_decimal_mark([cell for row in body for cell in row[:_ROWS]], delimiter),
        lists=names is None and _are_lists(body),
    )


def _heading(
    records: Sequence[_Record],
    rows: Sequence[_Record],
    lines: Sequence[str],
    delimiter: str,
    header: bool | None,
) -> tuple[int, _Record | None]:
    """How many of the ``rows`` are a title, and the record that names the columns, if one does."""
    first, headed = _first_row(rows, header)
    if header is False:
        return first, None
    if _lacks_a_name(rows[first:], lines, delimiter):
        return first, replace(rows[first], cells=["", *rows[first].cells])
    # Told only that there is a header, look for it behind a comment mark too.
    comments = [each for each in records if each.comment and each.end <= rows[first].start]
    if comments and (
        not headed or (header and comments[-1].tagged and not _first_row(rows, None)[1])
    ):
        body = [row.cells for row in rows[first:]]
        if names := _commented_header(comments[-1], body, header or delimiter != " "):
            return first, replace(comments[-1], cells=names)
    return first, rows[first] if headed else None


def _records(lines: Sequence[str], delimiter: str) -> list[_Record]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    records = []
    start = 0
    for cells in reader:
        records.append(_Record([cell.strip() for cell in cells], start, reader.line_num))
        start = reader.line_num
    return [record for record in records if record.filled]


def _first_row(rows: Sequence[_Record], header: bool | None) -> tuple[int, bool]:
    """The first row after any title, and whether it is a header."""
    cells = [row.cells for row in rows[:_ROWS]]
    if header is not False:
        for place, row in enumerate(cells[:_TITLE_ROWS]):
            if headings.is_surely_header(row, cells[place + 1 :]):
                return place, True
    first = _title_rows(rows[:_ROWS]) or int(_starts_with_sizes(cells))
    if header is None:
        header = headings.looks_like_header(cells[first], cells[first + 1 :])
    return first, header


def _starts_with_sizes(rows: Sequence[Row]) -> bool:
    """Whether a first line gives counts or a name, as many programs write above an even table."""
    first, *rest = rows
    if len(rest) < 4 or len(widths := set(map(len, rest))) > 1 or len(first) in widths:
        return False
    counts = any(map(headings.is_numeral, first))
    if len(first) == 1:
        return counts or headings.is_numeral(rest[0][0])
    return counts and (len(first) > len(rest[0]) or headings.looks_like_header(rest[0], rest[1:]))


def _title_rows(rows: Sequence[_Record]) -> int:
    """How many of the first rows are a title.

    A title is prose, of another shape than the table, and set apart by a gap or by its spaces.
    """
    usual = mode(row.filled for row in reversed(rows))
    width = mode(len(row.cells) for row in reversed(rows))  # Most rows may have a blank.
    spaced_ids = any(" " in row.cells[0] for row in rows if row.filled == usual)
    count = 0
    for place, (row, after) in enumerate(pairwise(rows[:_TITLE_ROWS])):
        prose = re.search(r"\w[ :=]", " ".join(row.cells).strip())
        lone = row.filled == 1 and not headings.called(row.cells, headings.ID)
        if (
            lone
            and after.filled >= max(2, usual)
            and headings.looks_like_header(after.cells, [r.cells for r in rows[place + 2 :]])
        ):
            return place + 1  # Whatever stands alone above a header is a title.
        if not prose or row.filled in (usual, width) or after is rows[-1]:
            break
        if after.start > row.end or (row.filled == 1 and not spaced_ids):
            count = place + 1
    return count


def _commented_header(line: _Record, body: Sequence[Row], likely: bool) -> Row | None:
    """A header behind a comment mark. With no space after the mark, one is ``likely``."""
    names = [line.cells[0].lstrip("#% "), *line.cells[1:]]
    if len(names) != len(body[0]):
        return None
    fresh = not any(set(line.cells) & set(row) or row[0].startswith("#") for row in body)
    worded = not any(map(headings.is_numeral, names))
    unlike = (likely and fresh) or headings.looks_like_header(names, body)
    tagged = line.tagged and worded and unlike
    return names if tagged or headings.is_surely_header(names, body[:_ROWS]) else None


def _lacks_a_name(rows: Sequence[_Record], lines: Sequence[str], delimiter: str) -> bool:
    """Whether the first row is a header with no name for the column of row names, as R writes it."""
    header, *body = [row.cells for row in rows]
    names = [row[0] for row in body]
    if len(set(names)) < max(2, len(body)) or any(len(row) != len(header) + 1 for row in body):
        return False
    if all(lines[row.start].startswith('"') for row in rows[:2]):
        return True
    # Without quotes, a spare cell in every row may as well be a weight that has no name.
    counted = names == [str(row + 1) for row in range(len(names))]
    named = headings.id_like(header[:1]) or headings.endpoint_names(header)
    headed = headings.looks_like_header(header, [row[1:] for row in body]) and (
        counted or not named
    )
    return delimiter in " \t" and (headed or list(header[: len(names)]) == names)


def _are_lists(body: Sequence[Row]) -> bool:
    lengths = [len(row) for row in body]
    irregular = lengths.count(mode(lengths)) <= 0.8 * len(body)
    return irregular and (len(set(lengths) - {1}) > 2 or max(lengths) > _width(body))


def _width(body: Sequence[Row]) -> int:
    """The usual number of cells, or more where only some rows end in a weight."""
    usual = mode([len(row) for row in body if len(row) > 1] or [1])
    return max([usual, *(len(row) for row in body if headings.is_numeral(row[-1]))])


def _decimal_mark(cells: Row, delimiter: str) -> str | None:
    """The mark of the fractions that cannot be thousands. Semicolons imply a decimal comma."""
    numerals = [cell for cell in cells if re.fullmatch(r"[+-]?\d*[.,]\d+", cell)]
    sure = [cell for cell in numerals if not _GROUPED.fullmatch(cell)]
    if any("," in cell for cell in (numerals if delimiter == ";" else sure)):
        return ","
    return "." if sure else None
