"""Rules that only look like definitions. With its sides swapped, such a rule is a condition."""

from collections.abc import Sequence

from got_tasks.maths.kernel.syntax import clause_of, functions_in, index_of
from got_tools.notation import Node, is_call, is_term


def as_conditions(givens: Sequence[Node]) -> list[Node]:
    givens = [_swapped(given) if _has_no_order(given) else given for given in givens]
    return [_swapped(given) if _holds_its_own_total(given, givens) else given for given in givens]


def _has_no_order(given: Node) -> bool:
    """a(n + 1) = a(n) + a(n + 2) defines nothing, nor does a recursion with no start."""
    clause = clause_of(given)
    if not clause or len(clause.indices) != 1 or is_term(clause.value):
        return False
    [own] = clause.indices
    places = [index_of(part.args[0]) for part in clause.value.walk() if is_term(part) and part.text == clause.function]
    offsets = [place.offset for place in places if place and place[:2] == own[:2]]
    if not offsets or len(offsets) < len(places):
        return False
    has_no_start = (
        not clause.conditions
        and clause.binder.args[1].op == "name"
        and not any(is_call(part, "cases") for part in clause.value.walk())
    )
    return has_no_start or min(offsets) < own.offset < max(offsets)


def _swapped(given: Node) -> Node:
    return Node("for", (Node("=", given.args[0].args[::-1]), given.args[1]))


def _holds_its_own_total(given: Node, givens: Sequence[Node]) -> bool:
    """a(n) = 2*S(n) - 1 defines nothing, if S(n) adds up the terms as far as a(n)."""
    clause = clause_of(given)
    if not clause or len(clause.indices) != 1 or is_term(clause.value):
        return False
    rules = filter(None, map(clause_of, givens))
    sums = [c for c in rules if is_call(c.value, "sum") and c.value.args[3:] == c.given.args[0].args[0].args]
    totals = {c.function for c in sums if clause.function in functions_in(c.value)} - {clause.function}
    places = [index_of(part.args[0]) for part in clause.value.walk() if is_term(part) and part.text in totals]
    return any(place and place[:2] == clause.indices[0][:2] and place >= clause.indices[0] for place in places)
