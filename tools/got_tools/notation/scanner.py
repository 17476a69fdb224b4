"""Cut a formula into pieces, each in one standard spelling."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import islice

from got_tools.errors import NotationError
from got_tools.notation.functions import FUNCTIONS
from got_tools.notation.vocabulary import (
    COMMANDS,
    CONSTANTS,
    GREEK,
    IN_TERMS_OF,
    KEYWORDS,
    POSITIVE_SETS,
    RESERVED_FUNCTIONS,
    REWRITTEN,
    SETS,
    SYMBOLS,
    TRUTHS,
    WORDS,
)

SUPERSCRIPTS = dict(zip("0123456789+-=()nikmx", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵏᵐˣ", strict=True))
SUBSCRIPTS = dict(zip("0123456789+-=()nikmj", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢₖₘⱼ", strict=True))
# Words that prose does not take for mathematics, although a formula may hold them.
_FORMAL_WORDS = frozenset({*TRUTHS, "simplify", "expand"})
KNOWN_WORDS = (
    frozenset({*RESERVED_FUNCTIONS, *REWRITTEN, *CONSTANTS, *SETS, *POSITIVE_SETS, *GREEK, *KEYWORDS, *COMMANDS})
    - _FORMAL_WORDS
)

_SET_LETTERS = {"Z": "integers", "Q": "rationals", "R": "reals", "C": "complexes", "N": "naturals"}
_FONT = r"\\(?:math(?:rm|bf|it|sf|cal)|text(?:rm|bf|it|normal)?|operatorname|mbox|boldsymbol|bm)"
_LAYOUT = re.compile(
    r"\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lr]?|displaystyle|textstyle|limits|q?quad|rm)(?![a-zA-Z])"
    r"|\\[,;:!\s()\[\]]|[$~\u200b\u2061\ufeff]"
)
_SET = re.compile(
    r"(?:\\math(?:bb|bf)\s*(?:\{\s*([ZQRCN])\s*\}|([ZQRCN]))|(?:(?<=\\in)|(?<=∈))\s*([ZQRN])(?![a-zA-Z(]))"
    r"(\s*[\^_]\s*(?:[+*]|\{\s*(?:[+*]|\\ast|>\s*0)\s*\})|\*)?"
)
_FRACTION_DIVISOR = re.compile(r"(?:÷|\\div)\s*(-?[0-9]+[/∕⁄][0-9]+)(?=\s*(?:$|[-+−=<>),;$÷]|\\div))")
_PIECE = re.compile(
    r"in\s+terms\s+of\b|"
    r"""Symbol\(\s*['"][A-Za-z]+['"]\s*\)|real_root|[0-9]*\.[0-9]+|[0-9]+|\\?[A-Za-z]+|\\[{}]"""
    r"|\*\*|[<>=:]=|!=|->|\.\.\.|\S"
)
_AMBIGUOUS = [
    (re.compile(pattern), advice)
    for pattern, advice in [
        (r"(?<![A-Za-z\\])[A-Za-z][0-9]+(?![0-9]*\s*(?:\^|\*\*))", "write x_2 for an index, x^2 or x*2"),
        (r"(?<![0-9])[0-9]+[eE][-+][0-9]+", "write a power of ten as 10^(-5)"),
        (r"(?<![0-9])[0-9]+,0[0-9]+", "write the number without a comma"),
        (r"\.[0-9]+\s*(?:\.\.\.|\\[lc]?dots|\\overline)", "write a repeating decimal as a fraction"),
        (r"[0-9]\.[0-9]+\([0-9]+\)(?!\s*(?:\^|\*\*))", "write a repeating decimal as a fraction, or a product with *"),
        (r"(?<![\w^])[0-9]+%(?!\s*[0-9])", "write a percentage as a fraction, or mod(a, b)"),
        (r"[0-9e](?:\^|\*\*)-?[0-9]+[a-z](?![a-z_(])", "write 2^(3*x) or 2^3*x"),
        (
            r"(?:\\(?:log|ln|lg|sin|cos|tan|cot)|log(?=_))(?:_\w+|_\{[^{}]*\})?\s*\((?:[^()]|\([^()]*\))*\)\s*\^",
            "write log((x + 1)^2) or (log(x + 1))^2",
        ),
        (r"_[0-9]+[ijkmn](?![a-z_^(])", "write a_(2*n) or a_2*n"),
        (
            r"(?:÷|\\div|(?<=\s)/(?=\s+\S+/\S))\s*-?(?:[\w.^!√]|\\(?!cdot|times|div)|\{[^{}]*\}|\([^()]*\))+\s*[/∕⁄]",
            "put brackets round the divisor",
        ),
    ]
]
# Short words whose letters would otherwise pass for a product.
_ENGLISH = re.compile(r"is|of|to|be|it|we|so|as|do|no|on|any|how|got|now|dot|ago|act|art|fix|lot|box|bit|Let")


def scan(text: str, functions: Collection[str]) -> list[str]:
    text = _standardise(text)
    for pattern, advice in _AMBIGUOUS:
        if found := pattern.search(text):
            raise NotationError(f"{quoted(found[0])} is ambiguous: {advice}.")
    raws = _PIECE.findall(text)
    pieces: list[str] = []
    for place, raw in enumerate(raws):
        word = raw.removeprefix("\\")
        pieces += [word] if word in FUNCTIONS and _is_called(raws, place) else _respell(raw, functions)
    return pieces


def _is_called(raws: list[str], place: int) -> bool:
    if raws[place + 1 : place + 2] != ["("]:
        return False
    if raws[place] != "at":
        return True
    depth = 0  # at(t + 1) is a product, and at(t, 1) a call.
    for raw in islice(raws, place + 1, None):
        depth += (raw in "({") - (raw in ")}")
        if depth == 0 or (depth == 1 and raw == ","):
            break
    return depth == 1


def quoted(text: str) -> str:
    """A short, printable excerpt for a message."""
    line = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in " ".join(text[:200].split()))
    return f'"{line if len(line) <= 60 else line[:57] + "..."}"'


def to_ascii_forms(text: str) -> str:
    """Spell raised, lowered, full-width and decorated characters the way LaTeX would."""
    if text.isascii():
        return text
    for mark, script in (("^", SUPERSCRIPTS), ("_", SUBSCRIPTS)):
        text = re.sub(f"[{''.join(script.values())}]+", mark + r"{\g<0>}", text)
    text = re.sub("[ℤℚℝℂℕ]", r"\\mathbb{\g<0>}", text)
    text = re.sub("[¼-¾⅐-⅞]", lambda found: r"\frac{%s}{%s}" % tuple(_plain(found[0]).split("⁄")), text)  # noqa: UP031
    # Any other raised or lowered character keeps its form, and so is refused rather than flattened.
    kept = ("<super>", "<sub>", "<circle>", "<fraction>")
    known = {*SUPERSCRIPTS.values(), *SUBSCRIPTS.values()}
    return "".join(
        char if char not in known and unicodedata.decomposition(char).startswith(kept) else _plain(char)
        for char in text
    )


def _plain(char: str) -> str:
    return unicodedata.normalize("NFKC", char)


def _standardise(text: str) -> str:
    text = to_ascii_forms(text)
    text = re.sub(r"(?<=[0-9])(?:\{,\}|,\\!\s*|\\,)(?=[0-9]{3}(?![0-9]))", "", text)
    text = re.sub(r"(?<=[0-9a-z)}])!=(?=\s)", "! =", text)
    text = _FRACTION_DIVISOR.sub(r"÷ (\1)", text)
    text = _SET.sub(_set_name, text)
    if "\\" in text:
        text = re.sub(r"(\\[dt]?frac\s+[A-Za-z])(?=[A-Za-z0-9])", r"\1 ", text)
        text = re.sub(_FONT + r"\s*\{([A-Za-z ~]*|[0-9 ]+)\}", r" \1 ", text)
        text = re.sub(r"\^\s*(?:\\circ|\{\s*\\circ\s*\})", "°", text)
        text = re.sub(r"\\not\s*=", "!=", text)
        text = re.sub(r"(?:\\cdot\s*){3}", "...", text)
    return re.sub(r"\(\s*\\?b?mod\s+([^()]+)\)", r"\\pmod{\1}", _LAYOUT.sub(" ", text))


def _set_name(found: re.Match[str]) -> str:
    members = _SET_LETTERS[found[1] or found[2] or found[3]]
    if found[4] and members != "naturals" and ("*" in found[4] or "ast" in found[4]):
        raise NotationError(f"{quoted(found[0])} is ambiguous: write x > 0 or x != 0.")
    return f" positive{members.replace('naturals', 'integers')} " if found[4] else f" {members} "


def _respell(raw: str, functions: Collection[str]) -> Iterator[str]:
    raw = SYMBOLS.get(raw, raw)
    word = raw.removeprefix("\\")
    word = WORDS.get(word, word)
    if word in KNOWN_WORDS or word in functions or raw in _FORMAL_WORDS:
        yield word
    elif raw.split() == IN_TERMS_OF.split():
        yield IN_TERMS_OF
    elif raw.isascii() and raw.isalpha() and len(raw) > 1:
        if not is_product_of_letters(raw):
            raise NotationError(f"The word {quoted(raw)} is not in the notation.")
        yield from raw
    else:
        yield raw


def is_product_of_letters(run: str) -> bool:
    """Tell `xy`, `abx` and `bca` from words."""
    codes = [ord(letter) for letter in run]
    if _ENGLISH.fullmatch(run) or len(set(run)) < len(run):
        return False
    consecutive = max(codes) - min(codes) == len(run) - 1
    return len(run) <= 2 or consecutive or (len(run) == 3 and run.islower() and codes == sorted(codes))
