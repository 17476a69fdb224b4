"""Formulas by their kind, number words and ordinals."""

from fractions import Fraction

from got_tasks.prose.lexicon import Lexicon
from got_tasks.prose.trees import DOTS, is_statement, is_variable
from got_tools.notation import Node, integer_value, is_term, number

LEXICON = Lexicon()
add, define = LEXICON.add, LEXICON.define

_SMALL = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_SMALL_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth "
    "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS = dict(
    zip(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], range(20, 100, 10), strict=True)
)


def _is_expression(node: Node) -> bool:
    return not is_statement(node) and node != DOTS and node.op not in ("command", "if", "set", "where")


def _is_name(node: Node) -> bool:
    return is_variable(node) or (is_term(node) and all(arg.op == "number" for arg in node.args))


add("EXPR", "FORMULA", lambda node: node if _is_expression(node) else None)
add("RELATION", "FORMULA", lambda node: node if is_statement(node) else None)
add("DOTS", "FORMULA", lambda node: node if node == DOTS else None)
add("NAME", "FORMULA", lambda node: node if _is_name(node) else None)
add("NAMES", "NAME (, NAME)* (,? and NAME)?", lambda first, more, last: (first, *more, *filter(None, [last])))

define("SMALL_NUMBER", {word: value for value, word in enumerate(_SMALL.split())})
define("TENS", dict(_TENS))
add("NUMBER_WORD", "SMALL_NUMBER|TENS")
add("NUMBER_WORD", "TENS SMALL_NUMBER", lambda tens, units: tens + units if 0 < units < 10 else None)
add("NUMBER_WORD", "(SMALL_NUMBER | a) hundred", lambda count: 100 * (count or 1))
add("NUMBER_WORD", "(SMALL_NUMBER | a) thousand", lambda count: 1000 * (count or 1))
add("NUMBER_WORD", "(SMALL_NUMBER | a) million", lambda count: 10**6 * (count or 1))
add("NUMBER", "NUMBER_WORD")
add("NUMBER", "FORMULA", integer_value)
# How many, which may be a letter: "the first n terms".
add("COUNT", "EXPR")
add("COUNT", "NUMBER_WORD", number)

define("SMALL_ORDINAL", {word: value for value, word in enumerate(_SMALL_ORDINALS.split())})
define("ORDINAL", {word[:-1] + "ieth": number(value) for word, value in _TENS.items()})
define("ORDINAL", {"one? hundredth": number(100), "one? thousandth": number(1000)})
add("ORDINAL", "SMALL_ORDINAL", number)
add("ORDINAL", "TENS SMALL_ORDINAL", lambda tens, units: number(tens + units) if 0 < units < 10 else None)
add("ORDINAL", "EXPR th")

define("PARTS", {"half|halves": 2, "thirds|third": 3, "quarter|quarters|fourth|fourths": 4, "fifth|fifths": 5})
add("FRACTION", "SMALL_NUMBER PARTS", lambda count, parts: number(Fraction(count, parts)))
define("FRACTION", {"a? half": number(Fraction(1, 2))})
