"""A numbered root in radicals or cosines, where it has a short such form. Digits only suggest it."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache

from got_tasks.maths.theories import constants, elementary, logic, trigonometry
from got_tasks.maths.theories.constants import PI, I
from got_tasks.maths.theories.polynomials import Atom, Form, Number, lowest, of, raised
from got_tasks.maths.theories.roots import numbered_root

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
