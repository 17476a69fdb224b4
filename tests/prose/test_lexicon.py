import pytest

from got.errors import Unread
from got_tasks.prose import SHARED, Lexicon, expand_dots, imaginary_unit, in_lowest_terms, inline_functions
from got_tasks.prose.tokens import tokenize
from got_tools.notation import parse, parse_all, show, show_all


def itself(meaning):
    return meaning


def cut(text):
    tokens = tokenize(text, {"let", "and", "for", "if", "is", "odd", "th", "term", "a", "10"})
    return [f"<{show(token.formula)}>" if token.formula else token.word for token in tokens]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Let $x=1,$ $y=2$.", "let|<x = 1>|,|<y = 2>|."),
        ("Let x=1, y=2?", "let|<x = 1>|,|<y = 2>|."),
        (r"\[u_n = 2n \text{ for } n\ge1\]", "<u(n) = 2*n>|for|<n >= 1>"),
        (r"$u_n=$ $2n(n\ge1)$", "<u(n) = 2*n>|(|<n >= 1>|)"),
        (r"\begin{align*}p&=1\\q&=2\end{align*}", "<p = 1>|,|<q = 2>"),
        (r"$g(n)=\begin{cases}1&n<2\\n&n\ge2\end{cases}$", "<g(n) = 1>|if|<n < 2>|,|<g(n) = n>|if|<n >= 2>"),
        (r"$12^{\text{th}}$ term", "<12>|th|term"),
        ("n-th term", "<n>|th|term"),
        ("$10,000$ and $1,2,300$", "<10000>|and|<1>|,|<2>|,|<300>"),
        ("$[0, 1)$", "<{x in reals : 0 <= x and x < 1}>"),
        ("2 * (x + 1) = 6", "<2*(x + 1) = 6>"),
        ("x^2-10 = 0", "<x^2 - 10 = 0>"),
        ("Example 2.3. (5 points) Let x = 1 (2004 Some Contest)", "let|<x = 1>"),
        ("12. Let x = 1", "let|<x = 1>"),
        ("ｘ＝２。", "<x = 2>|."),
    ],
)
def test_typesetting_does_not_matter(text, tokens):
    assert "|".join(cut(text)) == tokens


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("the remainder when twice the square of $y+1$ is divided by seven", "mod(2*(y + 1)^2, 7)"),
        ("three less than the product of p, q and the cube root of 2", "p*q*root(2, 3) - 3"),
        ("the greatest integer not exceeding half of N", "floor((1/2)*N)"),
        ("the last two digits of N", "cases(mod(abs(N), 100) if mod(abs(N), 100) in integers)"),
        ("forty-two", "42"),
    ],
)
def test_values_nest(text, value):
    assert show(SHARED.read(text, "VALUE", itself)) == value


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        ("p and q are distinct odd integers", "mod(p, 2) = 1; p in integers; mod(q, 2) = 1; q in integers; p != q"),
        ("y is not prime", "not prime(y)"),
        ("y is non-negative and at most 3", "y >= 0; y <= 3"),
        ("p = q = 4", "p = 4; q = 4"),
    ],
)
def test_every_adjective_is_a_constraint(text, statements):
    assert show_all(SHARED.read(text, "CLAUSE", itself)) == statements


def test_an_unknown_word_is_quoted_with_how_far_the_reading_got():
    with pytest.raises(Unread, match='"wiggly"') as caught:
        SHARED.read("the square of the wiggly x", "VALUE", itself)
    assert 0.5 < caught.value.progress < 1
    assert not caught.value.final


def test_two_readings_decline():
    lexicon = Lexicon(SHARED)
    lexicon.define("VALUE", {"a billion": parse("10^9"), "a|one billion": parse("10^12")})
    with pytest.raises(Unread, match="more than one way"):
        lexicon.read("twice a billion", "VALUE", itself)


@pytest.mark.parametrize("text", ["the square of " * 150 + "x", "(" * 150 + "x" + ")" * 150])
def test_a_broken_limit_is_final(text):
    with pytest.raises(Unread, match="limit") as caught:
        SHARED.read(text, "VALUE", itself)
    assert caught.value.final


def test_a_lexicon_extends_the_shared_one_without_changing_it():
    lexicon = Lexicon(SHARED)
    lexicon.define("VALUE", {"a dozen": parse("12")})
    assert show(lexicon.read("twice a dozen", "VALUE", itself)) == "2*12"
    with pytest.raises(Unread, match="dozen"):
        SHARED.read("twice a dozen", "VALUE", itself)


@pytest.mark.parametrize(
    ("text", "series"),
    [
        ("u_1 + ... + u_n", "sum(u(k), k, 1, n)"),
        ("u_1 + 2u_2 + ... + 40u_40", "sum(k*u(k), k, 1, 40)"),
        ("u_1 + u_3 + ... + u_19", "sum(u(2*k - 1), k, 1, 10)"),
        ("u_1 - u_2 + u_3 - ... - u_8", "sum((-1)^(k + 1)*u(k), k, 1, 8)"),
        ("u_1/3 + u_2/9 + u_3/27 + ...", "sum(u(k)/3^k, k, 1, oo)"),
        ("u_{n-1} + u_{n-2} + ... + u_1", "sum(u(k), k, 1, n - 1)"),
        ("1 + 4 + 9 + ... + n^2", "sum(k^2, k, 1, n)"),
        ("(1 + u_0)(1 + u_1)...(1 + u_9)", "product(1 + u(k), k, 0, 9)"),
        ("1/u_1 + 1/(u_1 u_2) + 1/(u_1 u_2 u_3) + ...", "sum(1/product(u(j), j, 1, k), k, 1, oo)"),
    ],
)
def test_an_ellipsis_is_read_by_its_pattern(text, series):
    assert show(expand_dots(parse(text))) == series


@pytest.mark.parametrize(
    "text",
    [
        "2 + 3 + 5 + 7 + ... + 97",
        "u_1 + u_3 + ... + u_20",
        "u_1/2 + u_2/4 + ...",
        "u_1 + u_2 + u_4 + ... + u_9",
        "u_1 + ...",
    ],
)
def test_an_ellipsis_must_fit_every_term_shown(text):
    with pytest.raises(Unread, match="dots"):
        expand_dots(parse(text))


def test_a_reduced_fraction_becomes_numerator_and_denominator():
    kept, question = in_lowest_terms(parse_all("y = p/q; gcd(p, q) = 1; q > 0; y^2 = 4/9"), parse("p + q"))
    assert (show_all(kept), show(question)) == ("y^2 = 4/9", "numerator(y) + denominator(y)")


def test_a_fraction_of_which_more_is_said_is_left_alone():
    statements = parse_all("y = p/q; gcd(p, q) = 1; q > 5")
    assert in_lowest_terms(statements, parse("p")) == (statements, parse("p"))


def test_helper_functions_are_written_out():
    assert show_all(inline_functions(parse_all("f(x) = x^2; g(t) = f(t + 1); g(y) = 4"))) == "(y + 1)^2 = 4"


def test_only_a_free_i_is_imaginary():
    assert show_all(imaginary_unit(parse_all("i + sum(i, i, 1, 3)"))) == "I + sum(i, i, 1, 3)"
