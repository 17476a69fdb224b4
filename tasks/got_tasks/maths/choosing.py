"""Which of a problem's options its answer is."""

from collections.abc import Sequence
from typing import NamedTuple

from got.steps import Answer, Problem
from got_tasks import marking
from got_tasks.maths.kernel.goals import parse_goal
from got_tasks.maths.paper import is_none_of_these, paper


class Choice(NamedTuple):
    letter: str | None
    remark: str = ""  # Why there is no letter.


def choose(problem: Problem, answer: Answer) -> Choice:
    """An option such as "none of these" is chosen only when each other option is known to differ."""
    options = paper(problem.text).options
    if not options or answer.finding == "ambiguous":
        return Choice(None)
    form = "factor" if parse_goal(problem.goal).verb == "factor" else ""
    others = [letter for letter, option in options if is_none_of_these(option)]
    verdicts = {
        letter: marking.same_answer(option, answer.value or "impossible", form)
        for letter, option in options
        if letter not in others
    }
    matching = [letter for letter, verdict in verdicts.items() if verdict]
    unread = [letter for letter, verdict in verdicts.items() if verdict is None]
    if len(matching) > 1:
        return Choice(None, f"Options {_named(matching)} all match the answer.")
    if matching:
        return Choice(matching[0])
    if unread:
        return Choice(None, f"No option was found to match: the answer could not be compared with {_named(unread)}.")
    return Choice(others[0]) if others else Choice(None, "No option matches the answer.")


def _named(letters: Sequence[str]) -> str:
    return ", ".join(f"({letter})" for letter in letters)
