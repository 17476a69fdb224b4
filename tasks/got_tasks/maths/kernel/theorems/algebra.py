"""Theorems about equations."""

from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.moves.move import expect, must_follow
from got_tasks.maths.kernel.syntax import defined, functions_in, gap_of, relation
from got_tasks.maths.kernel.theorems.schemas import schema
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.spelling import quoted
from got_tasks.maths.theories import logic
from got_tasks.maths.theories.polynomials import Number, atoms, of
from got_tasks.maths.theories.roots import derived, value_at
from got_tasks.maths.theories.values import equal, scalar
from got_tools.errors import Refuted
from got_tools.notation import Node, call, conjuncts, is_call, name, number
from got_tools.notation.binders import all_names, binder_of, free_names, fresh, substitute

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


@theorem("symmetric", "TOTAL; VALUE: a sum, product or mean of a rational function over roots(P, x), from P alone")
def symmetric(goal: Goal, total: Node, value: Node) -> Instance:
    found, (claimed, _) = total_over_roots(goal, total), world_of(goal).value(value)
    expect(claimed is not None and equal(found, claimed) is True, f"it comes to {quoted(found)}")
    return Instance([defined(value)], relation(total, "=", value))


def roots_under(total: Node) -> Node | None:
    """Where it is a sum, product or mean over roots(P, x) or {x in complexes : P = 0}, the former."""
    if not is_call(total, "sum", "product", "mean") or len(total.args) != 1 + bool(binder_of(total)):
        return None
    domain = (binder_of(total) or total).args[-1]
    domain = domain.args[0] if is_call(domain, "simple") and domain.args[0].op == "where" else domain
    if domain.op == "where" and [part.op for part in domain.args] == ["in", "="]:
        (x, numbers), equation = domain.args[0].args, domain.args[1]
        return call("roots", gap_of(equation), x) if x.op == "name" and numbers == name("complexes") else None
    return domain if is_call(domain, "roots") else None


def total_over_roots(goal: Goal, total: Node) -> Number:
    """Its value in every solution."""
    listed, binder, x = roots_under(total), binder_of(total), name(fresh(all_names(total, *goal.givens)))
    if listed is None or (binder and binder.args[0].op != "name") or functions_in(total):
        raise Refuted("symmetric takes a sum, a product or a mean over roots(P, x)")
    world = world_of(goal.assuming(relation(x, "in", name("complexes"))))
    (roots, exist), [symbol] = world.value(listed), atoms(world.value(x)[0])
    expect(roots is not None, "the polynomial is undefined")
    term, needed = world.value(substitute(total.args[0], {binder.args[0].text: x}) if binder else x)
    if listed != (binder or total).args[-1]:  # A set has each root once, so P' may be zero at none.
        needed = logic.conjunction(
            [needed, logic.negation(logic.zero(value_at(derived(roots.polynomial), of(symbol))))]
        )
    found, guard = logic.attempt(roots.total, total.text, symbol, term, needed)
    expect(guard is not False, "the term is undefined at a root, or a root of the set is repeated")
    must_follow(goal, logic.conjunction([exist, guard]), "the leading coefficient or a denominator may be zero")
    return scalar(found)
