"""The moving part of the picture: the state of the drawn nodes, frame by frame."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from netlab._basics.arrays import Floats, Ints, Mask
from netlab.analysis import findings
from netlab.analysis.flagging import Flagging, ranks
from netlab.experiment.history import History
from netlab.experiment.result import Result
from netlab.figures.colours import class_colours
from netlab.figures.packets import Packet, pack
from netlab.figures.scene import Scene
from netlab.graph.labels import UNKNOWN

MOST_BYTES = 2_500_000
"""The size of a run's frames. Beyond it some frames are dropped, mostly late ones."""

MOST_PIE_BYTES = 500_000
"""The same limit for the pie charts, which show only in close-ups and change little late in a run."""

_FLAGGED = "#e0218a"
"""The pink in which the player marks things. No class has it."""


def animate(scene: Scene, *results: Result) -> Packet:
    """Animate one result, or two side by side. A result with no history has a single frame."""
    labels = results[0].trial.network.labels
    colours = class_colours(labels)
    titles = [""]
    if len(results) > 1:
        # The titles are also the key to the two accuracy curves in the timeline.
        titles = [
            f"{title}, {line} line"
            for title, line in zip(findings.titles_of(*results), ("solid", "dashed"), strict=True)
        ]
    # A pie chart has a slice for each colour, so the rarest classes share one.
    slices = list(dict.fromkeys(colours))
    slice_of = np.array([slices.index(colour) for colour in colours])
    return pack(
        scene=scene.packet.id,
        classes=[str(name) for name in labels.classes],
        colours=colours,
        slices=slices,
        truth=labels.codes[scene.nodes].astype(np.int16),
        runs=[
            {"title": title, **_run(scene, result, slice_of)}
            for result, title in zip(results, titles, strict=True)
        ],
    )


def given_labels(scene: Scene) -> Packet:
    """A picture of the labels that the network came with. A node without one is grey."""
    network = scene.network
    legend: dict[str, str] = {}
    codes = np.full(len(scene.nodes), UNKNOWN)
    if network.label:
        legend = dict(zip(map(str, network.classes), class_colours(network.labels), strict=True))
        codes = network.labels.codes[scene.nodes]
    names = np.array([*legend, "No label"], object)[codes]
    names[network.other_kind[scene.nodes]] = "Of another kind"
    return still(scene, legend, codes, names.tolist(), np.empty((0, 2), int), "")


def flagged_nodes(scene: Scene, result: Result, flagging: Flagging) -> Packet:
    """A picture of the known nodes of a class, and of the flagged top of its ranking."""
    target = flagging.target
    code = result.classes.index(target)
    places = ranks(result, target)
    ranked = np.count_nonzero(places)
    known = "Listed as" if result.association else "Known to be"

    def note(node: int) -> str:
        if result.known[node]:
            return f"{known} {result.classes[result.codes[node]]}"
        if not (rank := places[node]):
            return "Of another kind: not ranked"
        return f"Rank {rank:,} of {ranked:,}{', flagged' * bool(flagging.holds(rank))}"

    members = result.known & (result.codes == code)
    codes = np.select([members, (places > 0) & (places <= flagging.size)], [0, 1], UNKNOWN)
    colour = class_colours(result.trial.network.labels)[code]
    legend = {f"{known} {target}": colour, "Flagged": _FLAGGED}
    notes = list(map(note, scene.nodes.tolist()))
    no_pairs = np.empty((0, 2), int)
    return still(scene, legend, codes[scene.nodes], notes, no_pairs, "", blank_as="Any other")


def still(
    scene: Scene,
    legend: Mapping[str, str],
    codes: Ints,
    notes: list[str],
    marked: Ints,
    marked_as: str,
    blank_as: str = "no label",
) -> Packet:
    """A picture of something other than predictions.

    ``codes`` gives each drawn node a colour of the legend, or -1 for none, and ``notes`` a tooltip.
    The ``marked`` pairs of network nodes stand out among the edges. ``blank_as`` is what the
    legend calls a node with no colour.
    """
    colours = list(legend.values())
    run = {
        "title": "",
        "steps": [0],
        "codes": codes.clip(0).astype(np.min_scalar_type(len(legend))),
        "confidence": _as_bytes(codes >= 0),
        "prior": [0] * len(legend),
        "known": np.zeros(len(codes), np.uint8),
        "notes": notes,
        "marked": scene.among_drawn(marked).astype(np.uint32),
        "markedAs": marked_as,
        "blankAs": blank_as,
    }
    return pack(
        scene=scene.packet.id,
        classes=list(legend),
        colours=colours,
        slices=list(dict.fromkeys(colours)),
        truth=codes.astype(np.int16),
        runs=[run],
    )


def _run(scene: Scene, result: Result, slice_of: Ints) -> dict[str, Any]:
    """One result, as ``colouring.js`` and ``timeline.js`` read it."""
    trial = result.trial
    nodes = scene.nodes
    history = result.history or _final_state(result, nodes)
    frames = _thinned(len(history.steps), MOST_BYTES // (2 * len(nodes)))
    codes = history.codes[frames]
    prior = np.zeros(len(slice_of))
    prior[trial.task.positions] = trial.task.prior
    selection = result.estimate.selection
    return {
        "steps": history.steps[frames].tolist(),
        "codes": codes.astype(np.min_scalar_type(len(slice_of))),
        "confidence": _as_bytes(history.confidence[frames]),
        **_pies(history, frames, slice_of),
        "prior": prior.tolist(),
        "known": result.known[nodes].astype(np.uint8),
        "noEvidence": result.no_evidence[nodes].astype(np.uint8),
        "otherKind": result.other_kind[nodes].astype(np.uint8),
        "marked": scene.among_drawn(trial.noise_edges).astype(np.uint32),
        "markedAs": "noise edge",
        "removed": np.isin(nodes, selection.removed).astype(np.uint8) if selection else None,
        **_scores(
            codes, trial.network.labels.codes[nodes], trial.test[nodes] & bool(result.scores)
        ),
        "sampled": len(nodes) < len(trial.network),
    }


def _final_state(result: Result, nodes: Ints) -> History:
    """A history of one frame, for a result that recorded none."""
    return History(
        nodes,
        np.array([result.iterations]),
        np.nan_to_num(result.probabilities[None, nodes]),
        result.codes[None, nodes],
        np.nan_to_num(result.confidence[None, nodes]),
    )


def _pies(history: History, frames: Ints, slice_of: Ints) -> dict[str, Any]:
    """The nodes' pie charts in some of the frames, and for every frame which of those to show."""
    slices = slice_of.max() + 1
    most_frames = max(8, MOST_PIE_BYTES // (len(history.nodes) * slices))
    with_pies = _thinned(len(frames), most_frames)
    shares = history.probabilities[frames[with_pies]]
    if slices < len(slice_of):
        shares = shares @ np.eye(slices, dtype=np.float32)[slice_of]
    return {
        "shares": _as_bytes(shares),
        "shareFrames": with_pies.searchsorted(np.arange(len(frames))).tolist(),
    }


def _scores(codes: Ints, truth: Ints, test: Mask) -> dict[str, Any]:
    """The accuracy in each frame, and the base rate, on the test nodes that are drawn."""
    if not test.any():
        return {"accuracy": None, "baseRate": None}
    right = ((codes == truth) & test).sum(axis=1)
    return {
        "accuracy": (right / test.sum()).tolist(),
        "baseRate": np.bincount(truth[test]).max() / test.sum(),
    }


def _thinned(frames: int, most: int) -> Ints:
    """The frames to keep: the first, the last, and others at gaps that grow geometrically."""
    if frames <= most:
        return np.arange(frames)
    return np.unique(np.round(np.geomspace(1, frames, max(2, most))).astype(int) - 1)


def _as_bytes(probabilities: Floats) -> Ints:
    return (probabilities * 255 + 0.5).astype(np.uint8)
