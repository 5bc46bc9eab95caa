"""The runs of the NetKit case study (Macskassy and Provost 2007, section 5)."""

from dataclasses import replace

from netlab.datasets.loading import load
from netlab.experiment.trial import prepare
from netlab.graph.network import Network
from netlab.homophily.edge_scores import a_n_as_published, edge_scores
from netlab.methods.names import TWELVE
from netlab.settings import Settings
from netlab.studies.context import JobContext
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

    def outcomes(self, settings: Settings, context: JobContext) -> list[Row]:
        # The paper's A_N divides by every known node, those with no edge too.
        task = prepare(self.network, settings.but(protocol="all"), features=False).task
        scores = edge_scores(task)
        added = {
            "a_e": scores.a_e,
            "a_n": a_n_as_published(task),
            "loo_error_reduction": scores.loo_error_reduction,
        }
        return [outcome | added for outcome in super().outcomes(settings, context)]


def jobs(settings: Settings) -> list[Job]:
    """Every run, tagged with the ``part`` of the study that it belongs to."""
    settings = settings.but(protocol="paper")
    networks = problems()
    webkb = {name: network for name, network in networks.items() if name.startswith(UNIVERSITIES)}
    with_text = {f"LINQS {name}": load(name) for name in ("cora", "citeseer", "webkb")}
    parts = {
        "main": grid(networks, TWELVE, settings, ratio=RATIOS),
        "hyperlinks": grid(webkb, TWELVE, settings.but(edges=["hyperlink"]), ratio=RATIOS),
        "graph-based": grid(networks, GRAPH_BASED, settings, ratio=RATIOS),
        "text": grid(with_text, WITH_TEXT, settings, ratio=RATIOS),
        "edges": _edge_jobs(networks, settings),
    }
    return [
        replace(job, tags={"part": part, **job.tags})
        for part, part_jobs in parts.items()
        for job in part_jobs
    ]


def _edge_jobs(networks: dict[str, Network], settings: Settings) -> list[Job]:
    """The runs of Table 20: each edge type of each problem alone, and then all of them together."""
    edge_jobs = []
    for name, network in networks.items():
        choices = {edge_type: [edge_type] for edge_type in network.edges}
        choices["all"] = list(network.edges)
        for title, edges in choices.items():
            problem = {f"{name}: {title}": network}
            edge_jobs += grid(problem, ["wvrn-rl"], settings.but(edges=edges), EdgeJob, ratio=[0.9])
    return edge_jobs
