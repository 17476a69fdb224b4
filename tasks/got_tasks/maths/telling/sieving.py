"""The integers that meet some conditions, found as by hand: bounds, divisors and remainders leave a few to test."""

import math
from collections.abc import Sequence
from contextlib import suppress

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.deriving import MIRRORED, steps_between
from got_tasks.maths.telling.restating import solved_for
from got_tasks.maths.telling.trees import ONE, ZERO, add, div, equation, minus, mul, neg, power, root, times
from got_tasks.maths.telling.words import all_said, approximately, chain, columns, congruent, f, formulas, listed, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.grouping import MOST_LISTED
from got_tasks.maths.telling.working.integers import note_factors, note_inverse
from got_tasks.maths.telling.working.testing import checked, tested
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.integers import divisors, factorisation
from got_tasks.maths.theories.logic import Undefined
from got_tasks.maths.theories.polynomials import Form, Number, coefficients, unknowns
from got_tasks.maths.theories.values import members
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import ORDERINGS, Node, call, is_call, name, number
from got_tools.notation.binders import free_names, substitute

_MOST_TESTED = 30
_MOST_CANDIDATES = 200_000


class Sieve:
    """Each method that takes a condition says whether it has used it up."""

    def __init__(self, w: Working, binder: Node, conditions: Sequence[Node]) -> None:
        self.w, (self.x, domain) = w, binder.args
        self.letters = Working(setting([relation(self.x, "in", name("reals"))]), decimals=w.decimals)
        self.low, self.high = -math.inf, math.inf
        self.modulus, self.residues = 1, [0]
        self.listed: list[int] | None = None
        self.gaps: list[Node] = []  # Each leaves out a stretch.
        stated = (relation(self.x, "in", domain), *conditions)
        self.left = [_as_coprime(w, c) for c in stated if free_names(c) and not _is_idle(c)]
        self.is_prime = call("prime", self.x) in self.left

    def found(self, last: int | None = None, side: int = 1) -> list[int]:
        """Upward, or with a negative side downward. With `last` it stops there, at the first that fits."""
        self.low = 2 if self.is_prime else self.low
        for stage in (self._bound, self._distance, self._growth, self._divisor, self._linear, self._polynomial):
            for condition in self.left[::-1] if stage == self._linear else self.left:
                with suppress(CalculatorError, Undefined):
                    self.left = [c for c in self.left if c != condition] if stage(condition) else self.left
        if last is not None:
            self.low, self.high = (self.low, last) if side > 0 else (last, self.high)
        self._powers()
        if found := self._candidates()[::side]:
            self._introduce(found, side * (last is not None))
        return self._tested(found, last is not None)

    def _at(self, node: Node, value: int) -> Node:
        return substitute(node, {self.x.text: number(value)})

    def _coefficients(self, node: Node) -> list[Number]:
        found = coefficients(self.letters.value(node), min(unknowns(self.letters.value(self.x))))
        return [found.get(k, 0) for k in range(max(found, default=0) + 1)]

    # Sizes

    def _bound(self, condition: Node) -> bool:
        if condition.op == "in" and condition.args[0] == self.x and is_call(condition.args[1], "between"):
            ends = zip((">=", "<="), condition.args[1].args, strict=True)
            return all(self._bound(relation(self.x, op, end)) for op, end in ends)
        if condition.op not in ORDERINGS:
            return False
        op, (unknown, end) = condition.op, condition.args
        op, unknown, end = (MIRRORED[op], end, unknown) if end == self.x else (op, unknown, end)
        if unknown != self.x or free_names(end):
            if solved := solved_for(self.letters, condition):
                for line in steps_between(self.letters, condition, solved):
                    self.w.note(line, "Solve each inequality.")
            return bool(solved and self._bound(solved))
        value = self.w.value(end)
        if isinstance(value, Form):
            self.w.note(f"{f(self.w.apart(end))} ≈ {approximately(value)}")
        if op[0] == "<":
            self.high = min(self.high, constants.floor(value) if op == "<=" else -constants.floor(-value) - 1)
        else:
            self.low = max(self.low, -constants.floor(-value) if op == ">=" else constants.floor(value) + 1)
        return True

    def _distance(self, condition: Node) -> bool:
        """A bound on the size of something linear, or on a quadratic once its square is completed."""
        if condition.op not in ORDERINGS:
            return False
        op, (inner, size) = condition.op, condition.args
        op, inner, size = (op, inner, size) if free_names(inner) else (MIRRORED[op], size, inner)
        lead = f"{f(condition)} means"
        if is_call(inner, "abs") and not free_names(size) and len(self._coefficients(inner.args[0])) == 2:
            inner = inner.args[0]
        elif len(found := self._coefficients(minus(inner, size))) == 3:
            c, b, a = map(tidy, found)
            op, half = op if constants.sign(found[2]) > 0 else MIRRORED[op], div(b, mul(2, a))
            inner, square = self.letters.result(add(self.x, half)), self.w.result(minus(power(half, 2), div(c, a)))
            if (completed := relation(power(inner, 2), op, square)) != condition and b != ZERO:
                lead = f"Completing the square, {f(condition)} is {f(completed)}. This means"
            size = self.w.result(root(square))
        else:
            return False
        if not self.w.holds(relation(size, ">=", ZERO)):
            return False
        halves = (relation(inner, MIRRORED[op], self.w.result(neg(size))), relation(inner, op, size))
        join = "and" if op[0] == "<" else "or"
        solved = Node(join, tuple(solved_for(self.letters, half) or half for half in halves))
        self.w.note(f"{lead} that {said(Node(join, halves))}" + f", that is {said(solved)}" * (inner != self.x))
        self.gaps += [solved] * (join == "or")
        return join == "or" or all(map(self._bound, solved.args))

    def _growth(self, condition: Node) -> bool:
        if condition.op not in ORDERINGS or self.low == -math.inf:
            return False
        op, (value, end) = condition.op, condition.args
        op, value, end = (op, value, end) if free_names(value) else (MIRRORED[op], end, value)
        if free_names(end) or not self._grows(value):
            return False

        def is_past(k: int) -> bool:
            return self.w.is_true(self._at(condition, k)) == (op[0] == ">")

        start = int(self.low)
        reach = next((2**k for k in range(60) if is_past(start + 2**k - 1)), 0)
        if reach < 2:
            return False
        below, above = start + reach // 2 - 1, start + reach - 1
        while above - below > 1:
            below, above = (below, middle) if is_past(middle := (below + above) // 2) else (middle, above)
        bound = relation(self.x, ">=", number(above)) if op[0] == ">" else relation(self.x, "<=", number(below))
        both = listed(checked(self.w, self._at(condition, k)) for k in (below, above))
        self.w.note(f"{f(value)} grows with {f(self.x)}. As {both}, we need {f(bound)}", "Find where it crosses over.")
        return self._bound(bound)

    def _grows(self, node: Node) -> bool:
        """It never falls, from the lower bound on."""

        def is_at_least(part: Node, least: int) -> bool:
            return self._grows(part) and self.w.holds(relation(self._at(part, int(self.low)), ">=", number(least)))

        if node == self.x or not free_names(node):
            return True
        if node.op == "pow" and free_names(node.args[1]):
            return is_at_least(node.args[0], 1) and is_at_least(node.args[1], 0)
        if node.op in ("mul", "pow") or is_call(node, "sqrt", "factorial"):
            return all(is_at_least(arg, 0) for arg in node.args)
        if node.op == "div" or is_call(node, "binomial", "root"):
            return not free_names(node.args[1]) and all(is_at_least(arg, 0) for arg in node.args)
        return node.op == "add" and all(map(self._grows, node.args))

    # Divisors and remainders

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
        (b, a), w = found, self.w
        if self.modulus % m == 0 == (a * self.residues[0] + b) % m:
            return True
        reduced = congruent([times(a % m, self.x), -b % m], m)
        if not 0 <= -b < m:
            w.note(chain([-b, add(mul(-b // m, m), -b % m)]))
        if said(condition) != reduced and (b or a != 1):
            w.note(f"{said(condition)} means that {reduced}", "Write the conditions as congruences.")
        solved = self._solved(a, -b, m, self.x)
        [rest], known = self.residues, self.modulus
        if solved and known > 1:
            k = name("k" if self.x.text != "k" else "j")
            both = f"{congruent([self.x, rest], known)} and {congruent([self.x, solved[0]], solved[1])}"
            joined = congruent([times(known, k), solved[0] - rest], solved[1])
            line = equation(self.x, add(times(known, k), rest) if rest else times(known, k))
            w.note(f"To meet both {both}, write {f(line)}. Then {joined}" * bool(rest or solved[0]))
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

    def _powers(self) -> None:
        x, k = self.x, name("k" if self.x.text != "k" else "j")
        degrees = {call("square", x): 2} | {relation(root(x, e), "in", name("integers")): e for e in range(2, 13)}
        used = [c for c in self.left if c in degrees]
        general = power(k, math.lcm(*map(degrees.__getitem__, used)))
        for c in self.left:
            if c.op == "=" and c.args[1].op == "pow" and c.args[1].args[0].op == "number":
                base = c.args[1].args[0]
                if c == equation(x, power(base, call("valuation", x, base))):
                    used, general = [c], power(base, k)
        if not used or self.listed is not None or self.low < 0 or self.high > 10**12:
            return
        values = [self.w.value(substitute(general, {k.text: ZERO}))]
        while values[-1] <= self.high and len(values) < 5000:
            values.append(self.w.value(substitute(general, {k.text: number(len(values))})))
        if values[-1] > self.high:
            rows = [[f(place), f(value)] for place, value in enumerate(values)]
            rows = rows[max(sum(value < self.low for value in values) - 1, 0) :]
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
        if left and len(found) > MOST_LISTED:
            w.note(f"Each fails until {f(found[-1])}. The last are:")
            found = found[-4:]
        w.note(tested(w, self.x, list(map(number, found)), left) if left and found else "")
        return [k for k in found if all(w.holds(self._at(condition, k)) for condition in left)]

    def _spelled(self, k: int) -> str:
        times_, rest = divmod(k, self.modulus)
        is_plain = self.modulus == 1 or not times_
        return f(k) if is_plain else chain([add(mul(self.modulus, times_), *[rest] * bool(rest)), k])


def _is_idle(condition: Node) -> bool:
    """That an integer is one."""
    whole = ("product", "sum", "digitsum", "fromdigits", "count", "factorial")
    is_kind = condition.op == "in" and condition.args[1] == name("integers")
    return is_kind and (condition.args[0].op == "name" or is_call(condition.args[0], *whole))


def _as_coprime(w: Working, condition: Node) -> Node:
    inverses = [part for part in condition.walk() if is_call(part, "inverse")] if is_call(condition, "defined") else []
    if not inverses:
        return condition
    coprime = equation(call("gcd", *inverses[0].args), 1)
    w.note(f"{f(inverses[0])} exists exactly when {f(coprime)}")
    return coprime
