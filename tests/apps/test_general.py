from random import Random

import pytest

from got import GraphOfThought, check_result
from got.steps import Step
from got_tasks.general import General
from support.scripted import Scripted, goal_in

TEXT = "A crate holds 17 rows of 23 pears, and 11 are rotten. How many are sound?"
PART = "Find the number of pears"
PROPOSALS = {
    TEXT: f"STEP: Take the 11 rotten ones from all the pears.\nNEED: {PART}.",
    PART: "STEP: Rows times pears in a row, `17*23 = 391`\nCLAIM: 391",
}


def reasoner(proposals=PROPOSALS, conclusion="CLAIM: 380"):
    def respond(prompt, role):
        if role == "recompute":
            return "RESULT: 391" if f"Goal: {PART}" in prompt else "RESULT: 380"
        by_role = {"translate": "TASK: none", "propose": proposals.get(goal_in(prompt), ""), "conclude": conclusion}
        return by_role.get(role, "VERDICT: yes")

    return Scripted(respond=respond)


def verdict_on(move):
    problem = General().read(TEXT)
    return General().check(problem, Step(problem.goal, move, (), "done"))


def test_a_problem_in_prose_is_built_backward_and_inspected():
    result = GraphOfThought(llm=reasoner()).invoke(TEXT)
    assert (result.task, result.status, result.answer) == ("general", "inspected", "380")
    assert [(step.goal, step.premises) for step in result.steps] == [(PART, ()), (TEXT, (1,))]
    assert "`17*23 = 391`" in result.steps[0].text
    assert all(len(step.checked_by) == 3 and "calculator" not in step.checked_by for step in result.steps)


def test_the_first_inspector_sees_neither_argument_nor_claim_and_stops_a_wrong_one():
    model = reasoner(conclusion="CLAIM: 402")
    result = GraphOfThought(llm=model, rounds=1).invoke(TEXT)
    assert (result.status, result.answer, [step.claim for step in result.steps]) == ("unsolved", None, ["391"])
    assert not any("402" in prompt or "Take the" in prompt for prompt, role in model.calls if role == "recompute")


def test_an_open_question_is_judged_and_not_recomputed():
    brief = "Suggest a name for a bakery beside a lighthouse."
    model = reasoner({brief: "STEP: choose: It joins bread and light.\nCLAIM: The Beacon Loaf"})
    result = GraphOfThought(llm=model).invoke(brief)
    assert (result.status, result.answer) == ("inspected", "The Beacon Loaf")
    assert "recompute" not in model.roles()


def test_false_arithmetic_is_refuted_before_any_inspector_and_the_model_is_told():
    model = reasoner({TEXT: "STEP: There are 17*23 = 381 pears.\nCLAIM: 370"})
    assert GraphOfThought(llm=model, task="general", rounds=2).invoke(TEXT).status == "unsolved"
    assert model.roles() == ["propose", "propose"]
    assert "`17*23` is `391`" in model.calls[-1][0]


def test_without_the_calculator_nothing_exact_rejects_a_step():
    model = reasoner({TEXT: "STEP: There are 17*23 = 381 pears.\nCLAIM: 370"})
    result = GraphOfThought(llm=model, calculator=False, inspectors=0).invoke(TEXT)
    assert (result.status, result.answer) == ("unchecked", "370")


def test_the_model_may_ask_the_calculator():
    def respond(prompt, role):
        if role != "propose":
            return "VERDICT: yes"
        return "STEP: Multiply and subtract.\nCLAIM: 380" if "=> 380" in prompt else "CALC: evaluate 17*23 - 11"

    solver = GraphOfThought(llm=Scripted(respond=respond), task="general", lenses=["judge"])
    assert solver.invoke(TEXT).answer == "380"


def test_no_call_is_spent_on_steps_that_nothing_could_decide():
    result = GraphOfThought(llm=reasoner(), task="general", inspectors=0).invoke(TEXT)
    assert (result.status, result.usage.calls) == ("unsolved", 0)
    assert "no inspector" in result.reason


def test_without_a_model_prose_is_not_read():
    assert GraphOfThought().invoke(TEXT).status == "error"
    assert "needs a model" in GraphOfThought(task="general").invoke(TEXT).reason


def test_a_saved_result_in_prose_cannot_be_passed_off_as_proved():
    saved = GraphOfThought(llm=reasoner()).invoke(TEXT).to_dict()
    assert "cannot confirm" in check_result({**saved, "status": "proved"})


@pytest.mark.parametrize(
    "move",
    [
        "So 17*23 = 381.",
        "The total is 12 × 12 = 124 eggs.",
        "Then `2^10 = 1000`, and we are done.",
        r"We get $\frac{1}{2} + \frac{1}{3} = \frac{2}{5}$.",
        "It costs $12 + $30 = $44 in all.",
        "Here 1,200 + 300 = 1,600.",
        "The sum is even (as 3 + 4 = 8).",
        "First 2 + 2 = 4. Next 4*4 = 16 = 2^5.",
        "There are `5! = 100` orders.",
        "We have sqrt(2) + sqrt(3) = sqrt(5).",
        "Since 2^10 < 10^3, it fits.",
        "Each gets 10/3 = 3.5 litres.",
        "The area is 3 x 4 = 13.",
        "There are binomial(200,199) = 1,200 ways.",
        "`(x + 1)^2 = x^2 + 1 for all x`",
        "Since `(x + y)^2 = x^2 + y^2` for all real x and y.",
        "For every integer n, n^2 - 1 = (n - 1)^2.",
        "By the identity (a + b)^3 = a^3 + b^3 we finish.",
    ],
)
def test_a_false_formula_rejects_the_step(move):
    assert verdict_on(move).outcome == "reject"


@pytest.mark.parametrize(
    "move",
    [
        "So 17*23 = 391, and therefore the moon is cheese.",
        "`(x + 1)^2 = x^2 + 2*x + 1 for all x`",
        "We solve x^2 = 4 and x + 2 = 5.",
        "Then apples + 3 = 8.",
        "Half of 10 + 4 = 9.",
        "We take 15% of 2*100 = 30.",
        "That is 1/4 = 25%.",
        "Then 1000*3000 = 3 million.",
        "We have 17/5 = 3 remainder 2.",
        "Each gets 10/3 = 3.33 litres, and 2/3 = 0.66.",
        "So 1/3 = 0.333... exactly.",
        "Then 3*5 = 1 (mod 7).",
        "In binary, 1 + 1 = 10.",
        "Suppose 1 + 1 = 3.",
        "It gives 2*3 = 7, a contradiction.",
        "The ratio is 3:4 = 6:2*4.",
        "Here phi(2*5) = 4 and C(5, 1+1) = 10.",
        "We know sin(30) = 1/2 and log(100) = 2.",
        "The root is (-8)^(1/3) = -2.",
        "For every root x, x^2 = 2.",
        "x^2 + b*x + c = (x - 1)*(x - 2) for all x.",
        "n^2 > 3*n for all n > 3.",
        "So 2 hours = 120 minutes, and 60*2 = 120!",
        "Then 5!=120.",
        "It ends at 11 + 3 = 2 pm.",
        "The count is 9^9^9 = 1 + 9^9^9 - 1.",
        "With 2 cats + 3*2 = 8 animals.",
        "It takes 1 1/2 + 1 = 5/2 hours.",
    ],
)
def test_anything_else_is_left_to_the_inspectors(move):
    assert verdict_on(move).outcome == "undecided"


@pytest.mark.parametrize(
    ("claim", "answer"),
    [("2^n - 1", "2**n - 1"), (r"\frac{\sqrt{3}}{2}", "sqrt(3)/2"), ("49 m^2", "49 m^2"), ("impossible", None)],
)
def test_answers_are_in_the_results_syntax(claim, answer):
    assert General().answer(General().read(TEXT), claim).value == answer


def test_generated_problems_are_graded_by_value():
    task, example = General(), General().generate(Random(1))
    problem = task.read(example.problem)
    assert task.is_right(problem, f"x = {example.answer}.0", example.answer) is True
    assert task.is_right(problem, f"{example.answer}1", example.answer) is False
    assert task.is_right(problem, "quite a few", example.answer) is None
