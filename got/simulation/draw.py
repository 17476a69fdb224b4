"""One simulated call, and the chances that decide its reply."""

from random import Random
from typing import Any, NamedTuple

from got.steps import Problem
from got.task import Task


class Skill(NamedTuple):
    accuracy: float | None  # The chance that a proposal is viable, where one can be. None picks true steps blindly.
    slips: float  # The chance that any other proposal is false, rather than true and useless.
    false_accept: float
    false_reject: float
    correlation: float  # Between any two inspectors' verdicts on one step.
    seed: int


class Draw(NamedTuple):
    skill: Skill
    prompt: str
    task: Task
    problem: Problem
    about: Any
    rng: Random

    def is_viable(self) -> bool:
        return self.skill.accuracy is not None and self.rng.random() < self.skill.accuracy

    def slips(self) -> bool:
        return self.skill.accuracy is not None and self.rng.random() < self.skill.slips

    def accepts(self, subject: str, *, true: bool) -> bool:
        """A share `correlation` of subjects gets one verdict from all, so n accept with chance c*p + (1 - c)*p^n."""
        shared = Random(f"{self.skill.seed} {subject}")
        rng = shared if shared.random() < self.skill.correlation else self.rng
        return rng.random() >= self.skill.false_reject if true else rng.random() < self.skill.false_accept
