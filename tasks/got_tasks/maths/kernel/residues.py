"""Remainders of numbers that are too long to write out, and the periods with which remainders repeat."""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from got_tasks.maths.kernel.evaluator import Evaluate, Scope, plain_value, value_of
from got_tasks.maths.kernel.syntax import functions_in, index_of, rational_value, relation
from got_tasks.maths.theories import integers
from got_tasks.maths.theories.intervals import Interval
from got_tasks.maths.theories.values import Fuel, Value
from got_tools.errors import LimitError, Undecided
from got_tools.notation import ORDERINGS, Node, call, integer_value, is_call, name, number
from got_tools.notation.binders import bound_names, free_names

Residue = Callable[[Scope, int], int]
_HUGE = 2**64


class NotWhole(Exception):
    pass


def _whole(value: Value, least: float = -math.inf) -> int:
    if type(value) is not int or value < least:
        raise NotWhole
    return value


def _may_be_long(node: Node) -> bool:
    return any(
        is_call(part, "factorial", "product")
        or (part.op == "pow" and not 0 <= (integer_value(part.args[1]) or 99) < 99)
        for part in node.walk()
    )


def reduced(node: Node, modulus: Node) -> Evaluate:
    """A value with the same remainder as the formula's."""
    plain, size = value_of(node), value_of(modulus)
    if not _may_be_long(node):
        return plain
    residue = residue_of(node)

    def run(scope: Scope) -> Value:
        try:
            return residue(scope, _whole(size(scope), 1))
        except NotWhole:
            return plain(scope)

    return run


def residue_of(node: Node) -> Residue:
    if node.op in ("add", "mul", "neg"):
        args, join, sign = list(map(residue_of, node.args)), math.prod if node.op == "mul" else sum, node.op == "neg"
        return lambda scope, m: (-1) ** sign * join(arg(scope, m) for arg in args) % m
    if node.op == "pow":
        base, exponent = residue_of(node.args[0]), _exponent(node.args[1])
        return lambda scope, m: pow(base(scope, m), exponent(scope, m), m)
    if is_call(node, "factorial"):
        top = value_of(node.args[0])
        return lambda scope, m: _product(range(1, min(_whole(top(scope), 0), m) + 1), m)
    if is_call(node, "sum", "product") and len(node.args) == 4:
        term, low, high = residue_of(node.args[0]), value_of(node.args[2]), value_of(node.args[3])

        def terms(scope: Scope, m: int) -> Iterable[int]:
            inner = scope.inner()
            for inner[node.args[1].text] in range(_whole(low(scope)), _whole(high(scope)) + 1):
                Fuel.spend()
                yield term(inner, m)

        return lambda scope, m: sum(terms(scope, m)) % m if node.text == "sum" else _product(list(terms(scope, m)), m)
    value = value_of(node)
    return lambda scope, m: _whole(value(scope)) % m


def _product(factors: Iterable[int], modulus: int) -> int:
    total = 1 % modulus
    for factor in factors:
        Fuel.spend()
        if not (total := total * factor % modulus):
            break
    return total


def _exponent(node: Node) -> Residue:
    """One that gives the same power modulo m. From the bit length of m on, powers repeat after φ(m)."""
    value, residue = value_of(node), residue_of(node)

    def run(scope: Scope, m: int) -> int:
        try:
            return _whole(value(scope), 0)
        except LimitError:
            if _capped(node, scope) < _HUGE:
                raise
        period = integers.totient(m)
        return residue(scope, period) + period * m.bit_length()

    return run


def _capped(node: Node, scope: Scope) -> int:
    """The smaller of `_HUGE` and a value that is built from natural numbers."""
    if node.op in ("add", "mul"):
        return min((sum if node.op == "add" else math.prod)(_capped(arg, scope) for arg in node.args), _HUGE)
    if node.op == "pow":
        return min(int(_capped(node.args[0], scope) ** min(_capped(node.args[1], scope), 64)), _HUGE)
    if is_call(node, "factorial"):
        return min(math.factorial(min(_capped(node.args[0], scope), 21)), _HUGE)
    return min(_whole(value_of(node)(scope), 0), _HUGE)


def is_limit(condition: Node) -> bool:
    """Whether it compares a name with a written number."""
    kinds = {"name" if arg.op == "name" else type(rational_value(arg)) for arg in condition.args}
    return condition.op in ORDERINGS and kinds == {"name", Fraction}


class Periods:
    """For integer unknowns within these bounds: after how many steps of each some formulas repeat. 0 is never."""

    def __init__(self, formulas: Iterable[Node], bounds: Mapping[str, Interval], scope: Scope) -> None:
        self._bounds, self._scope = {text: span.whole() for text, span in bounds.items()}, scope
        self.lengths = dict.fromkeys(bounds, 1)
        self._leads = dict.fromkeys(bounds, 0)  # Steps from the lower bound, before the repeating starts.
        for formula in formulas:
            if functions_in(formula):
                self.lengths = dict.fromkeys(bounds, 0)
            self._exactly(formula)

    def window(self, text: str) -> Node:
        """Any value within the bounds can be changed for one here, which is within them too if they are far apart."""
        (low, high, _, _), length = self._bounds[text], self.lengths[text]
        if not length:
            raise Undecided(f"the statement is not known to repeat as {text} grows")
        first = low if isinstance(low, int) else high - length + 1 if isinstance(high, int) else 0
        return relation(
            name(text), "in", call("between", number(first), number(first + self._leads[text] + length - 1))
        )

    def _constant(self, node: Node) -> int:
        if not free_names(node).isdisjoint(self._bounds):
            raise NotWhole
        return _whole(plain_value(node, self._scope))

    def _exactly(self, node: Node) -> None:
        orders = [node.args] if is_call(node, "mod", "inverse", "gcd") else []
        orders += [node.args[::-1]] if is_call(node, "divides", "gcd") else []
        orders += [node.args[0].args] if node.args[1:] == (name("integers"),) and node.op == "in" else []
        for order in orders if node.op != "in" or node.args[0].op == "div" else ():
            try:
                if len(order) == 2:
                    self._modulo(order[0], _whole(abs(self._constant(order[1])), 1))
                    return
            except NotWhole:
                continue
        if node.op == "name" or bound_names(node):
            self.lengths.update(dict.fromkeys(free_names(node).intersection(self._bounds), 0))
        else:
            for arg in node.args:
                self._exactly(arg)

    def _modulo(self, node: Node, m: int) -> None:
        """Raises unless the formula is an integer, whose remainder repeats."""
        names = free_names(node).intersection(self._bounds)
        if not names:
            self._constant(node)
        elif node.op == "name":
            self.lengths[node.text] = math.lcm(self.lengths[node.text], m)
        elif node.op in ("add", "mul", "neg"):
            for arg in node.args:
                self._modulo(arg, m)
        elif node.op == "pow" and names.isdisjoint(free_names(node.args[1])):
            _whole(self._constant(node.args[1]), 0)
            self._modulo(node.args[0], m)
        elif node.op == "pow":
            self._power(self._constant(node.args[0]), node.args[1], m)
        elif is_call(node, "floor") and node.args[0].op == "div":
            self._modulo(node.args[0].args[0], m * _whole(self._constant(node.args[0].args[1]), 1))
        elif is_call(node, "mod", "inverse"):
            self._modulo(node.args[0], _whole(self._constant(node.args[1]), 1))
        else:
            raise NotWhole

    def _power(self, base: int, exponent: Node, m: int) -> None:
        text, slope, offset = index_of(exponent) or (None, 0, 0)
        if text is None or slope < 1 or slope.denominator != 1 or offset.denominator != 1:
            raise NotWhole
        first = _whole(int(slope) * _whole(self._bounds[text].low) + int(offset), 0)
        lead, length = integers.cycle(base, m)
        self.lengths[text] = math.lcm(self.lengths[text], length // math.gcd(length, int(slope)))
        self._leads[text] = max(self._leads[text], lead - first)
