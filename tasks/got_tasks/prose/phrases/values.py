"""Phrases that name a number. They nest: "the remainder when [the square of [x]] is divided by 7"."""

from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import (
    IT,
    ONE,
    TWO,
    ZERO,
    Nodes,
    free_variables,
    fresh_variable,
    is_variable,
    joined,
    leaves,
    make,
    member,
    minus,
    provided,
    terms_in,
)
from got_tools.notation import Node, call, is_call, number

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

_TEN = number(10)
_LARGEST, _SMALLEST = "greatest|largest", "least|smallest"
_AT_MOST = (
    "(that|which is)? (less than or equal to | not exceeding | not|no greater|larger|more than | at most)"
    " | that|which does not exceed"
)
_AT_LEAST = "(that|which is)? (greater than or equal to | not|no less|smaller than | at least)"


def digit_count(value: Node) -> Node:
    size = call("abs", value)
    return provided(make("add", call("floor", call("log", size, _TEN)), ONE), make(">=", size, ONE))


def _digit(place: int) -> Node:
    """The digit that counts this power of ten."""
    rest = call("mod", call("abs", IT), number(10 ** (place + 1)))
    return call("floor", make("div", rest, number(10**place)) if place else rest)


def last_digits(count: int, value: Node = IT) -> Node:
    rest = call("mod", call("abs", value), number(10**count))
    return provided(rest, member(rest, "integers"))


def _mean(values: Nodes) -> Node:
    return make("div", make("add", *values), number(len(values)))


add("VALUE", "EXPR")
add("VALUE", "NUMBER_WORD", number)
add("VALUE", "FRACTION")
add("VALUE", "negative NUMBER_WORD", lambda value: number(-value))
add("VALUE", "the? (exact | numerical)? value of VALUE")
add("VALUE", "the? following? (expression | quantity | infinite? sum|product|series | ratio | fraction) :? EXPR")
add("VALUE", "the (sum|value of the infinite? series|sum | following) :? EXPR")
add("VALUE", "the real|rational? number|integer EXPR", lambda value: None if is_variable(value) else value)
add("VALUES", "VALUE (, VALUE)* ,? and VALUE", lambda first, more, last: (first, *more, last))
add("GROUP", "VALUES")

# What is done to one number, as a formula in IT.
define(
    "OPERATION",
    {
        "square of": make("pow", IT, TWO),
        "cube of": make("pow", IT, number(3)),
        "(positive | principal)? square root of": call("sqrt", IT),
        "cube root of": call("root", IT, number(3)),
        "(reciprocal | multiplicative inverse) of": make("div", ONE, IT),
        "(negative | opposite) of": make("neg", IT),
        "(absolute value | modulus | magnitude) of": call("abs", IT),
        "complex conjugate of": call("conjugate", IT),
        "distance from the origin to": call("abs", IT),
        "real part of": call("re", IT),
        "imaginary part of": call("im", IT),
        f"(floor | integer|integral part) of | {_LARGEST} integer ({_AT_MOST})": call("floor", IT),
        f"ceiling of | {_SMALLEST} integer ({_AT_LEAST})": call("ceil", IT),
        f"{_LARGEST} integer (that is)? strictly? less|smaller than": minus(call("ceil", IT), ONE),
        f"{_SMALLEST} integer (that is)? strictly? greater|larger than": make("add", call("floor", IT), ONE),
        "(integer closest|nearest | closest|nearest integer) to": call("round", IT, number(0)),
        "fractional|decimal part of": minus(IT, call("floor", IT)),
        "numerator of": call("numerator", IT),
        "denominator of": call("denominator", IT),
        "(sum of all? the? decimal? digits | digit sum) of|in": call("digitsum", IT),
        "units|unit|ones digit IN_DECIMAL? of|in": _digit(0),
        "tens digit of|in": _digit(1),
        "hundreds digit of|in": _digit(2),
        "last|final|rightmost digit IN_DECIMAL? of|in": last_digits(1),
        "number of digits of|in": digit_count(IT),
    },
)
define(
    "OPERATION",
    {
        f"{_LARGEST} positive integer ({_AT_MOST})": provided(call("floor", IT), make(">=", IT, ONE)),
        f"{_LARGEST} positive integer less than": provided(minus(call("ceil", IT), ONE), make(">", IT, ONE)),
    },
)
add("IN_DECIMAL", r"\( in base 10|ten \)")
add("VALUE", "the (decimal | base 10|ten) representation|expansion|notation of VALUE")
add("OPERATION", "last|final|rightmost NUMBER digits of|in", lambda n: last_digits(n) if 0 < n < 100 else None)
add("OPERATION", "ORDINAL power of", lambda exponent: make("pow", IT, exponent))
add("VALUE", "the sum of the digits of EXPR (when? written)? in base 10|ten", lambda value: call("digitsum", value))
# That of a number may be the other kind, as 1 - sqrt(2) is for 1 + sqrt(2).
add("VALUE", "the? conjugate of NAME", lambda letter: call("conjugate", letter) if is_variable(letter) else None)
add("VALUE", "the? OPERATION VALUE", lambda operation, value: operation.replace({IT: value}))


@phrase("VALUE", f"the ({_LARGEST}) prime factor|divisor of VALUE")
def _prime_factor(value: Node, operation: str = "greatest") -> Node:
    prime = fresh_variable(value, letters="pq")
    return call(operation, prime, make("and", call("prime", prime), leaves(ZERO, value, prime)))


add("VALUE", f"the ({_SMALLEST}) prime factor|divisor of VALUE", lambda value: _prime_factor(value, "least"))

define("MULTIPLE", {"twice|double": TWO, "thrice|triple": number(3)})
add("MULTIPLE", "COUNT times", lambda factor: None if factor.op == "add" else factor)
add("MULTIPLE", "FRACTION (of | times)?")
add("MULTIPLE", "EXPR of", lambda part: part if part.op == "div" and part.args[0].op == "number" else None)
add("VALUE", "MULTIPLE VALUE", lambda factor, value: make("mul", factor, value))
add("VALUE", "COUNT more|greater|larger than VALUE", lambda amount, value: make("add", value, amount))
add("VALUE", "COUNT less|smaller than VALUE", lambda amount, value: minus(value, amount))

# Words between operands have no brackets, so a CALCULATION is never part of another phrase.
define("SIGN", {"plus | increased by | added to": "add", "minus | decreased by": "subtract"})
define("SCALE", {"times | multiplied by": "mul", "divided by": "div"})
add("OPERAND", "COUNT", lambda value: None if value.op == "add" else value)
add("OPERAND", "MULTIPLE OPERAND", lambda factor, value: make("mul", factor, value))
add("SCALED", "OPERAND")
add("SCALED", "OPERAND SCALE !(COUNT times) OPERAND", lambda first, op, second: make(op, first, second))
# People differ on what "x plus 1 divided by 2" divides.
add("SIGNED", "SIGN OPERAND", lambda sign, value: value if sign == "add" else make("neg", value))
add("CALCULATION", "VALUE")
add("CALCULATION", "SCALED SIGNED*", lambda first, more: joined("add", (first, *more)))
add("CALCULATION", "(OPERAND | !EXPR VALUE) mod|modulo EXPR", lambda value, divisor: call("mod", value, divisor))

add("VALUE", "the? sum of GROUP", lambda values: make("add", *values))
add("VALUE", "the? product of GROUP", lambda values: make("mul", *values))
add("VALUE", "the? (average | arithmetic? mean) of GROUP", _mean)
add("VALUE", "the? (greatest common divisor|factor | gcd) of GROUP", lambda values: call("gcd", *values))
add("VALUE", "the? (least common multiple | lcm) of GROUP", lambda values: call("lcm", *values))
add("VALUE", "the? (ratio of VALUE to VALUE | quotient of VALUE and VALUE)", lambda *pair: make("div", *pair))
add("VALUE", "the? sum of the squares of GROUP", lambda values: make("add", *(make("pow", v, TWO) for v in values)))


@phrase("VALUE", "the? positive|absolute|nonnegative difference between|of GROUP")
def _distance(values: Nodes) -> Node | None:
    return call("abs", minus(*values)) if len(values) == 2 else None


@phrase("VALUE", "the difference between|of VALUE and VALUE")
def _difference(first: Node, second: Node) -> Node:
    """People differ on its sign, unless the larger comes first."""
    return provided(minus(first, second), make(">=", first, second))


add("VALUE", "the result when VALUE is subtracted from VALUE", lambda amount, value: minus(value, amount))


@phrase("VALUE", "the sum of the numerator and the? denominator of VALUE")
def _parts_added(fraction: Node) -> Node:
    return make("add", call("numerator", fraction), call("denominator", fraction))


@phrase("VALUE", "the? geometric mean of GROUP")
def _geometric_mean(values: Nodes) -> Node | None:
    """Between particular terms of a progression, some books allow it either sign."""
    is_particular = terms_in(*values) and not free_variables(*values)
    return call("sqrt", make("mul", *values)) if len(values) == 2 and not is_particular else None


@phrase(
    "VALUE",
    "the? remainder (obtained | left)? when VALUE is divided by VALUE",
    "the? remainder|residue of VALUE (when? divided by | when it is divided by | upon|on|after division by) VALUE",
    "the remainder that|which? VALUE leaves|gives (when divided | upon|on division) by VALUE",
    "the? remainder|residue of VALUE modulo|mod VALUE",
    "the? remainder (obtained? on|upon|after|when|from|by dividing | of the division of | of dividing) VALUE by VALUE",
)
def _remainder(dividend: Node, divisor: Node) -> Node:
    return call("mod", dividend, divisor)


add("VALUE", "the remainder|residue of EXPR", lambda value: value if is_call(value, "mod") else None)
