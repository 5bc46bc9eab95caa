"""The noise study's tables, figure and conclusions, from our runs."""

from dataclasses import astuple

import pandas as pd

from netlab.methods import names
from netlab.studies import statistics
from netlab.studies.papers.noise.published import GAINS, GRIDS, TABLE_2
from netlab.studies.papers.noise.runs import EVERY, KNOWN
from netlab.studies.papers.report import Conclusion, Curves, Report, Section, beside
from netlab.studies.selection import Gain, surface

_INTRODUCTION = (
    "Senliol, Cataltepe and Sonmez, rerun with netlab on Cora and WebKB, over {runs} snowball splits. "
    "Each cell has three figures: the paper's; ours, selecting with known labels only; and ours with "
    "the selectors seeing every label, the test labels too. The third is no honest accuracy. It is "
    "here because the paper's figures suggest that this is how they came about. Conclusions are "
    "judged on known labels only."
)
_CHOICE = (
    "With known labels, cross-validation picks the cell. With every label, the best cell on the "
    f"test nodes is taken, as in the paper. {statistics.OVERLAP}"
)

TABLE_NAMES = (
    "runs",
    "conclusions",
    "table-2",
    *(f"table-{number}-{network}".lower() for number, network, *_ in GRIDS),
    "table-7",
    "link-noise",
)
"""The report's CSV files, which the command checks before the study starts."""

Case = tuple[str, float, float]


def report(rows: pd.DataFrame) -> Report:
    """From the rows of ``noise.jobs``."""
    runs = statistics.succeeded(rows)
    features = runs[runs["part"] == "features"]
    grids = dict(
        list(
            runs[runs["part"] == "grid"].groupby(
                ["selectors_see", "network", "content_noise", "link_noise"]
            )
        )
    )
    gains = {key: _gain(key[0], cells) for key, cells in grids.items()}

    whole = features[features["feature_share"] == 1]
    plain = {
        labels: surface(
            part.assign(row=part["network"] + ", " + part["method"]), "row", "content_noise"
        )
        for labels, part in whole.groupby("selectors_see")
    }
    sections = [
        Section(
            "table-2",
            "Table 2: content only and ICA, by content noise",
            "Nothing is selected here, so our two figures agree.",
            _three(TABLE_2, plain),
        )
    ]
    for (number, *case), published in GRIDS.items():
        ours = {
            labels: surface(grids[labels, *case], "node_threshold", "feature_share")
            for labels in (KNOWN, EVERY)
        }
        text = "ICA's accuracy by node threshold (rows) and share of features kept (columns)."
        sections.append(
            Section(
                f"table-{number}-{case[0]}".lower(),
                f"Table {number}: {_named(case)}",
                text,
                _three(published, ours),
            )
        )
    for name, title, cases in (
        ("table-7", "Table 7: the gain from selection", GAINS[:4]),
        ("link-noise", "Section 6.4: link noise alone", GAINS[4:]),
    ):
        ours = {
            labels: pd.DataFrame(
                [astuple(gains[labels, *case]) for case in cases.index],
                list(map(_named, cases.index)),
                cases.columns,
                float,
            )
            for labels in (KNOWN, EVERY)
        }
        sections.append(
            Section(
                name, title, _CHOICE, _three(cases.set_axis(list(map(_named, cases.index))), ours)
            )
        )
    lines = features.assign(
        network=[
            _named((name, level, 0))
            for name, level in zip(features["network"], features["content_noise"], strict=True)
        ],
        method=features["method"].map(names.title) + ", selected with " + features["selectors_see"],
    ).sort_values("network", kind="stable")
    sections.append(
        Section(
            "figure-1",
            "Figure 1: accuracy by the share of features that mRMR keeps",
            "",
            Curves(lines, "feature_share", "method"),
        )
    )

    conclusions = [*_of_content(plain[KNOWN], features), *_of_selection(grids, gains)]
    introduction = " ".join(
        [_INTRODUCTION.format(runs=rows["run"].nunique()), *statistics.failures(rows)]
    )
    return Report("The noise study", introduction, conclusions, sections, rows)


def _named(case: Case | list) -> str:
    network, content, link = case
    levels = [
        f"{kind} noise {level:g}" for kind, level in (("content", content), ("link", link)) if level
    ]
    return f"{network}, {' and '.join(levels) or 'clean'}"


def _three(published: pd.DataFrame, ours: dict[str, pd.DataFrame]) -> pd.DataFrame:
    tables = {"paper": published, KNOWN: ours[KNOWN], EVERY: ours[EVERY]}
    return beside(
        **{
            source: table.reindex_like(published).rename(index=str)
            for source, table in tables.items()
        }
    )


def _gain(labels: str, cells: pd.DataFrame) -> Gain:
    if labels == KNOWN:
        return Gain.of(cells, cells["tuned"].astype(bool))
    means = cells.groupby(["feature_share", "node_threshold"])["accuracy"].transform("mean")
    best = cells.loc[means.idxmax()]
    return Gain.of(
        cells,
        (cells["feature_share"] == best["feature_share"])
        & (cells["node_threshold"] == best["node_threshold"]),
    )


def _of_content(plain: pd.DataFrame, features: pd.DataFrame) -> list[Conclusion]:
    leads = {
        name: plain.loc[f"{name}, ica"] - plain.loc[f"{name}, content"]
        for name in ("Cora", "WebKB")
    }
    told = "; ".join(
        f"{name} {', '.join(f'{lead:+.3f}' for lead in by_noise)}"
        for name, by_noise in leads.items()
    )
    clean = surface(
        features.query("selectors_see == @KNOWN and method == 'ica' and content_noise == 0"),
        "network",
        "feature_share",
    )
    loss = clean[[0.05, 0.1]].max(axis=1) - clean[1.0]
    return [
        Conclusion(
            "Under content noise, ICA beats content only",
            all((lead.iloc[1:] > 0).all() for lead in leads.values()),
            f"ICA's lead at noise 0, 0.1 and 0.3: {told}",
        ),
        Conclusion(
            "On clean data, 5 or 10% of the features do as well as all (within 0.01)",
            loss.min() > -0.01,
            "; ".join(f"{name} {change:+.3f}" for name, change in loss.items()),
        ),
    ]


def _of_selection(grids: dict, gains: dict) -> list[Conclusion]:
    def by_nodes(labels: str, *case: object) -> float:
        accuracy = surface(grids[labels, *case], "node_threshold", "feature_share")[1.0]
        return float(accuracy.iloc[1:].max() - accuracy.iloc[0])

    def of_nodes(claim: str, case: Case, helps: bool) -> Conclusion:
        honest, leaked = by_nodes(KNOWN, *case), by_nodes(EVERY, *case)
        return Conclusion(
            claim,
            (honest >= 0.01) == helps,
            f"The best threshold gains {honest:+.3f}, or {leaked:+.3f} with every label",
        )

    conclusions = [
        of_nodes("Node selection helps on clean Cora (by 0.01 or more)", ("Cora", 0.0, 0.0), True),
        of_nodes("Node selection helps on Cora at noise 0.1 and 0.1", ("Cora", 0.1, 0.1), True),
        of_nodes("Node selection does not help on WebKB", ("WebKB", 0.1, 0.1), False),
    ]
    for case in GAINS.index:
        gain = gains[KNOWN, *case]
        conclusions.append(
            Conclusion(
                f"Selection helps significantly on {_named(case)}", gain.significant, str(gain)
            )
        )
    return conclusions
