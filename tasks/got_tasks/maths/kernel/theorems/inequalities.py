"""The classical inequalities."""

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.kernel.theorems.schemas import schema
from got_tasks.maths.kernel.theorems.table import Instance, theorem
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories.values import scalar
from got_tools.errors import Refuted
from got_tools.notation import Node, call, name, number


@theorem("am-gm", "a; b; ...: if none is negative, their sum is at least n times the nth root of their product")
def means(goal: Goal, first: Node, second: Node, *rest: Node) -> Instance:
    terms = (first, second, *rest)
    for term in terms:
        scalar(world_of(goal).value(term)[0])  # oo is not negative either.
    mean = call("root", Node("mul", terms), number(len(terms))) if rest else call("sqrt", Node("mul", terms))
    bound = relation(Node("add", terms), ">=", Node("mul", (number(len(terms)), mean)))
    return Instance([relation(term, ">=", number(0)) for term in terms], bound)


@theorem("cauchy-schwarz", "(a, b, ...); (x, y, ...): (a*x + b*y + ...)^2 <= (a^2 + b^2 + ...)*(x^2 + y^2 + ...)")
def cauchy_schwarz(goal: Goal, u: Node, v: Node) -> Instance:
    if u.op != "tuple" or v.op != "tuple" or not len(u.args) == len(v.args) > 1:
        raise Refuted("cauchy-schwarz takes two tuples of one length")
    products = Node("add", tuple(Node("mul", pair) for pair in zip(u.args, v.args, strict=True)))
    sizes = tuple(Node("add", tuple(Node("pow", (part, number(2))) for part in w.args)) for w in (u, v))
    bound = relation(Node("pow", (products, number(2))), "<=", Node("mul", sizes))
    return Instance([relation(part, "in", name("reals")) for part in (*u.args, *v.args)], bound)


schema("triangle", "u; v", "u in complexes; v in complexes", "abs(u + v) <= abs(u) + abs(v)")
schema("monotonicity", "a; u; v", "a > 1; u <= v; a in reals; u in reals; v in reals", "a^u <= a^v")
