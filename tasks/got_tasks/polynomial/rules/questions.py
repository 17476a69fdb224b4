"""Rules for questions about the solutions of an equation."""

from collections.abc import Iterator, Mapping

from got_tasks.offer import Offer
from got_tasks.polynomial.goals import (
    Goal,
    aggregate_of,
    all_of,
    bracket_of,
    goal_of,
    is_call,
    is_listing,
    outermost,
    solutions_of,
)
from got_tasks.polynomial.moves.context import Context
from got_tasks.polynomial.moves.counting import counted
from got_tasks.polynomial.moves.kernel import outcome
from got_tasks.polynomial.rules.claims import claim_text
from got_tools.notation import Node

_MOST_LISTED = 8


def confirm(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """What the problem asserts must be true before it can be dropped."""
    parsed = goal_of(goal)
    if parsed.assertions:
        needs = needs_of(parsed, all_of(parsed.assertions))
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


def count_roots(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Roots that are isolated can be counted. Used where there are too many to list in a derivation."""
    if is_call(goal_of(goal).question, "count"):
        step = Context(goal, "count roots", [])
        if counted(step)[0].integral.degree() > _MOST_LISTED:
            yield Offer("root isolation", "count roots", claim=claim_text(outcome(step)))


def evaluate(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A question about sets is answered from their members."""
    parsed = goal_of(goal)
    if bracket_of(parsed):
        yield Offer("sign change", "sign change", claim="true")
    has_values = any(is_call(node, "values") for node in parsed.question.walk())
    if parsed.givens == parsed.assumptions or (has_values and not is_call(parsed.question, "values")):
        yield Offer("evaluation", "evaluate", needs_of(parsed, parsed.question))


def needs_of(goal: Goal, node: Node) -> list[str]:
    """A sum, product or count may yield to Vieta's formulas, so it is a goal of its own unless it is this one."""
    needs = []
    for part in outermost(node):
        aggregate = aggregate_of(part)
        collection = aggregate.collection if aggregate else part
        solutions = solutions_of(collection.args[0] if is_call(collection, "simple") else collection)
        if is_call(collection, "values"):
            needs.append(goal._replace(verb="find", question=collection).text())
        elif solutions is None:
            needs += [need for member in collection.args for need in needs_of(goal, member)]
        elif aggregate and aggregate.kind in ("sum", "product", "count") and goal.asking(part) != goal.text():
            needs.append(goal.asking(part))
        else:
            needs.append(goal.asking(solutions.node()))
    return list(dict.fromkeys(needs))
