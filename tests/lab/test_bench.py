import json
from pathlib import Path

import pytest

from got.extending.registry import find_task
from got.lab.cases import generated_problems, problems_in
from got.lab.folder import Folder
from got.lab.recipes import RECIPES
from support.runs import lines
from support.server import Server


def write(rows):
    Path("problems.jsonl").write_text("\n".join(json.dumps(row) for row in rows))


def test_a_grid_keeps_its_settings_apart(summary):
    rows = summary("bench --task game24 --limit 2 --method io,got --no-rules --vary calculator=false,true --control")[
        "rows"
    ]
    assert [(row["label"], row["setting"]) for row in rows] == [
        ("io", "model only"),
        ("got, calculator = false", "model only"),
        ("got, calculator = true", "model with calculator"),
        ("got, calculator = false, random proposer", "random only"),
        ("got, calculator = true, random proposer", "random with calculator"),
    ]
    assert [row["difference"] and row["difference"]["against"] for row in rows] == [None, "io", None, None, None]


def test_rules_alone_are_not_simulated(summary):
    found = summary("bench --task game24 --limit 3")
    [row] = found["rows"]
    assert (found["simulated"], row["setting"], row["right"], row["calls"]) == (False, "rules only", 3, 0)


def test_a_set_is_seeded_and_grows_at_its_end():
    assert generated_problems("game24", 6, 0)[:3] == generated_problems("game24", 3, 0)
    assert generated_problems("game24", 3, 0) != generated_problems("game24", 3, 1)


def test_grading_is_exact_and_admits_what_it_cannot_grade(summary):
    answers = {"latex": r"\frac{1}{2^{99}}", "near": "2^-98", "words": "a very small number", "none": None}
    write([{"id": name, "problem": "Halve one ninety-nine times.", "answer": answers[name]} for name in answers])
    with Server(lambda prompt: "ANSWER: 2^-99") as server:
        summary(f"bench --file problems.jsonl --method io --model openai:any --base-url {server.url} --out run")
    outcomes = {record["case"]: record["outcome"] for record in lines("run", "records")}
    assert outcomes == {"latex": "right", "near": "wrong", "words": "ungraded", "none": "ungraded"}


def test_impossible_is_an_answer_like_any_other(summary):
    write(
        [
            {"id": "right", "problem": "1 1 1 2", "impossible": True},
            {"id": "wrong", "problem": "1 1 1 2", "answer": "(1 + 1 + 1)*2"},
            {"id": "ungraded", "problem": "1 1 1 2"},
            {"id": "unread", "problem": "Sing.", "answer": "la"},
        ]
    )
    [row] = summary("bench --task game24 --file problems.jsonl --out run")["rows"]
    assert all(record["outcome"] == record["case"] for record in lines("run", "records"))
    assert row["accuracy"] == 1 / 4


def test_the_average_success_rate_counts_every_sample(summary):
    write([{"problem": "1 2 3 4"}])
    replies = iter(["ANSWER: 1*2*3*4", "ANSWER: 1+2+3+4", "ANSWER: (1+3)*(2+4)", "I give up."])
    with Server(lambda prompt: next(replies)) as server:
        model = f"--model openai:any --base-url {server.url}"
        [row] = summary(f"bench --file problems.jsonl --method io --set samples=4 {model}")["rows"]
    assert row["success_rate"] == 0.5


def test_ranks_choose_rows(tmp_path):
    file = tmp_path / "hands.csv"
    file.write_text("Rank,Puzzles,Solved rate\n7,1 2 3 4,99%\n8,2 2 6 8,90%\n9,3 3 8 8,20%\n")
    assert [(case.id, case.problem) for case in problems_in(str(file), None, range(8, 100), 1)] == [("8", "2 2 6 8")]


@pytest.mark.parametrize("name", RECIPES)
def test_every_recipe_runs_with_its_published_figures(summary, name):
    found = summary(f"bench --recipe {name} --limit 1 --max-calls 3")
    assert found["simulated"]
    assert all(row["cases"] == 1 and row["unread"] == 0 for row in found["rows"])
    has_figures = any(row["published_accuracy"] or row["published_success_rate"] for row in found["rows"])
    assert has_figures == found["notes"][0].startswith("Published figures")


def test_a_memory_learns_only_from_other_problems(got, summary):
    Path("hands.csv").write_text("Rank,Puzzles\n1,1 2 3 4\n2,2 2 6 8\n3,8 6 2 2\n")
    summary("bench --recipe smot-noise --file hands.csv --ranks 3 --max-calls 1 --out run")
    assert Folder(Path("run")).plan.arms[-1].lessons.problems == ("1 2 3 4",)


@pytest.mark.parametrize(
    ("answer", "expected", "grade"),
    [
        ("2*sqrt(2)", r"\sqrt{8}", True),
        ("(3, pi/2)", r"\left(3, \frac{\pi}{2}\right)", True),
        ("(1, 2)", "(2, 1)", False),
        ("{1, 2}", r"\{2, 1\}", True),
        ("{1, 2}", "{1, 3}", False),
        ("1, 2", "2, 1", True),
        ("90", r"90^\circ", True),
        ("9/5", r"1\frac{4}{5}", True),
        ("no", "on", None),
    ],
)
def test_answers_to_problems_in_prose(answer, expected, grade):
    task = find_task("general")
    assert task.is_right(task.read("Well?"), answer, expected) is grade


def test_an_equation_with_no_answer_in_the_file_is_not_called_wrong(summary):
    write([{"problem": "Solve x^2 = 4"}])
    [row] = summary("bench --task polynomial --file problems.jsonl")["rows"]
    assert (row["ungraded"], row["wrong"]) == (1, 0)
