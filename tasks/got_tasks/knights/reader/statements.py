"""Statements: clauses joined by connectives, nested to any depth.

Every way to parse a statement is found. If two of them have different truth tables, it is declined.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import product
from typing import Literal

from got.clock import check_clock
from got.errors import Unread
from got_tasks.knights.logic import Compound, Formula, Is, table
from got_tasks.knights.reader.clauses import Scene, clauses, negation

MOST_JOINTS = 40
_LONGEST = 2000
_MOST_MEANINGS = 16
_SURELY_A_PUZZLE = 0.95

_JOINT = re.compile(r"\b(?:and|or|but|if|then|unless|implies|not|that|say|claim|iff|either|both)\b|\(|,(?![^{]*\})")
_IFF = re.compile(r",? (?:if and only if|if, and only if,|iff|exactly when) ")
_THEN = re.compile(r",? then |, ")
_CONDITION = re.compile(r",? (only if|if|unless|implies that|implies) ")
_JUNCTION = re.compile(r",? (and|but|or) |, ")
_PAUSE = re.compile(r", (and|but|or) ")
_NEGATED = re.compile(r"(?:it is (?:false|not true|not the case) that|only a knave (?:would|could) say(?: that)?) (.+)")
_AFFIRMED = re.compile(r"(?:it is true that|I know that) (.+)")
_WOULD_SAY = re.compile(r"(\S+) (?:would|could) (?:say|claim|tell you)(?: that)? (.+)")
_ONE_OF = re.compile(r"at least one of the following is true: that (.+) or that (.+)")
_EXCLUSIVE = re.compile(r"(.+?),? but not both")
_SO_IS = re.compile(r"^(if \S+ (?:is|am) a (knight|knave),? then )so is (\S+)$")
_IS_NOT = re.compile(r"^(\S+ (?:is|am) a (knight|knave),? (?:but|and) \S+ (?:is|am) not)$")
_CONTRACTIONS = {"I'm": "I am", "we're": "we are", "it's": "it is", "isn't": "is not", "aren't": "are not"}


class _Level(IntEnum):
    """From what binds most tightly to what binds least."""

    UNIT = 0
    JUNCTION = 1
    CONDITIONAL = 2
    EQUIVALENCE = 3
    SENTENCE = 4


def statement(text: str, scene: Scene) -> Formula:
    quoted = f'"{text if len(text) < 120 else text[:119] + "…"}"'
    if len(text) > _LONGEST or len(_JOINT.findall(text)) > MOST_JOINTS:
        raise Unread(f"{quoted} passes the limit of {MOST_JOINTS} connectives in a statement", _SURELY_A_PUZZLE)
    words = (word if word.strip("(){},") in (*scene.people, "I") else word.lower() for word in text.split())
    text = " ".join(words).replace("i'm", "I'm")
    for short, long in _CONTRACTIONS.items():
        text = text.replace(short, long)
    text = _SO_IS.sub(r"\1\3 is a \2", text)
    text = _IS_NOT.sub(r"\1 a \2", text)
    try:
        meanings = _Parser(scene).meanings(text, _Level.SENTENCE)
    except OverflowError:
        meanings = None
    if meanings is None or len(meanings) > 1:
        advice = "use brackets, or say `exactly` or `at least`"
        raise Unread(f"{quoted} can be read in several ways: {advice}", _SURELY_A_PUZZLE)
    if not meanings:
        raise Unread(f"cannot read {quoted} as a statement about {', '.join(scene.people)}", _SURELY_A_PUZZLE)
    return meanings[0]


class _Parser:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._known: dict[tuple[str, _Level], list[Formula]] = {}

    def meanings(self, text: str, level: _Level) -> list[Formula]:
        """One formula for each truth table that the text can have."""
        if (text, level) not in self._known:
            ways = (self._units, self._junctions, self._conditionals, self._equivalences, self._sentences)
            found: dict[int, Formula] = {}
            if text.count("(") == text.count(")"):
                for formula in (*(self.meanings(text, _Level(level - 1)) if level else ()), *ways[level](text)):
                    found.setdefault(table(self._scene.people, formula), formula)
            if len(found) > _MOST_MEANINGS:
                raise OverflowError
            self._known[text, level] = list(found.values())
        return self._known[text, level]

    def _pairs(self, left: str, right: str, level: _Level) -> Iterator[tuple[Formula, Formula]]:
        check_clock()
        firsts = self.meanings(left, level)
        return product(firsts, self.meanings(right, level) if firsts else ())

    def _splits(self, text: str, joint: re.Pattern[str], level: _Level) -> Iterator[tuple[str, Formula, Formula]]:
        for match in joint.finditer(text):
            for pair in self._pairs(text[: match.start()], text[match.end() :], level):
                yield (match[1] or "" if joint.groups else "", *pair)

    def _sentences(self, text: str) -> Iterator[Formula]:
        """`If P then Q, and if R then S`: only after a comma can `and` join conditionals."""
        for word, first, second in self._splits(text, _PAUSE, _Level.SENTENCE):
            yield _joined("or" if word == "or" else "and", first, second)
        if match := _EXCLUSIVE.fullmatch(text):
            for either in self.meanings(match[1], _Level.JUNCTION):
                if isinstance(either, Compound) and either.connective == "or" and len(either.parts) == 2:
                    yield Compound("if and only if", (either.parts[0], negation(either.parts[1])))

    def _equivalences(self, text: str) -> Iterator[Formula]:
        for _, first, second in self._splits(text, _IFF, _Level.CONDITIONAL):
            yield Compound("if and only if", (first, second))
        if text.startswith("if "):  # `If P then Q if and only if R` has this meaning too.
            for _, first, second in self._splits(text[3:], _THEN, _Level.EQUIVALENCE):
                yield Compound("if", (first, second))

    def _conditionals(self, text: str) -> Iterator[Formula]:
        if text.startswith("if "):
            for _, first, second in self._splits(text[3:], _THEN, _Level.CONDITIONAL):
                yield Compound("if", (first, second))
        for word, first, second in self._splits(text, _CONDITION, _Level.JUNCTION):
            yield Compound(
                "if", {"if": (second, first), "unless": (negation(second), first)}.get(word, (first, second))
            )

    def _junctions(self, text: str) -> Iterator[Formula]:
        for word, first, second in self._splits(text, _JUNCTION, _Level.JUNCTION):
            if word:
                yield _joined("or" if word == "or" else "and", first, second)
            elif isinstance(second, Compound) and second.connective in ("and", "or") and self._is_list(text):
                yield _joined("or" if second.connective == "or" else "and", first, second)

    @staticmethod
    def _is_list(text: str) -> bool:
        """As in `P, Q and R`. A formula alone cannot tell, since `we are both knaves` is a conjunction too."""
        return bool(re.search(r"(?:knight|knave)s?,? (?:and|or) ", text.partition(", ")[2]))

    def _units(self, text: str) -> Iterator[Formula]:
        yield from clauses(text, self._scene)
        if match := re.fullmatch(r"(not )?\((.+)\)", text):
            inner = self.meanings(match[2], _Level.SENTENCE)
            yield from (Compound("not", (formula,)) for formula in inner) if match[1] else inner
        if match := re.fullmatch(r"(either|both) (.+)", text):
            wanted = "or" if match[1] == "either" else "and"
            found = self._splits(match[2], _JUNCTION, _Level.JUNCTION)
            yield from (_joined("or" if word == "or" else "and", *pair) for word, *pair in found if word == wanted)
        if match := _ONE_OF.fullmatch(text):
            yield from (_joined("or", *pair) for pair in self._pairs(match[1], match[2], _Level.UNIT))
        if match := _NEGATED.fullmatch(text):
            yield from map(negation, self.meanings(match[1], _Level.EQUIVALENCE))
        if match := _AFFIRMED.fullmatch(text):
            yield from self.meanings(match[1], _Level.EQUIVALENCE)
        if (match := _WOULD_SAY.fullmatch(text)) and (name := self._scene.person(match[1])):
            for said in self.meanings(match[2], _Level.EQUIVALENCE):
                yield Compound("if and only if", (Is(name, True), said))


def _joined(connective: Literal["and", "or"], *formulas: Formula) -> Formula:
    alike = ((f.parts if isinstance(f, Compound) and f.connective == connective else (f,)) for f in formulas)
    return Compound(connective, tuple(part for parts in alike for part in parts))
