"""Put the many ways of printing one thing into one. Nothing here changes what a text says."""

import re
from collections.abc import Callable

from got_tools.notation.scanner import to_ascii_forms

_DOTS = r"(?:\\[lc]?dots[bcm]?|\.\.\.)"
_SENTENCE = r"(?=[A-Z][a-z]+ |A [a-z]{3})"
_NUMBER = (
    r"\[?(?:Problem|Example|Question|Exercise|Task)\s?[0-9.]*\s?[\].:]?"
    r"|(?:[A-Z]?[0-9]{1,3}(?:\.[0-9]{1,2})?|[IVX]{1,4})\s?[.)*]+|[0-9]{1,2}・[0-9]{1,3}"
)
_MARKS = r"\([0-9]+ (?:points|marks)\)"
_SOURCE = r"\((?:19|20)[0-9]{2},?(?: [A-Z][A-Za-z]+)+\)"
_FONT = r"\\(?:text[a-z]*|mathrm|mbox|rm)"
_TH = r"\s*-?(?:st|nd|rd|th)\s*"
_SET = r"\\math(?:bb|bf)\s*\{?[ZQRCN]\}?(?:[\^_](?:[+*]|\{[+*]\}))?"
_CHOICE = r"(?:\\[a-z]++|(?![A-Za-z]{3}).)"
_OF_COMPOSITION = rf"(?:[fghx()\[\]\s]|{_DOTS}|\\circ|\\left|\\right)"

_Replacement = str | Callable[[re.Match[str]], str]
_RESPELLINGS: dict[str, _Replacement] = {
    # A problem's number, marks, source and author.
    rf"^\s*(?:#+\s*)?(?:(?:{_NUMBER})\s+|(?:{_MARKS}|{_SOURCE})\s*){{1,3}}{_SENTENCE}": "",
    rf"^\s*(?:{_MARKS}|[0-9]{{1,2}}\) )|(?:{_MARKS}|{_SOURCE})\s*$|(?<![a-z] )Answer:(?=[\s_$\\]*$)": "",
    r"(?:\[i\]\s*)?Proposed by(?: [A-Z][a-z]*\.?,?| and){1,8}\s*(?:\[/i\])?\s*$": "",
    # The answers to choose from, if they hold no words: the value is found without them.
    r"(?:\(\s?\)\s{0,3})?(?:\$\s?\\[a-z]+\s?\{\s?)?(?<![A-Za-z_])(?=\(A\)|A[.:])"
    + "".join(rf"(?>\(?{letter}[).:]{_CHOICE}{{1,90}}?(?=\(?{after}[).:]))" for letter, after in ("AB", "BC", "CD"))
    + rf"\(?D[).:]{_CHOICE}{{1,200}}+\s*$": "",
    # An equation's tag, and Markdown's bold.
    r"\\tag\*?\{[0-9*]+\}": " ",
    r"(?<!\S)\*\*(?=\S)([^*\n]*[^*\s])\*\*(?![\w(])": r"\1",
    # A blank to fill in.
    r"\\underline\s*\{(?:\s|\\q?quad|\\ |~|\\hspace\{[^{}]*\})*\}|_{3,}|(?:\\_){2,}": " ",
    r"(?<=[\s=$])\(\s*\)\s*\.?\s*$": " ",
    r"\\hspace\*?\{[^{}]*\}": " ",
    r"\\sum_\{\s*([0-9]+)\s*\\leq?\s*([a-z])\s*\\leq?\s*([0-9]+|[a-z])\s*\}": r"\\sum_{\2=\1}^{\3}",
    r"(?<=\\lfloor)\s*\\cdot\s*(?=\\rfloor)": " x ",
    r"(?<=terms)'(?=\s)": "",
    r"\. \. \.": "...",
    r"。": ". ",
    r"、": ", ",
    r"[’‘]": "'",
    r"[“”\"\ufeff\u200b]": " ",
    r"\\(?:emph|textit|textbf)\{([A-Za-z .:-]{3,})\}": r" \1 ",
    r"(?<=[a-z]{3})\(s\)": "s",
    r"\b([Nn]on)[- ](?=[a-z]{3})": r"\1",
    r"\bi\.e\.": "that is",
    r"\(\s*\\forall\s*\)|\\forall|∀": r"\\text{ for all }",
    # Ordinals.
    rf"\^\s*(?:\{{\s*{_FONT}\s*\{{{_TH}\}}\s*\}}|\{{(?:\\rm)?{_TH}\}}|{_FONT}\s*\{{{_TH}\}})": r"\\text{ th }",
    r"(?<=[\s$])\{([0-9]+)\}(?=\\text\{ th)": r"\1",
    # Sequences and functions.
    r"\\langle(\s*[a-zA-Z]_\{?[a-z]\}?\s*(?:\\right)?)\\rangle": r"\\{\1\\}",
    r"([})])\s*_\s*\{\s*([a-z])\s*=\s*([0-9]+)\s*\}\s*\^\s*(?:\\infty|\{\s*\+?\\infty\s*\})": r"\1 (\2 >= \3)",
    r"(\\\}|\))\s*_\s*\{(\s*[a-z]\s*(?:\\ge|\\in|≥|>)(?:[^{}]|\{[^{}]*\})*)\}": r"\1 (\2)",
    rf"(,\s*\$?\s*(?:[0-9]+|[a-z]_(?:[0-9]|\{{[0-9]\}})))\s*({_DOTS})(?=\s*[,.$)])": r"\1, \2",
    rf"\b([fgh])\s*(?::|\\colon)\s*({_SET})\s*(?:\\to|\\(?:long)?rightarrow|→|->)\s*({_SET})": (
        r"\\text{ function } \1 \\text{ from } x \\in \2 \\text{ to } x \\in \3"
    ),
    r"\b([fgh])_(1|\{1\})\s*=\s*\1(?=\s*[$,])": r"\1_1(x) = \1(x)",
    r"\b([fgh]_\{[^{}]*\}|[fgh]_n)\s*=\s*([fgh](?:_\{[^{}]*\}|_\w)?)\s*(?:\\circ|∘)\s*([fgh](?:_\{[^{}]*\}|_\w)?)"
    r"(?=\s*[$,.])": r"\1(x) = \2(\3(x))",
    rf"=\s?\\underbrace\{{\s*([fgh]){_OF_COMPOSITION}+\}}_\{{\s*([a-z])\s*(?:\\text\s*\{{\s*times\s*\}}\s*)?\}}"
    rf"(?:[x()\s]|{_DOTS}|\\left|\\right)*": r" \\text{ is } \1 \\text{ composed with itself } \2 \\text{ times }",
    # Thousands, unless the commas are those of a list.
    rf"(?<![0-9,_^(\[{{.])(?<![(\[]-)[0-9]{{1,3}}(?:,(?:\\!\s*)?[0-9]{{3}})+(?![0-9]|,\s*{_DOTS}|,[0-9])": (
        lambda found: re.sub("[^0-9]", "", found[0])
    ),
    r"(?<=[0-9])\\,(?=[0-9]{3}(?![0-9]))": "",
}
_COMPILED = [(re.compile(pattern, re.DOTALL), replacement) for pattern, replacement in _RESPELLINGS.items()]

_BULLET = re.compile(r"^[ \t]*[-•*][ \t]+(?=[A-Za-z]{2}|\$|\\\(|[a-z](?:_\w+|_?[({][^(){}]*[)}]) ?=)", re.MULTILINE)
_LABEL = re.compile(r"(?:^|(?<=\s))\((?:[1-9]|i{1,3}|iv)\)(?=\s+[A-Za-z$\\])")
# Where a text composes a function with itself, f^n(x) is its n-th iterate, elsewhere written f_n(x).
_COMPOSES = re.compile(r"\b([fgh])(?:\^\S{1,8}?)?(?:\\left)?\(\s*\1\b|composition|composed|iterate")
_ITERATE = re.compile(r"\b([fgh])\^(?:\{\(([^-(){}][^(){}]*)\)\}|\{([^-{}][^{}]*)\}|(\w+))(?=\s*(?:\\left)?\()")
# After x[0] = 1, square brackets hold the indices of x.
_ARRAY = re.compile(r"(?<![A-Za-z])([A-Za-z])\[[0-9]+\] ?=")
# Beside a(n + 1) or a_n, the a1 of "a1 = 2" is a term.
_RUN_ON_INDEX = re.compile(r"(?<![A-Za-z\\])([a-z])[01] ?=(?=.*(?<![A-Za-z])\1(?:_[{(]?|\()n)", re.DOTALL)
_LONE_BRACKETS = re.compile(r"(?<!\\sqrt)(?<!\\)\[\s*[a-z]\s*(?:\\right)?\]")
_BRACKETS = re.compile(r"(?<!\\)(\\sqrt\s*)?\[([^\[\]]*)(?<!\\)\]")
_LONE_BRACES = re.compile(r"\\\{\s*[a-z]\s*(?:\\right)?\\\}")
# Braces round a general term that stands alone name its sequence.
_BRACES = re.compile(
    r"(\$\s*(?:\\left)?\\\{\s*[a-z]_\{?[a-z]\}?\s*(?:\\right)?\\\}\s*\$)"
    r"|(?:\\left)?\\\{((?:(?!\\[{}])[^,:$])*?)(?:\\right)?\\\}"
)


def respelled(text: str) -> str:
    text = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", to_ascii_forms(text))
    for pattern, replacement in _COMPILED:
        text = pattern.sub(replacement, text)
    for marker in (_BULLET, _LABEL):
        if len(marker.findall(text)) > 1:
            text = marker.sub(", ", text)
    if _COMPOSES.search(text):
        text = _ITERATE.sub(r"\1_{\2\3\4}", text)
    for letter in set(_ARRAY.findall(text)):
        text = re.sub(rf"(?<![A-Za-z]){letter}\[([^\[\]]*)\]", rf"{letter}_{{\1}}", text)
    for letter in set(_RUN_ON_INDEX.findall(text)):
        text = re.sub(rf"(?<![A-Za-z\\]){letter}([0-9]+)(?![\w(])", rf"{letter}_{{\1}}", text)
    # Brackets round a lone letter group nothing: they are the older sign for the floor.
    if _LONE_BRACKETS.search(text):
        text = _BRACKETS.sub(lambda found: found[0] if found[1] else rf"\lfloor {found[2]} \rfloor ", text)
    if _LONE_BRACES.search(text) and re.search(r"fractional part|\\\{ ?x ?\\\} ?= ?x ?- ?\\lfloor x ?\\rfloor", text):
        text = _BRACES.sub(lambda found: found[0] if found[1] else rf"({found[2]} - \lfloor {found[2]} \rfloor)", text)
    return text
