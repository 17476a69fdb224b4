"""Simplifying, expanding and factoring an expression."""

from collections.abc import Iterator
from fractions import Fraction

from got_tasks.maths.kernel.claims import flaw_in
from got_tasks.maths.kernel.goals import FORMS, Goal
from got_tasks.maths.kernel.moves.rewrite import Chain
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories.polynomials import Form, Number, Polynomial, factored, parts, unknowns
from got_tasks.maths.theories.values import Listed, Value
from got_tools.notation import Node, number, show


def product_of_factors(value: Number) -> Node:
    (content, above), (scale, below) = map(_factors, parts(value))
    content = content / scale if scale != 1 else content
    above = [number(abs(content.numerator))] * (abs(content.numerator) != 1 or not above) + above
    below = [number(content.denominator)] * (content.denominator != 1) + below
    top, bottom = (Node("mul", tuple(side)) if len(side) > 1 else side[0] for side in (above, below or [number(1)]))
    product = Node("div", (top, bottom)) if below else top
    return Node("neg", (product,)) if content < 0 else product


def _factors(polynomial: Polynomial) -> tuple[Fraction, list[Node]]:
    content, factors = factored(polynomial)
    trees = []
    for factor, times in sorted(factors, key=lambda pair: (len(pair[0].top), show(spelled(pair[0])))):
        if spelled(factor).op == "add" and spelled(factor).args[0].op == "neg":
            factor, content = -factor, content * (-1) ** times
        trees.append(spelled(factor) if times == 1 else Node("pow", (spelled(factor), number(times))))
    return Fraction(content), trees


def shortest(value: Value) -> Node:
    if isinstance(value, Listed) and unknowns(value.listed):
        return Node("set", tuple(map(shortest, value.listed)))
    plain = tidy(value)
    is_quotient = isinstance(value, Form) and any(value.bottom)
    return min(plain, product_of_factors(value), key=lambda node: len(show(node))) if is_quotient else plain


@rule(160, "find", *FORMS)
def normal_form(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Multiply out and collect like terms, or take out the factors."""
    if goal.verb == "find" and not goal.needs(goal.question) and not goal.letters:
        return
    value, defined = world_of(goal).value(goal.question)
    if defined is False:
        return
    answer = (
        product_of_factors(value)
        if goal.verb == "factor"
        else tidy(value)
        if goal.verb == "expand"
        else shortest(value)
    )
    if not flaw_in(answer, goal):
        technique = {"factor": "Factoring", "expand": "Multiplying out"}.get(goal.verb, "Simplifying")
        yield Offer(technique, Chain((goal.question, answer)))
