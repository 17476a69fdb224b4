"""Terms as the givens force them."""

import pytest
import sympy
from got_tasks.recurrence.terms import Contradiction, Undefined, solved
from got_tasks.recurrence.terms.arithmetic import tidy
from got_tasks.recurrence.terms.signs import signs

from got_tools.errors import LimitError, Undecided
from got_tools.notation import parse_all
from got_tools.symbolic import formal
from support.values import ARITHMETIC, GEOMETRIC, POSITIVE, SUMS, WHOLE


def value(text):
    *givens, question = parse_all(text)
    return formal(tidy(solved(tuple(givens)).value(question)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a(1) = 5; a(n + 1) = a(n) + 3 for n >= 1; a(1500)", "4502"),
        ("a(1) = sqrt(2); a(n + 1) = 1/(a(n) - 1) for n >= 1; a(3)", "sqrt(2)/2"),
        ("a(1) = 1 + I; a(n + 1) = a(n)^2 for n >= 1; a(4)", "16"),
        ("a(1) = c; a(n + 1) = 2*a(n) + 1 for n >= 1; a(3)", "4*c + 3"),
        ("a(1) = -512; a(n + 1) = a(n)^(1/3) for n >= 1; a(3)", "-2"),
        ("a(1) = 10^30; a(n + 1) = floor(sqrt(2)*a(n)) for n >= 1; a(2)", "1414213562373095048801688724209"),
        ("a(1) = 2; a(n + 1) = ceil(sqrt(a(n)^2 + 5)) + floor(sqrt(n)) for n >= 1; a(3)", "6"),
        ("a(1) = 7; a(n + 1) = digitsum(a(n)^2) + gcd(n, 6) for n >= 1; a(3)", "18"),
        ("a(1) = 0; a(2*n) = a(n) + 1 for n >= 1; a(2*n + 1) = a(2*n) for n >= 1; a(10^18)", "59"),
        ("a(0) = 0; a(n) = 2*a(floor(n/2)) + n for n >= 0; a(4)", "12"),
        ("f(n) = cases(n - 10 if n > 100, f(f(n + 11)) if n <= 100) for n in integers; f(7)", "91"),
        ("f(1, x) = 2*x + 1 for x in reals; f(n + 1, x) = f(1, f(n, x)) for n >= 1 and x in reals; f(3, y)", "8*y + 7"),
        ("f(x) = 1/(1 - x) for x in reals and x != 1; f(f(f(y)))", "y"),
        ("f(x + 1) = f(x) + x for x in reals; f(3) = 0; f(-2)", "0"),
        ("a(6) = 11; a(7) = 18; a(n + 2) = a(n + 1) + a(n) for n >= 1; a(1)", "2"),
        (f"{SUMS}; S(n) = 3*a(n) - 2 for n >= 1; a(4)", "27/8"),
        (f"{SUMS}; {POSITIVE}; 2*S(n) = a(n)^2 + a(n) for n >= 1; a(6)", "6"),
        (f"{SUMS}; {POSITIVE}; 8*S(n) = (a(n) + 1)*(a(n) + 3) for n >= 1; a(1) > 1; a(2)", "7"),
        ("a(2) = 5; (n - 1)*a(n + 1) = n*a(n) - 3 for n >= 1; a(1) + a(4)", "12"),
        (
            "a(1) = 1; b(1) = 0; a(n + 1) + b(n + 1) = 3*a(n) for n >= 1; a(n + 1) - b(n + 1) = a(n) for n >= 1; b(3)",
            "2",
        ),
        ("a(1) = 3; a(m + n) = a(m)*a(n) for m >= 1 and n >= 1; a(4)", "81"),
        ("a(1) = 2; log(a(n + 1), 3) = 1 + log(a(n), 3) for n >= 1; a(3)", "18"),
        (f"{ARITHMETIC}; {SUMS}; a(4) = 9; S(5) = 35; a(10)", "21"),
        (f"{GEOMETRIC}; a(2) = 6; a(5) = -48; a(3)", "-12"),
        (
            f"{POSITIVE}; {WHOLE}; a(n + 1) > a(n) for n >= 1; a(n + 2) = a(n + 1) + a(n) for n >= 1; a(6) = 34; a(7)",
            "55",
        ),
        ("a(1) = 90; a(n + 1) = greatest(p, prime(p) and mod(a(n) + 1, p) = 0) for n >= 1; a(3)", "7"),
    ],
)
def test_a_term_is_worked_out_exactly(text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    ("text", "error", "said"),
    [
        ("a(1) = 2; a(n + 1) = (a(n) - 1)/(a(n) - 1) for n >= 1; a(3)", Undefined, "`a(3)` is undefined"),
        ("a(1) = 5; a(n + 1) = sqrt(a(n) - 4) for n >= 1; a(3)", Undefined, "negative"),
        ("a(1) = 1; a(4) = 9; a(n + 1) = 2*a(n) for n >= 1; a(2)", Contradiction, "`a(4) = 9` false"),
        (f"{GEOMETRIC}; a(1) = 1; a(3) = -4; a(2) in reals; a(2)", Contradiction, "false"),
        ("a(1) = 3; a(n + 1)^2 = a(n) + 1 for n >= 1; a(2)", Undecided, "may be"),
        ("a(1) = c; a(n + 1)*a(n) = 2*a(n) for n >= 1; a(2)", Undecided, "may be zero"),
        ("f(x) = 1/x for x in reals and x != 0; f(0) = 5; f(y)", Undecided, "not known"),
        ("a(n) = b(n) + 1 for n >= 1; b(n) = a(n) for n >= 1; a(1)", Undecided, "itself"),
        ("a(1) = 1; a(n + 1) = a(n) + 1 for n >= 1; a(10^9)", LimitError, "50,000 terms"),
        ("a(1) = 2; a(n + 1) = a(n)^2 for n >= 1; a(25)", LimitError, "100,000 digits"),
        ("a(1) = 9; a(n + 1) = 9^a(n) for n >= 1; a(4)", LimitError, "100,000 digits"),
    ],
)
def test_a_term_without_a_value_says_why(text, error, said):
    with pytest.raises(error) as raised:
        value(text)
    assert said in str(raised.value)


def test_the_signs_of_an_expression_include_every_sign_it_takes():
    p, x = sympy.Symbol("p", nonnegative=True), sympy.Symbol("x", real=True)
    pieces = [p, x, p - 1, p + 1, sympy.sqrt(p + 4), x**2 - x + 1, 1 / (p + 2), sympy.Integer(-2)]
    points = [{p: first, x: second} for first in (0, 1, 5, 12) for second in (-2, 0, 1)]
    expressions = [combined for u in pieces for v in pieces for combined in (u + v, u * v - u)]
    for expression in expressions:
        assert {sympy.sign(expression.subs(point)) for point in points} <= signs(expression), expression
    assert signs(sympy.sqrt(p + 4) - 2) == {0, 1}
    assert signs((x**2 - x + 1) / (p + 2)) == {1}
