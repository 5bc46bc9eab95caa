"""The page on which a prediction is worked out, step by step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from netlab.analysis.explanation.pencil import (
    PENCILS,
    WRITTEN_OUT,
    Pencil,
    Term,
    exp,
    minus,
    over,
    total,
)

ByClass: TypeAlias = dict[int, Term]
"""A term for each of some classes, in the order to print them. A class that is left out has 0."""

_LARGEST_EXPONENT = 200
"""Beyond this, scores are taken relative to the largest, so that a calculator can follow."""


@dataclass(frozen=True)
class Line:
    """One formula in numbers. ``str`` gives it as it is printed.

    Attributes:
        label: the class that it is about, or another name for it. It may be empty.
        formula: its numbers, or the answer itself if that is given rather than computed.
        answer: what the formula comes to, rounded.
        value: the same before rounding.
    """

    label: str
    formula: str
    answer: str
    value: float

    @property
    def equation(self) -> str:
        """The formula and its answer."""
        return self.answer if self.formula == self.answer else f"{self.formula} = {self.answer}"

    def __str__(self) -> str:
        return f"{self.label}: {self.equation}" if self.label else self.equation


class Step(NamedTuple):
    """What is computed, and the lines that compute it."""

    title: str
    lines: tuple[Line, ...]


@dataclass
class Sheet:
    """Steps written with one pencil. Each takes the rounded answers of those before it.

    Attributes:
        classes: the names of the classes that the keys of a ``ByClass`` stand for.
        checks: probabilities on the way, which rounding must not carry far from their true values.
    """

    pencil: Pencil
    classes: Sequence[Any]
    steps: list[Step] = field(default_factory=list)
    checks: list[float] = field(default_factory=list)

    @property
    def last(self) -> Line:
        """The predicted class's line in the last step."""
        return self.steps[-1].lines[0]

    def write(self, title: str, formula: Term, rounding: Callable[[float], Term]) -> Term:
        """Add a step of one line. Returns its answer."""
        answer = rounding(formula.value)
        self.steps.append(Step(title, (Line("", formula.text, answer.text, formula.value),)))
        return answer

    def write_by_class(
        self, title: str, formulas: Mapping[int, Term], rounding: Callable[[float], Term]
    ) -> ByClass:
        """Add a step with a line for each of the first few classes. Returns every class's answer."""
        answers = {c: rounding(formula.value) for c, formula in formulas.items()}
        lines = [
            Line(str(self.classes[c]), formula.text, answers[c].text, formula.value)
            for c, formula in list(formulas.items())[:WRITTEN_OUT]
        ]
        self.steps.append(Step(title, tuple(lines)))
        return answers

    def scaled(self, scores: ByClass) -> ByClass:
        """The formulas that make each score a share of their sum."""
        whole = total(self.pencil.shortened(list(scores.values())))
        return {c: over(score, whole) for c, score in scores.items()}

    def softmax(self, scores: ByClass) -> ByClass:
        """The formulas that turn scores, which are logs, into probabilities."""
        largest = max(scores.values(), key=lambda score: score.value)
        if abs(largest.value) > _LARGEST_EXPONENT:
            scores = {c: minus(score, largest) for c, score in scores.items()}
        return self.scaled({c: exp(score) for c, score in scores.items()})


def worked_out(
    work: Callable[[Sheet], None], classes: Sequence[Any], probability: float
) -> tuple[Pencil, tuple[Step, ...]]:
    """Do the work with the fewest digits that lead to the probability, to two decimal places.

    If no number of digits does, the work ends at its own exact answer. That happens where the
    method's float32 sum over thousands of neighbours has drifted.
    """

    def sheet_by(pencil: Pencil) -> Sheet:
        sheet = Sheet(pencil, classes)
        work(sheet)
        return sheet

    exact = sheet_by(PENCILS[-1])
    if not _rounds_to(exact.last.value, probability):
        probability = exact.last.value

    def is_enough(sheet: Sheet) -> bool:
        pairs = zip(sheet.checks, exact.checks, strict=True)
        faithful = all(abs(rounded - true) < 0.01 for rounded, true in pairs)
        return faithful and _rounds_to(sheet.last.value, probability)

    sheet = next(filter(is_enough, map(sheet_by, PENCILS)), exact)
    last = sheet.last
    answer = f"{probability:.2f}"
    formula = answer if last.formula == last.answer else last.formula
    ending = Step(sheet.steps[-1].title, (replace(last, formula=formula, answer=answer),))
    return sheet.pencil, (*sheet.steps[:-1], ending)


def _rounds_to(value: float, probability: float) -> bool:
    """Whether the two print alike. A float32 may lie just across a boundary of rounding."""
    return abs(value - round(probability, 2)) <= 0.005 + 1e-6
