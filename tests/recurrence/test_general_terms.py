"""Whole problems, solved by the rules and compared with formulas worked out beforehand."""

import re
from random import Random

import pytest

from got import GraphOfThought
from got.steps import Premise, Step
from got.stored.recheck import check_result
from got_tasks.recurrence import Recurrence
from got_tasks.recurrence.problems import FAMILIES

TASK = Recurrence()
SOLVER = GraphOfThought(task="recurrence")
PAPER = "a(1)=1, a(n+1)=(1+1/n)*a(n)+(n+1)/2^n. Find a(n)."
GUESS = "Guess and induction"
SUMS = "S(n)=a(1)+...+a(n)"


def test_the_papers_recurrence_goes_through_a_over_n():
    result = SOLVER.invoke(PAPER)
    assert (result.status, result.answer) == ("proved", "n*(2 - 2**(1 - n))")
    assert [step.technique for step in result.steps] == ["Telescoping sum", "Summing factor"]
    assert result.steps[-1].move.startswith("substitute b(n) = a(n)/n")
    assert check_result(result.to_dict()) is None


@pytest.mark.parametrize(
    ("givens", "technique", "answer"),
    [
        ("a(1)=4, a(n+1)=5*a(n)-4", "The fixed point", "3*5**(n - 1) + 1"),
        ("a(1)=0, a(n+1)=a(n)+n*factorial(n)", "Telescoping sum", "factorial(n) - 1"),
        ("a(1)=2, a(n+1)=(3*n-1)/(3*n+2)*a(n)", "Telescoping product", "4/(3*n - 1)"),
        ("a(1)=2, a(n+1)=(n+1)*a(n)+n", "Summing factor", "3*factorial(n) - 1"),
        ("a(1)=1, a(2)=2, a(n+2)=2*a(n+1)-2*a(n)", "Characteristic equation", "sqrt(2)**n*sin(pi*n/4)"),
        ("a(1)=1, a(n+1)=a(n)/(2+3^n*a(n))", "Taking reciprocals", "1/(3**n - 2**n)"),
        ("a(1)=2, a(n+1)=(2*a(n)+6)/(a(n)+1)", "The fixed point", "(3*(-4)**n + 2)/((-4)**n - 1)"),
        ("a(1)=2, a(n+1)=3*a(n)^2", "Repeated powers", "6**(2**(n - 1))/3"),
        ("a(1)=1, a(n+1)=sqrt(2+a(n))", "Half angles", "2*cos(2*pi/(3*2**n))"),
        ("a(1)=1/2, a(n+1)=2*a(n)/(1-a(n)^2)", "Double angles", "tan(2**(n - 1)*atan(1/2))"),
        ("a(1)=2, a(n+1)=a(n)+1+sqrt(1+4*a(n))", "Naming the root", "n*(n + 1)"),
        ("a(1)=1, b(1)=1, a(n+1)=3*a(n)+2*b(n), b(n+1)=2*a(n)+3*b(n)", GUESS, "5**(n - 1)"),
        (f"{SUMS}, S(n)=3^n+1", GUESS, "Piecewise((4, Eq(n, 1)), (2*3**(n - 1), n >= 2))"),
        (f"{SUMS}, (S(n)-1)^2=a(n)*S(n)", GUESS, "1/(n*(n + 1))"),
        ("a(1)=3, a(n+1)=6/a(n)", "Periodicity", "Piecewise((3, Eq(Mod(n, 2), 1)), (2, Eq(Mod(n, 2), 0)))"),
        ("a(1)=1, a(n+1)*a(n)=n*(n+1)", GUESS, "n"),
        ("a(1)=2, a(n+1)=a(n)^2-n*a(n)+1", GUESS, "n + 1"),
        ("a(1)=3; a(m+n)=a(m)*a(n) for m>=1 and n>=1", GUESS, "3**n"),
        ("a(1)=1, a(n+1)=a(n)+1/n", "Adding the differences", "1 + Sum(1/k, (k, 1, n - 1))"),
    ],
)
def test_techniques(givens, technique, answer):
    result = SOLVER.invoke(f"{givens}. Find a(n).")
    assert (result.status, result.steps[-1].technique, result.answer) == ("proved", technique, answer)


def test_iterated_functions():
    givens = "f(1, x) = 3*x + 2 for x in reals; f(n + 1, x) = f(1, f(n, x)) for n >= 1 and x in reals"
    assert SOLVER.invoke(f"{givens}; find f(n, x) for n >= 1").answer == "(x + 1)*3**n - 1"


def test_a_statement_gets_the_bounds_it_needs():
    result = SOLVER.invoke("a(1) = 1; a(n + 1) = a(n)/(1 + a(n)) for n >= 1; show a(n + 1) < a(n) for n >= 1")
    assert (result.status, result.answer, len(result.steps)) == ("proved", "True", 3)


@pytest.mark.parametrize("givens", ["a(1)=29/30, a(n+1)=2-1/a(n)", "a(1)=1, a(3)=5, a(n+1)=3*a(n) for n>=1"])
def test_undefined_terms_and_contradictions_are_impossible(givens):
    assert SOLVER.invoke(f"{givens}. Find a(n).").status == "impossible"


def test_without_a_closed_form_the_first_terms_are_given():
    result = SOLVER.invoke("a(1)=1, a(n+1)=a(n)^2+1. Find a(n).")
    assert result.status == "unsolved"
    assert "no closed form" in result.reason
    assert "a(4) = 26" in result.reason


def test_givens_that_allow_several_sequences_are_not_answered():
    assert SOLVER.invoke("a(1)=1, a(n+2)=a(n)+2. Find a(n).").status == "unsolved"


def corruptions(step, rng):
    """The step with one number changed, in its claim or in its goal's first given."""
    for field, text in (("claim", step.claim), ("goal", step.goal.partition(";")[0])):
        numbers = list(re.finditer(r"\d+", text.partition("=")[2]))
        if numbers and step.claim != "true" and "sum" not in text:
            start, end = (text.index("=") + 1 + edge for edge in rng.choice(numbers).span())
            whole = getattr(step, field)
            yield {field: f"{whole[:start]}{int(whole[start:end]) + 10}{whole[end:]}"}


@pytest.mark.parametrize("seed", range(len(FAMILIES)))
def test_generated_problems_are_solved_and_their_corrupted_steps_refused(seed):
    rng = Random(seed)
    example = TASK.generate(rng)
    problem, result = TASK.read(example.problem), SOLVER.invoke(example.problem)
    assert result.status == "proved"
    assert TASK.is_right(problem, result.answer, example.answer) is True
    assert TASK.is_right(problem, f"{result.answer} + floor(n/4)", example.answer) is False
    for step in result.steps:
        premises = tuple(Premise(result.steps[i - 1].goal, result.steps[i - 1].claim) for i in step.premises)
        for change in corruptions(step, rng):
            fields = {"goal": step.goal, "move": step.move, "premises": premises, "claim": step.claim} | change
            assert TASK.check(problem, Step(**fields)).outcome != "accept", fields


def test_answers_reached_in_prose_are_screened():
    problem = TASK.read(PAPER)
    assert TASK.screen_answer(problem, "n*(2 - 2**(1 - n))").outcome != "reject"
    assert [TASK.screen_answer(problem, answer).outcome for answer in ("42", "2*n - 1", None)] == ["reject"] * 3
