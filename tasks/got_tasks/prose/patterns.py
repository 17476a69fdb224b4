"""The little language that phrases are written in.

| Written | Matches |
|---|---|
| `word`, `,`, `\\(` | that word or mark |
| `VALUE` | any phrase of that category, whose meaning is handed to the action |
| `a|b`, `(a b | c)` | one of the choices; they share their places among the action's arguments |
| `x?`, `x*`, `x+` | at most one, any number, at least one; a repeated category gives one flat tuple |
| `~x` | x, whose meaning is not handed on |
| `!x` | nothing, and only where x does not follow |
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple


class Pattern(NamedTuple):
    """`kind` is `word`, `category`, `sequence`, `choice`, `repeat`, `silent` or `absent`.

    `slots` counts the meanings that it hands on. A `repeat` without parts is the repetition of nothing.
    """

    kind: str
    parts: tuple["Pattern", ...] = ()
    text: str = ""
    slots: int = 0

    def words(self) -> Iterator[str]:
        if self.kind == "word":
            yield self.text
        for part in self.parts:
            yield from part.words()

    def openers(self, of_category: Callable[[str], frozenset[str]]) -> frozenset[str]:
        """The words that a match can start with. The empty string means that it can match nothing."""
        if self.kind in ("word", "category"):
            return frozenset({self.text}) if self.kind == "word" else of_category(self.text)
        if self.kind not in ("sequence", "absent") and self.parts:
            return frozenset().union(*(part.openers(of_category) for part in self.parts))
        found = frozenset({""})
        for part in self.parts if self.kind == "sequence" else ():
            if "" in found:
                found = (found - {""}) | part.openers(of_category)
        return found


_NOTHING = Pattern("sequence")
_PIECE = re.compile(r"\\[()]|\s\|\s|[|()?*+!~]|[^\s|()?*+!~]+")


def compile_pattern(text: str) -> Pattern:
    pieces = [piece.strip() + " " * (piece != piece.strip()) for piece in reversed(_PIECE.findall(text))]
    pattern = _choices(pieces)
    if pieces:
        raise ValueError(f"The pattern {text!r} closes a bracket that it did not open.")
    return pattern


def _choice(options: list[Pattern]) -> Pattern:
    slots = max(option.slots for option in options)
    return options[0] if len(options) == 1 else Pattern("choice", tuple(options), slots=slots)


def _choices(pieces: list[str]) -> Pattern:
    """Sequences between spaced bars, up to a closing bracket."""
    options: list[list[Pattern]] = [[]]
    while pieces and pieces[-1] != ")":
        if pieces[-1] == "| ":
            pieces.pop()
            options.append([])
        else:
            options[-1].append(_item(pieces))
    return _choice([Pattern("sequence", tuple(parts), slots=sum(part.slots for part in parts)) for parts in options])


def _item(pieces: list[str]) -> Pattern:
    options = [_single(pieces)]
    while pieces and pieces[-1] == "|":
        pieces.pop()
        options.append(_single(pieces))
    item = _choice(options)
    suffix = pieces.pop() if pieces and pieces[-1] in ("?", "*", "+") else ""
    if suffix in ("*", "+"):
        item = Pattern("repeat", (item,), slots=min(item.slots, 1))
    if suffix == "*":
        return _choice([item, Pattern("repeat", slots=item.slots)])
    return _choice([item, _NOTHING]) if suffix == "?" else item


def _single(pieces: list[str]) -> Pattern:
    piece = pieces.pop()
    if piece == "(":
        group = _choices(pieces)
        pieces.pop()
        return group
    if piece in ("!", "~"):
        return Pattern("absent" if piece == "!" else "silent", (_single(pieces),))
    if piece.isupper():
        return Pattern("category", text=piece, slots=1)
    return Pattern("word", text=piece.removeprefix("\\"))
