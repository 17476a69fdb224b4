"""Conditions on a few listed things, taken one at a time."""

from collections.abc import Iterator
from itertools import pairwise

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.syntax import FALSE, TRUE, conjunction, rational_value, relation
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tools.notation import Node, conjuncts, integer_value, is_call, name, number
from got_tools.notation.binders import binder_of, free_names, substitute

_MOST_VALUES = 12


@rule(40, "find")
def each_named_number(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """What is said of all of (p, q, r) is said of p, of q and of r."""
    for given in goal.conditions:
        if is_call(given, "all") and (binder := binder_of(given)):
            t, listed = binder.args
            if t.op == "name" and listed.op in ("tuple", "set") and all(part.op == "name" for part in listed.args):
                each = conjunction(substitute(given.args[0], {t.text: part}) for part in listed.args)
                if any(part.text == "integers" for part in each.walk()):
                    yield Offer("Each in turn", Restate((given,), (each,)), is_final=True)


@rule(404, "find")
def placing_the_unknown(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A median is known once it is known where the unknown stands among the other numbers."""
    for part in (part for given in goal.conditions for part in given.walk() if is_call(part, "median")):
        if len(free_names(part)) == 1 and part.args[0].op == "tuple":
            x = name(min(free_names(part)))
            values = {rational_value(member) for member in part.args[0].args if member != x}
            points = [number(value) for value in sorted(value for value in values if value is not None)]
            if points and None not in values:
                cases = [relation(x, "<", points[0]), relation(x, ">", points[-1])]
                cases += [conjunction([relation(a, "<", x), relation(x, "<", b)]) for a, b in pairwise(points)]
                cases += [relation(x, "=", point) for point in points]
                if not any(set(conjuncts(case)) <= set(goal.givens) for case in cases):
                    yield Offer("Cases for the order", Cases(tuple(cases)))


def _is_about_all_reals(given: Node) -> bool:
    return is_call(given, "all", "any") and name("reals") in given.args[1].walk()


@rule(720, "find")
def each_of_a_few_values(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A statement about all real numbers cannot be tested, but it can be settled for each value of a small unknown."""
    if len(goal.names) != 1 or not is_call(goal.question, "values") or not any(map(_is_about_all_reals, goal.givens)):
        return
    for x, domain in (given.args for given in goal.domains.get(goal.names[0], [])):
        low, high = map(integer_value, domain.args) if is_call(domain, "between") else (None, None)
        if low is not None and high is not None and 0 < high - low < _MOST_VALUES:
            cases = tuple(relation(x, "=", number(value)) for value in range(low, high + 1))
            if set(cases).isdisjoint(goal.givens):
                yield Offer("Each value in turn", Cases(cases))


@rule(547, "find")
def settling_a_given(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for given in filter(_is_about_all_reals, () if goal.names else goal.conditions):
        for verdict in (FALSE, TRUE):
            yield Offer("Testing the condition", Restate((given,), (verdict,), proved=True), seconds=1)
