"""Sets of real numbers as claims."""

from collections.abc import Sequence

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import disjunction, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.tidying import tidy
from got_tools.notation import Node, call, name
from got_tools.notation.binders import substitute


def joined_sets(claims: Sequence[Node]) -> Node:
    if all(claim.op == "set" for claim in claims):
        return tidy(world_of(setting([])).value(call("union", *claims))[0])
    x, parts = name("x"), []
    for claim in claims:
        if claim.op == "name":
            return claim
        is_list = claim.op == "set"
        parts += [relation(x, "=", member) for member in claim.args] if is_list else []
        parts += [] if is_list else [substitute(claim.args[1], {claim.args[0].args[0].text: x})]
    return Node("where", (relation(x, "in", name("reals")), disjunction(parts)))
