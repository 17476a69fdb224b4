"""Theorems of counting."""

from got_tasks.maths.kernel.goals import Goal, goal_of
from got_tasks.maths.kernel.syntax import conjunction, declarations, functions_in, relation
from got_tasks.maths.kernel.theorems.schemas import schema
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tools.errors import Refuted
from got_tools.notation import Node, call, integer_value, is_call, name, number
from got_tools.notation.binders import free_names

_FINITE = "count(S) in integers; count(S) = count(members(S)); count(S) = n; k in integers; k >= 0"
schema("combinations", "S; n; k", _FINITE, "count(subsets(S, k)) = binomial(n, k)")
schema("arrangements", "S; n; k", f"{_FINITE}; k <= n", "count(permutations(S, k)) = factorial(n)/factorial(n - k)")
schema("product-rule", "S; n; k", _FINITE, "count(tuples(S, k)) = n^k")
schema(
    "inclusion-exclusion",
    "count({k in S : P(k) or Q(k)})",
    "count(S) in integers",
    "count({k in S : P(k) or Q(k)})"
    " = count({k in S : P(k)}) + count({k in S : Q(k)}) - count({k in S : P(k) and Q(k)})",
)
schema(
    "complement",
    "count({k in S : not P(k)})",
    "count(S) in integers; all(defined(not P(k)), k in S)",
    "count({k in S : not P(k)}) = count(S) - count({k in S : P(k)})",
)


@theorem("stars-and-bars", "count({(x, y, z) in tuples(integers, 3) : P}); n; a: P is x + y + z = n, with each >= a")
def stars_and_bars(goal: Goal, term: Node, total: Node, least: Node) -> Instance:
    if not is_call(term, "count") or term.args[0].op != "where":
        raise Refuted("count({x in S : P}) is needed")
    binder, *conditions = term.args[0].args
    unknowns, n, a = binder.args[0].args, integer_value(total), integer_value(least)
    if n is None or a is None or len(unknowns) < 2 or any(part.args for part in unknowns) or n < a * len(unknowns):
        raise Refuted("a tuple of names is needed, and whole numbers n and a that leave a solution")
    k = len(unknowns)
    if free_names(term) or functions_in(term):
        raise Refuted("the set may not depend on an unknown or a function")
    plain = [relation(part, op, side) for part in unknowns for op, side in (("in", name("integers")), (">=", least))]
    plain.append(relation(Node("add", unknowns), "=", total))
    stated = [*declarations(binder), *conditions]
    each_way = [goal_of(a, "show", conjunction(b)) for a, b in ((stated, plain), (plain, stated))]
    return Instance(each_way, relation(term, "=", call("binomial", number(n - a * k + k - 1), number(k - 1))))
