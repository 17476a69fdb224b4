import operator
import shlex
from fractions import Fraction

import pytest

from got.lab.advice import advise_by_answers
from got.lab.rows import Row
from got.lab.stats import wilson
from support.server import Server

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def row(n, right, wrong):
    rates = {"accuracy": right / 100, "wrong_rate": wrong / 100, "wrong_rate_ci": wilson(wrong, 100)}
    return Row("", False, method="got", n=n, cases=100, right=right, wrong=wrong, calls=10.0 * n, **rates)


@pytest.mark.parametrize(
    ("outcomes", "recommended", "closest", "confirmed"),
    [
        ([(70, 30), (95, 0), (90, 0)], 2, 2, True),  # Wrong answers rule out the cheapest.
        ([(60, 2), (90, 1), (91, 0)], 2, 2, False),  # Accuracy does too, and one point is not worth an inspector.
        ([(90, 5), (50, 0), (20, 0)], 1, 1, False),
        ([(60, 40), (70, 20), (0, 0)], None, 2, False),  # To answer nothing is not to meet the target.
        ([(0, 9), (0, 0), (0, 0)], None, None, False),
    ],
)
def test_n_is_chosen_by_wrong_answers_then_accuracy_then_cost(outcomes, recommended, closest, confirmed):
    advice = advise_by_answers("", [row(n, *outcome) for n, outcome in enumerate(outcomes, 1)], [], 0.05, {})
    assert (advice.recommended_n, advice.closest_n, advice.confirmed) == (recommended, closest, confirmed)


def test_few_false_accepts_do_not_excuse_wrong_answers(summary):
    found = summary("ablate --limit 6 -n 1,2 --correlation 0 --false-accept 0.035 --target 0.1")
    one, two, _ = found["rows"]
    assert one["false_accept"] < 0.1 < one["wrong_rate"]
    assert (two["wrong"], found["advice"][0]["recommended_n"]) == (0, 2)


def test_the_report_ends_with_options_that_solve_takes(got):
    def only_recomputing_works(prompt):
        if "RESULT:" not in prompt:
            return "VERDICT: no"
        left, sign, right = prompt.rpartition("What is ")[2].removesuffix("?").split()
        return f"RESULT: {OPERATIONS[sign](Fraction(left.strip('()')), Fraction(right.strip('()')))}"

    with Server(only_recomputing_works) as server:
        _, out, _ = got(f"ablate --checker-only -n 1,3 --limit 8 --model openai:any --base-url {server.url}")
    assert "The default, three mixed inspectors, rejects 100.0% of true steps" in out
    assert out.splitlines()[-1] == "Options to use: -n 1 --set lenses=recompute"
    assert got("solve", "1 2 3 4", *shlex.split(out.rpartition(": ")[2]))[0] == 0


def test_a_gap_that_the_budget_explains_is_pointed_out(summary):
    command = "ablate --limit 4 -n 1,5 --accuracy 1 --false-accept 0 --false-reject 0 --max-calls"
    starved, fed = summary(command, 8), summary(command, 200)
    assert [(row["right"], row["out_of_budget"]) for row in starved["rows"][:2]] == [(2, 2), (0, 4)]
    assert any("the budget explains why n = 5 is behind n = 1" in note for note in starved["notes"])
    assert not any("Warning" in note for note in fed["notes"])
