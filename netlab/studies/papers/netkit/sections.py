"""The report on the NetKit case study: the paper's tables and figures, from our runs."""

import pandas as pd

from netlab._basics.errors import counted
from netlab.studies import statistics
from netlab.studies.papers.netkit.conclusions import conclusions
from netlab.studies.papers.netkit.published import TABLE_20, TABLES
from netlab.studies.papers.netkit.results import Results
from netlab.studies.papers.report import Curves, Report, Section, interleave
from netlab.studies.papers.verdicts import RULE

_INTRODUCTION = (
    "Macskassy and Provost 2007, rerun with netlab under the paper's protocol: nine label ratios, "
    "{splits}, and no unlinked or unreachable test nodes. Ten of the paper's "
    "twelve problems are available (its two industry networks are not), so counts and p-values "
    "compare only in direction. cdRN uses the inner product, where the paper says cosine. B is "
    "student against the rest, and M all six classes."
)
_TESTS = (
    "Wilcoxon signed-rank tests over the problems, ours two-sided. A p-value is negative where the "
    "second of the pair is better. A gap in the paper's row is a dash there, or illegible in our copy."
)
_REDUCTIONS = "Mean relative error reduction over the problems."
_WINS = (
    "The number of problems on which it was, or was part of, the best configuration. Configurations "
    "that tie share a problem equally, so a count need not be whole."
)
_NO_NBC = "The paper leaves nBC out from Table 15 on, having found it the worst in Table 14."
_RATIOS = "The columns are the share of nodes whose label is known."
_HEADINGS = {"inference": "Inference", "relational": "Classifier", "method": "Configuration"}

TABLE_NAMES = ("runs", "conclusions", *(f"table-{n}" for n in range(11, 21)), "graph-based")
"""The report's CSV files, which the command checks before the study starts."""


def report(rows: pd.DataFrame) -> Report:
    """Build the report from the rows of the jobs that ``runs.jobs`` lists."""
    results = Results.of(rows)
    sections = [
        *_component_tables(results.main),
        _edge_table(results),
        *_component_figures(results.main),
        *_edge_figures(results),
        *_baselines(results),
    ]
    splits = counted(rows["run"].nunique(), "class-stratified split")
    sentences = [_INTRODUCTION.format(splits=splits), RULE, *statistics.failures(rows)]
    return Report(
        "The NetKit case study", " ".join(sentences), conclusions(results), sections, rows
    )


def _component_tables(main: pd.DataFrame) -> list[Section]:
    """Tables 11 to 19, which compare the inference methods, the classifiers and their pairings."""

    def table(number: int, title: str, text: str, ours: pd.DataFrame, heading: str) -> Section:
        content = interleave({"paper": TABLES[number], "netlab": ours})
        if ours.index.difference(TABLES[number].index).str.startswith("nBC").any():
            text = f"{text} {_NO_NBC}"
        return Section(
            f"table-{number}", f"Table {number}: {title}", f"{text} {_RATIOS}", content, heading
        )

    def tests(number: int, title: str, of: str) -> Section:
        pairs = [tuple(pair.split(" v ")) for pair in TABLES[number].index]
        return table(number, title, _TESTS, statistics.wilcoxon(main, of, pairs), "Pair")

    def reductions(number: int, title: str, of: str) -> Section:
        return table(number, title, _REDUCTIONS, statistics.by_ratio(main, of), _HEADINGS[of])

    def wins(number: int, title: str, of: str) -> Section:
        return table(number, title, _WINS, statistics.wins(main, of), _HEADINGS[of])

    return [
        tests(11, "inference methods in pairs", "inference"),
        reductions(12, "error reduction by inference method", "inference"),
        wins(13, "wins by inference method", "inference"),
        tests(14, "relational classifiers in pairs", "relational"),
        reductions(15, "error reduction by relational classifier", "relational"),
        wins(16, "wins by relational classifier", "relational"),
        wins(17, "wins by configuration", "method"),
        tests(18, "the paper's five best in pairs", "method"),
        reductions(19, "error reduction by configuration", "method"),
    ]


def _edge_table(results: Results) -> Section:
    return Section(
        "table-20",
        "Table 20: edge scores",
        "At 90% labels. A_N is the paper's variant here, which divides by all known nodes.",
        interleave({"paper": TABLE_20, "netlab": results.edge_scores}),
        "Problem and edge type",
    )


def _figure(number: int, title: str, text: str, rows: pd.DataFrame, line: str) -> Section:
    curves = Curves(rows, "ratio", line)
    return Section(f"figure-{number}", f"Figure {number}: {title}", text, curves)


def _component_figures(main: pd.DataFrame) -> list[Section]:
    """Figures 1 to 3."""

    def panels(networks: list[str], component: str) -> pd.DataFrame:
        """The rows of some networks, renamed so that each value of the component has a panel."""
        rows = main[main["network"].isin(networks)]
        return rows.assign(network=rows["network"] + ", " + rows[component])

    by_classifier = panels(["cora", "imdb", "texas-M"], "relational")
    by_inference = panels(["cora", "imdb", "texas-M", "washington-M"], "inference")
    return [
        _figure(
            1, "the twelve configurations", "The dotted line is the base rate.", main, "method"
        ),
        _figure(2, "inference methods", "", by_classifier, "inference"),
        _figure(3, "relational classifiers", "", by_inference, "relational"),
    ]


def _edge_figures(results: Results) -> list[Section]:
    """Figures 4 and 5."""
    hyperlinks = results.hyperlinks.assign(edges="hyperlinks")
    is_webkb = results.main["network"].isin(hyperlinks["network"])
    cocitation = results.main[is_webkb].assign(edges="co-citation")
    rows = pd.concat([cocitation, hyperlinks])
    groups = rows.groupby(["network", "edges", "ratio", "run"], as_index=False)
    means = groups[["accuracy", "base_rate"]].mean()
    binary = means["network"].str.endswith("-B")
    text = "The mean of the twelve configurations."
    return [
        _figure(4, "co-citation against hyperlinks, six classes", text, means[~binary], "edges"),
        _figure(5, "co-citation against hyperlinks, two classes", text, means[binary], "edges"),
    ]


def _baselines(results: Results) -> list[Section]:
    """The comparisons of section 5.3.7."""
    return [
        Section(
            "text",
            "Section 5.3.7: links against text",
            "On the LINQS networks, which have words; the paper's own texts are not available.",
            Curves(results.text, "ratio", "method"),
        ),
        Section(
            "graph-based",
            "Section 5.3.7: the Gaussian field and node identifiers",
            f"{_REDUCTIONS} {_RATIOS} CMN is class mass normalisation.",
            interleave({"netlab": statistics.by_ratio(results.graph_based)}),
            "Method",
        ),
    ]
