import pytest

from got import GraphOfThought, check_result
from got_tasks.general import General
from got_tasks.maths import Maths
from got_tasks.maths.kernel.check import MOVES
from got_tasks.maths.kernel.theorems import THEOREMS
from got_tasks.maths.model import prompts
from support.scripted import by_role, goal_in

SCRIPTS = {
    "evaluate": ("find binomial(9, 2) + 1", "STEP: evaluate\nCLAIM: 37", "37"),
    "rewrite": (
        "expand (x + 2)*(x - 5)",
        "STEP: rewrite (x + 2)*(x - 5) = x^2 - 3*x - 10\nCLAIM: x^2 - 3*x - 10",
        None,
    ),
    "substitute": (
        "x in reals; y in reals; y = 2*x; x + y = 12; find y",
        "STEP: substitute x = 4\nSIDE: decide reals\nTHEN: evaluate\nCLAIM: 8",
        "8",
    ),
    "cases": (
        "x in reals; x^2 = 25; find values(x + 1)",
        "STEP: cases x = 5; x = -5\nSIDE: rewrite\nTHEN: evaluate\nCLAIM: {6}\n"
        "THEN: evaluate\nCLAIM: {-4}\nCLAIM: {-4, 6}",
        "{-4, 6}",
    ),
    "candidates": (
        "n in integers; n^2 < 8; find count(values(n))",
        "STEP: candidates -3 < n; n < 3\nSIDE: decide reals\nCLAIM: 5",
        "5",
    ),
    "combine": ("a in reals; b in reals; show a^2 + 4*b^2 >= 4*a*b", "STEP: combine (1, (a - 2*b)^2 >= 0)", "True"),
    "witness": (
        "x in reals; find greatest(values(6*x - x^2))",
        "STEP: witness x = 3 gives 9\nSIDE: combine (1, (x - 3)^2 >= 0)",
        "9",
    ),
    "induct": (
        "a(1) = 2; a(n + 1) = a(n)^2 for n >= 1; show a(n) >= 2 for n >= 1",
        "STEP: induct n from 1\nTHEN: evaluate\nTHEN: decide reals",
        "True",
    ),
    "by": (
        "x in reals; y in reals; x >= 0; y >= 0; show x + y >= 2*sqrt(x*y)",
        "STEP: by am-gm x; y\nTHEN: rewrite",
        "True",
    ),
    "decide": ("x in reals; show x^4 + 1 > x", "STEP: decide reals", "True"),
}


def test_every_move_and_theorem_is_taught():
    guide = Maths().guide(Maths().read("find 1 + 1"))
    assert set(prompts.MOVES) == set(MOVES) == set(SCRIPTS)
    assert all(f"- {name} {theorem.usage}" in guide for name, theorem in THEOREMS.items())


@pytest.mark.parametrize(
    ("text", "reply", "answer"), [*SCRIPTS.values(), *[(*example, None) for example in prompts.EXAMPLES.items()]]
)
def test_one_reply_gives_a_whole_proof_without_the_rules(text, reply, answer):
    model = by_role(propose=reply)
    result = GraphOfThought(llm=model, task="maths", rules=False, rounds=1).invoke(text)
    assert (result.status, model.roles()) == ("proved", ["propose"]), [prompt[-600:] for prompt, _ in model.calls]
    assert result.answer == (answer or result.answer)
    assert {step.proposed_by for step in result.steps} == {"model"}
    assert check_result(result.to_dict()) is None


def test_only_the_open_end_is_asked_about_again_with_the_checkers_reason():
    text, reply, _ = SCRIPTS["substitute"]
    model = by_role(propose=[reply.replace("CLAIM: 8", "CLAIM: 7"), "STEP: evaluate\nCLAIM: 8"])
    assert GraphOfThought(llm=model, task="maths", rules=False).invoke(text).answer == "8"
    assert len(model.calls) == 2 and "it comes to 8" in model.calls[1][0]


def test_inspectors_cannot_pass_a_move_that_the_kernel_cannot_confirm():
    model = by_role(propose="STEP: evaluate\nCLAIM: 1", recompute="RESULT: 1")
    result = GraphOfThought(llm=model, task="maths", rules=False, rounds=1).invoke("x in reals; x^5 = 1; find x")
    assert (result.status, model.roles()) == ("unsolved", ["propose"])


def test_without_the_calculator_inspectors_are_taught_the_move():
    model = by_role(propose="STEP: evaluate\nCLAIM: {1, 2, 4}", recompute="RESULT: 4, 2, 1")
    result = GraphOfThought(llm=model, task="maths", rules=False, calculator=False).invoke("find divisors(4)")
    assert (result.status, model.roles()) == ("inspected", ["propose", "recompute", "judge", "refute"])
    assert "positive divisors" in model.calls[1][0] and "{1, 2, 4}" not in model.calls[1][0]
    assert prompts.MOVES["evaluate"] in model.calls[2][0]


def test_the_model_is_told_where_the_rules_stuck():
    model = by_role(propose="")
    GraphOfThought(llm=model, task="maths", rounds=1).invoke("find {n in integers : prime(n^2 + 1)}")
    assert "stuck there:\n- n in integers; prime(n^2 + 1); find values(n)" in model.calls[0][0]


FIELD = "A square field has an area of 169 square metres. A fence costs 3 a metre. What does it cost to fence it?"
SIDE = "STEP: The cost is 3 times four sides.\nNEED: A fence costs 3 a metre.\nNEED: formal: s > 0; s**2 == 169; find s"


def in_prose(**replies):
    model = by_role(**{"propose": SIDE, "recompute": "RESULT: 156", **replies})
    return GraphOfThought(llm=model, task="general", rounds=1).invoke(FIELD), model


def test_the_kernel_settles_a_formal_subgoal_and_the_working_reaches_inspectors_and_readers():
    result, model = in_prose(conclude="Let me see.\nWORK: So it is `3*4*13 = 156`.\nCLAIM: 156")
    assert (result.status, result.answer, result.rests_on) == ("inspected", "156", (len(result.steps),))
    assert model.roles() == ["propose", "conclude", "recompute", "judge", "refute"]
    assert "3*4*13 = 156" in model.calls[3][0] and "3*4*13 = 156" in result.telling[-1].text
    assert {number for part in result.telling for number in part.steps} == {step.number for step in result.steps}
    assert f"cannot confirm step {len(result.steps)}" in check_result(result.to_dict())


def test_false_concluding_arithmetic_costs_no_inspector():
    result, model = in_prose(conclude="So it is 3*4*13 = 146.\nCLAIM: 146")
    assert (result.status, model.roles()) == ("unsolved", ["propose", "conclude"])


def test_a_second_way_waits_until_the_first_has_failed():
    ways = "STEP: Twelve sides.\nNEED: Find the side\nCLAIM: 156\nSTEP: Three rounds.\nNEED: Find the perimeter"
    result, model = in_prose(propose=[ways, "STEP: `13^2 = 169`\nCLAIM: 13"], recompute=["RESULT: 13", "RESULT: 156"])
    assert result.answer == "156"
    assert [goal_in(prompt) for prompt, role in model.calls if role == "propose"][1:] == ["Find the side"]


def test_no_fact_is_inspected_once_the_root_is_settled():
    result, model = in_prose(propose="FACT: Find the side\nSTEP: Guess.\nCLAIM: 13\nSTEP: `12*13 = 156`\nCLAIM: 156")
    assert (result.answer, len(model.calls)) == ("156", 4)


@pytest.mark.parametrize("claim", ["15cm²", "15 cm^2", r"15\text{ cm}^2", r"106^\circ", "106°", r"4\pi m^3", "9.8m/s²"])
def test_units_and_degrees_survive(claim):
    assert General().answer(General().read(FIELD), claim).value == claim


@pytest.mark.parametrize("solvers", [True, False])
@pytest.mark.parametrize(
    ("formula", "reply"),
    [
        *[("1/(1/0)", "undefined"), ("sum(k, k, 5, 2)", "0"), ("floor(mod((1 + sqrt(2))^151, 1))", "0")],
        *[("lcm(2, 5)", "10"), ("x^3 - x at x = 5/2", "105/8"), ("a(n + 1) - a(n) at a(n) = n^2", "2*n + 1")],
    ],
)
def test_a_models_calculations_have_the_languages_meanings(formula, reply, solvers):
    assert General().calculate(f"evaluate {formula}", solvers=solvers) == reply


def test_without_the_rules_the_calculator_solves_nothing():
    request = "evaluate {x in reals : x^2 = 9}"
    assert Maths().calculate(request, solvers=True) == "{-3, 3}"
    assert Maths().calculate(request, solvers=False).startswith("Not available")
