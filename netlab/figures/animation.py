"""The moving part of the picture: the state of the drawn nodes, frame by frame."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from netlab._basics.arrays import Floats, Ints
from netlab.analysis import findings
from netlab.experiment.history import History
from netlab.experiment.result import Result
from netlab.figures.colours import class_colours
from netlab.figures.packets import Packet, pack
from netlab.figures.scene import Scene

MOST_BYTES = 2_500_000
"""Frames past this size are thinned, the later ones most."""

MOST_PIE_BYTES = 500_000
"""The same for the class shares, which show only in close-ups and change little late in a run."""


def animate(scene: Scene, *results: Result) -> Packet:
    """Results on one scene, side by side. One with no history is a still picture."""
    labels = results[0].trial.network.labels
    colours = class_colours(labels)
    titles = [""]
    if len(results) > 1:  # The timeline tells their curves apart by these lines.
        titles = [
            f"{findings.configuration(result)} ({line} line)"
            for line, result in zip(("solid", "dashed"), results, strict=True)
        ]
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


def still(
    scene: Scene,
    legend: Mapping[str, str],
    codes: Ints,
    notes: list[str],
    marked: Ints,
    marked_as: str,
) -> Packet:
    """A picture of something other than predictions.

    ``codes`` gives each drawn node a colour of the legend, or -1 for none, and ``notes`` a tooltip.
    The ``marked`` pairs of network nodes stand out among the edges.
    """
    nothing, colours = np.zeros(len(codes), np.uint8), list(legend.values())
    run = {
        "title": "",
        "steps": [0],
        "codes": codes.clip(0).astype(np.uint8),
        "confidence": _bytes(codes >= 0),
        "prior": [0] * len(legend),
        "known": nothing,
        "notes": notes,
        "marked": scene.among_drawn(marked).astype(np.uint32),
        "markedAs": marked_as,
    }
    truth = codes.astype(np.int16)
    return pack(
        scene=scene.packet.id,
        classes=list(legend),
        colours=colours,
        slices=colours,
        truth=truth,
        runs=[run],
    )


def _run(scene: Scene, result: Result, slice_of: Ints) -> dict[str, Any]:
    trial, nodes, selection = result.trial, scene.nodes, result.estimate.selection
    history = result.history or History(
        nodes,
        np.array([result.iterations]),
        result.probabilities[None, nodes],
        result.codes[None, nodes],
        result.confidence[None, nodes],
    )
    slices = slice_of.max() + 1
    kept = _thinned(len(history.steps), MOST_BYTES // (2 * len(nodes)))
    with_pies = _thinned(len(kept), max(8, MOST_PIE_BYTES // (len(nodes) * slices)))
    codes, probabilities = history.codes[kept], history.probabilities[kept[with_pies]]
    if slices < len(slice_of):
        probabilities = probabilities @ np.eye(slices, dtype=np.float32)[slice_of]
    prior = np.zeros(len(slice_of))
    prior[trial.task.positions] = trial.task.prior

    test, truth = trial.test[nodes], trial.network.labels.codes[nodes]
    scored = test.any()
    return {
        "steps": history.steps[kept].tolist(),
        "codes": codes.astype(np.min_scalar_type(len(slice_of))),
        "confidence": _bytes(history.confidence[kept]),
        "shares": _bytes(probabilities),
        "shareFrames": with_pies.searchsorted(np.arange(len(kept))).tolist(),
        "prior": prior.tolist(),
        "known": result.known[nodes].astype(np.uint8),
        "noEvidence": result.no_evidence[nodes].astype(np.uint8),
        "marked": scene.among_drawn(trial.noise_edges).astype(np.uint32),
        "markedAs": "noise edge",
        "removed": np.isin(nodes, selection.removed).astype(np.uint8) if selection else None,
        "accuracy": (((codes == truth) & test).sum(axis=1) / test.sum()).tolist()
        if scored
        else None,
        "baseRate": np.bincount(truth[test]).max() / test.sum() if scored else None,
        "sampled": len(nodes) < len(trial.network),
    }


def _thinned(frames: int, most: int) -> Ints:
    if frames <= most:
        return np.arange(frames)
    return np.unique(np.round(np.geomspace(1, frames, max(2, most))).astype(int) - 1)


def _bytes(probabilities: Floats) -> Ints:
    return (probabilities * 255 + 0.5).astype(np.uint8)
