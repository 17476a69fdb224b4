"""Values as a contest would print them. Digits suggest a shorter form, and the zero test has the last word."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import flint

from got_tasks.maths import spelling
from got_tasks.maths.rules.radicals import in_radicals
from got_tasks.maths.theories import constants, elementary
from got_tasks.maths.theories.constants import PI, I
from got_tasks.maths.theories.polynomials import Form, Number, atoms, lone_atom, lowest, mapped, of, raised, unknowns
from got_tasks.maths.theories.values import Listed, Matrix, Space, Value, members
from got_tools.errors import CalculatorError
from got_tools.notation import Node, number, show

_BITS = 600


def tidy(value: Value) -> Node:
    return (type(value) is int and _as_a_power(value)) or spelling.spelled(simplest(value))


def _as_a_power(whole: int) -> Node | None:
    """3*2^2013 - 6036, for a number of over a hundred digits."""
    for base in (2, 3, 5, 6, 7, 10) if abs(whole) > 10**100 else ():
        highest = round(math.log(abs(whole), base))
        for exponent in range(highest, highest - 14, -1):
            size = base**exponent
            times = (abs(whole) + size // 2) // size
            if abs(rest := abs(whole) - times * size) < 10**12:
                power = Node("pow", (number(base), number(exponent)))
                lead = power if times == 1 else Node("mul", (number(times), power))
                lead, rest = (lead, rest) if whole > 0 else (Node("neg", (lead,)), -rest)
                return Node("add", (lead, number(rest))) if rest else lead
    return None


def simplest(value: Value) -> Value:
    if isinstance(value, Form):
        if unknowns(value) or _is_plain(value):
            return value
        is_root = (inner := lone_atom(value)) and inner.head == "CRootOf"
        found = value if is_root else _recognised(value)
        return mapped(found, lambda part: in_radicals(part, _short_real) if part.head == "CRootOf" else of(part))
    if isinstance(value, tuple):
        return tuple(map(simplest, value))
    if isinstance(value, Matrix):
        return Matrix(simplest(value.rows))
    return Listed(tuple(map(simplest, members(value)))) if isinstance(value, Space) else value


def _is_plain(value: Form) -> bool:
    simple = all(
        part.head in ("Imaginary", "pi") or (part.head in ("root", "log") and type(part.args[0]) is int)
        for part in atoms(value)
    )
    radicands = [part.args[0] for part in atoms(value) if part.head == "root"]
    return simple and not any(value.bottom) and len(set(radicands)) == len(radicands)


def _short_real(value: Number) -> Number | None:
    """A rational, a quadratic surd or a root of a rational that has the same digits."""
    if not isinstance(value, Form):
        return value
    with flint.ctx.workprec(4 * _BITS):
        enclosure = constants.ball(value, 4 * _BITS)
        if abs(enclosure.imag) > flint.arb(2) ** -_BITS:
            return None
        for degree in (3, 4):
            if (found := relation_among([enclosure.real**degree, flint.arb(1)])) and found[0] and found[1]:
                size = elementary.root(lowest(abs(Fraction(found[1], found[0]))), degree)
                return size if enclosure.real > 0 else -size
    return _nearest(value, "real")


def _recognised(value: Form) -> Number:
    best: Number = value
    try:
        real, imaginary = (_nearest(value, side) for side in ("real", "imag"))
        if real is not None and imaginary is not None and constants.is_zero(value - (guess := real + I * imaginary)):
            best = lowest(guess)
    except CalculatorError:
        pass
    if any(part.head == "sealed" for part in atoms(value)):
        return best
    return min(best, value, key=lambda form: len(show(spelling.spelled(form))) * (1 if form is best else 2))


def _nearest(value: Form, side: str) -> Number | None:
    with flint.ctx.workprec(4 * _BITS):
        target = getattr(constants.ball(value, 4 * _BITS), side)
        if abs(target) < flint.arb(2) ** -_BITS:
            return 0
        for basis in _bases(value, target):
            found = relation_among([target, *(constants.ball(part, 4 * _BITS).real for part in basis)])
            if found and found[0]:
                total: Number = lowest(
                    sum(part * Fraction(-c, found[0]) for c, part in zip(found[1:], basis, strict=True))
                )
                return total
    return None


def _bases(value: Form, target: Any) -> Iterator[list[Number]]:
    yield [1]
    if not all(map(constants.is_algebraic, atoms(value))):
        yield [1, PI]
        return
    if (quadratic := relation_among([target * target, target, flint.arb(1)])) and quadratic[0]:
        yield [1, elementary.root(abs(quadratic[1] ** 2 - 4 * quadratic[0] * quadratic[2]), 2)]
    yield [elementary.root(whole, 2) for whole in (1, 2, 3, 6, 5, 10, 15, 30)]
    for part in sorted(part for part in atoms(value) if part.head == "root" and part.degree == 3):
        yield [raised(elementary.root(part.args[0], 3), k) for k in range(3)]
    if (square := relation_among([target**4, target**2, flint.arb(1)])) and square[0]:
        gap = elementary.root(abs(square[1] ** 2 - 4 * square[0] * square[2]), 2)
        for side in (1, -1):
            if constants.sign(radicand := (gap * side - square[1]) * Fraction(1, 2 * square[0])) > 0:
                yield [elementary.root(lowest(radicand), 2)]


def relation_among(reals: list[Any]) -> list[int] | None:
    """Small integers that make these balls add up to nearly nothing, by lattice reduction."""
    scaled = [(ball * flint.arb(2) ** _BITS).mid().floor().unique_fmpz() for ball in reals]
    if None in scaled:
        return None
    rows = [[int(i == j) for j in range(len(reals))] + [entry] for i, entry in enumerate(scaled)]
    *found, rest = map(int, flint.fmpz_mat(rows).lll().tolist()[0])
    return found if math.log2(max(map(abs, [*found, rest, 1]))) < 0.7 * _BITS / len(reals) else None
