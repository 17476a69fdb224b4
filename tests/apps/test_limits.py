"""Each documented limit, from both sides."""

import sys

import pytest

from got import GraphOfThought, clock
from got_tasks.algebra_task import verdict_of
from got_tasks.polynomial import Polynomial
from got_tools import calculator_tools, workers
from got_tools.errors import LimitError
from got_tools.limits import CALL_BYTES
from support.players import play
from support.scripted import Scripted

PAIR = "Make 24 from 4 6"
TOOLS = {tool.name: tool for tool in calculator_tools()}


def solve(text):
    return GraphOfThought().invoke(text)


def assert_refused(result, limit):
    assert result.status in ("error", "unsolved") and limit in result.reason


def test_characters():
    assert solve(PAIR.ljust(20_000)).status == "proved"
    assert_refused(solve(PAIR.ljust(20_001)), "20,000")


def test_nesting():
    assert solve(f"Solve {'(' * 100}x{')' * 100} = 2").answer == "{2}"
    assert_refused(solve(f"Solve {'(' * 101}x{')' * 101} = 2"), "100")


def test_the_degree_for_listing_roots():
    assert solve("Solve x^199*(x - 1) = 0").answer == "{0, 1}"
    assert_refused(solve("Solve x^201 - x - 1 = 0"), "200")


def test_the_degree_for_questions_that_coefficients_settle():
    assert solve("Find the sum of the roots of x^10000 - 3*x^9999 + 1 = 0.").answer == "3"
    assert_refused(solve("Find the sum of the roots of x^10001 - 3*x^10000 + 1 = 0."), "10,000")


def test_the_degree_for_factoring():
    assert TOOLS["evaluate"].invoke({"formula": "greatest(roots(x^2999*(x - 1), x))"}) == "1"
    assert "3,000" in TOOLS["evaluate"].invoke({"formula": "greatest(roots(x^3000*(x - 1), x))"})


def test_digits():
    assert TOOLS["evaluate"].invoke({"formula": "mod(10^99999, 7)"}) == "6"
    assert "100,000 digits" in TOOLS["evaluate"].invoke({"formula": "digitsum(10^120000)"})


def test_the_time_for_one_calculation():
    assert workers.call("time:sleep", 0.01) is None
    with pytest.raises(LimitError, match=r"limit of 0\.02 s"):
        workers.call("time:sleep", 600, seconds=0.02)
    assert workers.call("math:gcd", 12, 18) == 6


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_the_memory_for_one_calculation():
    assert workers.call("support.greedy:allocate", CALL_BYTES // 2) == CALL_BYTES // 2
    with pytest.raises(LimitError, match="2 GB"):
        workers.call("support.greedy:allocate", CALL_BYTES)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_limit_that_a_rule_or_a_check_passes_is_named_if_nothing_else_works():
    greedy = "support.greedy:allocate_too_much"

    class GreedyOnlyRule(Polynomial):
        def rules(self, problem, goal, conditions):
            verdict_of(greedy)
            return iter(())

    class GreedyFirstRule(Polynomial):
        def rules(self, problem, goal, conditions):
            verdict_of(greedy)
            return super().rules(problem, goal, conditions)

    class GreedyCheck(Polynomial):
        def check(self, problem, step):
            return verdict_of(greedy)

    solved, *unsolved = (
        GraphOfThought(task=task()).invoke("Solve 2x = 6") for task in (GreedyFirstRule, GreedyOnlyRule, GreedyCheck)
    )
    assert (solved.status, solved.reason) == ("proved", None)
    assert [(result.status, result.reason.count("limit of 2 GB")) for result in unsolved] == [("unsolved", 1)] * 2


@pytest.mark.parametrize(("has_model", "seconds"), [(False, 60), (True, 600)])
def test_the_time_for_one_problem(monkeypatch, has_model, seconds):
    solver = GraphOfThought(llm=Scripted(respond=play) if has_model else None)
    monkeypatch.setattr(clock.Clock, "elapsed", lambda self: seconds - 0.1)
    assert solver.invoke(PAIR).status == "proved"
    monkeypatch.setattr(clock.Clock, "elapsed", lambda self: seconds + 0.1)
    assert_refused(solver.invoke(PAIR), f"time limit of {seconds} s")
