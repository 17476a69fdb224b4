"""Phrases about the digits and divisors of a whole number."""

from got_tasks.maths.english.sequences.items import find
from got_tasks.prose import IT, Lexicon, about
from got_tasks.prose.phrases.values import digit_count, last_digits
from got_tasks.prose.trees import ONE, TWO, ZERO, Nodes, fresh_variable, is_variable, leaves, make, member, provided
from got_tools.notation import Node, call, integer_value, number

LEXICON = Lexicon()
add, phrase, words = LEXICON.add, LEXICON.phrase, LEXICON.words

_TEN = number(10)
_MOST_DIGITS = 10_000


@phrase("VALUE", "the sum of the EACH of the digits of VALUE")
def _digit_powers(each: Node, value: Node) -> Node:
    index = fresh_variable(value)
    digit = call("mod", call("floor", make("div", value, make("pow", _TEN, index))), _TEN)
    return call("sum", each.replace({IT: digit}), index, ZERO, call("floor", call("log", value, _TEN)))


@phrase("ADJECTIVE", "NUMBER digit")
def _with_digits(count: int) -> Nodes | None:
    if not 1 < count <= _MOST_DIGITS:
        return None
    low, high = (make("pow", _TEN, number(exponent)) for exponent in (count - 1, count))
    return member(IT, "integers"), make(">=", call("abs", IT), low), make("<", call("abs", IT), high)


def _longer_than(count: int) -> Nodes | None:
    conditions = _with_digits(count + 1)
    return conditions and conditions[:2]


add("PREDICATE", "has|have exactly? NUMBER digits", _with_digits)
add("PREDICATE", "has|have more than NUMBER digits", _longer_than)
add("PREDICATE", "has|have at least NUMBER digits", lambda count: _longer_than(count - 1))
add("QUESTION", "how many digits (does VALUE have | are there? in VALUE)", lambda value: (find(digit_count(value)),))
add("QUESTION", "with|in? what|which digit does VALUE end with|in?", lambda value: (find(last_digits(1, value)),))


@phrase(
    "QUESTION",
    "what remainder does VALUE leave|give|have (when divided | upon|on division) by VALUE",
    "if|when VALUE is divided by VALUE ,? (~ASK the remainder | the remainder is)",
)
def _remainder(dividend: Node, divisor: Node) -> Nodes:
    return (find(call("mod", dividend, divisor)),)


def _times_dividing(base: Node, value: Node, kind: Nodes = ()) -> Node:
    count = fresh_variable(base, value)
    bounds = make(">=", count, ZERO), *about(kind, count), make("<=", count, call("log", call("abs", value), TWO))
    return call("greatest", count, make("and", *bounds, leaves(ZERO, value, make("pow", base, count))))


@phrase(
    "VALUE", "the largest|greatest ADJECTIVE? integer NAME ~SUCH_THAT EXPR (divides | is a factor|divisor of) VALUE"
)
def _largest_exponent(kind: Nodes | None, letter: Node, power: Node, value: Node) -> Node | None:
    is_power = power.op == "pow" and power.args[1] == letter and (integer_value(power.args[0]) or 0) > 1
    is_own = is_variable(letter) and letter not in value.walk()
    return _times_dividing(power.args[0], value, kind or ()) if is_power and is_own else None


@phrase("VALUE", "the exponent of NUMBER in (the prime factorization of)? VALUE")
def _exponent(prime: int, value: Node) -> Node | None:
    return _times_dividing(number(prime), value) if prime in (2, 3, 5, 7, 11, 13) else None


words("ZEROS", "trailing|terminal|consecutive? zeros|zeroes")
add("TRAILING_ZEROS", "~ZEROS (are there?)? at the end of VALUE", lambda value: _times_dividing(_TEN, value))
add("TRAILING_ZEROS", "~ZEROS does VALUE end with|in", lambda value: _times_dividing(_TEN, value))
add("TRAILING_ZEROS", "trailing zeros|zeroes (of|in VALUE | does VALUE have)", lambda v: _times_dividing(_TEN, v))
add("VALUE", "the number of TRAILING_ZEROS|DIVISORS")
add("QUESTION", "how many TRAILING_ZEROS|DIVISORS", lambda count: (find(count),))


@phrase("CLAUSE", "VALUE ends with|in exactly NAME ~ZEROS")
def _ends_in_zeros(value: Node, count: Node) -> Nodes:
    return (make("=", count, _times_dividing(_TEN, value)),)


@phrase("DIVISORS", "positive integer|integral? divisors|factors (of VALUE | does VALUE have)")
def _divisor_count(value: Node) -> Node:
    divisor = fresh_variable(value)
    bounds = make(">=", divisor, ONE), make("<=", divisor, value)
    return provided(call("count", divisor, make("and", *bounds, leaves(ZERO, value, divisor))), make(">", value, ZERO))
