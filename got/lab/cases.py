"""Cases from the tasks' own generators, and from users' files."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from got.files import Row, read_rows
from got.grading import Graded
from got.lab.plan import NOT_GIVEN, SOLVABLE, Case
from got.methods.answers import IMPOSSIBLE
from got.registry import find_task
from got.simulation.oracles import oracle_for

_ANSWER_COLUMNS = ("expected", "answer", "published")
_TRIES = 20  # To find a problem that the set does not hold yet.


def generated_problems(task: str, count: int, seed: int) -> list[Case]:
    """A longer set begins with the shorter one."""
    graded = find_task(task)
    if not isinstance(graded, Graded):
        raise ValueError(f"the task {task} cannot generate problems: give --file")
    cases, seen = [], set()
    for number in range(1, count + 1):
        rng = Random(f"{seed} {task} {number}")
        for _ in range(_TRIES):
            problem, answer = graded.generate(rng)
            if problem not in seen:
                break
        seen.add(problem)
        cases.append(Case(id=f"{task}-{number}", task=task, group=task, problem=problem, expected=answer))
    return cases


def generated_steps(task: str, count: int, seed: int) -> list[Case]:
    """`count` true steps and as many false ones, in turn, so that a run cut short is still balanced."""
    oracle, cases = oracle_for(find_task(task)), []
    for number in range(1, count + 1):
        for true in (True, False):
            label = f"{str(true).lower()}-{number}"
            problem, step = oracle.sample_step(Random(f"{seed} {label}"), true=true)
            cases.append(Case(id=label, task=task, group=task, problem=problem.reading, step=step, true=true))
    return cases


def problems_in(file: str, task: str | None, ranks: range | None, limit: int | None) -> list[Case]:
    """A damaged row is refused before anything is spent, since leaving it out would change the figures."""
    return [
        Case(id=label, task=task, group=task or "", problem=row.problem(), expected=_expected(row))
        for label, row in islice(identified_rows(file, ranks), limit)
    ]


def identified_rows(file: str, ranks: range | None) -> Iterator[tuple[str, Row]]:
    """Each row with an id of its own."""
    taken = set()
    for position, row in _ranked(file, ranks):
        label = str(position if row.id is None else row.id)
        label = f"{label} ({row.place})" if label in taken else label
        taken.add(label)
        yield label, row
    if not taken:
        raise ValueError(f"{file} holds no problems{f' of ranks {ranks[0]} to {ranks[-1]}' if ranks else ''}")


def _ranked(file: str, ranks: range | None) -> Iterator[tuple[int, Row]]:
    """A row's rank is its `rank` column, or else its position."""
    for position, row in enumerate(read_rows(file), 1):
        rank = str(row.columns.get("rank", position))
        if ranks and not rank.isdecimal():
            raise ValueError(f"{row.place}: its rank {rank[:20]!r} is not a whole number")
        if not ranks or int(rank) in ranks:
            yield int(rank) if ranks else position, row


def _expected(row: Row) -> str | None:
    if str(row.columns.get("impossible")).lower() == "true":
        return None
    for value in map(row.columns.get, _ANSWER_COLUMNS):
        if text := "" if value is None else _as_text(value):
            return None if text.lower() == IMPOSSIBLE else text
    return SOLVABLE if "solved_rate" in row.columns else NOT_GIVEN  # People have solved each of 4nums.com's hands.


def _as_text(value: object) -> str:
    return f"{{{', '.join(map(_as_text, value))}}}" if isinstance(value, list) else str(value).strip()
