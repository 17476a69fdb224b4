"""Find every way in which phrases cover the tokens. Each category is tried once at each place."""

from typing import Any

from got.errors import Unread
from got_tasks.prose.grammar import FORMULA, Grammar
from got_tasks.prose.patterns import Pattern
from got_tasks.prose.tokens import Token
from got_tools.limits import MAX_NESTING

# Where a match ends, and the meanings gathered so far.
State = tuple[int, tuple[Any, ...]]

_MOST_READINGS = 200


class Chart:
    def __init__(self, tokens: list[Token], grammar: Grammar) -> None:
        self._tokens = tokens
        self._words = [token.word for token in tokens] + [""]
        self._formulas = [token.formula for token in tokens] + [None]
        self._grammar = grammar
        self._found: dict[tuple[str, int], list[tuple[int, Any]]] = {}
        self._depth = 0
        self.furthest = 0

    def meanings(self, category: str, start: int) -> list[tuple[int, Any]]:
        """Where each phrase of the category that starts here ends, and what it means."""
        if (category, start) in self._found:
            return self._found[category, start]
        formula = self._formulas[start]
        if category == FORMULA:
            return [] if formula is None else [(start + 1, formula)]
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise Unread(f"The phrases are nested more than {MAX_NESTING} deep, which is the limit.", final=True)
        found: dict[tuple[int, Any], None] = {}
        for pattern, action in self._grammar.starting(category, self._words[start], formula is not None):
            for end, arguments in self._match(pattern, [(start, ())]):
                if (meaning := action(*arguments)) is not None:
                    found[end, meaning] = None
        self._depth -= 1
        self._found[category, start] = list(found)
        return self._found[category, start]

    def _match(self, pattern: Pattern, states: list[State]) -> list[State]:
        if pattern.kind == "word":
            states = [(at + 1, held) for at, held in states if self._words[at] == pattern.text]
        elif pattern.kind == "category":
            states = [
                (end, (*held, meaning)) for at, held in states for end, meaning in self.meanings(pattern.text, at)
            ]
            if pattern.text == FORMULA:
                return states
        elif pattern.kind == "sequence":
            for part in pattern.parts:
                if not (states := self._match(part, states)):
                    break
        elif pattern.kind == "absent":
            return [(at, held) for at, held in states if not self._match(pattern.parts[0], [(at, ())])]
        elif pattern.kind == "silent":
            return [(end, held) for at, held in states for end in dict(self._match(pattern.parts[0], [(at, ())]))]
        elif pattern.kind == "choice":
            states = [
                (end, held + (None,) * (pattern.slots - option.slots))
                for option in pattern.parts
                for end, held in self._match(option, states)
            ]
        else:
            states = [
                (end, held + (run,) * pattern.slots) for at, held in states for end, run in self._runs(pattern, at)
            ]
        for end, _ in states:
            self.furthest = max(self.furthest, end)
        return self._few(states) if len(states) > _MOST_READINGS else states

    def _runs(self, pattern: Pattern, start: int) -> list[State]:
        """A loop rather than recursion, since a text may hold thousands of items."""
        if not pattern.parts:
            return [(start, ())]
        waiting: dict[int, dict[tuple[Any, ...], None]] = {start: {(): None}}
        runs: list[State] = []
        while waiting:
            at = min(waiting)
            so_far = self._few([(at, run) for run in waiting.pop(at)])
            runs += so_far if at > start else []
            for end, held in self._match(pattern.parts[0], [(at, ())]):
                if end > at:
                    waiting.setdefault(end, {}).update(dict.fromkeys(run + _flat(held) for _, run in so_far))
        return runs

    def _few(self, states: list[State]) -> list[State]:
        if len(states) > _MOST_READINGS * len({end for end, _ in states}):
            raise Unread("The text can be read in too many ways.", self.furthest / len(self._tokens))
        return states


def _flat(meanings: tuple[Any, ...]) -> tuple[Any, ...]:
    # A tree is a named tuple, and must stay whole.
    groups = (meaning if type(meaning) is tuple else (meaning,) for meaning in meanings if meaning is not None)
    return tuple(member for group in groups for member in group)
