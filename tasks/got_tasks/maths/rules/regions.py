"""Sets of real numbers as claims."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby

from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import conjunction, disjunction, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.logic import decided
from got_tasks.maths.theories.polynomials import Number, lowest
from got_tasks.maths.theories.values import ascending, contains, members, set_of
from got_tools.notation import Node, call, name
from got_tools.notation.binders import free_names


def between(low: Number | None, high: Number | None) -> Number:
    """A simple rational strictly between."""
    if low is None or high is None:
        return constants.floor(low) + 1 if low is not None else 0 if high is None else -constants.floor(-high) - 1
    scale = 1
    while constants.sign(high - (middle := Fraction(constants.floor(low * scale) + 1, scale))) <= 0:
        scale *= 2
    simplest: Number = lowest(middle)
    return simplest


def pieces(points: Sequence[Number], holds: Callable[[Number], bool], unknown: Node) -> list[Node] | None:
    """Where a condition holds that changes only at the ascending points: intervals and points. None if everywhere."""
    ends: list[Number | None] = [None, *points, None]
    cells = [
        holds(points[k // 2] if k % 2 else between(ends[k // 2], ends[k // 2 + 1])) for k in range(2 * len(points) + 1)
    ]
    if all(cells):
        return None
    found = []
    for is_inside, run in groupby(range(len(cells)), cells.__getitem__):
        first, *_, last = list(run) * 2
        if is_inside and first == last and first % 2:
            found.append(relation(unknown, "=", tidy(points[first // 2])))
        elif is_inside:
            low, high = ends[(first + 1) // 2], ends[last // 2 + 1]
            above = [] if low is None else [relation(tidy(low), "<=" if first % 2 else "<", unknown)]
            below = [] if high is None else [relation(unknown, "<=" if last % 2 else "<", tidy(high))]
            found.append(conjunction(above + below))
    return found


def region(found: list[Node] | None, unknown: Node) -> Node:
    if found is None:
        return name("reals")
    if all(piece.op == "=" for piece in found):
        return Node("set", tuple(piece.args[1] for piece in found))
    return Node("where", (relation(unknown, "in", name("reals")), disjunction(found)))


def joined_sets(claims: Sequence[Node]) -> Node:
    world = world_of(setting([]))
    union = world.value(call("union", *claims))[0]
    if all(claim.op == "set" for claim in claims):
        return tidy(union)
    ends = [end for claim in claims for end in (claim.args if claim.op == "set" else _ends(claim))]
    points = ascending(members(set_of(world.value(end)[0] for end in ends)))
    return region(pieces(points, lambda value: decided(contains(union, value)), name("x")), name("x"))


def _ends(claim: Node) -> list[Node]:
    links = [part for part in claim.walk() if part.op in ("<", "<=", ">", ">=", "=", "!=")]
    return [side for link in links for side in link.args if not free_names(side)]
