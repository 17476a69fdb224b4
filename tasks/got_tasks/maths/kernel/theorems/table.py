"""The table of theorems that `by` may cite."""

from collections.abc import Callable, Sequence
from inspect import signature
from typing import NamedTuple

from got_tasks.maths.kernel.goals import Goal
from got_tools.errors import Refuted
from got_tools.notation import Node


class Instance(NamedTuple):
    """In every solution that makes the hypotheses true, the conclusion is defined and true."""

    hypotheses: Sequence[Node | Goal]
    conclusion: Node


class Theorem(NamedTuple):
    name: str
    usage: str  # For people and models: its arguments, and what it says.
    make: Callable[..., Instance]

    def instance(self, goal: Goal, *args: Node) -> Instance:
        try:
            signature(self.make).bind(goal, *args)
        except TypeError:
            raise Refuted(f"write: by {self.name} {self.usage}") from None
        return self.make(goal, *args)


THEOREMS: dict[str, Theorem] = {}


def theorem(name: str, usage: str) -> Callable[[Callable[..., Instance]], Callable[..., Instance]]:
    """For a theorem whose instance has to be built. It gets the goal and the move's arguments."""

    def enter(make: Callable[..., Instance]) -> Callable[..., Instance]:
        THEOREMS[name] = Theorem(name, usage, make)
        return make

    return enter
