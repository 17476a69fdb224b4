"""Rules that find a new unknown t = g(x) in which the equation is simpler."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import sympy

from got_tasks.offer import Offer
from got_tasks.polynomial.goals import equal, formula_of, free_names
from got_tasks.polynomial.moves.ring import GENERATORS
from got_tasks.polynomial.rules.shapes import Shape, descending, shape_of
from got_tools.notation import Node, name, show
from got_tools.symbolic import Expr, from_sympy

_T = sympy.Dummy("t")
_MOST_DECOMPOSED = 24


class Change(NamedTuple):
    technique: str
    inner: Node  # g(x)
    outer: Expr  # The polynomial in _T that is then zero.


def polynomial(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Q(g(x)) = 0 gives Q(t) = 0, and then g(x) = t."""
    shape = shape_of(goal)
    if shape.is_bare and shape.degree > 2:
        changes = (change for find in (_power, _shift, _palindromic, _composition) for change in find(shape))
        yield from _offers(shape, changes, conditions)


def radical(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """With t = root(a*x + b, k), x = (t^k - b)/a."""
    shape = shape_of(goal)
    if len(shape.ring.radicals()) != 1:
        return
    [root] = shape.ring.radicals()
    assert root.radicand is not None and root.node is not None
    place = GENERATORS.index(root.poly)
    # With the root to the first power only, squaring is shorter.
    if root.relation.degrees()[0] == 1 and (root.degree > 2 or root.radicand.top == GENERATORS[0]):
        poly = shape.numerator.resultant(root.relation, 0) if shape.numerator.degrees()[0] > 0 else shape.numerator
        parts = shape.ring.collect(poly, [GENERATORS[place]])
        outer = sympy.Add(*(shape.ring.value(part) * _T**power for (power,), part in parts.items()))
        yield from _offers(shape, [Change("substitution for a radical", root.node, outer)], conditions)


def _offers(shape: Shape, changes: Iterable[Change], conditions: Mapping[str, str]) -> Iterator[Offer]:
    """First asks for the equation in t. Once that is solved, and in radicals, offers the way back."""
    taken = free_names(shape.solutions.equation) | {shape.word}
    letter = next(word for word in "tuvwyz" if word not in taken)
    t = sympy.Symbol(letter)
    for technique, inner, outer in changes:
        is_real = shape.is_real and "I" not in show(inner)
        first = shape.solving(
            equal(descending(outer.subs(_T, t), t)), "reals" if is_real else "complexes", name(letter)
        )
        if first not in conditions:
            yield Offer(fact=first)
        elif "CRootOf" not in conditions[first]:
            values = [] if technique == "shift" else formula_of(conditions[first]).args
            back = [shape.solving(equal(inner, value)) for value in values]
            yield Offer(technique, f"substitute {letter} = {show(inner)}", [first, *back])
        return


def _power(shape: Shape) -> Iterator[Change]:
    """P(x) = Q(x^k)."""
    step = sympy.igcd(0, *(k for k, coefficient in enumerate(shape.coefficients) if coefficient))
    if 1 < step < shape.degree:
        outer = sympy.Add(*(coefficient * _T**k for k, coefficient in enumerate(shape.coefficients[::step])))
        yield Change(
            "biquadratic substitution" if step == 2 else "power substitution", from_sympy(shape.x**step), outer
        )


def _shift(shape: Shape) -> Iterator[Change]:
    """P(x) = Q((x - m)^k), where m is the mean of the roots."""
    mean = sympy.radsimp(-shape.coefficients[-2] / (shape.degree * shape.coefficients[-1]))
    if mean and shape.degree <= _MOST_DECOMPOSED:
        outer = sympy.Poly(sympy.expand(shape.polynomial.subs(shape.x, _T + mean)), _T)
        if sympy.igcd(0, *(k for (k,) in outer.monoms())) > 1:
            yield Change("shift", from_sympy(shape.x - mean), outer.as_expr())


def _palindromic(shape: Shape) -> Iterator[Change]:
    """If the coefficients of x^(m - k) and x^(m + k) are in the ratio c^k, then P(x)/x^m is a polynomial in x + c/x."""
    half, odd = divmod(shape.degree, 2)
    if odd or not shape.coefficients[0]:
        return
    below, above = shape.coefficients[half::-1], shape.coefficients[half:]
    first = next(k for k in range(1, half + 1) if above[k])
    ratio = sympy.cancel(below[first] / above[first])
    size = ratio if first == 1 else abs(ratio) ** sympy.Rational(1, first)
    for c in (size, -size):
        if (first == 1 or c.is_Rational) and all(
            sympy.expand(below[k] - above[k] * c**k) == 0 for k in range(half + 1)
        ):
            sums = [sympy.Integer(2), _T]  # x^k + (c/x)^k
            while len(sums) <= half:
                sums.append(sympy.expand(_T * sums[-1] - c * sums[-2]))
            outer = above[0] + sympy.Add(*(above[k] * sums[k] for k in range(1, half + 1)))
            yield Change("palindromic substitution", Node("add", (from_sympy(shape.x), from_sympy(c / shape.x))), outer)


def _composition(shape: Shape) -> Iterator[Change]:
    """P(x) = Q(g(x))."""
    if shape.integral and shape.degree <= _MOST_DECOMPOSED:
        *outers, inner = sympy.Poly(shape.polynomial, shape.x, domain="QQ").decompose()
        if outers:
            outer = _T
            for part in reversed(outers):
                outer = part.as_expr().subs(shape.x, outer)
            yield Change("substitution", from_sympy(inner.as_expr()), outer)
