"""Rules for questions about the solutions of an equation."""

from collections.abc import Iterator, Mapping

from got_tasks.offer import Offer
from got_tasks.polynomial.goals import (
    Goal,
    aggregate_of,
    bracket_of,
    goal_of,
    is_call,
    is_listing,
    outermost,
    solutions_of,
)
from got_tasks.polynomial.moves.context import Context
from got_tasks.polynomial.moves.kernel import outcome
from got_tasks.polynomial.rules.claims import claim_text
from got_tools.notation import Node


def confirm(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """What the problem asserts must be true before it can be dropped."""
    parsed = goal_of(goal)
    if parsed.assertions:
        parts = [part for given in parsed.assertions for part in outermost(given)]
        needs = list(
            dict.fromkeys(parsed.asking(part) if aggregate_of(part) else members_goal(parsed, part) for part in parts)
        )
        rest = parsed._replace(givens=tuple(given for given in parsed.givens if given not in parsed.assertions))
        yield Offer("checking the statement", "confirm", list(dict.fromkeys([*needs, rest.text()])))
        yield Offer("checking the statement", "confirm", needs)


def vieta(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The elementary symmetric functions of the roots are the coefficients, up to sign, and give all the others."""
    parsed = goal_of(goal)
    if aggregate_of(parsed.question) or any(map(is_listing, parsed.givens)):
        yield Offer("Vieta's formulas", "vieta", claim=claim_text(outcome(Context(goal, "vieta", []))))


def descartes(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The positive roots are as many as the changes of sign among the coefficients, or fewer by an even number."""
    if is_call(goal_of(goal).question, "count"):
        yield Offer("Descartes' rule of signs", "descartes", claim=claim_text(outcome(Context(goal, "descartes", []))))


def evaluate(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A question about sets is answered from their members."""
    parsed = goal_of(goal)
    if bracket_of(parsed):
        yield Offer("sign change", "sign change", claim="true")
    parts = list(outermost(parsed.question))
    has_values = any(is_call(node, "values") for node in parsed.question.walk())
    if parsed.givens == parsed.assumptions or (has_values and not is_call(parsed.question, "values")):
        needs = [need_for(parsed, part) if part != parsed.question else members_goal(parsed, part) for part in parts]
        yield Offer("evaluation", "evaluate", list(dict.fromkeys(filter(None, needs))))


def need_for(goal: Goal, part: Node) -> str:
    """A sum or product may yield to Vieta's formulas, so it is a goal of its own."""
    aggregate = aggregate_of(part)
    if aggregate and aggregate.kind in ("sum", "product", "count") and not is_call(aggregate.collection, "values"):
        return goal.asking(part)
    return members_goal(goal, part)


def members_goal(goal: Goal, part: Node) -> str:
    """The goal that finds the members of a collection, or of an aggregate's. A listed set needs none."""
    aggregate = aggregate_of(part)
    collection = aggregate.collection if aggregate else part
    if is_call(collection, "values"):
        return goal._replace(verb="find", question=collection).text()
    solutions = solutions_of(collection.args[0] if is_call(collection, "simple") else collection)
    return goal.asking(solutions.node()) if solutions else ""
