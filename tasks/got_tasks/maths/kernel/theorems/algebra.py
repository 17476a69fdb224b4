"""Theorems about equations."""

from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.syntax import TRUE, defined, functions_in, gap_of, rational_value, relation
from got_tasks.maths.kernel.theorems.schemas import schema
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tasks.maths.kernel.world import world_of
from got_tools.errors import Refuted
from got_tools.notation import Node, call, conjuncts, is_call, name, number
from got_tools.notation.binders import all_names, binder_of, free_names, fresh

_ROOTS = "x = (-b - {0})/(2*a) or x = (-b + {0})/(2*a)"
_QUADRATIC = "a*x^2 + b*x + c = 0; a != 0; b^2 - 4*a*c"
schema("quadratic", "a; b; c; x", f"{_QUADRATIC} >= 0", _ROOTS.format("sqrt(b^2 - 4*a*c)"))
schema("complex-quadratic", "a; b; c; x", f"{_QUADRATIC} < 0", _ROOTS.format("sqrt(4*a*c - b^2)*I"))
for _total, _value in (("sum", "-coefficient(P(k), k, b - 1)"), ("product", "(-1)^b*coefficient(P(k), k, 0)")):
    _formula = f"{_total}(roots(P(k), k)) = {_value}/coefficient(P(k), k, b)"
    schema(f"vieta-{_total}", "P(k); k; b", "degree(P(k), k) = b and b >= 1", _formula)


@theorem("members", "S; T: sets are equal if each member of one is in the other")
def members(goal: Goal, first: Node, second: Node) -> Instance:
    if {first.op, second.op} - {"where", "set"} or goal.lists_roots(first) or goal.lists_roots(second):
        raise Refuted("members takes two sets in braces")
    x = name(fresh(all_names(first, second, *goal.givens)))
    within = [call("all", relation(x, "in", b), relation(x, "in", a)) for a, b in ((first, second), (second, first))]
    return Instance(within, relation(first, "=", second))


@theorem("simple", "S: simple(S) is S if the derivative of its rational equation is not zero at any member")
def simple(goal: Goal, solutions: Node) -> Instance:
    binder = binder_of(solutions) if solutions.op == "where" and not goal.lists_roots(solutions) else None
    if binder is None or binder.args[0].op != "name" or binder.args[0].text in goal.names:
        raise Refuted("simple takes a set such as {x in reals : P = 0}")
    x, conditions = binder.args[0], conjuncts(solutions.args[1])
    rational = [c for c in conditions if not any(p.op == "call" and x.text in free_names(p) for p in c.walk())]
    slopes = [relation(call("derivative", gap_of(c), x), "!=", number(0)) for c in rational if c.op == "="]
    wanted = [goal_of([*goal.givens, binder, *conditions], "show", slope) for slope in slopes[:1]]
    return Instance([defined(solutions), *wanted], relation(call("simple", solutions), "=", solutions))


@theorem("symmetric", "TOTAL; VALUE: a sum or product of a rational function over roots(P, x), worked out modulo P")
def symmetric(goal: Goal, total: Node, value: Node) -> Instance:
    binder = binder_of(total) if is_call(total, "sum", "product") and not goal.needs(total) else None
    if binder is None or binder.args[0].op != "name" or not is_call(binder.args[1], "roots") or functions_in(total):
        raise Refuted("symmetric takes a sum or a product over roots(P, x), with no other letter")
    world = world_of(goal_of([relation(binder.args[0], "in", name("complexes"))], "show", TRUE))
    found = world.value(binder.args[1])[0].total(total.text, *world.value(total.args[0]))
    if found != rational_value(value):
        raise Refuted(f"it comes to {found}")
    return Instance([], relation(total, "=", value))
