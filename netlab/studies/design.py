"""A study as a list of jobs, each of which gives rows."""

import hashlib
import itertools
import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeAlias

import pandas as pd

from netlab import limits
from netlab.classification import solve
from netlab.errors import NetlabError
from netlab.methods import names
from netlab.methods.protocols import Method
from netlab.metrics import Scores
from netlab.network import Network
from netlab.settings import Settings
from netlab.trial import Trial, configured, prepare

Row: TypeAlias = dict[str, Any]
Cell: TypeAlias = tuple[Row, Method]

METHODS = ("wvrn-rl", "cdrn-rl", "nbc-ic", "nlb-ic")
RATIOS = (0.1, 0.3, 0.5, 0.7, 0.9)
"""What a comparison has unless told otherwise."""

MEASURES = (*Scores.__annotations__, "known", "no_evidence", "iterations", "seconds")
MOST_RUNS = 1_000_000


@dataclass(frozen=True, eq=False)
class Job:
    """Several methods on one trial. ``tags`` start each of its rows."""

    network: Network
    settings: Settings
    methods: tuple[str, ...]
    tags: Mapping[str, Any]

    @property
    def key(self) -> str:
        """A digest of all that its rows depend on."""
        parts = (
            type(self).__name__,
            self.network.fingerprint,
            self.settings,
            self.methods,
            self.tags,
        )
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]

    def cells(self, trial: Trial, method: Method) -> Iterator[Cell]:
        """The variants of a method to run, each with tags for its row. Here, only itself."""
        yield {}, method

    def row(self, method: str, outcome: Row) -> Row:
        return {**self.tags, "method": method, **dict.fromkeys(MEASURES), "error": ""} | outcome

    def rows(self) -> list[Row]:
        """One row a method. A method that fails gives its message under ``error``."""
        trials: dict[bool, Trial] = {}
        rows = []
        for name in self.methods:
            try:
                method = names.named(self.settings.but(method=name))
                if (reads := method.reads_features) not in trials:
                    trials[reads] = prepare(self.network, self.settings, features=reads)
                trial = trials[reads]
                outcomes = [
                    tags | _measured(trial, variant) for tags, variant in self.cells(trial, method)
                ]
            except Exception as error:  # One failure must not cost a long study its other cells.
                outcomes = [
                    {"error": str(error) if isinstance(error, NetlabError) else repr(error)}
                ]
            rows += [self.row(name, outcome) for outcome in outcomes]
        return rows


def _measured(trial: Trial, method: Method) -> Row:
    started = time.perf_counter()
    result = solve(trial, method)
    seconds = time.perf_counter() - started
    if result.scores is None:
        raise NetlabError("No label is left to test on. Lower the ratio.")
    blank = int((result.no_evidence & trial.test).sum())
    return asdict(result.scores) | {
        "known": len(trial.task.known),
        "no_evidence": blank,
        "iterations": result.iterations,
        "seconds": seconds,
    }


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
    reads = [names.named(settings.but(method=name)).reads_features for name in methods]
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


def noise_methods(network: Network) -> tuple[str, ...]:
    """What a noise study has unless told otherwise."""
    return ("content", "ica", "wvrn-rl") if network.features else ("wvrn-rl", "nlb-ic")


def as_frame(rows: Iterable[Row]) -> pd.DataFrame:
    """Rows as a tidy table. A measure that is missing or undefined is NaN."""
    frame = pd.DataFrame(rows)
    whole = ("tested", "known", "no_evidence", "iterations")
    return frame.astype({name: "Int64" if name in whole else float for name in MEASURES})
