"""Path finding: trace back from the goal, and keep only the conditions it used."""

from collections.abc import Mapping

from got.result import DerivedStep
from got.search.knowledge import Condition
from got.steps import Problem
from got.task import Task


def trace_back(conditions: Mapping[str, Condition], root: str) -> list[Condition]:
    """The conditions that `root` rests on, each after its premises."""
    path: dict[str, Condition] = {}
    stack = [root]
    while stack:
        condition = conditions[stack[-1]]
        missing = [premise.goal for premise in condition.step.premises if premise.goal not in path]
        if missing:
            stack.extend(reversed(missing))
        else:
            path[stack.pop()] = condition
    return list(path.values())


def number_steps(task: Task, problem: Problem, conditions: list[Condition]) -> tuple[DerivedStep, ...]:
    numbers = {condition.step.goal: number for number, condition in enumerate(conditions, 1)}
    return tuple(
        DerivedStep(
            number=numbers[condition.step.goal],
            technique=condition.technique,
            text=task.describe(problem, condition.step),
            goal=condition.step.goal,
            move=condition.step.move,
            premises=tuple(numbers[premise.goal] for premise in condition.step.premises),
            claim=condition.step.claim,
            proposed_by=condition.proposer,
            checked_by=condition.checked_by,
            round=condition.round,
        )
        for condition in conditions
    )
