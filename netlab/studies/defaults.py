"""What a study has unless it is told otherwise, on the pages and on the command line alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Defaults:
    """One kind of study.

    Attributes:
        methods: the methods for a network with features.
        methods_without_features: those for any other.
        settings: the settings that are not as in a single run.
        axes: the values that each varied setting goes through.
    """

    methods: tuple[str, ...]
    methods_without_features: tuple[str, ...]
    settings: Mapping[str, Any]
    axes: Mapping[str, tuple[float, ...]]

    def methods_for(self, features: bool) -> tuple[str, ...]:
        return self.methods if features else self.methods_without_features


_NETWORK_ONLY = ("wvrn-rl", "cdrn-rl", "nbc-ic", "nlb-ic")

COMPARISON = Defaults(
    methods=_NETWORK_ONLY,
    methods_without_features=_NETWORK_ONLY,
    settings={"split": "random", "runs": 10},
    axes={"ratio": (0.1, 0.3, 0.5, 0.7, 0.9)},
)

NOISE = Defaults(
    methods=("content", "ica", "wvrn-rl"),
    methods_without_features=("wvrn-rl", "nlb-ic"),
    settings={"split": "snowball", "runs": 5, "ratio": 0.5},
    axes={"content_noise": (0, 0.1, 0.3), "link_noise": (0, 0.1, 0.2), "label_noise": (0,)},
)

NOISE_CURVE = (0.0, 0.1, 0.2, 0.3, 0.4)
"""The levels along a chart of accuracy against one kind of noise."""

LABELLING_RUNS = 3
