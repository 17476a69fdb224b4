"""Each move accepts what is true of it, and refuses a step once anything in it is corrupted."""

import pytest

from support.values import ARITHMETIC, GEOMETRIC, PELL, POSITIVE, SUMS, WHOLE, concluded, is_accepted

THREE_CYCLE = "a(1) = 5; a(n + 1) = 1/(1 - a(n)) for n >= 1"
SQUARING = "a(1) = 3; a(n + 1) = a(n)^2 - a(n) + 1 for n >= 1"
HERON = "a(1) = 3; a(n + 1) = (a(n) + 5/a(n))/2 for n >= 1"
HARMONIC = "a(1) = 1; a(n + 1) = a(n)/(2*a(n) + 1) for n >= 1"
ESCAPES = [(f"{SQUARING}; find limit(a(n), n)", "oo")]
FORMULA = [(f"{HARMONIC}; find a(n) for n >= 1", "a(n) = 1/(2*n - 1)")]

# The goal, its move, its claim, its premises, and moves that are false of it.
STEPS = [
    (f"{PELL}; find (a(5), a(6))", "compute", "(29, 70)", [], ["period 2 from 1", "telescope a(k)"]),
    (f"{ARITHMETIC}; {SUMS}; a(2) + a(10) = 8; find S(11)", "compute", "44", [], []),
    (f"{GEOMETRIC}; {POSITIVE}; a(2)*a(8) = 7; find a(5)", "compute", "sqrt(7)", [], []),
    (f"{GEOMETRIC}; sum(a(k), k, 1, oo) = 12; a(1) = 8; find a(2)", "compute", "8/3", [], []),
    (f"{THREE_CYCLE}; find a(10^20)", "period 3 from 1", "5", [], ["period 2 from 1", "period 3 from 0", "linear"]),
    (f"{THREE_CYCLE}; find product(a(k), k, 1, 10^6)", "period 6 from 2", "-5", [], ["period 4 from 1"]),
    (f"{SQUARING}; find mod(a(10^18), 10)", "period 2 from 1 modulo 10", "7", [], ["period 2 from 1 modulo 5"]),
    (f"{PELL}; find mod(a(10^18), 5)", "linear", "2", [], ["period 6 from 1 modulo 5"]),
    (f"{PELL}; find count(n, n >= 1 and n <= 10^9 and mod(a(n), 5) = 0)", "linear", "333333333", [], ["compute"]),
    (f"{PELL}; find sum(a(k)/3^k, k, 1, oo)", "linear", "3/2", [], []),
    (f"{PELL}; find limit(a(n + 1)/a(n), n)", "linear", "1 + sqrt(2)", [], []),
    (f"{PELL}; find sum(2/(a(k)*a(k + 2)), k, 1, oo)", "telescope 1/(a(k)*a(k + 1))", "1/2", [], ["telescope 1/a(k)"]),
    (f"{SQUARING}; find sum(1/a(k), k, 1, oo)", "telescope 1/(a(j) - 1)", "1/2", ESCAPES, ["telescope 2/(a(k) - 1)"]),
    (f"{HERON}; find limit(a(n), n)", "trap 2, 3 from 1", "sqrt(5)", [], ["trap 2, 5/2 from 1", "trap -3, 3 from 1"]),
    (f"{SQUARING}; find limit(a(n), n)", "trap 3, oo from 1", "oo", [], ["trap 1, oo from 1", "trap 3, 99 from 1"]),
    (f"{HARMONIC}; find a(10^9)", "compute", "1/1999999999", FORMULA, []),
    ("a(n) = n^2 - n for n >= 1; find least(n, n >= 1 and a(n) > 10^18)", "compute", "1000000001", [], []),
    ("a(n) = (n - 700)^2*(n - 5000) for n >= 1; find least(n, n >= 1 and a(n) >= 0)", "compute", "700", [], []),
    (f"{HARMONIC}; find limit(n*a(n), n)", "compute", "1/2", FORMULA, []),
    (f"{ARITHMETIC}; a(1) = 2; a(3) = 12; a(m) = 502; m >= 1; find m", "linear", "101", [], []),
    (f"{ARITHMETIC}; {SUMS}; a(1) = 9; a(2) = 7; find greatest(n, n >= 1 and S(n) > 0)", "linear", "9", [], []),
    ("a(1) = 2; a(n + 1) = a(n) + 1/a(n) for n >= 1; find floor(a(200))", "estimate", "20", [], ["compute"]),
    (f"{SQUARING}; find floor(2*sum(1/a(k), k, 1, 99)) + 1", "telescope 1/(a(k) - 1)", "1", [], ["estimate"]),
    ("a(1) = 0; 2^(a(n + 1) - a(n)) = 1 + 1/n for n >= 1; find a(32)", "compute", "5", [], []),
    ("a(1) = 3; a(2) = 4; a(n)*a(n - 1) = a(1)*a(2) for n >= 2; find a(8)", "compute", "4", [], []),
    ("a(1) = 1; a(n + 1) = 2*a(n)/(n + 2) for n >= 1; find sum(a(k), k, 1, oo)", "compute", "(E^2 - 3)/2", [], []),
    ("a(1) = 1; a(n + 1) = a(n) + 2 for n >= 1; a(m) = 11; m >= 1; find a(2)", "compute", "3", [], []),
    ("a(1) = 2; a(2) = 3; find acot(a(1)) + acot(a(2))", "compute", "pi/4", [], []),
    ("a(1) = 7; a(n + 1) = 7^a(n) for n >= 1; find mod(a(50), 100)", "compute", "43", [], []),
    ("a(1) = 1; a(n + 2) = a(n + 1) + 2*a(n) for n >= 1; a(2) = 2; find a(300)", "linear", "2^299", [], []),
    (f"a(1) = 1; a(n + 2) = 2*a(n) - a(n + 1) for n >= 1; {POSITIVE}; find a(9)", "compute", "1", [], []),
]


@pytest.mark.parametrize(("goal", "move", "claim", "premises", "false_moves"), STEPS)
def test_a_true_step_passes_and_its_corruptions_do_not(goal, move, claim, premises, false_moves):
    assert is_accepted(goal, move, claim, premises)
    others = ["0", "-oo", "impossible", "ambiguous"] + ([f"{claim} + 1/10^50"] if claim != "oo" else [])
    assert not [other for other in others if is_accepted(goal, move, other, premises)]
    assert not [other for other in false_moves if is_accepted(goal, other, claim, premises)]
    assert not (premises and is_accepted(goal, move, claim))


@pytest.mark.parametrize(
    ("goal", "move", "tempting"),
    [
        # A pattern that the first terms follow and the rule does not.
        ("a(1) = 0; a(n + 1) = a(n) + floor(n/900) for n >= 1; find a(10^6)", "period 1 from 1", "0"),
        ("a(1) = 0; a(n + 1) = a(n) + floor(n/900) for n >= 1; find a(10^6)", "linear", "0"),
        ("a(1) = 1; a(n + 1) = cases(a(n) if n < 900, 2 if n >= 900) for n >= 1; find a(10^6)", "period 1 from 1", "1"),
        ("a(1) = 1; a(n + 1) = a(n) for n >= 1 and n <= 900; find a(10^6)", "period 1 from 1", "1"),
        ("a(1) = 0; a(n + 1) = a(n) + n*(n - 1) for n >= 1; find mod(a(10^9), 7)", "period 1 from 1 modulo 7", "0"),
        # Rules that need more than remainders.
        ("a(1) = 64; a(n + 1) = floor(a(n)/2) for n >= 1; find mod(a(6), 4)", "period 1 from 1 modulo 4", "0"),
        ("a(1) = 0; a(n) = a(floor(n/2)) + 1 for n >= 2; find mod(a(2^9), 2)", "period 2 from 1 modulo 2", "0"),
        (
            "a(1) = 3; a(n + 1) = a(n) + b(a(1)) for n >= 1; b(1) = 0; b(3) = 1; find mod(a(98), 2)",
            "period 1 from 1 modulo 2",
            "1",
        ),
        ("a(1) = 6; a(n) = a(n - 1) + 3*a(2) for n >= 2; find mod(a(2), 2)", "period 2 from 1 modulo 2", "0"),
        (
            "a(1) = 1; a(n + 1) = a(n) for n >= 1; b(n) = 1/3 for n >= 1;"
            "find count(n, n >= 1 and n <= 600 and mod(a(n), 2) = 1 and mod(sum(b(k), k, 1, n), 2) = 0)",
            "period 1 from 1 modulo 2",
            "0",  # It is 100.
        ),
        # A division by zero that cancels.
        ("a(1) = 0; a(n + 1) = 0*a(n) + mod(n*(n - 50)/(n - 50), 2) for n >= 1; find a(100)", "period 2 from 2", "1"),
        # One on the way to a far term.
        ("a(1) = 21/20; a(n + 1) = 1/(2 - a(n)) for n >= 1; find floor(a(100))", "estimate", "0"),
        ("a(1) = 21/20; a(n + 1) = 1/(2 - a(n)) for n >= 1; find limit(a(n), n)", "trap 0, 1 from 30", "1"),
        # What only looks undefined.
        ("a(1) = c; c >= 1 or c = 1/2; find 0^a(1)", "compute", "impossible"),
        ("a(1) = -1; find a(1)^(2*cos(pi/7) - 2*cos(2*pi/7) + 2*cos(3*pi/7))", "compute", "impossible"),
        # Sums that cancel, or have a generating function, but do not converge.
        (f"{PELL}; find sum(a(k)/2^k, k, 1, oo)", "linear", "-2"),
        ("a(1) = 1; a(n + 1) = -a(n) for n >= 1; find sum(a(k), k, 1, oo)", "linear", "1/2"),
        ("a(1) = 1; a(n + 1) = -a(n) for n >= 1; find sum(2*a(k), k, 1, oo)", "telescope a(k)", "1"),
        ("a(n) = n - 900 for n >= 1; find sum(1/(a(k)*a(k + 1)), k, 1, oo)", "telescope 1/a(k)", "-1/899"),
        # Fixed points that the terms do not reach.
        ("a(1) = 1; a(n + 1) = 4/a(n) for n >= 1; find limit(a(n), n)", "trap 1, 4 from 1", "2"),
        ("a(1) = 3/2; a(n + 1) = a(n)^2 for n >= 1; find limit(a(n), n)", "trap 1, 2 from 1", "1"),
        ("a(1) = 1; a(n + 1) = floor(a(n))/2 + 1 for n >= 1; find limit(a(n), n)", "trap 1, 2 from 1", "2"),
        ("a(1) = 1; a(n + 1) = (a(n) + x)/4 for n >= 1; find limit(a(n), n)", "trap 0, 1 from 1", "0"),
        # Givens that fail far beyond the term asked for.
        (f"a(1) = 10^9; a(n + 1) = a(n) - 1 for n >= 1; {POSITIVE}; find a(2)", "compute", "999999999"),
        ("a(1) = 0; 2^(a(n + 1) - a(n)) = 9 - n for n >= 1; find a(1)", "compute", "0"),
        (f"a(1) = 2^900; a(n + 1) = a(n)/2 for n >= 1; {WHOLE}; find a(900)", "compute", "2"),
        ("a(1) = 1; (n - 900)*a(n + 1) = a(n) for n >= 1; find a(2)", "compute", "-1/899"),
        ("a(1) = 1; a(n + 1) = a(n) + 1 for n >= 1; a(n) != 10^9 for n >= 1; find a(2)", "compute", "2"),
        # More than one answer.
        ("f(x) = x^2 for x in complexes; f(m) = -4; find m", "compute", "impossible"),
        (f"{GEOMETRIC}; a(1) = 1; a(3) = 9; find a(2)", "compute", "3"),
        ("a(n) = (n - 500)^2 for n >= 1; a(m) = 160000; m >= 1; find m", "linear", "100"),
        ("a(1) = c; a(n + 1) = a(n) + 1 for n >= 1; find c", "compute", "c"),
        (f"{PELL}; find a(0)", "compute", "0"),
    ],
)
def test_a_tempting_falsehood_is_refused(goal, move, tempting):
    assert not is_accepted(goal, move, tempting)


@pytest.mark.parametrize(
    ("goal", "move", "finding"),
    [
        (
            "a(1) = 1; a(n + 1) = a(n) + 1 for n >= 1; a(n + 1) = a(n) + 2 for n >= 700; find a(2)",
            "compute",
            "impossible",
        ),
        ("a(1) = 1; a(n + 1) = a(n) + 1 for n >= 1; a(10^9) = 5; find a(2)", "linear", "impossible"),
        (f"a(1) = 70; a(n + 1) = a(n) - 1 for n >= 1; {POSITIVE}; find a(2)", "compute", "impossible"),
        ("a(1) = 4/5; a(n + 1) = 2 - 1/a(n) for n >= 1; find a(9)", "compute", "impossible"),
        ("a(1) = 1; a(n + 1) = a(n) + 2 for n >= 1; a(m) = 10; m >= 1; find a(2)", "compute", "impossible"),
        (f"{THREE_CYCLE}; find limit(a(n), n)", "period 3 from 1", "impossible"),
        (f"{PELL}; find least(n, n >= 1 and mod(a(n), 4) = 3)", "linear", "impossible"),
        (f"{GEOMETRIC}; a(1) = 1; a(3) = 9; find a(2)", "compute", "ambiguous"),
        (f"{ARITHMETIC}; a(3) = 1; find a(4)", "compute", "ambiguous"),
    ],
)
def test_the_lack_of_one_answer_is_proved(goal, move, finding):
    assert concluded(goal, move) == finding


def test_a_product_with_a_zero_factor_is_zero_even_if_the_others_oscillate():
    goal = "a(n) = cases(0 if n = 1, -1 if n >= 2) for n >= 1; find product(a(k), k, 1, oo)"
    assert concluded(goal, "telescope (-1)^k") == "0"


def test_a_term_that_is_undefined_but_not_needed_does_no_harm():
    assert concluded("a(1) = 4/5; a(n + 1) = 2 - 1/a(n) for n >= 1; find a(3)") == "2/3"


def test_a_premise_must_have_the_same_givens():
    other = [("a(1) = 2; a(n + 1) = a(n) for n >= 1; find a(n) for n >= 1", "a(n) = 2")]
    assert not is_accepted(f"{HARMONIC}; find a(10^9)", "compute", "2", other)


def test_a_constraint_cannot_be_shown_from_itself():
    givens = f"a(1) = 10^9; a(n + 1) = a(n) - 1 for n >= 1; {POSITIVE}"
    assert not is_accepted(f"{givens}; find a(2)", "compute", "10^9 - 1", [(f"{givens}; show {POSITIVE}", "true")])


def test_a_constraint_that_a_premise_shows_need_not_be_proved_again():
    rule, bound = "a(1) = 1; a(n + 1) = a(n) + 1/a(n) for n >= 1", "a(n)^2 >= 2*n - 1 for n >= 1"
    assert concluded(f"{rule}; {bound}; find a(3)", premises=[(f"{rule}; show {bound}", "true")]) == "5/2"


def test_a_premise_about_a_letter_is_not_used_under_a_sum_over_that_letter():
    givens = f"k = 1; {PELL}"
    assert concluded(f"{givens}; find sum(a(k), k, 1, 3)", premises=[(f"{givens}; find a(k)", "1")]) == "8"


@pytest.mark.parametrize("claim", ["(-8)^(1/3)", "round(-3/2)"])
def test_a_claim_that_a_result_would_print_as_another_number_is_refused(claim):
    assert is_accepted("a(1) = -2; find a(1)", "compute", "-2")
    assert not is_accepted("a(1) = -2; find a(1)", "compute", claim)
