"""True and false steps, from written solutions whose first wrong step somebody has marked."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, zip_longest
from random import Random

from got.files import Row
from got.lab.cases import identified_rows
from got.lab.plan import Case

_SOUND = -1


def steps_in(file: str, ranks: range | None, limit: int | None, seed: int) -> list[Case]:
    """Up to `limit` of each kind, at random. They come in turn, so that a run cut short is still balanced."""
    cases = [case for label, row in identified_rows(file, ranks) for case in _steps(label, row)]
    cases.sort(key=lambda case: Random(f"{seed} {case.id}").random())
    kinds = [[case for case in cases if case.true == true][:limit] for true in (True, False)]
    return list(filter(None, chain.from_iterable(zip_longest(*kinds))))


def _steps(name: str, row: Row) -> Iterator[Case]:
    """Nothing is known of the steps after the first wrong one."""
    problem, steps = row.problem(), _written(row)
    wrong = _label(row, len(steps))
    for index in range(len(steps) if wrong == _SOUND else wrong + 1):
        yield Case(
            id=f"{name}, step {index}", task=None, problem=problem, written=steps[: index + 1], true=index != wrong
        )


def _written(row: Row) -> tuple[str, ...]:
    steps = row.columns.get("steps")
    if isinstance(steps, str):  # A table's cell holds the list as JSON.
        with suppress(ValueError, RecursionError):
            steps = json.loads(steps)
    if not (isinstance(steps, list) and steps and all(isinstance(step, str) for step in steps)):
        raise ValueError(f"{row.place}: --checker-only needs a solution's `steps`, as a list of texts")
    return tuple(steps)


def _label(row: Row, steps: int) -> int:
    label = str(row.columns.get("label")).strip().removesuffix(".0")
    if label not in map(str, range(_SOUND, steps)):
        wanted = f"the index of the first wrong step, from 0 to {steps - 1}, or {_SOUND} if there is none"
        raise ValueError(f"{row.place}: its `label` should be {wanted}")
    return int(label)
