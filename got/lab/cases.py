"""Cases from the tasks' own generators, and from users' files."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from got.extending.grading import Graded
from got.extending.registry import find_task
from got.files import Row, read_rows
from got.lab.plan import Case
from got.lab.published import case_of
from got.simulation.oracles import oracle_for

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
    return [case_of(label, row, task) for label, row in islice(identified_rows(file, ranks), limit)]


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
    for position, row in enumerate(_rows(file), 1):
        rank = str(row.columns.get("rank", position))
        if ranks and not rank.isdecimal():
            raise ValueError(f"{row.place}: its rank {rank[:20]!r} is not a whole number")
        if not ranks or int(rank) in ranks:
            yield int(rank) if ranks else position, row


def _rows(file: str) -> Iterator[Row]:
    """MATH is published as folders that hold a JSON file for each problem."""
    if not Path(file).is_dir():
        yield from read_rows(file)
        return
    for path in sorted(Path(file).rglob("*.json")):
        name = path.relative_to(file).as_posix()
        for row in read_rows(path):
            yield replace(row, place=f"{name}, {row.place}", columns={"id": name.removesuffix(".json"), **row.columns})
