"""The runs of the noise study (Senliol, Cataltepe and Sonmez, section 6).

The paper's figures suggest that its selectors saw the test labels. To show the size of that
effect, this module also lets them, and gives out only the scores. Nothing else in netlab can.
"""

from dataclasses import replace

from netlab.datasets.loading import load
from netlab.experiment.classification import solve
from netlab.experiment.trial import Trial
from netlab.graph.network import Network
from netlab.graph.task import Task
from netlab.methods import names
from netlab.methods.protocols import Method, Selection
from netlab.methods.selection.selected import SHARES, Selected, Selector, reduced
from netlab.settings import Settings
from netlab.studies.design import Job, grid
from netlab.studies.selection import GridJob

# The values of the column `selectors_see`.
KNOWN_LABELS = "known labels"
EVERY_LABEL = "every label"

GRID_NOISE = ((0.0, 0.0), (0.0, 0.1), (0.1, 0.1), (0.3, 0.2))
"""The pairs of content noise and link noise at which the whole selection grid is run."""

CONTENT_NOISE = (0.0, 0.1, 0.3)


class FeatureJob(GridJob):
    """Feature selection alone: every feature share, with no node selection and no tuning."""

    def selections(self, trial: Trial) -> list[Selection]:
        leaks = self.tags["selectors_see"] == EVERY_LABEL
        task = _with_test_labels(trial) if leaks else trial.task
        selector = Selector(task, self.settings)
        return [selector.select(share, 0) for share in SHARES]

    def tuned_cell(self, trial: Trial, method: Method) -> None:
        return None


class LeakingGridJob(GridJob):
    """The whole grid, selected with the test labels in view, and with no tuning."""

    def selections(self, trial: Trial) -> list[Selection]:
        return Selector(_with_test_labels(trial), self.settings).grid()

    def tuned_cell(self, trial: Trial, method: Method) -> None:
        return None


def accuracy_with_leaked_labels(trial: Trial) -> float:
    """The accuracy that a trial's selection would claim if it could see the test labels."""
    method = names.build_base_method(trial.settings)
    selection = Selected(method, trial.settings).selection(_with_test_labels(trial))
    scores = solve(replace(trial, task=reduced(trial.task, selection)), method).scores
    assert scores is not None
    return scores.accuracy


def _with_test_labels(trial: Trial) -> Task:
    """The trial's task with every label known. Only a selector may be given this."""
    task = Task.of(trial.task.layers, trial.network.labels, trial.task.features)
    return replace(task, directions=trial.task.directions)


def jobs(settings: Settings) -> list[Job]:
    """Every run, tagged with its ``part`` and with what the selectors see."""
    networks = {"Cora": load("cora"), "WebKB": load("webkb")}
    settings = settings.but(split="snowball", ratio=0.5)
    every_job = []
    for labels, kind in {KNOWN_LABELS: GridJob, EVERY_LABEL: LeakingGridJob}.items():
        parts = {
            "features": _feature_jobs(networks, settings),
            "grid": _grid_jobs(networks, settings, kind),
        }
        every_job += [
            replace(job, tags={"part": part, "selectors_see": labels, **job.tags})
            for part, part_jobs in parts.items()
            for job in part_jobs
        ]
    return every_job


def _feature_jobs(networks: dict[str, Network], settings: Settings) -> list[Job]:
    """The runs of Table 2 and Figure 1."""
    methods = ["content", "ica"]
    return grid(
        networks, methods, settings, FeatureJob, content_noise=CONTENT_NOISE, link_noise=[0]
    )


def _grid_jobs(networks: dict[str, Network], settings: Settings, kind: type[GridJob]) -> list[Job]:
    """The runs of Tables 3 to 7 and section 6.4."""
    return [
        job
        for content, link in GRID_NOISE
        for job in grid(
            networks, ["ica"], settings, kind, content_noise=[content], link_noise=[link]
        )
    ]
