import json

import pytest

from got import GraphOfThought, Unread, check_result
from got.cli import main
from got_tasks.maths.paper import cleaned, paper, parts_of

SOLVER = GraphOfThought(task="maths")


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("Solve <math>x^2 = 4</math>.", "Solve $x^2 = 4$."),
        ("[b]Problem 7.[/b] Solve [i]for[/i] $x$.", "Solve for $x$."),
        ("== Problem 12 ==\nFind $x$.", "Find $x$."),
        ("2019 AMC 10A Problem 5\nFind $x$.", "Find $x$."),
        ("Problem 7\n2x = 6", "2x = 6"),
        ("3. Find $x$. [4 marks]", "Find $x$."),
        ("Find the re-\nmainder of a three-\ndigit number.", "Find the remainder of a three-digit number."),
    ],
)
def test_what_pasting_adds_is_taken_off(pasted, meant):
    assert cleaned(pasted) == meant


@pytest.mark.parametrize(
    "text",
    ["ab-\ncd = 1", "$abe-\ndef$", r"$\sqrt[b]{c}$", "3. 5 + x = 9", "2.5 Times x is 5", "find (A) * (B) * (C)"],
)
def test_mathematics_is_left_alone(text):
    assert paper(text) == (text, (), None) and not parts_of(text)


@pytest.mark.parametrize(
    "options",
    [
        r"$\textbf{(A)}\ 4\qquad \textbf{(B)}\ \sqrt{17} \qquad \textbf{(C)}\ 5$",
        r"$\mathrm{(A) \ }4 \qquad \mathrm{(B) \ }\sqrt{17} \qquad \mathrm{(C) \ }5$",
        r"(A) $4$ (B) $\sqrt{17}$ (C) $5$",
        "\nA. 4\nB. \\sqrt{17}\nC. 5",
        r"A) 4; B) \sqrt{17}; C) 5.",
    ],
)
def test_options_are_parted_from_the_question(options):
    assert paper(f"Find $x$. {options}") == ("Find $x$.", (("A", "4"), ("B", r"\sqrt{17}"), ("C", "5")), None)


@pytest.mark.parametrize(
    ("options", "choice", "remark"),
    [
        ("(A) 1 (B) 0.5 (C) 2", "B", None),
        ("(A) 1 (B) 3 (C) none of these", "C", None),
        ("(A) 1 (B) 3 (C) 4", None, "No option matches"),
        ("(A) 1 (B) less than 1 (C) none of these", None, "could not be compared with (B)"),
        ("(A) 2/4 (B) 0.5 (C) 4", None, "(A), (B) all match"),
    ],
)
def test_the_choice_is_the_one_option_that_matches(options, choice, remark):
    result = SOLVER.invoke(f"find 1/3 + 1/6 {options}")
    assert (result.status, result.answer, result.choice) == ("proved", "1/2", choice)
    assert remark in result.telling[-1].text if remark else result.telling[-1].steps
    assert check_result(result.to_dict()) is None and "option" in check_result(result.to_dict() | {"choice": "A"})


def test_parts_share_their_givens():
    result = SOLVER.invoke("x + y = 7; x*y = 5; (a) find x^2 + y^2; (b) find 1/x + 1/y")
    assert (result.status, result.answer) == ("proved", "(39, 7/5)")
    assert [paragraph.title for paragraph in result.telling if not paragraph.depth] == ["Part (a)", "Part (b)"]
    assert check_result(result.to_dict()) is None and check_result(result.to_dict() | {"answer": "(39, 7)"})


def test_a_part_that_stays_open_is_named_and_the_other_is_kept():
    result = SOLVER.invoke("x in reals; x^2 = 4; (a) find x^4; (b) find x")
    assert (result.status, result.answer) == ("unsolved", None) and result.reason.startswith("part (b)")
    assert any(step.claim == "16" for step in result.steps)


def test_one_verb_may_serve_every_part():
    assert parts_of("Solve the following equations: (a) $x^2 = 4$, and (b) $2x = 6$") == [
        ("a", "Solve $x^2 = 4$"),
        ("b", "Solve $2x = 6$"),
    ]


def test_lettered_conditions_are_not_taken_for_parts():
    with pytest.raises(Unread, match="conditions or questions"):
        parts_of("Find the least positive integer n such that (a) 3 divides n; (b) 5 divides n.")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Hello", "use --model"),
        ("Solve $x^2 = 4$ quickly with your feet.", "Rewording that part may help"),
        ("Ann has 3, 4 or 5 apples, and gives her brother a few. Is she happy?", "use --model"),
        ("Find the shaded area. [asy]draw(unitcircle);[/asy]", "No reader sees a figure"),
        ("find " + "(" * 300 + "1" + ")" * 300, "Rewording will not help"),
    ],
)
def test_a_refusal_says_what_to_do_and_blames_no_puzzle(text, advice):
    reason = GraphOfThought().invoke(text).reason
    assert advice in reason and "24" not in reason


def test_a_text_that_is_nearly_a_hand_is_still_explained_as_one():
    assert "Game of 24" in GraphOfThought().invoke("Make 24 from 4 7 8 8 quickly").reason


def test_the_command_gives_hints_and_no_answer(capsys):
    problem = "find {x in reals : x^2 - 24*x + 143 = 0}"
    for flags in ([], ["--markdown"]):
        assert main(["solve", problem, "--hint", "1", *flags]) == 0
        shown = capsys.readouterr().out
        assert "Hint 1" in shown and "Hint 2" not in shown and "13" not in shown
    main(["solve", problem, "--hint", "1", "--json"])
    saved = json.loads(capsys.readouterr().out)
    assert (len(saved["hints"]), saved["answer"], saved["steps"], saved["telling"]) == (1, None, [], [])
    assert main(["solve", problem, "--hint", "0"]) == main(["solve", problem, "--hint", "1", "--mermaid"]) == 2
