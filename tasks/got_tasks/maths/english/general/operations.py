"""Operations whose reach or sign is in doubt: words beside signs, and an x between two numbers."""

import re
from collections.abc import Iterator

from got_tasks.maths.english.lexicon import LEXICON
from got_tasks.prose.layout import outer_marks
from got_tasks.prose.tokens import Token
from got_tools.notation.binders import free_names

_BINDING = r"times|(?<!is )(?<!when )(?:multiplied|divided) by"
_FRACTION = r"half|halves|thirds?|quarters?|(?:four|fif|six|seven|eigh|nin|ten)ths?"
_PART = rf"(?:percent|#|{_FRACTION}|(?:ths?|square|cube)(?: root)?|power|reciprocal|opposite|negative) of"
_WORDED = rf"(?:{_BINDING}|{_PART}|{_FRACTION}|minus|decreased by|twice|thrice|double|triple|\bmod)"
# These match a text whose formulas are reduced to their shapes.
_MIXED = re.compile(rf"{_WORDED} (?:[+*]|[#_] mod)|plus [#_+*] mod|\+ (?:{_BINDING}) ")
_NUMBER = r"-?\.?[\d¼-¾⅐-⅞√π]|\\?(?:sqrt|d?frac|pi|sin|cos|tan|log|ln)"
_TIMES = re.compile(rf"(?:(?<=[\d)}}!²³¼-¾⅐-⅞°π])|(?<=pi)) x (?={_NUMBER})|\b([a-z])(?:\^\S+|[²³])? x (?=\d*\1\b)")


def doubts_about_operations(text: str) -> Iterator[str]:
    if re.search(f"{_WORDED}|plus| of ", text, re.IGNORECASE) and _MIXED.search(
        " ".join(map(_shape, LEXICON.tokens(text)))
    ):
        yield "Words and signs are mixed, so it is not clear which operation comes first: put in brackets."
    if _TIMES.search(text) and not re.search("(?<![A-Za-z])x(?![A-Za-z]{2})", _TIMES.sub(" ", text)):
        yield "The text may have x for times: write *."


def _shape(token: Token) -> str:
    """`+` or `*` for a sum or a product that no brackets or delimiters hold together, `#` for a number, else `_`."""
    if token.formula is None or token.word == "a":
        return token.word
    for shape, ops, signs in (
        ("+", ("add",), "[-+−–]"),
        ("*", ("mul", "div", "neg", "call"), r"[×·÷]|(?<!\*)\*(?!\*)"),
    ):
        if token.word and token.formula.op in ops and any(outer_marks(token.text, signs)):
            return shape
    return "_" if free_names(token.formula) else "#"
