"""Marks anybody's work: an answer against a key, and the formulas of a written solution.

These functions run in the caller's process, and hand the mathematics to the calculator's workers.
"""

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
