"""Values of sequences, by the rules."""

import pytest

from got import GraphOfThought

PELL = "a(0) = 0; a(1) = 1; a(n + 2) = 2*a(n + 1) + a(n) for n >= 0"
HARMONIC = "a(1) = 1; a(n + 1) = a(n)/(3*a(n) + 1) for n >= 1"
ONLY_COMPLEX = "a(3) = a(1); a(n + 1) = 1/(1 - a(n)) for n >= 1"


@pytest.mark.parametrize(
    ("problem", "status", "answer"),
    [
        (f"{HARMONIC}; find a(10^9)", "proved", "1/2999999998"),
        (f"{HARMONIC}; find sum(a(k)*a(k + 1), k, 1, oo)", "proved", "1/3"),
        ("a(1) = 2; a(n + 1) = a(n)^2 + a(n) for n >= 1; find sum(1/(a(k) + 1), k, 1, oo)", "proved", "1/2"),
        ("a(1) = 1; a(3) = 5; a(n + 1) = 2*a(n) for n >= 1; find a(2)", "impossible", None),
        ("a(n + 1) = 2*a(n) for n >= 1; find a(2)", "unsolved", None),
        (f"{ONLY_COMPLEX}; find a(9)^9", "unsolved", None),
        (f"a(1) in complexes; {ONLY_COMPLEX}; find a(9)^9", "proved", "-1"),
        (f"a(1) in reals; {ONLY_COMPLEX}; find a(9)^9", "impossible", None),
        (f"{PELL}; show mod(a(3*n), 5) = 0 for n >= 1", "proved", "True"),
    ],
)
def test_the_rules_solve_a_problem_from_its_text(problem, status, answer):
    result = GraphOfThought().invoke(problem)
    assert (result.status, result.answer) == (status, answer)
