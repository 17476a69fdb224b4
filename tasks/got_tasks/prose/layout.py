"""Undo typesetting: find the stretches of mathematics, and lay LaTeX's environments out as running text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from got_tasks.prose.respelling import respelled
from got_tools.notation.vocabulary import RESERVED_FUNCTIONS


class Stretch(NamedTuple):
    text: str
    is_math: bool


_DISPLAYS = r"(?:align|aligned|alignat|eqnarray|equation|gather|gathered|split|array|cases|dcases|matrix)\*?"
_MATH = re.compile(
    rf"\$\$(.*?)\$\$|\$(.*?)\$|(?<!\\)\\\[(.*?)\\\]|(?<!\\)\\\((.*?)\\\)|(\\begin\{{({_DISPLAYS})\}}.*?\\end\{{\6\}})",
    re.DOTALL,
)
_BRACED_ROWS = re.compile(
    r"\\begin\{d?cases\}(.*?)\\end\{d?cases\}"
    r"|\\left\s*\\\{\s*\\begin\{(?:array\}\s*\{[lcr ]*|aligned|matrix)\}(.*?)\\end\{[a-z]+\}(.*?)\\right\s*\.",
    re.DOTALL,
)
_ENVIRONMENT = re.compile(rf"\\begin\{{array\}}\s*\{{[lcr ]*\}}|\\(?:begin|end)\{{{_DISPLAYS}\}}|\\no(?:number|tag)")
_ROW_END = re.compile(r"\\\\(?:\[[0-9.]+[a-z]{2}\])?")
_TEXT = re.compile(r"\\(?:text(?:rm|bf|it|normal)?|mbox|mathrm)\s*\{([^{}]*)\}")
_OPENS_CONDITION = re.compile(r"[\s,&(]*(?:\\[a-z]+\s*\{\s*)?\(?(?:if|for|when|otherwise|else)\b")


def stretches(text: str) -> Iterator[Stretch]:
    text = respelled(text)
    done = 0
    for found in _MATH.finditer(text):
        yield from _running_text(text[done : found.start()])
        yield from _split_off_words(_flattened(next(group for group in found.groups() if group is not None)))
        done = found.end()
    yield from _running_text(text[done:])


def _running_text(text: str) -> Iterator[Stretch]:
    yield Stretch(_TEXT.sub(r" \1 ", _flattened(text) if "\\begin" in text else text).replace("$", " "), False)


def _flattened(math: str) -> str:
    while found := _BRACED_ROWS.search(math):
        before = math[: found.start()]
        rows = [row for row in _ROW_END.split(found[1] or found[2] or "") if row.strip()]
        if before.rstrip().rstrip("&").rstrip().endswith("="):
            start = max((place for place, _ in outer_marks(before, r",|\\\\|\\text\s*\{[^{}]*\}")), default=0)
            before, left = before[:start], before[start:]
            rows = [f"{left} {_with_if(row)}" for row in rows]
        math = f"{before} , {' , '.join(rows)} {found[3] or ''} {math[found.end() :]}"
    math = re.sub(r"\\\\\s*&?\s*(?=[=+]|-\s)", " ", _ENVIRONMENT.sub(" ", math))
    math = re.sub(r"&\s*(?=[=<>]|\\[lg]e|\\equiv)|(?<=[=<>])\s*&", " ", _ROW_END.sub(" , ", math))
    return re.sub(r"&|\\q?quad(?![a-z])", " , ", math)


def _with_if(row: str) -> str:
    """One row of a definition by cases, as `value if condition`."""
    row = row.strip().lstrip("&")
    for place, mark in outer_marks(row, r"[,&]"):
        condition = re.sub(r"^(?:[,\s&]|\\q?quad)*", "", row[place:])
        opener = "" if _OPENS_CONDITION.match(condition) else r"\text{ if }"
        return f"{row[: place - len(mark)]} {opener} {condition}"
    return row


def outer_marks(math: str, marks: str) -> Iterator[tuple[int, str]]:
    """Where each match outside all brackets ends, and its text."""
    depth = 0
    for found in re.finditer(rf"({marks})|\\[,;:!]|([(\[{{])|([)\]}}])", math):
        depth += bool(found[2]) - bool(found[3])
        if found[1] and depth <= 0:
            yield found.end(), found[1]


def _split_off_words(math: str) -> Iterator[Stretch]:
    done = 0
    for found in _TEXT.finditer(math):
        content = found[1].strip()
        is_symbol = content.isalnum() and (
            len(content) == 1 or content.isdigit() or content in RESERVED_FUNCTIONS - {"prime"}
        )
        if not is_symbol:
            yield Stretch(math[done : found.start()], True)
            yield Stretch(found[1], False)
            done = found.end()
    yield Stretch(math[done:], True)
