"""A problem's own text, parted into words and LaTeX."""

import re
from collections.abc import Iterator

from got.views.wording import Span, shortened

_LONGEST = 20_000
_DISPLAYS = r"(?:align|eqnarray|equation|gather)\*?"
# A dollar that is followed by a digit opens a price, and so closes no formula.
_LATEX = re.compile(
    r"\\\$|\$\$(?P<a>.+?)\$\$|\$(?P<b>(?:\\.|[^$\\])+)\$(?!\d)|\\\[(?P<c>.+?)\\\]|\\\((?P<d>.+?)\\\)"
    rf"|<[ic]?math>(?P<e>.+?)</[ic]?math>|(?P<f>\\begin\{{{_DISPLAYS}\}}.+?\\end\{{{_DISPLAYS}\}})"
)
_PRICE_AND_WORDS = re.compile(r"\d[\d.,]* [a-z]{2,}\b")
_MARKS = re.compile(r"\[/?[biu]\]")
_FIGURE = re.compile(r"\[asy\].*?\[/asy\]")
_ROWS = re.compile(rf"\\(begin|end)\{{{_DISPLAYS}\}}")


def statement_spans(text: str) -> Iterator[Span]:
    text, done = _FIGURE.sub("[a figure]", shortened(text, _LONGEST)), 0
    for found in _LATEX.finditer(text):
        latex = found[found.lastgroup] if found.lastgroup else ""
        if latex and not (found.lastgroup == "b" and _PRICE_AND_WORDS.match(latex)):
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
