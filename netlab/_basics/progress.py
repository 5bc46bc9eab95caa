"""How long work reports on itself."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], None]
"""Told how many steps or bytes are done, and how many there are at most."""
