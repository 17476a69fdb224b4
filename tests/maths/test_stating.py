import json

import pytest

from got import Fact, GraphOfThought, Proposal, Result, check_result
from got.cli import main
from got.dialogue.replies import stated
from got.errors import Unread
from got.stored.recheck import examine
from got_tasks.maths import Maths
from got_tasks.maths.model import language
from got_tasks.maths.model.respelling import respelled
from got_tools.notation import TABLE
from support.maths import goal, solved
from support.scripted import by_role

TEXT = "On Mo's farm the hens and goats have 11 heads and 30 legs between them. How many goats does Mo keep?"
READING = "(h, g) in tuples(reals, 2); h + g = 11; 2*h + 4*g = 30; find g"
RIGHT = f"ARGUMENT: With `h` hens and `g` goats, count heads and legs.\nREADING: {READING}"
OTHER = "READING: find (30 - 2*11)/2"


def solve(text=TEXT, inspectors=3, **replies):
    model = by_role(**replies)
    return GraphOfThought(llm=model, inspectors=inspectors, rounds=1).invoke(text), model


def test_the_guide_teaches_every_function_and_its_examples_are_read():
    assert all(row.guide in Maths.notation for row in TABLE.values())
    assert len(Maths.notation) < 4800
    for _, reading in language.EXAMPLES.values():
        assert Maths().read_reading(reading)[0].goal == goal(reading).text


@pytest.mark.parametrize(
    ("written", "answer"),
    [
        ("hens + goats == 11\n2*hens + 4*goats == 30\nFind goats**2.", "16"),
        ('"side" = 3; area = side^2; find area + area((0, 0), (2, 0), (0, 2))', "11"),
        ("x1 = 2; x2 = x1 +\n 5  # the second\nfind x1*x2\nThis gives the product", "14"),
        ("x, y in between(1, 9); xy = 35; x < y; y - x", "2"),
        ("let unit_cost(n) = 3*n for n >= 1, find unit_cost(4)", "12"),
        ("- a = 9\n- b = 4\n- find a - b", "5"),
        ("a = 9\nfind a^2\n  - 1", "80"),
        ("ab = 6; bc = 10; ac = 15; find (abc)^2", "900"),
        ("f(x) = x^2 + 1; find f(3)", "10"),
        ("find sum(k^2 for k in between(1, 4) if k != 2)", "26"),
        ("find max(a*b - a, a in between(1, 3), b in {2, 5})", "12"),
        ("find max(2, 7) + min({4, 5})", "11"),
        ("find x in between(1, 9) : x^2 < 5", "{1, 2}"),
        ("find len({mod(k^2, 5) : k in between(1, 9)})", "3"),
        ("find count(k > 2, k in between(1, 5)) + count(k in between(1, 5) : k > 4)", "4"),
        ("find mean(k, k in {1, 2}, k)", "5/3"),
        ("find count({k in between(1, 4) : any(k in {j, 2*j}, j in {1})})", "2"),
    ],
)
def test_what_models_really_write_is_read(written, answer):
    assert solved(Maths().read_reading(written)[0].goal) == answer


@pytest.mark.parametrize(
    "written",
    [
        *["find totient(12)", "find 30*degrees", "n is even; find n", "x = 3; y = x + 1", "find 2*17 // 5"],
        "x^2 = 4\nfind values(x)\nx > 0",
    ],
)
def test_what_has_no_one_meaning_is_not_guessed(written):
    with pytest.raises(Unread):
        Maths().read_reading(written)


def test_a_filter_never_drops_the_repeats_of_a_tuple():
    written = "t = (3, 3, 1); find sum(k for k in t if k > 2)"
    assert respelled(written) == (written, {})


@pytest.mark.parametrize(
    "reply",
    [
        "ARGUMENT: Why.\nREADING: x = 1;\nfind x\n\nDone.",
        "Scratch.\n**ARGUMENT:** Why.\n**READING:**\n```text\nx = 1;\nfind x\n```\nDone.",
        "Why.\nTASK: maths\nREADING: ```\nx = 1;\nfind x\n```",
    ],
)
def test_a_reading_may_be_fenced_or_run_over_lines(reply):
    assert stated(reply) == ("Why.", "x = 1;\nfind x")


@pytest.mark.parametrize(
    "written", ["find 4", "g = 4; find g", "g in reals; g = -3/4; find g", "find {2, 1}", "find sqrt(3)*2", "find 0.25"]
)
def test_a_reading_that_only_states_an_answer_is_refused(written):
    with pytest.raises(Unread, match="only states an answer"):
        Maths().read_reading(written)


def test_arithmetic_on_none_of_the_problems_numbers_only_states_an_answer():
    with pytest.raises(Unread, match="only states an answer"):
        Maths().read_reading("find 6 - 2", TEXT)
    assert Maths().read_reading("find 1200/4", "What is a quarter of 1,200?")[0].goal == "find 1200/4"


def test_a_reading_may_be_inspected_at_once():
    model = by_role(translate=RIGHT, translate_again=RIGHT.replace("30", "32"))
    result = GraphOfThought(llm=model, inspect_at_once=True, task="maths").invoke(TEXT)
    assert result.answer is None and "its own reading" in result.reason
    assert {"judge reading", "refute reading"} <= set(model.roles())


def test_prose_goes_on_in_the_graph_of_the_formal_rounds():
    case = "x in between(1, 9); x^2 = 4; find x"
    replies = {"translate": "READING: x in reals; x^2 = 4; find abs(x)", "recompute": "RESULT: 2"}

    def proposer(request):
        if request.goal.endswith("find abs(x)"):
            return [Fact(case, Proposal("evaluate", (), "2"))]
        return [Proposal("The side is positive.", (case,), "2")] if request.goal != case else []

    settings = {"rules": False, "rounds": 1, "lenses": ["judge"], "extra_proposers": [proposer]}
    result = GraphOfThought(llm=by_role(**replies), **settings).invoke("Mo's square mat covers 4 m². How wide is it?")
    assert (result.task, result.answer, result.rests_on) == ("general", "2", (2,))
    assert [(step.round, step.checked_by[0]) for step in result.steps] == [
        (1, "calculator"),
        (2, "inspector 1 (judge)"),
    ]
    assert [data["state"] for _, data in result.graph.nodes(data=True) if "state" in data] == ["passed"] * 2


def test_two_readings_are_compared_by_value_and_the_argument_opens_the_derivation():
    result, model = solve(translate=RIGHT, translate_again=OTHER)
    assert (result.status, result.answer, result.rests_on) == ("inspected", "4", ("reading",))
    assert model.roles() == ["translate", "translate again", "judge reading", "refute reading"]
    assert result.telling[0].text == "With `h` hens and `g` goats, count heads and legs."
    assert all("count heads and legs" in prompt and "divisors" not in prompt for prompt, _ in model.calls[2:])
    assert all("rests on a model" in view for view in (result.to_markdown(), result.to_html()))
    assert Result.from_dict(result.to_dict()).rests_on == ("reading",)


def test_a_slip_is_stopped_by_its_value():
    result, model = solve(inspectors=1, translate=[RIGHT.replace("30", "32"), RIGHT], translate_again=OTHER)
    assert result.answer == "4"
    assert model.roles() == ["translate", "translate again"] * 2


def test_two_true_statements_are_not_thereby_the_same():
    proofs = {"translate": "READING: show 2^5 > 5^2", "translate_again": "READING: show 2^6 > 6^2"}
    result, _ = solve(inspectors=1, compare_readings="VERDICT: no", **proofs)
    assert result.status == "unsolved"


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        ("g in between(1, 3); find g", "several answers"),
        ("g in between(1, 3); g > 5; find g", "cannot all be met"),
        ("find (30 - ", "was refused"),
        ("find 4", "only states an answer"),
    ],
)
def test_a_faulty_reading_goes_back_with_the_reason(first, reason):
    result, model = solve(inspectors=0, translate=[f"READING: {first}", RIGHT])
    assert (result.status, result.answer) == ("unchecked", "4")
    assert reason in model.calls[1][0].rpartition("An earlier try failed")[2]


def test_a_model_may_stand_by_a_reading_without_a_solution():
    result, model = solve(inspectors=0, translate="READING: g in between(1, 3); g > 5; find g")
    assert (result.status, result.answer, len(model.calls)) == ("unchecked", None, 2)


def test_the_options_of_the_text_are_matched():
    assert solve(f"{TEXT} (A) 3 (B) 4 (C) 7", 0, translate=RIGHT)[0].choice == "B"


def test_check_tells_its_four_outcomes_apart(tmp_path, capsys):
    saved = solve(translate=RIGHT, translate_again=OTHER)[0].to_dict()
    prose = solve(translate="TASK: none", propose="STEP: By trial.\nCLAIM: 4", recompute="RESULT: 4")[0]
    assert prose.rests_on == (1,)
    older = {key: value for key, value in saved.items() if key != "rests_on"}
    rows = [GraphOfThought().invoke(READING).to_dict(), saved, older, prose.to_dict(), saved | {"answer": "5"}]
    assert [examine(row).outcome for row in rows] == [
        "holds",
        *["holds if the reading is right"] * 2,
        "could not be checked",
        "refuted",
    ]
    for forged in ({"status": "proved"}, {"status": "proved", "rests_on": []}, {"reading": "find 2 + 2"}):
        assert check_result(saved | forged, trust_reading=True)
    (path := tmp_path / "saved.json").write_text(json.dumps(saved))
    assert [main(["check", str(path)]), main(["check", str(path), "--trust-reading"])] == [1, 0]
    assert "result 1 holds if the reading is right" in capsys.readouterr().out
