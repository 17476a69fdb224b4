import pytest

from got_tools.errors import NotationError
from got_tools.notation import TABLE, Node, call, name, number, parse, parse_all, show, show_all, typeset

X, PAIR = name("x"), Node("tuple", (number(1), number(2)))


@pytest.mark.parametrize(
    "text",
    [
        "find count({(a, (b, c)) in cartesian(S, tuples(T, 2)) : divides(a, b + c)})",
        "find x + y in terms of a, b",
        "simplify x/x",
        "expand (x + 1)^2",
        "S = {{1}, {2}, {}, {{3}}}; find at((5,), 1)",
        "show implies((a(n) > 0 for n >= 1), True) and not (x > 0 for x in S)",
        "find {c in reals : (x^2 > c for x in reals)}",
        "find (x > 1, defined(1/x, y), power(x, 0) = 1, False, (,))",
        "find probability(sum(d) = 3, d in tuples({0, 1}, 4), 2^at(d, 1))",
        "x in (1, 2,)",
    ],
)
def test_the_formal_language_prints_as_written(text):
    assert show_all(parse_all(text)) == text


def test_a_pair_is_an_interval_except_in_a_binder():
    assert show(parse("x in (1, 2)")) == "1 < x and x < 2"
    assert parse("all(x in (1, 2), x in (1, 2))").args == (parse("1 < x < 2"), Node("in", (X, PAIR)))
    assert parse(show(Node("in", (X, PAIR)))) == Node("in", (X, PAIR))


def test_a_set_of_one_survives_beside_a_subscript():
    lone = Node("=", (name("S"), Node("set", (name("x_1"),))))
    expected = Node("set", (call("x", number(1)),))
    assert parse(show(lone)).args[1] == expected
    assert parse_all("S = {x_1}; find S")[0].args[1] == expected
    assert show(parse("{a_1} = 3")) == "a(1) = 3"


def test_an_english_word_is_a_function_only_before_its_arguments():
    assert parse("u + at") == parse("u + a*t")
    assert parse("at(t + 1)") == parse("a*t*(t + 1)")
    with pytest.raises(NotationError, match='"area"'):
        parse("area + 1")


def test_every_form_in_the_table_parses_and_is_typeset():
    for row in TABLE.values():
        for form in row.forms:
            node = call(row.name, *(name(letter) for letter in "pqrs"[: len(form.arguments)]))
            assert parse(show(node)) == node
            for style in ("text", "latex"):
                written = typeset(node, style)
                assert all(arg.text in written for arg in node.args), written
                assert not set("#@%") & set(written), written


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("x_1 + theta_12", "x₁ + θ₁₂"),
        ("sum(x + 1, x in between(1, n))*2", "(Σ[x ∈ {1, …, n}] (x + 1))·2"),
        ("count(union(A, B, intersection(C, D)))", "|A ∪ B ∪ (C ∩ D)|"),
        ("matrix((1, 2), (3, 4))", "[1, 2; 3, 4]"),
        ("binomial(n, 2) + power(x + 1, 2)", "C(n, 2) + (x + 1)²"),
        ("(a, b) in tuples(reals, 2)", "(a, b) ∈ ℝ²"),
        ("all(x > 0, x in S) and y > 0", "(∀ x ∈ S: x > 0) and y > 0"),
    ],
)
def test_new_forms_are_typeset_as_people_write_them(formula, text):
    assert typeset(formula, "text") == text
