"""Arithmetic as it is done on paper: each number is worth exactly what is printed for it.

A formula's text and its value are built together, from rounded numbers, so they cannot disagree.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import Floats

WRITTEN_OUT = 8
"""How many terms of a sum are written out. The others are given as one, in square brackets."""

_MINUS = "\N{MINUS SIGN}"


class Term(NamedTuple):
    """A number or a formula, and what it comes to."""

    text: str
    value: float


ZERO = Term("0", 0.0)
ONE = Term("1", 1.0)


@dataclass(frozen=True)
class Pencil:
    """A precision. A ``fine`` pencil keeps its digits even of a number that is close to 0."""

    digits: int
    fine: bool = False

    def decimal(self, value: float) -> Term:
        """A probability or a score, to a number of decimal places."""
        if abs(value) >= 1e9 or (self.fine and abs(value) < 0.1):
            return self.size(value)
        text = f"{value:z.{self.digits}f}"
        return number(f"{float(text):.0f}" if float(text).is_integer() else text)

    def size(self, value: float) -> Term:
        """A weight or a factor, which may be of any size, to a number of significant digits."""
        whole_digits = len(f"{abs(value):.0f}") if abs(value) < 1e9 else 0
        return number(f"{value:z.{max(self.digits + 1, whole_digits)}g}")

    def total_size(self, value: float) -> Term:
        """A sum of sizes, which needs a digit more than its terms."""
        return Pencil(self.digits + 1).size(value)

    def shortened(self, terms: Sequence[Term]) -> list[Term]:
        """The terms of a sum: the first few, and then all the others as one."""
        return [*terms[:WRITTEN_OUT], self.rest(sum(term.value for term in terms[WRITTEN_OUT:]))]

    def rest(self, value: float) -> Term:
        """The sum of the terms that are not written out."""
        rounded = self.total_size(value)
        return Term(f"[{rounded.text}]", rounded.value)

    def products(
        self, weights: Floats, values: Floats, write: Callable[[float], Term]
    ) -> list[Term]:
        """The terms of Σ weight·value, where ``write`` gives a value as it is to be printed."""
        first = zip(weights[:WRITTEN_OUT].tolist(), values[:WRITTEN_OUT].tolist(), strict=True)
        terms = [times(self.size(weight), write(value)) for weight, value in first]
        return [*terms, self.rest(np.dot(weights[WRITTEN_OUT:], values[WRITTEN_OUT:]))]


PENCILS = (*map(Pencil, (2, 3, 4)), *(Pencil(digits, fine=True) for digits in (3, 5, 8, 12)))
"""From the easiest to read to the most exact."""


def number(text: str) -> Term:
    """The number that Python writes in this way."""
    return Term(_MINUS + text[1:] if text.startswith("-") else text, float(text))


def total(terms: Iterable[Term]) -> Term:
    """A sum, without the terms that are 0."""
    kept = [term for term in terms if term.value] or [ZERO]
    text = " + ".join(term.text for term in kept).replace(f"+ {_MINUS}", f"{_MINUS} ")
    return Term(text, math.fsum(term.value for term in kept))


def minus(first: Term, second: Term) -> Term:
    """A difference. ``second`` is a number, a quotient or a function's value."""
    return Term(f"{first.text} {_MINUS} {_signed(second)}", first.value - second.value)


def times(first: Term, second: Term) -> Term:
    """A product of two numbers or values of functions."""
    return Term(f"{first.text}×{_signed(second)}", first.value * second.value)


def over(top: Term, bottom: Term) -> Term:
    """A quotient. One by 0, which only a blunt pencil can write, has no value."""
    value = top.value / bottom.value if bottom.value else math.nan
    return Term(f"{_grouped(top, ' ')} / {_grouped(bottom, ' ×')}", value)


def exp(term: Term) -> Term:
    with np.errstate(over="ignore"):
        return Term(f"exp({term.text})", float(np.exp(term.value)))


def ln(term: Term) -> Term:
    return Term(f"ln({term.text})", math.log(term.value))


def absolute(term: Term) -> Term:
    return Term(f"|{term.text}|", abs(term.value))


def squared(term: Term) -> Term:
    return Term(f"({term.text})²", term.value**2)


def root(term: Term) -> Term:
    return Term(f"√({term.text})", math.sqrt(term.value))


def at_most_one(term: Term) -> Term:
    return Term(f"min(1, {term.text})", 1.0) if term.value > 1 else term


def at_least_zero(term: Term) -> Term:
    return Term(f"max(0, {term.text})", 0.0) if term.value < 0 else term


def _signed(term: Term) -> str:
    return f"({term.text})" if term.text.startswith(_MINUS) else term.text


def _grouped(term: Term, signs: str) -> str:
    """In parentheses, if it has one of these signs outside any of its own."""
    depth = 0
    for sign in term.text:
        depth += (sign == "(") - (sign == ")")
        if not depth and sign in signs:
            return f"({term.text})"
    return term.text
