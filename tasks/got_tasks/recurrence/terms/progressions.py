"""Recognises the rules that say a sequence is arithmetic or geometric."""

import math
from typing import NamedTuple

import sympy

from got_tasks.recurrence.terms.ranges import Constants, Law
from got_tasks.recurrence.terms.trees import difference, terms_in
from got_tools.errors import NotationError
from got_tools.notation import Node, call, name, number
from got_tools.symbolic import to_sympy


class Progression(NamedTuple):
    """The terms from `first` to `last`. A geometric one has a common ratio only if none of them is zero."""

    sequence: str
    first: int
    last: float
    is_geometric: bool

    def law(self, step: Node, constants: Constants) -> Law:
        n = name("n")
        following = call(self.sequence, Node("add", (n, number(1))))
        rule = Node("=", (following, Node("mul" if self.is_geometric else "add", (call(self.sequence, n), step))))
        ending = [Node("<", (n, number(int(self.last))))] if self.last < math.inf else []
        return Law(rule, ("n",), (Node(">=", (n, number(self.first))), *ending), constants)


def progression_of(law: Law) -> Progression | None:
    variable, terms = law.variables[0], list(dict.fromkeys(terms_in(law.statement)))
    lines = [law.line(term.args[0], variable) if len(term.args) == 1 else None for term in terms]
    offsets = sorted(line[1] for line in lines if line and line[0] == 1 and line[1].is_Integer)
    low, high = law.bounds(variable)
    is_whole_range = law.is_interval and -math.inf < low <= high
    if not (law.statement.op == "=" and is_whole_range and len(offsets) == len(terms) == 3):
        return None
    divisors = [node.args[1] for node in law.statement.walk() if node.op == "div" and node.args[1].op != "number"]
    if not set(divisors) <= set(terms):
        return None
    sequence, offset = terms[0].text, int(offsets[0])
    first, middle, last = (sympy.Function(sequence)(sympy.Symbol(variable) + offset + i) for i in range(3))
    try:
        stated = sympy.fraction(sympy.cancel(to_sympy(difference(law.statement))))[0]
    except NotationError:
        return None
    for is_geometric, form in ((True, first * last - middle**2), (False, first + last - 2 * middle)):
        if (scale := sympy.cancel(stated / form)).is_Rational and scale != 0 and (is_geometric or not divisors):
            return Progression(sequence, int(low) + offset, high + offset + 2, is_geometric)
    return None
