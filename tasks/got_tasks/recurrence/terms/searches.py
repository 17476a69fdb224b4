"""The numbers that meet a condition: the least, the greatest, how many, or all of them."""

import math
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import sympy

from got_tasks.recurrence.terms.arithmetic import divisors, floor, integer, is_among, tidy
from got_tasks.recurrence.terms.equations import zeros
from got_tasks.recurrence.terms.errors import Undefined
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.ranges import Law
from got_tasks.recurrence.terms.signs import ZERO
from got_tasks.recurrence.terms.trees import TOTALS, difference, free_names, has_terms
from got_tools.errors import NotationError, Undecided
from got_tools.notation import ORDERINGS, Node, call, conjuncts, is_call, name, number, show
from got_tools.symbolic import Expr, from_sympy

if TYPE_CHECKING:
    from got_tasks.recurrence.terms.sequences import Terms


class Search(NamedTuple):
    variable: str
    conditions: tuple[Node, ...]  # Those without terms come first.
    whole: bool
    low: float
    high: float

    @property
    def multiple(self) -> Node | None:
        """N, if a condition says that the variable divides N."""
        for condition in self.conditions:
            if condition.op == "=" and is_call(condition.args[0], "mod") and condition.args[1] == number(0):
                multiple, divisor = condition.args[0].args
                if divisor == name(self.variable) and self.variable not in free_names(multiple):
                    return multiple
        return None

    def accepts(self, terms: "Terms", scope: Scope, value: Expr) -> bool:
        terms.spend()
        try:
            return all(terms.holds(condition, {**scope, self.variable: value}) for condition in self.conditions)
        except Undefined as error:
            raise Undecided(f"the condition cannot be tested, since {error}") from error


def search_of(terms: "Terms", node: Node, scope: Scope) -> Search:
    """From `least(n, condition)` and its like, or from a set `{n in integers : condition}`."""
    member, condition = node.args
    variable = member.args[0] if member.op == "in" else member
    if variable.op != "name":
        raise NotationError(f"`{show(member)}` is not a variable")
    conditions = (*([member] if member.op == "in" else []), *sorted(conjuncts(condition), key=has_terms))
    edges = tuple(_with_values(terms, part, variable.text, scope) for part in conditions)
    law = Law(condition, (variable.text,), edges, {**terms.system.constants, **scope})
    low, high = law.bounds(variable.text)
    low = max(low, 2) if call("prime", variable) in conditions else low
    return Search(variable.text, conditions, law.is_whole(variable.text), low, high)


def _with_values(terms: "Terms", condition: Node, variable: str, scope: Scope) -> Node:
    """`n < a(8)` with a(8) worked out, and rounded outwards unless it is rational."""
    if condition.op not in ORDERINGS:
        return condition
    sides = []
    for side in condition.args:
        value = None if variable in free_names(side) else terms.value(side, scope)
        if value is not None and value.is_number and value.is_finite and not value.is_Rational:
            is_upper = (side is condition.args[1]) == (condition.op[0] == "<")
            value = floor(value) + int(is_upper)
        sides.append(from_sympy(value) if value is not None and value.is_Rational else side)
    return Node(condition.op, tuple(sides))


def evaluate(terms: "Terms", node: Node, scope: Scope) -> Expr:
    if node.op == "where":
        return sympy.FiniteSet(*terms.members(search_of(terms, node, scope), scope))
    if is_call(node, *TOTALS):
        body, member = node.args
        if member.op != "in" or member.args[0].op != "name":
            raise NotationError(f"`{show(node)}` needs an index and its range")
        values = [terms.finite(body, {**scope, member.args[0].text: x}) for x in _listed(terms, member.args[1], scope)]
        return tidy((sympy.Add if node.text == "sum" else sympy.Mul)(*values))
    source = node.args[0] if len(node.args) == 1 else node
    if source.op != "where" and source is not node:
        return _pick(terms, node.text, _listed(terms, source, scope))
    return terms.find(node.text, search_of(terms, source, scope), scope)


def _listed(terms: "Terms", node: Node, scope: Scope) -> list[Expr]:
    members = terms.value(node, scope) if node.op != "name" else None
    if not isinstance(members, sympy.FiniteSet):
        raise Undecided(f"`{show(node)}` is not a finite set")
    return _distinct(members)


def _distinct(values: Iterable[Expr]) -> list[Expr]:
    kept: list[Expr] = []
    for value in dict.fromkeys(values):
        if all(not is_among(value - other, ZERO) for other in kept if not (value.is_Rational and other.is_Rational)):
            kept.append(value)
    return kept


def _pick(terms: "Terms", word: str, members: list[Expr]) -> Expr:
    if word == "count":
        return sympy.Integer(len(members))
    if not members:
        raise Undefined("no number meets the condition")
    return terms.apply("min" if word == "least" else "max", members)


def find(terms: "Terms", word: str, search: Search, scope: Scope) -> Expr:
    """The least and the greatest are sought from their own end, which may be the only one."""
    edge, direction = (search.low, 1) if word == "least" else (search.high, -1)
    if word == "count" or not search.whole or abs(edge) == math.inf or search.multiple is not None:
        return _pick(terms, word, terms.members(search, scope))
    for index in count(int(edge), direction):
        if not search.low <= index <= search.high:
            break
        if search.accepts(terms, scope, sympy.Integer(index)):
            return sympy.Integer(index)
    return _pick(terms, word, [])


def members(terms: "Terms", search: Search, scope: Scope) -> list[Expr]:
    return _distinct(value for value in _candidates(terms, search, scope) if search.accepts(terms, scope, value))


def _candidates(terms: "Terms", search: Search, scope: Scope) -> Iterator[Expr]:
    if search.whole and search.low > 0 and (multiple := search.multiple) is not None:
        return map(sympy.Integer, divisors(integer(terms.finite(multiple, scope))))
    if search.whole and search.low > -math.inf and search.high < math.inf:
        terms.afford(int(search.high) - int(search.low))
        return map(sympy.Integer, range(int(search.low), int(search.high) + 1))
    equation = next((condition for condition in search.conditions if condition.op == "="), None)
    if equation is None:
        raise Undecided(f"{search.variable} has infinitely many values to try")
    real = terms.real and Node("in", (name(search.variable), name("complexes"))) not in search.conditions
    unknown = sympy.Dummy(search.variable, real=real or None)
    found = zeros(terms.finite(difference(equation), {**scope, search.variable: unknown}), unknown, real=real)
    return (
        x
        for x in found
        if (not search.whole or terms.is_whole(x)) and _is_defined(terms, equation, {**scope, search.variable: x})
    )


def _is_defined(terms: "Terms", equation: Node, scope: Scope) -> bool:
    try:
        terms.finite(difference(equation), scope)
    except Undefined:
        return False
    return True
