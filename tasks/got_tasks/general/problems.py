"""Generated word problems, and a grader for answers that are numbers or short phrases."""

import re
from fractions import Fraction
from random import Random

from got.grading import Example
from got.replies import rational
from got_tasks.algebra_task import in_worker
from got_tools.errors import CalculatorError

_GOODS = ("lamps", "kettles", "rugs", "chairs", "clocks")
_NEEDS_CONTEXT = re.compile(r"[°%_]|circ|degree|log|\d +\d|\d *\\[dt]?frac")  # Units, bases and mixed numbers.


def generate(rng: Random) -> Example:
    """A stock that changes several times, so that each step rests on the last."""
    goods, stock = rng.choice(_GOODS), rng.randint(20, 200)
    events = [f"A shop has {stock} {goods}."]
    for _ in range(rng.randint(2, 5)):
        event, stock = _event(rng, stock)
        events.append(event)
    return Example(f"{' '.join(events)} How many {goods} does it have now?", str(stock))


def _event(rng: Random, stock: int) -> tuple[str, int]:
    crates, size, sold = rng.randint(2, 9), rng.randint(6, 24), rng.randint(0, stock // 2) + 2
    events = [(f"Then it receives {crates} crates of {size} each.", stock + crates * size)]
    events += [(f"Then it sells {sold} of them.", stock - sold)] if sold < stock else []
    events += [(f"Then it sells 1/{part} of its stock.", stock - stock // part) for part in (3, 4) if stock % part == 0]
    return rng.choice(events)


def same_answer(first: str, second: str) -> bool | None:
    """Two different phrases may mean the same, so only numbers can be told apart."""
    if first.casefold().rstrip(". ").split() == second.casefold().rstrip(". ").split():
        return True
    if _NEEDS_CONTEXT.search(first) or _NEEDS_CONTEXT.search(second):
        return None
    values = _number_in(first), _number_in(second)
    if None not in values:
        return values[0] == values[1]
    try:
        same: bool | None = in_worker("got_tasks.general.grading:are_equal", first.strip(), second.strip())
    except CalculatorError:
        return None
    return same


def _number_in(answer: str) -> Fraction | None:
    """As in `42`, `x = 42` or `42 lamps`."""
    bare = re.sub(rf"^\s*[A-Za-z] ?= ?| (?:{'|'.join(_GOODS)})\.?\s*$", "", answer)
    return rational(re.sub(r"(?<=\d),(?=\d{3}\b)", "", bare))
