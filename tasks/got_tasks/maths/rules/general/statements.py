"""Showing a statement, whatever it is about."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.syntax import has_values
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tools.notation import is_call


@rule(20, "show")
def normal_forms(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not has_values(goal.question):
        yield Offer("Simplifying", Compare(), seconds=1)


@rule(150, "show")
def taking_apart(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if goal.question.op == "and":
        yield Offer("Each part in turn", By("parts"))
    if goal.question.op == "for" or is_call(goal.question, "all"):
        yield Offer("An arbitrary member", By("generalising"))


@rule(700, "show")
def deciding(goal: Goal, solve: Solve) -> Iterator[Offer]:
    is_complex = any(part.text in ("complexes", "roots") for given in goal.givens for part in given.walk())
    for procedure in ("groebner", "reals") if is_complex else ("reals", "groebner"):
        yield Offer("Real arithmetic" if procedure == "reals" else "Elimination", Decide(procedure))
