"""The spot check passes right answers, and vetoes wrong ones for a reason that it can show."""

import random
from fractions import Fraction

import pytest

from got_tasks.maths.spot import veto

FROM_ONE = "for n in integers and n >= 1"
TERM = "n in integers; n >= 1; find a(n) in terms of n"
PLANE = "(x, y) in tuples(reals, 2)"

# A goal, its answer, and wrong answers.
CASES = [
    ("find 2^10 - 3/4", "4093/4", "1023", "undefined", "impossible", "ambiguous"),
    ("find sqrt(8) + sin(pi/6)", "2*sqrt(2) + 1/2", "3.3284271247461900976"),
    ("find (1 + I)^3", "-2 + 2*I", "-2 - 2*I"),
    ("find 1/(1/0)", "undefined", "0"),
    ("find round(-5/2, 0) + mod(-7, 3) + root(-8, 3) + 0^0", "-2", "-1"),
    ("k = 3; find sum(k, k, 1, k + 1)", "10", "12"),
    ("find count({n in between(1, 60) : gcd(n, 60) = 1})", "16", "15", "17"),
    ("find probability(sum(d) = 5, d in tuples(between(1, 4), 2))", "1/4", "3/16"),
    ("find count({S in subsets(between(1, 5), 2) : divides(2, sum(S))})", "4", "6"),
    ("find coefficient((2*x - 1)^5, x, 2)", "-40", "40"),
    ("find {x in reals : sqrt(x + 6) = x}", "{3}", "{-2, 3}", "{}"),
    ("find {x in reals : x^3 = 2*x}", "{0, sqrt(2), -sqrt(2)}", "{0, sqrt(2)}", "{0, sqrt(2), -sqrt(2), sqrt(3)}"),
    ("find {x in reals : (x^2 - 1)/(x - 1) = 2}", "{}", "{1}"),
    ("find {z in complexes : z^2 = -4}", "{2*I, -2*I}", "{2*I}"),
    ("find {x in reals : 2^x = 5}", "{log(5, 2)}", "{}"),
    ("find {(m, n) in tuples(integers, 2) : m*n = 2}", "{(1, 2), (2, 1), (-1, -2), (-2, -1)}", "{(1, 2), (2, 1)}"),
    (
        "find {x in reals : (x - 17)/(x + 4) <= 0}",
        "{x in reals : -4 < x and x <= 17}",
        "{x in reals : -4 <= x and x <= 17}",
        "{x in reals : -4 < x and x < 17}",
        "{x in reals : -4 < x and x <= 16}",
    ),
    (
        "c in reals; find {x in reals : c*x = c} in terms of c",
        "cases({1} if c != 0, reals if c = 0)",
        "{1}",
    ),
    ("find least({n in integers : n > 0 and divides(12, n^2)})", "6", "12", "5"),
    ("find greatest({x in reals : x^2 <= 7})", "sqrt(7)", "2.6", "2.7"),
    (f"{PLANE}; x > 0; y > 0; x*y = 4; find least(values(x + y))", "4", "5", "4.1"),
    ("x in reals; find least(values(x^4 - 50*x^2))", "-625", "-624", "-626"),
    ("find image(x^2 + 3, x in reals)", "{y in reals : y >= 3}", "{y in reals : y > 3}", "{y in reals : y > 2}"),
    ("(u, v) in tuples({t in reals : t > 0}, 2); u*v = 77; u - v = 4; find u", "11", "-7"),
    (f"{PLANE}; 2*x + y = 19; x - 3*y = 1/2; find x*y", "1035/49", "21", "impossible"),
    (f"{PLANE}; x^2 + y^2 = 7; x*y = 1; find (x + y)^2", "9", "8"),
    (f"{PLANE}; x + y = 1; find x", "ambiguous", "0", "1"),
    ("x in reals; x^2 = 9; find x", "ambiguous", "3"),
    ("x in reals; x^2 = -9; find x", "impossible", "3"),
    ("(p, q) = roots(x^2 - 3*x + 5, x); find p^2 + q^2", "-1", "1"),
    ("(b, c) in tuples(reals, 2); (x + b)^2 = x^2 + 10*x + c for x in reals; find c", "25", "5"),
    ("C in tuples(reals, 2); norm(C) = 4; distance(C, (6, 0)) = 5; find area((0, 0), (6, 0), C)", "15*sqrt(7)/4", "10"),
    ("x_1 in reals; x_2 = 2*x_1; x_1 + x_2 = 12; find x_2", "8", "4"),
    (f"a(1) = 1; a(n + 1) = 2*a(n) + 1 {FROM_ONE}; {TERM}", "2^n - 1", "2^n", "2^n - 1 + floor(n/150)"),
    (f"a(1) = 1; a(n + 1) = a(n) + n {FROM_ONE}; find a(300)", "44851", "45151"),
    (f"a(1) = 0; a(2*n) = a(n) {FROM_ONE}; a(2*n + 1) = a(n) + 1 {FROM_ONE}; find a(23)", "3", "4"),
    (
        f"r in reals; a(1) = 1; a(n + 1) = r*a(n) + 1 {FROM_ONE}; n in integers; n >= 1; find a(n) in terms of n, r",
        "cases(n if r = 1, (r^n - 1)/(r - 1) if r != 1)",
        "(r^n - 1)/(r - 1)",
    ),
    ("n in integers; n >= 0; show prime(n^2 + n + 17)", "impossible", "True"),
    ("n in between(1, 9); show n^2 < 100", "True", "impossible"),
    (f"{PLANE}; show x^2 + y^2 > 2*x*y", "impossible", "True"),
    ("x in reals; simplify sqrt(x^2)", "abs(x)", "x"),
    ("x in reals; simplify (x^2 - 4)/(x - 2)", "x + 2", "x - 2", "(x^2 + 2*x)/x"),
]

# Right answers that a careless check would veto.
DELICATE = [
    ("find floor(sqrt(2)^2)", "2"),
    ("find {x in {0, 1} : x + exp(-1000) = 1}", "{}"),
    ("x in reals; x + exp(-1000)*x = 1; x = 1; find x", "impossible"),
    ("c in reals; f(x) = f(x) + c for x in reals; find c", "0"),
    ("c in reals; f(x) = x for x in reals; f(x) = c*x for x in reals; find c", "1"),
    ("c in reals; f(x^2) = c*x for x in reals; find c", "0"),
    (f"c in reals; a(1) = c; a(n + 1) = 2*a(n) {FROM_ONE}; abs(a(n)) < 10^900 {FROM_ONE}; find c", "0"),
    ("n in integers; n > 0; divides(1009, n); n < 2000; find n", "1009"),
    ("find count({n in integers : prime(n)})", "oo"),
    ("f(x) = 1 for x in reals and x > 0; f(-1) = 5; find f(-1)", "5"),
    ("c = 2; f(x) = c*x for x in reals; find sum(f(c), c, 1, 3)", "12"),
    ("find {x in reals : power(x, x) = 1 and x >= 0}", "{1}"),
    ("find {z in complexes : log(z) = I*pi}", "{-1}"),
    ("(A, B) in tuples(reals, 2); 1/(x*(x + 1)) = A/x + B/(x + 1) for x in reals and x > 0; find B", "-1"),
    ("E in reals; 2*E = 6; find E", "3"),
    ("find sum(1/2^k, k, 1, oo)", "1"),
    ("find 9^9^9 - 9^9^9", "0"),
    ("find sum(roots((x - 1)^2, x))", "2"),
]


@pytest.mark.parametrize(("goal", "answer"), [case[:2] for case in CASES] + DELICATE)
def test_a_right_answer_passes(goal, answer):
    assert veto(goal, answer) is None


@pytest.mark.parametrize(("goal", "wrong"), [(case[0], wrong) for case in CASES for wrong in case[2:]])
def test_a_wrong_answer_is_vetoed(goal, wrong):
    assert veto(goal, wrong)


def test_the_reason_gives_the_values():
    assert veto("x in reals; simplify sqrt(x^2)", "x") == "With x = -1: sqrt(x^2) is 1, but the answer gives -1."


@pytest.mark.parametrize(
    ("goal", "claim"),
    [("", ""), ("find (", "1"), ("x = 1", "2"), ("find 1", "2; 3"), ("find 1", "{2}"), ("find at(3, 1) + {1}", "2")],
)
def test_what_is_not_understood_is_passed_over(goal, claim):
    assert veto(goal, claim) is None


def test_random_inequalities_keep_their_ends():
    draw = random.Random(1)
    for _ in range(40):
        zero = Fraction(draw.randint(-99, 99), draw.randint(1, 9))
        pole = zero + Fraction(draw.randint(1, 99), draw.randint(1, 9))
        goal = f"find {{x in reals : (x - ({zero}))/(x - ({pole})) <= 0}}"
        assert veto(goal, f"{{x in reals : {zero} <= x and x < {pole}}}") is None
        assert veto(goal, f"{{x in reals : {zero} <= x and x <= {pole}}}")
        assert veto(goal, f"{{x in reals : {zero} < x and x < {pole}}}")
