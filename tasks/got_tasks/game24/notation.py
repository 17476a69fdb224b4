"""Goals, moves and claims of the game.

goal    24 from 6 10 12 13
move    6 * [4 from 10 12 13]    a part is a number of the hand, or a goal in brackets
        exhaust                  no expression makes the target
claim   6*(12/(13 - 10))    or    impossible
"""

import re
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from got.errors import Malformed

Number = int | Fraction  # Whole numbers stay ints, which are far quicker.

EXHAUST = "exhaust"
IMPOSSIBLE = "impossible"

_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-"})
_TIMES = re.compile(r"(?<![A-Za-z])x(?![A-Za-z])")
_CARD = r"-?[0-9]{1,30}"
VALUE = r"-?[0-9]{1,200}(?:/[0-9]{1,200}|\.[0-9]{1,200})?"
_GOAL = re.compile(rf"(?:make )?\(?({VALUE})\)? from ({_CARD}(?:(?:, ?| ){_CARD}){{0,4}})")
_PART = rf"\[([^\[\]]+)\]|({_CARD})|\(({_CARD})\)"
_MOVE = re.compile(rf"(?:{VALUE} ?= ?)?(?:{_PART}) ?([-+*/]) ?(?:{_PART})(?: ?= ?{VALUE})?")


class Goal(NamedTuple):
    target: Number
    numbers: tuple[int, ...]  # Sorted.

    def __str__(self) -> str:
        return f"{self.target} from {' '.join(map(str, self.numbers))}"


class Split(NamedTuple):
    left: Goal
    sign: str
    right: Goal

    def __str__(self) -> str:
        return f"{_part_text(self.left)} {self.sign} {_part_text(self.right)}"

    def premises(self) -> tuple[str, ...]:
        return tuple(str(part) for part in (self.left, self.right) if len(part.numbers) > 1)

    def arithmetic(self) -> str:
        return f"{operand(self.left.target)} {self.sign} {operand(self.right.target)}"


def plain_signs(text: str) -> str:
    return _TIMES.sub("*", text.translate(_SIGNS))


def card(number: int) -> Goal:
    return Goal(number, (number,))


def operand(value: Number) -> str:
    return str(value) if value >= 0 and value.denominator == 1 else f"({value})"


def _part_text(part: Goal) -> str:
    return f"[{part}]" if len(part.numbers) > 1 else operand(part.target)


def parse_number(text: str) -> Number:
    """From a text that matches `VALUE`."""
    try:
        value = int(text) if text.isdigit() else Fraction(text)
    except ZeroDivisionError:
        raise Malformed(f"{text} is not a number") from None
    return value.numerator if value.denominator == 1 else value


@lru_cache(maxsize=1024)
def parse_goal(text: str) -> Goal:
    match = _GOAL.fullmatch(" ".join(text.split()))
    if not match:
        raise Malformed(f"`{text[:80]}` is not a goal such as `12 from 2 3 7`")
    return Goal(parse_number(match[1]), tuple(sorted(map(int, match[2].replace(",", " ").split()))))


@lru_cache(maxsize=1024)
def parse_split(goal: Goal, move: str) -> Split:
    """It refuses a move that does not use exactly the goal's numbers, and does no arithmetic."""
    match = _MOVE.fullmatch(" ".join(plain_signs(move).split()))
    if not match:
        raise Malformed(f"`{move[:80]}` is not a step such as `3 * [4 from 2 6]`")
    split = Split(_parse_part(*match.group(1, 2, 3)), match[4], _parse_part(*match.group(5, 6, 7)))
    require_hand(goal, split.left.numbers + split.right.numbers)
    return split


def _parse_part(bracketed: str | None, plain: str | None, parenthesised: str | None) -> Goal:
    if bracketed is None:
        return card(int(plain or parenthesised or ""))
    part = parse_goal(bracketed)
    if len(part.numbers) == 1 and part != card(part.numbers[0]):
        raise Malformed(f"it uses {part.target}, which it does not have")
    return part


def require_hand(goal: Goal, used: tuple[int, ...]) -> None:
    if tuple(sorted(used)) == goal.numbers:
        return
    if extra := Counter(used) - Counter(goal.numbers):
        raise Malformed(f"it uses {min(extra)}, which it does not have")
    raise Malformed(f"it leaves {min(Counter(goal.numbers) - Counter(used))} unused")
