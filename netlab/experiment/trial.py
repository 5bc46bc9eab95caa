"""From a network and settings to a task: choose the edges, hide labels, add noise."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Ints, Mask, Sparse
from netlab._basics.errors import NetlabError, counted, listing
from netlab.evaluation import noise, splits
from netlab.graph import manual_labels
from netlab.graph.derived import with_derived
from netlab.graph.labels import UNKNOWN, Labels
from netlab.graph.network import Network, aligned
from netlab.graph.task import Task, combined
from netlab.homophily import edge_scores
from netlab.settings import Settings


class Stream(IntEnum):
    """Each random choice has its own stream, so that changing one leaves the others alone."""

    SPLIT, CONTENT, LINKS, LABELS, METHOD, FOLDS = range(6)

    def generator(self, settings: Settings) -> Generator:
        # A study's runs share one order of the nodes.
        run = settings.run // settings.runs if self is Stream.SPLIT else settings.run
        return np.random.default_rng([settings.seed, run, int(self)])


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
        """The edge types that ``choose_edges`` chose among."""
        return self.network.layers(self.settings.edges or tuple(self.network.edges))


def configured(network: Network, settings: Settings) -> Network:
    """The network with the label column, derived edge types and new classes that the settings name."""
    network = with_derived(network.with_label(settings.label), *settings.derive, *settings.edges)
    network.layers(settings.derive)  # Refuses a name that is of no kind.
    return manual_labels.with_typed_classes(network, settings.typed) if settings.typed else network


def prepare(
    network: Network, settings: Settings, known: Any = None, *, features: bool = True
) -> Trial:
    """Set up one experiment. ``features=False`` saves building them for a method that reads none."""
    network = configured(network, settings)
    candidates = tuple(network.edges) if settings.choose_edges else ()
    truth, layers = network.labels, network.layers(settings.edges or candidates)
    graph, eligible = combined(layers, len(network)), network.labelled
    _require_summable(graph)
    if settings.protocol == "paper":
        eligible = eligible & (np.diff(graph.indptr) > 0)
    if known is None:
        shown, remarks = _split(graph, np.where(eligible, truth.codes, UNKNOWN), settings)
    else:
        shown, remarks = _checked(network, settings, known), []
    codes, noise_edges = truth.codes, np.empty((0, 2), np.int64)

    if settings.label_noise:
        rng = Stream.LABELS.generator(settings)
        codes = noise.noisy_labels(codes, shown, len(truth.classes), settings.label_noise, rng)
    codes = manual_labels.overlaid(network, np.where(shown, codes, UNKNOWN), settings.typed)
    visible = Labels(truth.classes, codes)
    if settings.choose_edges:
        layers = edge_scores.choose(Task.of(layers, visible), settings.choose_edges)
        remarks.append(f"Chosen by {settings.choose_edges}: {listing(layers)}")
    if settings.link_noise:
        rng = Stream.LINKS.generator(settings)
        noisy, noise_edges, wanted = noise.noisy_links(
            layers, truth.codes, settings.link_noise, rng
        )
        layers = dict(noisy)
        if len(noise_edges) < wanted:
            remarks.append(
                f"Link noise added {len(noise_edges):,} of {counted(wanted, 'edge')}: "
                "no unlinked pair of different classes is left"
            )
    content = network.features if features else None
    if content is None and settings.content_noise:
        remarks.append("Content noise has nothing to act on, as no features are read")
    elif content is not None and settings.content_noise:
        rng = Stream.CONTENT.generator(settings)
        content = noise.noisy_content(content, settings.content_noise, rng)

    task = Task.of(layers, visible, content)
    test = (
        eligible & (codes == UNKNOWN) & (task.reachable if settings.protocol == "paper" else True)
    )
    return Trial(network, settings, task, test, noise_edges, tuple(remarks))


def _require_summable(graph: Sparse) -> None:
    """Sums that overflow would turn the probabilities into NaN."""
    with np.errstate(over="ignore"):
        if not np.isfinite(graph.data.sum()):
            raise NetlabError("The edge weights are too large to add up. Scale them down.")


def _split(graph: Sparse, codes: Ints, settings: Settings) -> tuple[Mask, list[str]]:
    """The known nodes among those with a code, and any remark on how they were chosen."""
    rng, ratio, remarks = Stream.SPLIT.generator(settings), settings.ratio, []
    if settings.split == "snowball":
        ratio = ratio or 0.5
        known = splits.snowball(graph, codes, ratio, rng.spawn(settings.run + 1)[-1])
        if known is not None:
            return known, []
        remarks.append("No component is large enough for a snowball, so the split is random")
    if ratio is None:
        return codes != UNKNOWN, []
    return splits.stratified(codes, ratio, rng, settings.run, settings.runs), remarks


def _checked(network: Network, settings: Settings, given: Any) -> Mask:
    if settings.ratio is not None or settings.split != "random":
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
