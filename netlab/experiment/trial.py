"""From a network and settings to a task: choose the edges, hide labels, add noise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Ints, Mask, Sparse
from netlab._basics.errors import NetlabError, counted, listing
from netlab._basics.progress import Progress
from netlab.evaluation import noise, splits
from netlab.graph import manual_labels
from netlab.graph.derived import with_derived
from netlab.graph.features import Features
from netlab.graph.labels import UNKNOWN, Labels
from netlab.graph.network import Network, aligned
from netlab.graph.symmetry import undirected
from netlab.graph.task import Task, combined
from netlab.methods import names
from netlab.methods.protocols import Method
from netlab.methods.selection.edges import BY_VALIDATION, choose
from netlab.settings import Settings


class Stream(IntEnum):
    """Each random choice has its own stream, so that changing one leaves the others alone."""

    SPLIT, CONTENT, LINKS, LABELS, METHOD, FOLDS, EDGES, REHEARSAL = range(8)

    def generator(self, settings: Settings, part: int = 0) -> Generator:
        # A study's runs share one order of the nodes.
        run = settings.run // settings.runs if self is Stream.SPLIT else settings.run
        return np.random.default_rng([settings.seed, run, int(self), part])


@dataclass(frozen=True, eq=False)
class Trial:
    """A task, and what the experimenter knows besides. Methods get the task alone.

    ``test`` marks the nodes to score, and ``noise_edges`` lists added pairs.
    """

    network: Network
    settings: Settings
    task: Task
    test: Mask
    noise_edges: Ints
    remarks: tuple[str, ...]

    @property
    def candidates(self) -> dict[str, Sparse]:
        """The edge types that ``choose_edges`` chose among, with their noise."""
        own = self.task.layers
        return {
            name: own[name]
            if name in own
            else _noisy_links(self.network, self.settings, name).graph
            for name in edge_types(self.network, self.settings)
        }

    def require_class(self, name: Any) -> None:
        """Refuse a class that the network does not have."""
        if name not in (classes := self.network.classes):
            raise NetlabError(f"There is no class {name!r}. There are {listing(classes)}.")

    def with_every_type(self) -> Task:
        """The task with all of the network's edge types, each as a run on it would have it."""
        links = {
            name: _noisy_links(self.network, self.settings, name) for name in self.network.edges
        }
        return replace(
            self.task,
            layers={name: each.graph for name, each in links.items()},
            directions=_directions(self.network, links),
        )


def configured(network: Network, settings: Settings) -> Network:
    """The network with the label column, derived edge types and new classes that the settings name."""
    network = with_derived(network.with_label(settings.label), *settings.derive, *settings.edges)
    network.layers(settings.derive)  # Refuses a name that is of no kind.
    return manual_labels.with_manual_classes(network, settings.typed) if settings.typed else network


def edge_types(network: Network, settings: Settings) -> tuple[str, ...]:
    """The edge types that a run starts from.

    They are those that the settings name. Otherwise they are the network's default ones, or all
    if ``choose_edges`` is to choose among them.
    """
    if settings.edges:
        return settings.edges
    return tuple(network.edges if settings.choose_edges else network.layers())


def prepare(
    network: Network,
    settings: Settings,
    known: Any = None,
    *,
    features: bool = True,
    method: Method | None = None,
    progress: Progress | None = None,
) -> Trial:
    """Set up one experiment. ``features=False`` saves building them for a method that reads none.

    If edges are to be chosen, they are chosen for ``method``, or for the one that the settings name.
    """
    if settings.choose_edges:
        method = method or names.build_method(settings)
        features |= settings.choose_edges == BY_VALIDATION and method.reads_features
    network = configured(network, settings)
    layers = network.layers(edge_types(network, settings))
    graph = combined(layers, len(network))
    _require_summable(graph)
    eligible = network.labelled
    if settings.protocol == "paper":
        eligible = eligible & (np.diff(undirected(graph).indptr) > 0)

    remarks: list[str] = []
    if known is None:
        shown = _split(graph, np.where(eligible, network.labels.codes, UNKNOWN), settings, remarks)
    else:
        shown = _checked(network, settings, known)
    visible = _visible_labels(network, shown, settings)
    links = {name: _noisy_links(network, settings, name) for name in layers}
    content = _with_content_noise(network.features if features else None, settings, remarks)

    task = Task.of({name: each.graph for name, each in links.items()}, visible, content)
    other_kind = network.other_kind if network.other_kind.any() else None
    task = replace(task, directions=_directions(network, links), other_kind=other_kind)
    if method and (by := settings.choose_edges):
        chosen = choose(task, by, method, Stream.EDGES.generator(settings), progress)
        task = replace(task, layers=chosen)
        remarks.append(f"Chosen by {by}: {listing(chosen)}")
    # The sides of an edge type share its noise, which counts once.
    by_origin = {network.origin_of(name): links[name] for name in task.layers}
    noise_edges = _noise_edges(list(by_origin.values()), remarks)
    test = eligible & (visible.codes == UNKNOWN)
    if settings.protocol == "paper":
        test &= task.reachable
    return Trial(network, settings, task, test, noise_edges, tuple(remarks))


def _visible_labels(network: Network, shown: Mask, settings: Settings) -> Labels:
    """The labels that the method gets: the shown ones with their noise, and then the typed ones."""
    codes = network.labels.codes
    if settings.label_noise:
        rng = Stream.LABELS.generator(settings)
        codes = noise.noisy_labels(codes, shown, len(network.classes), settings.label_noise, rng)
    codes = manual_labels.overlaid(network, np.where(shown, codes, UNKNOWN), settings.typed)
    return Labels(network.classes, codes)


def _noisy_links(network: Network, settings: Settings, name: str) -> noise.NoisyLinks:
    """An edge type with its own noise, which is the same whichever types it is used with."""
    if side := network.edges[name].side:
        whole = _noisy_links(network, settings, side.edge_type)
        if not whole.wanted:
            return whole._replace(graph=network.edges[name].adjacency)
        return whole._replace(graph=side.of(whole.added_to(network.edges[side.edge_type].links)))
    rng = Stream.LINKS.generator(settings, part=list(network.edges).index(name))
    graph = network.edges[name].adjacency
    return noise.noisy_links(graph, network.labels.codes, settings.link_noise, rng)


def _directions(network: Network, links: Mapping[str, noise.NoisyLinks]) -> dict[str, Sparse]:
    """The links of the directed edge types. Without their noise, they would show the clean graph."""
    return {
        name: each.added_to(network.edges[name].links)
        for name, each in links.items()
        if name in network.directed_types
    }


def _noise_edges(links: Sequence[noise.NoisyLinks], remarks: list[str]) -> Ints:
    """The pairs of nodes that link noise joined."""
    pairs = np.concatenate([np.empty((0, 2), np.int64), *(each.pairs for each in links)])
    wanted = sum(each.wanted for each in links)
    if len(pairs) < wanted:
        remarks.append(
            f"Link noise added {len(pairs):,} of {counted(wanted, 'edge')}: "
            "no unlinked pair of different classes is left"
        )
    return pairs


def _with_content_noise(
    content: Features | None, settings: Settings, remarks: list[str]
) -> Features | None:
    if not settings.content_noise:
        return content
    if content is None:
        remarks.append("Content noise has nothing to act on, as no features are read")
        return None
    return noise.noisy_content(content, settings.content_noise, Stream.CONTENT.generator(settings))


def _require_summable(graph: Sparse) -> None:
    """Sums that overflow would turn the probabilities into NaN."""
    with np.errstate(over="ignore"):
        if not np.isfinite(graph.data.sum()):
            raise NetlabError("The edge weights are too large to add up. Scale them down.")


def _split(graph: Sparse, codes: Ints, settings: Settings, remarks: list[str]) -> Mask:
    """The nodes whose label is shown, among those with a code."""
    rng = Stream.SPLIT.generator(settings)
    if settings.split == "snowball":
        known = splits.snowball(
            undirected(graph), codes, settings.ratio, rng.spawn(settings.run + 1)[-1]
        )
        if known is not None:
            return known
        remarks.append("No component is large enough for a snowball, so the split is random")
    if settings.ratio == 1:
        return codes != UNKNOWN
    return splits.stratified(codes, settings.ratio, rng, settings.run, settings.runs)


def _checked(network: Network, settings: Settings, given: Any) -> Mask:
    if settings.ratio < 1 or settings.split != "random":
        raise NetlabError("Give either the known nodes or a label ratio and a split, not both.")
    given = aligned(given, network.ids)
    known = np.asarray(given)
    if known.dtype != bool or known.shape != (len(network),):
        raise NetlabError(
            f"known needs one True or False for each of {counted(len(network), 'node')}; "
            f"it has {known.size:,} values of type {known.dtype}."
        )
    if (unlabelled := known & ~network.labelled).any():
        raise NetlabError(f"Some known nodes have no label: {listing(network.ids[unlabelled])}.")
    return known
