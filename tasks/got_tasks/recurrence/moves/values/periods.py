"""If the rules do not change with n and the latest terms come round again, everything after them repeats."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import sympy

from got_tasks.recurrence.moves.values.method import Cycle
from got_tasks.recurrence.terms import Terms
from got_tasks.recurrence.terms.arithmetic import brief, integer, is_among
from got_tasks.recurrence.terms.definitions import Definition
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.sequences import Key
from got_tasks.recurrence.terms.signs import SATISFYING, ZERO
from got_tasks.recurrence.terms.system import System
from got_tasks.recurrence.terms.trees import bound_name, difference, free_names, has_terms
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node, is_call, is_term, show
from got_tools.symbolic import Expr


class Machine(NamedTuple):
    """From index `settled` on, the sequences follow rules that repeat every `stride` and look back `depth`."""

    sequences: tuple[str, ...]
    depth: int
    stride: int
    settled: int


def machine_of(system: System, sequence: str, modulus: int | None) -> Machine:
    sequences, depth, stride, settled = [sequence], 0, 1, -math.inf
    for text in sequences:
        for definition in system.definitions.get(text, []):
            (low, high), (variable, slope, _) = definition.span(), definition.slots[0]
            settled = max(settled, low if high == math.inf else high + 1)
            if high < math.inf or variable is None:
                continue
            if not (slope.is_Integer and definition.law.is_whole(variable)):
                raise Undecided(f"the rule for {text} is not about whole indices")
            for part in (part for node in definition.needs for part in _moving_parts(definition, node, variable)):
                if is_term(part) and (shift := definition.shift(part)) is not None and shift.is_Integer:
                    depth = max(depth, -int(shift))
                    sequences += [part.text] if part.text not in sequences else []
                elif (edge := _edge(definition, part, variable)) is not None:
                    settled = max(settled, edge)
                else:
                    stride = math.lcm(stride, int(slope) * _period(definition.law, part, variable, modulus))
            stride = math.lcm(stride, int(slope))
    if settled == -math.inf:
        raise Undecided(f"no rule for {sequence} has a first index")
    return Machine(tuple(sequences), depth, stride, int(settled))


def _moving_parts(definition: Definition, node: Node, variable: str) -> Iterator[Node]:
    """The smallest pieces through which the node depends on the index."""
    law = definition.law
    if variable not in free_names(node):
        return
    is_neighbour = is_term(node) and definition.shift(node) is not None and node.args[1:] == definition.head.args[1:]
    is_piece = law.cycle(node, variable) or _edge(definition, node, variable) is not None
    if is_neighbour or is_piece or not node.args:
        yield node
    elif bound_name(node) and variable == bound_name(node):
        raise Undecided(f"`{show(node)}` changes with the index")
    else:
        for arg in node.args:
            yield from _moving_parts(definition, arg, variable)


def _edge(definition: Definition, node: Node, variable: str) -> int | None:
    """For a comparison such as n >= 3, the index of the head from which it no longer changes."""
    line = definition.law.line(difference(node), variable) if node.op in SATISFYING else None
    if line is None or line[0] == 0:
        return None
    point = -line[1] / line[0]
    agrees = (0 in SATISFYING[node.op]) == (sympy.sign(line[0]) in SATISFYING[node.op])
    _, slope, offset = definition.slots[0]
    return int(sympy.ceiling(slope * (math.ceil(point) if agrees else math.floor(point) + 1) + offset))


def _period(law: Law, part: Node, variable: str, modulus: int | None) -> int:
    period = law.cycle(part, variable) or modulus
    if period is None:
        raise Undecided(f"the rule `{show(law.statement)}` changes with {variable}, so a repeat need not last")
    return period


def verify(terms: Terms, cycle: Cycle, sequence: str, rest: tuple[Expr, ...]) -> Machine:
    """Returns only if the sequence, with these further arguments, has this cycle."""
    machine = machine_of(terms.system, sequence, cycle.modulus)
    after = cycle.start + machine.depth
    if cycle.period % machine.stride:
        raise Refuted(f"the rules repeat every {machine.stride} steps, so the period must be a multiple of that")
    if after < machine.settled:
        raise Refuted(f"the rules only settle at index {machine.settled}, so start the period later")
    terms.afford(cycle.period + abs(after - machine.settled))
    for text in machine.sequences:
        for index in range(cycle.start, after + cycle.period):
            key = Key(text, (sympy.Integer(index), *rest))
            value = terms.term(text, *key.args)
            if index >= after and key in terms.starts:
                raise Undecided(f"no rule gives `{key}`")
            earlier = Key(text, (sympy.Integer(index - cycle.period), *rest))
            if index >= cycle.start + cycle.period and not is_among(value - terms.term(text, *earlier.args), ZERO):
                raise Refuted(f"`{key} = {brief(value)}` but `{earlier} = {brief(terms.term(text, *earlier.args))}`")
    if terms.chose_root:
        raise Undecided("a constraint picks each term from several, and may pick differently later")
    return machine


class Residues(Terms):
    """The remainders of the terms. Sums and products of integers need only the remainders of their parts."""

    def __init__(self, exact: Terms, modulus: int) -> None:
        super().__init__(exact.system, exact.assignment)
        self.exact, self.modulus = exact, modulus
        self._checked: set[int] = set()

    def derive(self, key: Key) -> Expr:
        found = self.defining(key)
        if found and id(found[0]) not in self._checked:
            self._check(found[0])
        return sympy.Integer(integer(super().derive(key)) % self.modulus)

    def _solve(self, law: Law, key: Key, scope: Scope) -> Expr:
        raise Undecided(f"`{key}` has to be solved for, which needs more than the remainders of other terms")

    def _check(self, definition: Definition) -> None:
        law = definition.law
        is_plain = definition.formula is not None and self._respects(definition, definition.formula)
        if not (is_plain and all(self._is_test(law, condition) for condition in law.conditions)):
            raise Undecided(f"`{show(law.statement)}` needs more than the remainders modulo {self.modulus}")
        self._checked.add(id(definition))

    def _respects(self, definition: Definition, node: Node) -> bool:
        """Whether the node is an integer whose remainder depends only on those of the terms and of n."""
        law = definition.law
        if node.op in ("add", "mul", "neg"):
            return all(self._respects(definition, arg) for arg in node.args)
        if is_term(node):
            shift, index = definition.shift(node), law.static(node.args[0])
            offset = index if shift is None else shift
            return len(node.args) == 1 and offset is not None and offset.is_Integer
        if is_call(node, "cases"):
            return all(
                arg.op == "if" and self._respects(definition, arg.args[0]) and self._is_test(law, arg.args[1])
                for arg in node.args
            )
        if node.op == "pow" and (exponent := law.static(node.args[1])) is not None and exponent.is_Integer:
            return exponent >= 0 and self._respects(definition, node.args[0])
        if node.op == "pow":
            line = law.line(node.args[1], law.variables[0])
            return law.static(node.args[0]) == -1 and line is not None and all(part.is_Integer for part in line)
        if node.op == "name" and node.text in law.variables:
            return law.is_whole(node.text)
        return not has_terms(node) and not free_names(node) & set(law.variables) and self.exact.value(node).is_Integer

    @staticmethod
    def _is_test(law: Law, condition: Node) -> bool:
        """Conditions may look at n only through its bounds and its remainders."""
        variable = law.variables[0]
        is_bound = condition.op in SATISFYING and law.line(difference(condition), variable) is not None
        return not has_terms(condition) and (is_bound or law.period(condition, variable) is not None)
