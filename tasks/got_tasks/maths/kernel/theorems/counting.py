"""Theorems of counting."""

from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.syntax import conjunction, declarations, defined, functions_in, relation
from got_tasks.maths.kernel.theorems.table import Instance, schema, theorem
from got_tools.errors import Refuted
from got_tools.notation import Node, call, integer_value, is_call, name, number
from got_tools.notation.binders import binder_of, free_names

_FINITE = "count(S) in integers; count(S) = count(members(S)); count(S) = n; k in integers; k >= 0"
schema("combinations", "S n k", _FINITE, "count(subsets(S, k)) = binomial(n, k)")
schema("arrangements", "S n k", f"{_FINITE}; k <= n", "count(permutations(S, k)) = factorial(n)/factorial(n - k)")
schema("product-rule", "S n k", _FINITE, "count(tuples(S, k)) = n^k")


def _counted(term: Node) -> tuple[Node, Node]:
    """The binder and the condition of `count({x in S : P})`."""
    if not is_call(term, "count") or term.args[0].op != "where" or not (binder := binder_of(term.args[0])):
        raise Refuted("count({x in S : P}) is needed")
    return binder, conjunction(term.args[0].args[1:])


def _count(binder: Node, condition: Node) -> Node:
    return call("count", Node("where", (binder, condition)))


def _is_finite(collection: Node) -> Node:
    return relation(call("count", collection), "in", name("integers"))


@theorem("inclusion-exclusion", "count({x in S : P or Q}): those with P, and those with Q, less those with both")
def inclusion_exclusion(goal: Goal, term: Node) -> Instance:
    binder, condition = _counted(term)
    if condition.op != "or" or len(condition.args) != 2:
        raise Refuted("the condition must be P or Q")
    first, second, both = (_count(binder, part) for part in (*condition.args, conjunction(condition.args)))
    return Instance(
        [_is_finite(binder.args[1])], relation(term, "=", Node("add", (first, second, Node("neg", (both,)))))
    )


@theorem("complement", "count({x in S : not P}): all of S, less those with P")
def complement(goal: Goal, term: Node) -> Instance:
    binder, condition = _counted(term)
    if condition.op != "not":
        raise Refuted("the condition must be not P")
    rest = Node("add", (call("count", binder.args[1]), Node("neg", (_count(binder, condition.args[0]),))))
    return Instance([_is_finite(binder.args[1]), call("all", defined(condition), binder)], relation(term, "=", rest))


@theorem("stars-and-bars", "count({(x, y, z) in tuples(integers, 3) : P}); n; a: P is x + y + z = n, with each >= a")
def stars_and_bars(goal: Goal, term: Node, total: Node, least: Node) -> Instance:
    binder, condition = _counted(term)
    unknowns, n, a = binder.args[0].args, integer_value(total), integer_value(least)
    if n is None or a is None or len(unknowns) < 2 or any(part.args for part in unknowns) or n < a * len(unknowns):
        raise Refuted("a tuple of names is needed, and whole numbers n and a that leave a solution")
    k = len(unknowns)
    if free_names(term) or functions_in(term):
        raise Refuted("the set may not depend on an unknown or a function")
    plain = [relation(part, op, side) for part in unknowns for op, side in (("in", name("integers")), (">=", least))]
    plain.append(relation(Node("add", unknowns), "=", total))
    stated = [*declarations(binder), condition]
    each_way = [goal_of(a, "show", conjunction(b)) for a, b in ((stated, plain), (plain, stated))]
    return Instance(each_way, relation(term, "=", call("binomial", number(n - a * k + k - 1), number(k - 1))))
