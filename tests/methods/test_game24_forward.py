import csv
import json
from fractions import Fraction
from random import Random

import pytest

from got import Malformed
from got.methods import classify
from got_tasks.game24 import Game24, all_solutions

TASK = Game24()


def game_for(hand):
    return TASK.stepwise(TASK.read(f"Make 24 from {hand}"))


def is_right(hand, answer):
    return TASK.is_right(TASK.read(f"Make 24 from {hand}"), answer, "solvable")


def test_the_grader_agrees_with_every_recorded_gpt4_answer(shared):
    rows = [json.loads(line) for line in (shared / "gpt4-game24" / "answers.jsonl").read_text().splitlines()]
    graded = [is_right(row["numbers"], row["reply"]) for row in rows]
    assert graded == [row["correct"] for row in rows]
    assert sum(row["samples"] for row, right in zip(rows, graded, strict=True) if right) == 734


@pytest.mark.parametrize(
    ("hand", "answer"),
    [
        ("1 1 1 1", "(1+1+1+1)!"),
        ("1 1 2 5", "5**2 - 1*1"),
        ("1 1 2 5", "5^2 - 1*1"),
        ("1 1 2 5", "5² - 1*1"),
        ("2 3 7 8", "7//2 * 8"),
        ("1 2 7 8", "7//2 * 8 * 1"),
        ("3 5 7 8", "3 * 8"),
        ("1 3 5 8", "3 * 8 * 1 * 1"),
        ("1 1 2 4", "24 * 1 * 1"),
        ("3 3 3 8", "3 * 8 / (3 - 3)"),
        ("1 2 3 4", "24"),
        ("1 2 3 4", "impossible"),
        ("1 2 3 4", ""),
        ("1 2 6 8", r"8\frac{6}{2} * 1"),
    ],
)
def test_the_grader_refuses(hand, answer):
    assert is_right(hand, answer) is False


@pytest.mark.parametrize(
    ("hand", "answer"),
    [
        ("3 3 8 8", "8/(3 - 8/3)"),
        ("3 3 8 8", r"$\frac{8}{3 - \frac{8}{3}} = 24$"),
        ("1 2 3 4", "Answer: (1 + 3)(2 + 4) = 24."),
        ("1 2 3 4", "24 = 4 × [1 + 2 + 3]"),
    ],
)
def test_the_grader_accepts(hand, answer):
    assert is_right(hand, answer) is True


def test_all_solutions_combines_equal_numbers():
    assert all_solutions([3, 3, 8, 8]) == ["8/(3 - (8/3))"]
    assert "(6 + 6) + (6 + 6)" in all_solutions([6, 6, 6, 6])
    assert all_solutions([1, 1, 1, 1]) == []
    assert all_solutions([2, 2], 4) == ["2 + 2", "2*2"]
    assert all_solutions([1, 2], Fraction(1, 2)) == ["1/2"]


def test_all_solutions_are_right_and_exist_when_the_oracle_says_so():
    rng = Random(0)
    for numbers in ([rng.randint(1, 13) for _ in range(4)] for _ in range(12)):
        hand, solutions = " ".join(map(str, numbers)), all_solutions(numbers)
        assert all(is_right(hand, solution) for solution in solutions)
        assert bool(solutions) == (game_for(hand).steps_left(game_for(hand).start) is not None)


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("8 / 3 = 8/3", "viable"),
        ("1. 8 ÷ 3 = 8/3 (left: 3 8 8/3)", "viable"),
        ("8 + 3 = 11", "valid"),
        ("3 - 8 = -5", "valid"),
        ("8 / 3 = 2.67", "invalid"),
        ("8 / 3 = 8/0", "invalid"),
        ("8 + 4 = 12", "invalid"),
        ("8 + 3 = 11 (left: 8 11)", "invalid"),
        ("add them", "invalid"),
    ],
)
def test_steps_are_classed(step, expected):
    game = game_for("3 3 8 8")
    assert classify(game, game.start, step) == expected


def test_applying_a_step_does_no_arithmetic_but_counts_the_numbers():
    game = game_for("2 3 5 9")
    assert game.apply(game.start, "2*3=7").state == "24 from 5 7 9"
    with pytest.raises(Malformed, match="uses 3"):
        game.apply(game.start, "3 * 3 = 9")


def test_the_worked_examples_are_right():
    for worked in game_for("1 2 3 4").worked:
        problem = TASK.read(worked.problem)
        game = TASK.stepwise(problem)
        state = game.start
        for step in worked.steps:
            assert classify(game, state, step) == "viable"
            state = game.apply(state, step).state
        assert TASK.is_right(problem, worked.answer, "solvable")


def test_no_hand_of_the_papers_test_set_is_given_away_in_a_prompt(shared):
    game = game_for("1 2 3 4")
    shown = " ".join([game.step_format, game.value_guide, *(worked.problem for worked in game.worked)])
    rows = csv.DictReader((shared / "problems" / "24.csv").read_text().splitlines())
    assert not [row for row in rows if 901 <= int(row["Rank"]) <= 1000 and f"from {row['Puzzles']}" in shown]


def test_x_is_times_only_between_operands():
    assert game_for("4 7 8 8").tidy("4x(7 − 8÷8)") == "4*(7 - 8/8)"
    assert game_for("4 7 8 8").tidy("an expression") == "an expression"
