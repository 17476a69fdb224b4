"""Problems built from their answers, and their derivations with one thing altered."""

from dataclasses import replace
from fractions import Fraction
from math import prod
from random import Random

import pytest

from got import GraphOfThought
from got.steps import Premise, Step
from got_tasks.polynomial import Polynomial

TASK = Polynomial()


def listed(values):
    return f"{{{', '.join(map(str, values))}}}"


def expanded(roots):
    coefficients = [1]
    for root in roots:
        coefficients = [high - root * low for high, low in zip([*coefficients, 0], [0, *coefficients], strict=True)]
    return " + ".join(f"({c})*x^{len(roots) - k}" for k, c in enumerate(coefficients))


def surds_and_a_root(rng):
    a, b, r = rng.randint(-9, 9), rng.choice([2, 3, 7, -1, -5]), rng.randint(-9, 9)
    return f"Solve ((x - ({a}))^2 - ({b}))*(x - ({r})) = 0", listed([f"{a} + sqrt({b})", f"{a} - sqrt({b})", r])


def radical_with_an_extraneous_root(rng):
    # With s = x - c, sqrt((k - m)*s + k*m) = s squares to (s - k)*(s + m) = 0.
    c, m = rng.randint(-9, 9), rng.randint(1, 5)
    k = m + rng.randint(1, 5)
    return f"Solve sqrt({k - m}*(x - ({c})) + {k * m}) = x - ({c})", listed([c + k])


def cancelled_pole(rng):
    pole, *roots = rng.sample(range(-9, 10), 3)
    return f"Solve ({expanded([pole, *roots])})/(x - ({pole})) = 0", listed(roots)


def power_sum(rng):
    roots, k = [rng.randint(1, 6) for _ in range(4)], rng.choice([-2, -1, 2, 3, 5])
    return f"find sum(x^({k}), x in roots({expanded(roots)}, x))", str(sum(Fraction(root) ** k for root in roots))


def symmetric_fraction(rng):
    a, b, c = (Fraction(rng.randint(1, 9)) for _ in range(3))
    question = "a/(b + c) + b/(a + c) + c/(a + b)"
    return f"(a, b, c) = roots({expanded([a, b, c])}, x); find {question}", str(a / (b + c) + b / (a + c) + c / (a + b))


def hidden_coefficient(rng):
    roots = rng.sample(range(1, 12), 3)
    polynomial = f"{expanded(roots)} + k + {prod(roots)}"
    return f"{roots[0]} in roots({polynomial}, x); find greatest({{x in reals : {polynomial} = 0}})", str(max(roots))


FAMILIES = [
    TASK.generate,
    surds_and_a_root,
    radical_with_an_extraneous_root,
    cancelled_pole,
    power_sum,
    symmetric_fraction,
    hidden_coefficient,
]


def corruptions(claim):
    if not claim.startswith("{"):
        return [f"{claim} + 1/10^30", "impossible", "ambiguous"]
    members = claim[1:-1].split(", ") if claim != "{}" else []
    altered = [members[1:], [f"{members[0]} + 1/10^30", *members[1:]]] if members else []
    return [*map(listed, altered), listed([*members, 1000]), "reals"]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_the_known_answer_is_proved_and_no_altered_step_passes(family, seed):
    text, expected = family(Random(seed))
    result, problem = GraphOfThought(task="polynomial").invoke(text), TASK.read(text)
    assert result.status == "proved"
    assert TASK.is_right(problem, result.answer, expected)

    by_number = {step.number: Premise(step.goal, step.claim) for step in result.steps}
    for shown in result.steps:
        step = Step(shown.goal, shown.move, tuple(by_number[number] for number in shown.premises), shown.claim)
        assert TASK.check(problem, step).outcome == "accept"
        for claim in corruptions(step.claim):
            assert TASK.check(problem, replace(step, claim=claim)).outcome != "accept", claim
        if step.premises:
            assert TASK.check(problem, replace(step, premises=())).outcome != "accept"


def test_the_grader_compares_values_and_not_spellings():
    solving, factoring = TASK.read("Solve x^2 = 8"), TASK.read("Factor x^4 - 1")
    assert TASK.same_answer(solving, "x = ±2*sqrt(2)", "{-sqrt(8), 8**(1/2)}")
    assert TASK.same_answer(solving, "{2.828427, -2.828427}", "{-sqrt(8), sqrt(8)}") is False
    assert TASK.same_answer(solving, "no idea", "{}") is None
    assert TASK.is_right(factoring, "(x^2 + 1)(1 + x)(x - 1)", "(x - 1)*(x + 1)*(x**2 + 1)")
    assert not TASK.is_right(factoring, "(x^2 + 1)(x^2 - 1)", "(x - 1)*(x + 1)*(x**2 + 1)")
