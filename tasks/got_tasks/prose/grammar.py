"""A lexicon's phrases, compiled and indexed by how they can start."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from got_tasks.prose.patterns import Pattern, compile_pattern

Action = Callable[..., Hashable]

# The one category that no phrase defines: any formula.
FORMULA = "FORMULA"


class Phrase(NamedTuple):
    pattern: Pattern
    action: Action


class Grammar:
    def __init__(self, entries: Iterable[tuple[str, str, Action]]) -> None:
        self._phrases: dict[str, list[Phrase]] = {}
        for category, text, action in entries:
            self._phrases.setdefault(category, []).append(Phrase(compile_pattern(text), action))
        patterns = [phrase.pattern for phrases in self._phrases.values() for phrase in phrases]
        self.vocabulary = frozenset(word for pattern in patterns for word in pattern.words())
        self._openers = {FORMULA: frozenset({FORMULA})}
        self._opened: dict[str, list[tuple[frozenset[str], Phrase]]] = {}
        self._starting: dict[tuple[str, str, bool], list[Phrase]] = {}

    def starting(self, category: str, word: str, is_formula: bool) -> list[Phrase]:
        """The phrases of a category that could start with such a token."""
        key = category, word if word in self.vocabulary else "", is_formula
        if key not in self._starting:
            self._openers_of(category)
            token = {"", word, FORMULA if is_formula else ""}
            self._starting[key] = [phrase for openers, phrase in self._opened[category] if token & openers]
        return self._starting[key]

    def _openers_of(self, category: str) -> frozenset[str]:
        if category not in self._openers:
            opened = [(phrase.pattern.openers(self._openers_of), phrase) for phrase in self._phrases.get(category, [])]
            self._opened[category] = opened
            self._openers[category] = frozenset().union(*(openers for openers, _ in opened))
        return self._openers[category]
