"""Phrases that are each understood, and mean something else where they meet."""

import re
from collections.abc import Iterator, Sequence

from got_tasks.prose.trees import ZERO
from got_tools.notation import Node, call, is_call, number

_OF_DIGITS = r"digit|palindrom|zeroe?s|\bends? (?:in|with)"
_PAIRS = {
    (r"radian", r"°|\\circ|degree"): "It is not clear which angles are in degrees, and which in radians.",
    (r"as a percent", r"%|what percent|round|nearest"): "It is not clear what is to be turned into a percentage.",
    (r"(?<!value )(?<!result )\bof\b(?:(?! is )[^.?,])*(?<!term)(?<!terms)(?<! it) (?:plus|minus)\b", ""): (
        "Put brackets round what is added."
    ),
    (r"\b(?:ends?|ending) (?:in|with) (?:the digits? )?\$?0\d", ""): "An ending with a leading 0 is not understood.",
    (r"(?:sum|difference) (?:of|between) [^.?,]* and [^.?,]*(?<! is) (?:divided by|multiplied by|times) ", ""): (
        "Put brackets round the sum, or round its last term."
    ),
    (r"(?:sin|cos|tan|cot|sec|csc)(?:\^\d)?\s*[({]?[1-3]?\d[05](?:\.?$|\)|\$|\s*[-+?]| \\[sct])", "^(?!.*radian)"): (
        "The angle may be in degrees: write a degree sign, or say that it is in radians."
    ),
    (r"integ(?:er|ral) part", r"-\s*[\d\\]"): "Books differ on the integer part of a negative number.",
    (r"(?:tens|hundreds|thousands) digit (?:is|of)", r"(?:least|smallest) (?:positive )?integer"): (
        "It is not clear whether a shorter number has that digit."
    ),
}


def doubts(text: str, nodes: Sequence[Node]) -> Iterator[str]:
    """`nodes` are all parts of the trees that the phrases gave."""
    for patterns, doubt in _PAIRS.items():
        if all(re.search(pattern, text, re.IGNORECASE) for pattern in patterns):
            yield doubt
    if re.search(_OF_DIGITS, text) and _leaves_base_ten(text, nodes):
        yield "It is not clear in which base the digits are meant: write digits(n, b)."
    if _has_letter_in_numeral(re.sub(r"\\[A-Za-z]+", " ", text), nodes):
        yield "A letter beside a digit may be part of the numeral: write fromdigits((2, 3, N)), or put * between."
    for x in {node.args[2].text for node in nodes if is_call(node, "remainder", "quotient")}:
        if re.search(rf"(?:integer|number)s? \$?{x}\b|\b{x}\$? (?:is|be) an? [a-z ]*integer|\${x} ?[=<>]", text):
            yield f"It is not clear whether {x} is a number or the letter of a polynomial."


def _leaves_base_ten(text: str, nodes: Sequence[Node]) -> bool:
    is_asked = any(node.op == "form" and is_call(node.args[0], "digits") for node in nodes)
    is_given = any(is_call(node, "fromdigits") and node.args[1:] not in ((), (number(10),)) for node in nodes)
    return is_asked or (is_given and not re.search(r"base[- ]\$?(?:10|ten)\b", text))


def _has_letter_in_numeral(text: str, nodes: Sequence[Node]) -> bool:
    is_digit = any(node.op == "in" and node.args[1] == call("between", ZERO, number(9)) for node in nodes)
    numeral = r"\d[A-Za-z]\b|\b[A-Za-z]\d|\$[^$ ]*[A-Za-z]{2}" if is_digit else r"\d[A-Z]|[A-Z]\d"
    return bool(re.search("digit|divisible|multiple", text) and re.search(numeral, text))
