"""The one exception that netlab raises for input that it cannot use."""

from collections.abc import Iterable
from itertools import islice


class NetlabError(ValueError):
    """Input that netlab cannot use, or a request that it cannot meet.

    The message is plain text, written to be shown to the user as it is. This is a ``ValueError``,
    so code that catches those catches it too.

    Examples:
        >>> import netlab
        >>> try:
        ...     netlab.classify(netlab.load("karate"), "content")
        ... except netlab.NetlabError as error:
        ...     print(error)  # doctest: +ELLIPSIS
        Logistic regression reads node features, and this network has none...
    """


def listing(items: Iterable[object], most: int = 12) -> str:
    """Quote the first few items for a message."""
    shown = [repr(str(item)) for item in islice(items, most + 1)]
    if len(shown) > most:
        shown[most] = "..."
    return ", ".join(shown)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number and its noun for a message: ``1 edge``, ``5,278 edges``."""
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,} {noun}"


def joined(phrases: Iterable[str], most: int = 4) -> str:
    """Some phrases, as in "a, b and c". Past ``most`` of them, the last few are only counted."""
    items = list(phrases)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} others"]
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last
