"""How long work reports on itself."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], None]
"""Called with the number of steps or bytes that are done, and the most that there will be."""
