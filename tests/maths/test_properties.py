"""Seeded random problems of each subject, against a brute force that shares no code with the product."""

import itertools
import math
import random
from fractions import Fraction

import pytest

from got_tasks.maths.answers import answer_text
from got_tools.notation import parse
from support.maths import solved
from support.same_value import value_read

ROUNDS = 6
SUBJECTS = []


def subject(make):
    SUBJECTS.append(make)
    return make


def value_of(answer):
    return None if answer in ("undefined", "impossible") else Fraction(answer)


def count_and_sum(collection, members):
    """One number that tells a finite set of numbers from its likely corruptions."""
    return f"find 1000*count({collection}) + sum({collection})", 1000 * len(members) + sum(members)


def formula(draw, depth):
    """Its text, and its value or None where it is undefined."""
    if not depth:
        n = draw.randint(-4, 6)
        return f"({n})", Fraction(n)
    (s, a), (t, b) = formula(draw, depth - 1), formula(draw, draw.randrange(depth))
    text, work = draw.choice(
        [
            (f"({s} + {t})", lambda: a + b),
            (f"({s}*{t})", lambda: a * b),
            (f"({s}/{t})", lambda: a / b),
            (f"({s}^(-2) - {t})", lambda: a**-2 - b),
            (f"mod({s}, {t})", lambda: a % b),
            (f"floor({s}/{t})", lambda: Fraction(a // b)),
            (f"max(abs({s}), {t})", lambda: max(abs(a), b)),
        ]
    )
    try:
        return text, None if a is None or b is None else work()
    except ZeroDivisionError:
        return text, None


@subject
def arithmetic(draw):
    text, value = formula(draw, 3)
    return f"find {text}", value


@subject
def surds(draw):
    a, b, n = draw.randint(1, 5), draw.choice([2, 3, 5, 7]), draw.randint(2, 9)
    value = 2 * sum(math.comb(n, k) * a ** (n - k) * b ** (k // 2) for k in range(0, n + 1, 2))
    return f"find ({a} + sqrt({b}))^{n} + ({a} - sqrt({b}))^{n}", value


@subject
def complex_powers(draw):
    a, b, n = draw.randint(-3, 3), draw.randint(1, 3), draw.randint(2, 7)
    return f"find im(({a} + {b}*I)^{n})", round((complex(a, b) ** n).imag)


@subject
def rational_equations(draw):
    p, q, r = (draw.randint(-2, 2) for _ in range(3))
    roots = {x for x in (p, q) if x != r}
    return count_and_sum(f"{{x in reals : (x^2 - ({p + q})*x + ({p * q}))/(x - ({r})) = 0}}", roots)


@subject
def radical_equations(draw):
    root, c = draw.randint(-3, 6), draw.randint(-3, 3)
    a = (root + c) ** 2 - root  # The squared equation then has whole roots.
    roots = [x for x in range(-50, 50) if x + c >= 0 and x + a == (x + c) ** 2]
    return count_and_sum(f"{{x in reals : sqrt(x + ({a})) = x + ({c})}}", roots)


@subject
def absolute_values(draw):
    a, b, c = (draw.randint(-5, 5) for _ in range(3))
    thirds = (Fraction(k, 3) for k in range(-90, 90))
    roots = [x for x in thirds if abs(x - a) + abs(2 * x - b) == c + 5]
    return count_and_sum(f"{{x in reals : abs(x - ({a})) + abs(2*x - ({b})) = {c + 5}}}", roots)


@subject
def linear_systems(draw):
    a, b, c, d = (draw.randint(1, 9) for _ in range(4))
    x, y = draw.randint(-9, 9), draw.randint(-9, 9)
    equations = f"{a}*x + {b}*y = {a * x + b * y}; {c}*x - {d}*y = {c * x - d * y}"
    return f"x in reals; y in reals; {equations}; find x*y + x", x * y + x


@subject
def sums_over_roots(draw):
    p, q, r = roots = [draw.randint(-4, 4) for _ in range(3)]
    cubic = f"x^3 - ({p + q + r})*x^2 + ({p * q + q * r + r * p})*x - ({p * q * r})"
    return f"(a, b, c) = roots({cubic}, x); find a^3 + b^3 + c^3", sum(root**3 for root in roots)


@subject
def inequalities(draw):
    a, b, c = (draw.randint(-6, 6) for _ in range(3))
    members = [n for n in range(-9, 30) if n != c and Fraction((n - a) * (n - b), n - c) <= 0]
    return count_and_sum(f"{{n in integers : n > -10 and (n - ({a}))*(n - ({b}))/(n - ({c})) <= 0}}", members)


@subject
def extremes(draw):
    a, b, low = draw.choice([-2, -1, 1, 2]), draw.randint(-9, 9), draw.randint(-4, 2)
    grid = (Fraction(k, 4) for k in range(4 * low, 4 * low + 13))  # It holds the vertex.
    text = f"x in reals; {low} <= x <= {low + 3}; find least(values({a}*x^2 + ({b})*x))"
    return text, min(a * x * x + b * x for x in grid)


@subject
def remainders_of_powers(draw):
    a, n, m = draw.randint(2, 30), draw.randint(10**8, 10**9), draw.randint(2, 200)
    return f"find mod({a}^{n}, {m})", pow(a, n, m)


@subject
def congruences(draw):
    m, k = draw.randint(2, 12), draw.randint(2, 12)
    r, s = draw.randrange(m), draw.randrange(k)
    least = next((n for n in range(1, m * k + 1) if n % m == r and n % k == s), None)
    return f"find least({{n in integers : n > 0 and mod(n, {m}) = {r} and mod(n, {k}) = {s}}})", least


@subject
def divisors(draw):
    n = draw.randint(2, 3000)
    return count_and_sum(f"divisors({n})", [d for d in range(1, n + 1) if n % d == 0])


@subject
def integer_equations(draw):
    a, b, c = draw.randint(1, 4), draw.randint(1, 4), draw.randint(1, 20)
    count = sum(x * y + a * x + b * y == c for x in range(-45, 45) for y in range(-45, 45))
    return f"find count({{(x, y) in tuples(integers, 2) : x*y + {a}*x + {b}*y = {c}}})", count


@subject
def compositions(draw):
    n, least = draw.randint(0, 12), draw.randint(-1, 2)
    count = sum(sum(parts) == n for parts in itertools.product(range(least, 16), repeat=3))
    conditions = f"x + y + z = {n} and x >= {least} and y >= {least} and z >= {least}"
    return f"find count({{(x, y, z) in tuples(integers, 3) : {conditions}}})", count


@subject
def multiples(draw):
    n, a, b = draw.randint(50, 900), draw.randint(2, 12), draw.randint(2, 12)
    count = sum(k % a == 0 or k % b == 0 for k in range(1, n + 1))
    return f"find count({{k in between(1, {n}) : divides({a}, k) or divides({b}, k)}})", count


@subject
def dice(draw):
    faces, dice, total = draw.randint(2, 6), draw.randint(2, 4), draw.randint(3, 12)
    throws = list(itertools.product(range(1, faces + 1), repeat=dice))
    chance = Fraction(sum(sum(throw) >= total for throw in throws), len(throws))
    return f"find probability(sum(d) >= {total}, d in tuples(between(1, {faces}), {dice}))", chance


@subject
def telescoping_sums(draw):
    gap, low, high = draw.randint(1, 3), draw.randint(-2, 4), draw.randint(20, 60)
    value = sum(Fraction(1, k * (k + gap)) for k in range(low, high + 1)) if low > 0 else None
    return f"find sum(1/(k*(k + {gap})), k, {low}, {high})", value


@subject
def recurrences(draw):
    p, q, c, n = draw.randint(1, 3), draw.randint(-2, 3), draw.randint(-2, 2), draw.randint(35, 60)
    terms = [1, draw.randint(0, 4)]
    while len(terms) < n:
        terms.append(p * terms[-1] + q * terms[-2] + c)
    rule = f"a(n + 2) = {p}*a(n + 1) + ({q})*a(n) + ({c}) for n >= 1"
    return f"a(1) = 1; a(2) = {terms[1]}; {rule}; find mod(a({n}), 7)", terms[-1] % 7


@subject
def areas(draw):
    (a, b), (c, d), (e, f) = points = [(draw.randint(-6, 6), draw.randint(-6, 6)) for _ in range(3)]
    return f"find area({', '.join(map(str, points))})", Fraction(abs((c - a) * (f - b) - (e - a) * (d - b)), 2)


@pytest.mark.parametrize("make", SUBJECTS, ids=lambda make: make.__name__)
def test_answers_agree_with_brute_force(make):
    draw = random.Random(make.__name__)
    for text, expected in (make(draw) for _ in range(ROUNDS)):
        answer = solved(text)
        assert answer is not None, text
        assert value_of(answer) == expected, text


def positive(draw, depth):
    """The text and the value of a number made of roots, powers and quotients."""
    if not depth:
        return str(n := draw.randint(2, 3)), n
    (s, a), (t, b) = positive(draw, depth - 1), positive(draw, 0)
    return draw.choice(
        [
            (f"root({s}, 3)", a ** (1 / 3)),
            (f"sqrt({s})", a**0.5),
            (f"({s})^({t})", a**b),
            (f"({t})^(1/({s}))", b ** (1 / a)),
            (f"({t})/({s})", b / a),
            (f"({s} + {t})", a + b),
        ]
    )


def test_an_answer_is_written_as_sympy_reads_it():
    draw = random.Random(0)
    for text, value in (positive(draw, 3) for _ in range(150)):
        assert float(value_read(answer_text(parse(text)))) == pytest.approx(value), text
