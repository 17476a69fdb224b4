"""Whether a text that parses as the formal language is meant as that. A student's "find ..." parses too."""

import re
from collections.abc import Callable
from copy import copy

from got.errors import Unread
from got_tasks.maths.english.reading import Reading
from got_tasks.prose.doubt import Doubt
from got_tasks.prose.doubts import doubt_about_notation
from got_tasks.prose.layout import outer_marks
from got_tasks.prose.slips import found_in
from got_tasks.prose.trees import Nodes, is_statement, make, terms_in
from got_tools.notation import show_all
from got_tools.notation.binders import free_names

_ANGLE = r"(?:[0-9]{2,}(?![0-9.]*\s*[°^])|\((?:30|45|60|90|120|135|150|180|270|360)\))"
_TWO_SENSES = {
    rf"(?:sin|cos|tan|cot) ?{_ANGLE}": "may be in degrees: write a degree sign, or say that it is in radians",
    r"[-+*/] *\{[a-z]\}": "may be a fractional part: write x - floor(x), or round brackets",
    r"\^-?1/[0-9]": "does not show where the exponent ends: use brackets",
    r"(?:^|;) *[a-z] ?\* ?[a-z] ?=(?=.*find [-0-9()* ]*\*[-0-9()* ]*$)": "may define an operation: write f(a, b)",
}


def is_formal(text: str, statements: Nodes, as_prose: Callable[[str], Reading | Unread]) -> bool:
    """False if it is to be read as prose. Raises `Doubt` if its notation has two senses."""
    letters, [question, *_] = free_names(make("", *statements)), statements[-1].args
    canonical = show_all(statements)
    is_loose = any(outer_marks(text.partition(" in terms of ")[0], r",|\bif\b"))
    is_casual = is_loose or "i" in letters or _bare(text) != _bare(canonical)
    prose = as_prose(text) if is_casual and not terms_in(*statements) else None
    if isinstance(prose, Doubt):
        raise copy(prose)
    if isinstance(prose, Reading) and prose.formal != canonical and (";" not in text or "i" in letters):
        return False
    for doubt in filter(None, (doubt_about_notation(text), *found_in(text, _TWO_SENSES))):
        raise Doubt(doubt)
    if any(outer_marks(text, r"[0-9],[0-9]")):
        raise Doubt("A comma between digits may be part of a number: drop it, write a point, or put a space after it.")
    if is_loose and question.op == "tuple" and any(map(is_statement, question.args)):
        raise Doubt("What follows the comma may be given, or asked for: put the givens first, with semicolons.")
    for letter in sorted(letters & {*re.findall(r"(?:^|;) *([fghpP])\([a-z]\) *=", text)}):
        raise Doubt(f"{letter} is used both with and without an argument.")
    return True


def _bare(text: str) -> str:
    return re.sub(r"[\s()]", "", text.replace("**", "^"))
