"""What every method has to work with on one problem."""

from dataclasses import dataclass, field
from typing import Literal

from got.models.door import Door
from got.result import DerivedStep, Result
from got.steps import Problem
from got.task import Task

Trust = Literal["proved", "inspected", "unchecked"]


@dataclass(frozen=True)
class Session:
    task: Task
    problem: Problem
    door: Door = field(repr=False)
    calculator: bool
    reading: Trust = "proved"  # The best status that the way the problem was read allows.
    translated: bool = False  # Whether a model wrote the reading.
    argument: str = ""  # Why the model holds that its reading states the problem.
    earlier: Result | None = field(default=None, repr=False)  # Of the formal rounds that this search goes on from.

    def unsolved(self, reason: str | None, steps: tuple[DerivedStep, ...] = ()) -> Result:
        """Every result starts as this one."""
        problem = self.problem
        return Result(problem.text, "unsolved", None, reason, problem.task, problem.reading, steps)
