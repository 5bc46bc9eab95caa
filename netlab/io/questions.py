"""What netlab asks when files can be read in more than one way, or do not fit as it read them."""

from collections.abc import Mapping
from typing import NamedTuple

from netlab._basics.errors import NetlabError
from netlab.settings import as_text


class Answer(NamedTuple):
    """What may be the case, as words to follow "If", and the reading options that say so."""

    meaning: str
    options: Mapping[str, str | bool | list[str]]

    def __str__(self) -> str:
        settings = [f"{name} to {as_text(value)!r}" for name, value in self.options.items()]
        return f"If {self.meaning}, set {' and '.join(settings)}."


class Question(NetlabError):
    """An error that an option settles. The Data page shows a button for each of its ``answers``.

    Examples:
        >>> print(Question("a.csv has no header", Answer("its first row is one", {"header": True})))
        a.csv has no header. If its first row is one, set header to 'true'.
    """

    def __init__(self, cause: str, *answers: Answer) -> None:
        super().__init__(cause, *answers)
        self.cause = cause
        self.answers = answers

    def __str__(self) -> str:
        return " ".join([f"{self.cause}.", *map(str, self.answers)])
