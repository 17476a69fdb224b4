"""Working terms out one after another."""

from collections.abc import Iterator, Mapping

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import goal_of
from got_tasks.recurrence.rules.values.offers import NEAR, asked, offer_of, tried
from got_tasks.recurrence.terms.trees import SEARCHES, extent
from got_tools.notation import Node, is_call, name, number


def first_terms(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """a(1), a(2), ... up to a term that is near."""
    question = asked(goal)
    if extent(question) <= NEAR and not any(map(_is_open_ended, question.walk())):
        yield from tried("direct computation", goal, "compute")


def _is_open_ended(node: Node) -> bool:
    return node == name("oo") or node.op == "where" or is_call(node, "limit", "the", *SEARCHES)


def short_search(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The first n with a property is found by going through the terms."""
    problem = goal_of(goal)
    searches = [node for node in problem.question.walk() if is_call(node, "least") and len(node.args) == 2]
    nearby = {node: Node("call", (node.args[0], _near(*node.args)), "least") for node in searches}
    trial = problem._replace(question=problem.question.replace(nearby)).text()
    if searches and any(offer.claim != "impossible" for offer in tried("", trial, "compute")):
        yield from tried("direct search", goal, "compute")


def _near(variable: Node, condition: Node) -> Node:
    return Node("and", (condition, Node("<=", (variable, number(NEAR)))))


def term_by_term(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """a(1), a(2), ... however far it is, when nothing shorter is found. A limit that it meets is reported."""
    yield offer_of("direct computation", goal, "compute")


def estimation(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A floor or a comparison needs only bounds on the terms."""
    if any(is_call(node, "floor", "ceil", *SEARCHES) for node in goal_of(goal).question.walk()):
        yield from tried("estimation", goal, "estimate")
