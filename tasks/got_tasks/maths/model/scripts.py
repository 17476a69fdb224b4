"""A model's run of moves, matched to the goals that they meet. It runs in the calculator's workers."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from got_tasks.maths.kernel.check import parse_move, premises_of
from got_tasks.maths.kernel.goals import Goal, parse_goal
from got_tasks.maths.kernel.theorems.table import THEOREMS
from got_tools.errors import CalculatorError

Planned = tuple[str, str, str | None]  # A goal, its move, and any claim.


@dataclass
class _Entry:
    move: str
    claim: str | None = None
    sides: list[str] = field(default_factory=list)


def theorems() -> list[tuple[str, str]]:
    return [(theorem.name, theorem.usage) for theorem in THEOREMS.values()]


def planned(goal: str, move: str, claim: str | None, sequel: Sequence[Sequence[str]]) -> list[Planned]:
    """For the goal, and then for those beneath it. It only asks each move for its premises, and checks nothing."""
    entries = [_Entry(move, claim)]
    for label, text in sequel:
        if label == "THEN":
            entries.append(_Entry(text))
        elif label == "SIDE":
            entries[-1].sides.append(text)
        else:  # A second claim in a row is that of the whole.
            entries[0 if entries[-1].claim else -1].claim = text
    return list(_matched(parse_goal(goal), deque(entries), None))


def _matched(goal: Goal, entries: deque[_Entry], inherited: str | None) -> Iterator[Planned]:
    entry = entries.popleft()
    claim = entry.claim or inherited
    yield goal.text, entry.move, claim
    try:
        premises = premises_of(goal, parse_move(entry.move))
    except CalculatorError:  # The graph will say why. The later moves were meant for goals that now do not arise.
        entries.clear()
        return
    for_sides = deque(map(_Entry, entry.sides)) if entry.sides or premises.parts else entries
    last = None
    for side in premises.sides:
        last = for_sides[0] if for_sides else last  # One move serves the remaining sides too.
        if last:
            yield from _matched(side, for_sides or deque([last]), "True")
    passed_on = claim if len(premises.parts) == 1 else None
    for part in premises.parts:
        if entries:
            yield from _matched(part, entries, "True" if part.verb == "show" else passed_on)
