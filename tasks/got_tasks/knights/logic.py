"""Puzzles, and what they mean. A set of ways to give out the roles is a truth table, held as the bits of an integer."""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Literal

FEWEST, MOST = 2, 10
GIVENS = "the givens"  # The source of what the puzzle itself states.
ROLE = {True: "knight", False: "knave"}

Roles = Mapping[str, bool]  # True for a knight.
Bound = Literal["exactly", "at least", "at most"]
Connective = Literal["not", "and", "or", "if", "if and only if"]

_COMPARISONS = {"exactly": operator.eq, "at least": operator.ge, "at most": operator.le}


@dataclass(frozen=True)
class Is:
    name: str
    knight: bool

    def __str__(self) -> str:
        return f"{self.name} is a {ROLE[self.knight]}"


@dataclass(frozen=True)
class Count:
    bound: Bound
    number: int
    names: tuple[str, ...]
    knight: bool

    def __str__(self) -> str:
        are = f"is a {ROLE[self.knight]}" if self.number == 1 else f"are {ROLE[self.knight]}s"
        return f"{self.bound} {self.number} of {{{', '.join(self.names)}}} {are}"


@dataclass(frozen=True)
class Compound:
    connective: Connective
    parts: tuple["Formula", ...]

    def __str__(self) -> str:
        parts = [f"({part})" if isinstance(part, Compound) else str(part) for part in self.parts]
        if self.connective == "not":
            return f"not ({self.parts[0]})"
        return f"if {parts[0]} then {parts[1]}" if self.connective == "if" else f" {self.connective} ".join(parts)


Formula = Is | Count | Compound


@dataclass(frozen=True)
class Puzzle:
    people: tuple[str, ...]
    statements: tuple[tuple[str, Formula], ...]  # Each with its source: a speaker, or GIVENS.

    def __str__(self) -> str:
        said = [f'{"given" if who == GIVENS else f"{who} says"} "{what}"' for who, what in self.statements]
        return "; ".join([f"{listed(self.people)} are knights or knaves", *said])

    def sources(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(source for source, _ in self.statements))

    def words_of(self, source: str) -> list[Formula]:
        return [formula for who, formula in self.statements if who == source]

    def ways(self, known: Roles, sources: Iterable[str] = ()) -> int:
        """The ways that agree with the known roles and with what these sources say."""
        tables = [_role_table(self.people, name, knight) for name, knight in known.items()]
        return reduce(operator.and_, [*tables, *(_agreeing(self, source) for source in sources)], _every(self.people))

    def solutions(self, known: Roles) -> Iterator[dict[str, bool]]:
        ways = self.ways(known, self.sources())
        for way in reversed(range(ways.bit_length())):
            if ways >> way & 1:
                yield {name: bool(way >> place & 1) for place, name in enumerate(self.people)}

    def value(self, formula: Formula, known: Roles) -> bool | None:
        """None where the known roles leave it open."""
        ways = self.ways(known)
        true = ways & table(self.people, formula)
        return True if true == ways else None if true else False


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def table(people: tuple[str, ...], formula: Formula) -> int:
    """Bit w is set if the formula is true when the knights are the people at the set bits of w."""
    if isinstance(formula, Is):
        return _role_table(people, formula.name, formula.knight)
    if isinstance(formula, Count):
        return _count_table(people, formula)
    every, parts = _every(people), [table(people, part) for part in formula.parts]
    match formula.connective:
        case "not":
            return every ^ parts[0]
        case "if":
            return (every ^ parts[0]) | parts[1]
        case "if and only if":
            return every ^ parts[0] ^ parts[1]
    return reduce(operator.and_ if formula.connective == "and" else operator.or_, parts)


def _every(people: tuple[str, ...]) -> int:
    return (1 << (1 << len(people))) - 1


@lru_cache(maxsize=1024)
def _role_table(people: tuple[str, ...], name: str, knight: bool) -> int:
    place = people.index(name)
    return sum(1 << way for way in range(1 << len(people)) if way >> place & 1 == knight)


@lru_cache(maxsize=256)
def _count_table(people: tuple[str, ...], count: Count) -> int:
    group, holds = sum(1 << people.index(name) for name in count.names), _COMPARISONS[count.bound]
    counted = ((way, (group & (way if count.knight else ~way)).bit_count()) for way in range(1 << len(people)))
    return sum(1 << way for way, number in counted if holds(number, count.number))


@lru_cache(maxsize=1024)
def _agreeing(puzzle: Puzzle, source: str) -> int:
    """The ways in which each of a speaker's statements is true just when the speaker is a knight."""
    words = puzzle.words_of(source)
    if source != GIVENS:
        words = [Compound("if and only if", (Is(source, True), formula)) for formula in words]
    return reduce(operator.and_, (table(puzzle.people, formula) for formula in words), _every(puzzle.people))
