"""Phrases for one value: a formula with its label (`TERM`), and what is made from it (`VALUE`)."""

from functools import reduce

from got_tasks.maths.english.general.marks import SHORTER, enclosed, worded
from got_tasks.maths.english.general.meanings import (
    OWNER,
    REALS,
    SUBJECT,
    WHOLE,
    applied,
    either,
    letter_of,
    listed,
    provided,
    set_of,
)
from got_tasks.maths.kernel.syntax import TRUE
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import (
    DOTS,
    IT,
    ONE,
    TWO,
    ZERO,
    Nodes,
    about,
    is_variable,
    make,
    minus,
    terms_in,
)
from got_tools.notation import Node, call, integer_value, is_call, is_total, name, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_FLOOR = call("floor", IT)
_TRUNCATED = call("cases", make("if", _FLOOR, make(">=", _FLOOR, ZERO)), make("if", call("ceil", IT), TRUE))
_INTEGER_PART = either("whether an integer part is a floor", _FLOOR, _TRUNCATED)
_LABELS = (
    "expression|sum|product|fraction|number|constant|polynomial|quantity|quadratic|decimal|series|difference|quotient"
)
add(
    "LABEL",
    "(the following? | this) (infinite|finite)? (complex|repeating|resulting|quadratic|trigonometric)?"
    f" {_LABELS}|vector|matrix|point|value|parameter :? | the following (expression in ~LETTER)? :?",
)


@phrase("TERM", "the TOTAL (of|,) EXPR")
def _labelled_total(total: str, value: Node) -> Node | None:
    is_total = (total, value.op) in (("sum", "add"), ("product", "mul"))
    return value if is_total and (DOTS in value.args or not free_names(value)) else None


@phrase("TERM", "(the sum of)? the|this following? (infinite|finite)? PROGRESSION series|sum :? EXPR")
def _progression(kind: str, series: Node) -> Node | None:
    return series._replace(text=kind) if series.op == "add" else series if is_total(series) else None


def _apart(values: Nodes) -> Nodes | None:
    """In "the largest divisors of 12 and 18", the noun reaches over both numbers."""
    nouns = ("divisors", "digits", "digitsum", "valuation")
    has_noun = [any(p.op in ("where", "size") or is_call(p, *nouns) for p in value.walk()) for value in values]
    return values if has_noun == sorted(has_noun) else None


add("TERM", "the|this following? determinant :? EXPR", lambda value: value if is_call(value, "det") else None)
add("TERM", "the common? fraction (that equals | equal|equivalent to) EXPR")
add("VALUE", "the (terminating decimal expansion|representation | decimal equivalent) of VALUE")
add("TERM", "NUMBER_WORD and FRACTION", lambda whole, part: make("add", number(whole), part))
add("TERM", "~LABEL? EXPR")
add("TERM", "the integer EXPR", lambda n: provided(n, about([WHOLE], n)) if free_names(n) else n)
add("TERM", "NUMBER_WORD", number)
add("TERM", "FRACTION")
add("TERM", "COUNT percent", lambda value: make("div", value, number(100)))
add("TERM", "its|their ASPECT", lambda aspect: applied(aspect, OWNER))


@phrase("TERM", "the ASPECT !of|in")
def _of_its_digits(aspect: Node) -> Node | None:
    return aspect.replace({IT: OWNER}) if aspect.text in ("digitsum", "product", "mod", SHORTER) else None


add("VALUE", "TERM")
add(
    "VALUE",
    "TERM of VALUE",
    lambda part, whole: make("mul", part, whole) if part.op == "div" and not free_names(part) - {"x", "p"} else None,
)
# A noun that follows "of" or "than" ends at the first place where it can.
add("OBJECT", "TERM | !TERM VALUE")
add("VALUE", "(the (exact|numerical|simplified|integer|decimal)? value|result | (exact|numerical)? value) of :? VALUE")
add("LIST", "TERM (, TERM)* ,? and TERM", listed)
add("CHOICES", "TERM (, TERM)* ,? or TERM", listed)
add("ENCLOSED", "VALUE", enclosed)
add(
    "SEVERAL",
    "ENCLOSED (, ENCLOSED)* ,? and (TERM | !(TERM modulo|mod) VALUE)",
    lambda first, rest, last: _apart(listed(first, rest, last)),
)
add("TWO", "ENCLOSED and VALUE", lambda first, last: _apart((first, last)))
add("SEVERAL", "TERM , TERM (, TERM)+ !(,? and TERM | , TERM)", lambda first, second, rest: (first, second, *rest))
add("SET", "FORMULA", lambda node: node if node.op in ("set", "where") else None)
add(
    "SET",
    "FORMULA",
    lambda node: (
        set_of([make("in", IT, REALS), make("<", node.args[0], IT), make("<", IT, node.args[1])])
        if node.op == "tuple" and len(node.args) == 2
        else None
    ),
)

add("VALUE", "the (positive|principal !(!(square|fourth root)))? ASPECT of VALUE", applied)
add(
    "VALUE",
    "the !(!(PLACE | sum of the? digits | digit sum | number of)) ASPECT in VALUE",
    applied,
)
define(
    "ASPECT",
    {
        "fourth root": call("root", IT, number(4)),
        "complex? conjugate": call("conjugate", IT),
        "real part": call("re", IT),
        "imaginary part": call("im", IT),
        "additive inverse": make("neg", IT),
        "determinant": call("det", IT),
        "number of digits": call("count", call("digits", IT)),
        "integer|integral part": _INTEGER_PART,
        "decimal part": minus(IT, _INTEGER_PART),
    },
)
add(
    "VALUE",
    "the (sum of the tens digit and the units|ones digit | sum of the last two digits) of VALUE",
    lambda value: call("digitsum", call("mod", Node("size", (value,)), number(100))),
)
add(
    "VALUE",
    "the? (multiplicative|modular)? inverse (of|to) TERM ,? modulo|mod TERM",
    lambda value, m: call("inverse", value, m),
)
add("VALUE", "the inverse of TERM", lambda value: make("pow", value, number(-1)) if value.text == "matrix" else None)
add(
    "VALUE",
    "the (positive difference | absolute difference | absolute value of the difference) between|of TWO",
    lambda two: call("abs", minus(*two)),
)
add(
    "VALUE",
    "the difference between|of TWO",
    lambda two: either("which way round the difference is taken", call("abs", minus(*two)), minus(*two)),
)
add("VALUE", "the ratio|quotient of ENCLOSED to VALUE", lambda a, b: make("div", a, b))
add("VALUE", "the ratio|quotient of TWO", lambda two: make("div", *two))
define("OF_DIVIDING", {"result": "result", "quotient": "quotient"})


@phrase("VALUE", "the OF_DIVIDING when ENCLOSED is divided by VALUE")
def _of_dividing(noun: str, a: Node, b: Node) -> Node | None:
    exact = make("div", a, b)
    if not free_names(exact):
        return either("whether the quotient is whole", exact, call("floor", exact))
    return exact if noun == "result" else divided("quotient", a, b)


add("VALUE", "the result when VALUE is subtracted from VALUE", lambda a, b: minus(b, a))
add("VALUE", "the result when VALUE is decreased by TERM", lambda a, b: None if b.op == "div" else minus(a, b))
add(
    "VALUE",
    "the result when VALUE is (increased by | added to) TERM",
    lambda a, b: None if b.op == "div" else make("add", a, b),
)
add("VALUE", "the result when VALUE is multiplied by VALUE", lambda a, b: make("mul", a, b))


@phrase("VALUE", "the ((integer | whole number) closest|nearest | closest|nearest (integer | whole number)) to VALUE")
def closest(value: Node) -> Node:
    """Halfway between two integers, the second reading is the one that rounding does not give."""
    half, rounded = make("div", ONE, TWO), call("round", value, ZERO)
    both = make("add", call("floor", make("add", value, half)), call("ceil", minus(value, half)))
    return either("which integer is closest, where two are equally near", rounded, minus(both, rounded))


add("OF_POLYNOMIAL", "in|of (the (simplified|binomial)? expansion of | the expanded form of)? VALUE")
add("OF_POLYNOMIAL", "when VALUE is fully? (expanded (and simplified)? | simplified | multiplied out)")
add(
    "OF_POLYNOMIAL",
    "when VALUE is multiplied by VALUE and (the like terms are combined | simplified)",
    lambda *pair: Node("mul", pair),
)
add("VALUE", "the degree of VALUE", lambda value: _in_its_letter("degree", value))
add(
    "VALUE",
    "the constant term|coefficient OF_POLYNOMIAL",
    lambda value: _in_its_letter("coefficient", value, ZERO),
)
add(
    "VALUE",
    "the leading coefficient of|in VALUE",
    lambda value: (degree := _in_its_letter("degree", value)) and _in_its_letter("coefficient", value, degree),
)


def _in_its_letter(function: str, value: Node, *more: Node) -> Node | None:
    """With x and y, a degree is that in both, and the constant term has neither."""
    x = letter_of(value)
    return None if x is None or _other_unknowns(value, x) else call(function, value, x, *more)


def _other_unknowns(value: Node, known: Node) -> Nodes:
    return tuple(name(text) for text in sorted((free_names(value) - free_names(known)) & set("uvwxyzt")))


def divided(function: str, dividend: Node, divisor: Node) -> Node | None:
    """A divisor with a letter in it may be a polynomial or a number; x and z are taken as a polynomial's."""
    x, is_named = letter_of(divisor), terms_in(dividend) or dividend == SUBJECT
    if x and x.text in "xzyt" and (x.text in free_names(dividend) or is_named):
        return call(function, dividend, divisor, x)
    if function == "quotient":
        return None
    size = divisor if (integer_value(divisor) or 0) > 0 else call("abs", divisor)
    return Node("whole", (call("mod", dividend, size), dividend, divisor))


@phrase(
    "VALUE",
    "the? remainder (obtained|left)? when ENCLOSED is divided by VALUE",
    "the? remainder|residue of ENCLOSED ((when (it is)?)? divided | upon|on|after division) by VALUE",
    "the remainder of TERM by TERM | the residue|remainder of ENCLOSED ,? modulo|mod TERM",
    "the remainder that|which? ENCLOSED leaves|gives (when divided | upon|on division) by VALUE",
    "the? remainder (obtained? on|upon|after|when|from|by|of dividing | of the division of) ENCLOSED by VALUE",
)
def remainder(dividend: Node, divisor: Node) -> Node | None:
    return divided("remainder", dividend, divisor)


@phrase("VALUE", "the (modulo|mod TERM residue|remainder | residue modulo|mod TERM) of ENCLOSED")
def _residue(modulus: Node, value: Node) -> Node | None:
    return remainder(value, modulus)


add("VALUE", "TERM modulo|mod TERM", lambda value, modulus: worded(remainder(value, modulus)))


@phrase(
    "VALUE",
    "the coefficient of (the EXPR term | EXPR) OF_POLYNOMIAL",
)
def _coefficient(monomial: Node, value: Node) -> Node | None:
    powers = [
        (part, ONE) if part.op == "name" else part.args
        for part in (monomial.args if monomial.op == "mul" else [monomial])
    ]
    if not all(len(pair) == 2 and is_variable(pair[0]) and integer_value(pair[1]) is not None for pair in powers):
        return None
    if name("i") in monomial.walk():  # It may be the imaginary unit.
        return None
    if any(part.op == "div" and free_names(part.args[1]) - free_names(monomial) for part in value.walk()):
        return None  # Another letter may cancel, and then only the term without it is meant.
    others = _other_unknowns(value, monomial)
    for letter, exponent in powers:
        value = call("coefficient", value, letter, exponent)
    alone = reduce(lambda part, letter: call("coefficient", part, letter, ZERO), others, value)
    return either("whether the other letters belong to the coefficient", value, alone) if others else value
