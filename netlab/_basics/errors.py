"""The one exception that netlab raises for input that it cannot use."""

from collections.abc import Iterable
from itertools import islice


class NetlabError(ValueError):
    """Bad input or an impossible request. The message is written for the user, as plain text."""


def listing(items: Iterable[object], most: int = 12) -> str:
    """Quote the first few items for a message."""
    shown = [repr(str(item)) for item in islice(items, most + 1)]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number and its noun for a message: ``1 edge``, ``5,278 edges``."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
