"""The Checker for anybody's work, as a LangChain Runnable."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from langchain_core.runnables import RunnableConfig
from pydantic import Field, field_validator

from got.calling.bounded import Bounded
from got.errors import OutOfBudget, Unread
from got.extending.grading import marker
from got.extending.registry import find_task, installed_tasks
from got.models.budget import Budget
from got.models.door import Door
from got.result import CALCULATOR, Result
from got.routing.reading import problem_id
from got.routing.routes import Routes
from got.search.lenses import MIXED, Lens, in_series
from got.search.written import inspect_written
from got.solver import GraphOfThought
from got.steps import Verdict
from got.task import Task
from got.verifying import answers
from got.verifying.findings import Marked
from got.verifying.verification import Verification
from got.verifying.work import Submission, Work, work_of

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool

_SWITCHED_OFF = Verdict("undecided", "the calculator is switched off")


class Verifier(Bounded[Submission, Verification]):
    """Takes a `problem` with an `answer`, a `solution` or its `steps`, and perhaps the `expected` answer.

    The calculator goes first, and the n inspectors get the steps that it cannot decide. Input that cannot be used
    gives a verification whose `error` is set; an unreachable model raises.
    """

    task: str | Task | None = None
    rules: bool = True
    inspectors: int = Field(default=3, ge=0)
    lenses: tuple[Lens, ...] = Field(default=MIXED, min_length=1)

    @field_validator("task")
    @classmethod
    def _exists(cls, task: str | Task | None) -> str | Task | None:
        return find_task(task) if isinstance(task, str) else task

    def as_tool(self, *, name: str | None = None, description: str | None = None) -> "BaseTool":  # type: ignore[override]
        """It replies in text, and its artifact is the verification's JSON object."""
        from got.apps.marking import verifier_tool

        return verifier_tool(self, name, description)

    def as_evaluator(self, key: str = "verified") -> Callable[..., dict[str, Any]]:
        """For LangSmith's `evaluate`. The score is 1 for right, 0 for wrong, and None for undecided."""
        from got.apps.marking import evaluator

        return evaluator(self, key)

    def _work(self, given: Submission, door: Door, config: RunnableConfig) -> Verification:
        try:
            work = work_of(given)
        except Unread as error:
            return Verification("undecided", str(error), error=True, id=problem_id(given))
        steps, answer, reading = [Marked(step) for step in work.steps], None, None
        try:
            steps = self._screened(work)
            answer, reading = self._answer(work, door, config)
            for place, marked in self._inspected(work, steps, door, config):
                steps[place] = marked
        except OutOfBudget as error:
            steps = [replace(step, reason=str(error)) if step.verdict == "undecided" else step for step in steps]
            answer = answer or Marked(work.answer or "", reason=str(error))
        return replace(_concluded(work, steps, answer), problem=work.problem, reading=reading, id=problem_id(given))

    def _screened(self, work: Work) -> list[Marked]:
        is_on = self.calculator and work.steps
        verdicts = marker().screen_steps(work.problem, work.steps) if is_on else [_SWITCHED_OFF] * len(work.steps)
        return list(map(answers.by_calculator, work.steps, verdicts))

    def _inspected(
        self, work: Work, steps: list[Marked], door: Door, config: RunnableConfig
    ) -> Iterator[tuple[int, Marked]]:
        """One step after another, up to the first that is wrong: what follows an error is not worth a call."""
        for place, step in enumerate(steps if door.has_inspector and self.inspectors else ()):
            if step.verdict == "undecided":
                hear = partial(inspect_written, work.problem, work.steps[: place + 1])
                [ruling] = door.talk([in_series(hear, self.lenses, self.inspectors, self.inspect_at_once)], config)
                if ruling is None:
                    raise OutOfBudget(door.spent or "the budget ran out")
                if ruling.failure == "refuted":
                    step = Marked(step.text, "wrong", ruling.reason, (ruling.reason.partition(":")[0],))
                elif ruling.failure:
                    step = Marked(step.text, reason=ruling.reason)
                else:
                    step = Marked(step.text, "right", "the inspectors passed it", ruling.checked_by)
                yield place, step
            if step.verdict == "wrong":
                return

    def _answer(self, work: Work, door: Door, config: RunnableConfig) -> tuple[Marked | None, str | None]:
        answer = work.answer or marker().stated_answer(work.problem, work.steps[-1])
        if work.expected:
            answer = answer or work.steps[-1]
        if answer is None or not (work.problem or work.expected):
            return None, None
        tasks = [self.task] if isinstance(self.task, Task) else (t for t in installed_tasks() if not t.free_form)
        reading = answers.reading_of(work.problem, tasks) if work.problem else None
        if work.expected:
            return answers.against_key(answer, work.expected, reading), None
        # Where there are steps, the model's calls go to inspecting them, and not to a second solution.
        door = Door(None, None, Budget(0, None), 1) if work.steps else door
        solve = partial(self._solve, work.problem, door, config)
        return answers.against_solver(answer, reading if self.calculator else None, solve)

    def _solve(self, problem: str, door: Door, config: RunnableConfig) -> Result:
        shared = ("llm", "inspector_llm", "task", "calculator", "rules", "inspectors", "lenses")
        solver = GraphOfThought(**{name: getattr(self, name) for name in shared})
        return Routes(solver, door).answer(problem, config)


def _concluded(work: Work, steps: list[Marked], answer: Marked | None) -> Verification:
    is_sound_so_far = all(step.verdict != "wrong" for step in steps)
    if answer and answer.verdict == "wrong" and work.answer is None and is_sound_so_far:
        steps[-1] = replace(answer, text=steps[-1].text, reason=f"the final answer is wrong: {answer.reason}")
    first = next((place for place, step in enumerate(steps) if step.verdict == "wrong"), None)
    found = partial(Verification, first_error=first, steps=tuple(steps), answer=answer)
    if first is not None:
        return found("wrong", f"step {first + 1}: {steps[first].reason}", steps[first].checked_by)
    if answer and (not steps or answer.verdict == "wrong"):
        return found(answer.verdict, answer.reason, answer.checked_by)
    open_steps = [step for step in steps if step.verdict == "undecided"]
    checkers = tuple(dict.fromkeys(name for part in (*steps, answer) if part for name in part.checked_by))
    reasons = [f"the final answer is {answer.verdict}: {answer.reason}"] if answer else []
    if open_steps:
        reasons.append(f"no step was shown wrong, but {len(open_steps)} of {len(steps)} could not be decided")
    else:
        reasons.append("every step holds" + " (this rests on model inspectors)" * (checkers != (CALCULATOR,)))
    is_answered = answer is not None and answer.verdict == "right"
    if work.expected:
        return found("right" if is_answered else "undecided", "; ".join(reasons), checkers)
    # True formulas need not answer the problem. An inspector has read it, and the calculator has not.
    is_to_the_point = is_answered or not work.problem or (CALCULATOR not in steps[-1].checked_by and not work.answer)
    reasons += ["nothing shows that it answers the problem"] * (not is_to_the_point and not answer and not open_steps)
    return found("right" if is_to_the_point and not open_steps else "undecided", "; ".join(reasons), checkers)
