"""A reading as models really write it, put into the language. Only what has one meaning is changed."""

import re
from collections.abc import Callable
from itertools import chain
from string import ascii_letters

from got_tools.notation import FUNCTIONS, SETS, TABLE
from got_tools.notation.scanner import KNOWN_WORDS, is_product_of_letters
from got_tools.notation.vocabulary import KEYWORDS, RESERVED_FUNCTIONS, WORDS

_COMMAND = r"(?:find|show|simplify|expand|factor)\b"
_WORD = re.compile(r"(?<![\w\\])[A-Za-z]\w*")
_PLAIN_NAME = re.compile(r"[A-Za-z](?:_(?:\d+|[A-Za-z])?)?")
_PATTERN = r"(?:\w+|\(\w+(?:, *\w+)*\))"
_BINDER = re.compile(rf" *({_PATTERN}) in (.+)")
_FIXED = {*KNOWN_WORDS, *WORDS, "True", "False", "simplify", "expand", "terms", "of", "mod"} - RESERVED_FUNCTIONS
_EXTREMES = {"min": "least", "max": "greatest", "least": "least", "greatest": "greatest"}
_BINDING = ("sum", "product", "all", "any", "mean", "list", "image")
_REMARK = re.compile(r"[A-Z][a-z]+,? [a-z]+ [a-z]|[A-Z][a-z]+:")
_SPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"[\"“”`]|# .*", ""),
    (r"(?<!\w)'(\w+)'", r"\1"),
    (r"[^\S\n]+", " "),
    (r"&&", " and "),
    (r"\b(?:Find|Show|Simplify|Expand|Factor)\b", lambda found: found[0].lower()),
    (r"\b(?:true|false)\b", lambda found: found[0].capitalize()),
    (r"(?mi)(?:^|(?<=;)) *(?:let|givens?:?) ", ""),
    (r"(?m)\. *$", ""),
    (rf", *(?={_COMMAND})", "; "),
    (r"\blen\(", "count("),
    (r"\bprod\(", "product("),
]


def respelled(reading: str) -> tuple[str, dict[str, str]]:
    """The reading on one line, and the letter that now stands for each word."""
    for pattern, replacement in _SPELLINGS:
        reading = re.sub(pattern, replacement, reading)
    *givens, question = _statements(reading) or [""]
    text = "; ".join([*map(_given, givens), _question(question)])
    return _with_letters(_with_binders(text))


def _outside(text: str) -> str:
    """The text with what stands in brackets blanked, so that a pattern finds only the top level."""
    depth, kept = 0, []
    for char in text:
        depth -= char in ")]}"
        kept.append("#" if depth > 0 else char)
        depth += char in "([{"
    return "".join(kept)


def _split(text: str, pattern: str) -> list[str]:
    cuts = [0, *chain.from_iterable(found.span() for found in re.finditer(pattern, _outside(text))), len(text)]
    return [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _statements(reading: str) -> list[str]:
    """A line ends a statement, unless it plainly goes on. A sentence after the question is a remark."""
    if all(line.lstrip().startswith("- ") for line in reading.splitlines()):
        reading = re.sub(r"(?m)^ *- ", "", reading)
    joined = re.sub(r"(?:(?<=[-+*/=^,<>])|(?<=\band)|(?<=\bor)) *\n|\n(?= *(?:[+*/=]|(?:and|or|for)\b))", " ", reading)
    statements: list[str] = []
    for line in _split(joined, r"\n"):
        is_asked = statements and re.match(_COMMAND, statements[-1])
        if is_asked and _REMARK.match(line):
            break
        if is_asked and line.startswith("-"):
            line = f"{statements.pop()} {line}"
        statements += filter(None, _split(" ".join(line.split()), ";"))
    return statements


def _given(given: str) -> str:
    if found := re.fullmatch(r"(\w+(?:, *\w+)+) in (.+)", given):
        return "; ".join(f"{each} in {found[2]}" for each in _split(found[1], ","))
    found = re.match(r"[A-Za-z]\w*\(([a-z](?:, *[a-z])*)\) *= *(?!=)", given)
    return f"{given} for {_everywhere(found[1])}" if found and _is_rule(given, found) else given


def _is_rule(given: str, head: re.Match[str]) -> bool:
    """`f(x) = x^2`, but not `f(a) = 3`, `floor(x) = x/2`, or a sequence, whose first index matters."""
    function, right = given.partition("(")[0], given[head.end() :]
    is_recursive = re.search(rf"\b{function}\(| for ", right)
    return function in "fgh" and head[1] in ("x", "x, y") and not is_recursive and bool(re.search(r"\bx\b", right))


def _everywhere(variables: str) -> str:
    return f"({variables}) in tuples(reals, 2)" if "," in variables else f"{variables} in reals"


def _question(question: str) -> str:
    if not re.match(_COMMAND, question) and not re.search(r"[=<>]| in ", _outside(question)):
        question = f"find {question}"
    asked = _split(question.removeprefix("find "), ":")
    return f"find {{{asked[0]} : {asked[1]}}}" if len(asked) == 2 and _BINDER.fullmatch(asked[0]) else question


def _with_binders(text: str) -> str:
    """Each bracket is mended as it closes, and so after those inside it."""
    levels = [""]
    for piece in re.findall(r"\w*\(|[\[{]|\w+|.", text):
        if piece[-1] in "([{":
            levels.append(piece)
        elif piece in ")]}" and len(levels) > 1:
            group = _mended(levels.pop() + piece)
            levels[-1] += group
        else:
            levels[-1] += piece
    return "".join(levels)


def _mended(group: str) -> str:
    found = re.fullmatch(r"(\w+)\((.*)\)|\{(.*)\}", group)
    if not found:
        return group
    function, inner = found[1], found[2] or found[3] or ""
    halves = _split(inner, ":")
    if len(halves) == 2 and _BINDER.fullmatch(halves[0]):
        return f"{function}({{{inner}}})" if function in ("count", "sum", *_EXTREMES) else group
    if function in ("min", "max") and len(_split(inner, ",| for ")) == 1:
        return f"{_EXTREMES[function]}({inner})"
    value, *rest = _split(inner, r",| for |:" if function else r" for |:")
    parts = [part for each in rest for part in _split(each, ",| and | if ")]
    binder = _one_binder(parts)
    if function in ("sum", "product", "mean", "list") and len(parts) > 1 and any(map(_may_repeat, parts)):
        return group
    if not binder or (function and _BINDER.fullmatch(value) and function != "probability"):
        return group
    if not function:
        return f"image({value}, {binder})"
    if function in _EXTREMES:
        pattern, _, domain = binder.partition(" in ")
        return f"{_EXTREMES[function]}({domain if value == pattern else f'image({value}, {binder})'})"
    if function == "count" and re.search("[=<>]", _outside(value)):
        return f"count({{{binder} : {value}}})"
    return f"{function}({value}, {binder})" if function in _BINDING else group


def _may_repeat(part: str) -> bool:
    """Whether it binds over what may be a tuple, whose repeats a set would lose."""
    found = _BINDER.fullmatch(part)
    head = found[2].partition("(")[0] if found else "{"
    return not (head.startswith("{") or head in SETS or (head in TABLE and TABLE[head].forms[0].result == "set"))


def _one_binder(parts: list[str]) -> str | None:
    """`a in S, b in T, a < b` as one binder."""
    binders = [found for part in parts if (found := _BINDER.fullmatch(part))]
    conditions = [part for part in parts if not _BINDER.fullmatch(part)]
    is_plain = all(re.search("[=<>]|^(?:not|prime|divides|square)", part) for part in map(_outside, conditions))
    if not binders or not is_plain or any(" or " in _outside(part) for part in parts):
        return None
    patterns, domains = ", ".join(found[1] for found in binders), ", ".join(found[2] for found in binders)
    if len(binders) > 1:
        if set(_WORD.findall(patterns)) & set(_WORD.findall(domains)):
            return None
        patterns, domains = f"({patterns})", f"cartesian({domains})"
    binder = f"{patterns} in {domains}"
    return f"{patterns} in {{{binder} : {' and '.join(conditions)}}}" if conditions else binder


def _with_letters(text: str) -> tuple[str, dict[str, str]]:
    words = list(dict.fromkeys(_WORD.findall(text)))
    taken = {*"eiEIo", *re.findall(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])", text), *words}
    others = [word for word in words if word not in {*_FIXED, *FUNCTIONS} and not _is_name(word, text, taken)]
    taken.update(*filter(is_product_of_letters, others))
    named = [word for word in words if _is_name(word, text, taken)]
    letters: dict[str, str] = {}
    for word in named:
        indexed = [f"{word[0]}_{word[1:]}"] if word[1:].isdigit() else []
        choices = chain(indexed, filter(str.isalpha, word), ascii_letters, (f"u_{k}" for k in range(len(text))))
        letters[word] = next(letter for letter in choices if letter not in taken)
        taken.add(letters[word])

    def lettered(found: re.Match[str]) -> str:
        is_built_in = found[0] in FUNCTIONS and text[found.end() :].startswith("(")
        return found[0] if is_built_in else letters.get(found[0], found[0])

    return _WORD.sub(lettered, text), letters


def _is_name(word: str, text: str, letters: set[str]) -> bool:
    """A word that the reading defines or declares, or uses twice as an operand. `xy` beside x and y is a product."""
    if _PLAIN_NAME.fullmatch(word) or word in _FIXED or word in SETS or word.partition("_")[0] in _FIXED - KEYWORDS:
        return False
    if len(word) <= 3 and set(word) <= letters - set("eiEIo"):
        return False
    call = "" if word in FUNCTIONS or word in RESERVED_FUNCTIONS else r"(?:\([^()]*\))?"
    if re.search(rf"(?:^|; ){word}{call} *=|\b{word}(?:(?:, *\w+)*\))? in (?!terms)", text):
        return True
    before = r"(?:^|[-+*/^=<>(,;{:]|\b(?:find|and|or|not)) *"
    return len(re.findall(rf"{before}{word}(?= *(?:$|[-+*/^=<>!),;}}]|(?:and|or)\b))", text)) > 1
