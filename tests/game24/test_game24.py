from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from got import GraphOfThought, Step, Unread, check_result
from got_tasks.game24 import Game24
from got_tasks.game24.expressions import evaluate

SOLVER = GraphOfThought(task="game24")


def reachable(values):
    if len(values) == 1:
        return set(values)
    found = set()
    for i, j in permutations(range(len(values)), 2):
        a, b, rest = values[i], values[j], [v for k, v in enumerate(values) if k not in (i, j)]
        for value in {a + b, a - b, a * b, *([Fraction(a) / b] if b else [])}:
            found |= reachable([value, *rest])
    return found


@pytest.mark.parametrize(("size", "hands"), [(2, 30), (3, 30), (4, 25), (5, 2)])
def test_any_target_and_hand_agrees_with_brute_force(size, hands):
    rng = Random(size)
    for _ in range(hands):
        hand = [rng.randint(-2, 9) for _ in range(size)]
        possible = reachable(hand)
        for target in (0, rng.randint(-20, 200), rng.choice(sorted(possible))):
            result = SOLVER.invoke(f"Make {target} from {', '.join(map(str, hand))}")
            assert result.status == ("proved" if target in possible else "impossible"), result.problem
            assert check_result(result.to_dict()) is None
            if result.answer:
                value, used = evaluate(result.answer)
                assert (value, sorted(used)) == (target, sorted(hand))


def test_a_split_into_two_pairs_is_a_crossroad_with_two_premises():
    assert len(SOLVER.invoke("1 2 7 7").steps) == 3
    assert SOLVER.invoke("1 1 11 11").status == "proved"
    assert SOLVER.invoke("3 3 5 5").steps[-1].premises == (1, 2)


def test_fractions_stay_exact():
    assert SOLVER.invoke("3 3 8 8").answer == "8/(3 - (8/3))"


def test_a_zero_target_has_no_inverse_for_multiplication():
    assert SOLVER.invoke("Make 0 from 0 5 11").status == "proved"


@pytest.mark.parametrize(
    ("move", "claim"),
    [("exhaust", "impossible"), ("4 + 6", "4*6"), ("4 * 6", "4 + 6"), ("4 * 6", "3*8"), ("4 * 6", "impossible")],
)
def test_a_corrupt_step_is_refused(move, claim):
    task = Game24()
    assert task.check(task.read("4 6"), Step("24 from 4 6", move, (), claim)).outcome == "reject"


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("I have the numbers 4, 4, 10, 10. How do I reach twenty-four?", "24 from 4 4 10 10"),
        ("Using each of 2, 3, 4, 5 exactly once, make 36.", "36 from 2 3 4 5"),
        ("Use 6, 10, 12, 13 and basic arithmetic operations (+ - * /) to obtain 24.", "24 from 6 10 12 13"),
        ("Can you make 10 using the numbers 1, 1, 5 and 8, each exactly once?", "10 from 1 1 5 8"),
        ("Game of 24: 4 9 10 13", "24 from 4 9 10 13"),
        ("24 game: [1, 5, 5, 5]", "24 from 1 5 5 5"),
        ("Using $2, 3, 4$ with +, −, ×, ÷ and parentheses, reach 1/2", "1/2 from 2 3 4"),
        ("Use the three numbers 12 -3 5 to make 4", "4 from -3 5 12"),
        ("１ ２ ３ ４", "24 from 1 2 3 4"),
    ],
)
def test_reading(text, goal):
    assert Game24().read(text).goal == goal


@pytest.mark.parametrize(
    "text",
    [
        *["Make 24 from 1 2 3 4 without division", "Make 24 from 1 2 3 4 using + and -", "1 2 3 4 5 6", "7"],
        *["Make 24 from 1.5 2 8", "Make 24 from 2² 3 8", "Make 24 from 1,000 and 976", "3 -4", "1 2 3 4!"],
        *["Use the four numbers 1 2 3 to make 6", "Game of 24: make 10 from 1 2 3 4", "Make 24! from 1 2 3 4"],
        *["Make 24 from 1 2 3 4 using +", "Make 24 from 1/2 6 8", "Make 24 from (1, 2) 3 4", "Make 24 from .5 6 8"],
        *["Make 24 from two 3 and 8", "Solve 12 -3 = 9"],
    ],
)
def test_what_would_change_the_game_is_not_skipped(text):
    with pytest.raises(Unread):
        Game24().read(text)
