"""Each theorem that is a formula, tried on numbers: wherever its hypotheses are true, so is its conclusion."""

import random

import pytest

from got_tasks.maths.kernel.theorems import THEOREMS
from got_tasks.maths.kernel.world import world_of
from got_tools.errors import Undecided
from got_tools.notation import parse
from support.maths import goal

NOTHING_GIVEN = goal("show True")
SCHEMAS = sorted(name for name, theorem in THEOREMS.items() if theorem.make.__qualname__.startswith("schema"))
ODD_VALUES = ["-3", "-2", "-1", "0", "1", "2", "3", "4", "6", "1/2", "-3/2", "sqrt(2)", "I", "1/0", "2*pi"]
ODD_SETS = ["{}", "{5}", "(1, 1, 2)", "(3, 1, 2)", "between(1, 4)"]

#: Arguments that meet the hypotheses. Changing one or two of them tries each hypothesis for being needed.
EXAMPLES = {
    "arccotangents": ["1; 2", "0; 1"],
    "arctangents": ["1/2; 1/3", "1; 0", "-1; -1"],
    "arrangements": ["{1, 2, 3}; 3; 2"],
    "chinese-remainder": ["14; 4; 6; 2", "1; 2; 3; 1"],
    "combinations": ["{1, 2, 3}; 3; 2"],
    "complex-quadratic": ["1; 0; 1; I", "-1; 2; -2; 1 + I"],
    "congruent": ["4; 4; 3"],
    "dividing": ["2; 3; 2; 4; 4", "2; 1; 1; 0; 1"],
    "equal-logarithms": ["2; 2"],
    "equal-powers": ["2; 3; 3"],
    "euclid": ["14; 4; 3; 2", "4; 0; 1; 4"],
    "euler": ["3; 7; 4; 2", "1; 4; 6; 2"],
    "factor-pairs": ["2; 3; 6", "0; 2; 0"],
    "half-angle": ["pi/3", "-pi", "pi"],
    "lowest-terms": ["2; 3; 2; 3", "0; 1; 0; 1"],
    "monotonicity": ["2; 1; 3"],
    "natural-power": ["2; 3"],
    "niven": ["1/2; 4", "2; 1"],
    "perfect-power": ["2; 3; 8", "3; 1; 3"],
    "product-rule": ["{1, 2, 3}; 3; 2"],
    "quadratic": ["1; -3; 2; 1", "1; 1; 0; 0"],
    "quotient": ["6; 3", "0; 2"],
    "surds": ["1; 1; 8; 1; 2; 2", "0; 1; 2; 0; 1; 2"],
    "triangle": ["1 + I; -2"],
    "unit-power": ["-1; 2", "3; 0", "1; -3"],
}


def trials(name):
    draw = random.Random(name)
    for example in EXAMPLES[name]:
        args = example.split("; ")
        yield args
        choices = [ODD_SETS if arg.startswith("{") else ODD_VALUES for arg in args]
        for place, values in enumerate(choices):
            yield from ([*args[:place], value, *args[place + 1 :]] for value in values)
        for _ in range(60):
            yield [draw.choice(values) if draw.random() < 0.5 else a for a, values in zip(args, choices, strict=True)]


def is_true(statement):
    """None where two transcendental numbers agree in every digit that is looked at."""
    try:
        return world_of(NOTHING_GIVEN).truth(statement).yes is True
    except Undecided:
        return None


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_conclusion_holds_wherever_the_hypotheses_do(name):
    met = 0
    for args in trials(name):
        hypotheses, conclusion = THEOREMS[name].instance(NOTHING_GIVEN, *map(parse, args))
        if all(map(is_true, hypotheses)):
            holds = is_true(conclusion)
            assert holds is not False, args
            met += bool(holds)
    assert met >= len(EXAMPLES[name])
