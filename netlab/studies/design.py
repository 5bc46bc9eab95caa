"""A study as a list of jobs, each of which gives rows."""

import hashlib
import itertools
import json
import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache, cached_property
from importlib import metadata
from typing import Any, TypeAlias

import pandas as pd

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.evaluation.metrics import Scores
from netlab.experiment.classification import solve
from netlab.experiment.trial import Trial, configured, prepare
from netlab.graph.network import Network
from netlab.methods import names
from netlab.methods.protocols import Method
from netlab.settings import Settings, as_text
from netlab.studies import conditions
from netlab.studies.bench import Bench, Pulse

Row: TypeAlias = dict[str, Any]
Cell: TypeAlias = tuple[Row, Method]

METHODS = ("wvrn-rl", "cdrn-rl", "nbc-ic", "nlb-ic")
RATIOS = (0.1, 0.3, 0.5, 0.7, 0.9)
"""What a comparison has unless told otherwise."""

MEASURES = (*Scores.__annotations__, "known", "no_evidence", "iterations", "seconds")
MOST_RUNS = 1_000_000


@dataclass(frozen=True, eq=False)
class Job:
    """Several methods on one trial. ``tags`` start each of its rows.

    Another kind of job overrides ``cells`` or ``outcomes``. It leaves ``rows`` alone, so that all
    kinds report their settings and their failures alike.
    """

    network: Network
    settings: Settings
    methods: tuple[str, ...]
    tags: Mapping[str, Any]

    @cached_property
    def key(self) -> str:
        """A digest of all that its rows depend on, which is the same in every process."""
        kind = f"{type(self).__module__}.{type(self).__qualname__}"
        recipe = self.recipe() | {"settings": self.settings.model_dump(), "tags": dict(self.tags)}
        text = json.dumps([_version(), kind, self.network.fingerprint, recipe], default=repr)
        return hashlib.sha256(text.encode()).hexdigest()[:24]

    @property
    def most_runs(self) -> int:
        """How often it runs a method, at most. Progress is measured against this."""
        return len(self.methods)

    def recipe(self) -> dict[str, Any]:
        """Every field but the network."""
        others = [field.name for field in fields(self) if field.name != "network"]
        return {name: getattr(self, name) for name in others}

    def rows(self, pulse: Pulse = lambda runs: None) -> list[Row]:
        """The rows of each method in turn.

        A method that fails on this data, or runs out of memory, has one row, with the message
        under ``error``. Any other exception is a fault in the program, and is raised.
        """
        bench = Bench(self.network, self.settings, pulse)
        rows = []
        for name in self.methods:
            try:
                outcomes = self.outcomes(self.settings.but(method=name), bench)
            except NetlabError as error:
                outcomes = [{"error": str(error)}]
            except MemoryError:
                outcomes = [{"error": "This needs more memory than is free."}]
            rows += [self._row(name, outcome) for outcome in outcomes]
        return rows

    def outcomes(self, settings: Settings, bench: Bench) -> list[Row]:
        """What is measured for the method that the settings name: one outcome a row."""
        method = bench.method(settings)
        trial = bench.trial(method.reads_features)
        return [tags | _measured(trial, variant) for tags, variant in self.cells(trial, method)]

    def cells(self, trial: Trial, method: Method) -> Iterator[Cell]:
        """The variants of a method to run, each with tags for its row. Here, only itself."""
        yield {}, method

    def _row(self, method: str, outcome: Row) -> Row:
        row = {**self.tags, "method": method, **dict.fromkeys(MEASURES), "error": ""} | outcome
        for column, value in conditions.columns(self.network, self.settings).items():
            row.setdefault(column, value)
        return row


@cache
def _version() -> str:
    try:
        return metadata.version("netlab-srl")
    except metadata.PackageNotFoundError:
        return "not installed"


def _measured(trial: Trial, method: Method) -> Row:
    started = time.perf_counter()
    result = solve(trial, method)
    seconds = time.perf_counter() - started
    if result.scores is None:
        raise NetlabError("No label is left to test on. Lower the ratio.")
    blank = int((result.no_evidence & trial.test).sum())
    outcome = asdict(result.scores) | {
        "known": len(trial.task.known),
        "no_evidence": blank,
        "iterations": result.iterations,
        "seconds": seconds,
    }
    if trial.settings.choose_edges:
        outcome["chosen_edges"] = as_text(tuple(trial.task.layers))
    return outcome


def grid(
    networks: Mapping[str, Network],
    methods: Iterable[str],
    settings: Settings,
    kind: type[Job] = Job,
    **axes: Sequence[Any],
) -> list[Job]:
    """A job for each run, network and combination of the values of some settings.

    Runs come outermost, so that whole curves appear early and then grow steadier.
    """
    methods = tuple(dict.fromkeys(settings.but(method=name).method for name in methods))
    axes = {
        name: tuple(dict.fromkeys(getattr(settings.but(**{name: value}), name) for value in values))
        for name, values in axes.items()
    }
    if not methods or not all(axes.values()):
        raise NetlabError("A study needs at least one method, and one value of each setting.")
    size = settings.runs * len(networks) * len(methods) * math.prod(map(len, axes.values()))
    limits.require_at_most(size, MOST_RUNS, "runs in a study")
    reads = [names.build_method(settings.but(method=name)).reads_features for name in methods]
    ready = {name: configured(network, settings) for name, network in networks.items()}
    for network in ready.values():
        # A fault that every cell would share is reported now, and features are built only once.
        prepare(network, Settings(edges=settings.edges), features=any(reads))
    jobs = []
    for run, (name, network), *values in itertools.product(
        range(settings.runs), ready.items(), *axes.values()
    ):
        cell = settings.but(**dict(zip(axes, values, strict=True)), run=run)
        tags = {"network": name, **{axis: getattr(cell, axis) for axis in ("ratio", *axes, "run")}}
        jobs.append(kind(network, cell, methods, tags))
    return jobs


def spread(jobs: Iterable[Job]) -> list[Job]:
    """The jobs in an order whose early means are nearer the final ones.

    The runs' splits stand around a circle, and neighbours share most of their nodes. Here each
    run halves a widest gap that those before it left: 0, 5, 2, 7, ... of ten.
    """
    return sorted(
        jobs, key=lambda job: _turns(job.settings.runs)[job.settings.run % job.settings.runs]
    )


@cache
def _turns(runs: int) -> dict[int, int]:
    """Each run's place in the order of ``spread``."""
    order = [0]
    gaps = [(0, runs)]
    while len(order) < runs:
        start, end = max(gaps, key=lambda gap: gap[1] - gap[0])
        middle = (start + end) // 2
        order.append(middle)
        gaps.remove((start, end))
        gaps += [(start, middle), (middle, end)]
    return {run: turn for turn, run in enumerate(order)}


def noise_methods(network: Network) -> tuple[str, ...]:
    """What a noise study has unless told otherwise."""
    return ("content", "ica", "wvrn-rl") if network.features else ("wvrn-rl", "nlb-ic")


def as_frame(rows: Iterable[Row]) -> pd.DataFrame:
    """Rows as a tidy table. A measure that is missing or undefined is NaN.

    Where kinds of job are mixed, the row with the most columns gives their order.
    """
    rows = list(rows)
    widest = max(rows, key=len)
    columns = dict.fromkeys(itertools.chain(widest, *rows))
    frame = pd.DataFrame(rows, columns=list(columns))
    whole = ("tested", "known", "no_evidence", "iterations")
    return frame.astype({name: "Int64" if name in whole else float for name in MEASURES})
