"""Roots in radicals or cosines: by formula, or for a numbered root by a short form that its digits suggest."""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from got_tasks.maths.theories import constants, elementary, integers, logic, trigonometry
from got_tasks.maths.theories.constants import PI, I
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    coefficients,
    factored,
    lowest,
    of,
    parts,
    quotient,
    raised,
    reciprocal,
)
from got_tasks.maths.theories.roots import numbered_root, value_at

Recognise = Callable[[Number], Number | None]
_HIGHEST = 24


def _is_close(first: Number, second: Number) -> bool:
    return bool(abs(constants.ball(first, 512) - constants.ball(second, 512)) < 1e-60)


@lru_cache(maxsize=512)
def in_radicals(root: Atom, recognise: Recognise) -> Number:
    with logic.collecting():
        for guess in _guesses(root, recognise) if root.degree <= _HIGHEST else ():
            if _is_close(guess, of(root)) and constants.is_zero(guess - of(root)):
                return guess
    return of(root)


def _guesses(root: Atom, recognise: Recognise) -> Iterator[Number]:
    polynomial, degree = root.args[0], root.degree
    mean = lowest(Fraction(-polynomial[-2], degree * polynomial[-1]))
    shifted = of(root) - mean
    if not isinstance(power := raised(shifted, degree), Form):  # (x - m)^n = c
        size = elementary.root(max(power, -power), degree)
        turns = (trigonometry.turn(PI * Fraction(k, degree)) for k in range(2 * degree))
        yield from (size * (cosine + I * sine) + mean for cosine, sine in turns)
    enclosure = constants.ball(of(root), 128)
    for scale in (1, 2):
        if abs(rough := float(enclosure.real) / scale) <= 1:
            cosine, sine = trigonometry.turn(PI * Fraction(math.acos(rough) / math.pi).limit_denominator(120))
            yield from (cosine * scale + I * sine * side for side in (0, 1, -1))
    if degree == 3:
        yield from (value + mean for value in _cardano(polynomial))
    for other in (numbered_root(polynomial, k) for k in range(degree) if k != root.args[1] and 3 < degree <= 8):
        total, product = (recognise(value) for value in (of(root) + other, of(root) * other))
        if total is not None and product is not None:
            yield from elementary.quadratic_roots(1, -total, product)


def _cardano(polynomial: tuple[int, ...]) -> Iterator[Number]:
    """t³ + pt + q = 0 has the root u + v, where u³ and v³ are the roots of z² + qz - p³/27."""
    c, b, a = (Fraction(k, polynomial[3]) for k in polynomial[:3])
    p, q = b - a * a / 3, 2 * a**3 / 27 - a * b / 3 + c
    if (square := q * q / 4 + p**3 / 27) >= 0 and not isinstance(gap := elementary.root(lowest(square), 2), Form):
        u, v = (elementary.root(lowest(gap * side - q / 2), 3) for side in (1, -1))
        yield u + v
        yield from ((I * elementary.root(3, 2) * (u - v) * side - u - v) * Fraction(1, 2) for side in (1, -1))


def roots_of(polynomial: Mapping[int, Number], x: Atom) -> list[Number]:
    """If it is linear or quadratic in a power of x, or of x less a number. Some may not be of the kind that x is."""
    step, is_complex = math.gcd(*polynomial), x.kind == "complex"
    if step > 1 and max(polynomial) > 2:
        powers = roots_of({k // step: c for k, c in polynomial.items()}, x)
        return [root for power in powers for root in _roots_of_number(power, step, is_complex=is_complex)]
    a, b, c = (polynomial.get(max(polynomial) - k, 0) for k in range(3))
    if max(polynomial) > 2 and b:
        mean = lowest(-b * reciprocal(a * max(polynomial)))
        return [lowest(root + mean) for root in roots_of(coefficients(value_at(polynomial, of(x) + mean), x), x)]
    if max(polynomial) != 2:
        return [lowest(-b * reciprocal(a))] if max(polynomial) == 1 else []
    gaps = _square_root(b * b - 4 * a * c, is_complex=is_complex)
    return [lowest((gap * side - b) * reciprocal(2 * a)) for gap in gaps for side in (-1, 1)]


def _roots_of_number(value: Number, degree: int, *, is_complex: bool) -> list[Number]:
    if degree % 2 == 0:
        halves = [root * side for root in _square_root(value, is_complex=is_complex) for side in (-1, 1)]
        return [root for half in halves for root in _roots_of_number(half, degree // 2, is_complex=is_complex)]
    if degree == 1 or not constants.is_real(value):
        return [value] * (degree == 1)
    turns = [trigonometry.turn(PI * Fraction(2 * k, degree)) for k in range(degree if is_complex else 1)]
    return [elementary.root(value, degree) * (cosine + I * sine) for cosine, sine in turns]


def _square_root(value: Number, *, is_complex: bool) -> list[Number]:
    """Either one, so that a square factor comes out with no bars."""
    top, bottom = map(quotient, parts(value))
    content, factors = factored(parts(top * bottom)[0])
    outside = math.prod((raised(factor, times // 2) for factor, times in factors), start=reciprocal(bottom))
    inside: Number = math.prod((factor for factor, times in factors if times % 2), start=content)
    if is_complex and (not constants.is_real(inside) or constants.signs(inside) >= {-1, 1}):
        whole = abs(content.numerator) * content.denominator
        square = math.prod(prime ** (times // 2) for prime, times in integers.factorisation(whole).items())
        scale = Fraction(square, content.denominator)
        return [outside * scale * elementary.principal_root(lowest(inside * scale**-2))]
    if not constants.is_real(inside):
        return []
    with logic.collecting():
        is_negative = constants.signs(inside) == {-1}
        return [outside * (I * elementary.root(-inside, 2) if is_negative else elementary.root(inside, 2))]
    return []
