"""Constraints that the moves cannot prove alone, and leave to a goal of their own."""

from collections.abc import Iterator, Mapping

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import goal_of, show_goal
from got_tasks.recurrence.rules.values.offers import tried
from got_tasks.recurrence.terms.system import system_of


def constraints_first(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A given that follows from the other givens cannot contradict them."""
    problem = goal_of(goal)
    constraints = {law.node() for law in system_of(problem.givens).laws} & set(problem.givens)
    others = tuple(given for given in problem.givens if given not in constraints)
    premises = sorted((show_goal(others, constraint), "true") for constraint in constraints)
    for move in ("compute", "linear") if constraints else ():
        yield from tried("direct computation" if move == "compute" else "linear recurrence", goal, move, premises)
