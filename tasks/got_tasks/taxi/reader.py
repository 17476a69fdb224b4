"""Reads a scenario's number, or a situation spelt out."""

import re

from got.errors import Unread
from got_tasks.taxi.world import ABOARD, SIDE, Situation, environment

# Each needs a way round a wall.
_SCENARIOS = (
    Situation(3, 2, "Y", "R"),
    Situation(0, 1, "G", "Y"),
    Situation(4, 1, "B", "R"),
    Situation(1, 3, "R", "B"),
    Situation(4, 4, "Y", "G"),
)
SCENARIOS = tuple(f"Taxi scenario {number}" for number in range(1, len(_SCENARIOS) + 1))

_LANDMARK = r"(red|green|yellow|blue|[rgyb])"
_NUMBERED = re.compile(r"taxi scenario (\d{1,9})\.?")
_SPELT_OUT = re.compile(
    r"taxi at (?:row (\d{1,9}),? column (\d{1,9})|\((\d{1,9}), ?(\d{1,9})\))[,;.] "
    rf"passenger (?:at {_LANDMARK}|aboard)[,;.] destination {_LANDMARK}\.?"
)


def read(text: str) -> Situation:
    situation = _situation(" ".join(text.lower().split()))
    try:
        environment()
    except ImportError:
        raise Unread('taxi needs the extra `taxi`: run pip install ".[taxi]" in the clone', 1.0, final=True) from None
    return situation


def _situation(text: str) -> Situation:
    if match := _NUMBERED.fullmatch(text):
        if not 1 <= int(match[1]) <= len(_SCENARIOS):
            raise Unread(f"the taxi scenarios are 1 to {len(_SCENARIOS)}", 1.0, final=True)
        return _SCENARIOS[int(match[1]) - 1]
    if not (match := _SPELT_OUT.fullmatch(text)):
        resembles = 0.9 if text.startswith(("taxi at", "taxi scenario")) else 0.0
        raise Unread(f"a taxi problem is `{SCENARIOS[0]}` or a situation such as `{_SCENARIOS[0]}`", resembles)
    row, column = int(match[1] or match[3]), int(match[2] or match[4])
    situation = Situation(row, column, match[5][0].upper() if match[5] else ABOARD, match[6][0].upper())
    if max(row, column) >= SIDE:
        raise Unread(f"the taxi's row and column run from 0 to {SIDE - 1}", 1.0, final=True)
    if situation.is_delivered:
        raise Unread("the passenger is at the destination already", 1.0, final=True)
    return situation
