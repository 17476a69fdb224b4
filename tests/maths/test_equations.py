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
        ("q != 0; find sum(1/x^2, x in roots(x^3 + p*x + q, x))", "p**2/q**2"),
        ("find sum(1/x, x in roots(x^2 + p*x + q, x))", None),
        ("find mean(roots(x^2 - 2*k*x + 1, x))", "k"),
        ("a != 0; find sum(roots(a*x^2 + b*x + c, x))", "-b/a"),
        ("find sum(x^2, x in roots(a*x^2 + x + 1, x))", None),
        ("find product(x^2 + 1, x in roots(x^5 + I*x + 2, x))", "4 + 2*I"),
        ("sum(x^2, x in roots(x^2 + k*x + 1, x)) = 7; find values(k)", "{-3, 3}"),
        ("find sum(x^2, x in simple({x in complexes : x^30 + 2*x^29 + 3 = 0}))", "4"),
        ("find sum({x in complexes : (x - 1)^2*(x - 2) = 0})", "3"),
        ("find sum({x in complexes : (x - a)*(x - 3*a) = 0})", None),
        ("(a, b, c, d, e, f) = roots(x^6 + 2*x^5 + 3, x); find a^2 + b^2 + c^2 + d^2 + e^2 + f^2", "4"),
        ("a > 0; find {x in reals : abs(x) = a}", "{a, -a}"),
        ("a in reals; find {x in reals : abs(x) = a}", None),
        ("a > 0; find {x in reals : (x - 1)^3 = a}", "{real_root(a, 3) + 1}"),
        ("a > 0; find count(simple({x in reals : x^2 + a = 0}))", "0"),
        ("find {x in complexes : x^4 = a}", "{-sqrt(-sqrt(a)), sqrt(-sqrt(a)), -sqrt(sqrt(a)), sqrt(sqrt(a))}"),
        ("find {x in reals : x^4 = pi}", "{-real_root(pi, 4), real_root(pi, 4)}"),
        ("2 in roots(x^3 + k*x + 6, x); find {x in complexes : x^3 + k*x + 6 = 0}", "{-3, 1, 2}"),
        ("(a, b) = roots(x^2 - 5*x + 6, x); a < b; find {x in complexes : a*x = b}", "{3/2}"),
        ("k^2 = 4; find {x in complexes : x^2 = k}", "ambiguous"),
        ("find {x in reals : sqrt(2 + sqrt(2 - sqrt(2 + x))) = x}", "{2*cos(2*pi/9)}"),
        ("find {x in rationals : (2*x - 1)*(x^3 - 3*x + 1) = 0}", "{1/2}"),
        ("find count({x in reals : x^101 + x - 1 = 0})", "1"),
        ("find count({x in reals : x^5001 + x^3 - x = 0})", "3"),
        ("find count({x in reals : x^2018 - x^3 - 1 = 0 and x > 0})", "1"),
        ("x + y + z = 3; x^2 + y^2 + z^2 = 5; x^3 + y^3 + z^3 = 7; find x*y*z", "-2/3"),
        ("a*x + b*y = 3; a*x^2 + b*y^2 = 7; a*x^3 + b*y^3 = 16; a*x^4 + b*y^4 = 42; find a*x^5 + b*y^5", "20"),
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
        ("(r, s) in tuples(complexes, 2); r^2 + s^2 = -1; r != s", True),
        ("(r, s) in tuples(reals, 2); r^2 + s^2 = -1", False),
        ("(r, s) in tuples(complexes, 2); r*s = 1; r^2 = 0", False),
        ("(r, s) in tuples(complexes, 2); (r - s)^2 = 0; r != s", False),
        ("r in complexes; r*conjugate(r) = -1", False),
        ("r in complexes; r^2/r = 0", False),
        ("r in complexes; r^2 = 2; r in rationals", False),
    ],
)
def test_a_solution_is_taken_to_exist_only_where_it_must(givens, is_accepted):
    assert accepts(f"{givens}; find 7", "witness gives 7", "7") is is_accepted
