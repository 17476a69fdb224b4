import pytest

from support.maths import accepts, solved


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("(r, r) = roots(x^2 + 5*x + 3*m, x); find m", "25/12"),
        ("(3, 3, r) = roots(x^3 + a*x + b, x); find a + b", "27"),
        ("(r, r) = roots(k*x^2 + 6*x + k, x); find values(k)", "{-3, 3}"),
        ("(p, q) in tuples(rationals, 2); (2 + sqrt(7))^2 + p*(2 + sqrt(7)) + q = 0; find p*q", "12"),
        ("(a, b) in tuples(rationals, 2); a*root(4, 3) + b*root(2, 3) = (1 + root(2, 3))^2 - 1; find a - b", "-1"),
        ("find {x in reals : (x^3 + x^2)/(x^2 + 4*x + 3) + x = -1}", "{}"),
    ],
)
def test_is_solved(text, answer):
    assert solved(text) == answer


@pytest.mark.parametrize(
    ("numbers", "w", "is_accepted"),
    [("rationals", "root(5, 3)", True), ("reals", "root(5, 3)", False), ("rationals", "cos(1)", False)],
)
def test_like_terms_are_compared_in_rationals_only(numbers, w, is_accepted):
    text = f"(a, b) in tuples({numbers}, 2); a + b*{w} = 0; show a = 0"
    assert accepts(text, f"by like-terms a + b*{w} = 0; a = 0", "True") is is_accepted
