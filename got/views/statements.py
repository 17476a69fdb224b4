"""A problem's own text, parted into words and LaTeX."""

import re
from collections.abc import Iterator

from got.outcome import Outcome
from got.views.wording import Span, shortened, typeset

_LONGEST = 20_000
_DISPLAYS = r"(?:align|eqnarray|equation|gather)\*?"
# A price opens no formula if words follow it, and it closes none.
_LATEX = re.compile(
    r"\\\$|\$\$(?P<a>.+?)\$\$|\$(?!\d[\d.,?]* [A-Za-z]{2})(?P<b>(?:\\.|[^$\\])+)\$(?!\d)"
    r"|\\\[(?P<c>.+?)\\\]|\\\((?P<d>.+?)\\\)"
    rf"|<[ic]?math>(?P<e>.+?)</[ic]?math>|(?P<f>\\begin\{{{_DISPLAYS}\}}.+?\\end\{{{_DISPLAYS}\}})"
)
_FORMAL = re.compile(r"(?:[^$\\]*; )?(?:find|show|simplify|expand|factor) [^$\\;]*")
_MARKS = re.compile(r"\[/?[biu]\]")
_FIGURE = re.compile(r"\[asy\].*?\[/asy\]")
_ROWS = re.compile(rf"\\(begin|end)\{{{_DISPLAYS}\}}")


def statement_spans(text: str, result: Outcome | None = None) -> Iterator[Span]:
    """A text in the formal language is typeset by the task of its result."""
    is_formal = result and result.reading and _FORMAL.fullmatch(text)
    formal = [typeset(result, part, "latex") for part in text.split("; ")] if result and is_formal else []
    if formal and all(formal):
        for place, latex in enumerate(filter(None, formal)):
            yield from [Span("; " * bool(place), False), Span(latex, True)]
    else:
        yield from _spans(text)


def _spans(text: str) -> Iterator[Span]:
    text, done = _FIGURE.sub("[a figure]", shortened(text, _LONGEST)), 0
    for found in _LATEX.finditer(text):
        latex = found[found.lastgroup] if found.lastgroup else ""
        if latex:
            yield Span(_words(text[done : found.start()]), False)
            rows = _ROWS.sub(r"\\\1{aligned}", latex.strip())
            yield Span(rows, True)
            done = found.end()
            if found.lastgroup in ("a", "c", "f"):  # A display needs no space after it, and a formula in a line does.
                yield Span(" ", False)
    yield Span(_words(text[done:]), False)


def _words(text: str) -> str:
    has_marks = re.search(r"\[/[biu]\]", text)
    return (_MARKS.sub("", text) if has_marks else text).replace("\\$", "$")
