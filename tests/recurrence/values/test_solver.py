"""Whole solves: by the rules, and by a model that has only the guide."""

import re

import pytest
from got_tasks.recurrence.prompts.values import GUIDE
from support.values import PELL, key

from got import GraphOfThought
from support.scripted import proposing

HARMONIC = "a(1) = 1; a(n + 1) = a(n)/(3*a(n) + 1) for n >= 1"
ONLY_COMPLEX = "a(3) = a(1); a(n + 1) = 1/(1 - a(n)) for n >= 1"


def worked_replies():
    return {key(goal): reply for goal, reply in re.findall(r"^GOAL: (.*)\n((?:[A-Z]+: .*\n?)+)", GUIDE, re.MULTILINE)}


def by_model(problem, replies):
    return GraphOfThought(llm=proposing(replies), rules=False, inspectors=0).invoke(problem)


@pytest.mark.parametrize(
    ("problem", "status", "answer"),
    [
        (f"{HARMONIC}; find a(10^9)", "proved", "1/2999999998"),
        (f"{HARMONIC}; find sum(a(k)*a(k + 1), k, 1, oo)", "proved", "1/3"),
        ("a(1) = 2; a(n + 1) = a(n)^2 + a(n) for n >= 1; find sum(1/(a(k) + 1), k, 1, oo)", "proved", "1/2"),
        ("a(1) = 1; a(3) = 5; a(n + 1) = 2*a(n) for n >= 1; find a(2)", "impossible", None),
        ("a(n + 1) = 2*a(n) for n >= 1; find a(2)", "unsolved", None),
        (f"{ONLY_COMPLEX}; find a(9)^9", "unsolved", None),
        (f"a(1) in complexes; {ONLY_COMPLEX}; find a(9)^9", "proved", "-1"),
        (f"a(1) in reals; {ONLY_COMPLEX}; find a(9)^9", "impossible", None),
        (f"{PELL}; show mod(a(3*n), 5) = 0 for n >= 1", "proved", "True"),
    ],
)
def test_the_rules_solve_a_problem_from_its_text(problem, status, answer):
    result = GraphOfThought().invoke(problem)
    assert (result.status, result.answer) == (status, answer)


@pytest.mark.parametrize(("position", "answer"), [(0, "-1/2"), (1, "1/3"), (2, "oo")])
def test_the_guides_own_replies_are_proved(position, answer):
    result = by_model(list(worked_replies())[position], worked_replies())
    assert (result.status, result.answer) == ("proved", answer)


def test_a_model_can_go_through_the_general_term():
    general = key(f"{HARMONIC}; find a(n) for n >= 1")
    replies = {
        key(f"{HARMONIC}; find a(10^9)"): "STEP: compute\nNEED: find a(n) for n >= 1\nCLAIM: 1/(3*10^9 - 2)",
        general: "STEP: induction\nCLAIM: a(n) = 1/(3*n - 2)",
    }
    assert by_model(f"{HARMONIC}; find a(10^9)", replies).status == "proved"


@pytest.mark.parametrize(
    ("question", "move", "claim"),
    [
        ("a(7)", "Compute.", "a(7) = 169"),
        ("mod(a(10^18), 5)", "period 12 mod 5 from 1", "2"),
        ("sum(a(k)/3^k, k, 1, oo)", "linear", "1.5"),
        ("sum(2/(a(k)*a(k + 2)), k, 1, oo)", "telescope T(k) = 1/(a(k)*a(k + 1))", "1/2"),
    ],
)
def test_a_model_can_use_each_move_and_is_not_believed_when_wrong(question, move, claim):
    goal = key(f"{PELL}; find {question}")
    assert by_model(goal, {goal: f"STEP: {move}\nCLAIM: {claim}"}).status == "proved"
    assert by_model(goal, {goal: f"STEP: {move}\nCLAIM: 12345"}).status == "unsolved"


def test_a_limit_that_stops_the_work_is_named():
    result = GraphOfThought().invoke("a(1) = 2; a(n + 1) = a(n)^2 + 1 for n >= 1; find a(40)")
    assert result.status == "unsolved"
    assert "100,000 digits" in result.reason
