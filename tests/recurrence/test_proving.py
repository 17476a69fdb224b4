"""The identity and sign provers, against plain evaluation."""

from random import Random

import pytest
import sympy
from got_tasks.recurrence.proving.evaluation import Evaluator
from got_tasks.recurrence.proving.pieces import M, for_all
from got_tasks.recurrence.proving.signs import ANY, signs, vanishes

from got_tools.errors import CalculatorError
from got_tools.notation import parse


def is_proved(statement, start=1):
    try:
        return all(for_all(start, lambda n: Evaluator().holds(parse(statement), {"n": n}, may_change=False)))
    except CalculatorError:
        return False


@pytest.mark.parametrize(
    "statement",
    [
        "(2 + sqrt(3))^n*(2 - sqrt(3))^n = 1",
        "3^(2^(n + 1)) = 9^(2^n)",
        "2^(n*(n + 1)/2) = 2^n*2^(n*(n - 1)/2)",
        "factorial(2*n + 2) = (2*n + 1)*(2*n + 2)*factorial(2*n)",
        "log(1 + 1/n) = log(n + 1) - log(n)",
        "1/(sqrt(n) + sqrt(n + 1)) = sqrt(n + 1) - sqrt(n)",
        "sqrt(2 + 2*cos(pi/2^n)) = 2*cos(pi/2^(n + 1))",
        "cos(2^(n + 1)*acos(2/7)) = 2*cos(2^n*acos(2/7))^2 - 1",
        "floor(n/3) + floor((n + 1)/3) + floor((n + 2)/3) = n",
        "sum(k*2^k, k, 1, n) = (n - 1)*2^(n + 1) + 2",
        "sum(1/k, k, 1, n + 1) - sum(1/k, k, 1, n) = 1/(n + 1)",
        "(-1)^(n*(n + 1)) = 1",
        "3^n - n^2*2^n - 5 != 0",
        "(-3)^n + 2^n != 0",
        "factorial(n + 2) > 2^n",
        "((1 + sqrt(2))^n + (1 - sqrt(2))^n)/2 in integers",
    ],
)
def test_true_statements_are_proved(statement):
    assert is_proved(statement)


@pytest.mark.parametrize(
    "statement",
    [
        "n - 1000 != 0",
        "2^n != 4096",
        "(n - 70)/(n - 70) = 1",
        "sqrt((40 - n)^2) = 40 - n",
        "sqrt(2 + 2*cos(2^n)) = 2*cos(2^(n - 1))",
        "floor(n/90) = 0",
        "(101/100)^n < n^3 + 2",
        "log((n - 30)^2 + 1/2) > 0",
        "((-1)^n)^(1/2) = 1",
        "(-1)^(n*(n + 1)/2) = -1",
        "n*(n + 1)/4 in integers",
        "sum(1/(k - 20), k, 1, n) = sum(1/(k - 20), k, 1, n)",
        "tan(pi*n/50) = tan(pi*n/50)",
        "2^n + 1/10^60 = 2^n",
    ],
)
def test_false_or_undefined_statements_are_not(statement):
    assert not is_proved(statement)


def random_formula(rng, depth):
    if depth == 0:
        small = rng.randint(1, 6)
        return rng.choice(
            [
                str(small),
                "n",
                f"(n - {small})",
                f"{rng.randint(2, 3)}^n",
                "(-2)^n",
                "(2/3)^n",
                "factorial(n)",
                "sqrt(2)",
            ]
        )
    left, right = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    shapes = ["({} + {})", "({} - {})", "({} - {})", "({}*{})", "({}/{})", "(sqrt({}) - {})", "(log({}) + {})"]
    return rng.choice(shapes).format(left, right)


def check_signs(formula):
    """Whether the prover said anything. What it says must hold at sample points."""
    try:
        value = Evaluator().value(parse(formula), {"n": M + 1})
    except CalculatorError:
        return False
    possible = signs(value)
    for point in (0, 1, 2, 3, 4, 5, 6, 9, 20):
        sample = sympy.N(value.subs(M, point), 80, chop=1e-70)
        assert sample.is_real, formula
        assert int(sympy.sign(sample)) in possible, formula
        assert sample == 0 or not vanishes(value), formula
    return possible != ANY


def test_signs_of_random_formulas_hold_at_sample_points():
    rng = Random(5)
    assert sum(check_signs(random_formula(rng, 2)) for _ in range(30)) > 8
