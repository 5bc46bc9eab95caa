"""The runs of the noise study (Senliol, Cataltepe and Sonmez, section 6).

The paper's figures suggest that its selectors saw the test labels. To show the size of that
effect, this module also lets them, and gives out only the scores. Nothing else in netlab can.
"""

from dataclasses import replace

from netlab.datasets.loading import load
from netlab.experiment.classification import solve
from netlab.experiment.trial import Trial
from netlab.graph.task import Task
from netlab.methods import names
from netlab.methods.protocols import Method, Selection
from netlab.methods.selection.selected import SHARES, Selected, Selector, reduced
from netlab.settings import Settings
from netlab.studies.design import Job, grid
from netlab.studies.selection import GridJob

KNOWN, EVERY = "known labels", "every label"
GRIDS = ((0.0, 0.0), (0.0, 0.1), (0.1, 0.1), (0.3, 0.2))
"""The content and link noise of the whole grids."""

CONTENT_NOISE = (0.0, 0.1, 0.3)


class FeatureJob(GridJob):
    """The grid's row with no node selection."""

    def selections(self, trial: Trial) -> list[Selection]:
        selector = Selector(_seen(trial, self.tags["selectors_see"]), self.settings)
        return [selector.select(share, 0) for share in SHARES]

    def chosen(self, trial: Trial, method: Method) -> None:
        return None


class LeakingGridJob(FeatureJob):
    """The whole grid, selected with the test labels in view."""

    def selections(self, trial: Trial) -> list[Selection]:
        return Selector(_seen(trial, EVERY), self.settings).grid()


def flattered(trial: Trial) -> float:
    """The accuracy that a trial's selection would claim if it could see the test labels."""
    settings = trial.settings
    selection = Selected(bare := names.build_base_method(settings), settings).selection(
        _seen(trial, EVERY)
    )
    scores = solve(replace(trial, task=reduced(trial.task, selection)), bare).scores
    assert scores is not None
    return scores.accuracy


def _seen(trial: Trial, labels: str) -> Task:
    task = trial.task
    return task if labels == KNOWN else Task.of(task.layers, trial.network.labels, task.features)


def jobs(settings: Settings) -> list[Job]:
    """Every run, tagged with its ``part`` and with what the selectors see."""
    networks = {"Cora": load("cora"), "WebKB": load("webkb")}
    paper = settings.but(split="snowball", ratio=0.5)
    made = []
    for labels, kind in {KNOWN: GridJob, EVERY: LeakingGridJob}.items():
        parts = {
            "features": grid(
                networks,
                ["content", "ica"],
                paper,
                FeatureJob,
                content_noise=CONTENT_NOISE,
                link_noise=[0],
            ),
            "grid": [
                job
                for content, link in GRIDS
                for job in grid(
                    networks, ["ica"], paper, kind, content_noise=[content], link_noise=[link]
                )
            ],
        }
        made += [
            replace(job, tags={"part": part, "selectors_see": labels, **job.tags})
            for part, some in parts.items()
            for job in some
        ]
    return made
