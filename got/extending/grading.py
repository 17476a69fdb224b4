"""What a task adds so that its answers can be graded. Graders never feed the search."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Protocol, runtime_checkable

from got.extending.registry import installed_tasks
from got.steps import Problem, Verdict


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


@runtime_checkable
class Marker(Protocol):
    """Marks work on any problem, whether or not a task can read it."""

    def grade(self, answer: str, key: str) -> Verdict:
        """Whether an answer, or a reply's final answer, says what the key says."""

    def stated_answer(self, problem: str, text: str) -> str | None:
        """The final answer, where the text sets it apart as one: in a box, say."""

    def screen_steps(self, problem: str, steps: Sequence[str]) -> list[Verdict]:
        """The calculator's verdict on each step of a written solution."""


def marker() -> Marker:
    return next(task for task in installed_tasks() if isinstance(task, Marker))
