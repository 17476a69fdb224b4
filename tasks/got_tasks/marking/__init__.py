"""Marks anybody's work: an answer against a key, and the formulas of a written solution.

These functions run in the caller's process, and hand the mathematics to the calculator's workers.
"""

from collections.abc import Sequence

from got.steps import Verdict
from got_tasks.algebra_task import in_worker
from got_tools.errors import CalculatorError


def grade(answer: str, key: str, form: str = "") -> Verdict:
    """Either may be a whole reply, whose final answer is then found."""
    try:
        return Verdict(*in_worker(f"{__name__}.comparing:grade", answer, key, form))
    except CalculatorError as error:
        return Verdict("undecided", str(error))


def same_answer(answer: str, key: str, form: str = "") -> bool | None:
    return {"accept": True, "reject": False}.get(grade(answer, key, form).outcome)


def claims(answer: str, goal: str) -> list[str]:
    """What the answer may mean as a claim for a goal, in the formal language. Empty if that is not certain."""
    try:
        return list(in_worker(f"{__name__}.claiming:claims", answer, goal))
    except CalculatorError:
        return []


def screen(problem: str, steps: Sequence[str]) -> list[Verdict]:
    """If the algebra passes a limit, the arithmetic is still checked."""
    for with_letters in (True, False):
        try:
            return [Verdict(*row) for row in in_worker(f"{__name__}.screening:screen", problem, steps, with_letters)]
        except CalculatorError as error:
            failure = Verdict("undecided", str(error))
    return [failure] * len(steps)
