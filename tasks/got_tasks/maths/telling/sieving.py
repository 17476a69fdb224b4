"""The integers that meet some conditions, found as by hand: bounds, divisors and remainders leave a few to test."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.bounding import Bounds
from got_tasks.maths.telling.deriving import steps_between
from got_tasks.maths.telling.divisibility import is_idle, plainer
from got_tasks.maths.telling.trees import (
    ONE,
    ZERO,
    add,
    div,
    equation,
    is_number,
    minus,
    mul,
    neg,
    power,
    root,
    sign_and_size,
    summands,
    times,
)
from got_tasks.maths.telling.words import (
    all_said,
    asked,
    chain,
    columns,
    congruent,
    f,
    formulas,
    in_order,
    listed,
    said,
    table,
)
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.grouping import MOST_LISTED
from got_tasks.maths.telling.working.integers import note_factors, note_inverse
from got_tasks.maths.telling.working.powers import in_primes
from got_tasks.maths.telling.working.testing import is_tabulated, tested
from got_tasks.maths.theories.integers import divisors, factorisation
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.values import members
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import Node, call, is_call, name, number
from got_tools.notation.binders import free_names, substitute

_MOST_TESTED = 30
_MOST_CANDIDATES = 200_000
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19)
_SAME = {
    "sin": (360, "Two angles have the same sine just when they are equal or add up to 180°, but for whole turns"),
    "cos": (360, "Two angles have the same cosine just when they are equal or opposite, but for whole turns"),
    "tan": (180, "Two angles have the same tangent just when they differ by a multiple of 180°"),
}


class Sieve(Bounds):
    def __init__(self, w: Working, binder: Node, conditions: Sequence[Node]) -> None:
        super().__init__(w, binder.args[0], [plainer(w, c) for c in (binder, *conditions) if not is_idle(c)])
        self.k = name("k" if self.x.text != "k" else "j")  # A whole number to write x in.
        self.modulus, self.residues = 1, [0]
        self.listed: list[int] | None = None
        self.is_prime = call("prime", self.x) in self.left

    def found(self, last: int | None = None, side: int = 1) -> list[int]:
        """Upward, or with a negative side downward. With `last` it stops there, at the first that fits."""
        self.low = 2 if self.is_prime else self.low
        sizes = (self._rounding, self._bars, self._bound, self._distance, self._signs, self._growth)
        for stage in (self._solution, *sizes, self._divisor, self._linear, self._polynomial, self._angle):
            for condition in self.left[::-1] if stage == self._linear else self.left:
                with suppress(CalculatorError, Undefined):
                    self.left = [c for c in self.left if c != condition] if stage(condition) else self.left
        if last is not None and side > 0 and (least := self._with_so_many_divisors()):
            return [least]
        if last is not None and side > 0 and len(self.left) == 1 and (nth := in_order(self.left[0])):
            first = sorted(members(self.w.value(self._at(self.left[0].args[0].args[0], last))))
            self.w.note(f"In order, {asked(nth[0])} are {formulas(first, MOST_LISTED)}, and so on", "List them.")
            return first[-1:] if len(first) == self.w.value(nth[1]) else []
        if last is not None:
            self.low, self.high = (self.low, last) if side > 0 else (last, self.high)
        self._powers()
        if found := self._candidates()[::side]:
            self._introduce(found, side * (last is not None))
        return self._tested(found, last is not None)

    def _solution(self, condition: Node) -> bool:
        """Of a linear equation."""
        if (
            condition.op != "="
            or self.listed is not None
            or len(line := self._coefficients(minus(*condition.args))) != 2
        ):
            return False
        value = self.w.result(div(neg(tidy(line[0])), tidy(line[1])))
        for text in steps_between(self.letters, condition, equation(self.x, value)):
            self.w.note(text)
        self.listed = [k for k in [self.w.value(value)] if type(k) is int]
        self.low, self.high = max(self.low, min(self.listed, default=0)), min(self.high, max(self.listed, default=0))
        return True

    def _multiple(self, condition: Node) -> tuple[Node, Node]:
        """The d and v of a condition that says that d divides v."""
        left, right = (*condition.args, ZERO)[:2]
        if is_call(condition, "divides"):
            return left, right
        if condition.op == "in" and left.op == "div" and right.text == "integers":
            return left.args[1], left.args[0]
        if condition.op == "in" and is_call(right, "divisors") and left == self.x:
            self.low = max(self.low, 1)
            return left, right.args[0]
        if condition.op == "=" and is_call(left, "mod"):
            value, m = left.args
            if is_call(right, "mod") and right.args[1] == m:
                return m, minus(value, right.args[0])
            if right == ZERO or (right.op == "number" and self.w.holds(relation(right, "<", m))):
                return m, minus(value, right) if right != ZERO else value
        raise Undecided("it is about no multiple")

    def _whole(self, node: Node) -> list[int]:
        found = [c for c in self._coefficients(node) if type(c) is int]
        if len(found) != len(self._coefficients(node)):
            raise Undecided("a coefficient is no integer")
        return found

    def _divisor(self, condition: Node) -> bool:
        divisor, whole = self._multiple(condition)
        line = self._whole(divisor)
        if len(line) != 2 or self.listed is not None or (self._whole(whole)[1:] and abs(line[1]) != 1):
            return False
        if free_names(whole):
            quotient, rest = (self.letters.result(call(k, whole, divisor, self.x)) for k in ("quotient", "remainder"))
            split = f(equation(whole, add(mul(quotient, divisor), rest)))
            self.w.note(f"As {f(divisor)} divides {split}, it divides {f(rest)}")
            whole = rest
        if not (size := abs(self.w.value(whole))):
            return False
        primes = note_factors(self.w, self.w.apart(whole))
        is_prime = self.is_prime and divisor == self.x
        sizes = list(primes) if is_prime else sorted(divisors(size))
        may_be_negative = min(line[0] + line[1] * end for end in (self.low, self.high)) < 0
        others = ", or the negative of one" * may_be_negative
        self.w.note(
            f"So {f(divisor)} is a {'prime ' * is_prime}divisor of {f(size)}, one of {formulas(sizes, 60)}{others}",
            "List the divisors.",
        )
        shifted = (d * sign - line[0] for d in sizes for sign in (1, -1))
        self.listed = sorted(value // line[1] for value in shifted if value % line[1] == 0)
        if divisor != self.x and (fitting := [k for k in self.listed if self.low <= k <= self.high]):
            within = " within its bounds" * (fitting != self.listed)
            self.w.note(f"That makes {f(self.x)}{within} one of {formulas(fitting, 60)}")
        self.left = [c for c in self.left if not (is_prime and c == call("prime", self.x))]
        return True

    def _congruence(self, condition: Node) -> tuple[list[int], int]:
        modulus, value = self._multiple(condition)
        if self.listed is not None or free_names(modulus) or type(m := self.w.value(modulus)) is not int or m < 2:
            raise Undecided("it has no modulus")
        return self._whole(value), m

    def _linear(self, condition: Node) -> bool:
        found, m = self._congruence(condition)
        if len(found) != 2 or not self.residues:
            return False
        (b, a), w = found if found[1] > 0 else [-c for c in found], self.w
        if self.modulus % m == 0 == (a * self.residues[0] + b) % m:
            return True
        reduced = congruent([times(a % m, self.x), -b % m], m)
        fixed = [term for term in summands(self._multiple(condition)[1]) if not free_names(term)]
        if len(fixed) == 1 and not is_number(fixed[0]):
            w.apart(call("mod", sign_and_size(fixed[0])[1], number(m)))
        elif abs(b) > m:
            w.note(chain([abs(b), add(mul(abs(b) // m, m), abs(b) % m)]))
        if said(condition) != reduced and (b or a != 1):
            plain = [congruent([times(a, self.x), -b], m)] * (not 0 < a < m)
            stages = ", that is ".join(text for text in (*plain, reduced) if text != said(condition))
            w.note(f"{said(condition)} means that {stages}", "Write the conditions as congruences.")
        solved = self._solved(a, -b, m, self.x)
        [rest], known = self.residues, self.modulus
        if solved and known > 1:
            k = self.k
            both = f"{congruent([self.x, rest], known)} and {congruent([self.x, solved[0]], solved[1])}"
            joined = congruent([times(known, k), solved[0] - rest], solved[1])
            small = congruent([times(known % solved[1], k), (solved[0] - rest) % solved[1]], solved[1])
            joined += f", that is {small}" * (small != joined)
            line = equation(self.x, add(times(known, k), rest) if rest else times(known, k))
            if rest or solved[0]:
                w.note(f"To meet both {both}, write {f(line)}. Then {joined}")
            else:
                w.note(f"A multiple of {f(known)} and of {f(solved[1])} is a multiple of their least common multiple")
            if solved := self._solved(known, solved[0] - rest, solved[1], k if rest or solved[0] else None):
                solved = rest + known * solved[0], known * solved[1]
                w.note(f"Together, {congruent([self.x, solved[0]], solved[1])}")
        self.residues, self.modulus = ([solved[0]], solved[1]) if solved else ([], 1)
        return True

    def _solved(self, a: int, b: int, m: int, x: Node | None) -> tuple[int, int] | None:
        """The remainder and modulus for which ax leaves b by m. Without a name for x it is not told."""
        w, common = self.w if x else Working(self.w.goal), math.gcd(a, m)
        if b % common:
            w.note(f"But {f(common)} divides {f(a)} and {f(m)}, and not {f(b)}. So there is no solution")
            return None
        m, x = m // common, x or ONE
        a, b = a // common % m, b // common % m
        if common > 1 and m > 1:
            w.note(f"Divide by {f(common)}, the modulus too: {congruent([times(a, x), b], m)}")
        inverse = note_inverse(w, a, m) if a > 1 and b else 1
        if a > 1:
            how = f"Multiply by {f(inverse)}" if b else f"As {f(a)} and {f(m)} have no common factor"
            w.note(f"{how}: {congruent([x, *[times(inverse, b)] * bool(b), inverse * b % m], m)}")
        return inverse * b % m, m

    def _polynomial(self, condition: Node) -> bool:
        """A large modulus is reached through its divisors, so that few remainders are tried for each."""
        found, m = self._congruence(condition)
        value, part = self._multiple(condition)[1], 1
        while part < m:
            part *= m if m <= _MOST_TESTED else 10 if m // part % 10 == 0 else min(factorisation(m // part))
            modulus = math.lcm(self.modulus, part)
            if len(self.residues) * modulus // self.modulus > MOST_LISTED or not self.residues:
                return False
            tried = sorted(k for rest in self.residues for k in range(rest, modulus, self.modulus))
            left = {k: sum(c * k**e for e, c in enumerate(found)) % part for k in tried}
            self.w.note(f"Try the remainders of {f(self.x)} by {f(modulus)}:", "Try the possible remainders.")
            self.w.note(columns([f(self.x), f(call("mod", value, number(part)))], [[f(k), f(left[k])] for k in tried]))
            self.residues, self.modulus = [k for k in tried if not left[k]], modulus
            fitting = listed(map(f, self.residues), "or")
            self.w.note(f"So {f(self.x)} ≡ {fitting} (mod {f(modulus)})" if self.residues else "None gives 0")
        return True

    def _angle(self, condition: Node) -> bool:
        """Two angles in degrees, with the same sine, cosine or tangent."""
        own, other = (*condition.args, ZERO)[:2]
        if condition.op != "=" or own.text != other.text or not is_call(own, *_SAME) or self.modulus > 1:
            return False
        unknown, given = (self.letters.result(div(mul(side.args[0], 180), name("pi"))) for side in (own, other))
        if unknown != self.x or type(c := self.letters.value(given)) is not int:
            return False
        m, rule = _SAME[own.text]
        angles = [number(c % m), {"sin": minus(180, c % m), "cos": neg(c % m)}.get(own.text, number(c % m))]
        self.modulus, self.residues = m, sorted({self.w.value(angle) % m for angle in angles})
        self.w.note(rule, "Use the period and the symmetry of the function.")
        self.w.note(chain([c, add(mul(m, c // m), c % m)]) * (not 0 <= c < m))
        both = (congruent([self.x, angle, self.w.value(angle) % m], m) for angle in dict.fromkeys(angles))
        self.w.note(f"So {listed(both, 'or')}")
        return True

    def _with_so_many_divisors(self) -> int | None:
        """The least, if that is all that is asked."""
        counted, count = self.left[0].args if len(self.left) == 1 and self.left[0].op == "=" else (ZERO, ZERO)
        space = counted.args[0] if is_call(counted, "count") else ZERO
        if space.op == "where" and space.args[1] == relation(space.args[0].args[0], ">", ZERO):
            space = space.args[0].args[1]
        if space != call("divisors", self.x) or count.op != "number" or self.low > 1 or self.modulus > 1 or self.gaps:
            return None
        ways = list(islice(_products(self.w.value(count)), _MOST_TESTED))
        if not 0 < len(ways) < _MOST_TESTED or len(ways[-1]) > len(_PRIMES):
            return None
        numbers = [mul(*(power(p, k - 1) for p, k in zip(_PRIMES, way, strict=False))) for way in ways]
        self.w.note("The number `p^a*q^b` has `(a + 1)*(b + 1)` divisors, and likewise with more primes")
        self.w.note("It is least when the larger exponents go to the smaller primes:", "Count divisors by exponents.")
        rows = [[f(mul(*way)), chain([each, self.w.result(each)])] for way, each in zip(ways, numbers, strict=True)]
        self.w.note(table([[f"{f(count)} as a product", "least number"], *rows]))
        return int(min(map(self.w.value, numbers)))

    def _powers(self) -> None:
        x, k = self.x, self.k
        degrees = {call("square", x): 2} | {relation(root(x, e), "in", name("integers")): e for e in range(2, 13)}
        used = [c for c in self.left if c in degrees]
        general = power(k, math.lcm(*map(degrees.__getitem__, used)))
        reason = ""
        if used and self.modulus > 1 and self.residues == [0]:
            e = self.w.value(general.args[1])
            least = math.prod(p ** -(-n // e) for p, n in factorisation(self.modulus).items())
            general = mul(least**e, general)
            divisor = chain([self.modulus, in_primes(self.modulus)])
            reason = f"In {f(x)} the exponent of each prime is a multiple of {e}, and {divisor} divides it"
        for c in self.left:
            if (
                is_call(c, "square")
                and c.args[0].op == "mul"
                and c.args[0].args[1:] == (x,)
                and is_number(factor := c.args[0].args[0])
            ):
                odd = math.prod(p for p, n in factorisation(self.w.value(factor)).items() if n % 2)
                used, general = [c], times(odd, power(k, 2))
                primes = chain([factor, in_primes(self.w.value(factor))])
                reason = f"In {f(c.args[0])} the exponent of each prime is even, and {primes}"
            if c.op == "=" and c.args[1].op == "pow" and c.args[1].args[0].op == "number":
                base = c.args[1].args[0]
                if c == equation(x, power(base, call("valuation", x, base))):
                    used, general, reason = [c], power(base, k), ""
        if not used or self.listed is not None or self.low < 0 or self.high > 10**12:
            return
        values = [self.w.value(substitute(general, {k.text: ZERO}))]
        while values[-1] <= self.high and len(values) < 5000:
            values.append(self.w.value(substitute(general, {k.text: number(len(values))})))
        if values[-1] > self.high:
            rows = [[f(place), f(value)] for place, value in enumerate(values)]
            rows = rows[max(sum(value < self.low for value in values) - 1, 0) :]
            self.w.note(reason)
            self.w.note(f"We need {f(equation(x, general))} for a whole number {f(k)}:", "List the powers.")
            self.w.note(columns([f(k), f(general)], rows if rows[60:] == [] else [*rows[:3], ["…", "…"], *rows[-3:]]))
            self.listed, self.left = values, [c for c in self.left if c not in used]

    # What is left

    def _candidates(self) -> list[int]:
        w, x, m = self.w, self.x, self.modulus
        for condition in (c for c in self.left if c.op == "in" and c.args[0] == x and self.listed is None):
            if condition.args[1].op == "set" or is_call(condition.args[1], "primefactors"):
                self.listed = sorted(members(w.value(w.apart(condition.args[1]))))
                self.left = [c for c in self.left if c != condition]
        if self.listed is not None:
            found = [k for k in self.listed if self.low <= k <= self.high and k % m in self.residues]
        elif self.residues and (self.high - self.low) * len(self.residues) > _MOST_CANDIDATES * m:
            raise Undecided("too many candidates are left")
        else:
            low, high = (int(self.low), int(self.high)) if self.residues else (1, 0)
            found = sorted(k for rest in self.residues for k in range(low + (rest - low) % m, high + 1, m))
        return [k for k in found if all(w.holds(self._at(gap, k)) for gap in self.gaps)]

    def _introduce(self, found: list[int], side: int) -> None:
        """`side` is 0 unless only the first that fits is wanted."""
        limits = [(">=", self.low)] * (side >= 0) + [("<=", self.high)] * (side <= 0)
        ends = [relation(self.x, op, number(int(end))) for op, end in limits if abs(end) < math.inf]
        if self.modulus > 1 and not self.w.notes and len(self.residues) == 1:
            general = add(mul(self.modulus, self.k), *filter(None, self.residues))
            self.w.note(f"The number has the form {f(equation(self.x, general))}")
        within = f"With {all_said(ends)}, " * bool(ends)
        shown = listed(map(self._spelled, found), "or") if len(found) <= 2 else formulas(found, 20)
        if side and not self.left:
            self.w.note(f"{within}the first that fits is {shown}")
        elif self.listed is None and not self.left:
            self.w.note(f"{within}{f(self.x)} can be {shown}")
        elif self.listed is None and (self.modulus > 1 or self.gaps):
            self.w.note(f"{within}the candidates are {shown}{' and so on' * bool(side)}")
        elif self.listed is None:
            way = {1: "up", -1: "down", 0: f"to {f(found[-1])}"}[side]
            self.w.note(f"Try each integer {f(self.x)} from {f(found[0])} {way}", "Try the values in order.")

    def _tested(self, found: list[int], is_a_search: bool) -> list[int]:
        w, left = (
            self.w,
            sorted(self.left, key=lambda c: (c == call("prime", self.x) and len(found) > 200, c.op != "=")),
        )
        while len(found) > _MOST_TESTED and left[is_a_search:]:  # Each condition in turn thins them out.
            condition = left.pop(0)
            before, found = len(found), [k for k in found if w.holds(self._at(condition, k))]
            those = f": {formulas(found, MOST_LISTED) or 'there is none'}" * bool(left or len(found) <= 12)
            w.note(f"Keep those for which {said(condition)}{those}" * (len(found) < before))
        if left and len(found) > (3 * MOST_LISTED if is_tabulated(left) else MOST_LISTED):
            w.note(f"Each fails until {f(found[-1])}. The last are:")
            found = found[-4:]
        w.note(tested(w, self.x, list(map(number, found)), left) if left and found else "")
        return [k for k in found if all(w.holds(self._at(condition, k)) for condition in left)]

    def _spelled(self, k: int) -> str:
        times_, rest = divmod(k, self.modulus)
        is_plain = self.modulus == 1 or not times_
        return f(k) if is_plain else chain([add(mul(self.modulus, times_), *[rest] * bool(rest)), k])


def _products(n: int, most: float = math.inf) -> Iterator[tuple[int, ...]]:
    """Each with its factors falling."""
    for first in (d for d in sorted(divisors(n), reverse=True) if 1 < d <= most):
        yield from [(first,)] if first == n else ((first, *rest) for rest in _products(n // first, first))
