"""Rules that split a polynomial."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

import sympy

from got_tasks.offer import Offer
from got_tasks.polynomial.goals import equal, free_names, goal_of
from got_tasks.polynomial.moves.factoring import rational_polynomial
from got_tasks.polynomial.moves.ring import Ring
from got_tasks.polynomial.moves.scope import Scope
from got_tasks.polynomial.rules.claims import claim_text, tidy
from got_tasks.polynomial.rules.shapes import descending, product, shape_of, written
from got_tools.notation import name, show
from got_tools.symbolic import from_sympy


def factorise(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """P = c * p1^k1 * ... * pn^kn, with each p irreducible over the rationals."""
    polynomial = goal_of(goal).question
    ring = Ring(Scope(), free_names(polynomial))
    top, bottom = rational_polynomial(ring, polynomial)
    content, parts = top.factor()
    parts.sort(key=lambda part: (part[0].total_degree(), len(part[0]), part[0].coeffs()))
    if len(ring.unknowns) == 1:
        [word] = ring.unknowns
        factors = [(written(ring.coefficients(part, word), name(word)), int(count)) for part, count in parts]
    else:
        factors = [(from_sympy(ring.value(part)), int(count)) for part, count in parts]
    yield Offer("factoring", "factor", claim=show(product(Fraction(int(content), int(bottom.coeffs()[0])), factors)))


def rational_factors(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """P = c * (q1*x - p1) * ... * (qn*x - pn): every root is rational."""
    shape = shape_of(goal)
    if not (shape.is_polynomial and shape.degree > 1 and shape.integral):
        return
    content, parts = shape.integral.factor()
    if all(part.degree() == 1 for part, _ in parts):
        roots = {sympy.Rational(-int(part[0]), int(part[1])): (part, count) for part, count in parts}
        factors = [
            (written(part.coeffs(), shape.solutions.unknown), count) for _, (part, count) in sorted(roots.items())
        ]
        whole = product(Fraction(int(content), int(shape.denominator.coeffs()[0])), factors)
        yield Offer("factoring", f"factor {show(whole)}", claim=claim_text(shape.among(roots)))


def split(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """P(r) = 0 gives P = (x - r)*Q, and P*Q = 0 gives P = 0 or Q = 0."""
    shape = shape_of(goal)
    if not shape.is_bare:
        return
    x = shape.x
    if shape.integral:
        parts = [(written(part.coeffs(), name(x.name)), part.degree(), k) for part, k in shape.integral.factor()[1]]
        roots = shape.rational_roots()
        if roots and len(parts) == len(roots) + 1 and all(count == 1 for _, _, count in parts):
            rest = [shape.solving(equal(node)) for node, degree, _ in parts if degree > 1]
            yield Offer("rational roots and deflation", f"deflate {claim_text(roots)}", rest)
    else:
        options = {} if shape.polynomial.free_symbols != {x} else {"extension": True}
        found = sympy.factor_list(sympy.expand(shape.polynomial), **options)[1]
        parts = [(descending(part, x), sympy.degree(part, x), count) for part, count in found if part.has(x)]
    if sum(count for _, _, count in parts) > 1:
        parts.sort(key=lambda part: part[1])
        whole = product(Fraction(1), [(node, count) for node, _, count in parts])
        yield Offer("factoring", f"factor {show(whole)}", [shape.solving(equal(p)) for p, d, _ in parts if d > 1])


def difference_of_squares(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """x^4 + a*x^3 + b*x^2 + c*x + d = (x^2 + a*x/2 + y)^2 - (p*x + q)^2, for a rational root y of the resolvent."""
    shape = shape_of(goal)
    if not (shape.is_bare and shape.degree == 4 and shape.integral):
        return
    d, c, b, a, _ = (coefficient / shape.coefficients[-1] for coefficient in shape.coefficients)
    x, y = shape.x, sympy.Dummy()
    resolvent = sympy.Poly((a * y - c) ** 2 - (a**2 - 4 * b + 8 * y) * (y**2 - d), y)
    for value in sorted(resolvent.ground_roots(), reverse=True)[:1]:
        p = sympy.sqrt(a**2 / 4 - b + 2 * value)
        q = tidy((a * value - c) / (2 * p)) if p else sympy.sqrt(value**2 - d)
        halves = [descending(x**2 + a * x / 2 + value + sign * (p * x + q), x) for sign in (-1, 1)]
        whole = product(Fraction(1), [(half, 1) for half in halves])
        yield Offer("difference of squares", f"factor {show(whole)}", [shape.solving(equal(half)) for half in halves])
