"""Nouns, adjectives and what follows a noun. Each means conditions on `IT`."""

from got_tasks.maths.english.general.meanings import (
    COMPLEXES,
    DIGIT,
    DISTINCT,
    INTEGERS,
    POSITIVE,
    REALS,
    WHOLE,
    bound,
    either,
    equal,
    owned,
    power,
)
from got_tasks.maths.kernel.syntax import conjunction, disjunction, rational_value
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, TWO, ZERO, Nodes, make, minus
from got_tools.notation import Node, call, name, number
from got_tools.notation.binders import free_names

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

_NOT_NEGATIVE = make(">=", IT, ZERO)
_EVEN = call("divides", TWO, IT)
_PRIME = (WHOLE, POSITIVE, call("prime", IT))
_DIGITS = call("digits", IT)
FROM_ONE = either("whether 0 counts", POSITIVE, _NOT_NEGATIVE)
_PALINDROME = (WHOLE, FROM_ONE, equal(_DIGITS, call("reversed", _DIGITS)))
_COMPOSITE = (WHOLE, make(">", IT, ONE), make("not", call("prime", IT)))
_FROM_ZERO = either("whether 0 counts", _NOT_NEGATIVE, POSITIVE)


def _denied(conditions: Nodes) -> Nodes:
    return (make("not", conjunction(conditions)),)


def _perfect_power(degree: int) -> Nodes:
    test = call("square", IT) if degree == 2 else make("in", call("root", IT, number(degree)), INTEGERS)
    return WHOLE, test, *[_FROM_ZERO] * (degree % 2 == 0)


def divisor_of(value: Node) -> Nodes:
    positive = call("divisors", value)
    both = call("union", positive, call("image", make("neg", d := bound(value)), make("in", d, positive)))
    return (make("in", IT, either("whether negative divisors count", positive, both)),)


define(
    "NOUN",
    {
        "integer|integers": (WHOLE,),
        "number|numbers|constant|constants|parameter|parameters|variable": (),
        "reals": (make("in", IT, REALS),),
        "whole number|numbers": (WHOLE, _FROM_ZERO),
        "natural number|numbers": (WHOLE, either("whether 0 is a natural number", POSITIVE, _NOT_NEGATIVE)),
        "counting number|numbers": (WHOLE, POSITIVE),
        "prime|primes": _PRIME,
        "perfect square|squares | square numbers|number": _perfect_power(2),
        "perfect cube|cubes": _perfect_power(3),
        "perfect fourth power|powers": _perfect_power(4),
        "perfect fifth power|powers": _perfect_power(5),
        "palindrome|palindromes": _PALINDROME,
        "digit|digits": (make("in", IT, DIGIT),),
        "angle|angles": (make("in", IT, REALS),),
    },
)
add("NOUN", "multiple|multiples of OBJECT", lambda value: (WHOLE, call("divides", value, IT)))


@phrase("NOUN", "common? multiple|multiples of both? LIST")
def _multiple_of_all(values: Nodes) -> Nodes:
    return WHOLE, *(call("divides", value, IT) for value in values)


add("DIVISORS", "divisor|divisors|factor|factors")
add("NOUN", "~DIVISORS of OBJECT", divisor_of)
add("NOUN", "proper ~DIVISORS of TERM", lambda value: (make("in", IT, call("divisors", value)), make("<", IT, value)))
add("NOUN", "common ~DIVISORS of LIST | ~DIVISORS of both LIST", lambda values: divisor_of(call("gcd", *values)))

define(
    "ADJECTIVE",
    {
        "positive": (POSITIVE,),
        "negative": (make("<", IT, ZERO),),
        "nonnegative": (_NOT_NEGATIVE,),
        "nonpositive": (make("<=", IT, ZERO),),
        "nonzero": (make("!=", IT, ZERO),),
        "real": (make("in", IT, REALS),),
        "complex": (make("in", IT, COMPLEXES),),
        "nonreal": (make("in", IT, COMPLEXES), make("!=", call("im", IT), ZERO)),
        "rational": (make("in", IT, name("rationals")),),
        "integer|integral": (WHOLE,),
        "whole number": (WHOLE, _FROM_ZERO),
        "natural number": (WHOLE, either("whether 0 is a natural number", POSITIVE, _NOT_NEGATIVE)),
        "even": (WHOLE, _EVEN),
        "odd": (WHOLE, make("not", _EVEN)),
        "prime": _PRIME,
        "composite": _COMPOSITE,
        "palindromic": _PALINDROME,
        "perfect square": _perfect_power(2),
        "acute": (POSITIVE, make("<", IT, make("div", name("pi"), TWO))),
        "distinct|different": (DISTINCT,),
        "possible|exact": (),
        r"\( (possibly complex | not necessarily real) \)": (make("in", IT, COMPLEXES),),
    },
)
add("ADJECTIVE", "single digit", lambda: (WHOLE, Node("places", (ONE,))))
add("ADJECTIVE", "NUMBER digit", lambda count: (WHOLE, Node("places", (number(count),))) if 0 < count < 30 else None)


@phrase("KIND", "(ADJECTIVE ,?)* NOUN")
def described(adjectives: Nodes, noun: Nodes) -> Nodes:
    """What one word says settles the doubts of another, as in "positive divisors"."""
    said = [*noun, *adjectives]
    is_negative, is_positive = make("<", IT, ZERO) in said, POSITIVE in said or any(p.op == "places" for p in said)
    settled = []
    for part in said:
        if part.op == "places":
            low, high = 10 ** (int(part.args[0].text) - 1), 10 ** int(part.args[0].text) - 1
            ends = (-high, -low) if is_negative else (low, high)
            places = call("between", *map(number, ends))
            if low == 1 and not is_negative and POSITIVE not in said:
                from_zero = call("between", ZERO, number(9))
                places = from_zero if _NOT_NEGATIVE in said else either("whether 0 has one digit", places, from_zero)
            settled.append(make("in", IT, places))
        elif part.op == "in" and part.args[1].op == "either" and (is_positive or is_negative):
            settled.append(make("in", IT, part.args[1].args[is_negative]))
        elif part.op == "in" and part.args[1].op == "either" and {*adjectives} - {make("!=", IT, ZERO)} == {WHOLE}:
            settled.append(make("in", IT, part.args[1]._replace(text="whether negative integers count")))
        elif part == FROM_ONE and is_positive:
            settled.append(POSITIVE)
        elif not (is_positive and part.op == "either"):
            settled.append(part)
    return tuple(dict.fromkeys(settled))


define(
    "ORDER",
    {
        "strictly? less|smaller than | below | under": "<",
        "strictly? greater|larger|bigger|more than | above | exceeding": ">",
        "less|smaller than or equal to | at most | no|not more|greater|larger than | not exceeding": "<=",
        "greater|larger than or equal to | at least | no|not less|smaller than": ">=",
        "equal to": "=",
    },
)
words("INCLUSIVELY", r",? inclusive ,? | \( inclusive \)")
add("INCLUSIVE", "~INCLUSIVELY", lambda: "<=")
add("INCLUSIVE", r",? exclusive ,? | \( exclusive \)", lambda: "<")


def _in_order(first: Node, second: Node) -> tuple[Node, Node]:
    """The larger end may be named first. "From 1 to n" is taken to rise."""
    low, high = rational_value(first), rational_value(second)
    if low is not None and high is not None:
        return (second, first) if low > high else (first, second)
    is_unsigned = all(part.op != "neg" for part in second.walk())
    is_rising = (low == 0 and is_unsigned) or (low in (0, 1) and free_names(second) and second.op != "neg")
    return (first, second) if is_rising else (call("min", first, second), call("max", first, second))


def _between(first: Node, second: Node, op: str | None) -> Nodes:
    low, high = _in_order(first, second)
    tests = [make("and", make(each, low, IT), make(each, IT, high)) for each in ([op] if op else ["<", "<="])]
    return (tests[0] if op else either('whether "between" includes its ends', *tests),)


add("TRAIT", "ORDER (TERM !BEYOND | !TERM VALUE)", lambda op, value: (make(op, IT, value),))
add("TRAIT", "between TERM and TERM INCLUSIVE?", _between)
add("TRAIT", "strictly between TERM and TERM", lambda low, high: _between(low, high, "<"))
add("TRAIT", "from TERM to|through TERM INCLUSIVE?", lambda low, high, op: _between(low, high, op or "<="))
add("TRAIT", "(evenly|exactly)? divisible by OBJECT", lambda value: (WHOLE, call("divides", value, IT)))
words("MULTIPLE_OF", "divisible by | a? multiple|multiples of")
add("TRAIT", "divisible (by (both | each of | all of)? LIST | both? BY_BOTH)", _multiple_of_all)
add("BY_BOTH", "by TERM and by TERM", lambda *pair: pair)
add("BY_EITHER", "by TERM or by TERM", lambda *pair: pair)


@phrase("TRAIT", "~MULTIPLE_OF either? CHOICES | divisible either? BY_EITHER")
def _multiple_of_one(values: Nodes) -> Nodes:
    return WHOLE, disjunction(call("divides", value, IT) for value in values)


add(
    "TRAIT",
    "divisible by TERM ,? but|and not by TERM",
    lambda first, second: (WHOLE, call("divides", first, IT), make("not", call("divides", second, IT))),
)
add(
    "TRAIT",
    "~MULTIPLE_OF neither TERM nor TERM",
    lambda *values: (WHOLE, *(make("not", call("divides", v, IT)) for v in values)),
)
add("TRAIT", "(relatively prime | coprime) to|with TERM", lambda value: (WHOLE, equal(call("gcd", IT, value), ONE)))
add(
    "TRAIT",
    "congruent|equivalent to RESIDUE",
    lambda pair: (WHOLE, equal(call("mod", minus(IT, pair.args[0]), pair.args[1]), ZERO)),
)
add(
    "RESIDUE",
    r"TERM modulo|mod TERM | TERM \( modulo|mod TERM \)",
    lambda value, modulus: make("tuple", value, modulus),
)
add("TRAIT", "in the? interval|range SET", lambda region: (make("in", IT, region),))
add("TRAIT", "in the set SET", lambda members: (make("in", IT, members),))
add("TRAIT", "COUNT more|greater than a multiple of TERM", lambda gap, m: (WHOLE, call("divides", m, minus(IT, gap))))
add("TRAIT", "COUNT less than a multiple of TERM", lambda gap, m: (WHOLE, call("divides", m, make("add", IT, gap))))


@phrase(
    "TRAIT",
    "divisible by (all | each | every one)? of? the? (positive? integers|numbers)? from? TERM through|to"
    " TERM ~INCLUSIVELY?",
)
def _divisible_by_all(low: Node, high: Node) -> Nodes:
    d = bound(low, high)
    return WHOLE, call("all", call("divides", d, IT), make("in", d, call("between", *_in_order(low, high))))


add("QUALITY", "TRAIT|ADJECTIVE")
add("QUALITY", "(a|an|also)? KIND", lambda kind: kind or None)
add("PROPERTY", "also? QUALITY")
add(
    "PROPERTY",
    "not QUALITY",
    lambda quality: _denied(quality) if sum(p != WHOLE for p in quality) < 2 or quality[1].op != "call" else None,
)
add("PROPERTY", "neither QUALITY nor QUALITY", lambda first, second: (*_denied(first), *_denied(second)))
add("PROPERTIES", "both? PROPERTY (,? and|but PROPERTY)*", lambda first, rest: (*first, *rest))
define("PROPERTIES", {"either? real or complex": (make("in", IT, COMPLEXES),)})
add(
    "PROPERTIES",
    "either? !(not|no|neither | real or complex) PROPERTY or PROPERTY",
    lambda *both: (disjunction(map(conjunction, both)),),
)

add("BE", "is|are|be")
add("VERB", "~BE PROPERTIES")
add("VERB", "(equals|equal|is) TERM !BEYOND", lambda value: (equal(IT, value),))
add("VERB", "is !(TERM !(less|more|greater than | times)) !(a|an|the) VALUE", lambda value: (equal(IT, value),))
add("VERB", "has|have a real number? value", lambda: (make("in", IT, REALS),))


@phrase("FEATURE", "an inverse modulo|mod TERM")
def _invertible(modulus: Node) -> Nodes:
    k = bound(modulus)
    return WHOLE, call(
        "any", call("divides", modulus, minus(make("mul", IT, k), ONE)), make("in", k, call("between", ONE, modulus))
    )


add("VERB", "evenly? divides|divide OBJECT evenly?", lambda value: (WHOLE, call("divides", IT, value)))
add("VERB", "exceeds|exceed OBJECT", lambda value: (make(">", IT, value),))
add("VERB", "lies|lie|falls|fall (in the interval)? TRAIT (on a|the number line)?")
add("AFTER", "that|which is|are (a solution | solutions) to|of SAID")
add("VERB", "also VERB")
add("VERB", "has|have FEATURE")
add("VERB", "does|do not VERB", _denied)
add("LEAVES", "leaves|leave|gives|give|has|have|yields|yield")
add("VERB", "~LEAVES REMAINDERS")
add(
    "REMAINDER",
    "(a|the)? remainder of? TERM (when (it is)? divided | upon|on division) by TERM",
    lambda r, m: (WHOLE, equal(call("mod", IT, m), r)),
)
add("REMAINDERS", "REMAINDER (,? and? ~LEAVES? REMAINDER)*", lambda first, rest: (*first, *rest))
add(
    "VERB",
    ",? when divided by TERM ,? ~LEAVES a remainder of? TERM",
    lambda m, r: (WHOLE, equal(call("mod", IT, m), r)),
)


define(
    "ASPECT",
    {
        "sum of (its|their|the|whose)? digits | digit sum": call("digitsum", IT),
        "product of (its|their|the|whose)? digits": call("product", _DIGITS),
        "double": make("mul", TWO, IT),
        "square": power(IT, 2),
        "cube": power(IT, 3),
        "square root": call("sqrt", IT),
        "cube root": call("root", IT, number(3)),
        "reciprocal": make("div", ONE, IT),
        "absolute value | magnitude | modulus": call("abs", IT),
    },
)

add("VERBS", "VERB (,? and|but VERB)*", lambda first, rest: (*first, *rest))
add("AFTER", "TRAIT (,? and|but TRAIT)?", lambda first, second: (*first, *(second or ())))
add("AFTER", ",? that|which VERBS")
add("AFTER", "with|having FEATURE")
add("AFTER", ", TRAIT ,")
define("AFTER", {", real and|or complex ,": (make("in", IT, COMPLEXES),), r", if any , | \( if any \)": ()})


@phrase("KIND", "(perfect|integer)? power|powers of NUMBER")
def _power_of(base: int) -> Nodes | None:
    """It takes no adjective, since "an odd power" speaks of the exponent."""
    is_power = equal(IT, make("pow", number(base), call("valuation", IT, number(base))))
    from_one = either("whether 1 counts as a power", POSITIVE, make(">", IT, ONE))
    return (WHOLE, POSITIVE, is_power, from_one) if base > 1 else None


# What follows a clause with a subject of its own belongs to that clause's last noun.
add("ATTACHED", "TRAIT | with|having FEATURE | that|which VERBS")
add("QUALITY", "a|an KIND ATTACHED", lambda kind, more: (*kind, *more))
add("AFTER", "whose ASPECT VERBS !ATTACHED", lambda aspect, said: owned(said, aspect))
add("AFTER", ",? ~SUCH_THAT (the condition|conditions that)? CLAUSES !ATTACHED")


words("CAN_BE_WRITTEN", "can be written|expressed|represented (as | in the form)")


@phrase("SATISFY", "~CAN_BE_WRITTEN EXPR ,? (where|for|with some?) SOME")
@phrase("AFTER", "(of the form | that|which ~CAN_BE_WRITTEN) EXPR ,? (where|for|with some?) SOME")
def _of_the_form(form: Node, said: Nodes) -> Nodes | None:
    names = tuple(part.args[0] for part in said if part.op == "known")
    if {x.text for x in names} != free_names(form) or any(make("in", x, INTEGERS) not in said for x in names):
        return None
    tests = [part for part in said if part.op != "known" and part.args[1:] != (INTEGERS,)]
    space = make("in", Node("tuple", names), call("tuples", INTEGERS, number(len(names))))
    binder = space if names[1:] else make("in", names[0], INTEGERS)
    return (call("any", conjunction([equal(IT, form), *tests]), binder),)


add("SOME", "DECLARED | !(!NAMES) CLAUSE")
add("AFTER", "solving SAID | that|which make|makes SAID true")
_SQUAREFREE = (WHOLE, call("squarefree", IT))
define("ADJECTIVE", {"squarefree | square free": _SQUAREFREE})
define("VERB", {"is not divisible by the square of a|any (prime number? | integer greater than 1)": _SQUAREFREE})
define("VERB", {"has no perfect? square factors|divisors (greater|other than 1)?": _SQUAREFREE})
add("AFTER", "(with | where | ,) RELATIONS ,?")
add("AFTERS", "AFTER (and? AFTER)? (and? AFTER)?", lambda *parts: owned(part for each in parts for part in each or ()))
