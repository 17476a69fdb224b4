"""A problem as it is pasted from a paper or a forum: its markup, heading, parts, options and the method it asks for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from got.errors import Unread
from got.steps import Problem

_MATH = re.compile(r"(\$\$.*?\$\$|(?<!\\)\$.*?(?<!\\)\$|\\\[.*?\\\]|\\\(.*?\\\))", re.DOTALL)
_MATH_TAG = re.compile(r"<([ic]?math)>(.*?)</\1>|\[(tex|math)\](.*?)\[/\3\]", re.DOTALL)
_EMPHASIS = re.compile(r"\[([biu])\](.*?)\[/\1\]|<(b|i|u|p|em|strong)>(.*?)</\3>", re.DOTALL)
_HEADING = re.compile(
    r"""\A[\s#=*]*(?:
        (?:\d{4}\ [A-Z][A-Za-z0-9 ]{1,30}?[ /,]+)?(?i:problem|question|exercise|example|task)
            (?:\ *\#?[A-Z]?\d+(?:\.\d+)*[a-z]?(?:\ *\([^()$=]{1,40}\))?[*=]*(?:[.:)]|(?=\s))|[*=]*:|[ *=]*(?=\n))
        |(?:Q\.?\ ?|\#)\d+[.:)]?(?=\s)
        |\d{1,3}[.)](?=\s+[A-Z][a-z])
    )(?:[*=]{2,}|\ +={2,})?\s*""",
    re.VERBOSE,
)
_MARKS = re.compile(r"[(\[]\d+ (?:marks?|pts?\.?)[)\]]|\[\d+ points?\]|(?:\A|(?<=[.?]))\s*\(\d+ points?\)")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]{2,})[-‐][ \t]*\r?\n\s*([a-z]{2,})\b")
_KEEPS_ITS_HYPHEN = re.compile(r"(?i)non|one|two|three|four|five|six|seven|eight|nine|ten|base|\w+(?:en|[rfx])ty")

_STYLED = re.compile(r"\\(?:text(?:bf|rm|it)?|math(?:rm|bf))\s*\{\s*(\([A-H]\))([^{}]*)\}|\(\\[a-z]+\s*\{([A-H])\}\)")
_SPACING = re.compile(r"\\q?quad(?![a-z])|\\\\|\\[ ,;:]|\\[hv]space\{[^{}]*\}|~|\$|\\[\[\]]|&")
_NONE_OF_THESE = re.compile(r"(?i)none of (?:these|the (?:above|others|preceding))")
_LABELS = (list("abcdefgh"), ["i", "ii", "iii", "iv", "v", "vi"], list("12345678"))
_VERBS = "find|solve|compute|calculate|evaluate|determine|simplify|expand|factor|factori[sz]e|work out"
_ASKS = re.compile(rf"(?i)\b(?:{_VERBS}|show|prove|what|how many|which|express|write|convert)\b")
_BARE_COMMAND = re.compile(
    rf"(?i)\b(?P<verb>(?:{_VERBS})(?: for [a-z]| the value of)?|(?:show|prove) that)"
    r"(?: each(?: of)?)?(?: the following| these)?(?: equations?| expressions?| inequalit(?:y|ies))?\s*[:.]?\s*\Z"
)
_HENCE = re.compile(r"(?i)\Ahence(?:,? or otherwise)?,? ")

#: Each method that a text may ask for: how it is worded, and how a technique that uses it is named.
METHODS = {
    "completing the square": (r"completing the square", r"complet"),
    "the quadratic formula": (r"the quadratic formula", r"quadratic formula"),
    "factoring": (r"factor(?:i[sz])?ing|factori[sz]ation", r"factor(?!ial)"),
    "elimination": (r"elimination", r"eliminat"),
    "substitution": (r"(?:a (?:suitable )?)?substitution", r"substitut"),
    "induction": (r"(?:mathematical |strong )?induction(?: on \$?[a-z]\$?)?", r"induct"),
    "contradiction": (r"(?:a )?contradiction", r"contradict"),
    "the AM-GM inequality": (r"(?:the )?AM[-–]GM(?: inequality)?", r"AM.GM"),
    "the Cauchy-Schwarz inequality": (r"(?:the )?Cauchy[-–]Schwarz(?: inequality)?", r"Cauchy"),
    "Vieta's formulas": (r"Vieta['’]s (?:formula[se]?|relations|theorem)", r"Vieta"),
    "the binomial theorem": (r"the binomial theorem", r"binomial theorem"),
    "the remainder theorem": (r"the (?:remainder|factor) theorem", r"(?:remainder|factor) theorem"),
    "the Euclidean algorithm": (r"the Euclidean algorithm|Euclid['’]s algorithm", r"Euclid"),
    "long division": (r"(?:polynomial )?(?:long|synthetic) division", r"long division"),
    "a graph": (r"graphing|(?:drawing )?a graph", r"graph"),
    "Cramer's rule": (r"Cramer['’]s rule", r"Cramer"),
    "calculus": (r"calculus|differentiation", r"derivative"),
}
_MAY_ASK = re.compile(r"(?i)\b(?:use|by|using|with|via) ")
_ASKING_FOR = {
    method: (
        rf"(?i)\buse (?:the method of )?(?:{words}) to "
        rf"|(?:\A|(?<=[.;] ))(?:by|using) (?:the method of )?(?:{words}), "
        rf"|,? (?:by using|by|using|with|via) (?:the (?:method|principle) of |the )?(?:{words})(?: method)?"
        r"(?:,(?= that)|(?= that|\s*[.:;,?]|\s*\Z))"
    )
    for method, (words, _) in METHODS.items()
}


class Paper(NamedTuple):
    question: str
    options: tuple[tuple[str, str], ...] = ()  # Each letter, with its text.
    method: str | None = None


def read_paper(text: str, read_question: Callable[[str], Problem]) -> Problem:
    asked = parts_of(cleaned(text))
    if not asked:
        return replace(read_question(paper(text).question), text=text)
    parts = []
    for label, question in asked:
        try:
            parts.append((label, replace(read_question(paper(question).question), text=question)))
        except Unread as error:
            raise Unread(f"In part ({label}): {error}", error.progress, final=error.final) from None
    reading = "; ".join(f"({label}) {part.reading}" for label, part in parts)
    goal = "; ".join(f"({label}) {part.goal}" for label, part in parts)
    return Problem(text, parts[0][1].task, reading, goal, tuple(parts))


@lru_cache(maxsize=64)
def paper(text: str) -> Paper:
    question, options = _with_options(cleaned(text))
    for method, asking in _ASKING_FOR.items() if _MAY_ASK.search(question) else ():  # They are slow to compile.
        if re.search(asking, question):
            return Paper(re.sub(asking, "", question, count=1), options, method)
    return Paper(question, options)


def technique_asked(text: str) -> str:
    """A pattern for the names of the techniques that the text asks for. Empty if it asks for none."""
    method = paper(text).method
    return METHODS[method][1] if method else ""


def cleaned(text: str) -> str:
    text = _MATH_TAG.sub(lambda found: f"${found[2] or found[4] or ''}$", text.replace("\u00ad", ""))
    while _EMPHASIS.search(text):
        text = _EMPHASIS.sub(lambda found: found[2] or found[4] or "", text)
    pieces = _MATH.split(_HEADING.sub("", re.sub(r"<br ?/?>", "\n", text)))
    pieces[::2] = [_BROKEN_WORD.sub(_mended, _MARKS.sub("", words)) for words in pieces[::2]]
    return "".join(pieces).strip()


def _mended(found: re.Match[str]) -> str:
    """`ab-` and `cd` may be a subtraction: a word has a vowel on each side, and is longer."""
    if len(found[1] + found[2]) < 5 or not all(re.search("(?i)[aeiou]|[^xz]y", half) for half in found.groups()):
        return found[0]
    return found[1] + "-" * bool(_KEEPS_ITS_HYPHEN.fullmatch(found[1])) + found[2]


def _split(text: str, labels: Sequence[str], searched: str | None = None) -> tuple[str, list[tuple[str, str]]]:
    """What comes before the first label, and what follows each. They stand in order, and are no part of a formula."""
    marks: list[tuple[str, int, int]] = []
    for label in labels:
        shapes = rf"\({label}\)|(?<![^\n]){label}[.)](?= )" if not label.isdigit() else rf"\({label}\)"
        shapes += rf"|{label}\)(?= )" * label.isupper()
        pattern = re.compile(rf"(?<![^\s$:;.?~])(?<![-+*/=^<>,] )(?:{shapes})(?!\s*[+*/=^<>,);])")
        found = pattern.search(searched or text, marks[-1][2] if marks else 0)
        if not found:
            break
        marks.append((label, *found.span()))
    ends = [start for _, start, _ in marks[1:]] + [len(text)]
    pieces = [(label, text[start:end].strip()) for (label, _, start), end in zip(marks, ends, strict=False)]
    return text[: marks[0][1]] if marks else text, pieces


def _with_options(text: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    plain = _STYLED.sub(lambda found: f" ({found[3]}) " if found[3] else f" {found[1]} {found[2]} ", text)
    stem, pieces = _split(plain, "ABCDEFGH")
    if len(pieces) < 3:
        stem, pieces = _split(plain, "abcdefgh")
        if len(pieces) < 4 or _BARE_COMMAND.search(stem) or not re.search(r"[.?]\s*\Z", stem):
            return text, ()
    options = tuple((letter, " ".join(_SPACING.sub(" ", option).split()).rstrip(".,; ")) for letter, option in pieces)
    if not stem.strip() or any(not option or _ASKS.search(option) or len(option) > 200 for _, option in options):
        return text, ()
    # The options often stand inside one formula, which then opens at the end of the question.
    *_, tail = _MATH.split(stem)
    opened = re.search(r"(?:\$+|\\\[)(?:\s|\\q?quad|\\[ ,;])*\Z", tail)
    return stem[: len(stem) - len(opened[0])].strip() if opened else stem.strip(), options


def is_none_of_these(option: str) -> bool:
    return bool(_NONE_OF_THESE.search(option))


def parts_of(text: str) -> list[tuple[str, str]]:
    """Each label, with a whole problem: the shared givens, and its own question. Empty if it has no parts."""
    words = _MATH.sub(lambda found: "#" * len(found[0]), text)
    stem, pieces = next((found for labels in _LABELS if len((found := _split(text, labels, words))[1]) > 1), ("", []))
    pieces = [(label, _HENCE.sub("", re.sub(r"[,;]?(?:\s+and)?\s*\Z", "", piece))) for label, piece in pieces]
    asking = [bool(_ASKS.search(piece)) for _, piece in pieces]
    if not pieces or (all(asking) and not _ASKS.search(stem)):
        return [(label, f"{stem.strip()} {piece}".strip()) for label, piece in pieces]
    if pieces[0][0].isdigit():  # These number equations or conditions.
        return []
    command = _BARE_COMMAND.search(stem)
    if command and not any(asking) and not _ASKS.search(stem[: command.start()]):
        return [(label, f"{stem[: command.start()]}{command['verb']} {piece}") for label, piece in pieces]
    if _with_options(text)[1]:
        return []
    labels = f"({pieces[0][0]}) and ({pieces[1][0]})"
    raise Unread(f"It is not clear whether {labels} are conditions or questions: give each question its verb.", 1.0)
