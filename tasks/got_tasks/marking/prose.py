"""Find the formulas in a step's prose, and cut each into the sides of its relations."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from got_tasks.marking.latex import TEXT, THOUSANDS, plain, split

_DELIMITED = re.compile(
    r"\$\$(.+?)\$\$|\\\[(.+?)\\\]|\\\((.+?)\\\)|`([^`\n]+)`"
    r"|\\begin\{(?:align|equation|gather|eqnarray)\*?\}(.+?)\\end\{(?:align|equation|gather|eqnarray)\*?\}"
    # A dollar sign before an amount and some words is money.
    r"|(?<!\\)\$(?![\d.,]+(?:[^$\\{]*[ /][A-Za-z]{2,}\b|[^$]*\n))((?:\\.|[^$\\])+?)\$(?!\d)",
    re.DOTALL,
)
_DISPLAY = re.compile(r"(?:\\\[|\$\$)\s*$")
_LAYOUT = re.compile(r"\\(?:begin|end)\{(?:align\w*|split|gather\w*|equation)\*?\}|\\tag\{[^{}]*\}|&")
_ARROW = r"\\(?:implies|iff|[Ll]ongrightarrow|Rightarrow|Leftrightarrow|Longleftrightarrow|therefore)\b|[⇒⟹⇔]|=>"
_LINKING = r"and|or|so|for|if|when|where|with|then|since|because|which|thus|hence|but|gives|is|as|i\.e\."
_BREAK = (
    rf"\\\\|{_ARROW}|\\q?quad\b|(?<!\\);| (?:for|and|or) |(?<!\\),(?!\\!|\d{{3}}(?!\d))"
    rf"|\\text ?\{{[ ,]*(?:\(|(?i:{_LINKING})\b)[^{{}}]*\}}"
)
_RELATIONS = {
    "=": r"=",
    "<=": r"<=|≤|\\leq?(?:slant)?(?![a-z])",
    ">=": r">=|≥|\\geq?(?:slant)?(?![a-z])",
    "!=": r"(?<= )!=|≠|\\neq?(?![a-z])|\\not ?=",
    "<": r"<",
    ">": r">",
    "≈": r"≈|\\approx",
    "≡": r"≡|\\equiv",
    "?": r"\\not ?\\[a-z]+|\\(?:stackrel|overset)\{[^{}]*\}\{[^{}]*\}|\\(?:to|rightarrow|sim|in|n?mid)(?![a-z])|→",
}
_RELATION = "|".join(_RELATIONS.values())
_MODULUS = re.compile(r"\\pmod ?(?:\{(.+)\}|(\w+))$|\((?:\\text ?\{ ?mod ?\}|\\?b?mod) ?(.+)\)$|\\mod ?(.+)$")

_PRODUCT = r"[xyz]{2,3}|ab|abc|ac|bc"  # Letters side by side that are no word and no unit.
_TOKEN = (
    r"(?:binomial|root|gcd|lcm|C)\(\d+, ?\d+\)|[$€£]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?%?"
    r"|\\(?:[dt]?frac|sqrt|binom|pi|times|cdot|div|left|right)"
    rf"|(?<![A-Za-z'’])(?:sqrt|abs|floor|ceil|factorial|pi|{_PRODUCT}|[A-Za-z])(?![A-Za-z'’])"
    r"|[-+*/^_(){}!=<>√²³×·÷−≤≥≠≈π°]"
)
_RUN = re.compile(rf"(?:{_TOKEN})(?: ?(?:{_TOKEN}))*")
# Words and marks beside a formula that make its first or last side part of something larger.
_OPERATION = r"of|times|plus|minus|by|over|from|than|twice|half|negative|choose|squared|cubed|factorial|percent|per"
_SCALE = r"dozen|hundred|thousand|million|billion|tens|hundreds|thousands|halves|thirds|quarters|and a|am|pm"
_CONTINUED_BEFORE = re.compile(
    rf"(?:[^\s*]|[^\w\s.,:;*] |\b(?:{_OPERATION}|root|log|ln|sin|cos|tan|mod) )$", re.IGNORECASE
)
_CONTINUED_AFTER = re.compile(rf"[^\s.,:;*]|[.,:]\S| (?:[^\w\s(]|(?:{_OPERATION}|{_SCALE}|divided)\b)", re.IGNORECASE)
_OPERATED_ON = re.compile(rf"[\s$\\)]*(?:{_OPERATION}|divided|multiplied)\b")
# The unit in "3 plates × $6/plate = $18".
_UNIT = re.compile(
    rf"(?<=\d)(?: (?!(?:{_OPERATION}|{_SCALE}|and|or|is|mod|to|so|then|in|sqrt|pi)\b)[a-z]{{3,}})?"
    r"(?:(?:/| per )(?!sqrt)[a-z]{3,})?(?= [+*×÷/=] \$?[\d(])"
)


class Formula(NamedTuple):
    """A chain such as `a = b < c`. An empty side is one that is not all there."""

    sides: list[str]
    relations: list[str]
    modulus: str
    start: int  # Where it stands in the text.
    end: int

    @property
    def is_open(self) -> bool:
        """Whether it is an expression alone, or begins with its relation."""
        return not self.relations or self.sides[0] == "="


def formulas(text: str, says_equal: Callable[[str, str], bool]) -> list[Formula]:
    """Those with a relation, and expressions on display. One that begins with a relation goes on from the one before.

    Two expressions make a chain if `says_equal` holds of the prose before them and between them.
    """
    found: list[Formula] = []
    for formula in _pieces(text):
        last = found[-1] if found else None
        if last and _goes_on(formula, re.sub(r"\\[()\[\]\\]|[$\s&]", "", text[last.end : formula.start])):
            sides, relations = last.sides + formula.sides[1:], last.relations + formula.relations
            found[-1] = Formula(sides, relations, formula.modulus or last.modulus, last.start, formula.end)
        elif (
            last and _are_expressions(last, formula) and says_equal(text[: last.start], text[last.end : formula.start])
        ):
            sides = [*last.sides, *formula.sides] if last.relations else ["", *last.sides, *formula.sides]
            if _OPERATED_ON.match(text, formula.end):
                sides[-1] = ""
            found[-1] = Formula(sides, ["="] * (len(sides) - 1), "", last.start, formula.end)
        else:
            found.append(formula)
    return [
        formula
        for formula in found
        if formula.relations or _DISPLAY.search(text[max(0, formula.start - 9) : formula.start])
    ]


def _goes_on(formula: Formula, between: str) -> bool:
    return bool(formula.relations) and formula.sides[0] == "=" and not between


def _are_expressions(first: Formula, second: Formula) -> bool:
    is_open = not first.relations or (first.sides[0] == "" and set(first.relations) == {"="})
    return is_open and not second.relations and bool(re.search(r"[-+*/^]|\\(?:frac|times|cdot)", first.sides[-1]))


def _pieces(text: str) -> Iterator[Formula]:
    place = 0
    for match in _DELIMITED.finditer(text):
        yield from _undelimited(text, place, match.start())
        group = match.lastindex or 0
        for formula in _delimited(match[group], match.start(group)):
            if re.search(r"(?:%|\bpercent)[\s$\\)]* of [\s$\\(]*$", text[max(0, formula.start - 30) : formula.start]):
                formula.sides[0] = ""
            yield formula
        place = match.end()
    yield from _undelimited(text, place, len(text))


def _delimited(inside: str, offset: int) -> Iterator[Formula]:
    inside = _LAYOUT.sub(lambda found: " " * len(found[0]), inside) if "matrix" not in inside else inside
    inside = re.sub(r"\\\\(?=\s*(?:\\quad\s*)?[-+])", "  ", inside)  # A sum that runs over two lines.
    inside = re.sub(r"\\text ?\{[ .]*\}", lambda found: " " * len(found[0]), inside)
    place = 0
    parts = split(inside, _BREAK)
    for index, part in enumerate(parts):
        place = inside.find(part, place)
        if part and index % 2 == 0:
            modulus = parts[index + 2] if parts[index + 1 : index + 2] == [r"\quad"] else ""
            whole = f"{part} {modulus}" if _MODULUS.match(modulus) else part
            yield _chain(plain(whole).removesuffix(".").rstrip(":"), offset + place, offset + place + len(part))
        place += len(part)


def _chain(formula: str, start: int, end: int) -> Formula:
    modulus = _MODULUS.search(formula) if re.search(r"\\pmod|\(\S*mod|≡|\\equiv", formula) else None
    parts = split(formula[: modulus.start()] if modulus else formula, _RELATION)
    relations = [
        next(key for key, sign in _RELATIONS.items() if re.fullmatch(sign, s) or key == "?") for s in parts[1::2]
    ]
    sides = [parts[0] or "=", *parts[2::2]]
    return Formula(sides, relations, modulus[modulus.lastindex or 0] if modulus else "", start, end)


def _undelimited(text: str, start: int, end: int) -> Iterator[Formula]:
    prose = re.sub(r"(?<=[\d)]) x (?=[\d($])", " × ", text[start:end])
    prose = _UNIT.sub(lambda found: "\0" * len(found[0]), prose)
    places = [place for place, char in enumerate(prose) if char != "\0"]
    prose = prose.replace("\0", "")
    for run in _RUN.finditer(prose):
        before, after = prose[max(0, run.start() - 30) : run.start()], prose[run.end() : run.end() + 30]
        written = run[0].strip("*") if "**" in (run[0][:2], run[0][-2:]) else run[0]
        if written.count(")") > written.count("(") and written.endswith(")"):
            written, after = written[:-1], ""  # The bracket closes a remark.
        is_line = before[-1:] in ("\n", "") and (bool(before) or start == 0)
        if is_line and written.startswith(("- ", "* ")):
            written = written[2:]  # A bullet.
        is_label = bool(re.match(r"[\d.]+ =", written))  # As in "2 dimes = 2 * 10".
        formula = _chain(written, start + places[run.start()], start + places[run.end() - 1] + 1)
        if (
            _CONTINUED_BEFORE.search(before)
            or is_label
            or re.match(r"[-+] ", written)
            or (formula.sides[0] == "=" and not is_line)
        ):
            formula.sides[0] = ""
        if _CONTINUED_AFTER.match(after) or (written.endswith("!") and not after.startswith(".")):
            formula.sides[-1] = ""
        if any(re.match(r"[\d.]+ [\w(]", side) for side in formula.sides[1:-1]):
            continue  # Lines that were run together, as in "x + 1 = 4 x = 3".
        if formula.relations or re.search(r"\d|[-+*/^]", written):
            yield formula


def words_of(text: str) -> str:
    """The prose alone, with what a formula says in words."""
    text = re.sub(TEXT, r" \1 ", re.sub(_ARROW, " implies ", text))
    return " ".join(re.findall(r"(?<![\\A-Za-z])[A-Za-z]{2,}(?:['’][a-z]+)?", THOUSANDS.sub("", text))).lower()
