"""A study is a list of jobs. Each job runs some methods on one split, and gives rows of results."""

import hashlib
import itertools
import json
import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache, cached_property
from importlib import metadata
from typing import Any, ClassVar, TypeAlias

import pandas as pd

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.analysis.leads import SPREADS, TALLY, spreads, tally
from netlab.analysis.rare import require_two_classes
from netlab.evaluation.metrics import Scores
from netlab.experiment.classification import solve
from netlab.experiment.trial import Trial, configured, prepare
from netlab.graph.network import Network
from netlab.methods import names
from netlab.methods.protocols import Method
from netlab.settings import Settings, as_text
from netlab.studies import conditions
from netlab.studies.context import JobContext, ProgressCallback

Row: TypeAlias = dict[str, Any]
Variant: TypeAlias = tuple[Row, Method]
"""A variant of a method, after the columns that identify it in its row."""

MEASURES = (*Scores.__annotations__, "known", "no_evidence", "iterations", "seconds")
_COUNTS = ("tested", "known", "no_evidence", "iterations")

MOST_RUNS = 1_000_000


@dataclass(frozen=True, eq=False)
class Job:
    """Several methods, run on one trial. ``tags`` are the first columns of each of its rows.

    A subclass overrides ``variants`` or ``outcomes``. It leaves ``rows`` alone, so that every kind
    of job reports its settings and its failures in the same way.
    """

    network: Network
    settings: Settings
    methods: tuple[str, ...]
    tags: Mapping[str, Any]

    with_spreads: ClassVar[bool] = False

    @cached_property
    def key(self) -> str:
        """A digest of everything that the rows depend on. It is the same in every process."""
        kind = f"{type(self).__module__}.{type(self).__qualname__}"
        arguments = self.arguments()
        arguments["settings"] = self.settings.model_dump()
        arguments["tags"] = dict(self.tags)
        text = json.dumps([_version(), kind, self.network.fingerprint, arguments], default=repr)
        return hashlib.sha256(text.encode()).hexdigest()[:24]

    @property
    def max_method_runs(self) -> int:
        """The most times that the job can run a method. Progress is measured against this."""
        return len(self.methods)

    def arguments(self) -> dict[str, Any]:
        """The constructor's arguments, except for the network."""
        others = [field.name for field in fields(self) if field.name != "network"]
        return {name: getattr(self, name) for name in others}

    def rows(self, on_progress: ProgressCallback = lambda finished_runs: None) -> list[Row]:
        """The rows of each method in turn.

        A method that fails on this data, or runs out of memory, has one row, with the message
        under ``error``. Any other exception is a fault in the program, and is raised.
        """
        context = JobContext(self.network, self.settings, on_progress)
        rows = []
        for name in self.methods:
            try:
                outcomes = self.outcomes(self.settings.but(method=name), context)
            except NetlabError as error:
                outcomes = [{"error": str(error)}]
            except MemoryError:
                outcomes = [{"error": "This needs more memory than is free."}]
            rows += [self._row(name, outcome) for outcome in outcomes]
        return rows

    def outcomes(self, settings: Settings, context: JobContext) -> list[Row]:
        """Run the method that the settings name, and return the measurements for each row."""
        method = context.method(settings)
        trial = context.trial(settings)
        return [
            tags | _measure(trial, variant, self.with_spreads)
            for tags, variant in self.variants(trial, method)
        ]

    def variants(self, trial: Trial, method: Method) -> Iterator[Variant]:
        """The variants of a method to run. A plain job runs only the method itself."""
        yield {}, method

    def _row(self, method: str, outcome: Row) -> Row:
        row = {**self.tags, "method": method, **dict.fromkeys([*MEASURES, TALLY]), "error": ""}
        row |= outcome
        for column, value in conditions.columns(self.network, self.settings).items():
            row.setdefault(column, value)
        return row


class Comparison(Job):
    """A job whose rows can test a lead in any measure, and not only in the accuracy."""

    with_spreads = True


@cache
def _version() -> str:
    try:
        return metadata.version("netlab-srl")
    except metadata.PackageNotFoundError:
        return "not installed"


def _measure(trial: Trial, method: Method, with_spreads: bool) -> Row:
    require_two_classes(trial.task)
    started = time.perf_counter()
    result = solve(trial, method)
    seconds = time.perf_counter() - started
    if result.scores is None:
        raise NetlabError("No label is left to test on. Lower the ratio.")
    outcome = asdict(result.scores) | {
        "known": len(trial.task.known),
        "no_evidence": int((result.no_evidence & trial.test).sum()),
        "iterations": result.iterations,
        "seconds": seconds,
        TALLY: tally(trial.network.labels.codes, result.codes, trial.test),
    }
    if with_spreads:
        truth = trial.network.labels.codes
        outcome[SPREADS] = spreads(truth, result.codes, result.probabilities, trial.test)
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
    """A job of the given kind for each run, each network and each combination of the axes' values.

    An axis is a setting and the values to try, as in ``ratio=[0.1, 0.5]``. The jobs are ordered by
    run, so that whole curves appear early and then grow steadier.
    """
    methods = _distinct_values(settings, "method", methods)
    axes = {name: _distinct_values(settings, name, values) for name, values in axes.items()}
    if not methods or not all(axes.values()):
        raise NetlabError("A study needs at least one method, and one value of each setting.")
    size = settings.runs * len(networks) * len(methods) * math.prod(map(len, axes.values()))
    limits.require_at_most(size, MOST_RUNS, "runs in a study")

    built = [names.build_method(settings.but(method=name)) for name in methods]
    needs_features = any(method.reads_features for method in built)
    networks = {name: configured(network, settings) for name, network in networks.items()}
    for network in networks.values():
        # This reports now a fault that every job would share, and builds the features only once.
        whole = prepare(network, Settings(edges=settings.edges), features=needs_features)
        require_two_classes(whole.task)

    jobs = []
    for run, name, *values in itertools.product(range(settings.runs), networks, *axes.values()):
        point = dict(zip(axes, values, strict=True))
        job_settings = settings.but(**point, run=run)
        tags = {"network": name, "ratio": job_settings.ratio, **point, "run": run}
        jobs.append(kind(networks[name], job_settings, methods, tags))
    return jobs


def _distinct_values(settings: Settings, name: str, values: Iterable[Any]) -> tuple[Any, ...]:
    """Validate and convert the values of a setting, and drop any repeats."""
    converted = (getattr(settings.but(**{name: value}), name) for value in values)
    return tuple(dict.fromkeys(converted))


def as_frame(rows: Iterable[Row], *, tallies: bool = False) -> pd.DataFrame:
    """Rows as a tidy table. A measure that is missing or undefined is NaN.

    Where kinds of job are mixed, the row with the most columns gives their order. The ``tallies`` are
    for testing leads, and no part of a table that is shown or saved.
    """
    rows = list(rows)
    widest = max(rows, key=len)
    columns = dict.fromkeys(itertools.chain(widest, *rows))
    hidden = () if tallies else (TALLY, SPREADS)
    frame = pd.DataFrame(rows, columns=[name for name in columns if name not in hidden])
    return frame.astype({name: "Int64" if name in _COUNTS else float for name in MEASURES})
