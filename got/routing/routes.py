"""A text takes the first of three routes that is open: a built-in reader, a model's translation, or prose."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from langchain_core.runnables import RunnableConfig

from got.calling.stage import Stage, announce
from got.clock import check_clock
from got.errors import OutOfBudget, Unread
from got.extending.registry import find_task, installed_tasks
from got.models.door import Door
from got.result import STATING, Paragraph, Result
from got.routing.parts import joined_result, paragraphs
from got.routing.reading import Input, problem_text, read, refusal
from got.routing.session import Session, Trust
from got.routing.translation import ON_READING, translate
from got.search.lenses import Lens
from got.steps import Problem
from got.task import Task


class Routed(Protocol):
    """What the routes need of a method. `Method` describes each."""

    task: str | Task | None
    calculator: bool
    translate: bool
    fallback: bool

    def solve(self, session: Session, config: RunnableConfig) -> Result: ...

    def reading_lenses(self) -> tuple[Lens, ...]: ...

    def tries_readings(self) -> bool: ...

    def obstacle_to_prose(self) -> str | None: ...


class Routes:
    """One problem's way through a method. All routes share the door, and so the budget."""

    def __init__(self, method: Routed, door: Door) -> None:
        self._method = method
        self._door = door

    def answer(self, given: Input, config: RunnableConfig) -> Result:
        text = ""
        try:
            text = problem_text(given)
            session = Stage("read", self._read).invoke(text, config)
            if session.problem.parts:
                return joined_result(session, [self._part(session, part, config) for _, part in session.problem.parts])
            result = self._solve(session, config)
        except Unread as error:
            return Result(text, "error", reason=refusal(error, text, has_model=self._door.has_proposer))
        except OutOfBudget as error:
            return Result(text, "unsolved", reason=str(error))
        return self._fall_back(session, result, config) if self._should_fall_back(session, result) else result

    def _part(self, whole: Session, part: Problem, config: RunnableConfig) -> Result:
        session = replace(whole, problem=part)
        try:
            return self._solve(session, config)
        except OutOfBudget as error:
            return session.unsolved(str(error))

    def _read(self, text: str, config: RunnableConfig) -> Session:
        try:
            task, problem = read(text, self._tasks())
        except Unread as unread:
            if unread.final or not self._door.has_proposer:
                raise
            return self._read_with_model(text, unread, config)
        return Session(task, problem, self._door, self._method.calculator, "inspected" if task.free_form else "proved")

    def _read_with_model(self, text: str, unread: Unread, config: RunnableConfig) -> Session:
        if tasks := [task for task in self._tasks() if task.notation and self._method.translate]:
            lenses = self._method.reading_lenses()
            on_reading = config.get("configurable", {}).get(ON_READING)
            tries, at_once = self._method.tries_readings(), self._door.inspects_at_once
            translation = translate(text, tasks, lenses, on_reading, tries=tries, at_once=at_once)
            [outcome] = self._door.talk([translation], config)
            if outcome is None:
                raise OutOfBudget(f"the problem was still being translated when {self._door.spent}")
            if not isinstance(outcome, str):
                task, problem, argument, _ = outcome
                announce("translation", config, task=task.name, reading=problem.reading)
                trust: Trust = "inspected" if lenses else "unchecked"
                return Session(task, problem, self._door, self._method.calculator, trust, True, argument)
            unread = Unread(f"{unread}; the model could not translate it: {outcome}")
        if session := self._in_prose(text):
            return session
        raise unread

    def _tasks(self) -> Iterator[Task]:
        pinned = self._method.task
        if pinned is None:
            return (task for task in installed_tasks() if not task.free_form)
        return iter([find_task(pinned) if isinstance(pinned, str) else pinned])

    def _in_prose(self, text: str) -> Session | None:
        tasks = [task for task in installed_tasks() if task.free_form] if self._method.task is None else []
        return Session(*read(text, tasks), self._door, self._method.calculator, "inspected") if tasks else None

    def _solve(self, session: Session, config: RunnableConfig) -> Result:
        if session.task.free_form and (obstacle := self._method.obstacle_to_prose()):
            return session.unsolved(obstacle)
        result = replace(self._method.solve(session, config), translated=session.translated)
        if session.argument and result.steps:
            result = replace(result, telling=(Paragraph(STATING, session.argument), *paragraphs(result)))
        # Whatever the method says, a result is no stronger than the reading it started from.
        if session.reading != "proved" and result.status in ("proved", "impossible", "inspected"):
            return replace(result, status=session.reading)
        return result

    def _should_fall_back(self, session: Session, result: Result) -> bool:
        # A goal can be settled and yet unsolved: the givens allow several answers.
        is_open = result.status == "unsolved" and all(step.goal != session.problem.goal for step in result.steps)
        can_ask = self._door.has_proposer and not self._door.spent and not self._method.obstacle_to_prose()
        return self._method.fallback and is_open and can_ask and not session.task.free_form

    def _fall_back(self, formal: Session, unsolved: Result, config: RunnableConfig) -> Result:
        """In further rounds, on the same clock and budget. If prose fails too, the formal result is kept."""
        try:
            check_clock()
            session = self._in_prose(formal.problem.text)
            if session is None:
                return unsolved
            announce("fallback", config, task=session.task.name, reason=unsolved.reason)
            result = self._solve(replace(session, earlier=unsolved), config)
            failure = result.reason if result.status == "unsolved" else _objection(formal, result)
        except OutOfBudget as error:
            failure = str(error)
        if failure is None:
            return result
        if failure in (unsolved.reason or ""):
            return unsolved
        return replace(unsolved, reason=f"{unsolved.reason}; in prose, {failure}")


def _objection(formal: Session, result: Result) -> str | None:
    """The task that could not find an answer may still know a wrong one, unless its reading may be at fault."""
    if not formal.calculator or formal.translated:
        return None
    verdict = formal.task.screen_answer(formal.problem, result.answer)
    return f"the calculator refuted the model's answer: {verdict.reason}" if verdict.outcome == "reject" else None
