"""An oracle for any task that has rules and an exact check."""

import re
from dataclasses import replace
from functools import lru_cache
from random import Random

from got.errors import Malformed
from got.extending.grading import Graded
from got.extending.oracle import Oracle
from got.models.budget import Budget
from got.models.door import Door
from got.routing.session import Session
from got.solver import GraphOfThought
from got.steps import Premise, Problem, Proposal, Step
from got.task import Task

_TRIES = 50


def oracle_for(task: Task) -> Oracle:
    return task if isinstance(task, Oracle) else RuleOracle(task)


def falsified(text: str, rng: Random) -> str:
    """The text with one of its numbers a little off."""
    numbers = list(re.finditer(r"(?<![\w.])\d{1,100}(?!\d)", text))
    if not numbers:
        return f"{text} + 1"
    chosen = rng.choice(numbers)
    return f"{text[: chosen.start()]}{int(chosen[0]) + rng.randint(1, 3)}{text[chosen.end() :]}"


class RuleOracle:
    """The one viable step is the rules' own, and a false step is a true one with a number altered."""

    def __init__(self, task: Task) -> None:
        self._task = task

    def viable_steps(self, problem: Problem, goal: str) -> list[Proposal]:
        return [_as_proposal(step) for step in derivation_by_rules(self._task, replace(problem, goal=goal))[-1:]]

    def random_step(self, problem: Problem, goal: str, rng: Random, *, true: bool) -> Proposal | None:
        for step in derivation_by_rules(self._task, replace(problem, goal=goal))[-1:]:
            if chosen := step if true else self._spoiled(problem, step, rng):
                return _as_proposal(chosen)
        return None

    def sample_step(self, rng: Random, *, true: bool) -> tuple[Problem, Step]:
        for _ in range(_TRIES if isinstance(self._task, Graded) else 0):
            problem = self._task.read(self._task.generate(rng).problem)  # type: ignore[attr-defined]
            if steps := derivation_by_rules(self._task, problem):
                step = rng.choice(steps)
                if chosen := step if true else self._spoiled(problem, step, rng):
                    return problem, chosen
        raise ValueError(f"the task {self._task.name} cannot generate steps")

    def is_true(self, problem: Problem, step: Step) -> bool:
        return self._task.check(problem, step).outcome == "accept"

    def _spoiled(self, problem: Problem, step: Step, rng: Random) -> Step | None:
        for _ in range(5):
            try:
                spoiled = replace(step, claim=self._task.admit_claim(problem, step.goal, falsified(step.claim, rng)))
            except Malformed:
                continue
            if self._task.check(problem, spoiled).outcome == "reject":
                return spoiled
        return None


def _as_proposal(step: Step) -> Proposal:
    premises = tuple(premise.goal for premise in step.premises)
    return Proposal(step.move, premises, step.claim)


@lru_cache(maxsize=256)
def derivation_by_rules(task: Task, problem: Problem) -> tuple[Step, ...]:
    session = Session(task, problem, Door(None, None, Budget(0, None), 1), calculator=True)
    found = GraphOfThought().solve(session, {}).steps
    settled = [Premise(step.goal, step.claim) for step in found]
    steps = tuple(Step(s.goal, s.move, tuple(settled[number - 1] for number in s.premises), s.claim) for s in found)
    return steps if steps and steps[-1].goal == problem.goal else ()
