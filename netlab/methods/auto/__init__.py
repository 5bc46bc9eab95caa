"""The default method: a blend of experts. Start reading at ``blend.py``."""

from netlab.methods.auto.blend import Auto
from netlab.methods.auto.trees_alone import BoostedTrees

__all__ = ["Auto", "BoostedTrees"]
