import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from got import GraphOfThought
from got.memory import Memory, degraded_copy, learn_exhaustively
from got.memory.learning import Trial, draw_lesson
from got.memory.store import Edge, Lesson, UnusableMemory

WRITER = """
import sys
from got.memory.store import Lesson, Memory
with Memory(sys.argv[1]) as memory:
    for i in range(20):
        memory.learn("s", Lesson({f"{sys.argv[2]} {i}": True}))
"""
# With a cache this small, the unfinished transaction has already overwritten pages of the file.
INTERRUPTED_WRITER = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.executemany("INSERT INTO states VALUES ('s', ?, 1)", ((f"{i:0200}",) for i in range(3000)))
print("writing", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd name?#%.db"


def run_sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)


def test_the_two_queries_and_that_a_success_outlasts_failures(path):
    good, bad = Edge("a'; --", "right", "b"), Edge("a'; --", "left", "c")
    with Memory(path) as memory:
        memory.learn("s", Lesson({good.state: False, "c": False}, {good: False, bad: False}))
        memory.learn("s", Lesson({good.state: True}, {good: True}))
        memory.learn("s", Lesson({good.state: False}, {good: False}))
    with Memory(path) as memory:
        assert memory.conducive_steps("s", good.state) == [("right", "b")]
        assert [memory.is_solvable("s", state) for state in (good.state, "c", "d")] == [True, False, None]
        assert memory.is_solvable("another scope", "c") is None


def test_a_state_fails_only_if_all_that_was_tried_on_it_does():
    def trial(state, target, has_failed=False):
        return Trial(Edge(state, "step", target), (target,), has_failed)

    trials = [
        trial("dead leaf", "23", True),
        trial("root", "dead"),
        trial("dead", "dead leaf"),
        trial("dead", "known"),
        trial("root", "open"),
        trial("open", "dead leaf"),
        trial("open", "never tried"),
        trial("lucky", "25", True),
        trial("loop", "loop"),
    ]
    lesson = draw_lesson([Edge("lucky", "step", "24")], trials, ["known"])
    assert lesson.states == {"lucky": True, "dead leaf": False, "dead": False}
    assert lesson.transitions[Edge("root", "step", "dead")] is False
    assert Edge("root", "step", "open") not in lesson.transitions


def test_processes_share_a_file_from_its_creation_on(path):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, path, name]) for name in "abcd"]
    assert [writer.wait() for writer in writers] == [0] * 4
    with Memory(path) as memory:
        assert memory.states() == 80


def test_a_kill_in_the_middle_of_a_write_loses_nothing_committed(path):
    with Memory(path) as memory:
        memory.learn("s", Lesson({"kept": True}))
    before = path.read_bytes()
    command = [sys.executable, "-c", INTERRUPTED_WRITER, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        writer.kill()
    assert path.read_bytes() != before
    with Memory(path, create=False) as memory:
        memory.check_integrity()
        assert memory.lessons() == {"s": Lesson({"kept": True})}


def filled(path):
    with Memory(path) as memory:
        memory.learn("s", Lesson({f"{i:050}": True for i in range(2000)}))
    return path.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_text("my notes\n" * 50), "not a database"),
        (lambda path: path.write_text("x"), "not a database"),
        (lambda path: run_sql(path, "CREATE TABLE states (x)"), "not a memory file"),
        (lambda path: run_sql(path, "PRAGMA journal_mode = WAL", "CREATE TABLE t (x)"), "not a memory file"),
        (lambda path: (filled(path), run_sql(path, "PRAGMA user_version = 2")), "has format 2"),
        (lambda path: (filled(path), run_sql(path, "DROP TABLE transitions")), "damaged"),
        (lambda path: path.write_bytes(filled(path)[:30000]), "malformed"),
        (
            lambda path: path.write_bytes((data := filled(path))[:20480] + bytes(8192) + data[28672:]),
            "damaged|malformed",
        ),
    ],
)
def test_a_foreign_or_damaged_file_is_refused_untouched(path, spoil, reason):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=reason):
        GraphOfThought(memory=path)
    assert path.read_bytes() == before


def test_a_path_that_cannot_be_a_memory_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "no folder" / "memory.db"):
        with pytest.raises(UnusableMemory, match=path.name):
            Memory(path)


def test_a_frozen_memory_must_exist(path):
    with pytest.raises(ValueError, match="no such file"):
        GraphOfThought(memory=path, learn=False)
    assert not path.exists()


def test_learning_exhaustively_knows_the_papers_example(path):
    learn_exhaustively(path, ["Make 24 from 2 2 6 6"])
    with Memory(path) as memory:
        assert memory.is_solvable("game24/forward", "24 from 2 3 6") is True
        assert memory.is_solvable("game24/forward", "24 from 1 2 2") is False
        assert ("6 / 2 = 3", "24 from 2 3 6") in memory.conducive_steps("game24/forward", "24 from 2 2 6 6")


def test_a_degraded_copy_drops_and_falsifies_the_shares_it_is_told(path, tmp_path):
    with Memory(path) as memory:
        names = [str(number) for number in range(100)]
        memory.learn("s", Lesson(dict.fromkeys(names, True), {Edge(name, "step", "end"): True for name in names}))
    degraded_copy(path, tmp_path / "copy.db", fraction=0.6, noise=0.25)
    with Memory(tmp_path / "copy.db") as copy:
        lesson = copy.lessons()["s"]
    assert (len(lesson.states), sum(lesson.states.values())) == (60, 45)
    assert {edge.state: conducive for edge, conducive in lesson.transitions.items()} == lesson.states
    with pytest.raises(ValueError, match="exists already"):
        degraded_copy(path, path)
