"""Sequences that satisfy a linear recurrence with constant coefficients.

If a sequence is known to satisfy some such recurrence of order at most d, its first 2d terms determine the
shortest one. So here, and only here, looking at finitely many terms proves something about all of them.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import sympy

from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.arithmetic import integer, is_among, raised, tidy, vanishes
from got_tasks.recurrence.terms.equations import roots
from got_tasks.recurrence.terms.errors import NoLimit
from got_tasks.recurrence.terms.signs import NEGATIVE, POSITIVE, REAL, ZERO, signs
from got_tools.errors import LimitError, Undecided
from got_tools.symbolic import Expr

MAX_ORDER = 200
_X = sympy.Dummy("x")


class Growth(NamedTuple):
    """The k-th term divided by coefficient * base^k * k^degree tends to 1."""

    coefficient: Expr
    base: Expr
    degree: Expr

    def limit(self) -> Expr:
        size = compare_sizes(self.base, sympy.S.One) or sympy.sign(self.degree)
        if size < 0:
            return sympy.S.Zero
        if not is_among(self.base, POSITIVE):
            if not self.coefficient.is_number:
                raise Undecided("whether there is a limit depends on the unknowns")
            raise NoLimit("the terms oscillate, so there is no limit")
        return tidy(self.coefficient) if size == 0 else infinity(self.coefficient)


def infinity(direction: Expr) -> Expr:
    if signs(direction) not in (POSITIVE, NEGATIVE):
        raise Undecided("the terms grow without bound in a direction that is not known")
    return sympy.oo if signs(direction) == POSITIVE else -sympy.oo


def compare_sizes(first: Expr, second: Expr) -> int:
    if not (first.is_number and second.is_number):
        gap = first**2 - second**2 if signs(first) | signs(second) <= REAL else abs(first) - abs(second)
    elif first.is_Rational and second.is_Rational:
        gap = abs(first) - abs(second)
    else:
        gap = sympy.Add(sympy.Abs(first, evaluate=False), -sympy.Abs(second, evaluate=False))
    return 0 if first == second or is_among(gap, ZERO) else 1 if is_among(gap, POSITIVE) else -1


@dataclass(frozen=True)
class Recurrence:
    """u(k) = coefficients[0]*u(k - 1) + coefficients[1]*u(k - 2) + ..., where `values` begin at index `start`."""

    start: int
    coefficients: tuple[Expr, ...]
    values: tuple[Expr, ...]

    @classmethod
    def shortest(cls, term: Callable[[int], Expr], start: int, order: int) -> "Recurrence":
        """For a sequence that from `start` on satisfies a recurrence of this order."""
        if order > MAX_ORDER:
            raise LimitError(f"a linear recurrence passes the limit of order {MAX_ORDER}")
        values = [tidy(term(start + position)) for position in range(2 * order)]
        coefficients = _of_an_instance(values) or _berlekamp_massey(values)
        while coefficients and _is_zero(coefficients[-1]):
            coefficients, values, start = coefficients[:-1], values[1:], start + 1
        return cls(start, tuple(coefficients), tuple(values[: len(coefficients)]))

    def extended(self, term: Callable[[int], Expr | None]) -> "Recurrence":
        """Begun at the earliest of the known terms that fit it."""
        earlier = term(self.start - 1)
        if earlier is None or not self.values:
            return self
        values = (earlier, *self.values[:-1])
        if not vanishes(self.values[-1] - _dot(self.coefficients, values[::-1])):
            return self
        return Recurrence(self.start - 1, self.coefficients, values).extended(term)

    def at(self, index: int) -> Expr:
        weights = _power_of_shift(self.coefficients, index - self.start, lambda value: tidy(sympy.S.Zero + value))
        return tidy(sympy.S.Zero + _dot(weights, self.values))

    def residue(self, index: int, modulus: int) -> int:
        coefficients, values = self._integers()
        weights = _power_of_shift(coefficients, index - self.start, lambda value: value % modulus)
        return int(_dot(weights, values)) % modulus

    def cycle(self, modulus: int) -> tuple[int, int]:
        """The index from which the remainders repeat, and their period."""
        coefficients, values = self._integers()
        seen: dict[tuple[int, ...], int] = {}
        state = tuple(value % modulus for value in reversed(values))
        while state not in seen:
            Terms.afford(len(seen))
            seen[state] = len(seen)
            state = (_dot(coefficients, state) % modulus, *state)[:-1]
        return self.start + seen[state], len(seen) - seen[state]

    @property
    def is_whole(self) -> bool:
        return all(value.is_Integer for value in self.coefficients + self.values)

    def _integers(self) -> tuple[list[int], list[int]]:
        return list(map(integer, self.coefficients)), list(map(integer, self.values))

    @cached_property
    def roots(self) -> dict[Expr, int]:
        """Those of the characteristic polynomial, with multiplicities. None is zero, and each takes part."""
        characteristic = sympy.Poly([1, *(-c for c in self.coefficients)], _X).as_expr()
        extension = {"extension": True} if characteristic.free_symbols == {_X} else {}
        found: dict[Expr, int] = {}
        for factor, multiplicity in sympy.factor_list(characteristic, _X, **extension)[1]:
            polynomial = sympy.Poly(factor, _X)
            found |= {tidy(root): multiplicity for root in roots(polynomial, real=False)}
        if sum(found.values()) != len(self.coefficients):
            raise Undecided("the characteristic roots were not all found")
        return found

    def _largest(self) -> list[Expr]:
        """The roots whose terms grow fastest."""
        best: list[Expr] = []
        for root, multiplicity in self.roots.items():
            lead = compare_sizes(root, best[0]) or multiplicity - self.roots[best[0]] if best else 1
            best = [root] if lead > 0 else [*best, root] if lead == 0 else best
        return best

    def _leading(self, root: Expr) -> Growth:
        """Read off the pole of the generating function P/Q at 1/root."""
        times, below = self.roots[root], [sympy.S.One, *(-c for c in self.coefficients)]
        above = [_dot(below, self.values[position::-1]) for position in range(len(self.values))]
        top = sum(c * root**-power for power, c in enumerate(above))
        slope = sum(c * math.perm(power, times) * root ** (times - power) for power, c in enumerate(below))
        coefficient = tidy(tidy(top * times * (-root) ** times) / tidy(slope * raised(root, sympy.Integer(self.start))))
        return Growth(coefficient, root, sympy.Integer(times - 1))

    def growth(self) -> Growth:
        largest = self._largest()
        if len(largest) != 1 or 0 in signs((leading := self._leading(largest[0])).coefficient):
            raise Undecided("no one part of the sequence outgrows the others")
        return leading

    def alternation(self) -> list[Expr]:
        """The coefficient of the fastest growing part, if that alternates in sign."""
        largest = self._largest() if all(c.is_number for c in self.coefficients) else []
        return [self._leading(root).coefficient for root in largest if len(largest) == 1 and signs(root) == NEGATIVE]

    def limit(self) -> Expr:
        largest = self._largest()
        if not largest or compare_sizes(largest[0], sympy.S.One) < 0:
            return sympy.S.Zero
        if len(largest) == 1:
            return self._leading(largest[0]).limit()
        is_bounded = self.roots[largest[0]] == 1 and compare_sizes(largest[0], sympy.S.One) == 0
        is_known = all(value.is_number for value in self.values)
        if is_known and (is_bounded or not any(is_among(root, POSITIVE) for root in largest)):
            raise NoLimit("the terms oscillate, so there is no limit")
        raise Undecided("no one part of the sequence outgrows the others")

    def settles(self) -> tuple[int, int]:
        """An index from which the signs of the terms repeat, and their period: 1 or 2.

        For r > 0, if u(k + 1) - r*u(k) is never negative, u stays positive once it is. Each such difference
        removes the root r, and with all roots removed nothing is left.
        """
        listed = [root for root, times in self.roots.items() for _ in range(times)]
        if not all(root.is_number and signs(root) in (POSITIVE, NEGATIVE) for root in listed):
            raise Undecided("the sign of a sequence with complex characteristic roots is not known")
        period = 2 if any(signs(root) == NEGATIVE for root in listed) else 1
        ratios = sorted((tidy(root**period) for root in listed), key=lambda ratio: ratio.evalf(20))
        for distance in (0, *(2**power for power in range(64))):
            first = self.start + distance
            windows = ([self.at(first + r + period * i) for i in range(len(ratios))] for r in range(period))
            if all(_keeps_sign(window, ratios) for window in windows):
                return first, period
        raise Undecided("the sign of the sequence does not settle")


def _keeps_sign(window: list[Expr], ratios: Sequence[Expr]) -> bool:
    side = signs(window[0]) if window else ZERO
    if len(side) > 1:
        raise Undecided("the sign of the sequence depends on the unknowns")
    for ratio in ratios:
        if not signs(window[0]) <= (side | ZERO) & REAL:
            return False
        window = [tidy(later - ratio * earlier) for earlier, later in pairwise(window)]
    return True


def _dot(first: Sequence[Expr], second: Sequence[Expr]) -> Expr:
    return sum((x * y for x, y in zip(first, second, strict=False)), 0)


def _is_zero(value: Expr) -> bool:
    """An expression in symbols counts as a rational function of them."""
    return is_among(value, ZERO) if value.is_number else vanishes(value)


def _of_an_instance(values: Sequence[Expr]) -> list[Expr] | None:
    """The recurrence that the values have with numbers for their symbols, which is quick to find, if it fits."""
    symbols = sorted(sympy.Tuple(*values).free_symbols, key=str)
    instance = [
        value.xreplace({x: sympy.Rational(101 + 2 * i * i, 7) for i, x in enumerate(symbols)}) for value in values
    ]
    if not symbols or not all(value.is_Rational for value in instance):
        return None
    found = _berlekamp_massey(instance)
    later = range(len(found), len(values))
    return found if all(vanishes(values[i] - _dot(found, values[:i][::-1])) for i in later) else None


def _berlekamp_massey(values: Sequence[Expr]) -> list[Expr]:
    current, previous = [sympy.S.One], [sympy.S.One]
    length, gap, last_error = 0, 1, sympy.S.One
    for position in range(len(values)):
        error = tidy(_dot(current, values[position::-1]))
        if _is_zero(error):
            gap += 1
            continue
        scale, before = tidy(error / last_error), current
        current = current + [sympy.S.Zero] * (gap + len(previous) - len(current))
        for offset, coefficient in enumerate(previous, gap):
            current[offset] = tidy(current[offset] - scale * coefficient)
        if 2 * length <= position:
            length, previous, last_error, gap = position + 1 - length, before, error, 1
        else:
            gap += 1
    return [-coefficient for coefficient in (current + [sympy.S.Zero] * length)[1 : length + 1]]


def _power_of_shift(coefficients: Sequence[Expr], distance: int, reduce: Callable[[Expr], Expr]) -> list[Expr]:
    """x^distance modulo the characteristic polynomial, lowest power first: the first row of a matrix power."""
    order = len(coefficients)
    weights: list[Expr] = [1] if order else []
    for bit in f"{distance:b}":
        square: list[Expr] = [0] * (2 * order + 1)
        for i, x in enumerate(weights):
            for j, y in enumerate(weights):
                square[i + j + int(bit)] += x * y
        for high in range(2 * order, order - 1, -1):
            top = reduce(square[high])
            for back, coefficient in enumerate(coefficients, 1):
                square[high - back] += top * coefficient
        weights = [reduce(weight) for weight in square[:order]]
    return weights
