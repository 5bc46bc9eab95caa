"""Load the libraries and the kernels while the server starts, so that no click waits for them."""

import gc
import threading
from functools import cache
from importlib import import_module

import netlab
from netlab._basics.importing import IMPORTING
from netlab.studies.defaults import COMPARISON

_HEAD_START = 0.3
"""Seconds for the server to come up first, so that the browser loads while Python imports."""

_LULL = 1.0
"""Seconds for the first page to reach the browser before the server turns to other work."""


def load_libraries() -> None:
    """Import what every page needs. A page that starts meanwhile waits here."""
    with IMPORTING:
        for name in ("datasets.loading", "export", "figures.animation", "figures.charts"):
            import_module(f"netlab.{name}")
        import_module("scipy.special")  # SciPy would load it on first use, in any thread.


def for_the_first_page() -> None:
    threading.Timer(_HEAD_START, _draw_a_picture).start()


@cache
def for_the_other_pages() -> None:
    """Only the first call has an effect."""
    threading.Timer(_LULL, _run_the_usual_methods).start()


def _draw_a_picture() -> None:
    load_libraries()
    network = netlab.load("karate")
    netlab.classify(network, "wvrn-rl", ratio=0.5)
    import_module("netlab.figures.scene").Scene.of(network)
    gc.freeze()  # The libraries stay for good, so later collections need not go through them.


def _run_the_usual_methods() -> None:
    with IMPORTING:
        import_module("sklearn.linear_model")
    network = netlab.load("karate")
    for method in COMPARISON.methods:
        netlab.classify(network, method, ratio=0.5)
    gc.freeze()
