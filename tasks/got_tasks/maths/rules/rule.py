"""What a rule is: a function, named for its technique, that offers moves for a goal."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import Move
from got_tools.notation import Node


class Offer(NamedTuple):
    technique: str
    move: Move
    claim: Node | None = None  # Without one, it is concluded from the move and its premises.
    #: The move loses nothing, so if the goal that it leaves is not settled, no other rule is tried here.
    is_final: bool = False
    seconds: float | None = None  # For its premises and its rehearsal, where that should be less than all that is left.


class Proof(NamedTuple):
    goal: Goal
    technique: str
    move: Move
    premises: tuple["Proof", ...]
    claim: Node


class Solve(Protocol):
    """Lets a rule look ahead at another goal. What it finds is remembered."""

    @property
    def is_at_root(self) -> bool: ...

    def __call__(self, goal: Goal, seconds: float | None = None) -> Proof | None: ...


Offers = Callable[[Goal, Solve], Iterable[Offer]]


class Rule(NamedTuple):
    order: int
    verbs: tuple[str, ...]
    seconds: float
    offers: Offers


RULES: list[Rule] = []


def rule(order: int, *verbs: str, seconds: float = 2.0) -> Callable[[Offers], Offers]:
    """Rules are tried by rising order, each for at most its seconds of processor time a move.

    Under 100: what is immediate. To 199: tidying. To 699: a contestant's techniques.
    From 700: `decide`, and long searches.
    """

    def enter(offers: Offers) -> Offers:
        RULES.append(Rule(order, verbs, seconds, offers))
        RULES.sort(key=lambda entry: (entry.order, entry.offers.__module__, entry.offers.__name__))
        return offers

    return enter
