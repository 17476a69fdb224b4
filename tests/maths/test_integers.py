import itertools
import math
from random import Random

import pytest

from got_tasks.maths.kernel.check import needed
from got_tasks.maths.kernel.goals import parse_goal
from got_tasks.maths.kernel.moves.evaluate import outcome
from got_tasks.maths.kernel.theorems.integers import fundamental_solution
from got_tasks.maths.kernel.world import world_of
from got_tools.errors import CalculatorError
from support.maths import accepts, goal, proof, solved

TERMS = {
    "x": lambda x, y: x,
    "y": lambda x, y: y,
    "x*y": lambda x, y: x * y,
    "x^2": lambda x, y: x * x,
    "y^2": lambda x, y: y * y,
    "x^3": lambda x, y: x**3,
    "abs(x - y)": lambda x, y: abs(x - y),
    "floor(y/3)": lambda x, y: y // 3,
    "mod(x, 4)": lambda x, y: x % 4,
    "gcd(x, y)": math.gcd,
    "lcm(x, 6)": lambda x, y: math.lcm(x, 6),
    "2^abs(y)": lambda x, y: 2 ** abs(y),
    "factorial(abs(x))": lambda x, y: math.factorial(abs(x)),
}
RELATIONS = {"=": int.__eq__, "<": int.__lt__, ">=": int.__ge__}


def condition(random):
    terms = [(random.choice([-3, -1, 1, 2, 5]), text) for text in random.sample(sorted(TERMS), random.randint(1, 3))]
    op, point = random.choice(sorted(RELATIONS)), (random.randint(-6, 6), random.randint(-6, 6))

    def total(x, y):
        return sum(c * TERMS[text](x, y) for c, text in terms)

    text = " + ".join(f"({c})*{text}" for c, text in terms)
    return f"{text} {op} {total(*point)}", lambda x, y: RELATIONS[op](total(x, y), total(*point))


@pytest.mark.parametrize("seed", range(40))
def test_ranges_lose_no_solution(seed):
    random = Random(seed)
    (first, one), (second, other) = condition(random), condition(random)
    pairs = {(x, y) for x in range(-56, 57) for y in range(-56, 57) if one(x, y) and other(x, y)}
    boxed = f"x in between(-56, 56); y in between(-56, 56); {first}; {second}; find values((x, y))"
    assert outcome(goal(boxed)) == pairs
    bounds = world_of(goal(f"x in integers; y in integers; {first}; {second}; find x")).bounds
    assert all(bounds.span("x").holds(x) and bounds.span("y").holds(y) for x, y in pairs)


@pytest.mark.parametrize("seed", range(20))
def test_long_remainders_agree_with_the_written_number(seed):
    a, b, n, m = (Random(seed * 4 + k).randint(2, 90) for k in range(4))
    value = -(a ** (100 + n)) * b**n + math.factorial(n) + sum(k**k for k in range(1, b + 1))
    text = f"-{a}^(100 + {n})*{b}^{n} + factorial({n}) + sum(k^k, k, 1, {b})"
    assert outcome(goal(f"find mod({text}, {m})")) == value % m
    assert outcome(goal(f"find mod({a}^7^130000, {m})")) == pow(a, 7**130000, m)


@pytest.mark.parametrize("seed", range(25))
def test_one_period_decides_a_statement_for_all_integers(seed):
    a, b, c, m = (Random(seed * 4 + k).randint(2, 12) for k in range(4))
    exists = any((a**n + b * n * n + n // c) % m == 1 and n % 6 == 3 for n in range(1, 3000))
    text = f"show any(n > 0 and mod({a}^n + {b}*n^2 + floor(n/{c}), {m}) = 1 and mod(n, 6) = 3, n in integers)"
    try:
        assert (outcome(goal(text)).text == "True") == exists
    except CalculatorError:
        assert not exists


def test_an_undefined_member_is_no_proof_for_all():
    assert solved("show all(mod(n, 2) = 1 or 1/mod(n, 4) > 0, n in integers)", 2) != "True"


def test_the_fundamental_solution_is_the_least():
    for d in (d for d in range(2, 29) if math.isqrt(d) ** 2 != d):
        least = next(y for y in itertools.count(1) if math.isqrt(d * y * y + 1) ** 2 == d * y * y + 1)
        assert fundamental_solution(d)[1] == least


@pytest.mark.parametrize(
    ("text", "answer", "technique"),
    [
        ("find mod(3^1001, 80)", "3", "Congruences of powers"),
        ("find mod(7^5^6^7, 1009)", str(pow(7, pow(5, 6**7, 1008), 1009)), "Euler's theorem"),
        ("n in integers; n >= 0; show divides(8, 9^n - 1)", "True", "Congruences of powers"),
        ("n in integers; show divides(42, n^7 - n)", "True", "Cases on the remainders"),
        ("a in integers; mod(a, 7) = 3; find mod(a^2 + 1, 7)", "3", "Working with remainders"),
        ("n in between(1, 70); mod(n, 8) = 3; mod(n, 9) = 5; find n", "59", "The Chinese remainder theorem"),
        ("find count(divisors(720))", "30", "The prime factorisation"),
        ("find sum(divisors(28))", "56", "The prime factorisation"),
        ("n in integers; find gcd(5*n + 3, 3*n + 2)", "1", "Euclid's algorithm"),
        ("(x, y) in tuples(integers, 2); x*y + 2*x + 3*y = 4; find count(values(x))", "8", "Pairs of factors"),
        ("(x, y) in tuples(integers, 2); x^2 - y^2 = 45; find count(values((x, y)))", "12", "Pairs of factors"),
        ("n in integers; divides(n - 1, n^2 + 2); find values(n)", "{-2, 0, 2, 4}", "Dividing out"),
        ("y in integers; y > 0; square(109*y^2 + 1); find least(values(y))", "15140424455100", "Pell's equation"),
        ("(x, y) in tuples(integers, 2); x^2 = 4*y + 3; find x", "impossible", "Remainders modulo 4"),
        ("(a, b) in tuples(integers, 2); a + sqrt(b) = (1 + sqrt(3))^2; find a + b", "16", "Matching the surds"),
        ("(a, b) in tuples(integers, 2); b > 0; gcd(a, b) = 1; a/b = 0.35; find a + b", "27", "Lowest terms"),
        ("(a, b) in tuples(integers, 2); a*pi + b*sqrt(2) = 3*pi + sqrt(8); find a*b", "6", "Comparing like terms"),
        ("n in integers; (n - 1)^(n + 4) = 1; find values(n)", "{-4, 0, 2}", "Powers that are 1"),
        ("(a, n) in tuples(integers, 2); a > 1; n > 1; a^n = 81; find values(a)", "{3, 9}", "A perfect power"),
        ("find count(subsets(between(1, 9), 3))", "84", "Choosing without order"),
        ("find count({n in between(1, 60) : divides(4, n) or divides(6, n)})", "20", "Inclusion and exclusion"),
        ("find count({n in between(1, 60) : not square(n)})", "53", "Counting the complement"),
        ("find count({(a, b) in tuples(integers, 2) : a > 1 and b > 1 and a + b = 9})", "6", "Stars and bars"),
    ],
)
def test_techniques(text, answer, technique):
    def techniques(found):
        return {found.technique}.union(*map(techniques, found.premises))

    assert solved(text) == answer
    assert technique in techniques(proof(text))


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("find mod(3^1001, 80)", "by powers mod(3^1001, 80); 3; 3; 1"),
        ("n in integers; show divides(8, 9^n - 1)", "by powers divides(8, 9^n - 1); 9; 1; 1"),
        ("a in between(0, 3); a*pi = 2*pi; find a", "by like-terms a*pi = 2*pi; a = 3"),
        ("(a, b) in tuples(reals, 2); a + b*pi = 0; find a", "by like-terms a + b*pi = 0; a = 0"),
        ("a in between(1, 3); find a", "by unit-power a; 2"),
        ("a in between(2, 3); find a", "by perfect-power a; 2; 4"),
        ("find mod(2^50, 12)", "by euler 2; 50; 12; 4"),
        ("find mod(5^50, 12)", "by euler 5; 50; 12; 3"),
        ("find count(divisors(720))", "by divisors count(divisors(720)); 2^4*45"),
        ("find count(divisors(12))", "by divisors count(divisors(12)); 2*2*3"),
        ("find count(divisors(12))", "by divisors count(divisors(12)); 2*3"),
        ("n in between(1, 70); mod(n, 8) = 3; mod(n, 9) = 5; find n", "by chinese-remainder n; 8; 9; 11"),
        ("n in between(1, 9); find gcd(2*n, 2)", "by euclid 2*n; 2; n; 1"),
        ("n in integers; n > 0; show n < 5 or divides(5, n)", "by residues n"),
        ("n in integers; n >= 0; show mod(2^n, 8) != 0", "by residues n"),
        ("n in integers; n > 0; 3*n < 20; show n <= 5", "by sizes"),
        ("y in integers; y >= 0; square(2*y^2 + 1); show y >= 2", "by pell 2; y"),
        ("a in between(0, 3); a + sqrt(1) = 1 + sqrt(4); find a", "by surds a; 1; 1; 1; 1; 4"),
        ("(a, b) in tuples(between(1, 9), 2); a/b = 1/2; find a", "by lowest-terms a; b; 1; 2"),
        ("find count(subsets(between(1, 9), 3))", "by combinations between(1, 9); 8; 3"),
        ("find count({n in between(0, 5) : not 1/n > 1})", "by complement count({n in between(0, 5) : not 1/n > 1})"),
        (
            "find 1",
            "by stars-and-bars count({(a, b) in tuples(between(0, 6), 2) : a + b = 9}); 9; 0",
        ),
    ],
)
def test_a_corrupted_theorem_is_refused_or_has_a_false_premise(text, move):
    try:
        premises = needed(goal(text).text, move)
    except CalculatorError:
        assert not accepts(text, move, "True")
        return
    assert any(solved(premise, 1) != "True" for premise in premises if parse_goal(premise).verb == "show")


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("all(at(t, i) != i, i in between(1, 6))", lambda t: all(x != i for i, x in enumerate(t, 1))),
        ("not any(at(t, i) + 1 = at(t, i + 1), i in between(1, 5))", lambda t: 1 not in map(int.__sub__, t[1:], t)),
        ("at(t, 1) < at(t, 2) and at(t, at(t, 3)) = 2", lambda t: t[0] < t[1] and t[2] and t[t[2] - 1] == 2),
        ("divides(at(t, 1), sum(t))", lambda t: sum(t) % t[0] == 0 if t[0] else not sum(t)),
        ("mod(at(t, 2), at(t, 1)) != 1", lambda t: t[0] and t[1] % t[0] != 1),
        ("count({x in members(t) : x > 1}) = 2 or t = reversed(t)", lambda t: len({*t} - {0, 1}) == 2 or t == t[::-1]),
        ("count(members(t)) = 3 and occurrences(0, t) > 1", lambda t: len(set(t)) == 3 and t.count(0) > 1),
        ("digitsum(product(t)) = sum(x^2, x in t) - 3", lambda t: _digits(math.prod(t)) == sum(x * x for x in t) - 3),
    ],
)
def test_tuples_agree_with_a_comprehension(text, holds):
    spaces = {
        "tuples(between(0, 2), 6)": itertools.product(range(3), repeat=6),
        "permutations(between(0, 5))": itertools.permutations(range(6)),
        "permutations((0, 0, 1, 2, 2, 3))": set(itertools.permutations((0, 0, 1, 2, 2, 3))),
    }
    for space, tuples in spaces.items():
        assert outcome(goal(f"find count({{t in {space} : {text}}})")) == sum(bool(holds(t)) for t in tuples)


def _digits(n):
    return sum(map(int, str(n)))
