import numpy as np

from netlab.figures.colours import RARE, class_colours
from tests.networks import from_edges


def test_only_the_rarest_of_many_classes_share_a_colour():
    labels = from_edges([], np.repeat(np.arange(15), np.arange(1, 16))).labels
    colours = class_colours(labels)
    assert colours[:3] == [RARE] * 3
    assert len(set(colours)) == 13
