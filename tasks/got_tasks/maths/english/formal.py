"""A student's semicolons and "find" make a text look formal, though its notation is that of prose."""

import re

from got_tasks.prose.doubt import Doubt
from got_tasks.prose.doubts import doubt_about_notation
from got_tasks.prose.slips import found_in
from got_tasks.prose.trees import Nodes, make
from got_tools.notation.binders import free_names

_TWO_SENSES = {
    r"(?:sin|cos|tan|cot) ?[0-9]{2,}(?![0-9.]*\s*[°^])": "may be in degrees: write a degree sign, or brackets",
    r"[-+*/] *\{[a-z]\}": "may be a fractional part: write x - floor(x), or round brackets",
    r"[a-z]\^-?1/[0-9]": "does not show where the exponent ends: use brackets",
    r"(?:^|;) *[a-z] ?\* ?[a-z] ?=(?=.*find [-0-9()* ]*\*[-0-9()* ]*$)": "may define an operation: write f(a, b)",
}


def require_one_sense(text: str, statements: Nodes) -> None:
    for doubt in filter(None, (doubt_about_notation(text), *found_in(text, _TWO_SENSES))):
        raise Doubt(doubt)
    for letter in sorted(free_names(make("", *statements)) & {*re.findall(r"(?:^|;) *([fghpP])\([a-z]\) *=", text)}):
        raise Doubt(f"{letter} is used both with and without an argument.")
