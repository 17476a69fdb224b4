"""Problems that invite a false proof. Each gets its true answer, or none."""

import pytest

from got import GraphOfThought
from got_tasks.maths.kernel.check import needed
from got_tools.errors import NotationError, Refuted, Undecided
from got_tools.notation import parse
from got_tools.notation.binders import replace_terms
from support.maths import accepts, solved
from support.same_value import same_value

ROOTS = "roots((x-1)^2*(x-2), x)"
MATRICES = (
    "a(1) = matrix((1,2),(3,4)); b(1) = matrix((0,1),(0,0)); "
    "a(n+1) = a(n)*b(n) for n >= 1; b(n+1) = b(n)*a(n) for n >= 1"
)
FLIPS = "a(1) = 5; a(2) = 1; a(n+1) = 1 - a(n) for n >= 2"


@pytest.mark.parametrize(
    ("problem", "truth"),
    [
        (f"find probability(a > 0, (a, b) in tuples({ROOTS}, 2))", "1"),
        (f"find probability(a > 0, (a, b) in permutations({ROOTS}, 2))", "1"),
        (f"find probability(y > 0, y in {{z in {ROOTS} : z > 0}})", "1"),
        (f"{MATRICES}; n in integers; n >= 1; a(n+1) != b(n+1); find least(values(n))", "1"),
        ("f(1) = (1, 2); f(n+1) = f(n) for n >= 1; n in integers; n >= 1; f(n) = f(n); show f(n) in reals", None),
        (f"{FLIPS}; find at(at(product(matrix((1, a(k)), (0, (-1)^a(k))), k, 1, 10^9), 1), 2)", "5"),
        ("find count({n in between(100, 99999) : count({d in digits(n) : d > 0}) = 1})", "252"),
        ("f(x) = (x^2-1)/(x-1) for x in reals; f(1) = 2; find f(1) + f(2)", "5"),
        ("f(x) = abs(x) for x in reals; find coefficient(f(x), x, 1)", None),
        (r"Find $\sum_{k=1}^{12} 5k - 2$.", None),
        ("f(x) = k*x for x in reals; g(t) = f(t) + 1 for t >= 1; g(1) = 5; find g(2)", "9"),
        ("f(x) = I*x for x in reals; y in reals; T = f(y); find y in terms of T", "-I*T"),
        ("S(n) = sum(a(k), k, 1, n - 1) for n >= 1; a(1) = 1; a(n) = 1/(S(n) - 1) for n >= 2; find a(1)", "1"),
        ("a(n + 1) = I*a(n) for n >= 1; a(1) = 1; a(2) - a(1) = d; find d*a(3) + d^2", "1 - 3*I"),
        ("x = 2*t; y = t^2; find y in terms of x", "x**2/4"),
        ("a(0) = 1; a(n + 1) = root(5, 4)*a(n) for n >= 0; find a(n) for n >= 0", "5**(n/4)"),
        ("Let $a_1 = 23$ and $a_{n+1} = a_n - 14$. Find the remainder when $a_1$ is divided by $a_3$.", "3"),
        ("Let $h(2x+1) = 7x - 4$. For what value of $x$ is $h(x) = x$?", "3"),
        (r"Evaluate $(50 - 47) + (48 - 45) + (46 - 43) + \cdots + (10 - 7)$.", "63"),
        ("Given $y = kx + 2$, and $x = 1$ when $y = 5$. What is the value of $y$ when $x = 4$?", "14"),
        ("E(0)=1, E(n+1)=2E(n)+n. Find E(3).", "12"),
        ("Prove that $3^n$ is divisible by 3 for every natural number $n$.", None),
        ("What is the largest digit $N$ for which $781N$ is divisible by 4?", "6"),
        ("x^2 + x + 1 = 0; show x^3 = 2", None),
        (r"If $x + \frac{1}{x} = 1$, show that $x^3 = 1$.", None),
        ("f(t) = t^2 for t in complexes; x^2 = -1; find f(x)", "-1"),
        ("If $y = 4$, what is the remainder when $27$ is divided by $y$?", "3"),
        ("How many digits does $500$ have in base 3?", "6"),
        ("How many digits does $1011_2$ have?", "4"),
        (r"If $\tan x = 1$ and $0^\circ < x < 90^\circ$, find $x$ in radians.", "pi/4"),
        ("What is the sum of the first 5 nonnegative integers?", "10"),
        ("What percent of 80 is 20? Express your answer as a percent.", "25"),
        ("What is 25% of 80 minus 10?", "10"),
        ("How many negative integers greater than $-25$ end in 3?", "3"),
        ("What is the units digit of $12.75$?", "2"),
        ("What is the units digit of $3^4 - 7^3$?", "2"),
        ("How many positive integers less than 1000 end in 05?", "9"),
        ("How many single digit nonnegative integers are there?", "10"),
        ("How many integer divisors does 12 have?", "12"),
        ("How many real numbers $x$ with $0 < x < 3$ are not positive integers?", "oo"),
        ("How many positive integers less than 30 are not prime or even?", None),
        ("x = 5 - t; y = 2*t + 1; x = 1; find y", "9"),
        ("y = 2*t; y + 1 = 7; find t + 1", "4"),
        ("f(x) = k*x + 1 for x in reals; f(2) = 7; find f(3)", "10"),
        ("a(1) = 1; a(3) = 7; a(n+1) = k + a(n) for n >= 1; find a(4)", "10"),
        ("In the arithmetic sequence $3, a, b, c, 23$, what is the value of $b$?", "13"),
        ("If $x^2+2x+5=0$, find $|x|$.", "sqrt(5)"),
        ("x^3 = 1; find abs(x - 1)", None),
        ("find coefficient(sqrt(x) + x, x, 1/7)", "0"),
        ("n in integers; simplify gcd(n, 6)", None),  # SymPy would read that answer as 1.
        ("y in reals; z in reals; z^3 > 1; show max(z*sqrt(y), sqrt(y))*sqrt(y) >= 0", None),
        ("f(1) = oo; x in reals; show f(x) < oo", None),
        ("find count(values(({f(1)}, 1)))", None),
        ("y in reals; z in reals; 0 < z < 1; y + 1 < z; show 2*log(sqrt(y) + 1) > log(z)", None),
        ("n in integers; (-1)^(n/3) = 1; show n != 1000", None),
        ("a(1) = csqrt(-4); a(n+1) = 2*a(n) for n >= 1; n in integers; n >= 1; a(n)^2 = -4; find n", "1"),
        (r"How many ordered pairs of positive integers $(a, b)$ satisfy $a\sqrt{b} = \sqrt{72}$?", "4"),
        ("Let $a_n = n/2$. How many of the first 20 terms are not odd integers?", "15"),
        ("n = 4; P = (1 + x)^n; find sum(coefficient(P, x, n), n, 0, 2)", "11"),
        ("find I^2 + count({I in subsets({1, 2}) : count(I) = 1})", "1"),
        ("f(x) = abs(x) for x in reals; find coefficient(sqrt(2)*f(x), x, 1)", None),
        ("a(1) = -1; a(n + 1) = a(n) for n >= 1; find mod(a(10^9), abs(a(10^9)) + 5)", "5"),
        ("x in reals; y in reals; x^(I*y) = I; find values(y)", None),
        ("k = 5; P = k*x; find sum(coefficient(P, x, 1), k, 1, 3)", "15"),
        ("c = 7; P = x + c; f(c) = c*coefficient(P, x, 0) for c in reals; find f(2)", "14"),
        ("n = 3; A = 2*n; find sum(A, n, 1, 2) + limit(1/n, n)", "12"),
        ("P = x^2 - 2; find CRootOf(P, 0)", "-sqrt(2)"),
        ("E_n = 2*n for n >= 1; E in integers; show E = 2", None),
        ("E = 3; E(1) = 5; find E + E(1)", "8"),
        ("find limit(1/E, E)", "0"),
        ("simplify derivative(E^2, E)", "2*E"),
        ("simplify remainder(I^3, I - 1, I)", "1"),
        ("x in reals; simplify derivative(x^2, 2*x)", "x"),
        ("x = 3; y in reals; y = x^2; find remainder(x^3 + 1, y, x)", "1"),
        ("x = 3; x^2 = y; find derivative(y, x)", "6"),
        ("x in reals; x^2 + 1 = P; find degree(P, x)", "2"),
        ("x = 3; z in reals; z = x^2; y = 2*z; find derivative(y, x)", "12"),
        ("x = 3; f(t) = t*x for t in reals; y = f(1); find derivative(y, x)", "1"),
        ("x in reals; y in reals; x^2 + y^2 = 25; x = 3; y > 0; find derivative(y, x)", "-3/4"),
        ("a = 2; b(1) = 7; find Symbol('ab')(1)", None),
        ("simplify Symbol('undefined') + 0", None),
        ("x = 2; roots(x - 7, x) in roots(y - x, y); find x", None),
        ("x in reals; y in reals; 1 <= x, y <= 5; find least(values(x^2 + y^2))", "2"),
        ("a(0) = 0; a(k+1) = a(k) + CRootOf(k^2 - 4, min(k, 1)) for k >= 0; find mod(a(10^9), 1000003)", "993999"),
        ("find area((0, 0), (2, 2), (2, 0), (0, 2))", "2"),
        ("Find the square of the sum of 3 and 4 divided by 7.", None),
        (r"Find $\sin 30 + \cos 60$.", "1"),
        ("a(1) = 1; a(n+1) = a(n) + 1 for n >= 1; a(n) < 20 for n >= 1; show a(n) < 30 for n >= 1", None),
        (r"What is the coefficient of $ab$ in $(a+b)^2(t+\frac{1}{t})^2$?", "4"),
        ("If 3 is a double root of $x^3 + ax + b$, find $a + b$.", "27"),
    ],
)
def test_the_answer_is_true_or_is_not_given(problem, truth):
    assert GraphOfThought().invoke("find 1 + 1").answer == "2"  # The time below is not spent on starting a worker.
    [result] = GraphOfThought(timeout=2).batch([problem])
    assert result.status != "impossible" or "; show" in problem
    assert result.status != "proved" or (truth and same_value(result.answer.strip("{}"), truth))


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("find asin(sin(10))", "3*pi - 10"),
        ("find acos(cos(5))", "2*pi - 5"),
        ("find acos(cos(-7))", "7 - 2*pi"),
        ("find atan(tan(2))", "2 - pi"),
        ("find asin(sin(3*pi/2))", "-pi/2"),
        ("find acos(cos(pi))", "pi"),
        (r"Prove that $u^2 + 4v^2 \ge 4uv$ for all real numbers $u$ and $v$.", "True"),
        ("Prove that 3^n > n^3 for n ≥ 4.", "True"),
        ("How many positive integers less than 100 are divisible by 3 but not by 5?", "27"),
        (r"Find the maximum value of $x^3 - 3x$ on the interval $-2 \le x \le 3$.", "18"),
    ],
)
def test_the_answer_is_worked_out(problem, answer):
    result = GraphOfThought().invoke(problem)
    assert result.status == "proved" and same_value(result.answer, answer) and "(" not in result.answer


def test_the_index_of_a_numbered_root_is_outside_its_polynomial():
    total = "sum(CRootOf(k^2 - 4, mod(k, 2)), k, 0, 9)"
    assert solved(f"find {total}") == "0"
    assert "mod(k + 1, 2)" in needed(f"find {total}", f"by arithmetic-blocks {total}; 1; 0; 10; 0")[0]


@pytest.mark.parametrize(("index", "is_allowed"), [("x_1", False), ("j", True)])
def test_an_index_is_not_taken_for_a_term_of_the_same_spelling(index, is_allowed):
    move = f"by arithmetic-blocks sum({index}^2, {index}, 1, 10); 1; 3; 10; 0"
    assert accepts("x(1) = 1; show x(1) = 5", move, "True") == is_allowed


def test_no_name_is_put_into_a_numbered_root():
    assert replace_terms(root := parse("CRootOf(x^2 - (1 + 1), 1)"), {parse("1 + 1"): parse("t")}) == root


def test_a_premise_whose_sets_would_be_read_as_brackets_is_refused():
    with pytest.raises(NotationError, match="read back"):
        needed("find count(union({{1}}, {1}))", "cases pi < 4 or 2^({1,}) = 0")


def test_a_move_cannot_bring_in_a_finding_as_a_name():
    with pytest.raises(NotationError, match="is a finding"):
        needed("x in reals; simplify x + 0", "substitute x = Symbol('impossible') where Symbol('impossible') in reals")


DOUBLES = "a(n + 1) = 2*a(n) for n in integers and n >= 1"


@pytest.mark.parametrize(
    ("goal", "move", "cause"),
    [
        ("y in {1, 2}; (x, y) in {(1, 1), (2, 2), (3, 3)}; find values(x)", "witness gives {1, 2, 3}", "declared once"),
        ("f(2) = 1; find least({x in between(1, 3) : f(x) = 1})", "rewrite values", "not given"),
        ("f(2) = 1; find least({x in between(1, 3) : prime(f(x))})", "rewrite values", "not given"),
        ("show f(1) < oo", "witness f(1) = oo", "finite"),
        ("not defined(f(0)); find 1", "cases f(x) = 1/x for x in reals; 1 > 0", "without a value"),
        ("not defined(f(0)); find 1", "candidates f(x) = 1/x for x in reals", "without a value"),
        ("f(a) = roots(x^2 - a, x) for a in reals; find count(f(0))", "substitute f(0) = {0}", "no set"),
        ("x in {1}; x^2 = -1; find count(values(x)) + 2*3", "substitute t = 2*3", "found first"),
        ("x in reals; x^2 < 0; find values(x)", "witness gives {1/0}", "undefined"),
        ("f(1)^2 = -1; find f(1)^2", "witness f(x) = I for x in reals gives 7", "are real"),
        ("f(2) = 1; find least({x in between(1, 3) : f(x) > 0})", "rewrite values", "not given"),
        (f"{DOUBLES}; find {{x in between(1, 3) : a(1) = x}}", "rewrite values", "pass for a rule"),
        (
            "n = 5; a(n) = 1/(n - 2) for n in integers; show defined(a(2))",
            "substitute a(k) = 1/(k - 2) for k in integers and k >= n",
            "in use",
        ),
    ],
)
def test_a_move_that_would_change_the_solutions_is_refused(goal, move, cause):
    with pytest.raises((Refuted, Undecided), match=cause):
        needed(goal, move)


@pytest.mark.parametrize(
    ("goal", "move", "premise"),
    [
        (
            "f(x) = 1/x for x in reals; find f(2)",
            "rewrite f(x) = 1/x for x in reals iff not defined(f(0))",
            "f(x) = 1/x",
        ),
        ("not defined(f(0)); find 1", "witness f(x) = 1/x for x in reals gives 7", "defined(1/x)"),
        ("show defined(f(0))", "witness f(x) = 1/x for x in reals", "defined(1/x)"),
    ],
)
def test_a_partial_function_does_not_stand_for_a_total_one(goal, move, premise):
    assert f"f(x) = 1/x for x in reals; show {premise} for x in reals" in needed(goal, move)


@pytest.mark.parametrize(
    ("true", "false", "move"),
    [
        ("", "z in complexes; ", ("show f(1)^2 + f(1) + 1 != 0", "rewrite")),
        (
            "g(k) = k^2 for k in integers; ",
            "g(k) = -k^2 for k in integers; ",
            ("n in integers; x in reals; x >= sum(g(k), k, 1, n); show x > -5", "decide reals"),
        ),
    ],
)
def test_what_one_goal_knows_of_a_term_is_not_kept_for_the_next(true, false, move):
    question, step = move
    assert accepts(true + question, step, "True")
    assert not accepts(false + question, step, "True")


def test_a_term_that_is_a_declared_tuple_is_not_taken_for_a_number():
    terms = "v in tuples(reals, 2); a(1) = v; a(n + 1) = a(n) for n >= 1; n in integers; defined(a(n))"
    assert not accepts(f"{terms}; show a(n) in reals", "rewrite", "True")


@pytest.mark.parametrize(
    ("goal", "move", "true", "false"),
    [
        ("x in reals; x^2 = 1; find values(x)", "rewrite", "{1, -1}", "(1, 1, -1)"),
        ("x in reals; find values(x) in terms of x", "rewrite", "reals", "{x}"),
    ],
)
def test_values_are_claimed_as_a_set_of_constants(goal, move, true, false):
    assert accepts(goal, move, true) and not accepts(goal, move, false)


def test_an_induction_does_not_take_complex_terms_for_real_ones():
    assert not accepts("n in integers; n >= 1; a(n) = I; show a(n)^2 != -1", "induct n from 1 directly", "True")
