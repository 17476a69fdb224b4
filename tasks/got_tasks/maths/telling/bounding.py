"""The bounds that conditions put on an integer, found as by hand."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import disjunction
from got_tasks.maths.telling.deriving import derive
from got_tasks.maths.telling.inequalities import by_its_size, solved_for, stretches
from got_tasks.maths.telling.patterns import matches, rewritten
from got_tasks.maths.telling.quadratics import completed
from got_tasks.maths.telling.shapes import varying
from got_tasks.maths.telling.trees import ZERO, Term, at, belongs, compare, div, minus, neg, power, root
from got_tasks.maths.telling.words import all_said, f, formulas, listed, said
from got_tasks.maths.telling.working import Working, require
from got_tasks.maths.telling.working.testing import checked
from got_tools.notation import MIRRORED, ORDERINGS, Node, call, is_call
from got_tools.notation.binders import free_names

#: Conditions that only abbreviate two inequalities.
_ROUNDINGS = {"floor(v) = k": "v >= k and v < k + 1", "ceil(v) = k": "v > k - 1 and v <= k"}


class Bounds:
    """Each method that takes a condition says whether it has used it up."""

    def __init__(self, w: Working, x: Node, conditions: Sequence[Node]) -> None:
        self.w, self.x, self.left = w, x, list(conditions)
        self.letters = w.under(setting([belongs(x, "reals")]))
        is_natural = any(call("factorial", x) in c.args for c in conditions if c.op in ("=", *ORDERINGS))
        self.low, self.high = 0 if is_natural else -math.inf, math.inf
        self.gaps: list[Node] = []  # Each leaves out a stretch.

    def _holds(self, condition: Node, k: Term) -> bool:
        return self.w.holds(at(condition, self.x, k))

    def _oriented(self, condition: Node) -> tuple[Node, str, Node]:
        """An inequality, with the unknown on the left."""
        require(condition.op in ORDERINGS)
        left, right = condition.args
        return (left, condition.op, right) if free_names(left) else (right, MIRRORED[condition.op], left)

    def _rounding(self, condition: Node) -> bool:
        both = rewritten(_ROUNDINGS, condition)
        if not both or condition.args[1].op != "number":
            return False
        bounds = [compare(bound.args[0], bound.op, self.w.result(bound.args[1])) for bound in both.args]
        text = f"{f(condition)} means that {all_said(bounds)}"
        if is_call(inner := bounds[0].args[0], "sqrt") and condition.args[1] != ZERO:
            bounds = [compare(inner.args[0], bound.op, self.w.whole(bound.args[1]) ** 2) for bound in bounds]
            text += f". Squaring, {all_said(bounds)}"
        self.left += bounds
        return self.w.note(text, "Write the rounding as two inequalities.")

    def _bound(self, condition: Node) -> bool:
        for x, low, high in matches("x in between(a, b)", condition):
            return x == self.x and self._bound(compare(x, ">=", low)) and self._bound(compare(x, "<=", high))
        unknown, op, end = self._oriented(condition)
        if unknown != self.x or free_names(end):
            if solved := solved_for(self.letters, condition):
                derive(self.letters, condition, solved)
                self.w.hint("Solve each inequality.")
            return bool(solved and self._bound(solved))
        if self.w.rational(end) is None:
            self.w.note(f"{f(self.w.apart(end))} ≈ {self.w.approximately(end)}")
        elif end.op in ("pow", "call"):
            self.w.apart(self.w.filled(end))
        below, above = (self.w.whole(call(rounding, end)) for rounding in ("floor", "ceil"))
        if op[0] == "<":
            self.high = min(self.high, below if op == "<=" else above - 1)
        else:
            self.low = max(self.low, above if op == ">=" else below + 1)
        return True

    def _distance(self, condition: Node) -> bool:
        """A bound on the size of something linear, or on a quadratic once its square is completed."""
        value, op, size = self._oriented(condition)
        w, lead = self.letters, f"{f(condition)} means"
        if bars := varying(condition, "abs"):
            require(not free_names(condition.replace({bars[0]: ZERO})))
            if not (alone := solved_for(w, condition.replace({bars[0]: self.x}))):
                return False
            inner, op, size = bars[0].args[0], alone.op, alone.args[1]
            if value != bars[0]:
                lead = f"{f(condition)} rearranges to {f(compare(bars[0], op, size))}. This means"
        else:
            square, rest, [centre] = completed(w, minus(value, size), [self.x])
            scale, inner = w.coefficients(square, self.x)[2], w.result(minus(self.x, centre))
            op, size = op if w.is_true(compare(scale, ">", 0)) else MIRRORED[op], w.result(neg(div(rest, scale)))
            if (written := compare(power(inner, 2), op, size)) != condition and centre != ZERO:
                lead = f"Completing the square, {f(condition)} is {f(written)}. This means"
            size = w.result(root(size))
        halves = by_its_size(w, inner, op, size)
        solved = halves._replace(args=tuple(solved_for(w, half) or half for half in halves.args))
        w.note(f"{lead} that {said(halves)}" + f", that is {said(solved)}" * (inner != self.x))
        self.gaps += [solved] * (solved.op == "or")
        return solved.op == "or" or all(map(self._bound, solved.args))

    def _signs(self, condition: Node) -> bool:
        """A product of different linear factors."""
        require(condition.op in ORDERINGS)
        w, gap = self.letters, minus(*condition.args)
        require(3 < (count := len(w.coefficients(gap, self.x))) < 9)
        points = w.members(Node("set", tuple(filter(None, (w.zero(factor, self.x) for factor in w.factors(gap))))))
        require(len(points) == count - 1)
        samples = stretches(w, self.x, points, "<" + condition.op[1:])
        fits = {stretch: self._holds(condition, k) for stretch, k in samples.items()}
        first, *_, last = fits.values()
        self.low = self.low if first else max(self.low, w.whole(call("ceil", points[0])))
        self.high = self.high if last else min(self.high, w.whole(call("floor", points[-1])))
        self.gaps.append(disjunction(filter(fits.get, fits)))
        w.note(f"{f(w.factored(gap))} changes sign at {formulas(points)}", "Find where the sign changes.")
        return w.note(f"So {f(condition)} holds where {said(self.gaps[-1])}")

    def _growth(self, condition: Node) -> bool:
        if condition.op == "=" and self.high == math.inf:
            self._growth(Node("<=", tuple(sorted(condition.args, key=lambda side: not free_names(side)))))
            return False
        value, op, end = self._oriented(condition)
        require(self.low > -math.inf and not free_names(end) and self._grows(value))

        def is_past(k: int) -> bool:
            return self.w.is_true(at(condition, self.x, k)) == (op[0] == ">")

        start = int(self.low)
        require((reach := next((2**k for k in range(60) if is_past(start + 2**k - 1)), 0)) > 1)
        first = start + bisect_left(range(start, start + reach), True, lo=reach // 2, key=is_past)
        bound = compare(self.x, ">=", first) if op[0] == ">" else compare(self.x, "<=", first - 1)
        both = listed(checked(self.w, at(condition, self.x, k)) for k in (first - 1, first))
        self.w.note(f"{f(value)} grows with {f(self.x)}. As {both}, we need {f(bound)}", "Find where it crosses over.")
        return self._bound(bound)

    def _grows(self, node: Node) -> bool:
        """It never falls, from the lower bound on."""

        def is_at_least(part: Node, least: int) -> bool:
            return self._grows(part) and self._holds(compare(part, ">=", least), int(self.low))

        if node == self.x or not free_names(node):
            return True
        if node.op == "pow" and free_names(node.args[1]):
            return is_at_least(node.args[0], 1) and is_at_least(node.args[1], 0)
        if node.op in ("mul", "pow") or is_call(node, "sqrt", "factorial"):
            return all(is_at_least(arg, 0) for arg in node.args)
        if node.op == "div" or is_call(node, "binomial", "root"):
            return not free_names(node.args[1]) and all(is_at_least(arg, 0) for arg in node.args)
        return node.op == "add" and all(map(self._grows, node.args))
