"""Working a question out, or running through its cases."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.rules.integers.unknowns import needs_bounds
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tools.notation.binders import binder_of


def _evaluating(goal: Goal, seconds: float | None) -> Offer:
    has_cases = set(goal.names) - set(goal.definitions) or any(map(binder_of, goal.question.walk()))
    return Offer("Going through the cases" if has_cases else "Calculation", Evaluate(), seconds=seconds)


@rule(50, "find", "show", "simplify")
def short_calculation(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not needs_bounds(goal):  # Those have techniques of their own, which show the working.
        yield _evaluating(goal, 0.25)


@rule(900, "find", "show", "simplify")
def long_calculation(goal: Goal, solve: Solve) -> Iterator[Offer]:
    yield _evaluating(goal, None)
