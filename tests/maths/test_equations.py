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
        ("f(x) + 3*f(2 - x) = 4*x^2 for x in reals; find f(5)", "1"),
        ("f(x) - 2*f(1/x) = x for x in difference(reals, {0}); find f(4)", "-3/2"),
        ("f(x + y) = f(x) + f(y) + 2*x*y for (x, y) in tuples(reals, 2); f(1) = 3; find f(3)", "15"),
        ("f(x*y) = f(x)/y^2 for (x, y) in tuples({t in reals : t > 0}, 2); f(2) = 9; find f(3)", "4"),
        ("f(x) + f(-x) = 2 for x in reals; find f(3)", None),
        ("find (1 + I)*E^(I*pi/2)", "-1 + I"),
        ("find coefficient((x + 2/x)^4, x, 0)", "24"),
        ("p(x) = x^2 + 3*x for x in reals; find coefficient(p(p(x)), x, 2)", "12"),
        ("p(x) = abs(x) for x in reals; find coefficient(p(x), x, 1)", None),
        ("find count(roots(abs(x)^2 + 1, x))", None),
        ("find probability(count(S) > 0, S in subsets(roots((x - 3)^2*x, x), 2))", None),
        ("find probability(a >= 0, (a, b) in permutations(roots((x - 3)^2*x, x), 2))", None),
        ("(r, s, t) = roots(x^3 - root(7, 3)*x^2 + root(11, 3)*x - 5, x); find r*s*t", "5"),
        ("find count({x in complexes : x^3 + sqrt(2)*x + root(5, 3) = 0})", "3"),
        ("find count({x in complexes : (x - sqrt(2))^2*(x - 1) = 0})", "2"),
        ("t in reals; median((1, 4, 9, t)) = 5; find t", "6"),
        ("find {k in between(0, 4) : all(x^2 + k*x + 2 > 0, x in {y in reals : y < k})}", "{0, 1, 2}"),
        ("(p, q) = roots(x^2 - a*x + 15, x); all(t in integers and t > 0, t in (p, q)); find values(a)", "{8, 16}"),
        ("a(n) = 5*2^n for n >= 1; a(n) in integers and a(n) > 0 for n >= 1; find a(3)", "40"),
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


@pytest.mark.parametrize(("bottom", "is_accepted"), [("integers", True), ("reals", False)])
def test_a_quotient_of_integers_is_rational(bottom, is_accepted):
    assert accepts(f"a in integers; b in {bottom}; b > 0; show a/b in rationals", "rewrite", "True") is is_accepted


@pytest.mark.parametrize(
    ("givens", "is_accepted"),
    [
        ("(r, s) = roots(x^2 + 1, x); r + s = 0", True),
        ("(r, s) = roots(x^2 + 1, x); r + s = 1", False),
        ("(r, s) = roots(x^2 + 1, x); r in reals", False),
        ("(r, s) = roots(x^3 + 1, x)", False),
        ("(r, r) = roots(x^2 + 1, x)", False),
    ],
)
def test_named_roots_exist_only_if_nothing_more_is_asked_of_them(givens, is_accepted):
    assert accepts(f"{givens}; find 7", "witness gives 7", "7") is is_accepted
