"""Undo typesetting: find the stretches of mathematics, and lay LaTeX's environments out as running text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from got_tools.notation import FUNCTIONS
from got_tools.notation.scanner import to_ascii_forms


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
_FONT = r"\\(?:text[a-z]*|mathrm|mbox|rm)"
_SUFFIX = r"\s*-?(?:st|nd|rd|th)\s*"
_SET = r"\\math(?:bb|bf)\s*\{?[ZQRCN]\}?(?:[\^_](?:[+*]|\{[+*]\}))?"
_MAPPING = r"\\text{ function } \1 \\text{ from } x \\in \2 \\text{ to } x \\in \3"
# The answers to choose from, if they hold no words: the value is found without them.
_CHOICE = r"(?:\\[a-z]+|(?![A-Za-z]{3})[^\\]|\\[^a-z]){1,90}?"
_CHOICES = (
    r"(?:\(\s?\)\s{0,3})?(?:\$\s?\\[a-z]+\s?\{\s?)?(?<![A-Za-z_])(?=\(A\)|A[.:])"
    + "".join(rf"(?>\(?{letter}[).:]{_CHOICE}(?=\(?{after}[).:]))" for letter, after in ("AB", "BC", "CD"))
    + r"\(?D[).:](?:\\[a-z]++|(?![A-Za-z]{3}).){1,200}+\s*$"
)

# Each of these changes how the text looks, and not what it says.
_RESPELLINGS = [
    (re.compile(pattern, re.DOTALL), replacement)
    for pattern, replacement in [
        (r"^\s*(?:(?:Problem|Example|Question|Exercise)\s*[0-9]*\s*[.:]?|[A-Z]?[0-9]{1,3}\s?[.)*]+)\s+(?=[A-Z(][a-z 0-9])", ""),
        (r"^\s*\([0-9]+ (?:points|marks)\)", ""),
        (r"。", ". "),
        (r"、", ", "),
        (r"[’‘]", "'"),
        (r"[“”\"\ufeff\u200b]", " "),
        (r"\\(?:emph|textit|textbf)\{([A-Za-z .:-]{3,})\}", r" \1 "),
        (r"(?<=[a-z])\(s\)", "s"),
        (r"\b([Nn]on)[- ](?=[a-z]{3})", r"\1"),
        (r"\bi\.e\.", "that is"),
        (r"\\underline\s*\{(?:\s|\\q?quad|\\ |~|\\hspace\{[^{}]*\})*\}|_{3,}|(?:\\_){2,}", " "),
        (rf"\^\s*(?:\{{\s*{_FONT}\s*\{{{_SUFFIX}\}}\s*\}}|\{{(?:\\rm)?{_SUFFIX}\}}|{_FONT}\s*\{{{_SUFFIX}\}})", r"\\text{ th }"),
        (r"(?<=[\s$])\{([0-9]+)\}(?=\\text\{ th)", r"\1"),
        (rf"\b([fgh])\s*(?::|\\colon)\s*({_SET})\s*(?:\\to|\\(?:long)?rightarrow|→|->)\s*({_SET})", _MAPPING),
        (_CHOICES, ""),
        (r"(,\s*\$?\s*(?:[0-9]+|[a-z]_(?:[0-9]|\{[0-9]\})))\s*(\\[lc]?dots|\.\.\.)(?=\s*[,.$)])", r"\1, \2"),
        (r"\(\s*\\forall\s*\)|\\forall|∀", r"\\text{ for all }"),
        (r"(\\\}|\}(?=_\{[a-z]\s*(?:\\ge|\\in|=|≥))|\))\s*_\s*\{\s*([a-z])\s*=\s*([0-9]+)\s*\}\s*\^\s*(?:\\infty|\{\s*\+?\\infty\s*\})", r"\1 (\2 >= \3)"),
        (r"(\\\}|\))\s*_\s*\{(\s*[a-z]\s*(?:\\ge|\\in|≥|>)(?:[^{}]|\{[^{}]*\})*)\}", r"\1 (\2)"),
        (r"(?<![0-9,_^(\[{.])[0-9]{1,3}(?:,(?:\\!\s*)?[0-9]{3})+(?![0-9]|,\s*(?:\\[lc]?dots|\.\.\.)|,[0-9])", lambda found: re.sub("[^0-9]", "", found[0])),
        (r"(?<=[0-9])\\,(?=[0-9]{3}(?![0-9]))", ""),
    ]
]  # fmt: skip
_BULLET = re.compile(r"^[ \t]*[-•*][ \t]+(?=[A-Za-z]{2}|\$|\\\()", re.MULTILINE)
_LABEL = re.compile(r"(?:^|(?<=\s))\((?:[1-9]|i{1,3}|iv)\)(?=\s+[A-Za-z$\\])")
# Where a text composes a function with itself, f^n(x) is its n-th iterate, elsewhere written f_n(x).
_COMPOSES = re.compile(r"\b([fgh])(?:\^\S{1,8}?)?(?:\\left)?\(\s*\1\b|composition|composed|iterate")
_ITERATE = re.compile(r"\b([fgh])\^(?:\{\(([^-(){}][^(){}]*)\)\}|\{([^-{}][^{}]*)\}|(\w+))(?=\s*(?:\\left)?\()")
_LONE_BRACKETS = re.compile(r"(?<!\\sqrt)(?<!\\)\[\s*[a-z]\s*(?:\\right)?\]")
_BRACKETS = re.compile(r"(?<!\\)(\\sqrt\s*)?\[([^\[\]]*)(?<!\\)\]")


def stretches(text: str) -> Iterator[Stretch]:
    text = _respelled(text)
    done = 0
    for found in _MATH.finditer(text):
        yield from _running_text(text[done : found.start()])
        yield from _split_off_words(_flattened(next(group for group in found.groups() if group is not None)))
        done = found.end()
    yield from _running_text(text[done:])


def _respelled(text: str) -> str:
    text = to_ascii_forms(text)
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    for marker in (_BULLET, _LABEL):
        if len(marker.findall(text)) > 1:
            text = marker.sub(", ", text)
    if _COMPOSES.search(text):
        text = _ITERATE.sub(r"\1_{\2\3\4}", text)
    # Brackets round a lone letter group nothing: they are the older sign for the floor.
    if _LONE_BRACKETS.search(text):
        text = _BRACKETS.sub(lambda found: found[0] if found[1] else rf"\lfloor {found[2]} \rfloor ", text)
    return text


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
        condition = row[place:].lstrip(", &")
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
        is_symbol = content.isalnum() and (len(content) == 1 or content.isdigit() or content in FUNCTIONS - {"prime"})
        if not is_symbol:
            yield Stretch(math[done : found.start()], True)
            yield Stretch(found[1], False)
            done = found.end()
    yield Stretch(math[done:], True)
