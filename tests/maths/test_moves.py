"""Each move passes a true step, and no step whose arguments or claim are corrupted."""

from typing import NamedTuple

import pytest

from got_tasks.maths.kernel.check import MOVES, check, needed
from got_tasks.maths.kernel.claims import claim_text
from got_tasks.maths.kernel.goals import parse_goal
from got_tasks.maths.rules.planning import Planner
from got_tools.errors import CalculatorError
from support.maths import accepts, goal

X, XY, N = "x in reals", "x in reals; y in reals", "n in integers"
DOUBLING = "a(1) = 3; a(n + 1) = 2*a(n) for n >= 1; find a(n) for n >= 1"


class Row(NamedTuple):
    goal: str
    move: str
    claim: str
    wrong_moves: tuple[str, ...]
    wrong_claims: tuple[str, ...]


ROWS = [
    Row("find 7^3 - 5*21", "evaluate", "238", ("evaluate 238",), ("239", "undefined", "impossible", "True")),
    Row("find 1/(1/(3 - 3))", "evaluate", "undefined", (), ("0", "impossible")),
    Row("n in between(-3, 3); n^2 = 4; find n", "evaluate", "ambiguous", (), ("2", "-2", "impossible")),
    Row(f"{X}; x > 3; show x^2 > 9", "rewrite", "True", (), ("impossible", "9")),
    Row(
        f"{X}; simplify (x + 2)^2 - 4*x",
        "rewrite (x + 2)^2 - 4*x = x^2 + 4*x + 4 - 4*x = x^2 + 4",
        "x^2 + 4",
        ("rewrite (x + 2)^2 - 4*x = x^2 + 2*x + 4 - 4*x = x^2 + 4", "rewrite (x + 2)^2 - 4*x = x^3/x + 4 = x^2 + 4"),
        ("x^2 + 2", "4"),
    ),
    Row(
        f"{X}; x^2 = 5*x; find values(x)",
        "rewrite x^2 = 5*x to x = 0 or x = 5",
        "{0, 5}",
        ("rewrite x^2 = 5*x to x = 5", "rewrite x^2 = 5*x to x*(x - 5)*(x - 1) = 0", "rewrite x^2 = 5*x iff x = 5"),
        ("{5}", "{0, 1, 5}"),
    ),
    Row(
        f"{XY}; y = 2*x + 1; x + y = 10; find x*y",
        "substitute y = 2*x + 1",
        "21",
        ("substitute y = 2*x", "substitute y = y + 1"),
        ("20", "200/9", "ambiguous"),
    ),
    Row(
        f"{X}; x^2 = 16; x > 0; find values(x)",
        "substitute x = 2*t where t in reals",
        "{4}",
        ("substitute x = 2*t where t in reals; t > 3", "substitute x = -t^2 where t in reals"),
        ("{2}", "{}"),
    ),
    Row(
        f"{X}; abs(x - 1) = 3; find values(x)",
        "cases x >= 1; x < 1",
        "{-2, 4}",
        ("cases x >= 1", "cases x > 4; x < 4", "cases x >= 1; y < 1"),
        ("{4}", "{-2}", "{-2, 1, 4}"),
    ),
    Row(
        f"{N}; n^2 + n <= 6; find count(values(n))",
        "candidates n >= -3; n <= 2",
        "6",
        ("candidates n >= 0; n <= 2", "candidates False"),
        ("3", "0", "7"),
    ),
    Row(
        f"{XY}; x + y = 6; show x*y <= 9",
        "combine (1/4, (x - y)^2 >= 0); (-(x + y + 6)/4, x + y = 6)",
        "True",
        (
            "combine (1/2, (x - y)^2 >= 0); (-(x + y + 6)/4, x + y = 6)",
            "combine (1/4, (x - y)^2 >= 0); (-(x + y + 5)/4, x + y = 5)",
            "combine (1, x*y <= 8)",
            "combine (-1, x*y >= 9)",
        ),
        ("impossible",),
    ),
    Row(
        f"{X}; find least(values(x^2 - 4*x + 7))",
        "witness x = 2 gives 3",
        "3",
        ("witness x = 1 gives 4", "witness x = 2 gives 2", "witness x = 1 gives 3", "witness x = 2 + I gives 2"),
        ("2", "4", "undefined"),
    ),
    Row(
        f"{X}; x > 0; show x^2 >= x",
        "witness x = 1/2",
        "impossible",
        ("witness x = 2", "witness x = 0", "witness x = 1"),
        ("True",),
    ),
    Row(
        f"{X}; x^2 = 9; find x",
        "witness x = 3 versus x = -3",
        "ambiguous",
        ("witness x = 3 versus x = 3", "witness x = 3 versus x = 2", "witness x = 3 gives 3"),
        ("3", "impossible"),
    ),
    Row(
        f"{N}; n >= 1; show sum(2*k - 1, k, 1, n) = n^2",
        "induct n from 1",
        "True",
        ("induct n from 2", "induct n from 1/2", "induct n from n", "induct m from 1"),
        ("impossible",),
    ),
    Row(
        DOUBLING,
        "induct n from 1 gives 3*2^(n - 1)",
        "3*2^(n - 1)",
        ("induct n from 1 gives 2^n", "induct n from 1 gives 3*n", "induct n from 2 gives 3*2^(n - 1)"),
        ("2^n", "3*n"),
    ),
    Row(
        f"{XY}; x > 0; y > 0; show x + y >= 2*sqrt(x*y)",
        "by am-gm x; y",
        "True",
        ("by am-gm -x; -y", "by am-gm x", "by am-gm x; z", "by no-such-theorem x; y"),
        ("impossible",),
    ),
    Row(f"{XY}; x^2 + y^2 <= 1; show x + y < 2", "decide reals", "True", ("decide magic",), ("impossible",)),
    Row(
        "u in complexes; v in complexes; u + v = 3; u*v = 5; show u^2 + v^2 = -1",
        "decide groebner",
        "True",
        (),
        ("impossible",),
    ),
]

#: Each is a classic slip. The claim is false, so no way of settling the premises may let it pass.
FALLACIES = [
    (f"{X}; show x/x = 1", "rewrite", "True"),
    (f"{X}; show x/x = 1", "decide reals", "True"),
    (f"{X}; show x/x = 1", "decide groebner", "True"),
    (f"{X}; show sqrt(x^2) = x", "rewrite", "True"),
    (f"{X}; show sqrt(x)^2 = x", "rewrite sqrt(x)^2 = x", "True"),
    (f"{X}; x != 0; show log(x^2) = 2*log(x)", "rewrite", "True"),
    (f"{X}; show asin(sin(x)) = x", "rewrite", "True"),
    (f"{X}; show tan(x)*cos(x) = sin(x)", "rewrite", "True"),
    (f"{X}; show floor(2*x) = 2*floor(x)", "decide reals", "True"),
    ("z in complexes; show abs(z)^2 = z^2", "rewrite", "True"),
    ("z in complexes; z^2 = -1; show False", "decide reals", "True"),
    ("z in complexes; show z^2 >= 0", "combine (1, z^2 >= 0)", "True"),
    (f"{X}; show x^2 > 0", "combine (1, x^2 >= 0)", "True"),
    (f"{XY}; x > 1; show x*y >= y", "combine (y, x > 1)", "True"),
    (f"{XY}; x > 1; show x*y^2 > y^2", "combine (y^2, x > 1)", "True"),
    (f"{X}; sqrt(x + 2) = x; find values(x)", "rewrite sqrt(x + 2) = x to x + 2 = x^2", "{-1, 2}"),
    (f"{X}; (x^2 - 1)/(x - 1) = 2; find values(x)", "rewrite (x^2 - 1)/(x - 1) = 2 to x + 1 = 2", "{1}"),
    (f"{X}; 1/x < 1; find values(x)", "rewrite 1/x < 1 to 1 < x", "{x in reals : 1 < x}"),
    (f"{X}; x^2 = 4; find values(x)", "substitute x = t^2 where t in reals", "{2}"),
    (f"{X}; x^2 = 4; find values(x)", "cases sqrt(x) >= 0; sqrt(x) < 0", "{2}"),
    ("n in between(1, 5); find count(values(n))", "cases n <= 3; n >= 3", "6"),
    (f"{X}; x > 0; find least(values(x))", "witness x = 0 gives 0", "0"),
    (f"{X}; x^2 = -1; find x^4", "witness x = I gives 1", "1"),
    (f"{X}; x^2 = -1; find x - x", "rewrite x - x = 0", "0"),
    (f"{N}; 2*n = 3; find 4*n", "witness n = 3/2 gives 6", "6"),
    (f"{N}; n >= 1; show sum(k, k, 1, n) = (2*n + 1)^2/8", "induct n from 1 directly", "True"),
    (f"{N}; n >= 1; show 2^n >= n^2", "induct n from 1 directly", "True"),
    (f"{X}; x >= 0; show floor(x) = x", "induct x from 0", "True"),
    (f"{N}; n >= 0; mod(n, 2) = 0; show n <= 0", "induct n from 0", "True"),
    (f"{N}; n >= 0; show prime(n^2 + n + 41)", "candidates n <= 39", "True"),
    (f"{N}; show mod(n^2, 5) = mod(n, 5)", "by residues n", "True"),
    (f"{XY}; show x + y >= 2*sqrt(x*y)", "by am-gm x; y", "True"),
    ("find sum(2^k, k, 0, oo)", "by geometric-series sum(2^k, k, 0, oo); 2", "-1"),
    ("find sum((-1)^k, k, 0, oo)", "by telescoping sum((-1)^k, k, 0, oo); -(-1)^k/2; 0", "1/2"),
    ("find mod(2^100, 8)", "by euler 2; 100; 8; 4", "1"),
    ("find count(divisors(36))", "by divisors count(divisors(36)); 4*9", "4"),
    (f"{X}; x != 0; show exp(log(1/x^2)/2)^2 = 1", "rewrite", "True"),
    ("m in integers; n in integers; sqrt(m^2*n) + m^2 + n^2 = 4; find values(n)", "evaluate", "{0, 2}"),
    ("find count({n in between(100, 999) : count({d in digits(n) : d > 0}) = 1})", "evaluate", "9"),
    ("find count({n in between(1, 99) : occurrences(n, roots((x - 1)^2, x)) = 2})", "evaluate", "0"),
    ("find count({x in reals : x in {z in roots((t - 1)^2, t) : z > 0}})", "evaluate", "2"),
    ("find count(intersection(roots((t - 1)^2, t), reals))", "evaluate", "2"),
    ("find at((1, 2), 1)", "rewrite (1, 2) = roots(x^2 - 3*x + 2, x) = (2, 1)", "2"),
    ("find reversed((2, 1))", "substitute (2, 1) = roots(x^2 - 3*x + 2, x)", "(2, 1)"),
    ("f(x) = 1/x for x in reals; show defined(f(0))", "rewrite f(x) = 1/x for x in reals iff True", "True"),
    (f"f(1) = I; {X}; find values(x)", "rewrite", "{}"),
    ("f(1)^2 = -1; show f(1) = 2*I", "rewrite f(1)^2 = -1 to False", "True"),
    ("I_1 > 0; I_n > 0 for n >= 2; show 1 = 2", "decide reals", "True"),
    ("find round(1, 200000)", "evaluate", "undefined"),
    (f"{X}; x = 0; find derivative(cases(x if x = 0), x)", "evaluate", "1"),
    (
        "show sqrt(2^99*(10^11 + 3)*(10^11 + 19))*sqrt(2*(10^11 + 3))*sqrt(10^11 + 19) in rationals",
        "evaluate",
        "impossible",
    ),
    (f"{X}; x^2 = -1; find count(values(x)) + gcd(4, 6)", "by euclid 4; 6; 0; 7", "1"),
    ("a(n) = 1/n for n >= 0; find 0*a(0)", "substitute a(k) = 1/k for k in integers and k >= 1", "0"),
    ("find area((0, 0), (2, 2), (4, 4), (4, 0), (0, 4))", "evaluate", "0"),
    ("show oo + 1 >= 2*sqrt(oo*1)", "by am-gm oo; 1", "True"),
    ("show 2^1 <= 2^oo", "by monotonicity 2; 1; oo", "True"),
]


def passed(text, move, claims, seconds=20):
    """Those of the claims that the kernel passes, once the rules have settled the move's premises."""
    at, premises, found = goal(text).text, [], []
    try:
        wanted = needed(at, move)
    except CalculatorError:
        return []
    for premise in wanted:
        proof = Planner()(parse_goal(premise), seconds)
        if proof is None:
            return []
        premises.append((premise, claim_text(proof.claim)))
    for claim in claims:
        try:
            check(at, move, premises, claim)
        except CalculatorError:
            continue
        found.append(claim)
    return found


def test_the_table_has_every_move():
    assert {row.move.split()[0] for row in ROWS} == set(MOVES)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.move)
def test_a_move_passes_the_true_claim_alone(row):
    assert passed(row.goal, row.move, [row.claim, *row.wrong_claims]) == [row.claim]


@pytest.mark.parametrize(("row", "move"), [pytest.param(row, m, id=m) for row in ROWS for m in row.wrong_moves])
def test_corrupted_arguments_pass_no_claim(row, move):
    assert passed(row.goal, move, [row.claim, *row.wrong_claims], seconds=0.3) == []


@pytest.mark.parametrize(("text", "move", "claim"), FALLACIES)
def test_a_fallacy_is_refused(text, move, claim):
    assert passed(text, move, [claim], seconds=0.3) == []


def test_a_premise_cannot_be_left_out_swapped_or_false():
    at, move = goal(f"{X}; find least(values(x^2 + 1))").text, "witness x = 0 gives 1"
    [bound] = needed(at, move)
    check(at, move, [(bound, "True")], "1")
    for premises in ([], [(bound, "impossible")], [(goal("show 1 < 2").text, "True")]):
        with pytest.raises(CalculatorError, match="premise"):
            check(at, move, premises, "1")


def test_a_counterexample_to_a_stronger_statement_is_not_passed_on():
    text, move = f"{X}; show x^2 >= 0", "rewrite x^2 >= 0 to x > 1"
    assert accepts(text, move, "True", parts=["True"])
    assert not accepts(text, move, "impossible", parts=["impossible"])
