"""Rules that write the roots down."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import gcd

import flint
import sympy

from got_tasks.offer import Offer
from got_tasks.polynomial.moves.scope import real_root_count
from got_tasks.polynomial.moves.solving import by_formula
from got_tasks.polynomial.rules.claims import claim_text
from got_tasks.polynomial.rules.shapes import Shape, shape_of, written
from got_tools.notation import Node, call, number, show
from got_tools.symbolic import root

_MOST_BRACKETS = 5


def low_degree(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """a*x + b = 0 gives x = -b/a, and a*x^2 + b*x + c = 0 gives x = (-b ± sqrt(b^2 - 4*a*c))/(2*a)."""
    shape = shape_of(goal)
    if shape.is_polynomial and 0 <= shape.degree <= 2:
        yield Offer("quadratic formula" if shape.degree == 2 else "linear equation", "formula")


def binomial(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """x^n = c gives x = c^(1/n) times an n-th root of unity."""
    shape = shape_of(goal)
    if shape.is_bare and by_formula(shape) is not None:
        if len(shape.polynomial.free_symbols) > 1 and sympy.factor(shape.polynomial).is_Mul:
            return  # x^3 = a^3 is better factored than solved by the cube root of a^3.
        yield Offer("n-th roots", "formula")


def roots_of_unity(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The roots of the n-th cyclotomic polynomial are cos(2*pi*k/n) + I*sin(2*pi*k/n), for k prime to n."""
    shape = shape_of(goal)
    if shape.is_bare and shape.degree > 4 and shape.integral and (order := int(shape.integral.is_cyclotomic())):
        angles = [2 * sympy.pi * k / order for k in range(order) if gcd(k, order) == 1 and not shape.is_real]
        yield Offer(
            "roots of unity", "isolate", claim=claim_text([sympy.cos(t) + sympy.I * sympy.sin(t) for t in angles])
        )


def cosines(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """If z^d*P(z + 1/z) is the n-th cyclotomic polynomial, the roots of P are 2*cos(2*pi*k/n), for k prime to n."""
    shape = shape_of(goal)
    if not (shape.is_bare and shape.integral):
        return
    z = flint.fmpq_poly([0, 1])
    for scale in (1, 2):
        terms = (int(c) * ((z**2 + 1) / scale) ** k * z ** (shape.degree - k) for k, c in enumerate(shape.coefficients))
        lifted = sum(terms, 0 * z)
        if order := int((lifted / lifted[lifted.degree()]).numer().is_cyclotomic()):
            roots = [
                2 * sympy.cos(2 * sympy.pi * k / order) / scale for k in range(order // 2 + 1) if gcd(k, order) == 1
            ]
            yield Offer("trigonometric substitution", "isolate", claim=claim_text(roots))


def cardano(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """t^3 + p*t + q = 0 has the root u + v, where u^3 and v^3 are rational roots of z^2 + q*z - p^3/27."""
    shape = shape_of(goal)
    if not (shape.is_bare and shape.degree == 3 and shape.integral):
        return
    c, b, a, _ = (coefficient / shape.coefficients[-1] for coefficient in shape.coefficients)
    p, q = b - a**2 / 3, 2 * a**3 / 27 - a * b / 3 + c
    if (gap := sympy.sqrt(q**2 / 4 + p**3 / 27)).is_Rational:
        u, v = (root(-q / 2 + sign * gap, sympy.Integer(3)) for sign in (1, -1))
        others = [-(u + v) / 2 + sign * sympy.I * sympy.sqrt(3) * (u - v) / 2 for sign in (1, -1) if not shape.is_real]
        yield Offer("Cardano's formula", "formula", claim=claim_text([t - a / 3 for t in (u + v, *others)]))


def isolate(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """An irreducible polynomial of degree n has n simple roots, which are numbered from the least real one."""
    shape = shape_of(goal)
    if not (shape.is_bare and shape.integral):
        return
    [(minimal, _)] = shape.integral.factor()[1]
    real = real_root_count(tuple(map(int, minimal.coeffs())))
    polynomial = written(minimal.coeffs(), shape.solutions.unknown)
    roots = [call("CRootOf", polynomial, number(index)) for index in range(real if shape.is_real else shape.degree)]
    brackets = _brackets(shape, minimal) if real == shape.degree <= _MOST_BRACKETS else []
    yield Offer("root isolation", "isolate", brackets, show(Node("set", tuple(roots))))


def _brackets(shape: Shape, polynomial: flint.fmpz_poly) -> list[str]:
    """Goals that put each root between two whole numbers, if no two roots share a pair."""
    floors = sorted(int(ball.real.mid().floor().unique_fmpz()) for ball, _ in polynomial.complex_roots())
    if any(first == second for first, second in pairwise(floors)):
        return []
    x, equation = shape.word, show(shape.solutions.equation)
    return [f"show count({{{x} in reals : {equation} and {low} < {x} < {low + 1}}}) >= 1" for low in floors]
