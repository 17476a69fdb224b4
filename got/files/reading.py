"""Opens a file, and tells its format from its first lines and its name."""

import sys
from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path

from got.errors import Unread
from got.extending.registry import installed_tasks
from got.files.decoding import decoded_lines
from got.files.json_rows import json_rows, looks_like_json
from got.files.parquet_rows import is_parquet, parquet_rows
from got.files.row import PROBLEM_COLUMNS, Row
from got.files.table_rows import find_header, table_rows
from got.files.text_rows import text_rows

_HEAD_LINES = 50
_TABLES = (".csv", ".tsv")


def read_rows(path: str | Path, wanted: Collection[str] = PROBLEM_COLUMNS) -> Iterator[Row]:
    """The rows in order, read as they are asked for. `-` is standard input.

    A table's header is the line that names one of the `wanted` columns. A bad row has a `fault`, and a file that
    cannot be read at all raises `ValueError`.
    """
    if is_parquet(path):
        yield from parquet_rows(path)
        return
    name = display_name(path)
    lines = ("\n" if line.startswith("```") else line for line in open_lines(path))  # As pasted from a chat.
    head = list(islice(lines, _HEAD_LINES))
    whole, suffix = chain(head, lines), Path(path).suffix.lower()
    if looks_like_json(head) or suffix in (".json", ".jsonl", ".ndjson"):
        yield from json_rows(head, whole, name)
    elif (header := find_header(head, wanted)) and (len(header.names) > 1 or header.line == 1 or suffix in _TABLES):
        yield from table_rows(header, whole)
    elif suffix in _TABLES and "".join(head).strip():
        found = next(line.strip() for line in head if line.strip())[:80]
        raise ValueError(f"{name} needs a header with a column named `{next(iter(wanted))}`; it begins {found!r}")
    else:
        yield from text_rows(whole, _is_readable)


def display_name(path: str | Path) -> str:
    return "standard input" if path == "-" else str(path)


def open_lines(path: str | Path) -> Iterator[str]:
    name = display_name(path)
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as stream:
            yield from decoded_lines(stream, name)
    except OSError as error:
        raise ValueError(f"{name} cannot be read: {error.strerror or error}") from None


def _is_readable(text: str) -> bool:
    from got.routing.reading import read

    try:
        read(text, (task for task in installed_tasks() if not task.free_form))
    except Unread:
        return False
    return True
