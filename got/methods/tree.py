"""Everything that one forward search holds: its thoughts, and how they were judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from got.extending.stepwise import Stepwise, Transition
from got.memory.recall import Recall
from got.methods.prompts import Move, Prompts, Rejection
from got.result import Result
from got.routing.session import Session
from got.steps import Step

# A model's values run from IMPOSSIBLE to SURE. What memory knows lies beyond both ends.
ABSOLUTELY_UNSOLVABLE = -1.0
IMPOSSIBLE = 0.0
POSSIBLE = 0.5
SURE = 1.0
ABSOLUTELY_SOLVABLE = 2.0

Solvability = Literal["absolutely solvable", "possible", "impossible", "absolutely unsolvable"]


@dataclass(eq=False)
class Thought:
    parent: "Thought | None" = field(repr=False)
    step: str
    state: str  # Empty after a malformed step.
    depth: int = 0
    proposer: str = "model"
    flaw: str | None = None  # Why the step is invalid.
    is_checked: bool = False  # Whether the calculator accepted the step.
    is_finished: bool = False
    answer: str | None = None
    proof: Sequence[Step] = ()  # Of the answer, once the calculator has accepted it.
    value: float | None = None

    @property
    def move(self) -> Move:
        assert self.parent is not None
        return Move(self.parent.state, Transition(self.step, self.state))

    @property
    def solvability(self) -> Solvability | None:
        if self.value is None:
            return None
        if self.value > IMPOSSIBLE:
            return "absolutely solvable" if self.value == ABSOLUTELY_SOLVABLE else "possible"
        return "absolutely unsolvable" if self.value == ABSOLUTELY_UNSOLVABLE else "impossible"

    def rank(self) -> float:
        """Sorts the best first."""
        return -(POSSIBLE if self.value is None else self.value)

    def lineage(self) -> "list[Thought]":
        """The thoughts that lead here, without the root."""
        lineage, thought = [], self
        while thought.parent:
            lineage.append(thought)
            thought = thought.parent
        return lineage[::-1]

    def path(self) -> list[Transition]:
        return [thought.move.transition for thought in self.lineage()]


@dataclass(frozen=True)
class Settings:
    """The fields of the same names on `TreeOfThoughts`, with their defaults settled."""

    generation: Literal["propose", "sample"]
    evaluation: Literal["value", "vote", "random"]
    thoughts: int
    breadth: int
    depth: int
    votes: int
    threshold: float
    filter: bool
    feedback: bool


@dataclass
class Tree:
    session: Session
    prompts: Prompts
    settings: Settings
    recall: Recall
    rng: Random
    thoughts: list[Thought] = field(default_factory=list)  # All that were proposed, with repeats and invalid ones.
    expanded: dict[str, int] = field(default_factory=dict)  # From state to the least depth it was expanded at.
    rejected: list[Rejection] = field(default_factory=list)
    answered: list[Thought] = field(default_factory=list)  # Those with an answer that the discriminator let through.

    @property
    def game(self) -> Stepwise:
        return self.prompts.game

    def is_new(self, thought: Thought) -> bool:
        return thought.depth < self.expanded.get(thought.state, self.settings.depth + 1)

    def __repr__(self) -> str:
        return f"Tree(thoughts={len(self.thoughts)}, answered={len(self.answered)})"


@dataclass(frozen=True)
class TreeResult(Result):
    """A result with the thoughts behind it, which are not stored."""

    thoughts: tuple[Thought, ...] = field(default=(), compare=False, repr=False)
    game: Stepwise | None = field(default=None, compare=False, repr=False)
