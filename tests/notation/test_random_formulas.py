import random

from got_tools.errors import LimitError, NotationError
from got_tools.notation import Node, call, name, number, parse, parse_all, show, show_all, typeset

PIECES = [
    r"x",
    r"n",
    r"a",
    r"f",
    r"1",
    r"2",
    r"10",
    r"0.5",
    r"+",
    r"-",
    r"*",
    r"/",
    r"^",
    r"_",
    r"(",
    r")",
    r"{",
    r"}",
    r"[",
    r"]",
    r"|",
    r",",
    r";",
    r":",
    r"=",
    r"<",
    r"!",
    r"...",
    r"'",
    r"and",
    r"or",
    r"not",
    r"for",
    r"if",
    r"in",
    r"mod",
    r"find",
    r"sum",
    r"sqrt",
    r"sin",
    r"log",
    r"\frac",
    r"\sqrt",
    r"\sum",
    r"\lim",
    r"\pmod",
    r"\equiv",
    r"\{",
    r"\}",
    r"\over",
    r"\to",
    r"\infty",
    r"\lfloor",
    r"\rfloor",
    r"\overline",
    r"²",
    r"ₙ",
    r"√",
    r"°",
    r"∅",
    r"reals",
]


def random_expression(rng, depth):
    if depth == 0:
        return rng.choice([name("x"), name("n"), name("pi"), name("alpha"), name("rate"), number(rng.randrange(30))])
    op, arity = rng.choice(
        [("add", 2), ("add", 3), ("mul", 2), ("mul", 3), ("neg", 1), ("div", 2), ("pow", 2), ("", 1)]
    )
    args = tuple(random_expression(rng, rng.randrange(depth)) for _ in range(arity))
    return Node(op, args) if op else call(rng.choice(["a", "x", "sqrt", "sin", "abs", "floor", "factorial"]), *args)


def random_statement(rng, depth):
    if depth == 0:
        return Node(rng.choice(["=", "!=", "<", ">="]), (random_expression(rng, 3), random_expression(rng, 3)))
    op, arity = rng.choice([("and", 2), ("or", 3), ("not", 1), ("for", 2), ("tuple", 2), ("set", 2)])
    return Node(op, tuple(random_statement(rng, rng.randrange(depth)) for _ in range(arity)))


def test_printing_and_parsing_are_inverse():
    rng = random.Random(1)
    for _ in range(1000):
        tree = random_statement(rng, rng.randrange(3))
        assert parse(show(tree)) == tree, show(tree)


def test_any_text_is_refused_or_survives_printing():
    rng = random.Random(2)
    parsed = 0
    for _ in range(20_000):
        text = rng.choice(["", " "]).join(rng.choices(PIECES, k=rng.randint(1, 6)))
        try:
            statements = parse_all(text)
        except (NotationError, LimitError):
            continue
        parsed += 1
        assert parse_all(show_all(statements)) == statements, text
        assert typeset(text, "text"), text
        assert typeset(text, "latex"), text
    assert parsed > 500
