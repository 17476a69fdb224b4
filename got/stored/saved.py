"""Opens saved results."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from pydantic import TypeAdapter, ValidationError

from got.outcome import FORMAT, READING, DerivedStep, Paragraph, Status, Usage


@dataclass
class _Stored:
    id: str | int | None
    problem: str
    task: str | None
    reading: str | None
    status: Status
    answer: str | None
    reason: str | None
    steps: tuple[DerivedStep, ...]
    usage: Usage
    choice: str | None = None
    telling: tuple[Paragraph, ...] = ()
    rests_on: tuple[str | int, ...] = ()


_STORED = TypeAdapter(_Stored)


def saved_fields(saved: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(saved, Mapping) or "format" not in saved:
        raise ValueError("it is not a saved result: it has no `format`")
    if saved["format"] != FORMAT:
        raise ValueError(f"it has format {saved['format']!r}, and this release reads format {FORMAT}")
    try:
        stored = vars(_STORED.validate_python(saved))
        return {"translated": READING in stored.pop("rests_on"), **stored}
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"its `{'.'.join(map(str, first['loc']))}` is damaged: {first['msg']}") from None


def load_result(saved: Mapping[str, Any]) -> Any:
    """`Result.from_dict`, by the name that it was released with."""
    return import_module("got.result").Result.from_dict(saved)
