"""Working a question out, or running through its cases."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.rules.integers.unknowns import needs_bounds
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tools.notation import conjuncts
from got_tools.notation.binders import all_names, binder_of, free_names


def _evaluating(goal: Goal, seconds: float | None) -> Offer:
    has_cases = set(goal.names) - set(goal.definitions) or any(map(binder_of, goal.question.walk()))
    return Offer("Going through the cases" if has_cases else "Calculation", Evaluate(), seconds=seconds)


def _is_an_equation_to_solve(goal: Goal) -> bool:
    """The search may narrow a real unknown down by itself, and then there is no working to show."""
    sets = [part for part in goal.question.walk() if part.op == "where" and not goal.names]
    givens = [*goal.conditions, *(given for part in sets for arg in part.args for given in conjuncts(arg))]
    real = {g.args[0].text for g in givens if g.op == "in" and g.args[1].text in ("reals", "complexes")}
    equations = [given for given in givens if given.op == "=" and free_names(given) & real]
    has_a_value = any(a.op == "name" and not free_names(b) for g in equations for a, b in (g.args, g.args[::-1]))
    has_a_list = any(given.op == "or" or not free_names(given) or "roots" in all_names(given) for given in givens)
    return bool(equations) and not has_a_value and not has_a_list


@rule(50, "find", "show", "simplify")
def short_calculation(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not needs_bounds(goal) and not _is_an_equation_to_solve(
        goal
    ):  # Those have techniques of their own, which show the working.
        yield _evaluating(goal, 0.25)


@rule(900, "find", "show", "simplify")
def long_calculation(goal: Goal, solve: Solve) -> Iterator[Offer]:
    yield _evaluating(goal, None)
