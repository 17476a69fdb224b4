"""The trusted part: situations and plans, and what Gymnasium's environment makes of them."""

import re
import threading
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from got.errors import Malformed

MOST_STEPS = 30
SIDE = 5
# In the environment's order.
ACTIONS = ("south", "north", "east", "west", "pickup", "dropoff")
PLACES = ("R", "G", "Y", "B", "aboard")
LANDMARKS = {"R": (0, 0), "G": (0, 4), "Y": (4, 0), "B": (4, 3)}
ABOARD = PLACES[-1]

_SITUATION = re.compile(r"taxi at row ([0-4]) column ([0-4]), passenger (?:at ([RGYB])|aboard), destination ([RGYB])")
_ACTION = re.compile(r"(?:(?:move|go|drive) )?(south|north|east|west)|(pickup|dropoff)(?: (?:the )?passenger)?")

_one_at_a_time = threading.Lock()  # The environment holds its state, and all threads share it.


class Situation(NamedTuple):
    row: int
    column: int
    passenger: str
    destination: str

    def __str__(self) -> str:
        passenger = self.passenger if self.passenger == ABOARD else f"at {self.passenger}"
        return f"taxi at row {self.row} column {self.column}, passenger {passenger}, destination {self.destination}"

    @property
    def is_delivered(self) -> bool:
        return self.passenger == self.destination


def parse_situation(text: str) -> Situation:
    if not (match := _SITUATION.fullmatch(" ".join(text.split()))):
        raise Malformed(f"`{text[:80]}` is not a situation such as `{Situation(2, 1, 'R', 'B')}`")
    return Situation(int(match[1]), int(match[2]), match[3] or ABOARD, match[4])


def parse_plan(text: str) -> list[str]:
    """Actions with commas, spaces or arrows between them."""
    words = " ".join(re.sub(r"->|[,;.→]", " ", text.lower()).split()).strip("[]() ")
    words = re.sub(r"\b(pick|drop)[ _-](up|off)\b", r"\1\2", words)
    if not words or _ACTION.sub("", words).strip():
        raise Malformed(f"`{text[:80]}` is not made of the actions {', '.join(ACTIONS)}")
    return [move or other for move, other in _ACTION.findall(words)]


@cache
def environment() -> Any:
    """Raises `ImportError` without the extra."""
    import gymnasium

    taxi = gymnasium.make("Taxi-v4").unwrapped
    taxi.reset(seed=0)
    return taxi


@cache
def play(situation: Situation, action: str) -> Situation:
    """An action that is not possible, such as driving into a wall, changes nothing."""
    row, column, passenger, destination = situation
    with _one_at_a_time:
        taxi = environment()
        taxi.s = taxi.encode(row, column, PLACES.index(passenger), PLACES.index(destination))
        row, column, passenger_at, destination_at = taxi.decode(taxi.step(ACTIONS.index(action))[0])
    return Situation(row, column, PLACES[passenger_at], PLACES[destination_at])


def flaw_in(situation: Situation, plan: Sequence[str]) -> str | None:
    """Why the plan does not deliver the passenger, or None if it does."""
    if len(plan) > MOST_STEPS:
        return f"the plan has {len(plan)} steps, and the limit is {MOST_STEPS}"
    for number, action in enumerate(plan):
        if situation.is_delivered:
            return f"the plan goes on after the passenger is delivered at step {number}"
        situation = play(situation, action)
    return None if situation.is_delivered else f"the plan ends with the {situation}"
