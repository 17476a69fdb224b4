"""The move that settles `factor P`: the claim multiplies out to P, and none of its factors splits."""

from got_tasks.polynomial.goals import free_names
from got_tasks.polynomial.moves.context import Context
from got_tasks.polynomial.moves.ring import Fraction, Ring
from got_tasks.polynomial.moves.solving import factors_of
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node, show


def require_factored(step: Context) -> None:
    if step.verb not in ("factor", "deflate") or step.goal.givens or not isinstance(step.claim, Node):
        raise Refuted(
            "a `factor` goal has no givens, and is settled by the move `factor` with the product as its claim"
        )
    ring = Ring(step.scope, free_names(step.goal.question) | free_names(step.claim))
    if rational_polynomial(ring, step.goal.question) != rational_polynomial(ring, step.claim):
        raise Refuted("the product does not multiply out to the polynomial")
    for base in filter(free_names, factors_of(step.claim)):
        content, parts = ring.lift(base).top.factor()
        if [count for _, count in parts] != [1] or abs(content) != 1:
            raise Refuted(f"`{show(base)}` can be factored further")


def rational_polynomial(ring: Ring, node: Node) -> Fraction:
    fraction = ring.lift(node)
    if ring.poles or len(ring.generators) > len(ring.unknowns):
        raise Undecided("only polynomials with rational coefficients are factored")
    return fraction
