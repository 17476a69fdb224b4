"""Questions whose parts need different techniques."""

from collections.abc import Iterator, Mapping

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import goal_of
from got_tasks.recurrence.terms.trees import bound_name, has_terms
from got_tools.notation import Node, is_call, is_term


def part_by_part(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """An expression has the value that the values of its parts give it."""
    problem = goal_of(goal)
    parts = list(dict.fromkeys(_parts(problem.question)))
    if len(parts) > 1 and not all(map(is_term, parts)):
        yield Offer("substitution", "compute", [problem._replace(question=part).text() for part in parts])


def _parts(node: Node) -> Iterator[Node]:
    if bound_name(node) or is_term(node) or (is_call(node, "mod", "cases") and has_terms(node)):
        yield node
    else:
        for arg in node.args:
            yield from _parts(arg)
