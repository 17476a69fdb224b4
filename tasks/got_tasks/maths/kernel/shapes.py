"""Whether an answer has the form that `expand` or `factor` asks for."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import expect
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories.polynomials import Form, factored, parts, unknowns
from got_tasks.maths.theories.values import scalar
from got_tools.notation import Node, integer_value, show


def check_shape(goal: Goal, claim: Node) -> None:
    if goal.verb == "expand":
        summands = [list(_factors(term)) for term in (claim.args if claim.op == "add" else [claim])]
        is_flat = all(factor.op != "add" for factors in summands for factor in factors)
        top, bottom = parts(scalar(world_of(goal).value(claim)[0]))
        expect(is_flat and (len(bottom) > 1 or len(summands) <= max(len(top), 1)), "it is not multiplied out")
    for factor in _factors(claim) if goal.verb == "factor" else ():
        value = scalar(world_of(goal).value(factor)[0])
        if isinstance(value, Form) and unknowns(value):
            content, found = factored(value.top)
            is_prime = abs(content) == 1 and [times for _, times in found] == [1] and not any(value.bottom)
            expect(is_prime, f"{show(factor)[:80]} factors further")


def _factors(node: Node) -> Iterator[Node]:
    if node.op in ("mul", "neg", "div"):
        for arg in node.args:
            yield from _factors(arg)
    elif node.op == "pow" and integer_value(node.args[1]) is not None:
        yield from _factors(node.args[0])
    else:
        yield node
