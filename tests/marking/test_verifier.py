import json

import pytest

from got import Verifier
from got.cli import main
from got.verifying.work import split_steps
from support.scripted import Scripted

QUADRATIC = "Solve x^2 - 7x + 10 = 0"
STORY = "A tray holds 6 rows of 7 buns, and 5 are sold. How many are left?"
SOUND = ["There are 6 * 7 = 42 buns on the tray.", r"After the sale $\boxed{37}$ are left."]


def verify(problem, **work):
    return Verifier().invoke({"problem": problem, **work})


@pytest.mark.parametrize(
    ("problem", "answer", "verdict", "reason"),
    [
        (QUADRATIC, "x = 5 and x = 2", "right", "agrees"),
        (QUADRATIC, "x = 2", "wrong", "`5` is missing"),
        (QUADRATIC, "2, 5, 7", "wrong", "`7` does not belong"),
        (QUADRATIC, "both of the usual ones", "undecided", "cannot be compared"),
        ("Make 24 from 4 7 8 8", "4*(7 - 8/8)", "right", ""),
        ("Make 24 from 4 7 8 8", "4*6", "wrong", ""),
        (STORY, "37", "undecided", "not solved"),
    ],
)
def test_an_answer_to_a_problem(problem, answer, verdict, reason):
    found = verify(problem, answer=answer)
    assert (found.verdict, found.first_error) == (verdict, None)
    assert reason in found.reason


def test_an_answer_is_put_back_where_nothing_solves_the_problem():
    verifier = Verifier(rules=False, task="maths")
    problem = "find {x in reals : x^5 + x = 34}"
    assert verifier.invoke({"problem": problem, "answer": "x = 3"}).verdict == "wrong"
    assert verifier.invoke({"problem": problem, "answer": "x = 2"}).verdict == "undecided"


def test_a_case_in_which_the_question_has_no_value_refutes_no_answer():
    assert verify("x in reals; y in reals; 2*x = 5*y; find y/x", answer="2/5").verdict != "wrong"


def test_a_solution_is_right_only_if_it_answers_the_problem():
    working = "(x - 2)(x - 5) = 0\nx = 2 or x = 5"
    assert verify(QUADRATIC, solution=working).verdict == "right"
    assert verify(QUADRATIC, solution="1 + 1 = 2").verdict == "undecided"
    found = verify(QUADRATIC, solution="(x - 2)(x - 5) = 0\nx = 2")
    assert (found.verdict, found.first_error) == ("wrong", 1)
    assert verify(STORY, steps=SOUND).verdict == "undecided"
    assert verify(STORY, steps=SOUND, expected=37).verdict == "right"


def test_inspectors_take_in_series_what_the_calculator_cannot_decide():
    model = Scripted(
        respond=lambda prompt, role: "VERDICT: no" if role == "judge written" and "pears" in prompt else "VERDICT: yes"
    )
    steps = ["6 * 7 = 42", "These are buns.", "So they are pears.", "Nothing follows.", "42 - 5 = 36"]
    found = Verifier(llm=model).invoke({"problem": STORY, "steps": steps})
    assert [step.verdict for step in found.steps] == ["right", "right", "wrong", "undecided", "wrong"]
    assert (found.first_error, found.checked_by, found.usage.calls) == (2, ("inspector 2 (judge)",), 5)
    passed = Verifier(llm=model, inspectors=1).invoke({"problem": STORY, "steps": SOUND})
    assert passed.verdict == "right"
    assert "rests on model" in passed.reason


def test_a_spent_budget_or_a_calculator_that_is_off_decides_nothing():
    model = Scripted(respond=lambda prompt, role: "VERDICT: yes")
    found = Verifier(llm=model, max_calls=4).invoke({"problem": STORY, "steps": SOUND})
    assert (found.verdict, [step.verdict for step in found.steps]) == ("undecided", ["right", "undecided"])
    assert Verifier(calculator=False).invoke("6 * 7 = 43").verdict == "undecided"
    assert Verifier().invoke("6 * 7 = 43").verdict == "wrong"


def test_steps_are_paragraphs_or_lines_or_sentences():
    assert split_steps("We get:\n\n\\[ a\n\n= b \\]\n\nDone.\nReally.") == (
        "We get:\n\n\\[ a\n\n= b \\]",
        "Done.\nReally.",
    )
    assert split_steps("2x = 6\r\nx = 3") == ("2x = 6", "x = 3")
    assert split_steps("Step 1. It is 2.5 + 1 = 3.5. Then stop.") == ("Step 1. It is 2.5 + 1 = 3.5.", "Then stop.")


def test_the_views_mark_the_first_wrong_step_and_keep_text_as_text():
    found = verify("<script>x</script>", steps=["2 + 2 = 4", "<b>\x1b[2J</b> So $3 \\cdot 3 = 6$.", "1 + 1 = 3"])
    text, page = found.to_text(), found.to_html()
    assert ">  2. <b>" in text
    assert text.count("First wrong step") == page.count('<li class="first-error">') == 1
    assert "\x1b" not in text
    assert "<script>" not in page


def test_the_command_exits_with_the_verdict(capsys):
    assert main(["verify", "--answer", "-1/2", "--expected", "-0.5"]) == 0
    assert main(["verify", QUADRATIC, "--answer", "x = 2"]) == 1
    assert main(["verify", QUADRATIC]) == 2
    assert "--answer" in capsys.readouterr().err


def test_a_bad_row_is_an_error_row_and_the_rest_go_on(tmp_path, capsys):
    rows = [
        json.dumps({"id": "a", "answer": 1200, "expected": "1,200", "note": "ignored"}),
        '{"id": "b", "answer": ',
        json.dumps({"id": "c", "problem": STORY, "steps": [1, 2]}),
        json.dumps({"id": "d", "problem": STORY, "steps": ["It is easy.", "6 * 7 = 48"]}),
    ]
    (file := tmp_path / "work.jsonl").write_text("\n".join(rows))
    assert main(["verify", "--file", str(file), "--json", "--html", str(tmp_path / "marked.html")]) == 2
    found = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [(row["verdict"], row["error"], row["first_error"]) for row in found] == [
        ("right", False, None),
        ("undecided", True, None),
        ("undecided", True, None),
        ("wrong", False, 1),
    ]
    assert "line 3" in found[2]["reason"]
    assert "First wrong step" in (tmp_path / "marked.html").read_text()


def test_a_table_needs_no_problem_column(tmp_path):
    (file := tmp_path / "work.csv").write_text('Answer,Expected\n"1,200",1200\n50%,1/2\n')
    assert main(["verify", "--file", str(file)]) == 0
