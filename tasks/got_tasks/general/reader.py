"""Finds the formulas that a step in prose asserts.

Prose also supposes, denies, rounds and counts modulo something. What might mean any of that is left to the
inspectors, so that a true step is not rejected.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MOST_ASSERTIONS = 40
_FUNCTIONS = "sqrt|abs|floor|ceil|factorial|pi"
_OF_TWO = r"(?:binomial|root)\(\d+, ?\d+\)"
_SPELLINGS = {
    "×": "*", "·": "*", "÷": "/", "−": "-", "≤": "<=", "≥": ">=", "≠": "!=", "π": "pi", "**": "^",
    r"\times": "*", r"\cdot": "*", r"\div": "/", r"\left": "", r"\right": "", r"\(": "`", r"\)": "`",
}  # fmt: skip

_SENTENCE_END = re.compile(r"(?<=[.?])\s+|\n")
_HEDGE = re.compile(
    r"\b(?:[pb]?mod\w*|congruen\w*|remainder|base|binary|octal|hexadecimal|defined?|operation|clock|field|ring"
    r"|suppos\w*|assum\w*|contradict\w*|absurd|impossible|false|wrong|incorrect|fails?|not|never|cannot|neither"
    r"|would|if|whether|otherwise|claims?|says?|round\w*|approx\w*|about|roughly|integer division)\b|n['’]t\b|[≡≈?]",
    re.IGNORECASE,
)
_TOKEN = (
    rf"{_OF_TWO}|\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+(?:\.\d+)?|\\(?:[dt]?frac|sqrt|binom|pi)"
    rf"|(?<![A-Za-z])(?:{_FUNCTIONS}|[A-Za-z])(?![A-Za-z])|[-+*/^(){{}}!=<>√²³]"
)
_RUN = re.compile(rf"(?:{_TOKEN})(?: ?(?:{_TOKEN}))*")
_RELATION = re.compile(r"(<=|>=|(?<= )!=|[=<>])")
# Words and marks beside a formula that make its first or last side part of something larger.
_OPERATION = r"of|times|plus|minus|by|over|from|than|twice|half|negative|choose|squared|cubed|factorial|percent|per"
_SCALE = r"dozen|hundred|thousand|million|billion|tens|hundreds|thousands|halves|thirds|quarters|degrees|and a|am|pm"
_CONTINUED_BEFORE = re.compile(rf"(?:[^\s`$]|[^\w\s.,:;`$] |\b(?:{_OPERATION}|root|log|ln|sin|cos|tan) \$?)$", re.I)
_CONTINUED_AFTER = re.compile(
    rf"[^\s`$.,:;]|[.,:]\S(?<![`$])|\s(?:[^\w\s`$]|(?:{_OPERATION}|{_SCALE}|divided)\b)", re.I
)
_FOR_ALL = (
    r"for (?:all|every|any) (?:(?:positive |real |complex |natural )*(?:numbers? |integers? |reals? )?)"
    r"`?(?P<names>[a-z](?:(?:, ?| and |, and )[a-z])*)`?"
)
_FOR_ALL_BEFORE = re.compile(rf"{_FOR_ALL}(?:[,:]| we have) [`$]?$", re.IGNORECASE)
_FOR_ALL_AFTER = re.compile(rf"[`$]?,? (?:holds )?{_FOR_ALL}(?:[.;]|, (?:so|hence|thus)\b|$)", re.IGNORECASE)
_IDENTITY_BEFORE = re.compile(r"\bidentity:? [`$]?$", re.IGNORECASE)


class Assertion(NamedTuple):
    left: str
    relation: str
    right: str
    names: str  # The letters for whose every value it is said to hold.


def assertions(text: str) -> list[Assertion]:
    for spelling, plain in _SPELLINGS.items():
        text = text.replace(spelling, plain)
    text = re.sub(r"(?<=\d) x (?=\d)", " * ", re.sub(r"[$€£](?=\d)(?![^$]*\S\$(?!\d))", "", text))
    sentences = (sentence for sentence in _SENTENCE_END.split(text) if not _HEDGE.search(sentence))
    found = (link for sentence in sentences for run in _RUN.finditer(sentence) for link in _links(sentence, run))
    return list(dict.fromkeys(found))[:_MOST_ASSERTIONS]


def _links(sentence: str, run: re.Match[str]) -> Iterator[Assertion]:
    """Each relation of a chain such as `2*3 = 6 < 7`."""
    before, after = sentence[max(0, run.start() - 100) : run.start()], sentence[run.end() : run.end() + 100]
    formula = re.sub(rf"({_OF_TWO})|,", r"\1", run[0])  # Any other comma parts thousands.
    if formula.count(")") > formula.count("(") and formula.endswith(")"):
        formula, after = formula[:-1], ""  # The bracket closes a remark.
    parts = [part.strip() for part in _RELATION.split(formula)]
    if _CONTINUED_BEFORE.search(before) or (before.endswith(" ") and re.match(r"[-+] ", formula)):
        parts = parts[2:]
    if _CONTINUED_AFTER.match(after) or (formula.endswith("!") and not after.startswith(("`", "$", "."))):
        parts = parts[:-2]
    names = _quantified(formula, before, after)
    for left, relation, right in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        # Two plain numbers are usually measures in different units.
        if left and right and not all(re.fullmatch(r"[\d.]+", side) for side in (left, right)):
            yield Assertion(left, relation, right, names)


def _quantified(formula: str, before: str, after: str) -> str:
    if match := _FOR_ALL_BEFORE.search(before) or _FOR_ALL_AFTER.match(after):
        return _letters(match["names"])
    if not _IDENTITY_BEFORE.search(before):
        return ""
    # A letter on one side only, as in the identity `s = x + y`, is being defined.
    return "".join(letter for letter in _letters(formula) if all(letter in side for side in formula.split("=")))


def _letters(text: str) -> str:
    return "".join(sorted(set(re.findall(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])", text))))
