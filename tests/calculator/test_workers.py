import pytest

from got_tools import requests, workers
from got_tools.errors import CalculatorError, LimitError, NotationError


def test_a_hung_calculation_is_killed_and_the_next_one_works():
    with pytest.raises(LimitError, match=r"0\.2 s"):
        workers.call("math:factorial", 10**8, seconds=0.2)
    with pytest.raises(LimitError, match=r"0\.005 s"):
        workers.call("time:sleep", 100, seconds=0.005)
    assert workers.call("math:gcd", 12, 18) == 6


def test_time_without_the_processor_is_not_counted():
    assert workers.call("time:sleep", 0.4, seconds=0.2) is None


def test_a_workers_death_is_survived():
    with pytest.raises(LimitError, match="stopped"):
        workers.call("os:abort")
    assert workers.call("math:gcd", 12, 18) == 6


def test_errors_keep_their_kind_and_crashes_become_calculator_errors():
    with pytest.raises(NotationError):
        workers.call("got_tasks.maths.calculator:evaluate", "1 +")
    with pytest.raises(CalculatorError, match="ValueError"):
        workers.call("math:sqrt", -1)


def test_a_stray_print_is_not_taken_for_a_reply():
    assert workers.call("builtins:print", '{"value": 1}') is None


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        ("evaluate 2^10/3", "1024/3"),
        ("evaluate x^3 - x at x = 5/2", "105/8"),
        ("evaluate sum(sum(j, j, 1, k), k, 1, n) at n = 4", "20"),
        ("evaluate root(-8, 3)", "-2"),
        ("simplify (n^2 - 1)/(n + 1)", "n - 1"),
        ("simplify x^2 - 3*x + 2", "x^2 - 3*x + 2"),
        ("shift a(n + 1) = n*a(n) by -1", "a(n) = (n - 1)*a(n - 1)"),
        ("evaluate a(n + 1) - a(n) at a(n) = n^2", "2*n + 1"),
    ],
)
def test_requests(asked, reply):
    assert requests.answer(asked, solvers=False) == reply


@pytest.mark.parametrize("asked", ["roots x^2 = 4", "factor x^2 - 4"])
def test_solvers_are_withheld_without_the_rules(asked):
    assert requests.answer(asked, solvers=False).startswith("Not available")
    assert "2" in requests.answer(asked, solvers=True).replace("^2", "")


@pytest.mark.parametrize(
    ("formula", "value"),
    [("sum(2*k - 1, k, 1, n)", "n^2"), ("sum(1/2^k, k, 0, oo)", "2"), ("CRootOf(x^2 - 5*x + 6, 1)", "3")],
)
def test_evaluating_is_no_way_round_that(formula, value):
    assert "not available" in requests.answer(f"evaluate {formula}", solvers=False).lower()
    assert requests.answer(f"evaluate {formula}", solvers=True) == value


@pytest.mark.parametrize("formula", ["9^(9^9)", "(10^6)!", "1/0", "__import__('os').getpid()"])
def test_bad_requests_are_answered_with_the_cause(formula):
    assert requests.answer(f"evaluate {formula}", solvers=True).startswith("Error")
