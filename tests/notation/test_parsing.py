import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from got_tools.errors import LimitError, NotationError
from got_tools.notation import integer_value, number, parse, parse_all, parser, show, show_all, typeset

SPELLINGS = [
    ("n(n+1)", "n*(n + 1)"),
    ("2(3)x", "2*3*x"),
    ("-x^2", "-x^2"),
    ("2^-n", "2^(-n)"),
    ("2^3^2", "2^(3^2)"),
    ("a/b/c", "a/b/c"),
    ("a/b*c", "(a/b)*c"),
    ("0.25x", "(25/100)*x"),
    ("x/x", "x/x"),
    ("n!/k!", "factorial(n)/factorial(k)"),
    ("1 <= n < 5", "1 <= n and n < 5"),
    ("n*(2 - 2**(1 - n))", "n*(2 - 2^(1 - n))"),
    ("Abs(x) + ceiling(y) + Mod(n, 3)", "abs(x) + ceil(y) + mod(n, 3)"),
    ("Sum(1/k, (k, 1, n))", "sum(1/k, k, 1, n)"),
    ("CRootOf(x**5 - x - 1, 0)", "CRootOf(x^5 - x - 1, 0)"),
    ("Symbol('N') + Rational(1, 3)", "N + 1/3"),
    ("{-9, 2}", "{-9, 2}"),
    ("{2}", "{2}"),
    ("{}", "{}"),
    (r"\frac12 + \dfrac{a}{b} + \frac1n", "1/2 + a/b + 1/n"),
    (r"{a}_{n+1} = 2{a}_{n}", "a(n + 1) = 2*a(n)"),
    (r"a^2_n + a_n^2", "a(n)^2 + a(n)^2"),
    (r"a_n(1 - a_n)", "a(n)*(1 - a(n))"),
    (r"f_n(x)", "f(n, x)"),
    (r"f_n(f_n + 1)", "f(n)*(f(n) + 1)"),
    (r"\sqrt[3]{x} \cdot \sqrt2", "root(x, 3)*sqrt(2)"),
    (r"\left\lfloor x \right\rfloor + \lceil y \rceil", "floor(x) + ceil(y)"),
    (r"\sum_{k=1}^{n} a_k/2^k + 1", "sum(a(k)/2^k, k, 1, n) + 1"),
    (r"\lim_{n \to \infty} x_n", "limit(x(n), n)"),
    (r"\sin^2 2x \cos x", "sin(2*x)^2*cos(x)"),
    (r"\log_2 x + \ln(y)", "log(x, 2) + log(y)"),
    (r"{n \choose 2}", "binomial(n, 2)"),
    (r"a \equiv 3 \pmod{7}", "mod(a - 3, 7) = 0"),
    (r"n \in \mathbb{N}^*", "n in integers and n > 0"),
    (r"x \in [0, 1]", "0 <= x and x <= 1"),
    (r"1{,}000", "1000"),
    (r"30^\circ", "30*pi/180"),
    ("|2|x| - 1|", "abs(2*abs(x) - 1)"),
    ("x³ − 2x⁻¹ ≥ √2", "x^3 - 2*x^(-1) >= sqrt(2)"),
    ("aₙ₊₁ = ½aₙ", "a(n + 1) = (1/2)*a(n)"),
    ("ｂ（２）＝７", "b(2) = 7"),
    ("find {x in reals : x^2 = 2}", "find {x in reals : x^2 = 2}"),
    ("a(n) = cases(1 if square(n), 2 if not square(n)) for n >= 2", None),
]


@pytest.mark.parametrize(("text", "formal"), SPELLINGS)
def test_each_spelling_has_its_formal_form(text, formal):
    tree = parse(text)
    assert show(tree) == (formal or text)
    assert parse(show(tree)) == tree


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1/2x", "ambiguous"),
        ("1/n(n+1)", "ambiguous"),
        ("6 ÷ x/2", "round the divisor"),
        (r"6 \div 1/2^2", "round the divisor"),
        ("3/4 / 1/2", "round the divisor"),
        ("2^3x", "ambiguous"),
        ("a_2n", "ambiguous"),
        ("x2", "ambiguous"),
        ("1e-5", "ambiguous"),
        ("0.33...", "repeating"),
        (r"2\frac{1}{2}", "ambiguous"),
        (r"\sin x/2", "ambiguous"),
        (r"\sin^{-1} x", "ambiguous"),
        (r"\log_2 (n+1)^2", "ambiguous"),
        (r"\cos\frac{\pi}{5} a_n", "ambiguous"),
        (r"\prod_{k=1}^2 a_k \prod_{j=1}^3 a_j", "where a product ends"),
        ("a + b mod 3", "ambiguous"),
        ("2 3", "operator is missing"),
        ("x + 1]", "closes no bracket"),
        ("(x + 1", "missing"),
        ("x +", "ends too soon"),
        ("x = 1 please", '"please"'),
        ("sinh(x)", '"sinh"'),
        (r"x \pm 1", r"\\pm"),
        ("sqrt(1, 2)", "cannot take 2"),
        ("__import__('os')", "not in the notation"),
        ("", "empty"),
        ("a; b", "several statements"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse(text)


def test_the_caller_can_say_which_letters_are_functions():
    assert show(parse("a(x + 1)", functions=())) == "a*(x + 1)"
    assert show(parse("a(x + 1)")) == "a(x + 1)"


def test_a_sequence_and_a_number_of_one_name_stay_apart():
    statements = parse_all("x_n = 2*x; x > 0")
    assert parse_all(show_all(statements)) == statements


@pytest.mark.parametrize(
    "text", ["(" * 101 + "x" + ")" * 101, "-" * 5000 + "x", "x^" * 5000 + "x", "x/" * 5000 + "x", "√" * 5000 + "x"]
)
def test_deep_nesting_meets_the_limit(text):
    with pytest.raises(LimitError, match="nested"):
        parse(text)


@pytest.mark.parametrize(
    "text", ["+".join(["x"] * 5000), r"\frac{1}{1+" * 100 + "x" + "}" * 100, "x^{" * 100 + "x" + "}" * 100]
)
def test_long_and_deep_formulas_within_the_limit_print_in_every_style(text):
    assert parse(show(parse(text))) == parse(text)
    assert typeset(text, "text")
    assert typeset(text, "latex")


def test_long_integers_leave_the_interpreters_limit_alone():
    before, value = sys.get_int_max_str_digits(), -(7**9000)
    assert integer_value(parse(show(number(value)))) == value
    assert sys.get_int_max_str_digits() == before
    assert show(number(Fraction(-3, 4))) == "-3/4"
    with pytest.raises(LimitError, match="100,000 digits"):
        parse("9" * 100_001)


def test_threads_share_the_parser():
    with ThreadPoolExecutor(8) as pool:
        shown = list(pool.map(lambda k: show(parse(f"{k}x^2+{k}")), range(400)))
    assert shown == [f"{k}*x^2 + {k}" for k in range(400)]


@pytest.mark.parametrize(
    ("formula", "text", "latex"),
    [
        ("2*x^3 - sqrt(5) >= 0", "2x³ - √5 ≥ 0", r"2 x^{3} - \sqrt{5} \ge 0"),
        ("a(n + 1)/2^n", "a(n + 1)/2ⁿ", r"\frac{a_{n + 1}}{2^{n}}"),
        ("2*3^n", "2·3ⁿ", r"2 \cdot 3^{n}"),
        ("2*(1/3)", "2·(1/3)", r"2 \cdot \frac{1}{3}"),
        ("(1/2)^n", "(1/2)ⁿ", r"\left(\frac{1}{2}\right)^{n}"),
        ("not a formula at all", None, None),
    ],
)
def test_typesetting(formula, text, latex):
    assert (typeset(formula, "text"), typeset(formula, "latex")) == (text, latex)


@pytest.mark.parametrize("folder", ["", "missing"])
def test_the_parsers_tables_are_kept_where_they_can_be_and_built_again_if_damaged(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(parser, "cache_from_source", lambda _: str(tmp_path / folder / "parser.pyc"))
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    tokens = (("NUMBER", "1"), ("SIGN", "-"), ("NAME", "x"))
    for damage in (False, False, True):
        for kept in tmp_path.iterdir() if damage else ():
            kept.write_bytes(kept.read_bytes()[:999])
        assert parser._grammar.__wrapped__().parse(tokens) == parse("1 - x")
        assert len(list(tmp_path.iterdir())) == (not folder)
