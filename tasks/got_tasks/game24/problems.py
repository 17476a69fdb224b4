"""Generated hands, and a grader that knows nothing of the search."""

import re
from random import Random

from got.errors import Malformed
from got.extending.grading import Example
from got_tasks.game24.expressions import apply, evaluate, join, makes
from got_tasks.game24.notation import IMPOSSIBLE, Goal, Number

_FRACTION = re.compile(r"(?<![0-9])\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_JUXTAPOSED = re.compile(r"(?<=[0-9)])(?=\()|(?<=\)) (?=\()")  # 4(1 + 5) and (1 + 3)(2 + 4) are products.


def generate(rng: Random) -> Example:
    """Random expressions on four cards, until one makes 24."""
    while True:
        hand = [rng.randint(1, 13) for _ in range(4)]
        for _ in range(200):
            value, expression = _random_expression(hand, rng)
            if value == 24:
                return Example(f"Make 24 from {' '.join(map(str, sorted(hand)))}", expression)


def _random_expression(hand: list[int], rng: Random) -> tuple[Number | None, str]:
    pile: list[tuple[Number | None, str]] = [(number, str(number)) for number in hand]
    while len(pile) > 1:
        rng.shuffle(pile)
        (a, left), (b, right), sign = pile.pop(), pile.pop(), rng.choice("+-*/")
        pile.append((apply(a, sign, b), join(left, sign, right)))
    return pile[0]


def expression_in(answer: str) -> str:
    """The expression in an answer such as `Answer: (1 + 3) * 6 = 24` or `24 = 6 \\times 4`."""
    text = re.sub(r"^\W*answer\W*:", "", answer.strip(), flags=re.IGNORECASE).strip(" .$`")
    for latex, plain in {"\\times": "*", "\\cdot": "*", "\\div": "/", "\\left": "", "\\right": ""}.items():
        text = text.replace(latex, plain)
    # `2\frac{1}{3}` may be a mixed number, so it is left to be refused.
    while _FRACTION.search(text):
        text = _FRACTION.sub(r"((\1)/(\2))", text)
    text = _JUXTAPOSED.sub("*", text.replace("[", "(").replace("]", ")"))
    sides = [side.strip() for side in text.split("=")]
    return sides[1] if len(sides) > 1 and sides[0].lstrip("-").isdigit() else sides[0]


def is_right(goal: Goal, answer: str, expected: str | None) -> bool:
    if answer.strip().lower() == IMPOSSIBLE:
        return expected is None
    try:
        return makes(goal, expression_in(answer))
    except Malformed:
        return False


def same_answer(first: str, second: str) -> bool | None:
    """Expressions are the same answer when they make the same value of the same numbers."""
    try:
        one, other = evaluate(expression_in(first)), evaluate(expression_in(second))
    except Malformed:
        return True if first.strip().lower() == second.strip().lower() else None
    return one.value == other.value and sorted(one.numbers) == sorted(other.numbers)
