"""Sets of solutions that depend on a letter, or that are spoken of as wholes."""

import math
from collections.abc import Iterator
from fractions import Fraction

from got_tasks.maths.kernel.goals import FORMS, Goal, goal_of
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.rules.equations.shapes import by_degree, equations_of
from got_tasks.maths.rules.evaluation.forms import shortest
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.theories import constants, elementary, integers, logic
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    atoms,
    factored,
    lowest,
    parts,
    raised,
    reciprocal,
)
from got_tasks.maths.theories.roots import eliminated
from got_tools.notation import Node, is_call
from got_tools.notation.binders import binder_of, free_names


@rule(500, "find", *FORMS, seconds=3)
def solutions_in_a_letter(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for part in goal.question.walk() if goal.letters else ():
        binder = (
            binder_of(part) if part.op == "where" and goal.needs(part) and goal.needs(part) <= goal.letters else None
        )
        if binder and binder.args[0].op == "name" and binder.args[0].text not in goal.names:
            opened = goal_of([*goal.givens, binder, *part.args[1:]], "find", binder.args[0], sorted(goal.letters))
            for equation in equations_of(opened)[:1]:
                [x] = equation.unknowns
                top: Number = equation.top
                while isinstance(top, Form) and (
                    roots := [a for a in atoms(top) if a.head == "root" and x in a.unknowns]
                ):
                    top = eliminated(top, max(roots, key=len))
                found = [root for factor, _ in factored(parts(top)[0])[1] for root in _roots(factor, x)]
                listed = [shortest(root) for root in found]
                kept = [root for root in listed if solve(goal.showing(relation(root, "in", part)), 0.5)]
                yield Offer("Solving for the unknown", Substitute((relation(part, "=", Node("set", tuple(kept))),)))


def _roots(polynomial: Form, x: Atom) -> list[Number]:
    found = by_degree(polynomial, x)
    a, b, c = (found.get(max(found) - k, 0) for k in range(3))
    if max(found) != 2:
        return [lowest(-b * reciprocal(a))] if max(found) == 1 else []
    gaps = _square_root(b * b - 4 * a * c, is_complex=x.kind == "complex")
    return [lowest((gap * side - b) * reciprocal(2 * a)) for gap in gaps for side in (-1, 1)]


def _square_root(value: Number, *, is_complex: bool) -> list[Number]:
    """Either one, so that a square factor comes out with no bars."""
    content, factors = factored(parts(value)[0])
    outside = math.prod((raised(factor, times // 2) for factor, times in factors), start=1)
    inside: Number = math.prod((factor for factor, times in factors if times % 2), start=content)
    if is_complex and (not constants.is_real(inside) or constants.signs(inside) >= {-1, 1}):
        whole = abs(content.numerator) * content.denominator
        square = math.prod(prime ** (times // 2) for prime, times in integers.factorisation(whole).items())
        scale = Fraction(square, content.denominator)
        return [outside * scale * elementary.principal_root(lowest(inside * scale**-2))]
    if not constants.is_real(inside):
        return []
    with logic.collecting():
        is_negative = constants.signs(inside) == {-1}
        return [outside * (constants.I * elementary.root(-inside, 2) if is_negative else elementary.root(inside, 2))]
    return []


@rule(151, "show")
def the_same_members(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if goal.question.op == "=" and {side.op for side in goal.question.args} == {"where", "set"}:
        yield Offer("Each set within the other", By("members", goal.question.args))


@rule(115, "find", *FORMS)
def no_repeated_root(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for node in (goal.question, *goal.conditions):
        for part in (part for part in node.walk() if is_call(part, "simple") and part.args[0].op == "where"):
            if free_names(part) <= set(goal.names):
                yield Offer("No root is repeated", Substitute((relation(part, "=", part.args[0]),)))
                return


@rule(15, "show")
def simple_roots(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if goal.question.op == "=" and is_call(goal.question.args[0], "simple"):
        yield Offer("No root is repeated", By("simple", goal.question.args[0].args))
