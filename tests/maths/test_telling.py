import io
import random
import re
from itertools import pairwise

import pytest

from got import GraphOfThought, Result, check_result
from got.views.terminal import Terminal
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.telling.story import tell
from got_tasks.maths.telling.working import Working, sheet
from got_tasks.maths.theories.values import equal
from got_tools.notation import number, parse

SOLVER = GraphOfThought(task="maths")

# Each problem, with what its derivation must say, in this order.
KINDS = {
    "find round(root(20, 3))": ["≈ 2.71"],
    "x in reals; x > 2; find least(values((x + 2)/sqrt(x - 2)))": ["(sqrt(x - 2) - 2)^2/sqrt(x - 2)", "x = 6"],
    "(a, b, c) in tuples(between(0, 10), 3); a + b + c = 10; find greatest(values(a*b*c))": ["66 cases", "36"],
    "a(n + 2) - a(n + 1) = a(n + 1) - a(n) for n >= 1; a(1) = 2; a(3) = 8; find a(9)": ["(8 - 2)/(3 - 1)", "26"],
    "a(n + 1) = a(n) + a(n + 2)/2 for n >= 1; a(1) = 1; a(2) = 0; find a(4)": ["same as", "a(3)", "-4"],
    "find count({n in between(1, 10^6) : mod(n, 1000) = 7})": ["1,000,000 cases", "1000"],
    "show 2^n > n^2 for n >= 5": ["Base case", "32 > 25", "Inductive step", "(n - 5)^2", "2*(2^n - n^2)"],
    "show divides(6, 7^n - 1) for n >= 0": ["7 ≡ 1 (mod 6)"],
    "a(1) = 2; a(n + 1) = 3*a(n) + 4 for n >= 1; find a(n) for n >= 1": ["Let b(n) = a(n) + 2", "3 times"],
    "find sum(1/(k*(k + 1)), k, 1, oo)": ["1/k - 1/(k + 1)", "tending to 0"],
    "find {n in integers : n > 0 and divides(n + 1, n^2 + 11)}": ["(n - 1)*(n + 1) + 12", "divides 12"],
    "x + y = 7; x*y = 5; find x^3 + y^3": ["(x + y)^3", "343 - 105", "238"],
    "find {x in reals : x^2 - 6*x + 4 = 0}": ["discriminant", "20", "(6 ± sqrt(20))/2"],
    "3*x + 2*y = 16; 5*x - y = 5; find (x, y)": ["2 times 5*x - y = 5", "13*x = 26", "y = 5"],
    "find {x in reals : sqrt(2*x + 7) - sqrt(x) = 2}": ["Square", "Square", "(x - 1)*(x - 9)", "Test each"],
    "find {x in reals : x/(x - 3) = 3/(x - 3) + 2}": ["by x - 3", "x = 3", "undefined"],
    "find {x in reals : abs(2*x - 3) + abs(x + 1) = 7}": ["3 cases", "x = -5/3", "x = -3", "fails", "x = 3"],
    "find mod(7^2026, 100)": ["7^4 ≡ 1", "49"],
    "factor x^4 + 4*y^4": ["difference of two squares", "(x^2 + 2*y^2)^2 - (2*x*y)^2"],
    "a(1) = 2; a(n + 1) = 3*a(n) + 4 for n >= 1; show a(n) = 3^n - 1 for n >= 1": ["n = 2", "3*2 + 4", "10 ≠ 8"],
    "find {x in reals : (x - 1)/(x + 2) >= 3}": ["one side", "-7/2, -2", "2*x + 7\t-\t+\t+"],
    "x in reals; log(x, 2) + log(x - 2, 2) = 3; find x": ["x*(x - 2) = 2^3", "-2\tno", "4\tyes"],
    "x > 0; y > 0; x*y = 18; find least(values(2*x + y))": ["AM-GM", "2*sqrt(2*x*y) = 12", "x = 3"],
    "find 0.25*1.2 + 3.5": ["0.3 + 3.5", "3.8"],
    "find (2 + 3*I)/(1 - I)": ["(1 - I)*(1 + I)", "3*I^2"],
    "find least({n in integers : n > 0 and mod(n, 7) = 3 and mod(n, 11) = 5})": ["(mod 77)", "38"],
    "find {n in between(0, 40) : mod(6*n, 27) = 15}": ["Divide by 3", "inverse of 2", "7, 16, 25, 34"],
    "find count({n in integers : abs(2*n - 5) < 9})": ["-9 < 2*n - 5 < 9", "8"],
    "find greatest({n in integers : n > 0 and 3^n < 5000})": ["grows", "2187", "6561"],
    "find {n in between(0, 99) : mod(n^2, 100) = 21}": ["remainders of n by 10", "by 100", "11, 39, 61"],
    "n in integers; -90 < n < 90; tan(n*pi/180) = tan(500*pi/180); find n": ["multiple of 180°", "140", "-40"],
    "x in integers; 3*abs(x) + 1 < 10; find least(values(x))": ["abs(x) < 3", "-2"],
    "x in integers; floor(sqrt(x)) = 6; find count(values(x))": ["36 ≤ x < 49", "13"],
    "n in integers; n > 0; (n + 2)*(n - 4)*(n - 9) < 0; find values(n)": ["changes sign", "4 < n < 9", "5, 6, 7, 8"],
    "find least({n in integers : n > 0 and count(divisors(n)) = 15})": ["2^14", "2^4*3^2 = 144"],
    "(a, b) in tuples(integers, 2); a > 0; b > 0; a*b + 2*a + b = 33; find greatest(values(a + b))": ["35", "1, 5, 7"],
    "find count({n in divisors(2^6*5^4) : square(n)})": ["exponent of 5\t3\t0, 2, 4", "3*4"],
    "find mod(sum(factorial(k), k, 1, 50), 12)": ["factorial(4) is a multiple of 12", "1 + 2 + 6"],
    "x > 0; y > 0; x + y = 3; find greatest(values(x^2*y))": ["x^2*y <= 4", "x = 2"],
    "x > 0; y > 0; z > 0; x + y + z = 6; find least(values(1/x + 1/y + 1/z))": ["AM-GM", "x*y*z <= 8", "3/2"],
    "t in reals; tan(t) = 3; find tan(2*t)": ["2*tan(t)/(1 - tan(t)^2)", "-3/4"],
    "t in reals; 0 < t < pi/2; sin(t) = 3/5; find sin(2*t)": ["16/25", "cos(t) = 4/5", "24/25"],
    "r > 0; 0 <= t < 2*pi; r*cos(t) = -1; r*sin(t) = sqrt(3); find (r, t)": ["r = 2", "-1/2", "2*pi/3"],
    "(x, y) in tuples(reals, 2); x^2 + y^2 + 5 = 2*x + 4*y; find x*y": ["(x - 1)^2 + (y - 2)^2 = 0", "y = 2"],
    "r > 0; x^2 + y^2 - 4*x + 6*y = (x - h)^2 + (y - k)^2 - r^2 for (x, y) in tuples(reals, 2); find r": ["4 + 9"],
    "f(x) = cases(x + 5 if x < 0, x^2 if x >= 0) for x in reals; find {x in reals : f(x) = 4}": [
        "x = -1",
        "x^2 = 4",
        "-2\tno",
    ],
    "find sum(x^3, x in {x in roots(x^2 - 2*x - 1, x) : x > 0})": ["discriminant", "1 + sqrt(2)"],
    "find {b in reals : count({x in reals : x^2 + b*x + 9 = 0}) >= 1}": ["the condition is b^2 - 36 >= 0"],
    "find (cos(pi/9) + I*sin(pi/9))^3": ["de Moivre", "cos(pi/3)"],
    "(x, y) in tuples(integers, 2); x > y > 0; x^2 - y^2 = 35; find count(values((x, y)))": ["5\t7\t(6, 1)\tyes"],
    "find count({n in between(1, 50000) : square(n) and divides(18, n)})": ["36*k^2", "1 to 37"],
    "x in reals; not defined(1/(x^2 - 5*x + 4)); find greatest(values(x))": ["denominator", "(x - 1)*(x - 4)"],
    "n in between(0, 8); mod(47*58 - n, 9) = 0; find n": ["47*58 ≡ 2*4", "n ≡ 8"],
    "s != 0; 3*x - 6*y - 2 = s*(y - (m*x + b)) for (x, y) in tuples(reals, 2); find m": ["y = x/2 - 1/3", "slope"],
    "z in complexes; z^2 + z + 1 = 0; find z^50 + z^49": ["z^3 = ", "(z^3)^16", "-1"],
    "a(n + 2)*a(n) = a(n + 1)^2 for n >= 1; a(1) = 6; a(2) = 2; find sum(a(k), k, 1, oo)": ["1/3", "6/(1 - 1/3)"],
    "a(n + 2) - a(n + 1) = a(n + 1) - a(n) for n >= 1; a(1) + a(7) = 10; find a(4)": ["2*c + 6*d", "c + 3*d = 5"],
    "x >= 0; y >= 0; z >= 0; x + y + z = 12; find greatest(values(sqrt(x) + sqrt(y) + sqrt(z)))": ["Cauchy", "3*12"],
    "find {x in reals : x^2 + x + 1 > 0}": ["discriminant", "-3", "always positive"],
    "find 0.6/0.03": ["60/3"],
    "find count({n in between(1, 90) : subset(primefactors(denominator(n/140)), {2, 5})})": ["7 must cancel", "12"],
    "find probability(count({i in between(1, 4) : at(r, i) > 4}) = 3, r in tuples(between(1, 6), 4))": ["kind", "*2^3"],
    "5/(x^2 - x - 6) = A/(x - 3) + B/(x + 2) for x in reals and x > 3; find (A, B)": ["coefficients", "A = 1"],
    "x in reals; find values((x + 1)/(x - 2))": ["For y = 1", "which is false"],
    "find sum(sin(k*pi/180)^2, k, 1, 89)": ["add up to 90°", "44"],
    "z in complexes; (2 + I)*z - 1 = 4; find z": ["(2 + I)*z = 5", "5/(2 + I)", "2 - I"],
    "find count({n in between(1, 200) : not divides(3, n) and not divides(4, n)})": ["200 - 66 - 50 + 16"],
    "show mod(9^n - 1, 8) = 0 for n >= 1": ["9 ≡ 1 (mod 8)"],
    "show divides(8, 9^n - 1) for n >= 1 by induction": ["8 divides 8", "Inductive step", "(9^n - 1) + 8*"],
    "a != 0; find {x in complexes : a*x + b = 0}": ["a is not zero", "a*x = -b", "x = -b/a"],
    "a != 0; find {x in complexes : a*x^2 + b*x + c = 0}": ["discriminant is b^2 - 4*a*c", "quadratic formula"],
    "a > 0; find {x in reals : x^2 = a^2 and x > 0}": ["(x - a)*(x + a)", "the conditions leave a"],
    "find sum(x^2, x in roots(x^2 + p*x + q, x))": ["r + s = -p", "(r + s)^2 - 2*(r*s)", "p^2 - 2*q"],
    "find count({x in reals : x^2019 + x - 1 = 0})": ["changes of sign", "Descartes"],
    "find 42/70": ["14*3/(14*5)"],
    "find re(sum(roots(z^90 + (2 + I)*z^89 - 5, z)))": ["Vieta", "-2 - I"],
    "find sum(divisors(360))": ["2^3*3^2*5", "(1 + 2 + 4 + 8)*(1 + 3 + 9)*(1 + 5)"],
    "find sum(1/(k*(k + 2)), k, 1, 30)": ["1/(2*k) - 1/(2*(k + 2))", "telescopes"],
    "find floor(log(1000, 3))": ["3^6 < 1000 < 3^7"],
    "factor 27*x^3 - 8*y^3": ["difference of two cubes", "(3*x)^3 - (2*y)^3"],
}


def told(result):
    return "\n".join(f"{paragraph.title}\n{paragraph.text}" for paragraph in result.telling).replace("`", "")


@pytest.mark.parametrize("problem", KINDS)
def test_the_working_runs_forward_and_covers_each_step_once(problem):
    result = SOLVER.invoke(problem)
    assert re.search(".*".join(map(re.escape, KINDS[problem])), told(result), re.DOTALL), told(result)
    assert sorted(n for paragraph in result.telling for n in paragraph.steps) == [s.number for s in result.steps]
    assert not re.search(r"\(move:|decided by|cases\(", told(result)), told(result)


def random_term(rng, depth):
    if not depth:
        return rng.choice(["2", "3", "12", "(-5)", "(3/4)", "(5/6)", "sqrt(8)", "sqrt(3)", "I", "x", "(x - 1)"])
    a, b = random_term(rng, depth - 1), random_term(rng, rng.randrange(depth))
    return rng.choice([f"({a} + {b})", f"({a} - {b})", f"({a}*{b})", f"({a}/{b})", f"({a})^2", f"({a})^(-1)"])


def test_every_form_of_a_chain_has_the_same_value():
    rng, stages = random.Random(12), 0
    for _ in range(120):
        working, term = Working(setting([parse("x in reals")])), parse(random_term(rng, 3))
        if working.world.value(term)[0] is not None:
            forms = working.forms(term)
            assert all(equal(working.value(a), working.value(b)) is True for a, b in pairwise(forms)), forms
            stages += len(forms)
    assert stages > 400


def test_a_wrong_form_is_left_out(monkeypatch):
    monkeypatch.setitem(sheet.INNER, "add", [lambda working, node: [number(99)]])
    assert Working(setting([])).forms(parse("2 + 3")) == [parse("2 + 3"), number(5)]


def test_a_quadratic_with_no_whole_root_is_not_said_to_have_no_real_one():
    result = SOLVER.invoke("x in integers; (x - 4)*(x^2 + 3*x - 8) = 0; find values(x)")
    assert result.answer == "{4}" and "negative" not in told(result).replace("the negative of", "")


@pytest.mark.parametrize(
    ("problem", "shown"),
    [
        (r"Express $0.1\overline{36}$ as a common fraction.", "100*x - x = 36/10, so x = 36/990"),
        (r"Express $\frac{7}{20}$ as a decimal.", "35/100 = 0.35"),
    ],
)
def test_decimals_are_converted_in_view(problem, shown):
    result = GraphOfThought().invoke(problem)
    assert shown in told(result) and check_result(result.to_dict()) is None


def test_a_product_of_prime_powers_is_not_called_prime():
    assert "is prime" not in told(SOLVER.invoke("find count(divisors(2^3*5^2))"))


def test_an_inequality_is_not_said_to_give_half_of_its_solution():
    assert "So -7/2 <= x." not in told(SOLVER.invoke("find {x in reals : (x - 1)/(x + 2) >= 3}"))


@pytest.mark.parametrize(
    "edit",
    [
        lambda telling: telling[0].update(text="Trust me."),
        lambda telling: telling[0].update(checked_by=["a professor"]),
        lambda telling: telling.pop(),
        lambda telling: telling.reverse(),
    ],
)
def test_an_edit_to_a_saved_telling_is_noticed(edit):
    result = SOLVER.invoke("find {x in reals : x^2 - 6*x + 4 = 0}")
    saved = result.to_dict()
    assert check_result(saved) is None and Result.from_dict(saved).telling == result.telling
    edit(saved["telling"])
    assert check_result(saved) == "the telling or the problem was altered"


def test_a_result_saved_without_a_telling_shows_its_steps():
    saved = SOLVER.invoke("find 2 + 3").to_dict()
    del saved["telling"], saved["choice"]
    assert check_result(saved) is None and "1. **" in Result.from_dict(saved).to_markdown()


@pytest.mark.parametrize(
    ("problem", "secret"),
    [
        ("find {x in reals : x^2 - 24*x + 143 = 0}", "11|13"),
        ("x in reals; find least(values(x^2 - 2*x + 38))", "37"),
        ("x in reals; 3*x + 4 = 55; find x", "17"),
        ("find mod(7^2026, 100)", "49"),
    ],
)
def test_hints_keep_the_answer_back(problem, secret):
    result = SOLVER.invoke(problem)
    assert result.hints(1) == result.hints()[:1] != [] and not re.search(secret, " ".join(result.hints()))


@pytest.mark.parametrize(
    ("method", "equation", "shown"),
    [
        ("by completing the square", "2*x^2 - 12*x + 8 = 0", "(x - 3)^2 = 5"),
        ("using the quadratic formula", "x^2 - 5*x + 6 = 0", "(5 ± sqrt(1))/2"),
        ("by factoring", "x^2 = 9", "difference of two squares"),
        ("by factoring", "x^2 - 6*x + 4 = 0", "asks for factoring, which this derivation does not use"),
    ],
)
def test_a_method_that_is_asked_for_is_used_or_disowned(method, equation, shown):
    text = told(SOLVER.invoke(f"find {{x in reals : {equation}}} {method}"))
    assert shown in text and ("does not use" in text) == ("does not use" in shown)


@pytest.mark.parametrize(
    ("problem", "shown"),
    [
        (r"For what values of $x$ is $x^2 - x \ge 6$? Express your answer in interval notation.", "(-∞, -2] ∪ [3, ∞)"),
        ("Find the sum of $34_5$ and $13_5$ in base $5$.", "102₅"),
        ("What is $0.25 - 1.5$?", "-1.25"),
    ],
)
def test_the_answer_is_shown_as_it_is_asked_for(problem, shown):
    screen = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    Terminal(screen).show(GraphOfThought().invoke(problem))
    assert f"Answer   {shown}" in screen.buffer.getvalue().decode()


def test_a_negative_number_keeps_its_sign_among_its_primes():
    assert "-15 = -3*5" in told(SOLVER.invoke("find {n in integers : divides(n, -15) and n > 4}"))


def test_a_product_is_not_said_to_telescope_where_nothing_cancels():
    assert "cancel" not in told(SOLVER.invoke("find product(1 + tan(k*pi/180), k, 1, 45)"))


def test_a_step_that_the_calculator_did_not_check_is_never_passed_over():
    steps = SOLVER.invoke("find {x in reals : x^2 - 6*x + 4 = 0}").steps
    for unchecked in steps:
        rows = [[s.technique, f"Step {s.number}", s.goal, s.move, s.premises, s.claim, s != unchecked] for s in steps]
        assert any(f"Step {unchecked.number}." in text for _, text, *_ in tell(rows))


def test_a_critical_value_is_named_though_no_stretch_of_the_answer_ends_there():
    result = SOLVER.invoke("x in reals; 5*x - 1 < (x + 1)^2; (x + 1)^2 < 7*x - 3; find values(x)")
    assert "are 1, 2, 4:" in told(result)


def test_a_list_of_cases_says_why_none_is_missing():
    assert "decision procedure" in told(SOLVER.invoke("find {x in reals : x^2 - 8*floor(x) + 7 = 0}"))
