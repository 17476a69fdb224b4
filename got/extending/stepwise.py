"""A problem seen forward, as Tree of Thoughts and its kin search it: from a start, one step at a time."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from got.dialogue import replies
from got.steps import UNDECIDED, Problem, Step, Verdict


class Transition(NamedTuple):
    step: str
    state: str  # Where the step leads.


class Worked(NamedTuple):
    """A solved problem, shown as a few-shot example."""

    problem: str
    steps: tuple[str, ...]
    answer: str


class Stepwise(ABC):
    """One problem's states and steps, as text. Two routes to one text share a state."""

    #: The rules of the game, for any prompt.
    guide: str
    #: What follows `STEP:` in a reply, with an example.
    step_format: str
    #: What follows `ANSWER:` when a model answers in one reply.
    answer_format: str
    start: str
    #: The most steps that a solution may take.
    depth: int
    #: Shown to methods that answer in one reply, unless the user gives examples.
    worked: Sequence[Worked] = ()
    #: How to tell a promising state, for the discriminator.
    value_guide: str = ""

    @abstractmethod
    def apply(self, state: str, step: str) -> Transition:
        """Respell a step and take it at its word, or raise `Malformed`. It runs in every mode, so it checks no sums."""

    @abstractmethod
    def is_finished(self, state: str) -> bool:
        """Whether no step can follow, for better or worse."""

    @abstractmethod
    def answer(self, path: Sequence[Transition]) -> str | None:
        """The answer that a finished path gives, taken at its word. None if it plainly missed the goal."""

    def steps_in(self, reply: str) -> list[str]:
        """The steps that a reply offers. Small models drop the label, and then every line is one."""
        steps = [text for _, text in replies.labelled(reply, "STEP")] or map(str.strip, reply.splitlines())
        return [step for step in steps if step]

    def check(self, state: str, transition: Transition) -> Verdict:
        """The calculator's verdict on one step. It does not look ahead."""
        return UNDECIDED

    def derivation(self, path: Sequence[Transition]) -> Sequence[Step]:
        """A path's answer as backward steps, the root's last. It is `proved` only if `Task.check` accepts them all."""
        return ()

    def tidy(self, answer: str) -> str:
        """An answer as a model wrote it, brought as near to a claim for the root goal as spelling can."""
        return answer

    def subproblem(self, state: str) -> str:
        """What memory files the state under. Whatever problem they come from, such states take the same steps."""
        return state


@runtime_checkable
class Forward(Protocol):
    """A task with states of its own. Any other is searched in prose."""

    def stepwise(self, problem: Problem) -> Stepwise: ...


@runtime_checkable
class StepwiseOracle(Protocol):
    """What a `Stepwise` adds so that models can be simulated and steps classed. It never feeds a model's search."""

    def valid_steps(self, state: str) -> Sequence[Transition]:
        """Every step that keeps the rules."""

    def steps_left(self, state: str) -> int | None:
        """The fewest steps from here to a right answer, or None if there is no way. A viable step lowers it."""
