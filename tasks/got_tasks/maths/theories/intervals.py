"""Intervals with rational ends: what the simple givens say about the size of an unknown."""

from fractions import Fraction
from math import ceil, floor, inf
from typing import NamedTuple

End = int | Fraction | float  # The only floats are the infinities.


class Interval(NamedTuple):
    low: End = -inf
    high: End = inf
    low_open: bool = False
    high_open: bool = False

    def plus(self, other: "Interval") -> "Interval":
        low = -inf if -inf in (self.low, other.low) else self.low + other.low
        high = inf if inf in (self.high, other.high) else self.high + other.high
        return Interval(low, high, self.low_open or other.low_open, self.high_open or other.high_open)

    def times(self, other: "Interval") -> "Interval":
        return _hull([_product(*a, *b) for a in self._ends() for b in other._ends()])

    def raised(self, exponent: int) -> "Interval":
        ends = [(end**exponent, is_open) for end, is_open in self._ends()]
        return _hull([*ends, (0, False)] if exponent % 2 == 0 and self.holds(0) else ends)

    def meet(self, other: "Interval") -> "Interval":
        low, low_open = max((self.low, self.low_open), (other.low, other.low_open))
        high, high_closed = min((self.high, not self.high_open), (other.high, not other.high_open))
        return Interval(low, high, low_open, not high_closed)

    def whole(self) -> "Interval":
        """The tightest interval with the same integers."""
        low = self.low if self.low == -inf else floor(self.low) + 1 if self.low_open else ceil(self.low)
        high = self.high if self.high == inf else ceil(self.high) - 1 if self.high_open else floor(self.high)
        return Interval(low, high)

    def holds(self, value: End) -> bool:
        return not self.meet(Interval(value, value)).is_empty()

    def is_empty(self) -> bool:
        return self.low > self.high or (self.low == self.high and (self.low_open or self.high_open))

    def signs(self) -> set[int]:
        return {sign for sign, there in ((-1, self.low < 0), (0, self.holds(0)), (1, self.high > 0)) if there}

    def _ends(self) -> list[tuple[End, bool]]:
        return [(self.low, self.low_open or self.low == -inf), (self.high, self.high_open or self.high == inf)]


EVERYTHING = Interval()
POSITIVE = Interval(0, inf, low_open=True)
NOT_NEGATIVE = Interval(0, inf)


def _product(a: End, a_open: bool, b: End, b_open: bool) -> tuple[End, bool]:
    if a == 0 or b == 0:
        return 0, not ((a == 0 and not a_open) or (b == 0 and not b_open))
    if isinstance(a, float) or isinstance(b, float):
        return (inf if (a > 0) == (b > 0) else -inf), True
    return a * b, a_open or b_open


def _hull(ends: list[tuple[End, bool]]) -> Interval:
    low, low_open = min(ends)
    high, high_closed = max((end, not is_open) for end, is_open in ends)
    return Interval(low, high, low_open, not high_closed)
