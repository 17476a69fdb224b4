"""Formal subgoals beneath an argument in prose. The task `maths` settles them, in the same graph."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from got.errors import Malformed, Unread
from got.result import DerivedStep, Paragraph
from got.steps import Problem
from got_tasks.maths import Maths
from got_tasks.maths.kernel.goals import parse_goal
from got_tasks.maths.model.respelling import respelled
from got_tools.errors import CalculatorError

MATHS = Maths()
_MARK = re.compile(r"(?i)formal\s*:")
_QUESTION = re.compile(r"(?:^|; )(?:find|show|simplify|expand|factor) ")


@lru_cache(maxsize=4096)
def is_goal(text: str) -> bool:
    """Whether it is a goal of the kernel, in its one spelling. Such a goal declares its names, so it stands alone."""
    try:
        return bool(_QUESTION.search(text)) and parse_goal(text).text == text
    except CalculatorError:
        return False


def key(text: str) -> str | None:
    """None for a goal in prose."""
    if not (mark := _MARK.match(text)):
        return text if is_goal(text) else None
    try:
        return MATHS.read_formal(respelled(text[mark.end() :])[0]).goal
    except Unread as error:
        raise Malformed(f"the formal goal cannot be read: {error}") from None


def problem_of(goal: str) -> Problem:
    return Problem(goal, MATHS.name, goal, goal)


def tell(steps: Sequence[DerivedStep], formal: set[int]) -> Iterator[Paragraph]:
    """Each step in prose, after the working of the formal goals that it needs."""
    told: set[int] = set()
    for step in steps:
        if step.number in formal:
            continue
        for number in step.premises:
            if number in formal and number not in told:
                told.add(number)
                yield from _working(steps, number)
        yield Paragraph("Argument", step.text, (step.number,))


def _working(steps: Sequence[DerivedStep], top: int) -> Iterator[Paragraph]:
    used = {top}
    for step in reversed(steps):
        used.update(step.premises if step.number in used else ())
    numbers = sorted(used)
    own = [
        replace(step, number=place, premises=tuple(numbers.index(number) + 1 for number in step.premises))
        for place, step in enumerate((steps[number - 1] for number in numbers), 1)
    ]
    yield Paragraph("For the calculator", f"`{own[-1].goal}`")
    for part in MATHS.tell(problem_of(own[-1].goal), own):
        yield replace(part, steps=tuple(numbers[place - 1] for place in part.steps), depth=part.depth + 1)
