"""Checks a saved result again from its problem text, with no search and no model."""

from collections.abc import Mapping
from typing import Any

from got.errors import Malformed, Unread
from got.extending.registry import find_task
from got.result import DerivedStep, Result
from got.routing.parts import joined_answer
from got.steps import Answer, Premise, Problem, Proposal, Step
from got.task import Task


class _Broken(Exception):
    pass


def check_result(saved: Mapping[str, Any], task: Task | None = None) -> str | None:
    """Why the saved result does not hold, or None if it does. A result without an answer claims only its steps."""
    try:
        result = Result.from_dict(saved)
        for step, stored in zip(result.steps, saved["steps"], strict=True):
            _require(
                stored.get("digest") == step.digest(result.problem), f"step {step.number} or the problem was altered"
            )
        _require(saved.get("telling", []) == result.saved_telling(), "the telling or the problem was altered")
        _check_result(result, task, has_choice="choice" in saved)
    except Unread as error:
        return f"the problem cannot be read without a model: {error}"
    except (_Broken, ValueError) as error:
        return str(error)
    return None


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise _Broken(otherwise)


def _check_result(result: Result, task: Task | None, *, has_choice: bool) -> None:
    claims_answer = result.status not in ("unsolved", "error")
    _require(claims_answer or result.answer is None, f"it has an answer although its status is {result.status}")
    if not claims_answer and not result.steps:
        return
    task = task or find_task(result.task or "")
    problem = task.read(result.problem)
    _require(task.read(result.reading or "").goal == problem.goal, "the reading is not that of the problem")
    checked: list[Premise] = []
    for step in result.steps:
        checked.append(_check_step(task, problem, step, checked))
    if claims_answer:
        answer = _answer_reached(task, problem, checked)
        _check_answer(answer, result)
        _require(not has_choice or result.choice == answer.choice, f"the steps do not lead to option {result.choice}")


def _answer_reached(task: Task, problem: Problem, checked: list[Premise]) -> Answer:
    if problem.parts:
        answers = [
            (label, _answer_reached(task, part, [step for step in checked if step.goal == part.goal]))
            for label, part in problem.parts
        ]
        return joined_answer(answers)
    _require(checked and checked[-1].goal == problem.goal, "the steps do not reach the problem's goal")
    return task.answer(problem, checked[-1].claim)


def _check_step(task: Task, problem: Problem, step: DerivedStep, earlier: list[Premise]) -> Premise:
    name = f"step {len(earlier) + 1}"
    _require(step.number == len(earlier) + 1, f"{name} is missing or out of order")
    _require(all(1 <= number < step.number for number in step.premises), f"{name} rests on no earlier step")
    premises = tuple(earlier[number - 1] for number in step.premises)
    try:
        goal = task.key(problem, step.goal)
        admitted = task.admit(problem, goal, Proposal(step.move, tuple(p.goal for p in premises), step.claim))
        claim = task.admit_claim(problem, goal, step.claim)
    except Malformed as error:
        raise _Broken(f"{name} is malformed: {error}") from None
    _require(admitted.premises == tuple(p.goal for p in premises), f"{name} does not rest on what its move needs")
    verdict = task.check(problem, Step(goal, admitted.move, premises, claim))
    _require(verdict.outcome != "reject", f"{name} is refuted: {verdict.reason}")
    _require(verdict.outcome == "accept", f"the calculator cannot confirm {name}: {verdict.reason}")
    return Premise(goal, claim)


def _check_answer(answer: Answer, result: Result) -> None:
    _require(answer.finding != "ambiguous", "the steps show that there are several answers")
    wrong_status = "proved" if answer.finding == "impossible" else "impossible"
    _require(result.status != wrong_status, f"the steps do not support the status {result.status}")
    _require(result.answer == answer.value, f"the steps lead to {answer.value}, not to {result.answer}")
