"""What a task adds so that a model can be simulated on it. An oracle knows the truth, and never feeds the search."""

from random import Random
from typing import Protocol, runtime_checkable

from got.steps import Problem, Proposal, Step


@runtime_checkable
class Oracle(Protocol):
    def viable_steps(self, problem: Problem, goal: str) -> list[Proposal]:
        """True steps for `goal` whose premises can all be settled."""

    def random_step(self, problem: Problem, goal: str, rng: Random, *, true: bool) -> Proposal | None:
        """A well-formed step, chosen with no regard to where it leads, that is true or false as asked."""

    def sample_step(self, rng: Random, *, true: bool) -> tuple[Problem, Step]:
        """A whole step with true premises, for measuring inspectors."""

    def is_true(self, problem: Problem, step: Step) -> bool:
        """Whether what the inspectors are shown of the step is right, even if a premise's claim is not."""
