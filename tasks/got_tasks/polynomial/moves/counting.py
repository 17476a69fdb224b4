"""Moves that count or locate real roots without writing them down."""

from itertools import pairwise

import flint
import sympy

from got_tasks.polynomial.goals import aggregate_of, bracket_of, solutions_of, without_simple
from got_tasks.polynomial.moves.context import Context
from got_tasks.polynomial.moves.equation import Equation
from got_tasks.polynomial.syntax import TRUE
from got_tasks.prose.trees import ZERO
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node
from got_tools.symbolic import Expr, formal


def counted(step: Context) -> tuple[Equation, tuple[int, ...]]:
    """The equation whose real roots the goal counts, and the signs that they may have."""
    aggregate = aggregate_of(step.goal.question) if step.goal.verb == "find" and not step.goal.givens else None
    collection = aggregate.collection if aggregate and aggregate.kind == "count" else ZERO
    solutions = solutions_of(without_simple(collection))
    if solutions is None or solutions.domain != "reals":
        raise Refuted(f"`{step.verb}` counts real, positive or negative roots")
    equation, x = Equation(step.scope, solutions), solutions.unknown
    signs = {(): (1, 0, -1), (Node(">", (x, ZERO)),): (1,), (Node("<", (x, ZERO)),): (-1,)}.get(solutions.filters)
    if signs is None or not equation.integral or len(equation.ring.generators) > 1:
        raise Refuted(f"`{step.verb}` needs rational coefficients, and no condition but `x > 0` or `x < 0`")
    return equation, signs


def descartes(step: Context) -> Expr:
    """With at most one change of sign among the coefficients, there are as many positive roots as changes.

    The move may name rational roots, which are counted apart and divided out first.
    """
    equation, signs = counted(step)
    named = list(dict.fromkeys(step.listed(step.argument or Node("set"))))
    if not equation.is_polynomial or not all(root.is_Rational and root for root in named):
        raise Undecided("the rule needs a polynomial, and only rational roots other than 0 are divided out")
    counts_each_once = step.goal.question.args[0] == equation.solutions.node()
    total = 0
    for sign in signs:
        rest = flint.fmpq_poly(equation.integral)
        for root in (root for root in named if root * sign > 0):
            linear, multiplicity = flint.fmpq_poly([-root.p, root.q]), 0
            while (rest % linear).is_zero():
                rest, multiplicity = rest // linear, multiplicity + 1
            if multiplicity == 0 or (multiplicity > 1 and not counts_each_once):
                raise Refuted(f"`{formal(root)}` is not a simple root")
            total += 1
        terms = [(degree, coefficient) for degree, coefficient in enumerate(rest.coeffs()) if coefficient]
        changes = sum(a * b < 0 for a, b in pairwise(coefficient * sign**degree for degree, coefficient in terms))
        # At 0 the count is the multiplicity, so that a repeated root is refused there too.
        if (count := changes if sign else terms[0][0]) > 1:
            raise Undecided("the rule gives only a bound here")
        total += count
    return sympy.Integer(total)


def count_roots(step: Context) -> Expr:
    """FLINT encloses each root in its own ball, whose imaginary part is exactly zero if the root is real."""
    equation, signs = counted(step)
    numerator, *poles = equation.rational_parts
    if any(numerator.gcd(pole).degree() > 0 for pole in poles):
        raise Undecided("a root of the numerator makes a denominator zero")
    counts = []
    for ball, multiplicity in equation.integral.complex_roots():
        sign = 0 if ball.real.is_zero() else 1 if ball.real > 0 else -1 if ball.real < 0 else None
        if ball.imag.is_zero() and (sign is None or multiplicity > 1):
            raise Undecided("a real root is repeated, or too close to zero")
        counts.append(ball.imag.is_zero() and sign in signs)
    return sympy.Integer(sum(counts))


def sign_change(step: Context) -> str:
    """A real polynomial with opposite signs at the ends of an interval has a root inside."""
    solutions, low, high = bracket_of(step.goal) or (None, ZERO, ZERO)
    if solutions is None:
        raise Refuted("`sign change` settles `show count({x in reals : ... = 0 and 1 < x and x < 2}) >= 1`")
    scope, equation = step.scope, Equation(step.scope, solutions)
    if not equation.is_polynomial or not all(map(scope.is_real, equation.coefficients)):
        raise Refuted("`sign change` needs a polynomial with real coefficients")
    left, right = solutions.equation.args
    ends = [{equation.word: scope.value(end)} for end in (low, high)]
    first, second = (scope.value(left, end) - scope.value(right, end) for end in ends)
    if not (scope.holds(Node("<", (low, high))) and scope.compares(first * second, "<")):
        raise Refuted(f"the values at the ends are `{formal(first)}` and `{formal(second)}`: no change of sign")
    return TRUE
