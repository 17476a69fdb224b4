"""A lexicon: phrases by category, and the reading of a whole text with them."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from got.errors import Unread
from got_tasks.prose.chart import Chart
from got_tasks.prose.grammar import Action, Grammar
from got_tasks.prose.tokens import Token, tokenize
from got_tools.errors import CalculatorError, LimitError
from got_tools.notation.scanner import quoted

MAX_TOKENS = 1_000

Reading = TypeVar("Reading", bound=Hashable)
AnyAction = TypeVar("AnyAction", bound=Action)


def _only(meaning: Hashable = ()) -> Hashable:
    return meaning


class Lexicon:
    """Add every phrase before the first reading. `patterns.py` describes how they are written."""

    def __init__(self, *bases: "Lexicon") -> None:
        self._entries: list[tuple[str, str, Action]] = [entry for base in bases for entry in base._entries]

    def add(self, category: str, pattern: str, action: Action = _only) -> None:
        """The action makes the phrase's meaning from those of its parts, or returns None if they do not fit."""
        self._entries.append((category, pattern, action))

    def define(self, category: str, meanings: dict[str, Hashable]) -> None:
        """Phrases whose meanings are fixed."""
        for pattern, meaning in meanings.items():
            self.add(category, pattern, lambda *_, meaning=meaning: meaning)

    def words(self, category: str, *patterns: str) -> None:
        """Phrases that mean nothing by themselves."""
        self.define(category, dict.fromkeys(patterns, ()))

    def phrase(self, category: str, *patterns: str) -> Callable[[AnyAction], AnyAction]:
        def register(action: AnyAction) -> AnyAction:
            for pattern in patterns:
                self.add(category, pattern, action)
            return action

        return register

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(dict.fromkeys(self._entries))

    def tokens(self, text: str) -> list[Token]:
        return tokenize(text, self._grammar.vocabulary)

    def read(self, text: str, category: str, finish: Callable[[Any], Reading], key: Action = _only) -> Reading:
        """The one finished reading of the whole text.

        `finish` discards a meaning by raising `Unread`. Readings with equal keys count as one.
        """
        tokens = self.tokens(text)
        if not tokens:
            raise Unread("The problem is empty.")
        if len(tokens) > MAX_TOKENS:
            raise Unread(f"The text has more than {MAX_TOKENS:,} words and formulas, which is the reader's limit.")
        chart = Chart(tokens, self._grammar)
        try:
            meanings = [meaning for end, meaning in chart.meanings(category, 0) if end == len(tokens)]
            if not meanings:
                raise self._stuck(tokens, chart.furthest)
            return _one_reading(meanings, finish, key)
        except CalculatorError as error:
            raise Unread(str(error), 1.0, final=isinstance(error, LimitError)) from None

    def _stuck(self, tokens: list[Token], place: int) -> Unread:
        progress = place / len(tokens)
        if place == len(tokens):
            return Unread("The text ends before it has asked a whole question.", 0.9)
        token = tokens[place]
        if token.fault:
            return Unread(token.fault, progress)
        context = quoted(" ".join(near.text for near in tokens[max(place - 2, 0) : place + 4]))
        if token.formula is None and token.word not in self._grammar.vocabulary:
            return Unread(f"The word {quoted(token.text)} is not understood, in {context}.", progress)
        if token.word in (".", ","):
            before = " ".join(near.text for near in tokens[max(place - 6, 0) : place])
            return Unread(f"The phrase that ends {quoted(before[-57:])} is not understood.", progress)
        return Unread(f"{quoted(token.text)} is not understood where it stands, in {context}.", progress)


def _one_reading(meanings: list[Any], finish: Callable[[Any], Reading], key: Action) -> Reading:
    readings: dict[Hashable, Reading] = {}
    refusals: list[Unread] = []
    for meaning in meanings:
        try:
            reading = finish(meaning)
            readings.setdefault(key(reading), reading)
        except Unread as refusal:
            refusals.append(refusal)
    if len(readings) > 1:
        raise Unread("The text can be read in more than one way. Please say it with formulas.", 1.0)
    if not readings:
        raise max(refusals, key=lambda refusal: (refusal.final, refusal.progress))
    return next(iter(readings.values()))
