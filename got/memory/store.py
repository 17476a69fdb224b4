"""The state machine in an SQLite file, and its two queries."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"GoTm")

_TABLES = (
    "CREATE TABLE states (scope TEXT NOT NULL, state TEXT NOT NULL, conducive INTEGER NOT NULL, "
    "PRIMARY KEY (scope, state)) WITHOUT ROWID",
    "CREATE TABLE transitions (scope TEXT NOT NULL, state TEXT NOT NULL, step TEXT NOT NULL, target TEXT NOT NULL, "
    "conducive INTEGER NOT NULL, PRIMARY KEY (scope, state, step, target)) WITHOUT ROWID",
)
# One success shows that a way exists, while a failure may only mean that it was missed.
_SUCCESS_WINS = "DO UPDATE SET conducive = 1 WHERE excluded.conducive"
_LEARN_STATE = f"INSERT INTO states VALUES (?, ?, ?) ON CONFLICT (scope, state) {_SUCCESS_WINS}"
_LEARN_TRANSITION = (
    f"INSERT INTO transitions VALUES (?, ?, ?, ?, ?) ON CONFLICT (scope, state, step, target) {_SUCCESS_WINS}"
)
_SECONDS_TO_WAIT = 30.0  # For another process's transaction.
_MOST_STEPS = 20  # Offered for one state, so that a bloated file cannot flood a search.


class UnusableMemory(ValueError):
    """The file is not a memory that this release can use, or cannot be read or written."""


class Edge(NamedTuple):
    state: str
    step: str
    target: str


@dataclass
class Lesson:
    """States and transitions, each with whether it is conducive."""

    states: dict[str, bool] = field(default_factory=dict)
    transitions: dict[Edge, bool] = field(default_factory=dict)


def scope_of(task: str, direction: Literal["forward", "backward"]) -> str:
    return f"{task}/{direction}"


class Memory:
    """One connection, for one thread. Any number of them, in any processes, may share a file."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = True) -> None:
        self.path = Path(path)
        if not create and not self.path.exists():
            raise self._refusal("there is no such file")
        with self._refusing():
            self._look_without_touching()
            self._db = self._connect("rwc" if create else "rw")
            try:
                if create and _is_blank(self._db):
                    self._create_tables()
                self._require_format(self._db)
            except BaseException:
                self.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def conducive_steps(self, scope: str, state: str) -> list[tuple[str, str]]:
        """The paper's f_s: the steps that have led from this state to an answer, each with its target."""
        query = "SELECT step, target FROM transitions WHERE scope = ? AND state = ? AND conducive LIMIT ?"
        return [(str(step), str(target)) for step, target in self._select(query, scope, state, _MOST_STEPS)]

    def is_solvable(self, scope: str, state: str) -> bool | None:
        """The paper's f_p, with None for a state that is not recorded."""
        rows = self._select("SELECT conducive FROM states WHERE scope = ? AND state = ?", scope, state)
        return bool(rows[0][0]) if rows else None

    def states(self) -> int:
        return int(self._select("SELECT count(*) FROM states")[0][0])

    def learn(self, scope: str, lesson: Lesson) -> None:
        """All of the lesson is committed, or none of it."""
        states = [(scope, *entry) for entry in lesson.states.items()]
        transitions = [(scope, *edge, conducive) for edge, conducive in lesson.transitions.items()]
        with self._refusing(), self._transaction():
            self._db.executemany(_LEARN_STATE, states)
            self._db.executemany(_LEARN_TRANSITION, transitions)

    def lessons(self) -> dict[str, Lesson]:
        """Everything in the file, by scope."""
        lessons: dict[str, Lesson] = {}
        for scope, state, conducive in self._select("SELECT * FROM states"):
            lessons.setdefault(scope, Lesson()).states[state] = bool(conducive)
        for scope, *edge, conducive in self._select("SELECT * FROM transitions"):
            lessons.setdefault(scope, Lesson()).transitions[Edge(*edge)] = bool(conducive)
        return lessons

    def check_integrity(self) -> None:
        """It reads the whole file, so it is done once for a method, not for each problem."""
        if self._select("PRAGMA quick_check(1)") != [("ok",)]:
            raise self._refusal("it is damaged")

    def _connect(self, mode: str) -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?mode={mode}"
        return sqlite3.connect(address, timeout=_SECONDS_TO_WAIT, isolation_level=None, uri=True)

    def _look_without_touching(self) -> None:
        """Merely closing a writable connection can rewrite another program's database."""
        if not self.path.exists():
            return
        try:
            with closing(self._connect("ro")) as db:
                if not _is_blank(db):
                    self._require_format(db)
                elif self.path.stat().st_size == 1:  # SQLite takes a file of one byte for an empty one.
                    raise self._refusal("file is not a database")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":  # A writer was killed. Opening mends that.
                raise

    def _create_tables(self) -> None:
        with self._transaction():
            if not self._db.execute("SELECT 1 FROM sqlite_master").fetchall():  # Another process may have been first.
                for statement in _TABLES:
                    self._db.execute(statement)
                self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def _require_format(self, db: sqlite3.Connection) -> None:
        if _pragma(db, "application_id") != APPLICATION_ID:
            raise self._refusal("it is not a memory file of got-solver")
        if (version := _pragma(db, "user_version")) != FORMAT:
            raise self._refusal(f"it has format {version}, and this release reads format {FORMAT}")
        schema = db.execute("SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'").fetchall()
        if {sql for (sql,) in schema} != set(_TABLES):
            raise self._refusal("it is damaged: its tables were altered")

    def _select(self, query: str, *parameters: object) -> list[Any]:
        with self._refusing():
            return self._db.execute(query, parameters).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError) as error:
            raise self._refusal(str(error)) from error

    def _refusal(self, why: str) -> UnusableMemory:
        return UnusableMemory(f"the memory {self.path} cannot be used: {why}")


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _is_blank(db: sqlite3.Connection) -> bool:
    return _pragma(db, "page_count") == 0
