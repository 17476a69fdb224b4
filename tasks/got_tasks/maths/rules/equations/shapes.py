"""A goal's equations as the rules see them, and equations as a person writes them."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.syntax import difference, disjunction, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories.logic import Condition
from got_tasks.maths.theories.polynomials import Atom, Form, Number, atoms, cleared, grouped, lowest, of, quotient
from got_tools.errors import Undecided
from got_tools.notation import Node, is_call, number


class Equation(NamedTuple):
    given: Node
    gap: Form  # The left side less the right.
    guard: Condition
    unknowns: tuple[Atom, ...]  # The symbols to solve for: not the letters that the answer may hold.

    @property
    def top(self) -> Form:
        return Form(self.gap.top)

    @property
    def blocks(self) -> list[Atom]:
        """The roots, absolute values and their like that hold an unknown."""
        return sorted(a for a in atoms(self.gap) if a.head != "name" and not a.unknowns.isdisjoint(self.unknowns))

    @property
    def degree(self) -> int:
        return max(sum(e for part, e in monomial if part in self.unknowns) for monomial in self.gap.top)


@lru_cache(maxsize=256)
def equations_of(goal: Goal) -> list[Equation]:
    """The simplest first."""
    found = []
    for given in goal.conditions:
        try:
            gap, guard = world_of(goal).value(difference(*given.args)) if given.op == "=" else (None, False)
        except Undecided:
            continue
        symbols = [a for part in atoms(gap) for a in part.unknowns] if isinstance(gap, Form) else []
        unknowns = tuple(sorted({a for a in symbols if a.head == "name" and a.args[0] not in goal.letters}))
        if isinstance(gap, Form) and unknowns and all(part.args[0] in goal.names for part in unknowns):
            found.append(Equation(given, gap, guard, unknowns))
    return sorted(found, key=lambda e: (len(e.unknowns), len(e.blocks), e.guard is not True, e.degree))


def is_worth_solving(goal: Goal) -> bool:
    """Under a constraint, a least or greatest value is better left as it is posed."""
    if not goal.names or not any(given.op == "=" for given in goal.conditions):
        return False
    is_extreme = goal.ranging and is_call(goal.question, "least", "greatest", "count")
    return not is_extreme or any(len(equation.unknowns) == 1 for equation in equations_of(goal))


def primitive(value: Form) -> Form:
    """With whole coefficients that share no factor, and the leading one positive."""
    top = cleared(value.top)
    lead = top[max(top, key=lambda m: (sum(e for a, e in m if a.unknowns), [(-ord(a[5:6] or " "), e) for a, e in m]))]
    return Form({m: c // (math.gcd(*map(int, top.values())) * (1 if lead > 0 else -1)) for m, c in top.items()})


def as_equation(value: Number) -> Node:
    """A linear one has its constant on the right, and any other has 0 there."""
    if not isinstance(value, Form):
        return relation(tidy(value), "=", number(0))
    top = primitive(value)
    groups = grouped(top.top, lambda part: bool(part.unknowns))
    is_one_power = len({part for monomial in groups for part, _ in monomial}) == 1 and len(groups) > 2
    constant = 0 if is_one_power else groups.get((), 0)
    return relation(tidy(lowest(top - constant)), "=", tidy(lowest(-constant)))


def by_degree(value: Form, part: Atom) -> dict[int, Number]:
    """Other atoms count as constants, even those with this one inside."""
    return {key[0][1] if key else 0: c for key, c in grouped(value.top, part.__eq__).items()}


def denominators(guard: Condition) -> list[Number]:
    """What the guard says is not zero."""
    links = [] if isinstance(guard, bool) else guard.args if guard.op == "and" else [guard]
    return [quotient(link.args[0].args[0].top) for link in links if link.op == "not" and link.args[0].op == "zero"]


def one_of(x: Atom, values: Iterable[Number]) -> Node:
    return disjunction(relation(tidy(of(x)), "=", tidy(value)) for value in values)
