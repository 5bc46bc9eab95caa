"""Excel workbooks, in which every text is a text cell, whatever it looks like."""

import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date, datetime, time
from io import BytesIO
from itertools import chain
from tempfile import TemporaryDirectory, gettempdir
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from netlab._basics import limits
from netlab._basics.arrays import Ints
from netlab._basics.errors import NetlabError
from netlab.analysis.assessment import assess
from netlab.analysis.flagging import Flagging
from netlab.analysis.rare import rare_class
from netlab.experiment.result import ROWS_WITH_REASONS as _RANKS_WITH_REASONS
from netlab.experiment.result import Result
from netlab.export import columns, table_files
from netlab.graph.originals import Column, ColumnType
from netlab.io.cells import NUMBER
from netlab.io.own_outputs.signatures import REASONS
from netlab.io.saved import RANKING_SHEET, SHEET

ROWS_WITH_REASONS = 20_000

_EXCEL_COLUMNS = 16_384
_EXCEL_DIGITS = 15
_FIRST_EXCEL_DATE = datetime(1900, 3, 1)


def write_predictions(result: Result, stream: BinaryIO, flagging: Flagging | None = None) -> None:
    """The predictions and their reasons, and beside them the user's own columns.

    With a rare class or a list, a second sheet has the ranking, and the workbook opens on it.
    """
    network = columns.network_of(result)
    table = table_files.as_table(result)
    if len(nodes := _in_need_of_reasons(result)):
        table[REASONS] = result.reasons_column(nodes, ROWS_WITH_REASONS).set_axis(nodes)
    own = columns.own_columns(network, with_options=False)
    brought = {*network.originals.types, *columns.measurement_columns(network).values()}
    own = {name: own[name] for name in own if name in brought}
    if (names := columns.name_column(network)).casefold() == "name":
        own.pop(names, None)  # The predictions have it already.
    cells = {
        title: _excel_cells(own[name]) for name, title in columns.names_avoiding(own, table).items()
    }
    sheets = {SHEET: pd.concat([table, pd.DataFrame(cells, table.index)], axis=1)}
    if flagging := flagging or _usual_flagging(result):
        sheets[RANKING_SHEET] = _ranking(result, flagging)
    write_excel(sheets, stream)


def _usual_flagging(result: Result) -> Flagging | None:
    """What Predict and the report flag at first."""
    target = rare_class(result.trial.task)
    if target is None or not result.to_predict.any():
        return None
    return Flagging(target, assess(result).flagged(target))


def _ranking(result: Result, flagging: Flagging) -> pd.DataFrame:
    """The headings name the class, since the other sheet's reasons are for each node's own label."""
    target, size = flagging
    with_reasons = min(max(size, _RANKS_WITH_REASONS), ROWS_WITH_REASONS)
    table = table_files.as_table(result.ranking(target, with_reasons)).drop(columns="source")
    table.insert(0, "rank", np.arange(len(table)) + 1)
    table.insert(table.shape[1] - 1, "flagged", table["rank"] <= size)
    headings = {"probability": f"probability of {target}", REASONS: f"reasons for {target}"}
    return table.rename(columns=headings)


def remarks(result: Result) -> tuple[str, ...]:
    """What a user should be told about the predictions as a workbook."""
    if (inferred := int(result.reasoned.sum())) <= ROWS_WITH_REASONS:
        return ()
    return (
        f"The workbook has reasons for {ROWS_WITH_REASONS:,} of the {inferred:,} inferred nodes: "
        "those of the least often predicted classes, the surest first",
    )


def _in_need_of_reasons(result: Result) -> Ints:
    """The inferred nodes, with the ones first that a reader is likeliest to look up."""
    nodes = np.flatnonzero(result.reasoned)
    codes = result.codes[nodes]
    sureness = result.association.scores if result.association else result.confidence
    return nodes[np.lexsort((-sureness[nodes], np.bincount(codes)[codes]))]


def write_excel(sheets: pd.DataFrame | Mapping[str, pd.DataFrame], stream: BinaryIO) -> None:
    """A table, or several by the names of their sheets."""
    named = {SHEET: sheets} if isinstance(sheets, pd.DataFrame) else sheets
    for table in named.values():
        limits.require_at_most(len(table), table_files.EXCEL_ROWS, "rows in an Excel sheet")
        limits.require_at_most(table.shape[1], _EXCEL_COLUMNS, "columns in an Excel sheet")
    # It is packed in memory, since a half-written zip file complains when it is thrown away.
    packed = BytesIO()
    with _workbook(packed) as book:
        for name, table in named.items():
            _add_sheet(book, name, table)
    stream.write(packed.getbuffer())


@contextmanager
def _workbook(packed: BytesIO) -> Iterator[Any]:
    """A workbook whose rows wait in temporary files, which are removed whatever happens."""
    import xlsxwriter  # It would add about 15 ms to every command that writes no workbook.

    try:
        with TemporaryDirectory(prefix="netlab-", ignore_cleanup_errors=True) as folder:
            book = xlsxwriter.Workbook(packed, {"constant_memory": True, "tmpdir": folder})
            try:
                yield book
                book.close()
            finally:
                for sheet in book.worksheets():
                    with suppress(OSError):
                        sheet.row_data_fh.close()
    except (OSError, xlsxwriter.exceptions.FileCreateError) as error:
        cause = error if isinstance(error, OSError) else error.args[0]
        traceback.clear_frames(cause.__traceback__)  # Closes the zip file while its buffer is open.
        raise NetlabError(
            f"The workbook cannot be put together in {gettempdir()}: {cause.strerror}."
        ) from error


def _add_sheet(book: Any, name: str, table: pd.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    if name == RANKING_SHEET:
        sheet.activate()
    day = book.add_format({"num_format": "yyyy-mm-dd"})
    moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
    sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
    sheet.add_write_handler(date, lambda sheet, *cell: sheet.write_datetime(*cell[:3], day))
    sheet.add_write_handler(datetime, lambda sheet, *cell: sheet.write_datetime(*cell[:3], moment))
    cells = table.astype(object).where(table.notna(), None).itertuples(index=False, name=None)
    for row, values in enumerate(chain([list(table)], cells)):
        if sheet.write_row(row, 0, values):
            raise NetlabError(f"Row {row + 1} has a text that is too long for an Excel cell.")


def _excel_cells(column: Column) -> pd.Series:
    """The cells in the types that Excel has. What it would round or shift stays text."""
    texts = columns.texts(column)
    match column.type:
        case ColumnType.NUMBER:
            return column.cells
        case ColumnType.BOOLEAN:
            return texts.str.lower().map({"true": True, "false": False})
        case ColumnType.DATE:
            # Told no type, pandas would make its own timestamps of them.
            return pd.Series(map(_as_date, texts.fillna("")), dtype=object)
        case ColumnType.INTEGER | ColumnType.MIXED:
            short = texts.str.count(r"\d") <= _EXCEL_DIGITS
            plain = texts.str.fullmatch(NUMBER) & ~texts.str.match(r"\+|-?0\d|.*[eE]")
            if column.type is ColumnType.INTEGER and not (short | texts.isna()).all():
                return texts
            numbers = texts.where(short & plain).astype(float)
            return texts.astype(object).mask(numbers.notna(), numbers)
    return texts


def _as_date(text: str) -> date | str | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return text or None
    if moment.tzinfo or moment < _FIRST_EXCEL_DATE:
        return text
    return moment.date() if moment.time() == time.min else moment
