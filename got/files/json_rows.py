"""JSON Lines, which are streamed, and JSON documents, which are read whole."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from got.files.row import PROBLEM_COLUMNS, Row, column_name, named_row

_SPACE = re.compile(r"\s*")


class _Object(dict[str, Any]):
    """Keeps its pairs, so that a key given twice is noticed."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


_DECODER = json.JSONDecoder(object_pairs_hook=_Object, strict=False)


def looks_like_json(head: Sequence[str]) -> bool:
    return bool(
        re.match(r'\s*(?:\[\s*"|(?:\[\s*)?\{\s*"[^"\n]*"\s*:)', "".join(line[:200] for line in _uncommented(head)))
    )


def json_rows(head: Sequence[str], lines: Iterable[str], name: str) -> Iterator[Row]:
    filled = [line.strip() for line in _uncommented(head) if line.strip()]
    lines = _uncommented(lines)
    if filled and _is_document(filled):
        records = (record for value in _values("".join(lines), name) for record in _records(value))
        yield from (_row(f"item {number}", record) for number, record in enumerate(records, 1))
        return
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield _line_row(f"line {number}", line)


def _uncommented(lines: Iterable[str]) -> Iterator[str]:
    return ("\n" if line.lstrip().startswith(("#", "//")) else line for line in lines)


def _is_document(filled: Sequence[str]) -> bool:
    """A first line that is merely damaged must not cost the lines after it."""
    first = filled[0]
    if len(filled) == 1:
        return first.startswith("[") or bool(re.fullmatch(r"\{.*\[.*\].*\}", first) and not _line_row("", first).fault)
    if first.startswith("["):
        return bool(re.match(r'\[\s*(?:$|[{"])', first)) and not first.endswith("]")
    return first.startswith("{") and (first[-1] in "[{" or (first[-1] == "," and filled[1][0] == '"'))


def _values(text: str, name: str) -> list[Any]:
    values, text, position = [], text.rstrip(), 0
    try:
        while position < len(text):
            value, position = _DECODER.raw_decode(text, _SPACE.match(text, position).end())  # type: ignore[union-attr]
            values.append(value)
    except (ValueError, RecursionError) as error:
        line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise ValueError(f"{name} is not valid JSON{line}: {_cause(error)}") from None
    return values


def _records(value: Any) -> list[Any]:
    """A list, an object that wraps one such as `{"problems": [...]}`, or a single record."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if any(column_name(key) in PROBLEM_COLUMNS and isinstance(inner, str) for key, inner in value.items()):
        return [value]
    lists = [
        inner
        for key, inner in value.items()
        if isinstance(inner, list) and (column_name(key) in PROBLEM_COLUMNS or any(isinstance(x, dict) for x in inner))
    ]
    return lists[0] if len(lists) == 1 else [value]


def _line_row(place: str, line: str) -> Row:
    try:
        return _row(place, _DECODER.decode(line.strip().removesuffix(",")))
    except (ValueError, RecursionError) as error:
        return Row(place, fault=f"it is not valid JSON: {_cause(error)}")


def _row(place: str, record: Any) -> Row:
    if isinstance(record, _Object):
        return named_row(place, record.pairs)
    if isinstance(record, str):
        return Row(place, {"problem": record})
    return Row(place, fault='it should be an object such as {"problem": "..."}')


def _cause(error: Exception) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "it is nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
    advice = " (in JSON, each backslash of LaTeX is written twice)" if "escape" in error.msg else ""
    return f"{error.msg.removesuffix(' at')} at column {error.colno}{advice}"
