"""The default method: a blend of simple experts. Start reading at ``blend.py``."""

from netlab.methods.auto.blend import Auto

__all__ = ["Auto"]
