"""Moves that go from a polynomial's coefficients to facts about its roots, without finding them."""

from typing import Any

import flint
import sympy

from got_tasks.polynomial.goals import (
    Aggregate,
    aggregate_of,
    free_names,
    is_listing,
    solutions_of,
    substituted,
    without_simple,
)
from got_tasks.polynomial.moves.context import Context
from got_tasks.polynomial.moves.equation import Equation
from got_tasks.polynomial.moves.named import of_named_roots
from got_tasks.polynomial.moves.ring import Fraction
from got_tasks.polynomial.moves.scope import Scope
from got_tools.errors import Refuted, Undecided
from got_tools.notation import is_call
from got_tools.symbolic import Expr


def vieta(step: Context) -> Expr:
    goal = step.goal
    if goal.verb == "find" and goal.givens == goal.assumptions and (aggregate := aggregate_of(goal.question)):
        if step.argument:
            raise Refuted("here `vieta` stands alone")
        return _over_all_roots(step.scope, aggregate)
    listings = [given for given in goal.givens if is_listing(given) and is_call(given.args[1], "roots")]
    if goal.verb != "find" or not listings:
        raise Refuted("`vieta` settles a sum, product or count of all roots, or an expression in named roots")
    return of_named_roots(step, listings)


def _over_all_roots(scope: Scope, aggregate: Aggregate) -> Expr:
    collection = aggregate.collection
    solutions = solutions_of(without_simple(collection))
    if solutions is None or solutions.domain != "complexes" or solutions.filters:
        raise Refuted("Vieta's formulas speak of all the complex roots")
    equation = Equation(scope, solutions)
    if len(equation.coefficients) < 2 or aggregate.kind not in ("sum", "product", "count"):
        raise Refuted("`vieta` gives sums, products and counts of the roots of a polynomial that has some")
    if not (solutions.repeated and equation.is_polynomial):
        derivative = equation.numerator.derivative(0)
        for poly in (derivative, *equation.ring.poles):
            if not _coprime(equation, poly):
                raise Undecided("a root of the numerator may be repeated, or make a denominator zero")
    if aggregate.kind == "count":
        return sympy.Integer(len(equation.coefficients) - 1)
    if equation.word in free_names(aggregate.term) - {aggregate.variable.text}:
        raise Undecided(f"`{equation.word}` is used in two senses")
    ring, known = equation.ring, len(equation.ring.poles)
    term = ring.lift(substituted(aggregate.term, {aggregate.variable.text: solutions.unknown}))
    if ring.radicals() or not all(_coprime(equation, pole) for pole in ring.poles[known:]):
        raise Undecided("the term must be a rational function that is defined at every root")
    if aggregate.kind == "product":
        return _norm(equation, term.top) / _norm(equation, term.bottom)
    return _trace(equation, term)


def _univariate(equation: Equation, poly: Any) -> Any:
    """FLINT's fmpq_poly if this and the equation have rational coefficients, which is much faster."""
    coefficients = equation.ring.coefficients(poly, equation.word)
    if equation.integral is None or not all(coefficient.is_Integer for coefficient in coefficients):
        return None
    return flint.fmpq_poly([int(coefficient) for coefficient in coefficients])


def _coprime(equation: Equation, poly: Any) -> bool:
    if (fast := _univariate(equation, poly)) is not None:
        return bool(fast.gcd(flint.fmpq_poly(equation.integral)).degree() == 0)
    return not equation.scope.is_zero(_norm(equation, poly))


def _norm(equation: Equation, poly: Any) -> Expr:
    """The product of Q(r) over the roots of P is the resultant, divided by P's leading coefficient to Q's degree."""
    if (fast := _univariate(equation, poly)) is not None:
        resultant = flint.fmpq_poly(equation.integral).resultant(fast)
        return sympy.Rational(int(resultant.p), int(resultant.q)) / equation.coefficients[-1] ** max(fast.degree(), 0)
    if equation.numerator.degrees()[0] != len(equation.coefficients) - 1:
        raise Undecided("the leading coefficient is zero")
    resultant = equation.ring.value(equation.numerator.resultant(poly, 0))
    return resultant / equation.coefficients[-1] ** max(int(poly.degrees()[0]), 0)


def _trace(equation: Equation, term: Fraction) -> Expr:
    top, bottom = (_univariate(equation, poly) for poly in term)
    if top is None or bottom is None:
        # The product of (D(r) + y*N(r)) is that of D(r), times 1 + y*(the sum of N(r)/D(r)) + ...
        y = sympy.Dummy()
        norm = _norm(equation, term.bottom + equation.ring.constant(y).top * term.top)
        return sympy.expand(sympy.diff(norm, y).subs(y, 0)) / sympy.expand(norm.subs(y, 0))
    # The sum of f(r) is that of the residues of f*P'/P.
    whole = flint.fmpq_poly(equation.integral)
    _, inverse, _ = (bottom % whole).xgcd(whole)
    total = (top * inverse * whole.derivative() % whole)[whole.degree() - 1] / whole[whole.degree()]
    return sympy.Rational(int(total.p), int(total.q))
