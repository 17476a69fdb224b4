"""Grades a result with its task's grader, which the search never calls."""

from contextlib import suppress
from typing import Any

from got.errors import Unread
from got.extending.grading import Graded
from got.extending.registry import find_task
from got.lab.plan import NOT_GIVEN, SOLVABLE
from got.lab.records import Outcome
from got.methods import step_quality
from got.methods.answers import IMPOSSIBLE
from got.result import Result
from got.steps import Problem

_OUTCOMES: dict[bool | None, Outcome] = {True: "right", False: "wrong", None: "ungraded"}


def mark(result: Result, expected: str | None) -> dict[str, Any]:
    """The fields of a record that tell how it went."""
    told = {"status": result.status, "answer": result.answer, "reason": result.reason}
    if result.status == "error" or result.task is None:
        return told | {"outcome": "unread" if result.status == "error" else "unsolved"}
    answer = "" if result.status == "unsolved" else result.answer or IMPOSSIBLE
    candidates = result.candidates or (answer,)
    problem = problem_of(result) if any(candidates) or answer else None
    grades = {text: is_right(problem, text, expected) for text in {answer, *candidates} if problem and text}
    return told | {
        "outcome": _OUTCOMES[grades[answer]] if answer else "unsolved",
        "success_rate": sum(grades.get(text) is True for text in candidates) / len(candidates),
        "quality": _quality(result),
    }


def _quality(result: Result) -> tuple[tuple[int, int], ...]:
    with suppress(ValueError):  # The task has no oracle for forward steps.
        return tuple((depth.viable, depth.proposed) for depth in step_quality(result))
    return ()


def problem_of(result: Result) -> Problem:
    """From the text itself where the task can read it, so that no model's translation enters the grading."""
    assert result.task and result.reading
    with suppress(Unread):
        return find_task(result.task).read(result.problem)
    return find_task(result.task).read(result.reading)


def is_right(problem: Problem, answer: str, expected: str | None) -> bool | None:
    if answer == IMPOSSIBLE and expected in (None, NOT_GIVEN, SOLVABLE):
        return None if expected == NOT_GIVEN else expected is None
    task = find_task(problem.task)
    if not isinstance(task, Graded):
        return True if expected and answer.split() == expected.split() else None
    grade = task.is_right(problem, answer, expected)
    if grade is None and answer == IMPOSSIBLE and expected and task.same_answer(problem, expected, expected):
        return False  # The grader can read the expected answer, so there is one.
    return grade
