"""What an expression is like for all large k: periodic, or the solution of a short linear recurrence.

Sums, products and running sums of such sequences are again such, with orders that add or multiply, and
any function of periodic sequences is periodic.
"""

import math
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import sympy

from got_tasks.recurrence.moves.values.linear import Recurrence
from got_tasks.recurrence.terms import Undefined
from got_tasks.recurrence.terms.arithmetic import integer, is_among
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.signs import NONZERO, POSITIVE, SATISFYING, signs
from got_tasks.recurrence.terms.trees import bound_name, difference, free_names, substitute
from got_tools.errors import LimitError, Undecided
from got_tools.notation import Node, call, is_call, is_term, name, number, show
from got_tools.symbolic import Expr, from_sympy

if TYPE_CHECKING:
    from got_tasks.recurrence.moves.values.reasoner import Reasoner

_ONE = number(1)
_MOST_ZEROS = 2000  # An identity needs only its zeros counted, so its order may be higher than MAX_ORDER.


class Shape(NamedTuple):
    """From `start` on. If it is defined at its first 2*order indices, it is at all."""

    start: int
    order: int
    period: int | None = None


def repeating(start: int, period: int) -> Shape:
    return Shape(start, period, period)


class Tail(NamedTuple):
    """Expressions in one integer variable, from `low` on."""

    reasoner: "Reasoner"
    variable: str
    scope: Scope
    low: int

    def at(self, node: Node, index: int) -> Expr:
        """A sample. The question may not need it, so its being undefined shows nothing."""
        try:
            return self.reasoner.finite(node, self.scope_at(index))
        except Undefined as error:
            raise Undecided(str(error)) from error

    def scope_at(self, index: int) -> Scope:
        return {**self.scope, self.variable: sympy.Integer(index)}

    def moves(self, node: Node) -> bool:
        return self.variable in free_names(node)

    def law(self, node: Node) -> Law:
        others = {text: value for text, value in self.scope.items() if text != self.variable}
        return Law(node, (self.variable,), (), {**self.reasoner.system.constants, **others})

    def line(self, node: Node) -> tuple[Expr, Expr] | None:
        return self.law(node).line(node, self.variable)

    def slope(self, node: Node) -> Expr:
        """Zero unless the node is linear in the variable."""
        return (self.line(node) or (sympy.S.Zero,))[0]

    def reaching(self, index: Node, least: float) -> int:
        """From which k on an index, which must be whole and rise with k, is at least this."""
        line = self.line(index)
        if line is None or not (line[0].is_Integer and line[1].is_Integer and line[0] > 0):
            raise Undecided(f"the index `{show(index)}` does not rise evenly with {self.variable}")
        return self.low if least == -math.inf else max(self.low, int(sympy.ceiling((int(least) - line[1]) / line[0])))

    def unfolded(self, term: Node) -> tuple["Tail", Node] | None:
        """The formula of a term that is given outright, and where it holds."""
        system = self.reasoner.system
        lasting = [each for each in system.definitions.get(term.text, []) if each.span()[1] == math.inf]
        if len(lasting) != 1 or len(term.args) != 1:
            return None
        [definition] = lasting
        law, formula, (variable, slope, offset) = definition.law, definition.formula, definition.slots[0]
        if formula is None or variable is None or slope != 1:
            return None
        if term.text in system.reachable(formula) and not system.is_total(term.text):
            return None
        index = Node("add", (term.args[0], from_sympy(-offset))) if offset else term.args[0]
        if law.conditions == (Node("in", (name(variable), name("reals"))),) and self.reasoner.real:
            tail = self
        elif law.is_interval:
            tail = self._replace(low=self.reaching(term.args[0], definition.span()[0]))
        else:
            return None
        captured = (free_names(formula) - {variable}) & {self.variable, *self.scope}
        return None if captured else (tail, substitute(formula, {variable: index}))

    def recurrence(self, node: Node) -> Recurrence:
        shape = self.shape(node)
        return Recurrence.shortest(lambda index: self.at(node, index), shape.start, shape.order)

    def shape(self, node: Node) -> Shape:
        if not self.moves(node):
            return repeating(self.low, 1)
        if node.op == "name":
            return Shape(self.low, 2)
        if period := self.law(node).cycle(node, self.variable):
            return repeating(self.low, period)
        if is_call(node, "sum") and len(node.args) == 4:
            return self._of_sum(node)
        if bound_name(node):
            raise Undecided(f"`{show(node)}` follows no linear recurrence that is known")
        if is_call(node, "mod") and not self.moves(node.args[1]):
            with suppress(Undecided):
                return self.reasoner.remainders.shape(self, node.args[0], integer(self.at(node.args[1], self.low)))
        with suppress(Undecided):
            if not (is_term(node) and self.slope(node.args[0])):
                return self._of_operation(node)
        if is_term(node):
            return self.reasoner.shape_of_term(self, node)
        return self._of_special(node)

    def _of_operation(self, node: Node) -> Shape:
        parts = [self.shape(arg) for arg in node.args]
        start, orders = max(part.start for part in parts), [part.order for part in parts]
        periods = [part.period for part in parts if part.period]
        if len(periods) == len(parts):
            return repeating(start, math.lcm(*periods))
        if node.op in ("add", "neg"):
            return Shape(start, sum(orders))
        if node.op == "mul" or (node.op == "if" and parts[1].period):
            return Shape(start, math.prod(orders))
        if node.op == "div" and (parts[1].period or self._is_geometric(node.args[1], parts[1].start)):
            return Shape(start, orders[0] * (parts[1].period or 1))
        if is_call(node, "cases"):
            tests = [self.shape(case.args[1]).order for case in node.args if case.op == "if"]
            return Shape(start, math.lcm(*tests) * sum(orders))
        if node.op == "pow" and not self.moves(node.args[1]):
            exponent = self.at(node.args[1], self.low)
            if exponent.is_Integer and 0 <= exponent <= 1000:
                return Shape(start, math.comb(orders[0] + int(exponent) - 1, int(exponent)) if orders[0] else 1)
            if exponent.is_Integer and self._is_geometric(node.args[0], start):
                return Shape(start, 1)
        if is_call(node, "abs"):
            settled = self._of_signs(node.args[0])
            return Shape(max(start, settled.start), orders[0] * settled.order)
        raise Undecided(f"`{show(node)}` follows no linear recurrence that is known")

    def _is_geometric(self, node: Node, start: int) -> bool:
        """With a ratio and a first term that are not zero."""
        found = self.recurrence(node)
        parts = (*found.coefficients, *found.values)
        return len(found.coefficients) == 1 and found.start <= start and all(is_among(x, NONZERO) for x in parts)

    def _of_sum(self, node: Node) -> Shape:
        body, variable, low, high = node.args
        if self.moves(low) and (line := self.line(low)) and (width := self.line(difference(Node("=", (high, low))))):
            if not (width[0] >= 0 and width[0] * self.low + width[1] >= -1 and line[0] > 0):
                raise Undecided(f"`{show(node)}` may run backwards")
            origin = from_sympy(line[0] * self.low + line[1])
            ends = (call("sum", body, variable, origin, end) for end in (high, Node("add", (low, number(-1)))))
            return self.shape(Node("add", tuple(ends)))
        inner = self.inside(node).shape(body)
        return Shape(self.reaching(node.args[3], inner.start - 1), inner.order + 1)

    def inside(self, total: Node) -> "Tail":
        """The tail of a running total's own index."""
        body, variable, low, _ = total.args
        if self.moves(low) or (self.moves(body) and variable.text != self.variable):
            raise Undecided(f"`{show(total)}` is not a running {total.text}")
        return Tail(self.reasoner, variable.text, self.scope, integer(self.at(low, self.low)))

    def _of_special(self, node: Node) -> Shape:
        if node.op == "pow" and not self.moves(node.args[0]):
            return self._of_exponential(self.at(node.args[0], self.low), node.args[1])
        if node.op in SATISFYING:
            return self._of_signs(difference(node), node.op in ("=", "!="))
        if node.op == "in" and node.args[1] == name("integers") and (found := self.recurrence(node.args[0])).is_whole:
            return repeating(found.start, 1)
        if is_call(node, "floor", "ceil") and (line := self.line(node.args[0])):
            return Shape(self.low, line[0].q + 1)
        raise Undecided(f"`{show(node)}` is not known to be periodic, or to follow a linear recurrence")

    def _of_exponential(self, base: Expr, exponent: Node) -> Shape:
        line = self.line(exponent)
        if line and (signs(base) == POSITIVE or (all(part.is_Integer for part in line) and is_among(base, NONZERO))):
            return Shape(self.low, 1)
        if base not in (-1, sympy.I, -sympy.I):
            raise Undecided(f"the exponent `{show(exponent)}` is not linear")
        found = self.recurrence(exponent)
        return repeating(*found.cycle(2 if base == -1 else 4))

    def _of_signs(self, node: Node, only_zero: bool = False) -> Shape:
        """Where the signs of a quotient repeat: those of its top do, and those of everything it divides by."""
        top, bottom = as_fraction(node)
        divisors = [as_fraction(part.args[1])[0] for part in node.walk() if part.op == "div" and self.moves(part)]
        settled = [
            self._settles(part, only_zero) for part in dict.fromkeys([top, *([bottom] if divisors else []), *divisors])
        ]
        return repeating(max(start for start, _ in settled), math.lcm(*(period for _, period in settled)))

    def _settles(self, node: Node, only_zero: bool) -> tuple[int, int]:
        shape = self.shape(node)
        if shape.period:
            return shape.start, shape.period
        if shape.order <= _MOST_ZEROS and all(self.at(node, shape.start + i) == 0 for i in range(shape.order + 1)):
            return shape.start, 1
        found = self.recurrence(node)
        if only_zero and len(found.coefficients) == 1 and is_among(found.coefficients[0] * found.values[0], NONZERO):
            return found.start, 1
        try:
            return found.settles()
        except LimitError as error:
            raise Undecided(f"the sign of `{show(node)}` does not settle soon") from error


def as_fraction(node: Node) -> tuple[Node, Node]:
    """A top and a bottom without divisions between them."""
    if node.op not in ("add", "mul", "neg", "div") or not any(part.op == "div" for part in node.walk()):
        return node, _ONE
    tops, bottoms = zip(*map(as_fraction, node.args), strict=True)
    if node.op == "div":
        return _product(tops[0], bottoms[1]), _product(bottoms[0], tops[1])
    if node.op == "add":
        tops = tuple(_product(top, *bottoms[:i], *bottoms[i + 1 :]) for i, top in enumerate(tops))
    return Node(node.op, tops), _product(*bottoms)


def _product(*factors: Node) -> Node:
    kept = tuple(factor for factor in factors if factor != _ONE)
    return Node("mul", kept) if len(kept) > 1 else kept[0] if kept else _ONE
