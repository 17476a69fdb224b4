"""The game forward: combine two numbers at a time.

state   24 from 1/2 3 4
step    3 / (1/2) = 6
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from got.errors import Malformed
from got.extending.stepwise import Stepwise, Transition, Worked
from got.steps import ACCEPT, Premise, Step, Verdict
from got_tasks.game24.expressions import apply, join
from got_tasks.game24.notation import VALUE, Goal, Number, Split, card, operand, parse_number, plain_signs
from got_tasks.game24.problems import expression_in

_OPERAND = rf"(?:\( ?({VALUE}) ?\)|({VALUE}))"
_STEP = re.compile(rf"(?:[-*•] |\d{{1,2}}[.)] )?{_OPERAND} ?([-+*/]) ?{_OPERAND} ?= ?{_OPERAND}(?: ?\(left:(.*)\))?\.?")


class Position(NamedTuple):
    target: Number
    numbers: tuple[Number, ...]  # Sorted.

    def __str__(self) -> str:
        return f"{self.target} from {' '.join(map(str, self.numbers))}"

    def after(self, operation: "Operation") -> "Position":
        left = list(self.numbers)
        for number in (operation.left, operation.right):
            if number not in left:
                raise Malformed(f"it uses {number}, which it does not have")
            left.remove(number)
        return Position(self.target, tuple(sorted([*left, operation.value])))


class Operation(NamedTuple):
    left: Number
    sign: str
    right: Number
    value: Number  # As claimed.

    def __str__(self) -> str:
        return f"{operand(self.left)} {self.sign} {operand(self.right)} = {self.value}"


class ForwardGame(Stepwise):
    guide = "Make the target from the numbers, each used exactly once, with + - * /. Fractions are allowed."
    step_format = (
        "<two of the numbers combined into one>\n"
        "For the state `24 from 2 7 8 13` these are steps:\nSTEP: 13 - 7 = 6\nSTEP: 8 / 2 = 4\nSTEP: 2 + 13 = 15"
    )
    answer_format = "<an expression that uses each number once>"
    value_guide = (
        "24 from 4 6: 4 * 6 = 24, so sure.\n"
        "24 from 5 9: 14, 4, 45 and 9/5 all miss, so impossible.\n"
        "24 from 2 7 10: 2 * 7 + 10 = 24, so sure.\n"
        "24 from 5 7 9: no way is plain, but the sizes are within reach, so likely.\n"
        "24 from 1 2 3: all too small, so impossible."
    )
    worked = (
        Worked("make 24 from 2 7 8 13", ("13 - 7 = 6", "8 / 2 = 4", "6 * 4 = 24"), "(13 - 7) * (8 / 2)"),
        Worked("make 24 from 1 3 7 9", ("7 + 1 = 8", "9 / 3 = 3", "8 * 3 = 24"), "(7 + 1) * (9 / 3)"),
        Worked("make 24 from 3 4 10 13", ("13 - 3 = 10", "10 + 10 = 20", "20 + 4 = 24"), "13 - 3 + 10 + 4"),
        Worked("make 10 from 2 6 7", ("6 / 2 = 3", "7 + 3 = 10"), "7 + 6 / 2"),
        Worked("make 24 from 2 2 6 12", ("6 - 2 = 4", "12 / 2 = 6", "4 * 6 = 24"), "(6 - 2) * (12 / 2)"),
    )

    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self.start = str(Position(*goal))
        self.depth = len(goal.numbers) - 1

    def apply(self, state: str, step: str) -> Transition:
        operation, listed = _parse_step(step)
        reached = _parse_state(state).after(operation)
        if listed is not None and tuple(sorted(map(parse_number, re.findall(VALUE, listed)))) != reached.numbers:
            raise Malformed(f"the numbers left are {' '.join(map(str, reached.numbers))}")
        return Transition(str(operation), str(reached))

    def is_finished(self, state: str) -> bool:
        return len(_parse_state(state).numbers) == 1

    def answer(self, path: Sequence[Transition]) -> str | None:
        if _parse_state(path[-1].state).numbers != (self._goal.target,):
            return None
        return self._merge(path)[-1].claim

    def check(self, state: str, transition: Transition) -> Verdict:
        left, sign, right, claimed = _parse_step(transition.step)[0]
        if (value := apply(left, sign, right)) == claimed:
            return ACCEPT
        return Verdict("reject", f"it comes to {'no number' if value is None else value}, not {claimed}")

    def derivation(self, path: Sequence[Transition]) -> list[Step]:
        return self._merge(path)

    def tidy(self, answer: str) -> str:
        return plain_signs(expression_in(answer))

    def valid_steps(self, state: str) -> list[Transition]:
        position = _parse_state(state)
        return [Transition(str(operation), str(position.after(operation))) for operation in _operations(position)]

    def steps_left(self, state: str) -> int | None:
        position = _parse_state(state)
        return len(position.numbers) - 1 if _is_solvable(position) else None

    def _merge(self, path: Sequence[Transition]) -> list[Step]:
        """Each operation as the backward step that says the same, with the expression so far as its claim."""
        pile = [(card(number), str(number)) for number in self._goal.numbers]
        steps: dict[str, Step] = {}
        for operation in (_parse_step(transition.step)[0] for transition in path):
            (left, first), (right, second) = (_take(pile, value) for value in (operation.left, operation.right))
            goal = Goal(operation.value, tuple(sorted(left.numbers + right.numbers)))
            split = Split(left, operation.sign, right)
            premises = tuple(Premise(premise, steps[premise].claim) for premise in split.premises())
            # Two parts with one goal share a step, so the later takes the earlier's expression.
            step = steps.setdefault(
                str(goal), Step(str(goal), str(split), premises, join(first, operation.sign, second))
            )
            pile.append((goal, step.claim))
        return list(steps.values())


def all_solutions(numbers: Sequence[int], target: int | Fraction = 24) -> list[str]:
    """Every expression that makes the target, up to the order within each sum and product of two."""
    return sorted(set(_solutions([(number, str(number)) for number in numbers], target)))


def _solutions(pile: list[tuple[Number, str]], target: Number) -> Iterator[str]:
    """Pairs are taken by place, not by value, so that equal numbers combine too."""
    if len(pile) == 1 and pile[0][0] == target:
        yield pile[0][1]
    for i, j in permutations(range(len(pile)), 2):
        (a, first), (b, second) = pile[i], pile[j]
        rest = [entry for k, entry in enumerate(pile) if k not in (i, j)]
        for sign in "+-*/" if pile[i] >= pile[j] else "-/":
            if (value := apply(a, sign, b)) is not None:
                yield from _solutions([*rest, (value, join(first, sign, second))], target)


def _take(pile: list[tuple[Goal, str]], value: Number) -> tuple[Goal, str]:
    return pile.pop([part.target for part, _ in pile].index(value))


def _operations(position: Position) -> list[Operation]:
    pairs = dict.fromkeys(permutations(position.numbers, 2))
    tried = ((a, sign, b, apply(a, sign, b)) for a, b in pairs for sign in ("+-*/" if a >= b else "-/"))
    return [Operation(a, sign, b, value) for a, sign, b, value in tried if value is not None]


@lru_cache(maxsize=1 << 16)
def _is_solvable(position: Position) -> bool:
    if len(position.numbers) == 1:
        return position.numbers[0] == position.target
    return any(_is_solvable(position.after(operation)) for operation in _operations(position))


@lru_cache(maxsize=1024)
def _parse_state(state: str) -> Position:
    target, _, *numbers = state.split()
    return Position(parse_number(target), tuple(map(parse_number, numbers)))


def _parse_step(step: str) -> tuple[Operation, str | None]:
    """The operation, and the numbers that the step says are left if it does."""
    match = _STEP.fullmatch(" ".join(plain_signs(step.lower()).split()))
    if not match:
        raise Malformed(f"`{step[:80]}` is not a step such as `3 * 4 = 12`")
    left, right, value = (parse_number(match[i] or match[i + 1]) for i in (1, 4, 6))
    return Operation(left, match[3], right, value), match[8]
