"""The kernel against steps that a careless or hostile model could write."""

import pytest

from got_tasks.polynomial.moves.kernel import check
from got_tools.errors import CalculatorError


def over(domain, condition, unknown="x"):
    return f"find {{{unknown} in {domain} : {condition}}}"


def real(condition, unknown="x"):
    return over("reals", condition, unknown)


def anywhere(condition, unknown="x"):
    return over("complexes", condition, unknown)


CUBIC = "x^3 - x^2 - 2*x + 2 = 0"
NAMED = "(a, b, c) = roots(x^3 - 2*x - 5, x)"
TRUE_STEPS = [
    (anywhere(CUBIC), "deflate 1", [(anywhere("y^2 = 2", "y"), "{±sqrt(2)}")], "1, -2/sqrt(2), sqrt(2)"),
    (anywhere(CUBIC), "factor (2 - 2*x)*(x^2 - 2)", [(anywhere("3*x^2 = 6"), "{±sqrt(2)}")], "{1, ±sqrt(2)}"),
    (anywhere("(x - 1)^2*(2*x + 3) = 0"), "deflate 1", [], "{1, -3/2}"),
    (anywhere(CUBIC), "isolate", [], "x = 1, x = ±sqrt(2)"),
    (anywhere("(x - 1)^2*(x + 3) = 0"), "cubic formula", [], "{1, -3}"),
    (anywhere("x^2 + x + 1 = 0"), "formula", [], "{(-1 ± sqrt(-3))/2}"),
    (real("x^2 = 3 + 2*sqrt(2)"), "formula", [], "{1 + sqrt(2), -1 - sqrt(2)}"),
    (real("x^4 - x^2 - 6 = 0"), "substitute t = x^2", [(real("t^2 - t - 6 = 0", "t"), "{3, -2}")], "{±sqrt(3)}"),
    (
        real("sqrt(x) + sqrt(x + 5) = 5"),
        "raise to powers",
        [(real("2*sqrt(x^2 + 5*x) = 20 - 2*x"), "{4}")],
        "{4}",
    ),
    (real("x^2/(x - 2) = 4/(x - 2)"), "clear denominators", [(real("x^2 = 4"), "{2, -2}")], "{-2}"),
    (real("x/x = 1"), "identity", [(real("x = 0"), "{0}")], "{x in reals : not x in {0}}"),
    (f"a != 0; {anywhere('a*x = 1')}", "formula", [], "{1/a}"),
    ("show count({x in reals : x^3 = 5 and 1 < x < 2}) >= 1", "sign change", [], "true"),
    (f"{NAMED}; find a^2 + b^2 + c^2", "vieta", [], "4"),
    ("find sum(1/x, x in roots(x^2 - sqrt(2)*x + 3, x))", "vieta", [], "sqrt(2)/3"),
    ("find product(2 - x, x in roots(3*x^3 + x + 1, x))", "vieta", [], "9"),
    ("find sum(roots((x - 1)^2*(x - 5), x))", "evaluate", [(anywhere("(x - 1)^2*(x - 5) = 0"), "{1, 5}")], "7"),
    ("k^2 = 4; k > 0; find k + 1", "cases", [(real("k^2 = 4", "k"), "{2, -2}")], "3"),
    ("k^2 = 4; find k", "cases", [(anywhere("k^2 = 4", "k"), "{2, -2}")], "ambiguous"),
    ("find count({x in reals : x^3 - 3*x + 2 = 0})", "descartes {1}", [], "2"),
    ("roots(x^2 + 1, x) in roots(x^3 + k*x, x); find k", "eliminate", [], "1"),
    ("factor 2*x^2 - 2", "factor", [], "-2*(1 - x)*(x + 1)"),
]
FALSE_STEPS = {
    "a root is lost in dividing": (real("x^2 = x"), "rewrite", [(real("x = 1"), "{1}")], "{1}"),
    "an extraneous root is kept": (real("sqrt(x + 6) = x"), "rewrite", [(real("x + 6 = x^2"), "{3, -2}")], "{3, -2}"),
    "a pole is kept": (real("x^2/(x - 2) = 4/(x - 2)"), "rewrite", [(real("x^2 = 4"), "{2, -2}")], "{2, -2}"),
    "the premise has a narrower domain": (anywhere("x^2 = -1"), "rewrite", [(real("x^2 = -1"), "{}")], "{}"),
    "the premise has a condition": (real("x^2 = 1"), "rewrite", [(real("x^2 = 1 and x > 0"), "{1}")], "{1}"),
    "the premise has a new pole": (real("x^2 = x"), "rewrite", [(real("x^2*(x - 1)/x = 0"), "{1}")], "{1}"),
    "the premise has a new radical": (real("x^2 = 1"), "rewrite", [(real("sqrt(x)^4 = 1"), "{1}")], "{1}"),
    "the premise assumes more": (anywhere("a*x = a"), "rewrite", [(f"a != 0; {anywhere('a*x = a')}", "{1}")], "{1}"),
    "a coefficient may vanish": (anywhere("a*x = a"), "formula", [], "{1}"),
    "a factor may vanish": (anywhere("a*x = a"), "rewrite", [(anywhere("x = 1"), "{1}")], "{1}"),
    "the assumptions contradict each other": (f"a > 0; a < 0; {real('x = a')}", "formula", [], "{a}"),
    "a discriminant may be negative": (f"a in reals; {real('x^2 = a')}", "formula", [], "{±sqrt(a)}"),
    "t need not be real": (anywhere("x^4 = -1"), "substitute t = x^2", [(real("t^2 = -1", "t"), "{}")], "{}"),
    "the substitution is undefined at a root": (
        real("x^2 = x"),
        "substitute t = 1/x",
        [(real("t = 1", "t"), "{1}")],
        "{1}",
    ),
    "the substitution is constant": (real("x = 1"), "substitute t = -1", [(real("sqrt(t) = I", "t"), "{}")], "{}"),
    "the factors are wrong": (real("x^2 = 1"), "factor (x - 1)^2", [], "{1}"),
    "a factor is left unsolved": (anywhere(CUBIC), "factor (x - 1)*(x^2 - 2)", [], "{1}"),
    "a root is written twice": (anywhere("x^3 = 2*x"), "isolate", [], "{0, sqrt(2), 2/sqrt(2)}"),
    "a real root is missing": (real("x^3 - 3*x + 1 = 0"), "isolate", [], "{CRootOf(x^3 - 3*x + 1, 0)}"),
    "a root is only close": (real("x^2 = 2"), "formula", [], "{sqrt(2) + 1/10^300, -sqrt(2)}"),
    "an identity has a pole": (real("x/x = 1"), "identity", [], "reals"),
    "the sign changes at a pole": ("show count({x in reals : 1/x = 0 and -1 < x < 1}) >= 1", "sign change", [], "true"),
    "the sign stays": ("show count({x in reals : x^2 = -1 and -1 < x < 1}) >= 1", "sign change", [], "true"),
    "two changes of sign are a bound": ("find count({x in reals : x^2 - x + 1 = 0})", "descartes", [], "2"),
    "what is divided out is no root": ("find count({x in reals : x^2 = 2})", "descartes {1}", [], "3"),
    "a root is divided out twice": ("find count({x in reals : x^2 = 1})", "descartes {1, 2/2}", [], "3"),
    "a repeated root counts once": ("find count(simple({x in reals : (x - 1)^2 = 0}))", "descartes {1}", [], "1"),
    "a repeated factor divides once": ("roots(x^2, x) in roots(x^3 + x + k, x); find k", "eliminate", [], "0"),
    "Vieta counts unreal roots": ("find sum({x in reals : x^3 = 1})", "vieta", [], "0"),
    "Vieta counts a root twice": ("find sum({x in complexes : (x - 1)^2 = 0})", "vieta", [], "2"),
    "Vieta counts a pole": ("find sum({x in complexes : 1/(1/x) + x^2 = 0})", "vieta", [], "-1"),
    "a term is undefined": ("find sum(x/x, x in roots(x^2 - x, x))", "vieta", [], "2"),
    "a named root is a pole": ("(a, b) = roots(x^2 - x, x); find a/a", "vieta", [], "1"),
    "the expression is not symmetric": (f"{NAMED}; find a + b", "vieta", [], "0"),
    "too few roots are named": ("(a, b) = roots(x^3 - 2*x - 5, x); find a + b", "vieta", [], "0"),
    "a given is ignored": (f"{NAMED}; a = b; find a + b + c", "vieta", [], "0"),
    "a false given is ignored": ("1 = 2; find 3", "evaluate", [], "3"),
    "a given is undefined": ("k = 1; 1/(k - 1) in complexes; find k", "eliminate", [], "1"),
    "the givens contradict each other": ("k = 1; k != k; find k", "eliminate", [], "1"),
    "the claim is not worked out": (real("x = 2"), "formula", [], "{floor(5/2)}"),
    "a case is dropped": ("k^2 = 4; find k", "cases", [(anywhere("k = 2", "k"), "{2}")], "2"),
    "the premise is another set": ("find sum({x in reals : x^2 = 1})", "evaluate", [(real("x = 1"), "{1}")], "1"),
    "a factor splits": ("factor x^4 - 1", "factor", [], "(x^2 - 1)*(x^2 + 1)"),
    "a constant is not taken out": ("factor 2*x + 4", "factor", [], "2*x + 4"),
    "the product is another": ("factor x^2 - 1", "factor", [], "(x - 1)*(x - 1)"),
}


@pytest.mark.parametrize("step", TRUE_STEPS, ids=lambda step: step[1])
def test_a_true_step_is_accepted_however_it_is_spelled(step):
    assert check(*step) is None


@pytest.mark.parametrize("fault", FALSE_STEPS)
def test_a_false_step_is_refused(fault):
    with pytest.raises(CalculatorError):
        check(*FALSE_STEPS[fault])
