"""Classification in networked data.

>>> import netlab
>>> result = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.2)
>>> result.probabilities.shape
(34, 2)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from netlab.classification import classify
    from netlab.errors import NetlabError
    from netlab.export import save
    from netlab.homophily import score_edges
    from netlab.io import load
    from netlab.methods.names import assemble
    from netlab.network import Network
    from netlab.result import Result
    from netlab.suggestion import suggest

__all__ = [
    "NetlabError",
    "Network",
    "Result",
    "assemble",
    "classify",
    "load",
    "save",
    "score_edges",
    "suggest",
]

# Names are imported on first use, so that `netlab --help` does not wait for NumPy and numba.
_HOMES = {
    "NetlabError": "errors",
    "Network": "network",
    "Result": "result",
    "assemble": "methods.names",
    "classify": "classification",
    "load": "io",
    "save": "export",
    "suggest": "suggestion",
    "score_edges": "homophily",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'netlab' has no attribute {name!r}")
    return getattr(import_module(f"netlab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
