"""Remainders of numbers that are too large to write down, from the remainders of their parts."""

import math
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

import sympy

from got_tasks.recurrence.moves.values import periods
from got_tasks.recurrence.moves.values.closure import is_kept
from got_tasks.recurrence.moves.values.induction import holds_from
from got_tasks.recurrence.moves.values.shapes import Shape, Tail, repeating
from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.arithmetic import integer, tidy
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.sequences import Key
from got_tasks.recurrence.terms.trees import free_names, has_terms
from got_tools.errors import LimitError, Undecided
from got_tools.notation import Node, call, is_call, is_term, name, number, show
from got_tools.symbolic import Expr

if TYPE_CHECKING:
    from got_tasks.recurrence.moves.values.reasoner import Reasoner

_DEEPEST = 60
_FAR = 200
_LARGEST_TOWER_MODULUS = 10**18


class Remainders:
    def __init__(self, reasoner: "Reasoner") -> None:
        self.reasoner = reasoner
        self.cycle = reasoner.method.cycle if reasoner.method.cycle and reasoner.method.cycle.modulus else None
        self._of_terms: dict[tuple[Key, int], int] = {}
        self._depth = 0

    @cached_property
    def residues(self) -> periods.Residues:
        return periods.Residues(self.reasoner, (self.cycle and self.cycle.modulus) or 1)

    def value(self, node: Node, scope: Scope) -> Expr:
        """Of `mod(x, m)`."""
        reasoner, modulus = self.reasoner, self.reasoner.finite(node.args[1], scope)
        if not (modulus.is_Integer and modulus > 0):
            return Terms.value(reasoner, node, scope)
        if has_terms(node.args[0]) and (self.cycle or reasoner.method.word == "linear"):
            with suppress(Undecided):
                return sympy.Integer(self.of(node.args[0], scope, modulus.p))
        try:
            return Terms.value(reasoner, node, scope)
        except LimitError:
            return sympy.Integer(self.of(node.args[0], scope, modulus.p))

    def of(self, node: Node, scope: Scope, modulus: int) -> int:
        """Returns only if the node is an integer."""
        if node.op in ("add", "mul", "neg"):
            parts = [self.of(arg, scope, modulus) for arg in node.args]
            return (sum(parts) if node.op == "add" else math.prod(parts) if node.op == "mul" else -parts[0]) % modulus
        if node.op == "div" and (divisor := self._whole(node.args[1], scope)):
            quotient, left = divmod(self.of(node.args[0], scope, modulus * abs(divisor)), divisor)
            if left:
                raise Undecided(f"`{show(node)}` is not an integer")
            return quotient % modulus
        if node.op == "pow":
            return self._of_power(node, scope, modulus)
        if is_call(node, "abs") and has_terms(node):
            residue = self.of(node.args[0], scope, modulus)
            return residue * self._side(node.args[0], scope) % modulus
        if is_call(node, "sum") and len(node.args) == 4:
            return self._of_sum(node, scope, modulus)
        if is_term(node):
            key = Key(node.text, tuple(tidy(self.reasoner.finite(arg, scope)) for arg in node.args))
            if (key, modulus) not in self._of_terms:
                self._of_terms[key, modulus] = self._of_term(key, modulus)
            return self._of_terms[key, modulus]
        return self._whole(node, scope) % modulus

    def _side(self, node: Node, scope: Scope) -> int:
        """1 if the node is not negative, -1 if it is not positive."""
        reasoner = self.reasoner
        if not free_names(node) & set(scope) and is_kept(reasoner, Law(Node(">=", (node, number(0))), (), (), {})):
            return 1
        if is_term(node) and len(node.args) == 1 and (index := self._whole(node.args[0], scope)) > _FAR:
            for side, op in ((1, ">="), (-1, "<=")):
                with suppress(Undecided):
                    if (
                        reasoner.true_from(
                            Tail(reasoner, "k", {}, 1), Node(op, (call(node.text, name("k")), number(0)))
                        )
                        <= index
                    ):
                        return side
        with reasoner.proving():
            return -1 if self._whole(node, scope) < 0 else 1

    def _whole(self, node: Node, scope: Scope) -> int:
        return integer(tidy(self.reasoner.finite(node, scope)))

    def _repeats(self, sequence: str, modulus: int) -> bool:
        cycle = self.cycle
        if cycle is None or self.residues.modulus % modulus or not self.reasoner.system.is_recursive(sequence):
            return False
        machine = self.reasoner.once(
            ("residues", sequence), partial(periods.verify, self.residues, cycle, sequence, ())
        )
        if machine:
            self.reasoner.note("period", sequence, (), machine)
        return machine is not None

    def _of_term(self, key: Key, modulus: int) -> int:
        reasoner, sequence, index = self.reasoner, str(key.name), key.args[0]
        if len(key.args) == 1 and index.is_Integer:
            if self.cycle and self._repeats(sequence, modulus):
                reasoner.note("leap", key, self.cycle.reduce(index.p))
                return integer(self.residues.term(sequence, self.cycle.reduce(index.p))) % modulus
            is_linear = reasoner.method.word == "linear" and reasoner.system.is_recursive(sequence)
            if is_linear and (found := reasoner.recurrence_of(sequence, ())) and index >= found.start:
                if not found.is_whole:
                    return integer(reasoner.term(sequence, index)) % modulus
                reasoner.note("residue", key, found, modulus, result := found.residue(index.p, modulus))
                return result
        if reasoner.system.is_total(sequence):
            return self._by_definition(key, modulus)
        try:
            return integer(reasoner.term(sequence, *key.args)) % modulus
        except LimitError:
            with suppress(Undecided, LimitError):
                return self._by_formula(key, modulus)
            return self._by_definition(key, modulus)

    def _by_formula(self, key: Key, modulus: int) -> int:
        """A general term with surds in it still follows a recurrence with integer coefficients."""
        if len(key.args) != 1 or self.reasoner.system.is_recursive(str(key.name)):
            raise Undecided("no general term is known")
        found = Tail(self.reasoner, "k", {}, 1).recurrence(call(str(key.name), name("k")))
        if integer(key.args[0]) < found.start:
            raise Undecided("the general term begins later")
        self.reasoner.note("residue", key, found, modulus, result := found.residue(integer(key.args[0]), modulus))
        return result

    def _by_definition(self, key: Key, modulus: int) -> int:
        found = self.reasoner.defining(key)
        if found is None or found[0].formula is None or self._depth > _DEEPEST:
            raise Undecided(f"`{key}` is too large to work out, and its remainder needs a period or `linear`")
        self._depth += 1
        try:
            return self.of(found[0].formula, found[1], modulus)
        finally:
            self._depth -= 1

    def _of_power(self, node: Node, scope: Scope, modulus: int) -> int:
        """Beyond log2(m), powers modulo m repeat every phi(m)."""
        base, exponent = node.args
        try:
            times = self._whole(exponent, scope)
        except LimitError:
            least = modulus.bit_length()
            if modulus > _LARGEST_TOWER_MODULUS or not self._is_large(exponent, scope, least):
                raise
            totient = int(sympy.totient(modulus))
            times = (self.of(exponent, scope, totient) if totient > 1 else 0) + totient * least
            self.reasoner.note("tower", modulus, totient)
        return pow(self.of(base, scope, modulus), times, modulus) if times >= 0 else self._whole(node, scope) % modulus

    def _is_large(self, node: Node, scope: Scope, least: int) -> bool:
        """Whether it is certainly an integer of at least this size."""
        if node.op == "pow":
            return self._whole(node.args[0], scope) >= 2 and self._is_at_least(node.args[1], scope, least)
        if not (is_term(node) and len(node.args) == 1):
            return False
        term = call(node.text, name("k"))
        claim = Node("and", (Node(">=", (term, number(least))), Node("in", (term, name("integers")))))
        with self.reasoner.proving():
            return holds_from(self.reasoner, claim, "k", {}) <= self._whole(node.args[0], scope)

    def _is_at_least(self, node: Node, scope: Scope, least: int) -> bool:
        try:
            return self._whole(node, scope) >= least
        except LimitError:
            return self._is_large(node, scope, least)

    def _of_sum(self, node: Node, scope: Scope, modulus: int) -> int:
        body, variable, low, high = node.args
        tail, last = Tail(self.reasoner, variable.text, scope, self._whole(low, scope)), self._whole(high, scope)

        def through(first: int, end: int) -> int:
            self.reasoner.afford(end - first)
            return sum(self.of(body, tail.scope_at(k), modulus) for k in range(first, end))

        if last - tail.low < 30:
            return through(tail.low, last + 1) % modulus
        if not self.cycle:
            with suppress(Undecided):
                series = call("sum", body, variable, number(tail.low), variable)
                found = tail.recurrence(series)
                if last >= found.start:
                    self.reasoner.note("running", series, found, last)
                    return found.residue(last, modulus)
            return through(tail.low, last + 1) % modulus
        shape = self.shape(tail, body, modulus)
        blocks, extra = divmod(last + 1 - shape.start, shape.order)
        if blocks <= 0:
            return through(tail.low, last + 1) % modulus
        block, rest = through(shape.start, shape.start + shape.order), through(tail.low, shape.start + extra)
        self.reasoner.note("blocks", node, shape.order, block % modulus, blocks, rest % modulus)
        return (rest + blocks * block) % modulus

    def shape(self, tail: Tail, node: Node, modulus: int) -> Shape:
        """How the remainders of a node repeat."""
        if modulus <= 0:
            raise Undecided("the modulus is not positive")
        if self.cycle and has_terms(node):
            return self._shape_by_parts(tail, node, modulus)
        shape = tail.shape(node)
        return shape if shape.period else repeating(*tail.recurrence(node).cycle(modulus))

    def _shape_by_parts(self, tail: Tail, node: Node, modulus: int) -> Shape:
        if is_term(node) and tail.moves(node):
            if unfolded := tail.unfolded(node):
                return self.shape(*unfolded, modulus)
            if self.cycle and len(node.args) == 1 and self._repeats(node.text, modulus):
                return repeating(tail.reaching(node.args[0], self.cycle.start), self.cycle.period)
        elif not tail.moves(node):
            self.of(node, tail.scope, modulus)
            return repeating(tail.low, 1)
        elif is_call(node, "abs"):
            start = self.reasoner.true_from(tail, Node(">=", (node.args[0], number(0))))
            return self.shape(tail._replace(low=max(start, tail.low)), node.args[0], modulus)
        elif is_call(node, "sum") and len(node.args) == 4:
            inner = self._whole_shape(tail.inside(node), node.args[0], modulus)
            return repeating(tail.reaching(node.args[3], inner.start - 1), inner.order * modulus)
        elif node.op in ("add", "mul", "neg") or (node.op == "pow" and _is_natural(tail, node.args[1])):
            parts = [self._whole_shape(tail, arg, modulus) for arg in node.args]
            return repeating(max(part.start for part in parts), math.lcm(*(part.order for part in parts)))
        raise Undecided(f"the remainders of `{show(node)}` are not known to repeat")

    def _whole_shape(self, tail: Tail, node: Node, modulus: int) -> Shape:
        """The remainder of a sum or product follows from those of its parts only if these are integers."""
        shape = self.shape(tail, node, modulus)
        for index in range(shape.start, shape.start + shape.order):
            self.of(node, tail.scope_at(index), modulus)
        return shape


def _is_natural(tail: Tail, node: Node) -> bool:
    return not tail.moves(node) and (value := tail.at(node, tail.low)).is_Integer and value >= 0
