"""Recurrences, induction, sums and limits: the rules' answers, and the kernel against plain arithmetic."""

import math
import random
from fractions import Fraction

import pytest

from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.move import statements
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.writing import written
from got_tools.errors import CalculatorError
from got_tools.notation import number, parse
from got_tools.notation.binders import substitute
from support.maths import accepts, goal, proof, solved

PELL = "a(1) = 1; a(2) = 2; a(n + 2) = 2*a(n + 1) + a(n) for n >= 1"
DOUBLING = "a(1) = 3; a(n + 1) = 2*a(n) for n >= 1"
CYCLE = "a(1) = 4; a(n + 1) = 1/(1 - a(n)) for n >= 1"
ARITHMETIC = "a(n + 2) - a(n + 1) = a(n + 1) - a(n) for n >= 1"
GEOMETRIC = "a(n + 2)*a(n) = a(n + 1)^2 for n >= 1; a(n) != 0 for n >= 1"
SETTLING = "a(1) = 11; a(n + 1) = abs(a(n) - 4) for n >= 1"
LARGEST = "a(least(k, k >= 1 and count(n, n >= 1 and a(n) > a(k)) = 0))"
TOTAL = "S(n) = sum(a(k), k, 1, n) for n >= 1"


def value_at(claim, n):
    return world_of(goal("show True")).value(substitute(claim, {"n": number(n)}))[0]


def holds(text, move):
    """Whether the theorem's instance fits, and its hypotheses can be shown."""
    name, _, args = move.partition(" ")
    try:
        sides = By(name, statements(args)).premises(goal(text)).sides
    except CalculatorError:
        return False
    return all(solved(side.text, 0.5) == "True" for side in sides)


@pytest.mark.parametrize(
    ("first", "body", "step", "technique"),
    [
        (3, "a(n) + 2/(n*(n + 2))", lambda n, x: x + Fraction(2, n * (n + 2)), "Telescoping sum"),
        (3, "(n + 3)*a(n)/(n + 1)", lambda n, x: (n + 3) * x / (n + 1), "Telescoping product"),
        (2, "4*a(n) - 9", lambda n, x: 4 * x - 9, "The fixed point"),
        (2, "3*a(n) + n*2^n", lambda n, x: 3 * x + n * 2**n, "Characteristic equation"),
        (4, "(n + 1)*a(n) + 2*n", lambda n, x: (n + 1) * x + 2 * n, "Summing factor"),
        (2, "a(n)/(3 + a(n))", lambda n, x: x / (3 + x), "Taking reciprocals"),
        (1, "a(n)^2 + 4*a(n) + 2", lambda n, x: x * x + 4 * x + 2, "Completing the power"),
        (3, "1 - 1/a(n)", lambda n, x: 1 - 1 / x, "Periodicity"),
        (3, "a(n)^2 - (n + 1)*a(n) + 1", lambda n, x: x * x - (n + 1) * x + 1, "Guess and induction"),
    ],
)
def test_a_general_term_gives_the_terms(first, body, step, technique):
    found, term = proof(f"a(1) = {first}; a(n + 1) = {body} for n >= 1; find a(n) for n >= 1"), Fraction(first)
    assert found.technique == technique
    for n in range(1, 9):
        assert value_at(found.claim, n) == term
        term = step(n, term)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("S(n) = 3*a(n) - 6 for n >= 1; S(n) = sum(a(k), k, 1, n) for n >= 1; find a(3)", "27/4"),
        ("a(3) = 7; a(6) = 19; a(n + 2) - a(n + 1) = a(n + 1) - a(n) for n >= 1; find a(8)", "27"),
        ("a(1) = 3; a(n + 2) = 12*a(n) - a(n + 1) for n >= 1; a(n) > 0 for n >= 1; find a(4)", "81"),
        ("a(1) = 40; a(n + 1) = a(n) - 3 for n >= 1; a(n) > 0 for n >= 1; find a(2)", "impossible"),
        ("a(1) = 5/6; a(n + 1) = 2 - 1/a(n) for n >= 1; find a(n) for n >= 1", "undefined"),
        (f"{CYCLE}; find a(10^30 + 1)", "-1/3"),
        (f"{CYCLE}; find sum(a(k), k, 1, 3*10^9 + 1)", "13250000012/3"),
        (f"{CYCLE}; find limit(a(n), n)", "undefined"),
        (f"{CYCLE}; find limit(sum(a(k), k, 1, n)/n, n)", "53/36"),
        ("a(1) = 90; a(n + 1) = floor(a(n)/3) + 4 for n >= 1; find limit(a(n), n)", "6"),
        ("find limit(cos(2*n*pi/5), n)", "undefined"),
        ("find sum(3^n*sin(n*pi/2), n, 0, oo)", "undefined"),
        (f"{PELL}; find mod(a(6*10^12 + 2), 7)", "2"),
        (f"{PELL}; find least({{n in integers : n >= 1 and mod(a(n), 8) = 7}})", "undefined"),
        (f"{DOUBLING}; find 5 - a(901)", "-3*2**900 + 5"),
        (f"{PELL}; find sum(a(k)/5^k, k, 1, oo)", "5/14"),
        (f"{DOUBLING}; find count({{n in integers : n >= 1 and a(n) < 1000}})", "9"),
        ("a(1) = 0; a(n + 1) = sqrt(20 + a(n)) for n >= 1; find limit(a(n), n)", "5"),
        (f"{ARITHMETIC}; a(30) = 1; a(700) = 68; find a(900)", "88"),
        (f"{ARITHMETIC}; a(40) = 1; find a(41)", "ambiguous"),
        (f"{ARITHMETIC}; a(1) = p; a(3) = q; find a(41) in terms of p, q", "-19*p + 20*q"),
        (f"{GEOMETRIC}; {TOTAL}; S(2) = 4; S(4) = 40; find S(6)", "364"),
        (f"{GEOMETRIC}; a(2) = 3; a(4) = 12; find values(a(5))", "{-24, 24}"),
        (f"{GEOMETRIC}; a(n) > 0 for n >= 1; a(2) = 5; a(4) = 45; find a(n) for n >= 1", "5*3**(n - 2)"),
        (f"{GEOMETRIC}; a(n) > 0 for n >= 1; a(1)*a(2)*a(3) = 2; a(7)*a(8)*a(9) = 6; find a(4)*a(5)*a(6)", "2*sqrt(3)"),
        (f"{ARITHMETIC} and n <= 10; a(1) = 5; a(2) - a(1) = 3; find count(n, n >= 1 and n <= 12 and a(n) > 20)", "6"),
        (f"{CYCLE}; find {LARGEST}", "4"),
        (f"a(n) = -cos(2*n*pi/3) for n >= 1; find {LARGEST}", "1/2"),
        (f"{SETTLING}; find count(n, n >= 1 and a(n) > 3)", "2"),
        (f"{SETTLING}; find sum(a(n)/2^n, n, 1, oo)", "47/6"),
        (f"{PELL}; find sum(mod(a(n), 3)/2^n, n, 1, oo)", "114/85"),
        ("find sum(mod(2^n, 12)/2^n, n, 1, oo)", "11/3"),
        ("x(1) = 2; x(2) = 3; x(n+2) = x(n+1)*x(n) + 1 for n >= 1; find mod(x(100), 1000003)", "945982"),
        ("a(n) + a(n + 1) = 3 for n >= 1; find sum(a(k), k, 1, 80)", "120"),
        ("a(n + 1) = 1/(1 - a(n)) for n >= 1; a(50) = 2; find a(1)", "1/2"),
        ("f(x)*f(x + 3) = 6 for x in integers; f(1) = 2; find f(100)", "3"),
        ("f(x)*f(x + 3) = 6 for x in reals; f(1) = 2; find f(100)", "3"),
        ("f(n + 1) = f(n) + 2*n for n in integers; f(0) = 1; find f(-40)", "1641"),
        ("f(x) + f(x - 1) = x for x in integers; f(20) = 3; find f(60)", "23"),
        (f"a(1) = 1; a(n) + S(n)*S(n - 1) = 0 for n >= 2; {TOTAL}; find S(n) for n >= 1", "1/n"),
        (
            f"a(n) > 0 for n >= 1; 2*S(n) = a(n) + 1/a(n) for n >= 1; {TOTAL}; find a(n) for n >= 1",
            "sqrt(n) - sqrt(n - 1)",
        ),
        ("p > 2; a(1) = 1; a(n + 1) = p*a(n) + 1 for n >= 1; find a(n) for n >= 1", "p**n/(p - 1) - 1/(p - 1)"),
        ("f(x) + 3*f(2 - x) = 8*x for x in reals; find f(5)", "-14"),
        ("f(x + y) = f(x)*y for (x, y) in tuples(reals, 2); f(1) = 1; find f(2)", "impossible"),
        ("show 3^n > n^2 + 2*n for n >= 2", "True"),
        ("show 2^n > n^2 for n >= 1", "impossible"),
        ("a(1) = 0; a(n + 1) = sqrt(2 + a(n)) for n >= 1; show a(n) < 2 for n >= 1", "True"),
        ("a(1) = 1; a(n + 1) = a(n)^2 + n for n >= 1; find mod(a(2024), 1000)", "979"),
        ("F(1) = 1; F(2) = 1; F(n) = F(n - 1) + F(n - 2) for n >= 3; find mod(F(10^18), 10^9 + 7)", "209783453"),
        ("find sum(floor(k/100), k, 1, 10^9)", "4999999510000000"),
        (
            "a(n) = floor(n/2) for n >= 1; find sum(a(k), k, 1, n) for n >= 1",
            "-floor(n/2 + 1/2)**2 + n*floor(n/2 + 1/2)",
        ),
        ("find sum(3*k - 1, k, 1, 10^6)", "1500000500000"),
        ("find sum((2*k + 1)/3^k, k, 0, oo)", "3"),
        ("find sum(3^k/factorial(k), k, 1, oo)", "-1 + exp(3)"),
        ("find product(1 - 9/k^2, k, 4, oo)", "1/20"),
        ("x in reals; sum(2*x^k, k, 1, oo) = 6; find x", "3/4"),
        ("find limit(sqrt(n^2 + 6*n) - n, n)", "3"),
        ("find sum(3^k, k, 0, oo)", "undefined"),
        ("find sum(k*binomial(n, k)^3, k, 0, n) for n >= 1", None),
    ],
)
def test_answers(text, answer):
    assert solved(text, 20 if answer else 1) == answer


def test_roots_without_radicals_each_take_one_power():
    found = proof("a(0) = 3; a(1) = 0; a(2) = 2; a(n + 3) = a(n + 1) + a(n) for n >= 0; find a(n) for n >= 0")
    assert [part.op for part in found.claim.args] == ["pow"] * 3


def test_the_step_of_an_induction_shows_its_inequality():
    found = proof("show 3^n > n^3 for n >= 4")
    assert written(found.move) == "induct n from 4"
    assert written(found.premises[-1].move).startswith("combine (3, 3^n > n^3)")


@pytest.mark.parametrize(
    ("text", "move", "claim", "parts", "is_sound"),
    [
        (f"{DOUBLING}; find a(n) for n >= 1", "induct n from 1 gives 3*2^(n - 1)", "3*2^(n - 1)", (), True),
        (f"{DOUBLING}; find a(n) for n >= 1", "induct n from 1 gives 2^n", "2^n", (), False),
        (f"{DOUBLING}; find a(n) for n >= 1", "induct n from 1 gives 3*n", "3*n", (), False),
        (f"{DOUBLING}; a(3) = 1; find a(n) for n >= 1", "induct n from 1 gives 3*2^n/2", "3*2^n/2", (), False),
        (
            f"{DOUBLING}; a(k) < 9 for k >= 1; find a(n) for n >= 1",
            "induct n from 1 gives 3*2^n/2",
            "3*2^n/2",
            (),
            False,
        ),
        ("show mod(n, 3) < 2 for n >= 0", "induct n from 0 modulo 3 directly", "True", (), False),
        (f"{DOUBLING}; find a(9)", "substitute a(n) = 3*2^n/2 for n in integers", "768", ("3*2^n/2", "768"), True),
        (f"{DOUBLING}; find a(9)", "substitute a(n) = n for n in integers", "9", ("3*2^n/2", "9"), False),
        (f"{DOUBLING}; a(2) = 1; find a(0)", "witness gives nothing", "undefined", (), False),
        ("x in reals; find 1/x in terms of x", "witness x = 0 gives nothing", "undefined", (), False),
    ],
)
def test_moves_on_sequences(text, move, claim, parts, is_sound):
    assert accepts(text, move, claim, parts) == is_sound


@pytest.mark.parametrize(
    ("givens", "sound", "corrupted"),
    [
        (CYCLE, "period a(100); 1; 3", "period a(100); 1; 4"),
        (PELL, "period mod(a(100), 7); 1; 6; 7", "period mod(a(100), 14); 1; 6; 7"),
        (PELL, "period mod(a(100), 7); 1; 6; 7", "period a(100); 1; 6; 7"),
        ("a(1) = 0; a(n + 1) = a(n) + floor(n/9) for n >= 1", None, "period a(100); 1; 1"),
        ("a(1) = 0; a(n + 1) = a(n) for n >= 1 and n <= 9", None, "period a(100); 1; 1"),
        ("a(1) = 0; a(n + 1) = a(n) + n for n >= 1", "period mod(a(99), 3); 1; 3; 3", "period mod(a(99), 3); 1; 2; 3"),
        ("", "telescoping sum(2*k + 1, k, 1, 50); k^2", "telescoping sum(2*k, k, 1, 50); k^2"),
        ("", None, "telescoping sum(1/(k*(k + 1)), k, -3, 5); -1/k"),
        ("", None, "telescoping sum(2*k + 1, k, 9, 2); k^2"),
        ("", "telescoping sum(1/2^k, k, 1, oo); -2/2^k; 0", "telescoping sum(1/2^k, k, 1, oo); -2/2^k; 1"),
        ("", "geometric-series sum(1/3^k, k, 0, oo); 1/3", "geometric-series sum(3^k, k, 0, oo); 3"),
        ("", "arithmetic-series sum(2*k, k, 1, 50)", "arithmetic-series sum(k^2, k, 1, 50)"),
        (
            "",
            "logarithmic-series sum(1/(k*2^k), k, 1, oo); 1; 1/2; 1",
            "logarithmic-series sum(1/k, k, 1, oo); 1; 1; 1",
        ),
        ("", "contraction limit(1/2^n, n); 0; 1/2; 1", "contraction limit(1/2^n, n); 1; 1/2; 1"),
        ("", "growth limit(2*n, n); 1; 1", "growth limit(-1/n, n); 0; 1"),
        ("", "no-more {n in integers : n^2 < 50}; 7", "no-more {n in integers : n^2 < 50}; 6"),
        ("", "endless {n in integers : n^2 > 50}; 8", "endless {n in integers : n^2 < 50}; 0"),
        ("a(n) = 2^n for n >= 0", "negative-root a(0); 2; -3", "negative-root a(0); -3; 2"),
        ("a(1) = 3; a(n + 1) = 3^a(n) for n >= 1", None, "tower mod(a(9), 100); a(1); 2"),
    ],
)
def test_a_corrupted_theorem_is_refused(givens, sound, corrupted):
    text = f"{givens}; find 1" if givens else "find 1"
    assert sound is None or holds(text, sound)
    assert not holds(text, corrupted)


def conclusion(text, name, args):
    return world_of(goal(text)).value(By(name, statements(args)).instance(goal(text)).conclusion.args[1])[0]


def test_periods_agree_with_iteration():
    rng = random.Random(5)
    for _ in range(8):
        p, q, c, m, far = (rng.randint(*ends) for ends in ((1, 4), (-3, 3), (0, 2), (2, 7), (200, 400)))
        terms = [1, 2]
        for n in range(1, far):
            terms.append(p * terms[-1] + q * terms[-2] + c * n)
        rule = f"a(1) = 1; a(2) = 2; a(n + 2) = {p}*a(n + 1) + ({q})*a(n) + {c}*n for n >= 1"
        assert solved(f"{rule}; find mod(a({far}), {m})") == str(terms[far - 1] % m)


def test_remainders_agree_with_exact_terms():
    rng = random.Random(8)
    for _ in range(40):
        p, q, c, d, square = *(rng.randint(-4, 4) for _ in range(3)), rng.randint(0, 1), rng.randint(0, 1)
        terms, last, m = [rng.randint(-9, 9), rng.randint(-9, 9)], rng.randint(0, 12), rng.randint(2, 500)
        for k in range(last):
            terms.append(p * terms[-1] ** (1 + square) + q * terms[-2] + c + d * k)
        step = f"({p})*w_1^{1 + square} + ({q})*w_0 + ({c})" + " + k" * d
        text = f"a(0) = {terms[0]}; a(1) = {terms[1]}; find 1"
        assert conclusion(text, "remainders", f"mod(a({last}), {m}); a(0); 2; {step}") == terms[last] % m


def test_towers_and_estimates_agree_with_exact_terms():
    rng = random.Random(6)
    for _ in range(40):
        b, first, m = rng.randint(2, 6), rng.randint(0, 4), rng.randint(1, 500)
        text = f"a(0) = {first}; a(n + 1) = {b}^a(n) for n >= 0; find 1"
        assert conclusion(text, "tower", f"mod(a(3), {m}); a(0); {b}") == pow(b, b**b**first, m)
    for c in range(1, 6):
        term = Fraction(2)
        for k in range(1, 10):
            term += Fraction(c * k, term)
        assert conclusion("a(1) = 2; find 1", "estimate", f"floor(a(10)); a(1); x + {c}*k/x") == math.floor(term)


@pytest.mark.parametrize(
    ("name", "total", "args"),
    [
        ("geometric-series", "sum(5*(-2/3)^k, k, 2, N)", "-2/3"),
        ("arithmetico-geometric-series", "sum((1 + 4*k)/3^k, k, 0, N)", "1; 4; 1/3"),
        ("exponential-series", "sum(2*3^k/factorial(k), k, 2, N)", "2; 3; 2"),
        ("logarithmic-series", "sum(3/(k*2^k), k, 3, N)", "3; 1/2; 3"),
    ],
)
def test_a_known_series_is_near_its_partial_sums(name, total, args):
    whole = By(name, statements(f"{total.replace('N', 'oo')}; {args}")).instance(goal("find 1")).conclusion.args[1]
    gap = substitute(parse(f"abs(w - {total.replace('N', '80')}) < 1/10^9"), {"w": whole})
    assert world_of(goal("show True")).truth(gap).yes is True


def test_sums_and_factorials_with_an_unknown_end_keep_their_values():
    world = world_of(goal("n in integers; n >= 1; show True"))
    for text, is_true in [
        ("sum(1/k, k, 1, n + 2) = sum(1/j, j, 1, n) + 1/(n + 1) + 1/(n + 2)", True),
        ("product(k + 1, k, 1, n + 1) = (n + 2)*product(k + 1, k, 1, n)", True),
        ("factorial(n + 1) = (n + 1)*n*factorial(n - 1)", True),
        ("sum(k, k, 5, n + 1) = sum(k, k, 5, n) + n + 1", False),
        ("defined(sum(1/(k - 4), k, 1, n))", False),
        ("defined(factorial(n - 2))", False),
    ]:
        assert (world.truth(parse(text)).yes is True) == is_true, text


def test_limits_agree_with_a_far_term():
    rng, world = random.Random(7), world_of(goal("show True"))
    pieces = ["n", "n^2", "1", "2^n", "n*2^n", "3^n", "(-2)^n", "(-1)^n", "factorial(n)", "sqrt(n^4 + n)", "1/n"]
    decided = 0
    for _ in range(60):
        top, bottom = (" + ".join(f"({rng.choice([-2, 1, 3])})*{p}" for p in rng.sample(pieces, 2)) for _ in "ab")
        term = f"({top})/({bottom})"
        try:
            end = world.value(parse(f"limit({term}, n)"))[0]
        except CalculatorError:
            continue
        for n in (2000, 2001) if end is not None else ():
            near = {"oo": "t > 100", "-oo": "t < -100"}.get(end, f"abs(t - ({end})) < 1/50")
            assert world.truth(substitute(parse(near), {"t": substitute(parse(term), {"n": number(n)})})).yes is True
            decided += 1
    assert decided > 60
