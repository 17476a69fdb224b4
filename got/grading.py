"""What a task adds so that its answers can be graded. Graders never feed the search."""

from random import Random
from typing import NamedTuple, Protocol, runtime_checkable

from got.steps import Problem


class Example(NamedTuple):
    problem: str
    answer: str | None  # None where there is no answer, as for an unsolvable hand.


@runtime_checkable
class Graded(Protocol):
    def generate(self, rng: Random) -> Example:
        """A problem built from its answer, without the solver."""

    def same_answer(self, problem: Problem, first: str, second: str) -> bool | None:
        """Whether two answers are mathematically equal, decided exactly. None if either cannot be read or compared."""

    def is_right(self, problem: Problem, answer: str, expected: str | None) -> bool | None:
        """Grade an answer, in the result's syntax or as a model might write it. None if it cannot be graded."""
