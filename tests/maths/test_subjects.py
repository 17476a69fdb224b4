"""A few problems of each subject, with answers as a contest would print them."""

import pytest

from support.maths import solved

PROBLEMS = {
    "evaluation": [
        ("find 1001^2 - 999^2", "4000"),
        ("find 0.125 + 2/3", "19/24"),
        ("find sqrt(75) - sqrt(12)", "3*sqrt(3)"),
        ("find sqrt(11 + 6*sqrt(2)) - sqrt(2)", "3"),
        ("find log(81, 3) + log(1/8, 4)", "5/2"),
        ("find sin(pi/12)*cos(pi/12)", "1/4"),
        ("find sum(sin(k*pi/36)^2, k, 0, 18)", "19/2"),
        ("find abs((3 + 4*I)/(1 - I))^2", "25/2"),
        ("find root(-27, 3)", "-3"),
        ("find det(matrix((2, 1), (5, 4))^3)", "27"),
        ("find cross((1, 0, 2), (0, 3, 1))", "(-6, -1, 3)"),
    ],
    "forms": [
        ("expand (x - 2)*(x + 5)", "x**2 + 3*x - 10"),
        ("factor x^2 - 14*x + 49", "(x - 7)**2"),
        ("simplify (x^2 - 9)/(x + 3)", "x - 3"),
    ],
    "equations": [
        ("find {x in reals : 2*x^2 - 7*x + 3 = 0}", "{1/2, 3}"),
        ("find {x in reals : sqrt(x + 7) = x - 5}", "{9}"),
        ("find {x in reals : 4^x - 6*2^x + 8 = 0}", "{1, 2}"),
        ("find {x in reals : log(x, 2) + log(x - 6, 2) = 4}", "{8}"),
        ("find {x in reals : 0 <= x and x < 2*pi and 2*sin(x) = 1}", "{pi/6, 5*pi/6}"),
        ("find {(x, y) in tuples(reals, 2) : x + y = 7 and x*y = 10}", "{(2, 5), (5, 2)}"),
        ("x in reals; x + 1/x = 4; find x^3 + 1/x^3", "52"),
        ("(x + a)^2 = x^2 + 10*x + b for x in reals; find a + b", "30"),
        ("(p, q) = roots(x^2 - 3*x + 7, x); find 1/p + 1/q", "3/7"),
    ],
    "inequalities": [
        ("find {x in reals : x^2 < 3*x + 4}", "Interval.open(-1, 4)"),
        ("find {x in reals : (x + 1)/(x - 2) >= 2}", "Interval.Lopen(2, 5)"),
        ("x in reals; x > 0; find least(values(x + 25/x))", "10"),
        ("x in reals; y in reals; x^2 + y^2 = 4; find greatest(values(3*x + 4*y))", "10"),
        ("a in reals; b in reals; show a^2 + b^2 >= 2*a*b", "True"),
    ],
    "integers": [
        ("find mod(3^1000, 100)", "1"),
        ("find gcd(1071, 462)", "21"),
        ("find count(divisors(7200))", "54"),
        ("find valuation(factorial(60), 5)", "14"),
        ("find digits(100, 7)", "(2, 0, 2)"),
        ("find least({n in integers : n > 0 and square(360*n)})", "10"),
        ("find count({(x, y) in tuples(integers, 2) : (x + 2*y)*(x - y) = 10})", "8"),
        ("n in integers; show divides(6, n^3 + 5*n)", "True"),
    ],
    "counting": [
        ("find count(subsets(between(1, 30), 4))", "27405"),
        ("find count(permutations((1, 1, 2, 2, 3)))", "30"),
        ("find count({p in permutations(between(1, 5)) : all(at(p, i) != i, i in between(1, 5))})", "44"),
        ("find probability(a + b = 9, (a, b) in tuples(between(1, 6), 2))", "1/9"),
    ],
    "sums": [
        ("find sum(k^3, k, 1, 40)", "672400"),
        ("find sum(k/3^k, k, 1, oo)", "3/4"),
        ("find product(1 - 1/k^2, k, 2, oo)", "1/2"),
        ("find limit((3*n^2 + 1)/(2*n^2 - n), n)", "3/2"),
        ("find sum(floor(k/2)/2^k, k, 1, oo)", "2/3"),
        ("a(1) = 2; a(n + 1) = 1 - 1/a(n) for n >= 1; find sum(a(n)/2^n, n, 1, oo)", "8/7"),
        (
            "find sum(abs(10 - 2*k), k, 1, n) for n >= 1",
            "Piecewise((-n*(n - 9), n <= 5), (n**2 - 9*n + 40, n > 5))",
        ),
    ],
    "sequences": [
        ("a(n) = 2^n - 10*n for n >= 1; find a(least(k, k >= 1 and count(n, n >= 1 and a(n) < a(k)) = 0))", "-24"),
        ("a(n) = n*(7/10)^n for n >= 1; find {n in integers : n >= 1 and a(n) = a(3)}", "{3}"),
        ("a(1) = 1/2; a(n + 1) = a(n) - a(n)^2 for n >= 1; find least(n, n >= 1 and a(n) < 0.01)", "95"),
        ("a(1) = 1/2; a(n + 1) = a(n) - a(n)^2 for n >= 1; find limit(a(n), n)", "0"),
        ("a(1) = 1; a(n + 1) = a(n) + 1/a(n) for n >= 1; find limit(a(n), n)", "oo"),
        ("a(1) = 1; a(n + 1) = (a(n)^2 + 1)/3 for n >= 1; find limit(a(n), n)", "3/2 - sqrt(5)/2"),
        ("a(1) = 1; a(2) = 2; a(n + 2) = (a(n + 1)^2 + 1)/a(n) for n >= 1; show a(n) in integers for n >= 1", "True"),
    ],
    "geometry": [
        ("find distance((1, 2), (6, 14))", "13"),
        (
            "A = (0, 0); B = (14, 0); C in tuples(reals, 2); distance(A, C) = 13; distance(B, C) = 15;"
            " find area(A, B, C)",
            "84",
        ),
    ],
    "no answer": [
        ("find 1/(1/0)", "undefined"),
        ("find log(0)", "undefined"),
        ("find sum((-1)^k, k, 1, oo)", "undefined"),
        ("find product(1 + 1/k, k, 1, oo)", "undefined"),
        ("find least({n in integers : n > 0 and n < 1})", "undefined"),
        ("find {x in reals : floor(2*x) = 3*x - 1}", "{1/3, 2/3, 1}"),
        ("find {x in reals : x^2 - 8*floor(x) + 7 = 0}", "{1, sqrt(33), sqrt(41), 7}"),
        ("find {x in reals : floor(x) + floor(2*x) = 7}", "Interval.Ropen(5/2, 3)"),
        ("find {x in reals : floor(x) + floor(2*x) = 2}", "{}"),
        ("find {x in reals : (x^2 - 7*x + 11)^(x^2 - 11*x + 30) = 1}", "{2, 3, 4, 5, 6}"),
        ("find {x in reals : x^log(x, 2) = 4*x}", "{1/2, 4}"),
        ("find {x in reals : x > 0 and x^x = x^3}", "{1, 3}"),
        ("find {x in reals : (x - 3)*log(x) = 0}", "{1, 3}"),
        ("find {(x, y) in tuples(reals, 2) : x^2 + y^2 + 2*x - 6*y + 10 = 0}", "{(-1, 3)}"),
        ("x in reals; x <= 1; find least(values(4^x - 2^(x + 3)))", "-12"),
        ("find {n in integers : square(n^2 + 19*n + 48)}", "{-52, -16, -3, 33}"),
        ("find {n in integers : prime(abs(n^2 - 6*n + 5))}", "{0, 2, 4, 6}"),
        ("find least({n in integers : n > 0 and sqrt(n + 1) - sqrt(n) < 1/100})", "2500"),
        (
            "f(x) = x*(x - 3) for x in reals; find {k in between(0, 4) : all(f(x) > 0, x in {y in reals : y > k})}",
            "{3, 4}",
        ),
        ("x in reals; x^2 + 1 = 0; find x", "impossible"),
        ("x in reals; x^2 = 25; find x", "ambiguous"),
        ("n in integers; n >= 1; show prime(n^2 + n + 11)", "impossible"),
    ],
}


@pytest.mark.parametrize(("text", "answer"), [row for rows in PROBLEMS.values() for row in rows])
def test_a_problem(text, answer):
    assert solved(text) == answer
