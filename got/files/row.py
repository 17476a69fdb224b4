"""One record of a file, whatever the file's format."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

#: Names for the column that holds the problem. Where a file has several, the earliest here is the one.
PROBLEM_COLUMNS = ("problem", "question", "puzzle", "equation", "exercise", "problems", "questions", "puzzles")


@dataclass(frozen=True)
class Row:
    place: str  # Where it stands, for messages: "line 3".
    columns: Mapping[str, Any] = field(default_factory=dict)  # Every column, under its `column_name`.
    fault: str | None = None  # Why it could not be read.

    @property
    def id(self) -> str | int | None:
        label = self.columns.get("id")
        return label if label is None or type(label) in (str, int) else json.dumps(label)

    def problem(self) -> str:
        """Raises `ValueError`, naming the place, if the row is damaged or holds no problem."""
        if self.fault:
            raise ValueError(f"{self.place}: {self.fault}")
        name = next((name for name in PROBLEM_COLUMNS if name in self.columns), None)
        if name is None:
            raise ValueError(f"{self.place}: it has no `problem`, only {', '.join(self.columns)[:200] or 'nothing'}")
        text = self.columns[name]
        if not isinstance(text, str):
            raise ValueError(f"{self.place}: its `{name}` is {json.dumps(text)[:40]}, which is not text")
        if self.place and not text.strip():
            raise ValueError(f"{self.place}: its `{name}` is empty")
        return text


def column_name(header: str) -> str:
    """` Input Tokens:` is `input_tokens`."""
    return re.sub(r"[\s-]+", "_", header.strip().strip("#:*\ufeff").strip().lower())


def named_row(place: str, cells: Iterable[tuple[str, Any]]) -> Row:
    named = [(column_name(header), value) for header, value in cells]
    counts = Counter(name for name, _ in named)
    twice = [name for name in (*PROBLEM_COLUMNS, "id") if counts[name] > 1]
    return Row(place, dict(named), f"it has `{twice[0]}` twice" if twice else None)
