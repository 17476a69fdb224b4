"""Cut a text into words, punctuation and formulas."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from got.errors import Unread
from got_tasks.prose.doubts import doubt_about_commas, doubt_about_formula
from got_tasks.prose.layout import Stretch, outer_marks, stretches
from got_tools.errors import LimitError, NotationError
from got_tools.notation import Node, parse
from got_tools.notation.scanner import KNOWN_WORDS, is_product_of_letters
from got_tools.notation.vocabulary import (
    CONSTANTS,
    GREEK,
    KEYWORDS,
    PREFIX_FUNCTIONS,
    RESERVED_FUNCTIONS,
    SETS,
    TRUTHS,
    WORDS,
)


class Token(NamedTuple):
    """`word` is what a pattern's word must equal. A plain `a` or `10` is a word and a formula at once."""

    text: str
    word: str = ""
    formula: Node | None = None
    fault: str = ""


class _Part(NamedTuple):
    text: str
    is_math: bool
    is_delimited: bool = False


_ATOM = re.compile(r"\\[A-Za-z]+|\\.|[A-Za-z]+(?:'s)?|[0-9]+(?:\.[0-9]+)?|\.\.\.|\s+|.", re.DOTALL)
_ALWAYS_MATH = frozenset({*CONSTANTS, *GREEK, *PREFIX_FUNCTIONS, "sqrt"}) - TRUTHS
_CALLED = (KNOWN_WORDS | {"fromdigits"}) - KEYWORDS
_ORDINAL_ENDINGS = frozenset({"st", "nd", "rd", "th"})
_OPERATORS = "+-*/^_=<>≤≥≠−×·"
_OPERATOR = r"(?:[-+*/=<>≤≥≠−]|\\(?:cdot|times|[lg]eq?(?:slant)?|neq?|in|equiv|pmod|bmod)(?![a-z]))"
_DANGLES = re.compile(_OPERATOR + r"\s*$")
_CONTINUES = re.compile(r"\s*(?:[\^_]|\(\s*\\?b?mod|" + _OPERATOR + ")")
_RELATION = r"[=<>≤≥≠∈]|\\(?:[lg]eq?(?:slant)?|neq?|in)(?![a-z])"
_SPACING = re.compile(r"\\(?:left|right)(?![a-z])\.?|(?<!\\)\\[,;:! \n]|~|\\displaystyle")
_PUNCTUATION = r"\.\.\.|[,;?]|:(?!=)|\.(?![0-9])"
_INTERVAL = re.compile(r"(?:([^,=<>]+?)\s*(?:\\in|∈)\s*)?([\[(])([^,]+),([^,]+)([\])])")
_GIVEN_VALUE = re.compile(r"([a-w])\([01]\)\s*=")
_NAME_IN_USE = re.compile(r"\\[A-Za-z]+|[A-Za-z]+(?=(_\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\([^()]*\)|[0-9]+|\w))?(\s*\()?)")


def tokenize(text: str, vocabulary: Collection[str]) -> list[Token]:
    if fault := doubt_about_commas(text):
        raise Unread(fault)
    parts = _joined(part for stretch in stretches(text) for part in _parts(stretch, vocabulary))
    parts = [piece for part in parts for piece in (_punctuated(part) if part.is_math else [part])]
    functions = _functions([part.text for part in parts if part.is_math])
    tokens: list[Token] = []
    for part in parts:
        token = _token(part, functions)
        # Rows and wide spaces became commas, which say nothing beside other punctuation.
        if token.word in (".", ";") and tokens and tokens[-1].word == ",":
            tokens.pop()
        if token.word != "," or (tokens and tokens[-1].word not in (",", ".", ":", ";")):
            tokens.append(token)
    return tokens[:-1] if tokens and tokens[-1].word == "," else tokens


def _parts(stretch: Stretch, vocabulary: Collection[str]) -> Iterator[_Part]:
    if stretch.is_math:
        yield _Part(_SPACING.sub(" ", stretch.text), True, True)
        return
    atoms = _ATOM.findall(_SPACING.sub(" ", stretch.text))
    run: list[str] = []
    brackets: list[bool] = []  # For each open bracket, whether it holds a function's arguments.
    for place, atom in enumerate(atoms):
        before, after = atoms[max(place - 2, 0) : place], atoms[place + 1 : place + 3]
        if atom in "({":
            brackets.append(bool(run) and run[-1] in RESERVED_FUNCTIONS)
        elif atom in ")}" and brackets:
            brackets.pop()
        is_keyword = any(brackets) and (atom in KEYWORDS or atom in SETS)
        parts = None if is_keyword else _outside_formula(atom, before, after, vocabulary)
        if parts is None:
            run.append(atom)
        else:
            yield _Part("".join(run), True)
            yield from parts
            run = []
    yield _Part("".join(run), True)


def _outside_formula(atom: str, before: list[str], after: list[str], vocabulary: Collection[str]) -> list[_Part] | None:
    """What an atom of undelimited text stands for, or None if it continues a formula."""
    left, right = "".join(before), "".join(after)
    if "\n" in atom:
        return [_Part("\n", False)]
    if atom == "-" and after and after[0][1:].isalpha() and after[0].lower() in vocabulary and left[-1:] != " ":
        return [] if after[1:] != ["("] else None
    if atom == "!" and re.search("[A-Za-z]{2}$", left):
        return [_Part(".", False)]
    if not atom[0].isalpha() or not atom.isascii():
        return None
    beside_operator = left.rstrip()[-1:] in tuple(_OPERATORS) or right.lstrip()[:1] in tuple(_OPERATORS)
    if len(atom) == 1:
        beside_operator = beside_operator or right == " !"
        is_article = atom in "aA" and right[:1].isspace() and not left[-1:].isdigit() and not beside_operator
        return [_Part(atom, True)] if is_article else None
    if atom in _ORDINAL_ENDINGS and not (beside_operator and atom != "th"):
        return [_Part("th", False)]
    if len(atom) == 3 and atom[0] in "nkmij" and atom.endswith("th"):
        return [_Part(atom[0], True), _Part("th", False)]
    return None if _is_math_word(atom, left, right, vocabulary) else [_Part(atom, False)]


def _is_math_word(word: str, left: str, right: str, vocabulary: Collection[str]) -> bool:
    known = WORDS.get(word, word)
    if word in _ALWAYS_MATH or word == "Symbol" or (known in _CALLED and right.startswith("(")):
        return True
    if word == "mod" and left.endswith(("(", ") ")):
        return True
    if word.lower() not in vocabulary:
        return is_product_of_letters(word) or left.endswith("_") or right.startswith("_")
    return len(word) == 2 and (left[-1:].isdigit() or left.rstrip().endswith(("+", "*")) or right[:1] in tuple("^_+*"))


def _joined(parts: Iterable[_Part]) -> list[_Part]:
    """Mend formulas that were broken at an operator, by a line's end or by delimiters."""
    whole: list[_Part] = []
    for part in parts:
        if not part.text.strip():
            continue
        last = whole[-1] if whole else _Part("", False)
        if last.is_math and part.is_math and _belong_together(last.text, part.text):
            whole[-1] = _Part(f"{last.text} {part.text}", True, True)
        else:
            whole.append(part)
    return whole


def _belong_together(left: str, right: str) -> bool:
    if _DANGLES.search(left):
        return not right.rstrip(" .,").endswith("=")
    unclosed = len(re.findall(r"[(\[{]", left)) > len(re.findall(r"[)\]}]", left))
    return unclosed or (bool(_CONTINUES.match(right)) and not left.rstrip().endswith((",", ".", ":", ";")))


def _punctuated(part: _Part) -> Iterator[_Part]:
    """Split a run of mathematics at its punctuation, and at brackets that belong to the sentence."""
    for text, is_math in _split(part.text):
        if text.strip():
            yield _Part(text.strip(), is_math, part.is_delimited)


def _split(math: str) -> Iterator[tuple[str, bool]]:
    done = 0
    for start, end in _asides(math):
        yield from _split_at_marks(math[done:start])
        yield math[start:end], False
        done = end
    yield from _split_at_marks(math[done:])


def _asides(math: str) -> list[tuple[int, int]]:
    """The round brackets that are unmatched, or hold a remark such as `(n >= 2)`."""
    opened: list[int] = []
    places: list[int] = []
    for found in re.finditer(r"[(\[)\]]", math):
        if found[0] in "([":
            opened.append(found.start())
        elif not opened:
            places.append(found.start())
        elif math[start := opened.pop()] == "(" and not opened and _is_remark(math, start, found.start()):
            places += [start, found.start()]
    return [(place, place + 1) for place in sorted(places + opened)]


def _is_remark(math: str, start: int, end: int) -> bool:
    function = re.search(r"[A-Za-z]+$", math[max(start - 12, 0) : start])
    is_call = function is not None and WORDS.get(function[0], function[0]) in KNOWN_WORDS
    return not is_call and any(outer_marks(math[start + 1 : end], _RELATION))


def _split_at_marks(math: str) -> Iterator[tuple[str, bool]]:
    done = 0
    for end, mark in [*outer_marks(math, _PUNCTUATION), (len(math), "")]:
        if mark != "...":
            formula = math[done : end - len(mark)].rstrip()
            asks = formula.endswith("=") and not formula.endswith(("<=", ">=", "!="))
            yield from [(formula[:-1], True), ("=", False)] if asks else [(formula, True)]
            yield mark.replace("?", "."), False
            done = end


def _functions(formulas: list[str]) -> frozenset[str]:
    """The letters that take arguments, judged by their use in the whole text."""
    called, bare, indexed, plain_indexed = (set[str]() for _ in range(4))
    for formula in formulas:
        for found in _NAME_IN_USE.finditer(formula):
            word = found[0]
            if word.startswith("\\") or WORDS.get(word, word) in KNOWN_WORDS or word == formula:
                continue
            bare.update(word[:-1])
            if found[1]:
                (indexed if found[2] else plain_indexed).add(word[-1])
            else:
                (called if found[2] else bare).add(word[-1])
    valued = {value[1] for formula in formulas if (value := _GIVEN_VALUE.match(formula))}
    return frozenset((called - (bare - set("fg"))) | (indexed - plain_indexed) | valued)


def _token(part: _Part, functions: frozenset[str]) -> Token:
    if not part.is_math:
        return Token(part.text, part.text.lower())
    word = part.text.lower() if part.text.isdigit() or not part.is_delimited else ""
    if fault := doubt_about_formula(part.text, part.is_delimited):
        return Token(part.text, word, fault=fault)
    try:
        return Token(part.text, word, parse(_with_interval(part.text), functions))
    except NotationError as error:
        return Token(part.text, word, fault=str(error))
    except LimitError as error:
        raise Unread(str(error), final=True) from None


def _with_interval(formula: str) -> str:
    """Square brackets round two numbers make an interval, not a pair."""
    found = _INTERVAL.fullmatch(formula)
    if found is None or found[2] + found[5] == "()":
        return formula
    above, below = ("<=" if bracket in "[]" else "<" for bracket in (found[2], found[5]))
    bounds = f"{found[3]} {above} {found[1] or 'x'} {below} {found[4]}"
    return bounds if found[1] else f"\\{{x in reals : {bounds}\\}}"
