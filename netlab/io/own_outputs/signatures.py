"""What netlab's own files look like, and which tables are its listings and reports."""

import codecs
import re
import zipfile
from contextlib import suppress
from io import BytesIO

import pyarrow as pa
import pyarrow.parquet

from netlab.io import cells
from netlab.io.files import File
from netlab.io.options import Options
from netlab.io.saved import NETLAB_PREFIX, SHEET
from netlab.io.tables import Table
from netlab.settings import Settings

REASONS = "reasons"
"""The column of reasons, in a workbook or a ranking. They give the predictions away."""

_REASON = r"(?s).*(labelled n(ode|eighbour)|listed as |No single fact stands out).*"

_HEAD_BYTES = 2**20

# The headers of suggestions, rankings and contradicted labels.
_LISTING = (
    "id,(name,)?"
    "((predicted,confidence|rank),gain|(probability|score),source"
    "|label,p_label,suggested,p_suggested),"
)
# The headers of edge scores, studies and the list of data sets.
_REPORT = (
    "edge_type,edges,coverage,a_e,a_n,loo_accuracy,base_rate,loo_error_reduction,"
    "((edge_homophily|node_homophily|class_insensitive_homophily|(p_)?adjusted_homophily"
    "|(p_)?label_informativeness|pattern),)*"
    r"|network,(\w+,)*method,accuracy,base_rate,error_reduction,balanced_accuracy,macro_f1,auc,"
    "(average_precision,)?tested,known,no_evidence,iterations,(seconds,)?error,"
    f"(({'|'.join(Settings.model_fields)}|max_iterations|chosen_edges),)*"
    "|name,title,bundled,available,description,credit,"
)
_NUMBER = cells.NUMBER.replace(r"\.", "[.,]")
_SHARE = r"0([.,]\d*)?|1([.,]0*)?|\d([.,]\d*)?[eE]-\d+"
_CELLS = {
    **dict.fromkeys(("confidence", "probability", "p_label", "p_suggested"), _SHARE),
    **dict.fromkeys(("gain", "base_rate"), f"{_NUMBER}|undefined"),
    "source": "inferred|no evidence|ranked",
    "bundled": "(?i)true|false",
}
# Every output has one of these in its header.
_TELLTALE_COLUMNS = (
    "source,confidence,p_|(confidence|rank),gain|probability,source|suggested,p_suggested"
    "|score,source|source,rank,score|accuracy,base_rate|bundled,available"
)


def listing_columns(table: Table) -> list[str]:
    """The columns that netlab wrote, if the table is its list of nodes to look at."""
    written = _leading_columns(table, _LISTING)
    written = written and [*written, *reason_columns(table, blank=True)]
    # The app's ranking ends with the flags, which are guesses too.
    flagged = [*written, "flagged"]
    return flagged if REASONS in written and table.names[: len(flagged)] == flagged else written


def reason_columns(table: Table, *, blank: bool = False) -> list[str]:
    """The column of netlab's reasons, if there is one. ``blank`` is whether an empty one counts."""
    if REASONS not in table.names:
        return []
    texts = table.text(REASONS).drop_null()
    is_netlabs = cells.matches(texts, _REASON).mean() > 0.5 if len(texts) else blank
    return [REASONS] if is_netlabs else []


def report_columns(table: Table) -> list[str]:
    """The columns that netlab wrote, if the table is one of its reports, which list no nodes."""
    return _leading_columns(table, _REPORT)


def _leading_columns(table: Table, header: str) -> list[str]:
    """The first columns, if they are the whole header and their cells fit. Others may follow."""
    found = re.match(header, ",".join(table.names) + ",")
    names = table.names[: found[0].count(",")] if found else []
    checked = [name for name in names if name in _CELLS]
    fit = all(cells.matches(table.text(name).drop_null(), _CELLS[name]).all() for name in checked)
    return names if fit else []


def may_be_output(file: File) -> bool:
    """Whether netlab may have written the file, judged by its header to spare reading it twice."""
    if file.suffix == ".xlsx":
        return _has_netlab_sheet(file)
    header = ",".join(_header(file)).replace(NETLAB_PREFIX, "")
    return re.search(_TELLTALE_COLUMNS, header) is not None


def reading_options(file: File, options: Options) -> Options:
    """The options for reading an output, without those that describe the user's other files."""
    is_utf8 = file.data.isascii() or file.data.startswith(codecs.BOM_UTF8)
    encoding = None if is_utf8 else options.encoding
    return options.but(encoding=encoding, delimiter=None, header=True)


def _header(file: File) -> list[str]:
    if file.suffix == ".parquet":
        return _parquet_header(file)
    head = file.data[:_HEAD_BYTES]
    is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = head.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    if file.suffix in (".graphml", ".gexf"):
        return re.findall(r'(?:attr\.name|title)="([^"]*)"', text)
    first_line = text.replace("\r", "\n").partition("\n")[0]
    return re.split(r"[,;\t|]", first_line.replace('"', ""))


def _parquet_header(file: File) -> list[str]:

    # A damaged file is left for its reader to report.
    with suppress(pa.ArrowException, OSError, ValueError):
        return list(pyarrow.parquet.read_schema(BytesIO(file.data)).names)
    return []


def _has_netlab_sheet(file: File) -> bool:
    with (
        suppress(Exception),  # A damaged file is left for its reader to report.
        zipfile.ZipFile(BytesIO(file.data)) as book,
        book.open("xl/workbook.xml") as contents,
    ):
        return f'name="{SHEET}"'.encode() in contents.read(_HEAD_BYTES)
    return False
