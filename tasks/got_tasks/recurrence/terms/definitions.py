"""Which rule defines which term.

Each term has at most one definition in force, so the definitions cannot contradict one another. Every
other given is a condition that they must meet.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import sympy

from got_tasks.recurrence.terms.arithmetic import is_among
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.signs import ANY, NOT_REAL, SATISFYING
from got_tasks.recurrence.terms.trees import difference, free_names, has_terms, terms_in
from got_tools.errors import NotationError
from got_tools.notation import Node, is_call
from got_tools.symbolic import Expr, to_sympy

_LONGEST_CYCLE = 1000


class Slot(NamedTuple):
    """An argument of a defined term: slope*variable + offset, or with no variable just the offset."""

    variable: str | None
    slope: Expr
    offset: Expr


@dataclass(frozen=True)
class Definition:
    law: Law
    head: Node  # The term that each instance of the law defines.
    slots: tuple[Slot, ...]
    formula: Node | None  # None if the law has to be solved for its head.
    solution: Node | None  # The formula, or one that solves the law wherever it is defined.

    @classmethod
    def of(cls, law: Law, head: Node, formula: Node | None) -> "Definition | None":
        slots = []
        for arg in head.args:
            variable = next((text for text in law.variables if text in free_names(arg)), None)
            line = law.line(arg, variable or law.variables[0])
            if line is None or line[0] < 0 or (variable and line[0] == 0):
                return None
            slots.append(Slot(variable, *line))
        named = [slot.variable for slot in slots if slot.variable]
        return cls(law, head, tuple(slots), formula, formula) if sorted(named) == sorted(law.variables) else None

    def span(self, position: int = 0) -> tuple[float, float]:
        """Bounds on one argument of the terms defined."""
        variable, slope, offset = self.slots[position]
        low, high = self.law.bounds(variable) if variable else (0, 0)
        return (
            low if low == -math.inf else int(sympy.floor(slope * int(low) + offset)),
            high if high == math.inf else int(sympy.ceiling(slope * int(high) + offset)),
        )

    def shift(self, term: Node) -> Expr | None:
        """How far a term's first argument lies beyond the head's, if that is constant."""
        variable, slope, offset = self.slots[0]
        line = self.law.line(term.args[0], variable) if variable and term.args else None
        return line[1] - offset if line and line[0] == slope else None

    @property
    def needs(self) -> tuple[Node, ...]:
        """All that is evaluated to apply the definition. An implicit one needs its own head."""
        return (self.formula or self.law.statement, *self.law.conditions)

    @cached_property
    def leaps(self) -> list[Node]:
        """Indices such as floor(n/2) in the formula, which for some n may be the head's own."""
        own = (term for term in terms_in(self.solution or self.head) if term.text == self.head.text)
        indices = (term.args[0] for term in own if len(term.args) == 1 and self.shift(term) is None)
        return [index for index in indices if not has_terms(index) and free_names(index) <= set(self.law.variables)]

    @cached_property
    def steps_back(self) -> bool:
        """Whether every instance needs a term a fixed distance away, so that none can be reached by a leap."""
        statement = self.law.statement
        own = [self.shift(term) for term in terms_in(statement) if term.text == self.head.text]
        return any(own) and not any(is_call(node, "cases") for node in statement.walk())


def are_disjoint(first: Definition, second: Definition) -> bool:
    """True only if no term is defined by both."""
    if (first.head.text, len(first.slots)) != (second.head.text, len(second.slots)):
        return True
    for position in range(len(first.slots)):
        (low, high), (other_low, other_high) = first.span(position), second.span(position)
        if high < other_low or other_high < low or _residues_differ(first, second, position):
            return True
    return any(_exclude(*pair) for pair in product(_aligned(first), _aligned(second)))


def _residues_differ(first: Definition, second: Definition, position: int) -> bool:
    cycles = [_residues(definition.law, definition.slots[position]) for definition in (first, second)]
    if cycles[0] is None or cycles[1] is None:
        return False
    common = math.gcd(cycles[0][0], cycles[1][0])
    return not {index % common for index in cycles[0][1]} & {index % common for index in cycles[1][1]}


def _residues(law: Law, slot: Slot) -> tuple[int, set[int]] | None:
    """A modulus, and the residues that the argument can have."""
    variable, slope, offset = slot
    if variable is None or not (law.is_whole(variable) and slope.is_Integer and offset.is_Integer):
        return None
    plain = [part for part in law.conditions if not has_terms(part) and free_names(part) == {variable}]
    cyclic = {part: period for part in plain if part.op in SATISFYING and (period := law.period(part, variable))}
    length = math.lcm(*cyclic.values())
    if length > _LONGEST_CYCLE:
        return None

    def allows(value: int) -> bool:
        scope = {variable: sympy.Integer(value)}
        return all(is_among(to_sympy(difference(part), scope), SATISFYING[part.op]) for part in cyclic)

    return int(slope) * length, {int(slope * value + offset) for value in range(length) if allows(value)}


class _Test(NamedTuple):
    """The sign of `subject` is one of `allowed`. A property counts as a subject that is 1 where it holds."""

    subject: Expr
    allowed: frozenset[int]


def _aligned(definition: Definition) -> Iterator[_Test]:
    """The conditions of the range, in terms of the head's arguments."""
    scope = dict(definition.law.constants)
    for position, (variable, slope, offset) in enumerate(definition.slots):
        if variable:
            scope[variable] = (sympy.Symbol(f"#{position}") - offset) / slope
    for part in definition.law.conditions:
        negated = part.op == "not"
        test = part.args[0] if negated else part
        if test.op not in SATISFYING and test.op != "call":
            continue
        try:
            subject = sympy.expand(to_sympy(test if test.op == "call" else difference(test), scope))
        except NotationError:
            continue
        allowed = SATISFYING.get(test.op, frozenset({1}))
        yield _Test(subject, ANY - allowed if negated else allowed)


def _exclude(first: _Test, second: _Test) -> bool:
    """Two tests of one quantity change only at their two edges, so a few points show whether both can hold."""
    for side in (1, -1):
        gap = second.subject - side * first.subject
        if gap.is_Rational and NOT_REAL not in first.allowed & second.allowed:
            edge = -side * gap
            points = (0, edge, edge / 2, min(0, edge) - 1, max(0, edge) + 1)
            return not any(
                sympy.sign(x) in first.allowed and sympy.sign(side * x + gap) in second.allowed for x in points
            )
    return False


def overlap(new: Definition, older: Sequence[Definition]) -> float:
    """The last index that `new` may share with an older definition."""
    shared = [old for old in older if not are_disjoint(new, old)]
    return max((min(new.span()[1], old.span()[1]) for old in shared), default=-math.inf)
