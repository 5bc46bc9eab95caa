"""The NetKit case study's tables, figures and conclusions, from our runs."""

import pandas as pd

from netlab.methods import names
from netlab.studies import statistics
from netlab.studies.papers.netkit.published import TABLE_20, TABLES
from netlab.studies.papers.report import Conclusion, Curves, Report, Section, beside

_INTRODUCTION = (
    "Macskassy and Provost 2007, rerun with netlab under the paper's protocol: nine label ratios, "
    "{runs} class-stratified splits, and no unlinked or unreachable test nodes. Ten of the paper's "
    "twelve problems are available (its two industry networks are not), so counts and p-values "
    "compare only in direction. cdRN uses the inner product, where the paper says cosine. B is "
    "student against the rest, and M all six classes."
)
_TESTS = (
    "Wilcoxon signed-rank tests over the problems, ours two-sided. A p-value is negative where the "
    "second of the pair is better. A gap in the paper's row is a dash there, or illegible in our copy."
)
_REDUCTIONS = "Mean relative error reduction over the problems."
_WINS = "The number of problems on which it was, or was part of, the best configuration."

TABLE_NAMES = ("runs", "conclusions", *(f"table-{n}" for n in range(11, 21)), "graph-based")
"""The report's CSV files, which the command checks before the study starts."""


def report(rows: pd.DataFrame) -> Report:
    """From the rows of ``netkit.jobs``."""
    runs = statistics.with_components(statistics.succeeded(rows))
    runs = runs.assign(method=runs["method"].map(names.title))
    part = dict(list(runs.groupby("part")))
    ours = _tables(part["main"])
    edges = (
        part["edges"]
        .groupby("network")[["a_e", "a_n", "loo_error_reduction", "error_reduction"]]
        .mean()
    )
    edges = edges.set_axis(TABLE_20.columns, axis=1).loc[TABLE_20.index]
    graph_based = pd.concat([part["main"].query("method == 'wvRN-RL'"), part["graph-based"]])

    sections = [
        Section(
            f"table-{number}",
            f"Table {number}: {title}",
            text,
            beside(paper=TABLES[number], netlab=table),
        )
        for number, (title, text, table) in ours.items()
    ]
    sections += [
        Section(
            "table-20",
            "Table 20: edge scores",
            "At 90% labels. A_N is the paper's variant here, which divides by all known nodes.",
            beside(paper=TABLE_20, netlab=edges),
        ),
        *_figures(part),
        Section(
            "text",
            "Section 5.3.7: links against text",
            "On the LINQS networks, which have words; the paper's own texts are not available.",
            Curves(part["text"], "ratio", "method"),
        ),
        Section(
            "graph-based",
            "Section 5.3.7: the Gaussian field and node identifiers",
            f"{_REDUCTIONS} CMN is class mass normalisation.",
            beside(netlab=statistics.by_ratio(graph_based)),
        ),
    ]
    conclusions = [
        *_of_components(part["main"]),
        *_of_edges(part["main"], part["hyperlinks"], edges),
        *_of_baselines(part["text"], graph_based),
    ]
    introduction = " ".join(
        [_INTRODUCTION.format(runs=rows["run"].nunique()), *statistics.failures(rows)]
    )
    return Report("The NetKit case study", introduction, conclusions, sections, rows)


def _tables(main: pd.DataFrame) -> dict[int, tuple[str, str, pd.DataFrame]]:
    def tests(number: int, of: str) -> pd.DataFrame:
        return statistics.wilcoxon(
            main, of, [tuple(pair.split(" v ")) for pair in TABLES[number].index]
        )

    return {
        11: ("inference methods in pairs", _TESTS, tests(11, "inference")),
        12: (
            "error reduction by inference method",
            _REDUCTIONS,
            statistics.by_ratio(main, "inference"),
        ),
        13: ("wins by inference method", _WINS, statistics.wins(main, "inference")),
        14: ("relational classifiers in pairs", _TESTS, tests(14, "relational")),
        15: (
            "error reduction by relational classifier",
            _REDUCTIONS,
            statistics.by_ratio(main, "relational"),
        ),
        16: ("wins by relational classifier", _WINS, statistics.wins(main, "relational")),
        17: ("wins by configuration", _WINS, statistics.wins(main)),
        18: ("the paper's five best in pairs", _TESTS, tests(18, "method")),
        19: ("error reduction by configuration", _REDUCTIONS, statistics.by_ratio(main)),
    }


def _figures(part: dict[str, pd.DataFrame]) -> list[Section]:
    main, links = part["main"], part["hyperlinks"]

    def panels(networks: list[str], column: str) -> pd.DataFrame:
        rows = main[main["network"].isin(networks)]
        return rows.assign(network=rows["network"] + ", " + rows[column])

    both = pd.concat(
        [
            main[main["network"].isin(links["network"])].assign(edges="co-citation"),
            links.assign(edges="hyperlinks"),
        ]
    )
    both = both.groupby(["network", "edges", "ratio", "run"], as_index=False)[
        ["accuracy", "base_rate"]
    ].mean()
    binary, mean = both["network"].str.endswith("-B"), "The mean of the twelve configurations."
    figures = [
        (
            "the twelve configurations",
            "The dotted line is the base rate.",
            Curves(main, "ratio", "method"),
        ),
        (
            "inference methods",
            "",
            Curves(panels(["cora", "imdb", "texas-M"], "relational"), "ratio", "inference"),
        ),
        (
            "relational classifiers",
            "",
            Curves(
                panels(["cora", "imdb", "texas-M", "washington-M"], "inference"),
                "ratio",
                "relational",
            ),
        ),
        (
            "co-citation against hyperlinks, six classes",
            mean,
            Curves(both[~binary], "ratio", "edges"),
        ),
        (
            "co-citation against hyperlinks, two classes",
            mean,
            Curves(both[binary], "ratio", "edges"),
        ),
    ]
    return [
        Section(f"figure-{n}", f"Figure {n}: {title}", text, curves)
        for n, (title, text, curves) in enumerate(figures, 1)
    ]


def _ranked(rows: pd.DataFrame, of: str, measure: str = "error_reduction") -> pd.Series:
    return rows.groupby(of)[measure].mean().sort_values(ascending=False)


def _told(ranked: pd.Series, what: str = "Error reduction") -> str:
    return f"{what}: " + ", ".join(f"{name} {value:.2f}" for name, value in ranked.items())


def _of_components(main: pd.DataFrame) -> list[Conclusion]:
    few, many = main.query("ratio <= 0.2"), main.query("ratio >= 0.8")
    least = (
        main.query("ratio == 0.9")
        .groupby(["network", "method"])["error_reduction"]
        .mean()
        .groupby("network")
        .max()
    )
    early, late, overall = (
        _ranked(few, "inference"),
        _ranked(many, "inference"),
        _ranked(main, "relational"),
    )
    sparse, rich = _ranked(few, "relational"), _ranked(many, "relational")
    votes = _ranked(few[few["relational"].isin(["wvRN", "cdRN"])], "inference")
    return [
        Conclusion(
            "Links and labels alone cut the error by 30% or more on every problem",
            least.min() >= 0.3,
            f"At 90% labels, the least reduction is {least.min():.2f}, on {least.idxmin()}",
        ),
        Conclusion(
            "With few labels (up to 20%), relaxation labeling is the best inference",
            early.index[0] == "RL",
            _told(early),
        ),
        Conclusion(
            "With many labels (from 80%), the inference matters little (under 0.03)",
            late.max() - late.min() < 0.03,
            _told(late),
        ),
        Conclusion(
            "nBC is the worst relational classifier", overall.index[-1] == "nBC", _told(overall)
        ),
        Conclusion(
            "With few labels, wvRN and cdRN lead",
            set(sparse.index[:2]) == {"wvRN", "cdRN"},
            _told(sparse),
        ),
        Conclusion("With many labels, nLB leads", rich.index[0] == "nLB", _told(rich)),
        Conclusion(
            "With few labels, wvRN and cdRN do best with relaxation labeling",
            votes.index[0] == "RL",
            _told(votes),
        ),
    ]


def _of_edges(main: pd.DataFrame, links: pd.DataFrame, edges: pd.DataFrame) -> list[Conclusion]:
    lead = (_ranked(main, "network", "accuracy") - _ranked(links, "network", "accuracy")).dropna()
    chosen = edges.groupby(edges.index.str.partition(":").get_level_values(0)).idxmax()
    right = chosen.iloc[:, :3].eq(chosen.iloc[:, 3], axis=0).sum().set_axis(["A_E", "A_N", "LOO"])
    return [
        Conclusion(
            "Co-citation beats hyperlinks on every WebKB problem",
            lead.min() > 0,
            f"It leads in accuracy by {lead.min():.2f} to {lead.max():.2f}",
        ),
        Conclusion(
            "A_N picks the best edge type most often",
            right["A_N"] == right.max(),
            "Right of ten: " + ", ".join(f"{name} {count}" for name, count in right.items()),
        ),
    ]


def _of_baselines(text: pd.DataFrame, graph_based: pd.DataFrame) -> list[Conclusion]:
    accuracy = (
        text.query("ratio >= 0.4").groupby(["network", "method"])["accuracy"].mean().unstack()
    )
    words, both = (
        accuracy["wvRN-RL"] - accuracy[names.title(rival)] for rival in ("content-nb", "cdi")
    )
    field = _ranked(graph_based, "method")
    on_cora = _ranked(graph_based.query("network == 'cora'"), "method", "accuracy")[
        ["Node identifiers", "wvRN-RL"]
    ]
    return [
        Conclusion(
            "From 40% labels, wvRN-RL beats text alone",
            words.min() > 0,
            _told(words, "Its lead in accuracy"),
        ),
        Conclusion(
            "From 40% labels, wvRN-RL beats CDI",
            both.min() > 0,
            _told(both, "Its lead in accuracy"),
        ),
        Conclusion(
            "The Gaussian field and wvRN-RL are nearly identical (within 0.01)",
            abs(field["Gaussian field"] - field["wvRN-RL"]) < 0.01,
            _told(field[["Gaussian field", "wvRN-RL"]]),
        ),
        Conclusion(
            "Node identifiers beat wvRN-RL on Cora (the paper used ACORA)",
            on_cora.iloc[0] > on_cora.iloc[1],
            _told(on_cora, "Accuracy"),
        ),
    ]
