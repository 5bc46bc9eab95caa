"""Each class has one colour, which is the same in every picture and in both themes."""

import numpy as np

from netlab.graph.labels import Labels

PALETTE = (
    "#1f78c8", "#e69f00", "#009e73", "#d5502a", "#cc79a7", "#6cc5f0",
    "#d4cd2e", "#7b5fd0", "#8c5a2b", "#9c2f63", "#7fd4b0", "#66761e",
)  # fmt: skip
"""Okabe and Ito's colours for colour-blind readers, then five more that differ in lightness."""

RARE = "#7d8590"
MUTED = "#8b929c"


def class_colours(labels: Labels) -> list[str]:
    """A colour for each class. Past the end of the palette, the rarest classes share a grey."""
    count = len(labels.classes)
    sizes = np.bincount(labels.codes + 1, minlength=count + 1)[1:]
    commonest = np.sort(np.argsort(-sizes, kind="stable")[: len(PALETTE)])
    colour_of = dict(zip(commonest.tolist(), PALETTE, strict=False))
    return [colour_of.get(code, RARE) for code in range(count)]


def series_colour(position: int) -> str:
    """The colour of a chart's line, for lines that stand for methods or settings, not classes."""
    return PALETTE[position % len(PALETTE)]
