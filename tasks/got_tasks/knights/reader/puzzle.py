"""From a whole text to a puzzle."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from got.errors import Unread
from got_tasks.knights.logic import FEWEST, GIVENS, MOST, Formula, Puzzle, listed
from got_tasks.knights.reader.clauses import LIST_SEPARATOR, NUMBERS, Scene
from got_tasks.knights.reader.statements import statement
from got_tasks.knights.reader.vocabulary import in_usual_words

_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "‑": "-", "…": "..."})
_DECORATION = re.compile(r"\*\*|\b(?:[Pp]erson|[Ii]slander) (?=[A-HJ-Z]\b)")
_MOST_STATEMENTS = 50
_SURELY_A_PUZZLE = 0.95


class _Said(NamedTuple):
    source: str
    text: str
    is_reported: bool = False


@dataclass
class _Found:
    counts: set[int] = field(default_factory=set)
    lists: list[list[str]] = field(default_factory=list)  # Each names everybody.
    speakers: list[str] = field(default_factory=list)
    said: list[_Said] = field(default_factory=list)

    def note(self, parts: dict[str, str]) -> None:
        if "that" in parts and re.search(r"\b(?:I am|I'm|me|myself)\b", parts["reported"]):
            raise Unread('after "says that", "I" may be the narrator: use quotation marks', _SURELY_A_PUZZLE)
        if "count" in parts:
            self.counts.add(NUMBERS[parts["count"].lower()])
        self.lists += [re.split(LIST_SEPARATOR, parts[part]) for part in ("listed", "asked") if part in parts]
        source = parts.get("speaker", GIVENS)
        self.speakers += [source] if "speaker" in parts else []
        for part in parts.keys() & {"quoted", "quoted_singly", "reported", "given", "known"}:
            sentences = (sentence.strip(", \n") for sentence in re.split(r"[.!]", parts[part]))
            self.said += [_Said(source, sentence, part == "reported") for sentence in sentences if sentence]


@lru_cache(maxsize=256)
def read(text: str) -> Puzzle:
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.translate(_TYPOGRAPHY).splitlines())))
    text = in_usual_words(_DECORATION.sub("", text), text)
    if not re.search(r"\bkn(?:ight|ave)s?\b|\b(?:lies|lying|the truth)\b", text):
        raise Unread("it does not speak of knights and knaves")
    found = _scan(text)
    if not found.speakers or not 0 < len(found.said) <= _MOST_STATEMENTS:
        raise Unread(f'a puzzle needs 1 to {_MOST_STATEMENTS} statements, as in: A says "B is a knave"', 0.5)
    people = _people(found)
    return Puzzle(people, tuple((said.source, _formula(said, people)) for said in found.said))


def _scan(text: str) -> _Found:
    from got_tasks.knights.reader.phrases import PHRASES  # Compiling them takes longer than reading an equation.

    found, position = _Found(), 0
    while position < len(text):
        match = max(filter(None, (p.match(text, position) for p in PHRASES)), key=lambda m: m.end(), default=None)
        if match is None:
            words = " ".join(text[position:].split()[:6])[:60]
            is_puzzle = "knave" in text and re.search(r"knight|\bsa(?:ys|id)\b", text)
            raise Unread(
                f'cannot read "{words}" in a puzzle of knights and knaves', _SURELY_A_PUZZLE if is_puzzle else 0
            )
        found.note({part: value for part, value in match.groupdict().items() if value})
        position = match.end() + text[match.end() : match.end() + 1].isspace()
    return found


def _people(found: _Found) -> tuple[str, ...]:
    """Somebody who is neither listed nor speaks must be a single letter: any other word may be a slip or a pronoun."""
    letters = [letter for said in found.said for letter in re.findall(r"\b(?:[A-HJ-Z]|I(?= is ))\b", said.text)]
    people = tuple(dict.fromkeys([*(name for names in found.lists for name in names), *found.speakers, *letters]))
    for names in found.lists:
        if sorted(names) != sorted(people):
            raise Unread(f"the puzzle names {listed(names)}, and speaks of {listed(people)}", _SURELY_A_PUZZLE)
    if wrong := found.counts - {len(people)}:
        raise Unread(f"the puzzle speaks of {min(wrong)} people and names {len(people)}", _SURELY_A_PUZZLE)
    if not FEWEST <= len(people) <= MOST:
        message = f"the puzzle names {len(people)} of its people, and the limit is {FEWEST} to {MOST}"
        raise Unread(message, _SURELY_A_PUZZLE, final=len(people) > MOST)
    return people if found.lists or any(len(name) > 1 for name in people) else tuple(sorted(people))


def _formula(said: _Said, people: tuple[str, ...]) -> Formula:
    before_pronoun = re.findall(r"\w+", re.sub(r"(?s)(.*)\bs?he\b.*", r"\1", said.text))
    is_reported = said.is_reported and not set(before_pronoun) & set(people)
    return statement(said.text, Scene(people, None if said.source == GIVENS else said.source, is_reported))
