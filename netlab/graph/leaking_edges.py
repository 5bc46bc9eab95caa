"""Edge types that were made from a column which has since come to give the label away."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from netlab.graph.network import Network


def leaking_edges(network: "Network", earlier: "Network") -> dict[str, str]:
    """Each such edge type, with a remark on it.

    ``earlier`` is the network as it was when its edge types were derived. They are known by their
    names, which is all that a saved network keeps of their origin.
    """
    reasons = {name: _reason(name, network, earlier) for name in network.edges}
    return {name: f"Edge type {name!r} left out, as {why}" for name, why in reasons.items() if why}


def _reason(edge_type: str, network: "Network", earlier: "Network") -> str | None:
    if network.label in network.background.edge_codes.get(edge_type, ()):
        return (
            "the things that it leads to are a code for the label. "
            "To use it anyway, name it in the default_edges setting"
        )
    kind, _, argument = edge_type.partition(":")
    if kind == "shares" and (column := network.find_column(argument)):
        if column == network.label:
            return "it was made from the label"
        if leak := network.withheld.get(column):
            return f"{column!r} is {leak}. To use it anyway, name that in the features setting"
    elif kind == "nearest" and earlier.features is not None:
        used = {*earlier.columns_in_use, *earlier.features.names}
        if not used.isdisjoint([network.label, *network.withheld]):
            return "it was made from features that give the label away. Derive it again"
    elif argument.strip() in network.edges:  # It was derived from another type.
        return _reason(argument.strip(), network, earlier)
    return None
