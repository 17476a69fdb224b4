"""A scripted model solves with the rules switched off, as in the paper."""

import re

import pytest

from got import GraphOfThought
from got.steps import Step
from got_tasks.polynomial import Polynomial
from support.scripted import Scripted, goal_in, proposing

TASK = Polynomial()
QUARTIC = "3*x^4 - 69*x^3 - 1284*x^2 - 4212*x - 3888"
GOAL = f"find {{x in complexes : {QUARTIC} = 0}}"
QUADRATIC = "find {x in complexes : x^2 - 34*x - 72 = 0}"


def solve(model, problem, **settings):
    return GraphOfThought(llm=model, rules=False, task="polynomial", **{"inspectors": 0, **settings}).invoke(problem)


def value_at(x, claim):
    return f"FACT: find {QUARTIC.replace('x', f'({x})')}\nSTEP: evaluate\nCLAIM: {claim}\n\n"


def the_papers_way(prompt, role):
    if role != "propose":
        return "CLAIM: {-9, -2, 36}" if role == "conclude" else "VERDICT: yes"
    if goal_in(prompt) == QUADRATIC:
        return "STEP: quadratic formula\nCLAIM: x = -2, x = 36"
    if "=> -702" not in prompt:
        return value_at(-9, 0) + value_at(-3, -702) + value_at(2, 5)
    if "=> true" not in prompt:
        return f"FACT: show count({{x in reals : {QUARTIC} = 0 and -10 < x < -3}}) >= 1\nSTEP: sign change\nCLAIM: true"
    return "STEP: deflate -9, -2\nNEED: x^2 - 34*x - 72 = 0"


def test_the_papers_quartic_by_trying_values_then_deflating():
    model = Scripted(respond=the_papers_way)
    result = solve(model, GOAL)
    assert (result.status, result.answer) == ("proved", "{-9, -2, 36}")
    assert [step.move for step in result.steps] == ["formula", "deflate {-9, -2}"]
    assert any("the claimed value is wrong" in prompt for prompt, _ in model.calls)


def test_without_the_calculator_inspectors_decide():
    result = solve(Scripted(respond=the_papers_way), GOAL, calculator=False, inspectors=2, lenses=("judge",))
    assert (result.status, result.answer) == ("inspected", "{-9, -2, 36}")


def test_the_papers_sextic_by_substitution():
    goal = "find {x in reals : x^6 + 3*x^4 - 2018*x^3 + 3*x^2 + 1 = 0}"
    claim = "CLAIM: (root(2018, 3) ± sqrt(root(2018, 3)^2 - 4))/2"
    replies = {
        goal: f"STEP: substitute t = x + 1/x\nNEED: t^3 = 2018\n{claim}",
        "find {t in reals : t^3 = 2018}": "STEP: formula\nCLAIM: {2018^(1/3)}",
    }
    assert solve(proposing(replies), goal).status == "proved"


def test_a_factorisation_may_stand_in_the_step():
    result = solve(proposing({"factor 2*x^2 - 8": "STEP: factor 2(x - 2)(x + 2)"}), "factor 2*x^2 - 8")
    assert (result.status, result.answer) == ("proved", "2*(x - 2)*(x + 2)")


def test_a_wrong_quotient_is_refused_before_a_call_is_spent_on_it():
    model = proposing({GOAL: "STEP: deflate -9, -2\nNEED: x^2 + 5 = 0"})
    assert solve(model, GOAL).status == "unsolved"
    assert {goal_in(prompt) for prompt, _ in model.calls} == {GOAL}


@pytest.mark.parametrize("reply", ["Bananas.", "STEP: formula\nCLAIM: {42}", "STEP: isolate\nCLAIM: {-9, -2}"])
def test_nonsense_solves_nothing(reply):
    result = solve(Scripted(respond=lambda prompt, role: reply), GOAL)
    assert (result.status, result.answer) == ("unsolved", None)


def test_an_answer_without_steps_is_screened():
    problem = TASK.read(GOAL)
    outcomes = [TASK.screen_answer(problem, answer).outcome for answer in ("{42}", None, "{-9, -2, 36}")]
    assert outcomes == ["reject", "reject", "undecided"]
    total = TASK.read("Find the sum of the roots of x^3 - 5x^2 + 1")
    assert [TASK.screen_answer(total, answer).outcome for answer in ("42", "5")] == ["reject", "undecided"]


@pytest.mark.parametrize("text", ["factor x^2 - 1", "find sum(roots(x^2 - 1, x))"])
def test_every_claim_in_the_guide_holds(text):
    problem, solver = TASK.read(text), GraphOfThought(task="polynomial")
    examples = re.findall(r"GOAL: (.*)\n((?:.|\n)*?)(?=\nExample:|\Z)", TASK.guide(problem))
    assert examples
    for goal, reply in examples:
        for block in reply.strip().split("\n\n"):
            lines = [line.split(": ", 1) for line in block.splitlines()]
            fields, needs = dict(lines), [value for key, value in lines if key == "NEED"]
            premises = tuple((need, solver.invoke(need).steps[-1].claim) for need in needs)
            claim = fields.get("CLAIM") or solver.invoke(goal).steps[-1].claim
            step = Step(fields.get("FACT", goal), fields["STEP"], premises, claim)
            assert TASK.check(problem, step).outcome == "accept", block


def test_every_line_of_the_notation_is_read_and_solved():
    lines = [re.split(r" {3,}", line.strip())[0] for line in TASK.notation.splitlines()[1:]]
    assert {GraphOfThought(task="polynomial").invoke(line).status for line in lines} == {"proved"}


def test_a_recomputation_shows_neither_the_claim_nor_the_factors():
    step = Step("find {x in reals : x^2 = 49}", "factor (x - 7)*(x + 7)", (), "{-7, 7}")
    question, claimed = TASK.recomputation(TASK.read(step.goal), step)
    assert "7" not in question
    assert claimed == "{-7, 7}"
