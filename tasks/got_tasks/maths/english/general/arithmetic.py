"""Arithmetic in words: operations, rounding, remainders, and fractions in lowest terms."""

from got_tasks.maths.english.general.clauses import declared, equated, written_as
from got_tasks.maths.english.general.digits import SIZE
from got_tasks.maths.english.general.marks import enclosed, worded
from got_tasks.maths.english.general.meanings import POSITIVE, REALS, WHOLE, applied, ask, bound, either, equal, power
from got_tasks.maths.english.general.values import remainder
from got_tasks.prose.definitions import coprime
from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import IT, ONE, TWO, ZERO, Nodes, is_variable, joined, make, minus
from got_tools.notation import Node, call, is_call, name, number

LEXICON = Lexicon()
add, define, phrase, words = LEXICON.add, LEXICON.define, LEXICON.phrase, LEXICON.words

_TEN = number(10)
_FLOOR, _CEILING = call("floor", IT), call("ceil", IT)

add("TERM", "negative NUMBER_WORD", lambda value: number(-value))
add(
    "TERM",
    "(the ratio | the sum|value of the infinite? series|sum | expression|quantity | infinite sum|series) :? EXPR",
)
add("TERM", "the real|rational number EXPR", lambda value: None if is_variable(value) else value)
add("VALUE", "the (decimal | base 10|ten) representation|expansion|notation of VALUE")
add("VALUE", "the sum of the digits of EXPR (when? written)? in base 10|ten", lambda value: call("digitsum", value))
define(
    "ASPECT",
    {
        "opposite": make("neg", IT),
        "floor": _FLOOR,
        "ceiling": _CEILING,
        "fractional part": minus(IT, _FLOOR),
        "numerator": call("numerator", IT),
        "denominator": call("denominator", IT),
        "sum of the|its numerator and the|its? denominator": make(
            "add", call("numerator", IT), call("denominator", IT)
        ),
        "sum of (all (of? the)? decimal? | the? decimal) digits": call("digitsum", IT),
    },
)
add("ASPECT", r"PLACE digit \( in base 10|ten \)")
add("ASPECT", "ORDINAL power", lambda exponent: make("pow", IT, exponent))
add("ASPECT", "last|final|rightmost NUMBER digits", lambda n: call("mod", SIZE, number(10**n)) if 1 < n < 100 else None)
add(
    "VALUE",
    "the geometric mean of !LIST SEVERAL",
    lambda two: None if two[2:] else call("root", make("mul", *two), TWO),
)
add("VALUE", "the negative of VALUE", lambda value: make("neg", value))
add("VALUE", "the multiplicative inverse of VALUE !(,? modulo|mod)", lambda value: make("div", ONE, value))
add("VALUE", "the distance from the origin to !POINT VALUE", lambda value: call("abs", value))


@phrase("VALUE", "the sum of the EACH of the digits of !TERM VALUE")
def _digit_powers(each: Node, value: Node) -> Node:
    digit = bound(value)
    return call("sum", each.replace({IT: digit}), make("in", digit, call("digits", value)))


@phrase("VALUE", "the exponent of NUMBER in (the prime factorization of)? VALUE")
def _exponent(prime: int, value: Node) -> Node | None:
    return call("valuation", value, number(prime)) if prime in (2, 3, 5, 7, 11, 13) else None


words("ZEROS", "trailing|terminal|consecutive? zeros|zeroes")
add("ENDING", "VALUE", lambda value: call("valuation", value, _TEN))
add("AT_THE_END", "(are there?)? at the end of ENDING | does ENDING end with|in")
add("VALUE", "the number of (~ZEROS AT_THE_END | terminal|trailing zeros|zeroes of|in ENDING)")
add("QUESTION", "how many (~ZEROS AT_THE_END | trailing zeros|zeroes does ENDING have)", ask)
add("VERB", "ends|end with|in exactly COUNT ~ZEROS", lambda count: (equal(count, call("valuation", IT, _TEN)),))
add("QUESTION", "with|in? what|which digit does VALUE end with|in?", lambda v: ask(call("mod", make("size", v), _TEN)))


@phrase("FEATURE", "at least NUMBER digits")
def _at_least_digits(count: int) -> Nodes | None:
    return (WHOLE, make(">=", call("abs", IT), power(_TEN, count - 1))) if count > 1 else None


add("FEATURE", "more than NUMBER digits", lambda count: _at_least_digits(count + 1))

# Rounding. Of a plain formula, "the greatest integer below x" is also the greatest of a kind, and is read as that.
words("THAT_IS", "(that|which is)?")
define(
    "ROUNDING",
    {
        "greatest|largest integer THAT_IS (less than or equal to | not exceeding | at most)": _FLOOR,
        "greatest|largest integer (THAT_IS not|no greater|larger|more than | that|which does not exceed)": _FLOOR,
        "least|smallest integer THAT_IS (greater than or equal to | not|no less|smaller than | at least)": _CEILING,
        "greatest|largest integer THAT_IS strictly? less|smaller than": minus(_CEILING, ONE),
        "least|smallest integer THAT_IS strictly? greater|larger than": make("add", _FLOOR, ONE),
    },
)
add("VALUE", "the ROUNDING !TERM VALUE", applied)
words("MEANS", "denote|denotes|represent|represents|is|be|means | stands for")
add("ROUNDED_LETTER", "the? (ROUNDING | ASPECT of) (the|a? real? number)? LETTER", applied)
add("NOTATION", "EXPR ~MEANS the floor function", lambda symbol: () if is_call(symbol, "floor") else None)
add("NOTATION", "LETTER is|denotes the imaginary unit", lambda unit: () if unit == name("i") else None)


@phrase("NOTATION", "(the notation|symbol)? EXPR ~MEANS (VALUE | ROUNDED_LETTER)")
def _known_notation(symbol: Node, meaning: Node) -> Nodes | None:
    is_known = any(is_call(part, "floor", "ceil", "conjugate", "abs", "gcd", "lcm") for part in symbol.walk())
    return () if symbol == meaning and is_known else None


@phrase(
    "QUESTION",
    "what remainder does ENCLOSED leave|give|have (when divided | upon|on division) by VALUE",
    "if|when ENCLOSED is divided by VALUE ,? (~ASK the remainder | the remainder is)",
)
def _asked_remainder(dividend: Node, divisor: Node) -> Nodes | None:
    rest = remainder(dividend, divisor)
    return rest and ask(rest)


add("VALUE", "the remainder|residue of EXPR", lambda value: value if is_call(value, "mod") else None)

define("FOLD", {"twice|double": TWO, "thrice|triple": number(3)})
add("FOLD", "FRACTION of?")
add("FOLD", "EXPR of", lambda part: part if part.op == "div" and part.args[0].op == "number" else None)
add("TIMES", "COUNT|FRACTION times", lambda factor: None if factor.op == "add" else factor)
add("MULTIPLE", "FOLD|TIMES")
define("OPERATOR", {"plus": "add", "times | multiplied by": "mul", "divided by": "div", "minus": "sub"})
add("VALUE", "FOLD !(TERM OPERATOR) VALUE", lambda factor, value: make("mul", factor, value))
add("VALUE", "TIMES !(TERM !times OPERATOR) VALUE", lambda factor, value: worded(make("mul", factor, value)))
add("VALUE", "TERM OPERATOR TERM", lambda a, op, b: worded(minus(a, b) if op == "sub" else make(op, a, b)))
define("BEYOND", {"more|greater|larger than": 1, "less|smaller than": -1})


@phrase("VALUE", "COUNT BEYOND VALUE")
def _beyond(gap: Node, side: int, value: Node) -> Node | None:
    """Beside a formula, "x less than 5" is more likely a comparison."""
    is_share = gap.op == "div" and gap.args[1].text.strip("0") != "1"  # "A third more" may be a third of it.
    if is_share or (gap.op not in ("number", "div") and value.op in ("number", "name")):
        return None
    return worded(make("add", enclosed(value), gap) if side > 0 else minus(enclosed(value), gap))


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
add("CALCULATION", "!(FRACTION|EXPR of COUNT SIGN) SCALED SIGNED*", lambda first, more: joined("add", (first, *more)))
add("CALCULATION", "!TERM VALUE mod|modulo TERM", remainder)
add("QUESTION", "~ASK CALCULATION", ask)
add("QUESTION", "by how much does VALUE exceed VALUE", lambda *pair: ask(minus(*pair)))
add("QUESTION", "how far from the origin is !POINT VALUE", lambda value: ask(call("abs", value)))
add("FACT", "CALCULATION (is|be|equals|equal | is|be equal to) CALCULATION", equated)

define(
    "ADJECTIVE",
    {
        "strictly positive": (make(">", IT, ZERO),),
        "strictly negative": (make("<", IT, ZERO),),
        "irrational": (make("in", IT, REALS), make("not", make("in", IT, name("rationals")))),
        "natural !number|numbers": (WHOLE, either("whether 0 is a natural number", POSITIVE, make(">=", IT, ZERO))),
        "fixed|arbitrary": (),
    },
)
define("NOUN", {"rationals": (make("in", IT, name("rationals")),), "square of an integer": (WHOLE, call("square", IT))})
define("ORDER", {"different from | other than": "!="})
add("VERB", "exceeds VALUE by COUNT", lambda value, amount: (equal(IT, make("add", value, amount)),))
add("VERB", "~BE always PROPERTIES")
add("FACT", "NAMES in the? KIND", declared)

# Two names that are relatively prime, and what else is said of each.
words(
    "COPRIME",
    "relatively|mutually prime | coprime | co prime",
    "with no common factor|factors|divisor|divisors ((greater | other) than 1|one)?",
)
add("COPRIME_KIND", "~COPRIME KIND?", lambda kind: kind or ())
add("COPRIME_KIND", "KIND (that are | which are | and)? ~COPRIME")
add("COPRIME_KIND", "ADJECTIVE ,? ~COPRIME KIND", lambda adjective, kind: (*kind, *adjective))


@phrase("FACT", "NAMES ~BE (a pair of | two)? COPRIME_KIND")
def relatively_prime(names: Nodes, kind: Nodes) -> Nodes | None:
    return (*declared(names, kind), coprime(*names)) if len(names) == 2 else None


add("DECLARED", "COPRIME_KIND NAMES", lambda kind, names: relatively_prime(names, kind))
words("WRITTEN_AS", "(can|may be | is) written|expressed|represented (as | in the form of?) (a|the fraction)?")
words("WRITTEN_AS", "is of the form | has the form")
words("IN_LOWEST_TERMS", "in (lowest|simplest|reduced terms|form | its simplest|lowest form|terms)")
words("IN_LOWEST_TERMS", "as? a|an (reduced | irreducible | simplified) fraction")
add("FACT", "VALUE ~WRITTEN_AS EXPR", written_as)


@phrase(
    "FACT",
    "VALUE (~WRITTEN_AS | is equal to | is | equals) EXPR ,? ~IN_LOWEST_TERMS",
    "VALUE (can be | is) written|expressed ~IN_LOWEST_TERMS as EXPR",
    "VALUE ~WRITTEN_AS a|an|the common|reduced|irreducible|simplified fraction EXPR",
)
def _reduced(value: Node, fraction: Node) -> Nodes | None:
    is_named = fraction.op == "div" and all(map(is_variable, fraction.args))
    return (equal(value, fraction), coprime(*fraction.args)) if is_named else None


add("FACT", "RELATION ,? ~IN_LOWEST_TERMS", lambda said: _reduced(*said.args) if said.op == "=" else None)
add("FACT", "(the fraction)? EXPR is ~IN_LOWEST_TERMS", lambda said: (both := _reduced(said, said)) and both[1:])
add("CLAUSE", "FACT")


@phrase(
    "QUESTION", "if|when VALUE is expressed|written (as a common? fraction)? ~IN_LOWEST_TERMS ,? ~ASK the|its ASPECT"
)
def _part_of_fraction(value: Node, part: Node) -> Nodes | None:
    is_of_fraction = any(is_call(node, "numerator", "denominator") for node in part.walk())
    return ask(part.replace({IT: value})) if is_of_fraction else None


# More ways to ask, and forms that an exact answer meets.
words("WITH_PROOF", "with proof|justification")
words("ASK", "(try to (find|compute|determine|calculate) | obtain | derive) :? | what will be | how much is")
words("ASK", r"(find | determine) (, WITH_PROOF , | \( WITH_PROOF \) | WITH_PROOF)")
