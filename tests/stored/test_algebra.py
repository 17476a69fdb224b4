"""Equations and sequences keep their released behaviour, seen through the public interface alone."""

import sqlite3
from contextlib import closing, suppress

import pytest

from got_tasks.maths.rules import afresh
from got_tools.errors import Undecided
from support.frozen import STORED, fault_in_saved, fault_in_solving, opens_whole, rows_of
from support.maths import goal
from support.same_value import factor_count, same_value

SAVED = rows_of("format-1/algebra.jsonl")
BEYOND_THE_RULES = set((STORED / "algebra/beyond-the-rules.txt").read_text("utf-8").split())


def sampled(rows):
    """Every twelfth runs with the other tests, and all of them under `make test-stored`."""
    return [pytest.param(row, id=row["id"], marks=[pytest.mark.stored] * bool(k % 12)) for k, row in enumerate(rows)]


def test_every_saved_result_opens_whole():
    assert [saved["id"] for saved in SAVED if not opens_whole(saved)] == []


@pytest.mark.parametrize("saved", sampled(SAVED))
def test_a_saved_result_still_holds(saved):
    assert fault_in_saved(saved) is None


@pytest.mark.parametrize(
    ("name", "true", "false"),
    [
        ("polynomial-clear-003", "{-sqrt(2)*sqrt(g*h), sqrt(2)*sqrt(g*h)}", "{sqrt(2)*sqrt(g*h)}"),
        ("polynomial-clear-003", "{-sqrt(2*g*h), sqrt(2*g*h)}", "{-sqrt(2*g*h), sqrt(2*g*h), 0}"),
        ("recurrence-term-013", "y", "1/y"),
    ],
)
def test_only_a_true_claim_holds_as_the_release_meant_it(name, true, false, monkeypatch):
    monkeypatch.setattr(afresh, "SECONDS", 0.5)
    [at] = [goal(saved["reading"]).text for saved in SAVED if saved["id"] == name]
    assert afresh.holds_as_released(at, true)
    with suppress(Undecided):
        assert not afresh.holds_as_released(at, false)


@pytest.mark.parametrize("row", sampled(rows_of("algebra/*.jsonl")))
def test_a_problem_keeps_its_outcome(row):
    fault = fault_in_solving(row)
    if fault and row["id"] in BEYOND_THE_RULES and "got unsolved" in fault:
        pytest.xfail(fault)
    assert fault is None


def test_a_memory_gives_its_steps_without_the_rules(tmp_path):
    with closing(sqlite3.connect(tmp_path / "memory.db")) as database:
        database.executescript((STORED / "format-1/algebra-memory.sql").read_text("utf-8"))
    rows = {row["id"]: row for row in rows_of("algebra/problems.jsonl")}
    remembered = (STORED / "format-1/algebra-memory.txt").read_text("utf-8").split()
    # The release applied the remainder theorem while it read these, so their goals are new, and need the rules.
    restated = {"polynomial-answer-088", "recurrence-slip-032"}
    memory = tmp_path / "memory.db"
    faults = {name: fault_in_solving(rows[name], rules=name in restated, memory=memory) for name in remembered}
    assert set(faults.values()) == {None}, faults


@pytest.mark.parametrize(
    ("answer", "equal", "different"),
    [
        ("2*sqrt(2)", "sqrt(8)", "sqrt(8) + 1/10**50"),
        ("{1, -sqrt(2)}", "{-2/sqrt(2), 1}", "{1, sqrt(2)}"),
        ("{1.5}", "{3/2}", "3/2"),
        ("EmptySet", "{}", "{0}"),
        ("(2, 3)", "(sqrt(4), 3)", "(3, 2)"),
        ("{CRootOf(x**2 - 3, 0)}", "{-sqrt(3)}", "{sqrt(3)}"),
        ("Complement(Reals, {2})", "Union(Interval.open(-oo, 2), Interval.open(2, oo))", "Reals"),
        ("Piecewise((1, Eq(Mod(n, 2), 0)), (-1, True))", "(-1)**n", "1"),
        ("Sum(1/k, (k, 1, n - 1)) + 1", "harmonic(n - 1) + 1", "harmonic(n)"),
        ("(a + b)**2", "a**2 + 2*a*b + b**2", "4*a*b"),
        ("oo", "2*oo", "-oo"),
        ("True", "True", "1"),
    ],
)
def test_answers_are_compared_as_values(answer, equal, different):
    assert same_value(equal, answer)
    assert not same_value(different, answer)


def test_an_unfinished_factorisation_has_fewer_factors():
    assert [factor_count(text) for text in ("-2*x*(x - 1)**2/3", "x*(x**2 - 2*x + 1)")] == [3, 2]
