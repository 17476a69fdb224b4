"""A run on disk. Its files only grow, a whole line at a time, so a run may be killed at any point."""

import json
import os
import platform
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from pydantic import ValidationError

from got.lab.plan import Frozen, Plan
from got.lab.records import Failure, Record, StoredReply

FORMAT = 1

Line = TypeVar("Line", Record, StoredReply, Failure)

_SETTINGS = "run.json"
_LOCK = "run.lock"
_FILES: dict[type[Frozen], str] = {Record: "records.jsonl", StoredReply: "replies.jsonl", Failure: "failures.jsonl"}
_PRODUCT = "got-solver"
_PACKAGES = (_PRODUCT, "langchain-core", "langchain-openai", "sympy")


class NotWritten(OSError):
    """The disk is at fault, and neither the provider nor the cluster."""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name, self.plan = _read_plan(path / _SETTINGS)
        self._writing = threading.Lock()
        self._fault: str | None = None

    @classmethod
    @contextmanager
    def claim(cls, path: Path, plan: Plan) -> Iterator["Folder"]:
        """Start a run or take it up again, as its only writer."""
        path.mkdir(parents=True, exist_ok=True)
        if not (path / _SETTINGS).exists() and any(not entry.name.startswith("run.") for entry in path.iterdir()):
            raise ValueError(f"{path} holds other files and is not a run: name a new or empty folder")
        with _locked(path):
            if not (path / _SETTINGS).exists():
                _write_plan(path / _SETTINGS, plan)
            folder = cls(path)
            if change := _difference(folder.plan.model_dump(mode="json"), plan.model_dump(mode="json"), ""):
                raise ValueError(f"{path} was run with other settings ({change}): restore them, or name a new folder")
            if (started := json.loads((path / _SETTINGS).read_bytes())["versions"][_PRODUCT]) != version(_PRODUCT):
                raise ValueError(f"{path} was run with release {started}: name a new folder, and --reuse this one")
            for name in _FILES.values():
                _drop_torn_line(path / name)
            yield folder

    def read(self, kind: type[Line]) -> list[Line]:
        file = self.path / _FILES[kind]
        whole_lines = file.read_bytes().split(b"\n")[:-1] if file.exists() else []
        found = []
        for number, line in enumerate(whole_lines, 1):
            try:
                found.append(kind.model_validate(json.loads(line)))
            except ValueError:
                raise ValueError(f"line {number} of {file} is damaged: delete it, and run again") from None
        return found

    def add(self, line: Record | StoredReply | Failure) -> None:
        """After a failed write, every later one fails the same way: it would be joined to half of a line."""
        text, path = json.dumps(line.model_dump()), self.path / _FILES[type(line)]
        with self._writing:
            if self._fault:
                raise NotWritten(self._fault)
            try:
                with open(path, "a", encoding="ascii", newline="\n") as file:
                    file.write(f"{text}\n")
            except OSError as error:
                self._fault = f"{_not_written(path, error)}. Once that is mended, the same command resumes the run."
                raise NotWritten(self._fault) from None


def _not_written(path: Path, error: Exception) -> str:
    return f"{path} could not be written: {getattr(error, 'strerror', None) or error}"


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """SQLite's file lock is portable, and ends with its process however that ends."""
    with ExitStack() as held:
        try:
            lock = held.enter_context(closing(sqlite3.connect(path / _LOCK, timeout=0)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise ValueError(f"another process is running in {path}") from None
            raise NotWritten(_not_written(path / _LOCK, error)) from None
        yield


def _write_plan(file: Path, plan: Plan) -> None:
    versions = {"python": platform.python_version(), **{name: version(name) for name in _PACKAGES}}
    unfinished = file.with_suffix(".part")
    saved = {"format": FORMAT, "name": uuid4().hex, "versions": versions, "plan": plan.model_dump(mode="json")}
    try:
        unfinished.write_text(json.dumps(saved, indent=1), encoding="ascii")
    except OSError as error:
        raise NotWritten(_not_written(file, error)) from None
    unfinished.replace(file)


def _read_plan(file: Path) -> tuple[str, Plan]:
    if not file.is_file():
        raise ValueError(f"{file.parent} is not a run: it has no {_SETTINGS}")
    try:
        saved = json.loads(file.read_bytes())
        if saved["format"] == FORMAT:
            return str(saved["name"]), Plan.model_validate(saved["plan"])
    except (ValidationError, ValueError, KeyError, TypeError):
        raise ValueError(f"{file} is damaged") from None
    raise ValueError(f"{file} has format {saved['format']!r}, and this release reads format {FORMAT}")


def _drop_torn_line(file: Path) -> None:
    if file.exists():
        os.truncate(file, file.read_bytes().rfind(b"\n") + 1)


def _difference(old: Any, new: Any, name: str) -> str | None:
    """The first setting that differs, in words. The title and notes only repeat the others, so they come last."""
    if old == new:
        return None
    if isinstance(old, dict) and isinstance(new, dict):
        keys = sorted({**old, **new}, key=lambda key: key in ("title", "notes", "label"))
        return next(filter(None, (_difference(old.get(key), new.get(key), key) for key in keys)), None)
    if isinstance(old, list) and isinstance(new, list) and name in ("arms", "cases"):
        if len(old) != len(new):
            return f"{len(old)} {name}, now {len(new)}"
        return next(filter(None, (_difference(*pair, name) for pair in zip(old, new, strict=True))))
    return f"{name} was {json.dumps(old)[:80]}, now {json.dumps(new)[:80]}"
