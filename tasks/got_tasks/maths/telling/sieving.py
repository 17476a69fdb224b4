"""The integers that meet some conditions, found as by hand: bounds, divisors and remainders leave a few to test."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from got_tasks.maths.telling.congruences import Remainders
from got_tasks.maths.telling.deriving import derive
from got_tasks.maths.telling.divisibility import is_idle, multiple_in, plainer
from got_tasks.maths.telling.patterns import match, matches, rewritten
from got_tasks.maths.telling.trees import add, at, compare, equation, minus, mul, power, times
from got_tasks.maths.telling.words import all_said, asked, chain, columns, f, formulas, in_order, listed, said, table
from got_tasks.maths.telling.working import UNKNOWN, Working, require
from got_tasks.maths.telling.working.grouping import MOST_LISTED
from got_tasks.maths.telling.working.integers import note_factors
from got_tasks.maths.telling.working.powers import in_primes
from got_tasks.maths.telling.working.testing import is_tabulated, tested
from got_tasks.maths.telling.working.totals import members_of
from got_tasks.maths.theories.integers import divisors, factorisation
from got_tools.notation import Node, call, integer_value, is_call, number
from got_tools.notation.binders import free_names

_MOST_TESTED = 30
_MOST_CANDIDATES = 200_000
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19)
#: Conditions that make c*x an eth power, as (x, c, e).
_POWERS = {
    "square(c*x)": "(x, c, 2)",
    "square(x)": "(x, 1, 2)",
    "sqrt(x) in integers": "(x, 1, 2)",
    "root(x, e) in integers": "(x, 1, e)",
}


class Sieve(Remainders):
    def __init__(self, w: Working, binder: Node, conditions: Sequence[Node]) -> None:
        super().__init__(w, binder.args[0], [plainer(w, c) for c in (binder, *conditions) if not is_idle(c)])
        self.listed: list[int] | None = None
        self.prime = call("prime", self.x)
        if self.prime in self.left or any(x == self.x for x, _ in matches("x in divisors(n)", *self.left)):
            self.low = 2 if self.prime in self.left else 1

    def found(self, last: int | None = None, side: int = 1) -> list[int]:
        """Upward, or with a negative side downward. With `last` it stops there, at the first that fits."""
        self._use(self._solution, self._rounding, self._bound, self._distance, self._signs, self._growth, self._divisor)
        if self.listed is None:
            self._use(self._linear, self._polynomial, self._angle)
        if last is not None and side > 0 and len(self.left) == 1 and (found := self._by_counting(self.left[0], last)):
            return found
        if last is not None:
            self.low, self.high = (self.low, last) if side > 0 else (last, self.high)
        self._powers()
        if found := self._candidates()[::side]:
            self._introduce(found, side * (last is not None))
        return self._tested(found, last is not None)

    def _use(self, *stages: Callable[[Node], bool]) -> None:
        for stage in stages:
            for condition in self.left[::-1] if stage == self._linear else self.left[:]:
                with suppress(*UNKNOWN):
                    if stage(condition):
                        self.left = [c for c in self.left if c != condition]

    def _solution(self, condition: Node) -> bool:
        """Of a linear equation."""
        value = self.letters.zero(minus(*condition.args), self.x) if condition.op == "=" else None
        if value and self.listed is None:
            derive(self.letters, condition, equation(self.x, value))
            self.listed = [k for k in [integer_value(value)] if k is not None]
            return True
        return False

    def _divisor(self, condition: Node) -> bool:
        require((pair := multiple_in(condition)) and self.listed is None)
        w, (divisor, whole) = self.w, pair
        require(len(line := self._whole(divisor)) == 2 and (not self._whole(whole)[1:] or abs(line[1]) == 1))
        if free_names(whole):
            quotient, rest = (self.letters.result(call(k, whole, divisor, self.x)) for k in ("quotient", "remainder"))
            split = equation(whole, add(mul(quotient, divisor), rest))
            w.note(f"As {f(divisor)} divides {f(split)}, it divides {f(rest)}")
            whole = rest
        primes, size = note_factors(w, w.apart(whole)), abs(w.whole(whole))
        is_prime = self.prime in self.left and divisor == self.x
        sizes = list(primes) if is_prime else sorted(divisors(size))
        others = ", or the negative of one" * (min(line[0] + line[1] * end for end in (self.low, self.high)) < 0)
        w.note(f"So {f(divisor)} is a {'prime ' * is_prime}divisor of {f(size)}, one of {formulas(sizes, 60)}{others}")
        w.hint("List the divisors.")
        shifted = (d * sign - line[0] for d in sizes for sign in (1, -1))
        self.listed = sorted(value // line[1] for value in shifted if value % line[1] == 0)
        if divisor != self.x and (fitting := [k for k in self.listed if self.low <= k <= self.high]):
            within = " within its bounds" * (fitting != self.listed)
            w.note(f"That makes {f(self.x)}{within} one of {formulas(fitting, 60)}")
        self.left = [c for c in self.left if not (is_prime and c == self.prime)]
        return True

    def _by_counting(self, condition: Node, last: int) -> list[int]:
        """The least, where all that is asked is its place in a list or the number of its divisors."""
        w = self.w
        if nth := in_order(condition):
            first = w.members(at(condition.args[0].args[0], self.x, last))
            w.note(f"In order, {asked(nth[0])} are {formulas(first, MOST_LISTED)}, and so on", "List them.")
            require(len(first) == w.value(nth[1]))
            return [w.whole(first[-1])]
        found = match("count(divisors(x)) = n", condition) or match("count({d in divisors(x) : d > 0}) = n", condition)
        if found.get("x") != self.x or found["n"].op != "number" or self.low > 1 or self.modulus > 1 or self.gaps:
            return []
        ways = list(islice(_products(w.whole(found["n"])), _MOST_TESTED))
        if not 0 < len(ways) < _MOST_TESTED or len(ways[-1]) > len(_PRIMES):
            return []
        numbers = {mul(*way): mul(*(power(p, k - 1) for p, k in zip(_PRIMES, way, strict=False))) for way in ways}
        w.note("The number `p^a*q^b` has `(a + 1)*(b + 1)` divisors, and likewise with more primes")
        w.note("It is least when the larger exponents go to the smaller primes:", "Count divisors by exponents.")
        rows = [[f(way), chain([each, w.result(each)])] for way, each in numbers.items()]
        w.note(table([[f"{f(found['n'])} as a product", "least number"], *rows]))
        return [min(map(w.whole, numbers.values()))]

    def _as_a_power(self) -> tuple[list[Node], Node, str]:
        """The conditions that make it a power, or a multiple of one; its form in k; and the reason for that."""
        x, w = self.x, self.w
        for condition in self.left:
            if (found := match("x = b^valuation(x, b)", condition)).get("x") == x and found["b"].op == "number":
                return [condition], power(found["b"], self.k), ""
        triples = {c: triple.args for c in self.left if (triple := rewritten(_POWERS, c))}
        used = {c: (w.whole(a), w.whole(e)) for c, (v, a, e) in triples.items() if v == x and a.op == e.op == "number"}
        for condition, (factor, _) in used.items():
            if factor > 1:
                odd = math.prod(p for p, n in factorisation(factor).items() if n % 2)
                primes = chain([factor, in_primes(factor)])
                reason = f"In {f(condition.args[0])} the exponent of each prime is even, and {primes}"
                return [condition], times(odd, power(self.k, 2)), reason
        e, m = math.lcm(*(e for _, e in used.values())), self.modulus if self.residues == [0] else 1
        least = math.prod(p ** -(-n // e) for p, n in factorisation(m).items())
        reason = f"In {f(x)} the exponent of each prime is a multiple of {e}, and {chain([m, in_primes(m)])} divides it"
        return list(used), times(least**e, power(self.k, e)), reason * (m > 1)

    def _powers(self) -> None:
        if self.listed is not None or self.low < 0 or self.high > 10**12:
            return
        used, general, reason = self._as_a_power()
        values = [self.w.whole(at(general, self.k, 0))]
        while used and values[-1] <= self.high and len(values) < 5000:
            values.append(self.w.whole(at(general, self.k, len(values))))
        if used and values[-1] > self.high:
            rows = [[f(k), f(value)] for k, value in enumerate(values)][max(bisect_left(values, self.low) - 1, 0) :]
            self.w.note(reason)
            self.w.note(f"We need {f(equation(self.x, general))} for a whole number {f(self.k)}:", "List the powers.")
            self.w.note(columns([self.k, general], [*rows[:3], ["…", "…"], *rows[-3:]] if rows[60:] else rows))
            self.listed, self.left = values, [c for c in self.left if c not in used]

    # What is left

    def _candidates(self) -> list[int]:
        m = self.modulus
        for x, space in matches("x in S", *self.left):
            if x == self.x and self.listed is None and (space.op == "set" or is_call(space, "primefactors")):
                self.listed = list(map(self.w.whole, members_of(self.w, space)))
                self.left.remove(compare(x, "in", space))
        if self.listed is not None:
            found = [k for k in self.listed if self.low <= k <= self.high and k % m in self.residues]
        else:
            require(not self.residues or (self.high - self.low) * len(self.residues) <= _MOST_CANDIDATES * m)
            starts = [int(self.low + (rest - int(self.low)) % m) for rest in self.residues]
            found = sorted(k for start in starts for k in range(start, int(self.high) + 1, m))
        return [k for k in found if all(self._holds(gap, k) for gap in self.gaps)]

    def _introduce(self, found: list[int], side: int) -> None:
        """`side` is 0 unless only the first that fits is wanted."""
        w, x, m = self.w, self.x, self.modulus
        limits = [(">=", self.low)] * (side >= 0) + [("<=", self.high)] * (side <= 0)
        ends = [compare(x, op, int(end)) for op, end in limits if abs(end) < math.inf]
        if m > 1 and not w.notes and len(self.residues) == 1:
            w.note(f"The number has the form {f(equation(x, add(mul(m, self.k), *filter(None, self.residues))))}")
        within = f"With {all_said(ends)}, " * bool(ends)
        spelled = (chain([add(mul(m, k // m), *filter(None, [k % m])), k]) if m > 1 and k // m else f(k) for k in found)
        shown = listed(spelled, "or") if len(found) <= 2 else formulas(found, 20)
        if side and not self.left:
            w.note(f"{within}the first that fits is {shown}")
        elif self.listed is None and not self.left:
            w.note(f"{within}{f(x)} can be {shown}")
        elif self.listed is None and (m > 1 or self.gaps):
            w.note(f"{within}the candidates are {shown}{' and so on' * bool(side)}")
        elif self.listed is None:
            way = {1: "up", -1: "down", 0: f"to {f(found[-1])}"}[side]
            w.note(f"Try each integer {f(x)} from {f(found[0])} {way}", "Try the values in order.")

    def _tested(self, found: list[int], is_a_search: bool) -> list[int]:
        w, left = self.w, sorted(self.left, key=lambda c: (c == self.prime and len(found) > 200, c.op != "="))
        while len(found) > _MOST_TESTED and left[is_a_search:]:  # Each condition in turn thins them out.
            condition = left.pop(0)
            before, found = len(found), [k for k in found if self._holds(condition, k)]
            those = f": {formulas(found, MOST_LISTED) or 'there is none'}" * bool(left or len(found) <= 12)
            w.note(f"Keep those for which {said(condition)}{those}" * (len(found) < before))
        if left and len(found) > (3 * MOST_LISTED if is_tabulated(left) else MOST_LISTED):
            w.note(f"Each fails until {f(found[-1])}. The last are:")
            found = found[-4:]
        w.note(tested(w, self.x, list(map(number, found)), left) if left and found else "")
        return [k for k in found if all(self._holds(condition, k) for condition in left)]


def _products(n: int, most: float = math.inf) -> Iterator[tuple[int, ...]]:
    """Each with its factors falling."""
    for first in (d for d in sorted(divisors(n), reverse=True) if 1 < d <= most):
        yield from [(first,)] if first == n else ((first, *rest) for rest in _products(n // first, first))
