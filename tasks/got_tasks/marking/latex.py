"""Brackets and LaTeX's decorations, as answers and solutions have them. Nothing here parses a formula."""

import re
from collections.abc import Iterator

TEXT = r"\\(?:text(?:rm|bf|it|normal)?|mbox|math(?:rm|bf|it)|operatorname)\s*\{([^{}]*)\}"

_BOX = re.compile(r"\\(?:boxed|fbox)\s*\{")
_SIZING = re.compile(r"\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lr]?|displaystyle|textstyle)(?![a-zA-Z])")
_SPACING = re.compile(r"(?<!\\)\\[,;:! ]|\\q?quad(?![a-z])|~")
_GROUPED_DIGITS = re.compile(r"(?<=\d)(?:\{,\}|,\\! ?|\\,|\u202f|\u2009)(?=\d{3}(?!\d))")
_REPEATING = re.compile(r"(\d*)\.(\d*)\\overline\s*\{(\d+)\}")
_MIXED = re.compile(
    r"(?<![\w.^_/}])(\d+)(?: *\\[dt]?frac *(?:\{(\d+)\}|(\d)) *(?:\{(\d+)\}|(\d))| +(\d+)/(\d+))(?![\d.]\d)"
)
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)")


def boxes(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each outermost box starts and ends, and what it holds."""
    end = 0
    while box := _BOX.search(text, end):
        depth, end = 1, box.end()
        while depth and end < len(text):
            depth += (text[end] == "{") - (text[end] == "}")
            end += 1
        if not depth:
            yield box.start(), end, text[box.end() : end - 1]


def plain(text: str) -> str:
    """Without boxes, sizing and spacing, and with one spelling for the signs that matter outside a formula."""
    for start, end, inside in reversed(list(boxes(text))):
        text = f"{text[:start]} {inside} {text[end:]}"
    text = _SPACING.sub(" ", _GROUPED_DIGITS.sub("", _SIZING.sub("", text)))
    text = re.sub(r"\^\s*(?:\\circ|\{\s*\\circ\s*\})|\\degree", "°", text)
    return " ".join(text.replace("−", "-").replace(r"\%", "%").split())


def with_fractions(text: str) -> str:
    """Mixed numbers and repeating decimals, which the notation refuses, as sums."""
    for sign, fraction in _FRACTIONS.items():
        text = re.sub(rf"(?<=\d) ?{sign}", f" {fraction}", text)
    return _MIXED.sub(_mixed, _REPEATING.sub(_repeating, text))


def _mixed(found: re.Match[str]) -> str:
    whole, top, bottom = filter(None, found.groups())
    is_proper = (len(top), top) < (len(bottom), bottom)
    return f"({whole} + {top}/{bottom})" if is_proper else found[0]


def _repeating(found: re.Match[str]) -> str:
    whole, fixed, period = found.groups()
    return f"({whole or 0}.{fixed or 0} + {period}/{'9' * len(period)}{'0' * len(fixed)})"


def without_thousands(text: str) -> str:
    return THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)


def split(text: str, separator: str) -> list[str]:
    """The parts and, between them, the separators that stand in no brackets. An interval's brackets need not match."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"(?P<separator>{separator})|\\begin|\\end|[(\[{{}}\])]", text):
        if found["separator"] is None:
            depth += 1 if found[0] in ("(", "[", "{", r"\begin") else -1
        elif depth == 0:
            parts += [text[start : found.start()].strip(), found[0].strip()]
            start = found.end()
    return [*parts, text[start:].strip()]


def enclosed(text: str) -> tuple[str, str, str] | None:
    """The two brackets and the inside, if one pair holds the whole text."""
    found = re.fullmatch(r"(\\?[{(\[])(.*?)(\\?[})\]])", text, re.DOTALL)
    depth = 0
    for char in found[2] if found else "":
        depth += (char in "([{") - (char in ")]}")
        if depth < 0:
            return None
    return (found[1][-1], found[2].strip(), found[3][-1]) if found else None
