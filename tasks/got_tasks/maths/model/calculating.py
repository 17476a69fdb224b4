"""A model's requests to the calculator. The kernel works out what has no letter, so its meanings are the language's."""

from collections.abc import Callable

from got.clock import check_clock
from got.errors import Unread
from got.steps import Problem
from got_tasks.algebra_task import in_worker
from got_tasks.maths.kernel.goals import parse_goal
from got_tasks.maths.model.reading import foreseen
from got_tools import requests
from got_tools.errors import CalculatorError
from got_tools.notation import Node, is_call

_LONGEST_REPLY = 2000


def calculate(request: str, read_formal: Callable[[str], Problem], *, solvers: bool) -> str:
    verb, _, rest = request.strip().strip("`").partition(" ")
    formula, _, values = rest.partition(" at ")
    goal = _closed(formula, values, read_formal) if verb.lower() == "evaluate" else None
    if goal is None:
        return requests.answer(request, solvers=solvers, watch=check_clock)
    if not solvers and any(map(_is_solving, parse_goal(goal).question.walk())):
        return "Not available: it would solve the problem"
    try:
        value = (solvers and foreseen(goal)) or in_worker(
            "got_tasks.maths.rules.concluding:conclude", goal, "evaluate", ()
        )
    except CalculatorError as error:
        return f"Error: {error}"
    return str(value) if len(value) <= _LONGEST_REPLY else f"Error: the result has {len(value):,} characters"


def _closed(formula: str, values: str, read_formal: Callable[[str], Problem]) -> str | None:
    """The goal of finding the value, if the formula has no letter but those that are given one."""
    try:
        goal = parse_goal(read_formal(f"{values}; find {formula}".lstrip("; ")).goal)
    except Unread:
        return None
    return None if goal.domains or len(goal.givens) > len(goal.definitions) else goal.text


def _is_solving(node: Node) -> bool:
    return node.op == "where" or node.text == "oo" or is_call(node, "roots", "CRootOf", "limit")
