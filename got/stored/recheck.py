"""Checks a saved result again from its problem text, with no search and no model."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from got.clock import SECONDS_WITHOUT_MODEL, Clock, check_clock
from got.dialogue.replies import shorten
from got.errors import Malformed, OutOfBudget, Unread
from got.extending.registry import find_task
from got.limits import MAX_CHARACTERS
from got.result import DerivedStep, Result
from got.routing.parts import joined_answer
from got.steps import Answer, Premise, Problem, Proposal, Step
from got.task import Task


class Finding(NamedTuple):
    outcome: Literal["holds", "holds if the reading is right", "could not be checked", "refuted"]
    reason: str = ""


class _Broken(Exception):
    pass


def check_result(saved: Mapping[str, Any], task: Task | None = None, *, trust_reading: bool = False) -> str | None:
    """Why the saved result is not shown to hold, or None if it is. A result without an answer claims only its steps."""
    finding = examine(saved, task)
    return None if is_accepted(finding, trust_reading=trust_reading) else finding.reason


def is_accepted(finding: Finding, *, trust_reading: bool) -> bool:
    return finding.outcome == "holds" or (trust_reading and finding.outcome == "holds if the reading is right")


def examine(saved: Mapping[str, Any], task: Task | None = None, seconds: float = SECONDS_WITHOUT_MODEL) -> Finding:
    try:
        result = Result.from_dict(saved)
        for step, stored in zip(result.steps, saved["steps"], strict=True):
            _require(
                stored.get("digest") == step.digest(result.problem), f"step {step.number} or the problem was altered"
            )
        _require(saved.get("telling", []) == result.saved_telling(), "the telling or the problem was altered")
        _require(saved.get("rests_on", [*result.rests_on]) == [*result.rests_on], "`rests_on` was altered")
        with Clock(seconds).running():
            return _examine_result(result, task, saved)
    except _Broken as error:
        return Finding("refuted", str(error))
    except Unread as error:
        return Finding("could not be checked", f"the problem cannot be read without a model: {error}")
    except (ValueError, OutOfBudget) as error:
        return Finding("could not be checked", str(error))


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise _Broken(otherwise)


def _examine_result(result: Result, task: Task | None, saved: Mapping[str, Any]) -> Finding:
    claims_answer = result.status not in ("unsolved", "error")
    claims_proof = result.status in ("proved", "impossible")
    _require(claims_answer or result.answer is None, f"it has an answer although its status is {result.status}")
    _require(not (claims_proof and result.translated), f"a model's reading cannot support the status {result.status}")
    if not result.steps and not claims_proof:
        return Finding("could not be checked", "it has no steps") if claims_answer else Finding("holds")
    if len(result.problem) > MAX_CHARACTERS:
        return Finding("could not be checked", f"its problem passes the limit of {MAX_CHARACTERS:,} characters")
    task = task or find_task(result.task or "")
    # Results that were saved without `rests_on` do not say who read the problem.
    own = _own_reading(task, result, result.translated or ("rests_on" not in saved and not claims_proof))
    stated = own if own and own.reading == result.reading else task.read(result.reading or "")
    is_own = own and sorted(own.goal.split("; ")) == sorted(stated.goal.split("; "))  # Givens may come in any order.
    problem = own if own and is_own else replace(stated, text=result.problem)
    is_released = "choice" not in saved and (is_own or not result.translated)  # Later results all have that key.
    if own and is_released and (finding := _examine_released(task, result, [own] if is_own else [own, stated])):
        return finding
    _require(is_own or own is None or result.translated, "the reading is not that of the problem")
    checked: list[Premise] = []
    doubts: list[str] = []
    for step in result.steps:
        check_clock()
        checked.append(_check_step(task, problem, step, checked, doubts))
    if claims_answer:
        answer = _answer_reached(task, problem, checked)
        _check_answer(answer, result)
        is_chosen = "choice" not in saved or result.choice == answer.choice
        _require(is_chosen, f"the steps do not lead to option {result.choice}")
    if is_own and not (result.rests_on or problem.parts or task.free_form or result.status == "impossible"):
        is_settled = checked[-1].goal == problem.goal
        is_impossible = is_settled and task.answer(problem, checked[-1].claim).finding == "impossible"
        _require(not is_impossible, f"the steps show that there is no answer, and the status is {result.status}")
    if doubts:
        return Finding("could not be checked", doubts[0])
    if is_own:
        return Finding("holds")
    return Finding("holds if the reading is right", f"a model read the problem as {shorten(problem.reading, 500)}")


def _own_reading(task: Task, result: Result, may_be_translated: bool) -> Problem | None:
    try:
        return task.read(result.problem)
    except Unread:
        if not may_be_translated:
            raise
        return None


def _examine_released(task: Task, result: Result, readings: list[Problem]) -> Finding | None:
    """A release may have stated the text otherwise. Then its reading and today's must both lead to the answer."""
    for problem in readings:
        verdict = task.check_released(problem, result)
        if verdict is None:
            return None
        _require(verdict.outcome != "reject", verdict.reason)
        if verdict.outcome != "accept":
            return Finding("could not be checked", verdict.reason)
    return Finding("holds")


def _answer_reached(task: Task, problem: Problem, checked: list[Premise]) -> Answer:
    if problem.parts:
        answers = [
            (label, _answer_reached(task, part, [step for step in checked if step.goal == part.goal]))
            for label, part in problem.parts
        ]
        return joined_answer(answers)
    _require(checked and checked[-1].goal == problem.goal, "the steps do not reach the problem's goal")
    return task.answer(problem, checked[-1].claim)


def _check_step(task: Task, problem: Problem, step: DerivedStep, earlier: list[Premise], doubts: list[str]) -> Premise:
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
    if verdict.outcome != "accept":
        doubts.append(f"the calculator cannot confirm {name}: {verdict.reason}")
    return Premise(goal, claim)


def _check_answer(answer: Answer, result: Result) -> None:
    _require(answer.finding != "ambiguous", "the steps show that there are several answers")
    wrong_status = "proved" if answer.finding == "impossible" else "impossible"
    _require(result.status != wrong_status, f"the steps do not support the status {result.status}")
    _require(result.answer == answer.value, f"the steps lead to {answer.value}, not to {result.answer}")
