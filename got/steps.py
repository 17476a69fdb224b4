"""The plain data that proposers, the Checker and the graph pass around.

A goal is a string in its task's notation. It states the definitions and assumptions it stands under,
so a condition can only be used where they hold, and two routes to one string share a node.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


@dataclass(frozen=True, slots=True)
class Problem:
    """A text that a task has read in full."""

    text: str
    task: str
    reading: str  # In the formal notation: the task reads it back to the same goal.
    goal: str
    #: Where it asks several questions, each with its label. They are solved apart, and the answer is their tuple.
    parts: "tuple[tuple[str, Problem], ...]" = ()


@dataclass(frozen=True, slots=True)
class Proposal:
    """An untrusted way to settle a goal. Without a claim, one is concluded once the premises are conditions."""

    move: str
    premises: tuple[str, ...] = ()
    claim: str | None = None
    technique: str = ""
    #: What its proposer already has in mind for the goals beneath it, to be drawn first when they are reached.
    plan: "tuple[Fact, ...]" = field(default=(), compare=False, repr=False)
    #: The labelled lines that a model wrote after the move, for its task to make a plan of.
    sequel: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Fact:
    """A side goal worth establishing although no crossroad needs it yet, perhaps with a way to settle it."""

    goal: str
    proposal: Proposal | None = None


class Premise(NamedTuple):
    goal: str
    claim: str


@dataclass(frozen=True, slots=True)
class Step:
    """What the Checker rules on: that `claim` settles `goal` by `move`, if the premises' claims are true."""

    goal: str
    move: str
    premises: tuple[Premise, ...]
    claim: str


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Literal["accept", "reject", "undecided"]
    reason: str = ""


ACCEPT = Verdict("accept")
UNDECIDED = Verdict("undecided", "no exact check applies")


@dataclass(frozen=True, slots=True)
class Answer:
    """What the root's claim means. `impossible` and `ambiguous` have a reason in place of a value."""

    value: str | None
    shown: str = ""  # For people: a sentence whose formulas stand between backticks.
    finding: Literal["found", "impossible", "ambiguous"] = "found"
    reason: str | None = None
    choice: str | None = None  # The letter of the option that it matches.


class Recomputation(NamedTuple):
    """A question that does not show the step's result, and the result the step claims."""

    question: str
    claimed: str
