"""Each theorem, tried on numbers: wherever its hypotheses are true, so is its conclusion."""

import random
from contextlib import suppress

import pytest

from got_tasks.maths.kernel.check import parse_move
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.evaluate import outcome
from got_tasks.maths.kernel.syntax import TRUE
from got_tasks.maths.kernel.theorems import THEOREMS
from got_tasks.maths.kernel.world import world_of
from got_tools.errors import CalculatorError, Undecided
from got_tools.notation import Node, parse
from support.maths import goal

NOTHING_GIVEN = goal("show True")
ODD_VALUES = ["-3", "-2", "-1", "0", "1", "2", "3", "4", "6", "1/2", "-3/2", "sqrt(2)", "I", "1/0", "2*pi", "oo"]
ODD_SETS = ["{}", "{5}", "(1, 1, 2)", "(3, 1, 2)", "between(1, 4)"]

#: Arguments that meet the hypotheses. Changing one or two of them tries each hypothesis for being needed.
EXAMPLES = {
    "arccotangents": ["1; 2", "0; 1"],
    "arctangents": ["1/2; 1/3", "1; 0", "-1; -1"],
    "arrangements": ["{1, 2, 3}; 3; 2"],
    "chinese-remainder": ["14; 4; 6; 2", "1; 2; 3; 1"],
    "combinations": ["{1, 2, 3}; 3; 2"],
    "complex-quadratic": ["1; 0; 1; I", "-1; 2; -2; 1 + I"],
    "congruent": ["4; 4; 3"],
    "dividing": ["2; 3; 2; 4; 4", "2; 1; 1; 0; 1"],
    "equal-logarithms": ["2; 2"],
    "equal-powers": ["2; 3; 3"],
    "euclid": ["14; 4; 3; 2", "4; 0; 1; 4"],
    "euler": ["3; 7; 4; 2", "1; 4; 6; 2"],
    "factor-pairs": ["2; 3; 6", "0; 2; 0"],
    "half-angle": ["pi/3", "-pi", "pi"],
    "lowest-terms": ["2; 3; 2; 3", "0; 1; 0; 1"],
    "monotonicity": ["2; 1; 3"],
    "natural-power": ["2; 3"],
    "near-square": ["4; 1; 3; -5; 3", "1; 2; 1; 3; 2"],
    "niven": ["1/2; 4", "2; 1"],
    "multiplicity": ["2; 3; 8", "6; 2; 72"],
    "perfect-power": ["2; 3; 8", "3; 1; 3"],
    "prime-product": ["1; 3; 3", "2; -1; 2"],
    "product-rule": ["{1, 2, 3}; 3; 2"],
    "quadratic": ["1; -3; 2; 1", "1; 1; 0; 0"],
    "quotient": ["6; 3", "0; 2"],
    "surds": ["1; 1; 8; 1; 2; 2", "0; 1; 2; 0; 1; 2"],
    "triangle": ["1 + I; -2"],
    "unit-power": ["-1; 2", "3; 0", "1; -3", "1; sqrt(2)"],
}


def trials(name):
    draw = random.Random(name)
    for example in EXAMPLES[name]:
        args = example.split("; ")
        yield args
        choices = [ODD_SETS if arg.startswith("{") else ODD_VALUES for arg in args]
        for place, values in enumerate(choices):
            yield from ([*args[:place], value, *args[place + 1 :]] for value in values)
        for _ in range(60):
            yield [draw.choice(values) if draw.random() < 0.5 else a for a, values in zip(args, choices, strict=True)]


def is_true(statement):
    """None where two transcendental numbers agree in every digit that is looked at."""
    try:
        return world_of(NOTHING_GIVEN).truth(statement).yes is True
    except Undecided:
        return None


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_conclusion_holds_wherever_the_hypotheses_do(name):
    met = 0
    for args in trials(name):
        hypotheses, conclusion = THEOREMS[name].instance(NOTHING_GIVEN, *map(parse, args))
        if all(map(is_true, hypotheses)):
            assert "oo" not in args
            holds = is_true(conclusion)
            assert holds is not False, args
            met += bool(holds)
    assert met >= len(EXAMPLES[name])


X, N = "x in reals; show True", "n in integers; show"
HALVES = "a(1) = 8; a(n + 1) = a(n)/2 + 1 for n >= 1; show True"
SQUARES = "a(1) = 2; a(n + 1) = a(n)^2 + 1 for n >= 1; show True"
FLIPS = "a(1) = 7; a(2) = 3; a(n + 1) = 1 - a(n) for n >= 2; show True"
TOWER = "a(1) = 0; a(n + 1) = 3^a(n) for n >= 1; show True"
SWINGS = "a(0) = 1; a(1) = 2; a(n + 2) = 6*a(n) - a(n + 1) for n >= 0; show True"
CREEPS = "a(1) = 1/2; a(n + 1) = a(n) - a(n)^2 for n >= 1; show True"
CLIMBS = "a(1) = 1; a(n + 1) = a(n) + 1/a(n) for n >= 1; show True"
PEAK = "least({k in integers : k >= 1 and count({n in integers : n >= 1 and n/2^n > k/2^k}) = 0})"
RULE = "f(t) = 1/t for t in reals and t < 5"
CUBIC = "2*t^3 - 3*t^2 + t + 8"
TRIPLES = "count({(x, y, z) in tuples(integers, 3) : x + y + z = 7 and x >= 1 and y >= 1 and z >= 1})"
TURN = "matrix((1, 1), (0, 1))"

#: For each theorem whose instance is built: a goal, arguments that meet the hypotheses, the value that it then gives
#: (or None, if its conclusion can be run through), and corruptions `old -> new` of the arguments or the goal.
BUILT = {
    "am-gm": ("x in reals; x > 0; show True", "x; 4/x", None, ["4/x -> -4/x", "4/x -> oo", "x > 0 -> x < 0"]),
    "cauchy-schwarz": (X, "(x, 1); (2, 3)", None, ["(x, 1) -> (x, I)", "(2, 3) -> (2, 3, 4)"]),
    "members": (X, "{1, 2}; {t in between(0, 2) : t > 0}", None, ["t > 0 -> t >= 0", "{1, 2} -> (1, 2)"]),
    "vieta-sum": (X, f"{CUBIC}; t; 3", "3/2", ["t; 3 -> t; 2", "t; 3 -> t; 4", "2*t^3 -> x*t^3"]),
    "vieta-product": (X, f"{CUBIC}; t; 3", "-4", ["t; 3 -> t; 2", "t; 3 -> t; 0"]),
    "simple": (X, "{t in between(0, 3) : t^2 = t}", None, ["t^2 = t -> t^3 = t^2", "between(0, 3) -> roots(u^2, u)"]),
    "symmetric": (X, f"sum(1/r, r in roots({CUBIC}, t)); -1/8", "-1/8", ["-1/8 -> 1/8", "+ 8 -> + 0", "1/r -> re(r)"]),
    "inclusion-exclusion": (X, "count({k in between(1, 9) : k < 4 or prime(k)})", "5", ["between(1, 9) -> integers"]),
    "complement": (X, "count({k in between(1, 9) : not 1/k < 1/2})", "2", ["(1, 9) -> (0, 9)", "not 1/k -> 1/k"]),
    "stars-and-bars": (X, f"{TRIPLES}; 7; 1", "15", ["; 7; -> ; 6;", "7; 1 -> 7; 0", "z >= 1 -> z >= 2"]),
    "contradiction": (f"{N} n^2 >= n", "", None, ["n^2 >= n -> n^2 > n", "n^2 >= n -> 1/n^2 > 0"]),
    "parts": (f"{N} n^2 >= n and n < n + 1", "", None, [">= -> >", "n + 1 -> 2*n"]),
    "generalising": (f"{N} all(n >= 1, n in between(1, 3))", "", None, ["n >= 1 -> n >= 2", "all( -> any("]),
    "instance": (f"{RULE}; show True", f"{RULE}; 2", None, ["; 2 -> ; 0", "; 2 -> ; 5", "; 2 -> ; 2; 3"]),
    "instances": (f"{RULE}; show True", "0; 2", None, []),
    "sizes": ("n in integers; n^2 < 17; show n <= 4", "", None, ["<= 4 -> <= 3", "<= 4 -> < 4"]),
    "like-terms": (
        "p in rationals; q in rationals; p + q*sqrt(2) = 1 + sqrt(8); show True",
        "p + q*sqrt(2) = 1 + sqrt(8); p = 1; q = 2",
        None,
        ["q = 2 -> q = 1", "q in rationals -> q in reals"],
    ),
    "residues": (f"{N} divides(6, n^3 - n)", "n", None, ["6, -> 12,", "n^3 -> 2^n", "integers -> reals"]),
    "powers": (X, "mod(3^23, 7); 3; 3; 6", "5", ["3; 6 -> 3; 1", "3; 3; -> 3; 2;", "3^23 -> 3^23/2"]),
    "divisors": (X, "sum(divisors(12)); 2^2*3", "28", ["2^2*3 -> 4*3", "2^2*3 -> 2*2*3", "2^2*3 -> 2*3"]),
    "pell": (X, "7; 3", None, ["7; 3 -> 7; 2", "7; 3 -> 7; 0", "7; 3 -> 4; 1"]),
    "telescoping": (
        X,
        "sum(1/(k*(k + 1)), k, 1, oo); -1/k; 0",
        "1",
        ["; -1/k -> ; 1/k", "; 0 -> ; 1", "1, oo -> 0, oo"],
    ),
    "geometric-series": (
        X,
        "sum(3/2^k, k, 1, oo); 1/2",
        "3",
        ["1/2 -> 1/3", "3/2^k, k, 1, oo); 1/2 -> 2^k, k, 1, oo); 2"],
    ),
    "arithmetic-series": (X, "sum(2*k + 1, k, 1, 5)", "35", ["2*k -> k^2", "1, 5 -> 7, 5", "1, 5 -> 1, 9/2"]),
    "convergence": (X, "sum(1/3^k, k, 0, oo); 1/3", None, ["; 1/3 -> ; 3", "1/3^k -> 0", "oo -> 4"]),
    "binomial-theorem": (
        X,
        "sum(binomial(3, k)*2^k*5^(3 - k), k, 0, 3); 1; 3; 2; 5",
        "343",
        [
            "0, 3) -> 0, 2)",
            "; 2; 5 -> ; 5; 2",
            f"2^k*5^(3 - k), k, 0, 3); 1; 3; 2; 5 -> {TURN}^k, k, 0, 3); 1; 3; {TURN}; 1",
        ],
    ),
    "arithmetico-geometric-series": (X, "sum(k/2^k, k, 0, oo); 0; 1; 1/2", "2", ["; 0; -> ; 1;", "0, oo -> 1, oo"]),
    "exponential-series": (X, "sum(2^k/factorial(k), k, 1, oo); 1; 2; 1", "exp(2) - 1", ["2; 1 -> 2; 0", "oo -> 9"]),
    "logarithmic-series": (
        X,
        "sum((-1)^k/k, k, 1, oo); 1; -1; 1",
        "-log(2)",
        ["(-1)^k/k, k, 1, oo); 1; -1 -> 1/k, k, 1, oo); 1; 1"],
    ),
    "same-terms": (HALVES, "limit(a(n), n); 2 + 12/2^n; 2; 1", "2", ["12/ -> 6/", "; 2; 1 -> ; 3; 1"]),
    "contraction": (HALVES, "limit(a(n), n); 2; 1/2; 1", "2", ["; 2; -> ; 1;", "1/2 -> 1/3", "1/2 -> 1"]),
    "growth": (SQUARES, "limit(a(n), n); 3; 1", "oo", ["; 3; -> ; 4;", "; 3; -> ; 0;"]),
    "slow-approach": (CREEPS, "limit(a(n), n); 0; 1; 1", "0", ["; 0; -> ; -1;", "0; 1; -> 0; 0;", "0; 1; -> 0; 3;"]),
    "slow-growth": (CLIMBS, "limit(a(n), n); 1; 1", "oo", ["n); 1; -> n); 0;", "n); 1; -> n); 2;", "= 1; -> = -1;"]),
    "geometric-blocks": (
        X,
        "sum(mod(k, 3)/2^k, k, 1, oo); 3; 1/8",
        "8/7",
        ["; 3; 1/8 -> ; 2; 1/4", "; 3; 1/8 -> ; 0; 1", "/2^k, k, 1, oo); 3; 1/8 -> *2^k, k, 1, oo); 3; 8"],
    ),
    "arithmetico-geometric-blocks": (
        X,
        "sum(floor(k/2)/2^k, k, 1, oo); 2; 1/4",
        "2/3",
        ["1/4 -> 1/2", "(k/2) -> (k/3)", "/2^k, k, 1, oo); 2; 1/4 -> *2^k, k, 1, oo); 2; 4"],
    ),
    "divergence": (
        X,
        "product(1 + 1/k, k, 1, oo); k",
        "",
        [
            "; k -> ; k^2",
            "1 + 1/k, k, 1, oo); k -> 1, k, 1, oo); 1",
            "product(1 + 1/k, k, 1, oo); k -> sum(1/k^2, k, 1, oo)",
        ],
    ),
    "lasting-terms": (
        X,
        "sum(mod(k, 2), k, 0, oo); 2; 1",
        "",
        ["2; 1 -> 2; 0", "2; 1 -> 2; -1", "; 2; -> ; 0;", "; 2; -> ; 1;", "mod(k, 2) -> 1/2^k"],
    ),
    "oscillation": (X, "limit((-1)^k, k); 2; 1", "", ["; 2; -> ; 0;", "; 2; -> ; 1;", "(-1)^k -> 1^k", "^k -> ^k/k"]),
    "average": (X, "limit(floor(k/2)/k, k); 2; 1; 1", "1/2", ["2; 1; -> 2; 2;", "2; 1; -> 0; 0;", "2; 1; -> 1; 1;"]),
    "whole-terms": (
        "a(0) = 1; a(1) = 2; a(k + 2) = 6*a(k) - a(k + 1) for k >= 0; n in integers; n >= 0; show True",
        "a(n); n; 0; 1; -1; 6; 0",
        None,
        [
            "6; 0 -> 6; 1",
            "= 2; -> = 1/2;",
            "n; 0; -> n; 1;",
            "1; -1; 6; 0 -> 0; 1; 0; 0",
        ],
    ),
    "unbeaten": (X, f"{PEAK}; 1", "1", ["; 1 -> ; 2", "; 1 -> ; 3", "; 1 -> ; 0", "= 0 -> = 1", "n >= 1 -> n >= 2"]),
    "crossing": (
        CLIMBS,
        "least({n in integers : n >= 1 and a(n) > 3}); x + 1/x",
        "5",
        ["x + 1/x -> x + 1", "> 3 -> > 2", "> 3 -> > n", "> 3 -> = 3", "least -> greatest"],
    ),
    "negative-root": (SWINGS, "a(0); 2; -3", None, ["2; -3 -> -3; 2", "2; -3 -> 1; -3", "a(1) = 2 -> a(1) = 9"]),
    "no-more": (X, "{k in integers : k^2 < 10}; 3", "between(-3, 3)", ["; 3 -> ; 2", "integers -> reals"]),
    "endless": (X, "{k in integers : k^2 > 10}; 4", "oo", ["; 4 -> ; 3", "k^2 > -> k^2 <"]),
    "period": (
        FLIPS,
        "sum(a(k), k, 1, 100); 2; 2",
        "59",
        ["; 2; 2 -> ; 1; 2", "; 2; 2 -> ; 2; 3", "1 - a(n) -> n - a(n)"],
    ),
    "arithmetic-blocks": (
        X,
        "sum(floor(k/3), k, 2, 12); 3; 1; 3; 2",
        "22",
        ["; 3; 1; -> ; 3; 2;", "; 3; 2 -> ; 3; 1", "; 3; 2 -> ; 4; -1", "floor(k/3) -> floor(k^2/3)"],
    ),
    "remainders": (
        "a(1) = 1; a(n + 1) = a(n)^2 + n for n >= 1; show True",
        "mod(a(5), 100); a(1); 1; w_0^2 + k",
        "25",
        ["+ k -> + 1", "; 1; -> ; 2;", "= 1; -> = 1/2;", "w_0^2 -> abs(w_0)^2", "w_0^2 -> w_0^3/w_0", "100) -> 0)"],
    ),
    "tower": (TOWER, "mod(a(9), 100); a(1); 3", "87", ["; 3 -> ; 2", "; a(1) -> ; a(10)", "3^a(n) -> 3*a(n)"]),
    "estimate": (HALVES, "floor(a(3)); a(1); x/2 + 1", "3", ["x/2 + 1 -> x/2", "floor(a(3)) -> a(3)"]),
}
WINDOW = "between(-1, 4)"


def holds_nearby(at, statement):
    """Whether it is true wherever the unknowns are small integers."""
    shown = statement if isinstance(statement, Goal) else at.showing(statement)
    near = shown.assuming(*(parse(f"{text} in {WINDOW}") for text in shown.names))
    return outcome(near) == TRUE


def instance_of(name, text, args):
    at = goal(text)
    return at, parse_move(f"by {name} {args}").instance(at)


def test_every_theorem_is_tried():
    assert {*EXAMPLES, *BUILT} == set(THEOREMS)


@pytest.mark.parametrize("name", BUILT)
def test_a_built_instance_is_true(name):
    text, args, value, _ = BUILT[name]
    at, (hypotheses, conclusion) = instance_of(name, text, args)
    assert all(holds_nearby(at, each) for each in hypotheses[: 1 if name == "convergence" else None])  # Not the series.
    if value != "":  # That a series diverges cannot be run through.
        assert holds_nearby(at, Node("=", (conclusion.args[1], parse(value))) if value else conclusion)


@pytest.mark.parametrize(("name", "change"), [(name, change) for name, row in BUILT.items() for change in row[3]])
def test_a_corrupted_instance_is_refused_or_has_a_hypothesis_that_fails(name, change):
    old, new = change.split(" -> ")
    text, args = "|".join(BUILT[name][:2]).replace(old, new).split("|")
    assert (text, args) != BUILT[name][:2]
    with suppress(CalculatorError):
        at, (hypotheses, _) = instance_of(name, text, args)
        assert not all(holds_nearby(at, each) for each in hypotheses)
