"""One CSV, TSV or space-separated file as a table."""

import csv
import re
from dataclasses import replace
from io import StringIO
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from netlab._basics import limits
from netlab._basics.errors import NetlabError, counted, listing
from netlab.io import cells, headings
from netlab.io.files import File
from netlab.io.formats.decoding import decode
from netlab.io.formats.text_layout import COMMENT_MARKS, Layout, find_delimiter, find_layout
from netlab.io.options import Options
from netlab.io.tables import Table, position_name

_HEAD_LINES = 200
_HEAD_CHARACTERS = 2**20
_END_MARK = "\x00"

csv.field_size_limit(2**31 - 1)  # By default, Python refuses a cell of over 131,072 characters.


def read(file: File, options: Options) -> list[Table]:
    """The file's one table, with the file's stem as its title."""
    return [read_table(file, options, lists=True)]


def read_table(file: File, options: Options, *, lists: bool = False) -> Table:
    """The file's rows, without its title, comments and empty rows.

    With ``lists``, lines of many lengths are no fault, and give a table of lists.
    """
    lines = file.data.count(b"\n")
    limits.require_at_most(lines - 1, limits.EDGES, "rows")
    limits.require_memory(8 * len(file.data) + 120 * lines, f"Reading {file.name}")
    text = decode(file, options.encoding)
    text, implied = _as_plain_table(text)
    delimiter = options.delimiter or implied or find_delimiter(file, _head(text))
    text = _unpadded(text, delimiter)
    try:
        layout = find_layout(_head(text), delimiter, options.header)
        parse = _parse_lists if lists and layout.lists else _parse
        table = parse(file.name, text, delimiter, layout)
    except (csv.Error, pa.ArrowInvalid) as error:
        raise NetlabError(f"{file.name} is not a table, or a quote is never closed.") from error
    two_kinds = text.startswith("% bip ")  # So KONECT says.
    decimal = options.decimal or layout.decimal
    table = replace(table, title=file.stem, decimal=decimal, two_kinds=two_kinds)
    if layout.title:
        skipped = counted(len(layout.title), "line")
        table = table.noting(f"{skipped} above the table skipped: {listing(layout.title, most=3)}")
    table = _without_empty_rows(table)
    quoted = _quoted_marks(text, delimiter)
    tagged = _without_comments(table, quoted, tags=True)
    if layout.header is not None or len(
        untagged := _without_comments(table, quoted, tags=False)
    ) == len(tagged):
        return _tidied(tagged, layout)
    return replace(_tidied(untagged, layout), with_tags=_tidied(tagged, layout))


def first_lines(file: File, options: Options) -> list[str]:
    """The first lines that are not blank, without outer spaces."""
    return list(filter(None, map(str.strip, _head(decode(file, options.encoding)))))


def _tidied(table: Table, layout: Layout) -> Table:
    table = _with_header(table, layout)
    table = _without_total(table)
    table = _without_repeated_header(table)
    return replace(table, cells=pa.table([*map(cells.unguard, table.cells.columns)], table.names))


def _as_plain_table(text: str) -> tuple[str, str | None]:
    """The plain table in what networkx or psql print, or in ``a: b, c``, and any certain separator."""
    if re.search(r"^\S+ \S+ \{.*\}$", text[:1000], re.MULTILINE):
        return re.sub(r" \{(?:.*'weight':( [^,}]+))?.*\}$", r"\1", text, flags=re.MULTILINE), " "
    lines = text[:1000].split("\n")[:-1]
    if len(lines) > 1 and all(re.match(r"[^:,;\t]+:( [^:]*)?$", line) for line in lines):
        mark = "," if any("," in line for line in lines) else " "
        return re.sub(r":( |$)", mark, text, flags=re.MULTILINE), mark
    if re.match(r".*\n-+(\+-+)+\n", text):
        return re.sub(r"^(-+(\+-+)+|\(\d+ rows?\))$", "", text, flags=re.MULTILINE), "|"
    return text, None


def _head(text: str) -> list[str]:
    return list(islice(StringIO(text[:_HEAD_CHARACTERS]), _HEAD_LINES))


def _unpadded(text: str, delimiter: str) -> str:
    """Take out the padding that Arrow would read as cells, or that would hide a quote from it."""
    if delimiter != " ":
        padded = any(
            line.count(delimiter) == line.count(f"{delimiter} ") > 0 for line in _head(text)[:1]
        )
        return text.replace(f'{delimiter} "', f'{delimiter}"') if padded else text
    text = text.replace("\t", " ")
    while "  " in text:
        text = text.replace("  ", " ")
    return text.replace("\n ", "\n").replace(" \n", "\n").strip(" ")


def _parse(name: str, text: str, delimiter: str, layout: Layout) -> Table:
    """Every record below the header. Arrow hands back the few that have another width."""
    ragged: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    names = [position_name(position) for position in range(layout.width)]
    body = "".join(text.split("\n", layout.skipped)[layout.skipped :])
    # A quote that is never closed swallows the rest of the file, and so this last line too.
    regular = pyarrow.csv.read_csv(
        pa.BufferReader(f"{body}\n{_END_MARK}{delimiter * (layout.width - 1)}\n".encode()),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=2**24),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    split = {
        record: next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        for record, line in ragged.items()
    }
    records = _with_rows(regular, split)

    def locate(row: int) -> str:
        above = records.slice(0, row).columns
        breaks = sum(pc.sum(pc.count_substring(column, "\n")).as_py() or 0 for column in above)
        return f"{name}, line {layout.skipped + row + breaks + 1}"

    table = Table(name, records.slice(0, len(records) - 1), locate, headed=False)
    if records[0][-1].as_py() != _END_MARK:
        table.fail(len(table), "a quote is never closed")
    if len(table) < body.count("\n"):
        _require_paired_quotes(name, body, delimiter, layout.skipped)
    for record, row in split.items():
        if "".join(row[layout.width :]).strip() and not row[0].startswith(COMMENT_MARKS):
            if len(split) > len(table) / 4 + 2 and (delimiter == " " or layout.width == 1):
                table.fail(record, "this is no table, as its lines differ in length")
            table.fail(record, _too_many(len(row), layout.width))
    return table


def _parse_lists(name: str, text: str, delimiter: str, layout: Layout) -> Table:
    """Each line's first cell, and the rest of it. Padding every line to the longest could fill memory."""
    lines = csv.reader(
        text.split("\n")[layout.skipped :], delimiter=delimiter, skipinitialspace=True
    )
    pairs = [(row[0], "\t".join(row[1:])) if row else ("", "") for row in lines]
    columns = [pa.array(column, pa.string()) for column in zip(*pairs, strict=True)]
    table = pa.table(columns, [position_name(0), position_name(1)])
    return Table(
        name,
        table,
        lambda row: f"{name}, line {layout.skipped + row + 1}",
        headed=False,
        lists=True,
    )


def _require_paired_quotes(name: str, body: str, delimiter: str, skipped: int) -> None:
    """Arrow lets one stray quote close another, which would swallow the rows between them."""
    reader = csv.reader(StringIO(body), delimiter=delimiter, strict=True)
    start = 0
    while True:
        try:
            if next(reader, None) is None:
                return
        except csv.Error:
            if reader.line_num > start + 1:
                raise NetlabError(
                    f"{name}, line {skipped + start + 1}: a quote is not closed where its cell ends."
                ) from None
        start = reader.line_num


def _with_rows(regular: pa.Table, rows: dict[int, list[str]]) -> pa.Table:
    """Put the ragged rows back in their places, with null for the cells that they lack."""
    if not rows:
        return regular
    columns = [
        pa.array([row[place] if place < len(row) else None for row in rows.values()], pa.string())
        for place in range(regular.num_columns)
    ]
    places = np.array(list(rows)) - np.arange(len(rows))
    order = np.insert(np.arange(len(regular)), places, len(regular) + np.arange(len(rows)))
    return pa.concat_tables([regular, pa.table(columns, regular.column_names)]).take(order)


def _too_many(found: int, expected: int) -> str:
    return (
        f"{found} cells, where the table has {counted(expected, 'column')}. "
        "A cell that holds the separator needs quotes around it"
    )


def _without_empty_rows(table: Table) -> Table:
    kept = cells.filled(table.text(table.names[0]))
    if len(table.names) == 1:  # Among labels, one a line, an empty line is a node with none.
        return table.where(np.cumsum(kept[::-1])[::-1] > 0)
    rest = table.where(~kept)
    kept[~kept] = np.any([cells.filled(rest.text(name)) for name in rest.names], axis=0)
    return table.where(kept)


def _quoted_marks(text: str, delimiter: str) -> list[str]:
    """First cells that look like comments, but are in quotes although they need none."""
    starts = rf'\n"([#%][^"\n{re.escape(delimiter)}]*)"{re.escape(delimiter)}'
    return re.findall(starts, text) if '\n"#' in text or '\n"%' in text else []


def _without_comments(table: Table, quoted: list[str], *, tags: bool) -> Table:
    """Drop comments. With ``tags``, a full row that starts like ``#python`` or is quoted is data."""
    first = table.text(table.names[0])
    marked = np.any(
        [pc.starts_with(first, mark).fill_null(False) for mark in COMMENT_MARKS], axis=0
    )
    if tags and marked.any():
        full = cells.matches(first, r"[#%][\pL\pN]\S*") & cells.filled(table.cells.columns[-1])
        if full.any():
            table = table.noting(
                f"{counted(int(full.sum()), 'row')} starting with # or % read as data; "
                "a space after the mark makes a comment"
            )
        marked &= ~full & ~np.asarray(pc.is_in(first, pa.array(quoted, pa.string())))
    if marked.any():
        table = table.noting(f"{counted(int(marked.sum()), 'comment line')} skipped")
    return table.where(~marked)


def _with_header(table: Table, layout: Layout) -> Table:
    """Name the columns, and drop the unnamed empty ones that spare separators leave."""
    header = list(layout.header or ())
    width = len(table.names)
    while width > 1 and not table.lists and not any(header[width - 1 :]):
        used = cells.filled(table.text(table.names[width - 1]))
        if used.any():
            if header and width > len(header):
                table.fail(int(used.argmax()), _too_many(width, len(header)))
            break
        width -= 1
    table = replace(table, cells=table.cells.select(range(width)))
    return table.named(header[:width]) if header else table


def _without_total(table: Table) -> Table:
    """Drop a spreadsheet's last row if it is ``Total``, blanks and sums."""
    if not len(table):
        return table
    word, *rest = table.row(-1)
    sums = [cell for cell in rest if cell]
    is_total = headings.called([word], headings.TOTAL)
    if is_total and 0 < len(sums) < len(rest) and all(map(headings.is_numeral, sums)):
        return table.where(np.arange(len(table)) < len(table) - 1).noting("row of totals skipped")
    return table


def _without_repeated_header(table: Table) -> Table:
    """Files that were joined end to end have their header several times."""
    same = [
        np.asarray(pc.equal(table.cells[name], name).fill_null(False)) for name in table.names[:2]
    ]
    repeated = np.all(same, axis=0)
    if repeats := int(repeated.sum()):
        return table.where(~repeated).noting(f"{counted(repeats, 'repeat')} of the header skipped")
    return table
