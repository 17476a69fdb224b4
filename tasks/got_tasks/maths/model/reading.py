"""A model's reading of a problem, and what the calculator has against it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from got.errors import Unread
from got.steps import Problem
from got_tasks.algebra_task import in_worker
from got_tasks.maths.kernel.claims import FINDINGS, flaw_in, parse_claim
from got_tasks.maths.kernel.goals import Goal, parse_goal
from got_tasks.maths.kernel.syntax import TRUE
from got_tasks.maths.model.respelling import respelled
from got_tasks.maths.telling.describe import with_decimals
from got_tools.errors import CalculatorError
from got_tools.notation import Node, name, show
from got_tools.notation.binders import free_names, substitute

_RULES = "got_tasks.maths.rules"
_STATES_THE_ANSWER = "it only states an answer, and leaves the calculator nothing to work out from the givens"


def read_reading(reading: str, text: str, read_formal: Callable[[str], Problem]) -> tuple[Problem, str]:
    """The problem, and a sentence on the names that were changed."""
    formal, letters = respelled(reading)
    problem = read_formal(formal)
    if _states_the_answer(goal := parse_goal(problem.goal)) or _is_foreign_arithmetic(goal, formal, text):
        raise Unread(_STATES_THE_ANSWER)
    legend = ", ".join(f"`{letter}` for {word}" for word, letter in letters.items() if not word[1:].isdigit())
    return replace(problem, reading=with_decimals(problem.goal, formal)), f"Write {legend}." * bool(legend)


def foreseen(goal: str) -> str | None:
    """The claim that the rules come to."""
    with suppress(CalculatorError):
        for *_, claim in in_worker(f"{_RULES}.planning:plan", goal, "")["steps"]:
            return str(claim)
    return None


def _states_the_answer(goal: Goal) -> bool:
    question = _with_given_values(goal)
    if goal.verb == "show":
        return question == TRUE or (question.op == "=" and question.args[0] == question.args[1])
    if goal.verb != "find" or flaw_in(question, goal):
        return False
    if question.op == "div" and question.args[0].op == "number" and question.args[1].text.rstrip("0") == "1":
        return True  # A decimal.
    try:
        closed = replace(goal, givens=tuple(g for g in goal.givens if free_names(g) <= goal.letters), question=question)
        worked = parse_claim(in_worker(f"{_RULES}.concluding:conclude", closed.text, "evaluate", ()))
    except CalculatorError:
        return False
    return worked not in FINDINGS and _pieces(worked) == _pieces(question)


def _is_foreign_arithmetic(goal: Goal, formal: str, text: str) -> bool:
    """Such as `40 + 2`, on none of the problem's numbers: the answer was worked out elsewhere."""
    is_plain = all(part.op in ("number", "add", "neg", "mul", "div") for part in _with_given_values(goal).walk())
    given = set(re.findall(r"\d+", text + " " + re.sub(r"(?<=\d)\{?,\}?(?:\\!)?(?=\d{3})", "", text)))
    return is_plain and bool(given) and given.isdisjoint(re.findall(r"\d+", formal))


def _with_given_values(goal: Goal) -> Node:
    """The question, with each name that a given simply sets."""
    equations = [given.args for given in goal.givens if given.op == "=" and given.args[0].op == "name"]
    values = {left.text: right for left, right in equations if not free_names(right)}
    question = goal.question
    if question == name(question.text):
        question = goal.definitions.get(question.text, question)
    return substitute(question, values)


def _pieces(node: Node) -> list[str]:
    """What a value is written with, in any order."""
    return sorted(show(part) if not part.args else part.text for part in node.walk() if part.text)
