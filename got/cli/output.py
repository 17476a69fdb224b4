"""What `got solve` prints and writes. Each view is imported only when it is asked for."""

import json
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from got.files.writing import write_whole
from got.result import Result


class Layout(NamedTuple):
    format: str | None = None  # None is the terminal's view.
    hints: int | None = None  # So many hints, in place of the derivation and the answer.


def print_result(result: Result, layout: Layout, label: str | None = None) -> None:
    """A result from a file has a label."""
    if layout.format == "json":
        print(json.dumps(_hinted(result, layout.hints) if layout.hints else result.to_dict()), flush=True)
    elif layout.format == "markdown":
        from got.views.markdown import escaped, markdown_hints

        text = markdown_hints(result, layout.hints) if layout.hints else result.to_markdown()
        _print_utf8(text if label is None else f"## {escaped(label)}\n\n{text}\n")
    elif layout.format == "mermaid":
        _print_utf8(result.to_mermaid() + "\n" * (label is not None))
    else:
        from got.views.terminal import Terminal

        if layout.hints:
            Terminal(sys.stdout).show_hints(result, layout.hints, label)
        else:
            Terminal(sys.stdout).show(result, label)


def _hinted(result: Result, count: int) -> dict[str, object]:
    """A result's object, with its hints in place of all that shows the answer."""
    hidden: dict[str, object] = {"answer": None, "choice": None, "steps": [], "telling": []}
    reason = None if result.status == "impossible" else result.reason
    return result.to_dict() | hidden | {"reason": reason, "hints": result.hints(count)}


def _print_utf8(text: str) -> None:
    """For formats that programs read, whatever the terminal's encoding."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


class PageFile:
    """The file that `--html` names. Whether it can be written is found out before any work is done."""

    def __init__(self, path: str, inputs: Iterable[str | None]) -> None:
        self._path = Path(path)
        if self._path.is_dir() or not os.access(self._path if self._path.exists() else self._path.parent, os.W_OK):
            raise ValueError(f"the page cannot be written to {path}")
        if any(name and Path(name).resolve() == self._path.resolve() for name in inputs):
            raise ValueError(f"the page would overwrite {path}, which is also an input")
        self._entries = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115 - `write` closes it.

    def add(self, label: str, result: Result) -> None:
        from got.views.page import file_entry

        self._entries.write(file_entry(label, result))

    def add_html(self, entry: str) -> None:
        self._entries.write(entry)

    def write_entries(self, name: str, statuses: Counter[str], heading: str | None = None) -> None:
        from got.views.page import file_heading, page_parts

        self._entries.seek(0)
        self.write(page_parts(name, chain([heading or file_heading(name, statuses)], self._entries)))

    def write(self, parts: Iterable[str]) -> None:
        with self._entries:
            write_whole(self._path, parts)
