"""What the moves for general terms and statements accept, and above all what they refuse."""

import pytest
from got_tasks.recurrence.moves.checks import check

from got_tools.errors import CalculatorError, Refuted

FIND = "find a(n) for n >= 1"
DOUBLING = f"a(1) = 1; a(n + 1) = 2*a(n) + 1 for n >= 1; {FIND}"
POWERS = ("b(1) = 2; b(n + 1) = 2*b(n) for n >= 1; find b(n) for n >= 1", "b(n) = 2^n")
COUNTING = "a(1) = 1; a(n + 1) = a(n) + 1 for n >= 1"
SUMS = "S(n) = sum(a(k), k, 1, n) for n >= 1"


def accepts(goal, move, claim, *premises):
    try:
        check(goal, move, premises, claim)
    except CalculatorError:
        return False
    return True


@pytest.mark.parametrize(
    ("givens", "formula"),
    [
        ("a(1) = 1; a(n + 1) = 2*a(n) + 1 for n >= 1", "(4^n - 1)/(2^n + 1)"),
        (f"{SUMS}; a(n) > 0 for n >= 1; 2*S(n) = a(n)^2 + a(n) for n >= 1", "n"),
        (f"{SUMS}; S(n) = n^2 + 4 for n >= 1", "cases(5 if n = 1, 2*n - 1 if n >= 2)"),
        ("a(1) = 2; a(2*n) = 2*a(n) for n >= 1; a(2*n + 1) = a(2*n) + 2 for n >= 1", "2*n"),
        ("a(1) = 1; a(n + 1)^3 = a(n)^3 + 1 for n >= 1", "root(n, 3)"),
        ("a(1) = 1; log(a(n + 1)) = log(a(n)) + log(2) for n >= 1", "2^(n - 1)"),
        ("a(1) = 1; a(n + 1) = c*a(n) + 1 for n >= 1", "cases(n if c = 1, (c^n - 1)/(c - 1) if c != 1)"),
        ("a(1) = I; a(n + 1) = I*a(n) for n >= 1", "I^n"),
    ],
)
def test_induction_accepts_any_spelling_of_the_right_formula(givens, formula):
    assert accepts(f"{givens}; {FIND}", "induct", formula)


@pytest.mark.parametrize(
    ("givens", "formula"),
    [
        pytest.param("a(1) = 1; a(n + 1) = a(n) + 1 + floor(n/70) for n >= 1", "n", id="breaks late"),
        pytest.param("a(1) = 39/40; a(n + 1) = 2 - 1/a(n) for n >= 1", "(40 - n)/(41 - n)", id="late pole"),
        pytest.param("a(1) = 9; a(n + 1) = sqrt(a(n)^2 - 1) for n >= 1", "sqrt(82 - n)", id="late negative root"),
        pytest.param("a(1) = 900; a(n + 1) = a(n) - 2*sqrt(a(n)) + 1 for n >= 1", "(31 - n)^2", id="root turns"),
        pytest.param("a(1) = 1; a(n + 1) = a(n) + 1 for n >= 1", "n*(n - 50)/(n - 50)", id="hole in formula"),
        pytest.param("a(1) = 1; a(n + 1)^2 = a(n)^2 + 1 for n >= 1", "sqrt(n)", id="either sign"),
        pytest.param("a(1) = 1; a(m + n) = m*a(m) + a(n) for m >= 1 and n >= 1", "n", id="true only at m = 1"),
        pytest.param("a(1) = 1; a(n + 2) = a(n) + 2 for n >= 1", "n", id="a(2) is free"),
        pytest.param("a(1) = 1; (n - 30)*a(n + 1) = (n - 30)*a(n) for n >= 1", "1", id="a(31) is free"),
        pytest.param("a(1) = 1; a(n + 1) = a(n) for n >= 1 and n <= 60", "1", id="rule stops"),
        pytest.param("a(1) = 1; a(n + 1) = a(n) for n >= 1 and mod(n, 25) != 0", "1", id="rule has gaps"),
        pytest.param("a(1) = 1; a(80) = 5; a(n + 1) = a(n) for n >= 1", "1", id="far value disagrees"),
        pytest.param("a(1) = 60; a(n + 1) = a(n) - 1 for n >= 1; a(n) > 0 for n >= 1", "61 - n", id="constraint"),
        pytest.param(f"{SUMS}; S(n) = n^2 + 4 for n >= 1", "2*n - 1", id="first term differs"),
        pytest.param(f"{SUMS}; a(1) = 1; 2*S(n) = a(n)^2 + a(n) for n >= 1", "n", id="no sign given"),
        pytest.param("a(1) = 1; a(n + 1) = c*a(n) + 1 for n >= 1", "(c^n - 1)/(c - 1)", id="c may be 1"),
        pytest.param("a(1) = 0; a(n + 1)*(a(n + 1) - x + 1) = 0 for n >= 1", "0", id="parameter named x"),
        pytest.param("c in complexes; c != 1; a(n) = abs(c)^2 for n >= 1", "c^2", id="complex parameter"),
        pytest.param("a(1) = 8; a(n + 1)^(2/3) = 4 for n >= 1", "8", id="odd root of a negative"),
        pytest.param("a(1) = 1; a(n + 1) = a(n) for n >= 1; b(n) = 1/(n - 45) for n >= 1", "1", id="other undefined"),
    ],
)
def test_induction_refuses_formulas_that_fit_only_the_first_terms(givens, formula):
    assert not accepts(f"{givens}; {FIND}", "induct", formula)


def test_a_refusal_says_where_the_formula_goes_wrong():
    with pytest.raises(Refuted, match=r"`a\(3\)` equal `5`, but the givens make it `7`"):
        check(DOUBLING, "induct", [], "2*n - 1")


def test_a_substitution_must_be_true_even_if_the_claim_is():
    assert accepts(DOUBLING, "substitute b(n) = a(n) + 1", "2^n - 1", POWERS)
    assert not accepts(DOUBLING, "substitute b(n) = a(n) + 2", "2^n - 1", POWERS)
    assert not accepts(DOUBLING, "substitute b(n) = a(n) + 1", "2^n - 1")


@pytest.mark.parametrize("move", ["telescope", "periodic", "evaluate", "replace", "iterate", "compute 9"])
def test_a_step_must_be_what_its_move_says(move):
    assert not accepts(DOUBLING, move, "2^n - 1")


def test_a_premise_cannot_define_a_sequence_that_the_givens_never_mention():
    assert not accepts("a(1) = 1; find b(n) for n >= 1", "induct", "2^n", POWERS)


def test_impossibility_needs_a_fault_within_reach():
    goal = f"a(1) = 11/12; a(n + 1) = 2 - 1/a(n) for n >= 1; {FIND}"
    assert accepts(goal, "compute 15", "impossible")
    assert not accepts(goal, "compute 5", "impossible")
    assert not accepts(DOUBLING, "compute 15", "impossible")


@pytest.mark.parametrize(
    ("goal", "move"),
    [
        ("a(1) = 1; a(n + 1) = sqrt(12 + a(n)) for n >= 1; show a(n) < 4 for n >= 1", "induct"),
        ("a(1) = 2; a(2) = 1; a(n + 2) = a(n + 1) + a(n) for n >= 1; show a(n) <= 2^n for n >= 1", "induct"),
        (f"{SUMS}; S(n) = 3*a(n) - 4 for n >= 1; show 2*a(n + 1) = 3*a(n) for n >= 1", "derive"),
        ("a(1) = 4; a(n + 1) = 5*a(n) - n for n >= 1; show a(n) in integers for n >= 1", "induct"),
        ("show 3^n > n^3 for n >= 4", "derive"),
    ],
)
def test_true_statements_are_shown(goal, move):
    assert accepts(goal, move, "true")


@pytest.mark.parametrize("move", ["derive", "induct"])
@pytest.mark.parametrize(
    "goal",
    [
        pytest.param("a(1) = 1; a(n + 1) = a(n) + 1 for n >= 1; show a(n) < 500 for n >= 1", id="false late"),
        pytest.param(f"{COUNTING}; a(n) < 50 for n >= 1; show a(n) < 60 for n >= 1", id="false constraint"),
        pytest.param(f"{COUNTING}; b(n)^2 = 30 - a(n) for n >= 1; show a(n) <= 30 for n >= 1", id="no real b"),
        pytest.param("a(1) = 10; a(n + 1) = sqrt(a(n)^2 - 1) for n >= 1; show a(n)^2 >= 1 for n >= 1", id="root ends"),
        pytest.param(
            f"{SUMS}; S(n) = 20*n - n^2 for n >= 1; a(n) > 0 for n >= 1; show a(n) > -1 for n >= 1", id="sums"
        ),
        pytest.param("a(1) = 20; a(n) - 1 = a(n + 1) for n >= 1; a(n) > 1 for n >= 1; show a(n) > 0 for n >= 1"),
        pytest.param("a(1) = I; log(a(n + 1) + 1) = log(a(n) + 1) for n >= 1; show a(n) + 1 > 0 for n >= 2", id="log"),
        pytest.param("a(n + 1) = 2*a(n) for n >= 1; show a(n) > 0 for n >= 1", id="no base case"),
        pytest.param("a(1) = 31/30; a(n + 1) = 1/(2 - a(n)) for n >= 1; show a(n) != 2 for n >= 1", id="circular"),
        pytest.param("a(1) = -40; a(n + 1) = a(n) + 1 for n >= 1; show a(n)/a(n) = 1 for n >= 1", id="undefined"),
        pytest.param("a(n + 1) = a(n) for n >= 1; show a(n + 3/2) = a(n + 1/2) for n >= 1", id="half an index"),
        pytest.param("a(n + 1) = a(n) for n >= 20; show a(n + 1) = a(n) for n >= 1", id="before the range"),
        pytest.param("b(n) = a(n)^(1/3) for n >= 1; show a(n) >= 0 for n >= 1", id="odd root"),
        pytest.param("c in complexes; c != 0; a(n) = c^2 for n >= 1; show a(n) > 0 for n >= 1", id="complex"),
    ],
)
def test_false_statements_are_not(goal, move):
    assert not accepts(goal, move, "true")


def test_a_statement_cannot_rest_on_other_givens():
    goal = "a(n + 1) = a(n) for n >= 1; show a(n) >= 0 for n >= 1"
    assert not accepts(goal, "derive", "true", ("a(n) > 0 for n >= 1; show a(n) > 0 for n >= 1", "true"))


def test_a_value_does_not_show_that_the_rules_are_defined():
    givens = "a(1) = 21/20; a(n + 1) = 1/(2 - a(n)) for n >= 1"
    goal = f"{givens}; show a(n + 1)*(2 - a(n)) = 1 for n >= 1"
    assert not accepts(goal, "derive", "true", (f"{givens}; find a(1)", "21/20"))


@pytest.mark.parametrize(
    ("givens", "body", "counted", "is_shown"),
    [
        ("a(1) = 6; a(n + 1) = 4*a(n) + 3 for n >= 1", "mod(a(n), 3) = 0", 1, True),
        ("a(1) = 7; a(n + 1) = 3*a(n) for n >= 1", "mod(a(n), 3) = 0", 2, False),
        ("a(n + 1) = a(n) for n >= 1", "a(n)/a(n) = 1", 1, False),
        ("a(1) = c; a(n + 1) = 1/(1/a(n)) for n >= 1", "a(n + 1) = a(n)", 1, False),
    ],
)
def test_a_count_of_no_exceptions_shows_only_its_own_statement_and_only_if_defined(givens, body, counted, is_shown):
    premise = (f"{givens}; find count(n, n >= {counted} and not {body})", "0")
    assert accepts(f"{givens}; show {body} for n >= 1", "derive", "true", premise) == is_shown
