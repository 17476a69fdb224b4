"""Goals, moves and claims of the puzzle.

goal    PUZZLE; find the roles                        or    PUZZLE; find the roles if A is a knight, B is a knave
move    B is a knave from A; C is a knight from B, C; ENDING        deductions, each from the words of those named
        ENDING is one of:    solution    contradiction in C    cases D
        examples CLAIM                                two solutions, which show that the roles are not determined
claim   A: knight, B: knave                           the only solution; or `impossible`; or two of several, with `or`
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from got.errors import Malformed, Unread
from got_tasks.knights.logic import GIVENS, ROLE, Is, Puzzle, Roles
from got_tasks.knights.reader import read

IMPOSSIBLE = "impossible"
EXAMPLES = "examples"

_FIND = "; find the roles"
_SEPARATOR = r" ?,(?: and)? ?| and "
_ROLE = re.compile(r"(\w+)(?: ?[:=] ?| is | )(?:a )?(knight|knave)", re.IGNORECASE)
_DEDUCTION = re.compile(r"(?:so |then )?(.+?),? \(?(?:from|by) (.+?)\)?", re.IGNORECASE)
_ENDING = re.compile(r"(solution|contradiction|cases?)(?:(?: in| from| with| by| on|:)? (.+))?", re.IGNORECASE)


class Goal(NamedTuple):
    puzzle: Puzzle
    known: Roles

    def __str__(self) -> str:
        known = {name: self.known[name] for name in self.puzzle.people if name in self.known}
        return f"{self.puzzle}{_FIND}" + (f" if {facts(known)}" if known else "")

    def given(self, more: Roles) -> "Goal":
        return Goal(self.puzzle, {**self.known, **more})

    def unknown(self) -> list[str]:
        return [name for name in self.puzzle.people if name not in self.known]


class Deduction(NamedTuple):
    roles: Roles
    sources: tuple[str, ...]


class Argument(NamedTuple):
    deductions: tuple[Deduction, ...]
    ending: Literal["solution", "contradiction", "cases"]
    names: tuple[str, ...] = ()  # Whose words contradict what is known, or whom the cases are about.

    def __str__(self) -> str:
        deduced = [f"{facts(roles)} from {', '.join(sources)}" for roles, sources in self.deductions]
        ending = "contradiction in" if self.ending == "contradiction" else self.ending
        return "; ".join([*deduced, f"{ending} {', '.join(self.names)}".strip()])

    def reached(self, goal: Goal) -> Goal:
        return goal.given({name: role for roles, _ in self.deductions for name, role in roles.items()})

    def premises(self, goal: Goal) -> tuple[str, ...]:
        cases = [{self.names[0]: knight} for knight in (True, False)] if self.ending == "cases" else []
        return tuple(str(self.reached(goal).given(case)) for case in cases)


def facts(roles: Roles) -> str:
    return ", ".join(str(Is(name, knight)) for name, knight in roles.items())


def claim_text(puzzle: Puzzle, solutions: Sequence[Roles]) -> str:
    written = (", ".join(f"{name}: {ROLE[roles[name]]}" for name in puzzle.people) for roles in solutions[:2])
    return " or ".join(written) or IMPOSSIBLE


def parse_goal(text: str) -> Goal:
    puzzle_text, found, known = text.partition(_FIND)
    if not found or (known and not known.startswith(" if ")):
        raise Malformed("a goal is the puzzle and then `find the roles`")
    try:
        puzzle = read(puzzle_text)
    except Unread as error:
        raise Malformed(str(error)) from None
    return Goal(puzzle, parse_roles(puzzle, known[4:]) if known else {})


def parse_roles(puzzle: Puzzle, text: str) -> dict[str, bool]:
    roles: dict[str, bool] = {}
    for part in re.split(_SEPARATOR, text.strip(" .")):
        if not (match := _ROLE.fullmatch(part)):
            raise Malformed(f"`{part[:80]}` is not a role such as `{puzzle.people[0]} is a knave`")
        knight = match[2].lower() == "knight"
        if roles.setdefault(_one_of(match[1], puzzle.people, "in the puzzle"), knight) != knight:
            raise Malformed(f"it gives {match[1]} both roles")
    return roles


def parse_claim(puzzle: Puzzle, claim: str) -> list[dict[str, bool]]:
    solutions = [] if claim == IMPOSSIBLE else [parse_roles(puzzle, part) for part in claim.split(" or ")]
    if any(len(roles) < len(puzzle.people) for roles in solutions):
        raise Malformed("a solution gives everybody a role")
    if len(solutions) > 2 or (len(solutions) == 2 and solutions[0] == solutions[1]):
        raise Malformed("several solutions are shown by two different ones")
    return solutions


def parse_argument(goal: Goal, move: str) -> Argument:
    """It does no logic. Deducing the opposite of what is known is taken as the contradiction that it is."""
    *parts, last = (part.strip() for part in " ".join(move.split()).strip(" .;").split(";"))
    ending = _ENDING.fullmatch(last)
    deductions: list[Deduction] = []
    for part in parts if ending else [*parts, last]:
        roles, sources = _parse_deduction(goal.puzzle, part)
        if any(goal.known.get(name, knight) != knight for name, knight in roles.items()):
            return Argument(tuple(deductions), "contradiction", sources)
        if new := {name: knight for name, knight in roles.items() if name not in goal.known}:
            deductions.append(Deduction(new, sources))
            goal = goal.given(new)
    word, rest = (ending[1].lower(), ending[2] or "") if ending else ("solution", "")
    if word == "contradiction":
        return Argument(tuple(deductions), "contradiction", _parse_sources(goal.puzzle, rest))
    if word != "solution":
        return Argument(tuple(deductions), "cases", (_one_of(rest, goal.unknown(), "somebody whose role is open"),))
    if goal.unknown():
        raise Malformed(f"the role of {goal.unknown()[0]} is still open: deduce it, or end with `cases NAME`")
    return Argument(tuple(deductions), "solution")


def _parse_deduction(puzzle: Puzzle, text: str) -> Deduction:
    if not (match := _DEDUCTION.fullmatch(text)):
        raise Malformed(f"`{text[:80]}` is not a deduction such as `B is a knave from A`; to suppose, use `cases NAME`")
    return Deduction(parse_roles(puzzle, match[1]), _parse_sources(puzzle, match[2]))


def _parse_sources(puzzle: Puzzle, text: str) -> tuple[str, ...]:
    names = re.split(_SEPARATOR, re.sub(r"['’]s(?: statements?| words| claim)?", "", text))
    named = (GIVENS if name.lower() in ("given", "givens") else name for name in names)
    return tuple(dict.fromkeys(_one_of(name, puzzle.sources(), "somebody who speaks") for name in named))


def _one_of(name: str, allowed: Sequence[str], what: str) -> str:
    if name not in allowed:
        raise Malformed(f"`{name[:40]}` is not {what}")
    return name
