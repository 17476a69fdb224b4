"""A model that solves recurrences with no rules to help it."""

import re

import pytest
from got_tasks.recurrence.prompts import guide

from got import GraphOfThought
from got.errors import Malformed
from got.steps import Proposal
from got_tasks.recurrence import Recurrence
from support.scripted import Scripted, goal_in

TASK = Recurrence()
PAPER = "a(1)=1, a(n+1)=(1+1/n)*a(n)+(n+1)/2^n. Find a(n)."


def solve(problem, respond, **settings):
    model = Scripted(respond=respond)
    return GraphOfThought(llm=model, rules=False, task="recurrence", **settings).invoke(problem), model


def the_papers_way(prompt, role):
    if role == "conclude":
        return "CLAIM: a(n) = n*(2 - 1/2^(n - 1))"
    if role != "propose":
        return "VERDICT: yes"
    if goal_in(prompt).startswith("b(1)"):
        return "STEP: induction\nCLAIM: b(n) = 2 - 1/2^(n - 1)"
    if "=> true" not in prompt:
        return "FACT: show a(n + 1)/(n + 1) = a(n)/n + 1/2^n for n >= 1\nSTEP: rewrite"
    return "STEP: substitute b(n) = a(n)/n\nNEED: b(1) = 1; b(n + 1) - b(n) = 1/2^n; find b(n)"


def test_the_papers_way_takes_several_rounds():
    result, _ = solve(PAPER, the_papers_way)
    assert result.status == "proved"
    assert len(result.rounds) > 1
    assert [step.move for step in result.steps] == ["induct", "substitute b(n) = a(n)/n"]


def test_without_the_calculator_the_same_way_is_only_inspected():
    result, model = solve(PAPER, the_papers_way, calculator=False, inspectors=1, lenses=("judge",))
    assert result.status == "inspected"
    assert any("Conclusion: a(n) = n*(2 - 1/2^(n - 1)) for n >= 1" in prompt for prompt, _ in model.calls)


def test_a_substitution_that_no_rule_knows_is_proved():
    problem = "a(1)=5, a(n+1)=(a(n)-3^n)^2+3^(n+1). Find a(n)."
    assert GraphOfThought().invoke(problem).status == "unsolved"

    def respond(prompt, role):
        if role == "conclude":
            return "CLAIM: 2^(2^(n-1)) + 3^n"
        if goal_in(prompt).startswith("u(1)"):
            return "STEP: induct\nCLAIM: u(n) = 2^(2^(n-1))"
        return "STEP: substitute u(n) = a(n) - 3^n\nNEED: u(1) = 2; u(n + 1) = u(n)^2 for n >= 1; find u(n) for n >= 1"

    assert solve(problem, respond)[0].status == "proved"


def test_a_wrong_substitution_is_refused_before_its_goal_is_asked_about():
    wrong = "STEP: substitute b(n) = a(n)/n\nNEED: b(1) = 1; b(n + 1) = b(n) + 2^n for n >= 1; find b(n) for n >= 1"
    result, model = solve(PAPER, lambda prompt, role: wrong, rounds=2)
    assert result.status == "unsolved"
    assert not any(goal_in(prompt).startswith("b(1)") for prompt, _ in model.calls)
    assert "refuted: calculator" in model.calls[-1][0]


def test_agreeable_inspectors_cannot_prove_a_wrong_formula():
    reply = "STEP: induct\nCLAIM: a(n) = 2*n - 1"
    result, _ = solve(PAPER, lambda prompt, role: reply if role == "propose" else "VERDICT: yes", rounds=1)
    assert result.status == "unsolved"


@pytest.mark.parametrize("claim", ["a(n) = a(n - 1) + 1", "a(n) = n*b(n)", "b(n) = n", "n > 1", "it grows"])
def test_a_claim_must_be_a_formula_for_what_is_asked(claim):
    problem = TASK.read(PAPER)
    with pytest.raises(Malformed):
        TASK.admit_claim(problem, problem.goal, claim)


def test_an_unknown_move_is_answered_with_the_known_ones():
    problem = TASK.read(PAPER)
    with pytest.raises(Malformed, match="substitute, replace"):
        TASK.admit(problem, problem.goal, Proposal("ponder deeply"))


def test_the_notations_examples_are_read_back_unchanged():
    examples = [line.strip() for line in TASK.notation.splitlines() if line.startswith("  ")]
    assert len(examples) == 5
    for example in examples:
        goal = TASK.read(example).goal
        assert set(goal.split("; ")) == set(example.split("; "))


@pytest.mark.parametrize("kind", ["formula", "show"])
def test_the_guides_examples_pass_the_calculator(kind):
    examples = guide.for_kind(kind).split("Example:\n")[1:]
    replies = {re.match(r"GOAL: (.*)", example)[1]: example.partition("\n")[2] for example in examples}

    def respond(prompt, role):
        if role == "conclude":
            return "CLAIM: 1/(3*n - 2)"
        return replies.get(goal_in(prompt), "STEP: induct" if "show" in goal_in(prompt) else "")

    results = [solve(goal, respond, rounds=1)[0] for goal in replies]
    assert all(result.steps for result in results)
    assert results[0].status == "proved"
