"""The runs of the NetKit case study (Macskassy and Provost 2007, section 5)."""

from dataclasses import replace

from netlab.datasets.loading import load
from netlab.experiment.trial import prepare
from netlab.graph.network import Network
from netlab.homophily.edge_scores import a_n_as_published, edge_scores
from netlab.methods.names import TWELVE
from netlab.settings import Settings
from netlab.studies.bench import Bench
from netlab.studies.design import Job, Row, grid
from netlab.studies.papers.netkit.published import RATIOS

UNIVERSITIES = ("cornell", "texas", "washington", "wisconsin")
GRAPH_BASED = ("harmonic", "harmonic-cmn", "wvrn-rl-cmn", "identifiers")
WITH_TEXT = ("wvrn-rl", "content-nb", "cdi", "harmonic", "identifiers")


def problems() -> dict[str, Network]:
    """Ten of the paper's twelve. B is student against the rest, and M all six classes."""
    networks = {"cora": load("netkit/cora"), "imdb": load("netkit/imdb")}
    for name in UNIVERSITIES:
        network = load(f"netkit/{name}")
        networks |= {f"{name}-B": network.with_label("student"), f"{name}-M": network}
    return networks


class EdgeJob(Job):
    """A row of Table 20: wvRN's accuracy on an edge type, and that type's scores."""

    def outcomes(self, settings: Settings, bench: Bench) -> list[Row]:
        # The paper's A_N divides by every known node, those with no edge too.
        task = prepare(self.network, settings.but(protocol="all"), features=False).task
        scores = edge_scores(task)
        added = {
            "a_e": scores.a_e,
            "a_n": a_n_as_published(task),
            "loo_error_reduction": scores.loo_error_reduction,
        }
        return [outcome | added for outcome in super().outcomes(settings, bench)]


def jobs(settings: Settings) -> list[Job]:
    """Every run, tagged with the ``part`` of the study that it belongs to."""
    paper, ten = settings.but(protocol="paper"), problems()
    web = {name: network for name, network in ten.items() if name.startswith(UNIVERSITIES)}
    text = {f"LINQS {name}": load(name) for name in ("cora", "citeseer", "webkb")}
    parts = {
        "main": grid(ten, TWELVE, paper, ratio=RATIOS),
        "hyperlinks": grid(web, TWELVE, paper.but(edges=["hyperlink"]), ratio=RATIOS),
        "graph-based": grid(ten, GRAPH_BASED, paper, ratio=RATIOS),
        "text": grid(text, WITH_TEXT, paper, ratio=RATIOS),
        "edges": [
            job
            for name, network in ten.items()
            for title, edges in (
                {kind: [kind] for kind in network.edges} | {"all": list(network.edges)}
            ).items()
            for job in grid(
                {f"{name}: {title}": network},
                ["wvrn-rl"],
                paper.but(edges=edges),
                EdgeJob,
                ratio=[0.9],
            )
        ],
    }
    return [
        replace(job, tags={"part": part, **job.tags})
        for part, some in parts.items()
        for job in some
    ]
