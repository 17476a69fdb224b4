"""The bounds that conditions put on an integer, found as by hand."""

import math
from collections.abc import Sequence
from itertools import pairwise

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import conjunction, disjunction, relation
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.telling.deriving import gap_of, steps_between
from got_tasks.maths.telling.restating import solved_for
from got_tasks.maths.telling.signs import linear_zero
from got_tasks.maths.telling.trees import ZERO, add, div, factors_of, minus, mul, neg, power, root, sign_and_size
from got_tasks.maths.telling.words import all_said, approximately, f, formulas, listed, said
from got_tasks.maths.telling.working import Working
from got_tasks.maths.telling.working.testing import checked
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import Form, Number, coefficients, unknowns
from got_tasks.maths.theories.values import ascending
from got_tools.notation import MIRRORED, ORDERINGS, Node, call, is_call, name, number
from got_tools.notation.binders import free_names, substitute


class Bounds:
    """Each method that takes a condition says whether it has used it up."""

    def __init__(self, w: Working, x: Node, conditions: Sequence[Node]) -> None:
        self.w, self.x, self.left = w, x, list(conditions)
        self.letters = Working(setting([relation(x, "in", name("reals"))]), decimals=w.decimals)
        is_natural = any(call("factorial", x) in c.args for c in conditions if c.op in ("=", *ORDERINGS))
        self.low, self.high = 0 if is_natural else -math.inf, math.inf
        self.gaps: list[Node] = []  # Each leaves out a stretch.

    def _rounding(self, condition: Node) -> bool:
        rounded, whole = (*condition.args, ZERO)[:2]
        if condition.op != "=" or not is_call(rounded, "floor", "ceil") or whole.op != "number":
            return False
        inner, k = rounded.args[0], self.w.value(whole)
        ends = [(">=", k), ("<", k + 1)] if rounded.text == "floor" else [(">", k - 1), ("<=", k)]
        bounds = [relation(inner, op, number(end)) for op, end in ends]
        text = f"{f(condition)} means that {all_said(bounds)}"
        if is_call(inner, "sqrt") and k > 0:
            bounds = [relation(inner.args[0], op, number(end**2)) for op, end in ends]
            text += f". Squaring, {all_said(bounds)}"
        self.w.note(text, "Write the rounding as two inequalities.")
        self.left += bounds
        return True

    def _bars(self, condition: Node) -> bool:
        """An absolute value is got alone."""
        bars = {part for part in condition.walk() if is_call(part, "abs") and free_names(part)}
        if len(bars) != 1 or not bars.isdisjoint(condition.args) or condition.op not in ORDERINGS:
            return False
        bar = bars.pop()
        if free_names(condition.replace({bar: ZERO})):
            return False
        if solved := solved_for(self.letters, condition.replace({bar: self.x})):
            self.left.append(solved.replace({self.x: bar}))
            self.w.note(f"{f(condition)} rearranges to {f(self.left[-1])}", "Get the absolute value alone.")
        return bool(solved)

    def _signs(self, condition: Node) -> bool:
        gap = gap_of(self.letters, condition) if condition.op in ORDERINGS else None
        if not gap or not 3 < len(self._coefficients(minus(*condition.args))) < 9:
            return False
        product = product_of_factors(gap)
        factors = [part for part in factors_of(sign_and_size(product)[1]) if free_names(part)]
        zeros = [linear_zero(self.letters, part, self.x) for part in factors]
        if not factors or None in zeros:
            return False
        points, weak = [tidy(zero) for zero in ascending(zeros)], condition.op[1:]
        fitting = []
        for low, high in pairwise([None, *points, None]):
            sample = div(add(low, high), 2) if low and high else add(low, 1) if low else minus(high or 0, 1)
            if self.w.is_true(substitute(condition, {self.x.text: sample})):
                ends = [(a, b) for a, b in ((low, self.x), (self.x, high)) if a and b]
                fitting.append(conjunction(Node(f"<{weak}", pair) for pair in ends))
        if not fitting or any(part.op == "pow" for part in factors):
            return False
        self.gaps.append(disjunction(fitting))
        if not self.w.holds(substitute(condition, {self.x.text: add(points[-1], 1)})):
            self.high = min(self.high, constants.floor(self.w.value(points[-1])))
        if not self.w.holds(substitute(condition, {self.x.text: minus(points[0], 1)})):
            self.low = max(self.low, -constants.floor(-self.w.value(points[0])))
        self.w.note(f"{f(product)} changes sign at {formulas(points)}", "Find where the sign changes.")
        self.w.note(f"So {f(condition)} holds where {said(self.gaps[-1])}")
        return True

    def _at(self, node: Node, value: int) -> Node:
        return substitute(node, {self.x.text: number(value)})

    def _coefficients(self, node: Node) -> list[Number]:
        found = coefficients(self.letters.value(node), min(unknowns(self.letters.value(self.x))))
        return [found.get(k, 0) for k in range(max(found, default=0) + 1)]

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
        elif end.op in ("pow", "call"):
            self.w.apart(self.w.filled(end))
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
        if condition.op == "=" and self.high == math.inf:
            self._growth(Node("<=", tuple(sorted(condition.args, key=lambda side: not free_names(side)))))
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
