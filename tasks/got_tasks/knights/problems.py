"""Generated puzzles, and a grader that knows nothing of the search."""

import re
from random import Random
from string import ascii_uppercase

from got.extending.grading import Example
from got_tasks.knights.logic import FEWEST, MOST, Compound, Connective, Formula, Is, Puzzle, Roles
from got_tasks.knights.notation import IMPOSSIBLE, claim_text
from got_tasks.knights.reader import in_usual_words

_PAPER_SIZE = 3
_JOINING: tuple[Connective, ...] = ("and", "or", "if", "if and only if")


def generate(rng: Random, size: int = _PAPER_SIZE) -> Example:
    """The roles come first. Statements that fit them are drawn again until no other roles fit."""
    if not FEWEST <= size <= MOST:
        raise ValueError(f"a puzzle has {FEWEST} to {MOST} people, not {size}")
    people = tuple(ascii_uppercase[:size])
    roles = {name: rng.random() < 0.5 for name in people}
    while True:
        puzzle = Puzzle(people, tuple((name, _fitting(name, roles, rng)) for name in people))
        if puzzle.ways({}, people).bit_count() == 1:
            said = " ".join(f'{name} says "{formula}."' for name, formula in puzzle.statements)
            return Example(f"{said} Who is a knight and who is a knave?", claim_text(puzzle, [roles]))


def _fitting(speaker: str, roles: Roles, rng: Random) -> Formula:
    while True:
        first, second = (Is(name, rng.random() < 0.5) for name in rng.sample(list(roles), 2))
        formula = Compound(rng.choice(_JOINING), (first, second)) if rng.random() < 2 / 3 else first
        if Puzzle(tuple(roles), ()).value(formula, roles) == roles[speaker]:
            return formula


def roles_in(answer: str, puzzle: Puzzle, text: str) -> dict[str, bool] | None:
    """Everybody's role, in an answer as a model might write it in the words of `text`. None if it hedges."""
    answer = in_usual_words(re.sub(r"[*_`]", "", answer), text)
    name = rf"\b(?:{'|'.join(puzzle.people)})\b"
    roles: dict[str, bool] = {}
    stated = (
        rf"({name}(?:(?:,? and |, ?){name})*)(?: ?[:=-] ?| is | are )(?:both |all |a )?(knight|knave)s?\b(?!/| or )"
    )
    for names, role in re.findall(stated, answer):
        for person in re.findall(name, names):
            if roles.setdefault(person, role == "knight") != (role == "knight"):
                return None
    return roles if len(roles) == len(puzzle.people) else None


def tidy(answer: str, puzzle: Puzzle, text: str) -> str:
    if answer.strip(" .").lower() == IMPOSSIBLE:
        return IMPOSSIBLE
    roles = roles_in(answer, puzzle, text)
    return claim_text(puzzle, [roles]) if roles else answer


def right_answer(puzzle: Puzzle) -> str | None:
    """None where there are several solutions, and so no right answer."""
    solutions = list(puzzle.solutions({}))
    return claim_text(puzzle, solutions) if len(solutions) < 2 else None
