import pytest

from got import Fact, GraphOfThought, Proposal, replies
from support.scripted import Scripted, goal_in, proposing
from support.toy import Toy

HAND = "6 10 12 13"
STEPS = {
    "24 from 6 10 12 13": "STEP: 6 + [17 from 10 12 13]\nSTEP: 6 × [4 from 13, 12, 10]",
    "4 from 10 12 13": "STEP: 12 / [3 from 10 13]",
    "3 from 10 13": "STEP: 13 - 10",
}


def test_the_model_alone_proposes_and_the_calculator_proves():
    model = proposing(STEPS)
    result = GraphOfThought(llm=model, rules=False).invoke(HAND)
    assert (result.status, result.answer) == ("proved", "6*(12/(13 - 10))")
    assert {step.proposed_by for step in result.steps} == {"model"}
    assert not any(goal_in(prompt).startswith("17") for prompt, _ in model.calls)


def test_rules_are_used_up_before_the_model_is_asked():
    assert GraphOfThought(llm=proposing({})).invoke(HAND).usage.calls == 0
    model = proposing({"B": "STEP: see\nCLAIM: holds"})
    result = GraphOfThought(llm=model, task=Toy({"A": ["B"]})).invoke("A")
    assert [step.proposed_by for step in result.steps] == ["model", "rules"]


def test_the_model_sees_what_was_tried_and_how_it_ended():
    model = proposing({"24 from 6 10 12 13": STEPS["24 from 6 10 12 13"] + "\nSTEP: 3 * [8 from 10 12 13]"})
    GraphOfThought(llm=model, rules=False, rounds=2).invoke(HAND)
    second = [prompt for prompt, _ in model.calls if goal_in(prompt).startswith("24")][1]
    assert "refuted: calculator: 6 + 17 is 23, not 24" in second
    assert "refused: malformed: it uses 3, which it does not have" in second
    assert "6 * [4 from 10 12 13] => exhausted" in second


def test_without_the_calculator_only_a_malformed_step_is_refused():
    settings = {"rules": False, "calculator": False, "inspectors": 0}
    wrong = GraphOfThought(llm=proposing({"24 from 5 6": "STEP: 5 * 6"}), **settings).invoke("5 6")
    assert (wrong.status, wrong.answer) == ("unchecked", "5*6")
    assert GraphOfThought(llm=proposing({"24 from 5 6": "STEP: 4 * 6"}), **settings).invoke("5 6").answer is None


def test_impossibility_that_rests_on_inspectors_is_only_inspected():
    model = proposing({"24 from 1 1": "STEP: exhaust"}, otherwise="yes")
    result = GraphOfThought(llm=model, rules=False, calculator=False).invoke("1 1")
    assert (result.status, result.answer) == ("inspected", None)


def test_the_model_concludes_from_the_premises_claims():
    def respond(prompt, role):
        if role == "conclude":
            return "CLAIM: twice 7" if "SETTLED: B => 7" in prompt else ""
        return {"A": "STEP: double\nNEED: B", "B": "STEP: see\nCLAIM: 7"}[goal_in(prompt)]

    assert GraphOfThought(llm=Scripted(respond=respond), task=Toy()).invoke("A").answer == "twice 7"


@pytest.mark.parametrize(("calculator", "status"), [(True, "proved"), (False, "unsolved")])
def test_the_model_may_call_the_calculator(calculator, status):
    model = Scripted(respond=lambda prompt, _: "STEP: 4 * 6" if "4*6 => 24" in prompt else "CALC: evaluate 4*6")
    assert GraphOfThought(llm=model, rules=False, calculator=calculator).invoke("4 6").status == status


def test_two_call_expansion_asks_for_approaches_and_then_for_each_ones_premises():
    def respond(prompt, role):
        if role == "approaches":
            return "APPROACH: add\nAPPROACH: multiply"
        return "STEP: 4 * 6" if prompt.endswith("multiply") else "STEP: 4 + 6"

    model = Scripted(respond=respond)
    assert GraphOfThought(llm=model, rules=False, expansion="two-call").invoke("4 6").answer == "4*6"
    assert model.roles() == ["approaches", "develop", "develop"]


def test_depth_bounds_the_goals_that_the_model_is_asked_about():
    model = Scripted(respond=lambda prompt, _: f"STEP: on\nNEED: {goal_in(prompt)}x")
    assert GraphOfThought(llm=model, task=Toy(), depth=3, rounds=1).invoke("A").usage.calls == 3


def test_replies_are_read_through_markdown_and_chatter():
    reply = "Sure!\n1. **STEP:** `a`\n   - NEED: $b$\n- need: none\n\n### FACT: f\nSTEP 2: g\nCLAIM: 2*x\nFACT: h"
    assert replies.proposals(reply) == [Proposal("a", ("b",)), Fact("f", Proposal("g", (), "2*x")), Fact("h")]
