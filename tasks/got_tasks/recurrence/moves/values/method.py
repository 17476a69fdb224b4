"""The moves that settle `find EXPRESSION`, as they are written."""

import re
from typing import NamedTuple

from got_tools.errors import NotationError
from got_tools.notation import Node, parse

MOVES = "compute; period P from N; period P from N modulo M; linear; estimate; telescope T; trap LOW, HIGH from N"
_PERIOD = re.compile(r"period:? ?(\d{1,9})(?:,? from (?:n ?>?= ?)?(-?\d{1,9}))?(?:,? mod(?:ulo)? (\d{1,30}))?")
_MODULUS_FIRST = re.compile(r"(period:? ?\d+),? (mod(?:ulo)? \d+),? (from .*)")
_TRAP = re.compile(r"trap (?:in )?\[?(.+?)\]?,? from (?:n ?>?= ?)?(-?\d{1,4})")


class Cycle(NamedTuple):
    period: int
    start: int
    modulus: int | None = None

    def reduce(self, index: int) -> int:
        return index if index < self.start else self.start + (index - self.start) % self.period


class Trap(NamedTuple):
    low: Node
    high: Node
    start: int


class Method(NamedTuple):
    word: str
    cycle: Cycle | None = None
    telescope: Node | None = None
    trap: Trap | None = None


def method_of(move: str) -> Method:
    """Raises `NotationError`."""
    move = " ".join(move.split()).removesuffix(".")
    word, _, rest = move.partition(" ")
    word = word.lower().removesuffix(":")
    move = f"{word} {rest}".strip()
    if move in ("compute", "linear", "estimate"):
        return Method(word)
    if match := _PERIOD.fullmatch(_MODULUS_FIRST.sub(r"\1 \3 \2", move)):
        cycle = Cycle(int(match[1]), int(match[2] or 1), int(match[3]) if match[3] else None)
        if cycle.period and cycle.modulus != 0:
            return Method(word, cycle=cycle)
    if word == "telescope" and rest:
        return Method(word, telescope=parse(rest.rpartition("=")[2]))
    if (match := _TRAP.fullmatch(move)) and (ends := parse(match[1])).op == "tuple" and len(ends.args) == 2:
        return Method(word, trap=Trap(ends.args[0], ends.args[1], int(match[2])))
    raise NotationError(f"`{move}` is not a move for finding a value; those are: {MOVES}")
