"""Covering every n >= start by single values and progressions first + step*m, on each of which a proof works."""

import math
from collections.abc import Callable
from typing import TypeVar

import sympy

from got_tasks.recurrence.proving.shapes import index_symbol, is_index, is_real, is_whole, line
from got_tools import exact
from got_tools.errors import Undecided
from got_tools.symbolic import Expr

M = index_symbol("m")
LONGEST_PERIOD = 400
MOST_SINGLES = 2000
PATIENCE = 3
T = TypeVar("T")


class Split(Undecided):
    """The proof should go through on each residue class of the symbol."""

    def __init__(self, message: str, symbol: Expr, period: int) -> None:
        super().__init__(message)
        self.symbol, self.period = symbol, period


class Later(Undecided):
    """The proof should work once the symbol's first values are set apart. With no count, one more is tried."""

    def __init__(self, message: str, symbol: Expr, count: int = 0) -> None:
        super().__init__(message)
        self.symbol, self.count = symbol, count


def for_all(start: int, prove: Callable[[Expr], T]) -> list[T]:
    """What `prove` returns for each piece. It raises where it fails."""
    results: list[T] = []
    waiting = [(start, 1, PATIENCE)]
    while waiting:
        first, step, patience = waiting.pop()
        try:
            results.append(prove(first + step * M))
        except Split as split:
            if split.symbol != M or step * split.period > LONGEST_PERIOD:
                raise Undecided(str(split)) from None
            waiting += [(first + step * r, step * split.period, patience) for r in reversed(range(split.period))]
        except Later as later:
            count = later.count or 1
            if later.symbol != M or len(results) + count > MOST_SINGLES or not (later.count or patience):
                raise Undecided(str(later)) from None
            results += [prove(sympy.Integer(first + step * j)) for j in range(count)]
            waiting.append((first + step * count, step, patience - (not later.count)))
    return results


def stuck(message: str, value: Expr, *, may_settle: bool) -> Undecided:
    """The way forward when a value's sign was not found. `may_settle` if it is no fault for that sign to change."""
    for symbol in sorted(filter(is_index, value.free_symbols), key=str):
        if (period := _period(value, symbol)) > 1:
            return Split(message, symbol, period)
        if may_settle:
            slope, intercept = line(value, symbol) or (0, 0)
            return Later(message, symbol, max(int(-intercept // slope) + 1, 0) if slope else 0)
    return Undecided(message)


def _period(value: Expr, symbol: Expr) -> int:
    periods = [1]
    for wave in value.atoms(sympy.sin, sympy.cos):
        slope, _ = line(sympy.expand(wave.args[0] / sympy.pi / 2).as_independent(symbol, as_Add=True)[1], symbol) or (
            0,
            0,
        )
        periods.append(sympy.Rational(slope).q)
    for part in value.atoms(sympy.Pow):
        if part.base.is_number and part.exp.has(symbol) and exact.sign(part.base) != 1:
            periods.append(_period_of_power(part.base, part.exp, symbol))
    return math.lcm(*periods)


def _period_of_power(base: Expr, exponent: Expr, symbol: Expr) -> int:
    if is_real(base):
        return 2
    step = exponent - exponent.subs(symbol, 0)
    order = next((k for k in (2, 3, 4, 6, 8, 12) if exact.sign(base**k) == 1), 1)
    return 1 if is_whole(sympy.expand(step / order)) else order
