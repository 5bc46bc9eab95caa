"""Classification in networked data.

>>> import netlab
>>> result = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.2)
>>> result.probabilities.shape
(34, 2)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from netlab._basics.errors import NetlabError
    from netlab.analysis.assessment import assess
    from netlab.analysis.edge_report import score_edges
    from netlab.analysis.explanation import explain
    from netlab.analysis.suggestion import suggest
    from netlab.datasets.loading import load
    from netlab.experiment.classification import classify
    from netlab.experiment.result import Result
    from netlab.export import save
    from netlab.figures.prediction_report import save_report
    from netlab.graph.network import Network
    from netlab.methods.custom import assemble

__all__ = [
    "NetlabError",
    "Network",
    "Result",
    "assemble",
    "assess",
    "classify",
    "explain",
    "load",
    "save",
    "save_report",
    "score_edges",
    "suggest",
]

# Names are imported on first use, so that `netlab --help` does not wait for NumPy and numba.
_HOMES = {
    "NetlabError": "_basics.errors",
    "Network": "graph.network",
    "Result": "experiment.result",
    "assemble": "methods.custom",
    "assess": "analysis.assessment",
    "classify": "experiment.classification",
    "explain": "analysis.explanation",
    "load": "datasets.loading",
    "save": "export",
    "save_report": "figures.prediction_report",
    "suggest": "analysis.suggestion",
    "score_edges": "analysis.edge_report",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'netlab' has no attribute {name!r}")
    return getattr(import_module(f"netlab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
