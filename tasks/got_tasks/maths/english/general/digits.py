"""What is said of a number's digits, and of how many divisors it has."""

from got_tasks.maths.english.general.kinds import FROM_ONE, described
from got_tasks.maths.english.general.marks import SHORTER
from got_tasks.maths.english.general.meanings import (
    DISTINCT,
    OWNER,
    POSITIVE,
    WHOLE,
    ask,
    bound,
    either,
    equal,
    owned,
    set_of,
)
from got_tasks.maths.kernel.syntax import TRUE, conjunction, disjunction
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, TWO, ZERO, Nodes, make, provided
from got_tools.notation import Node, call, is_call, number

LEXICON = Lexicon()
add, define, phrase = LEXICON.add, LEXICON.define, LEXICON.phrase

SIZE = Node("size", (IT,))  # What the last digits are taken from.
_DIGITS = call("digits", IT)
_DIFFERENT = call("count", call("members", _DIGITS))
_ALL_DIFFERENT = equal(_DIFFERENT, call("count", _DIGITS))


@phrase("VERB", "ends|end in|with (the digit|digits)? EXPR")
def _ends_in(ending: Node) -> Nodes | None:
    return (
        (WHOLE, equal(call("mod", SIZE, number(10 ** len(ending.text))), ending))
        if ending.op == "number" and ending != ZERO
        else None
    )


def _every_digit(conditions: Nodes) -> Nodes:
    d = bound(*conditions)
    return WHOLE, call("all", conjunction(c.replace({IT: d}) for c in conditions if c != WHOLE), make("in", d, _DIGITS))


def _of_length(count: Node, digits: Node) -> Nodes:
    return WHOLE, FROM_ONE if count == ONE else POSITIVE, equal(call("count", digits), count)


def _counting(op: str | None, count: Node, kind: Nodes) -> Nodes:
    return WHOLE, make(op or "=", call("count", set_of(kind).replace({OWNER: IT})), count)


define("HOW_MANY", {"exactly": "=", "at least": ">=", "at most": "<=", "more than": ">", "fewer|less than": "<"})
add(
    "OWNED",
    "(ADJECTIVE ,?)* ~DIVISORS",
    lambda adjectives: (
        described(adjectives, (make("in", IT, call("divisors", OWNER)),))
        if make("<", IT, ZERO) not in adjectives
        and (WHOLE not in adjectives or POSITIVE in adjectives or len(adjectives) > 1)
        else None
    ),
)
add("FEATURE", "HOW_MANY? COUNT OWNED", _counting)
add(
    "FEATURE",
    "an odd number of OWNED",
    lambda kind: (WHOLE, make("not", call("divides", TWO, _counting("=", ZERO, kind)[1].args[0]))),
)
add("FEATURE", "exactly? COUNT digits", lambda count: _of_length(count, _DIGITS))
add(
    "FEATURE",
    "only|all ADJECTIVE digits",
    lambda kind: (WHOLE, _ALL_DIFFERENT) if DISTINCT in kind else _every_digit(kind),
)
add(
    "FEATURE",
    "(distinct|different | no repeated) digits",
    lambda: (WHOLE, _ALL_DIFFERENT),
)
add("FEATURE", "(a|the)? ASPECT (of | equal to) TERM", lambda aspect, value: (equal(aspect, value),))
add("FEATURE", "ASPECT NUMBER", lambda aspect, value: (equal(aspect, number(value)),))
add(
    "FEATURE",
    "(a|the)? ASPECT (that|which is)? PROPERTY",
    lambda aspect, said: owned(said, aspect),
)
add(
    "FEATURE",
    "digits (that|which sum | that|which add up | summing | adding up) to TERM",
    lambda total: (WHOLE, equal(call("digitsum", IT), total)),
)
add(
    "FEATURE",
    "(a|an|the digit)? NUMBER (as|for (its|their|the) | in the) PLACE place|digit",
    lambda digit, place: (WHOLE, equal(place, number(digit))),
)
add(
    "FEATURE",
    "at least one NUMBER (as a digit)?",
    lambda digit: (WHOLE, make("in", number(digit), call("members", _DIGITS))) if 0 <= digit <= 9 else None,
)
add(
    "VERB",
    "contain|contains the digit NUMBER (at least once)?",
    lambda digit: (WHOLE, make("in", number(digit), call("members", _DIGITS))),
)


def digit_at(place: int) -> Node:
    digit = call("mod", call("floor", make("div", SIZE, number(10**place))) if place else SIZE, number(10))
    return either(SHORTER, digit, provided(digit, make(">=", SIZE, number(10**place)))) if place else digit


define(
    "PLACE",
    {
        "units|unit|ones|last|final|rightmost": digit_at(0),
        "tens": digit_at(1),
        "hundreds": digit_at(2),
        "thousands": digit_at(3),
    },
)
add("ASPECT", "PLACE digit")
add(
    "AFTER",
    ",? the TOTAL of whose digits VERBS",
    lambda total, said: owned(said, call(total, _DIGITS)) if total in ("sum", "product") else None,
)
add(
    "VERB",
    "contain|contains|use|uses any of the digits CHOICES",
    lambda digits: (WHOLE, disjunction(make("in", d, call("members", _DIGITS)) for d in digits)),
)
add(
    "AFTER",
    "whose digits (sum | add up | have a sum) to|of TERM",
    lambda total: (WHOLE, equal(call("digitsum", IT), total)),
)
add("AFTER", "whose digits are all ADJECTIVE", lambda kind: _every_digit(kind) if DISTINCT not in kind else None)
add(
    "FEATURE",
    "NUMBER distinct|different digits",
    lambda n: (WHOLE, equal(_DIFFERENT, number(n)), either("whether a digit may recur", _ALL_DIFFERENT, TRUE)),
)
add(
    "FEATURE",
    "digits whose TOTAL VERBS",
    lambda total, said: owned(said, call(total, _DIGITS)) if total in ("sum", "product") else None,
)
add("FEATURE", "each|every digit TRAIT", _every_digit)
add(
    "FEATURE",
    "(a|the)? PLACE digit of? CHOICES",
    lambda place, digits: (WHOLE, disjunction(equal(place, d) for d in digits)),
)
add("AFTER", "(in which each|every (digit | of the|its digits) is | all of whose digits are) PROPERTIES", _every_digit)
add(
    "FEATURE",
    "at least one digit that is (a|an)? NUMBER (or (a|an)? NUMBER)?",
    lambda *digits: (
        WHOLE,
        disjunction(make("in", number(d), call("members", _DIGITS)) for d in digits if d is not None),
    ),
)
add("ASPECT", "digit in the PLACE place")
_TERMINATES = (call("subset", call("primefactors", call("denominator", IT)), make("set", TWO, number(5))),)
define("QUALITY", {"a? terminating decimal|decimals": _TERMINATES})
define("VERB", {"terminate|terminates": _TERMINATES})
define("DECIMAL_PLACE", {"tenths": ONE, "hundredths": TWO, "thousandths": number(3)})
add("AFTER_POINT", "ORDINAL digit (after|past|beyond | to the right of) the decimal point | DECIMAL_PLACE digit")
add("AFTER_POINT", "digit in the (DECIMAL_PLACE | ORDINAL decimal) place")


@phrase("VALUE", "the AFTER_POINT (in|of VALUE | when VALUE is expressed|written as a decimal)")
def _decimal_digit(place: Node, value: Node) -> Node:
    return call("mod", call("floor", make("mul", make("pow", number(10), place), call("abs", value))), number(10))


# Numerals in other bases. Spelling has made each one with a subscript a call of `fromdigits`.
@phrase("TERM", "the BASE number|numeral|integer EXPR")
def _numeral(base: int, value: Node) -> Node | None:
    is_so = value.op == "number" if base == 10 else is_call(value, "fromdigits") and value.args[1] == number(base)
    return value if is_so else None


add(
    "QUESTION",
    "how many digits does TERM have when (it is)? written|expressed in BASE",
    lambda value, base: ask(call("count", call("digits", value, number(base)))),
)
add(
    "VERB",
    "has|have exactly? COUNT digits when (it is)? written|expressed in BASE",
    lambda count, base: _of_length(count, call("digits", IT, number(base))),
)
add(
    "FORM",
    "when written|expressed in BASE",
    lambda base: (Node("form", (call("digits", IT, number(base)),)),) if base != 10 else None,
)
add(
    "ONLY_DIGITS",
    "(whose digits are all | that can be written with only the digits | using|with only the digits) (LIST | CHOICES)",
)
add(
    "AFTER",
    "ONLY_DIGITS",
    lambda digits: (
        _every_digit((make("in", IT, Node("set", digits)),)) if all(d.op == "number" for d in digits) else None
    ),
)
