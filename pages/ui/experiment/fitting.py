"""Put a method that fits in the place of one that the network cannot run."""

from netlab.graph.network import Network
from netlab.methods import names
from netlab.methods.part_registry import LOCAL
from pages.ui.session import state


def fit_method(network: Network, default: str) -> None:
    """Where features are needed and there are none, change the settings and say so."""
    if network.features is not None:
        return
    now = state.current()
    if now.method and _needs_features(now.method):
        state.settle(
            _instead(names.title(now.method), names.title(default)),
            method=None,
            **names.OWN_DEFAULTS,
        )
    if now.lc and _local_needs_features(now.lc):
        state.settle(_instead(LOCAL[now.lc].title, _OWN_START), lc=None, evidence=None)


def fit_rival(network: Network, method: str) -> None:
    """The same for the second method of a pair."""
    if network.features is not None:
        return
    now = state.current()
    if now.versus and _needs_features(now.versus):
        rival = "wvrn-rl" if method == "nlb-ic" else "nlb-ic"
        notice = _instead(names.title(now.versus), names.title(rival))
        state.settle(notice, versus=rival, versus_lc=None)
    if now.versus_lc and _local_needs_features(now.versus_lc):
        state.settle(_instead(LOCAL[now.versus_lc].title, _OWN_START), versus_lc=None)


def fit_methods(network: Network) -> None:
    """The same for a study's list of methods."""
    chosen = state.current().methods or ()
    usable = names.usable(network.features is not None)
    if unfit := [name for name in chosen if name not in usable]:
        left_out = ", ".join(names.title(name) if name in names.METHODS else name for name in unfit)
        state.settle(
            f"Left out, as this network cannot run them: {left_out}.",
            methods=[name for name in chosen if name in usable] or None,
        )


_OWN_START = "the method's own local classifier"


def _instead(unfit: str, fitting: str) -> str:
    return f"{unfit} needs features, and this network has none, so {fitting} takes its place."


def _needs_features(method: str) -> bool:
    return method.removesuffix(names.CMN) in names.METHODS and names.entry(method).needs_features


def _local_needs_features(local: str) -> bool:
    return local in LOCAL and LOCAL[local].needs_features
