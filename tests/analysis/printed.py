"""A student with a pencil, who knows nothing but the printed text."""

import math
import re
from decimal import Decimal

FUNCTIONS = {"exp": math.exp, "ln": math.log, "sqrt": math.sqrt, "abs": abs, "min": min, "max": max}
SIGNS = str.maketrans({"×": "*", "−": "-", "[": "(", "]": ")", "²": "**2", "√": "sqrt"})


def evaluate(formula):
    python = re.sub(r"\|(.*?)\|", r"abs(\1)", formula.translate(SIGNS))
    return eval(python, {"__builtins__": {}}, FUNCTIONS)


def half_unit(number):
    """How far rounding to this number's last printed digit can have moved it."""
    return 10.0 ** Decimal(number.translate(SIGNS)).as_tuple().exponent / 2


def check_working(lines, confidence):
    """Each formula comes to its answer, and the last answer is the node's confidence."""
    assert lines
    for line in lines:
        formula, _, answer = line.split(": ")[-1].rpartition(" = ")
        if formula:
            slack = 1e-6 if line is lines[-1] else 1e-14 * abs(evaluate(answer))
            assert abs(evaluate(formula) - evaluate(answer)) <= half_unit(answer) + slack, line
    assert answer == f"{confidence:.2f}"
