"""The states of a task that has none of its own: the reasoning so far, in words."""

from collections.abc import Sequence

from got.dialogue import replies
from got.errors import Malformed
from got.extending.stepwise import Forward, Stepwise, Transition
from got.steps import UNDECIDED, Problem, Step, Verdict
from got.task import Task

ANSWER = "ANSWER:"
_LONGEST_STEP = 2000


def stepwise_for(task: Task, problem: Problem) -> Stepwise:
    return task.stepwise(problem) if isinstance(task, Forward) else Prose(task, problem)


class Prose(Stepwise):
    guide = "Solve the mathematics problem exactly."
    answer_format = (
        "<the result alone, in plain text, such as 3/7, 2^n - n, or {-1, 4} for all the solutions of an equation>"
    )
    step_format = (
        "<one line that takes the reasoning further and states what it finds>\n"
        f"A step that completes the solution, as the last one must, ends with\n{ANSWER} {answer_format}"
    )
    start = "Reasoning so far:"
    depth = 5

    def __init__(self, task: Task, problem: Problem) -> None:
        self._task = task
        self._problem = problem

    def steps_in(self, reply: str) -> list[str]:
        """An answer belongs to the step before it. A reply with neither label is one step."""
        steps: list[str] = []
        for label, text in replies.labelled(reply, "STEP", "ANSWER"):
            if label == "STEP":
                steps.append(text)
            elif steps and ANSWER not in steps[-1]:
                steps[-1] += f" {ANSWER} {text}"
            else:
                steps.append(f"{ANSWER} {text}")
        return [step for step in steps or [reply.strip()] if step]

    def apply(self, state: str, step: str) -> Transition:
        step = " ".join(step.split())
        if not step or step.endswith(ANSWER):
            raise Malformed("the step or its answer is empty")
        if len(step) > _LONGEST_STEP:
            raise Malformed(f"the step has {len(step):,} characters, and the limit is {_LONGEST_STEP:,}")
        if f"- {step}" in state.splitlines():
            raise Malformed("it repeats an earlier step")
        return Transition(step, f"{state}\n- {step}")

    def is_finished(self, state: str) -> bool:
        return ANSWER in state

    def answer(self, path: Sequence[Transition]) -> str:
        return path[-1].step.rpartition(ANSWER)[2].strip()

    def check(self, state: str, transition: Transition) -> Verdict:
        """Only a task whose own steps are prose can rule on one."""
        step = Step(self._problem.goal, transition.step, (), transition.step)
        return self._task.check(self._problem, step) if self._task.free_form else UNDECIDED

    def subproblem(self, state: str) -> str:
        return f"{self._problem.reading}\n{state}"
