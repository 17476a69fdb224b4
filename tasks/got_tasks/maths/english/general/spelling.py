"""LaTeX that contests use and the notation lacks, spelled in the notation: matrices, numerals, defined operations."""

import re
from collections.abc import Callable
from typing import NamedTuple

from got.errors import Unread
from got_tasks.maths.english.general.triangles import with_triangle
from got_tools.notation.scanner import to_ascii_forms


class Spelled(NamedTuple):
    text: str
    original: str
    inverses: dict[str, str]  # The letter that stands for each f^{-1}, and f.
    bold: frozenset[str]


_MATRIX = re.compile(
    r"(?:\\renewcommand\{\\arraystretch\}\{[^{}]*\}\s*)?\\begin\{([pbv])matrix\}(.*?)\\end\{\1matrix\}", re.DOTALL
)
_BOLD = re.compile(
    r"(?<!\\in )(?<!\\in)\\(?:mathbf|bold|boldsymbol|vec)\s*(?:\{\s*([A-Za-z0])\s*\}|([A-Za-z0]))"
    r"(?![\^_]\{?[*+]|\s*\\(?:to|rightarrow))"
)
_LETTERED = re.compile(
    r"(?:[Tt]he|[Aa]n?) (?:positive )?\$?(\w+)\$?[- ]digit (?:positive )?(?:number|integer|numeral),? "
    r"\$((?:[0-9A-Za-z{}, ]|\\(?:underline|overline|text|textrm|[,!]))+?)\$"
)
_LENGTHS = ("", "", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# Before another factor it is not clear where the argument ends.
_DETERMINANT = re.compile(
    r"\\det\s*((?>[A-Z]|matrix\(\(.*?\)\)))"
    r"(?=\s*(?:\^(?:\{[^{}]*\}|\w))?\s*(?:$|[-+=<>$.,?)}]|\\[\])]|(?:\\cdot\s*)?\\det|\\neq?|[a-z]{2,} ))"
)
_VECTOR = r"(⟦[^⟦⟧]*⟧)"
_OPERATION = re.compile(
    r"\\(?:big)?(?:star|[a-z]+suit|[Dd]iamond|dagger|o(?:plus|times|dot|minus|slash)|bowtie|nabla|triangle(?:down"
    r"|up|left|right)?"
    r"|Delta|odot|ast|bullet|spadesuit|S|Psi|Join|circledast|blacksquare|square|Box)(?![A-Za-z])|\\[#&@]"
    r"|[@♠♣♥♦★◇⊕⊗]|(?<!\*)\*(?!\*)"
)
_STAR = r"(?<![a-z]{5})\*|\\ast|\\star"  # Not that of align*.
_ATOM = r"(?:[0-9]+(?:\.[0-9]+)?|(?<![A-Za-z\\])[A-Za-z](?![A-Za-z(])|\\[dt]?frac\{[^{}]*\}\{[^{}]*\})"
_AWAITS_ARGUMENT = re.compile(
    r"(?:[\^_]|\\sqrt(?:\[[^\]]*\])?|\\[dt]?(?:frac|binom)\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-z]+|\w)?)\s*$"
)
_MATH = re.compile(r"\$\$.*?\$\$|\$.*?\$|\\\[.*?\\\]|\\begin\{align\*?\}.*?\\end\{align\*?\}", re.DOTALL)


def _numeral(found: re.Match[str]) -> str:
    base = found[2] or found[3]
    digits = [int(digit, 36) for digit in found[1]]
    is_term = re.search(rf"{found[1][-1]}_\{{?[a-z]", found.string) and found[1][-1].isalpha()  # 2F_{20}, beside F_n
    if not base.isdigit():
        return f" fromdigits(({', '.join(found[1])},), {base}) " if found[1].isdigit() else found[0]
    if is_term or max(digits) >= int(base) or (found[1].isalpha() and len(found[1]) < 2):
        return found[0]
    return found[1] if base == "10" else f" fromdigits(({', '.join(map(str, digits))},), {base}) "


def _repeating(found: re.Match[str]) -> str:
    whole, fixed, period = found[1] or "0", found[2], found[3]
    return rf" ({whole}{'.' * bool(fixed)}{fixed} + \frac{{{int(period)}}}{{{'9' * len(period)}{'0' * len(fixed)}}}) "


def _mixed(found: re.Match[str]) -> str:
    whole, top, bottom = found[1], found[2] or found[3], found[4] or found[5]
    is_argument = _AWAITS_ARGUMENT.search(found.string, max(found.start() - 200, 0), found.start())
    return found[0] if is_argument or int(top) >= int(bottom) else rf" ({whole} + \frac{{{top}}}{{{bottom}}}) "


def _residue(found: re.Match[str]) -> str:
    is_alone = found[1].strip() and not re.search(r"equiv|[a-z]{2} [a-z]{2}", found[1])
    return f"${found[1]}$ modulo ${found[2] or found[3]}${found[4]}" if is_alone else found[0]


def _without_braces(found: re.Match[str]) -> str:
    return found[0] if re.search(r"choose|over|,", found[1]) else f"${found[1]}$"


def _progression(found: re.Match[str]) -> str:
    return "arithmetic progression" if found[1] == "A" else "geometric progression"


def _shared_bounds(found: re.Match[str]) -> str:
    before, low, above, first, rest, below, high = found.groups()
    return before + ", ".join(
        f"{low} {above} {letter} {below} {high}" for letter in (first, *re.findall("[a-z]", rest))
    )


_OPENING = r"(^|\$\s*|\\[(\[]\s*|(?<![\\\w])(?!sqrt)[A-Za-z]{2,} )"
_END, _BELOW = r"(-?[0-9]+(?:\.[0-9]+)?)", r"(<=?|≤|\\le(?:q(?:slant)?)?)"
_LETTERS, _CLOSING = r"((?:\s*,(?:\$ \$)?\s*[a-z])+)", r"(?=\s*(?:$|[$?]|[.,](?![0-9])|\\[)\]]|and ))"
_RESPELLINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"\\(?:mathop\s*\{\s*)?\\?(?:text|mathrm|operatorname)\s*\{\s*(lcm|gcd)\s*\}\s*\}?\s*"
    r"(?:\\,)?\s*\[([^\[\]]*)\]": r" \1(\2)",
    r"\\mathop\s*\{\s*\\(?:text|mathrm)\s*\{\s*(lcm|gcd)\s*\}\s*\}": r" \1",
    r"\\operatorname\{cis\}\s*([0-9]+\^\\circ)": r"(\\cos(\1) + i \\sin(\1))",
    r"(?<=[0-9]),\\!\s*(?=[0-9]{3})|(?<=[0-9])\{,\}(?=[0-9]{3})": "",
    r"(?<=[a-z] )([0-9]+) (?:in|from) (?:base ([0-9]+)|binary)(?= (?:to|into|in|as a) (?:base|decimal|binary))": (
        lambda found: f"{found[1]}_{{{found[2] or 2}}}"
    ),
    r"(?<![\w.\\^])(?<![\^_]\{)([0-9A-F]+)\s*_\s*(?:\{\s*([0-9]+|[a-z])\s*\}"
    r"|((?:1[0-6]|[0-9])(?![0-9])|[a-z]\b))": _numeral,
    r"\\overline\s*([0-9])(?![0-9])": r"\\overline{\1}",
    r"\\log_([2-9])([0-9]+)(?=\s*[$.?+-])": r"\\log_{\1} \2",
    r"\$\s*(?:\\(?:textit|emph|textbf)\{|\{\\(?:bf|it|em) )([a-z -]{3,})\}\s*\$": r"\1",
    r"\$\\%\$": "%",
    r"\\(sin|cos|tan)\^\{-1\}": r"\\arc\1 ",
    r"\b([fgh])\^(?:\(-1\)|-1)(?=\()": r"\1^{-1}",
    r"(?:(?<=\b[AaIi]n )|(?<=\b[Aa] )|(?<=[Tt]he ))([AG])(?:P\b|\.P(?:\.(?= [^A-Z]|[,:?]))?)": _progression,
    r"(?<=[Bb]ase)-(?=\$?\w)": " ",
    r"(?<![\w.^])([0-9]*)\.\$?([0-9]*)\\overline\{([0-9]+)\}": _repeating,
    r"(?<![\w.^_}/])(?<![\^_]\{)([0-9]+)\s*(?:\\[,!])?\\[dt]?frac\s*(?:\{([0-9]+)\}|([0-9]))\s*(?:\{([0-9]+)\}"
    r"|([0-9]))(?!\s*[\^a-z(])": _mixed,
    r"(?:(?<=\$)|(?<=[a-z]{2} ))([0-9]+)!=": r"\1! =",
    r"\\?%(\$?)": r"\1 percent ",
    r"\\allowbreak|\\phantom\{[^{}]*\}|\\limits": " ",
    r"~\s*\?": "?",
    r"\$([^$=]*?)\\pmod\s*(?:\{([^{}]*)\}|(\w+))([.,?]?)\s*\$(?<!\$\$)": _residue,
    r"(?<=to )([0-9]+) \(mod ([0-9]+)\)": r"\1 modulo \2",
    r"\$\{((?:[^{}$]|\{[^{}]*\})*)\}\$": _without_braces,
    rf"{_OPENING}{_END}\s*{_BELOW}\s*([a-z]){_LETTERS}\s*{_BELOW}\s*{_END}{_CLOSING}": _shared_bounds,
    r"(?<=the word )\$?(?:\\text\{)?([A-Z]{3,20})\}?\$?": lambda found: f"${tuple(map(found[1].index, found[1]))}$",
    r"\\(?:textit|emph|textbf)\{([A-Za-z -]{3,})\}": r"\1",
    r"\\\|([^|]*)\\\|": r" norm(\1) ",
}
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _RESPELLINGS.items()]


def spelled_out(original: str) -> Spelled:
    if re.search(r"\\\$|\[asy\]", original):
        raise Unread("A story about money, or a figure, is not understood.")
    if re.search(r"[(\[|]\s*\\begin\{array\}", original):
        raise Unread("An array in brackets may be a matrix or a binomial coefficient: write pmatrix or \\binom.", 1.0)
    original = _with_lettered_numerals(original)
    text = re.sub(r"\\(?:left|right)(?=\s*\\\|)", "", to_ascii_forms(original))
    text = with_triangle(_MATRIX.sub(_matrix, _with_identity_and_zero(text)))
    bold = frozenset(a or b for a, b in _BOLD.findall(text))
    text = _BOLD.sub(lambda found: f" {letter} " if (letter := found[1] or found[2]).isupper() else f"⟦{letter}⟧", text)
    for sign, function in ((r"\\times", "cross"), (r"\\cdot", "dot")):
        text = re.sub(rf"{_VECTOR}\s*{sign}\s*{_VECTOR}", rf" {function}(\1, \2) ", text)
    text = _DETERMINANT.sub(r" det(\1) ", text.replace("⟦", " ").replace("⟧", " "))
    for pattern, replacement in _COMPILED:
        text = pattern.sub(replacement, text)
    formulas = " ".join([*_MATH.findall(text), re.sub(r"\\?[A-Za-z]{3,}", " ", text)])
    spare = [letter for letter in "hguvwpq" if letter not in re.sub(r"\\[A-Za-z]+", " ", formulas)]
    inverses = {}
    for function in sorted(set(re.findall(r"(?<![A-Za-z\\])([fgh])\^\{-1\}\s*(?:\\left)?\(", text)))[: len(spare)]:
        inverses[spare[0]] = function
        text = re.sub(rf"(?<![A-Za-z\\]){function}\^\{{-1\}}", spare.pop(0), text)
    defined = re.search(
        rf"(?<![A-Za-z\\])([A-Za-z])\s*(?:\\[, ]\s*)?({_OPERATION.pattern})\s*(?:\\[, ]\s*)?(?!\1)[A-Za-z]\s*(?:=|\$"
        rf" (?:as|to be|is|means|denote))",
        text,
    )
    if defined and spare:
        before, text = text, _MATH.sub(lambda found: _with_function(found[0], defined[2], spare[0]), text)
        if text != before and re.search(_STAR, defined[2]) and re.search(_STAR, text):
            raise Unread("The star is defined, so write it alike each time, between dollar signs.", 1.0)
    return Spelled(text, original, inverses, bold)


def _with_lettered_numerals(text: str) -> str:
    """In "the four-digit number $3AA1$", and wherever it then stands alone, each letter is a digit."""
    for found in [*_LETTERED.finditer(text)]:
        digits = re.sub(r"\\[a-z]+|\\.|[^0-9A-Za-z]", "", found[2])
        if not digits.isdigit() and found[1].lower() in (str(len(digits)), *_LENGTHS[len(digits) :][:1]):
            numeral = f"$ fromdigits(({', '.join(digits)},), 10) $"
            text = text.replace(found[0], numeral).replace(f"${found[2]}$", numeral)
    return text


def _with_identity_and_zero(text: str) -> str:
    """A bold I or 0 has the size of the other matrices or vectors, if they have only one."""
    sizes = {(len(rows), len(rows[0])) for found in _MATRIX.finditer(text) if (rows := _rows(found))}
    if len(sizes) != 1:
        return text
    [(height, width)] = sizes
    for letter, diagonal in {"0": 0, "I": 1}.items() if height == width else [("0", 0)]:
        cells = r" \\ ".join(" & ".join(str(diagonal * (j == k)) for k in range(width)) for j in range(height))
        text = text.replace(rf"\mathbf{{{letter}}}", rf"\begin{{pmatrix}} {cells} \end{{pmatrix}}")
    return text


def _rows(found: re.Match[str]) -> list[list[str]]:
    return [[cell.strip() for cell in row.split("&")] for row in re.split(r"\\\\(?:\[\w+\])?", found[2]) if row.strip()]


def _matrix(found: re.Match[str]) -> str:
    rows = _rows(found)
    if all(len(row) == 1 for row in rows) and found[1] != "v":
        return f"⟦({', '.join(row[0] for row in rows)})⟧"
    matrix = f" matrix({', '.join('(' + ', '.join(row) + ',' * (len(row) == 1) + ')' for row in rows)}) "
    return f" det({matrix}) " if found[1] == "v" else matrix


def _with_function(formula: str, sign: str, function: str) -> str:
    """`(2 ⋆ 3) ⋆ 4` as `h((h(2, 3)), 4)`. Each operand must be whole, since the sign has no known precedence."""
    formula = re.sub(r"\\(?:left|right|[bB]ig)(?![a-z])|\\[,; ]", " ", formula)
    symbol = re.compile(re.escape(sign) + ("(?![A-Za-z])" if sign[-1].isalpha() else ""))
    if re.fullmatch(rf"\$\s*{re.escape(sign)}\s*\$", formula):
        return " "
    while found := symbol.search(formula):
        before, after = formula[: found.start()].rstrip(), formula[found.end() :].lstrip()
        start, end = _operand(before, backward=True), _operand(after, backward=False)
        is_closed = re.search(r"(?:^|[$(\[{=,&])\s*$", before[:start]) and re.match(
            r"\s*(?:$|[$)\]}=,.?]|\\\])", after[end:]
        )
        if start == len(before) or not end or not is_closed:
            raise Unread(f"It is not clear what {sign} applies to: use brackets.", 0.5)
        formula = f"{before[:start]} {function}({before[start:]}, {after[:end]}){after[end:]}"
    return formula


def _operand(text: str, *, backward: bool) -> int:
    """Where the operand at the end of the text starts, or where that at its start ends."""
    pairs = ")]", "(["
    opening, closing = pairs if backward else pairs[::-1]
    order = range(len(text) - 1, -1, -1) if backward else range(len(text))
    if text and text[order[0]] in opening:
        depth = 0
        for place in order:
            depth += (text[place] in opening) - (text[place] in closing)
            if not depth:
                return place + (not backward)
    found = re.search(f"{_ATOM}$", text) if backward else re.match(f"-?{_ATOM}", text)
    return (found.start() if backward else found.end()) if found else len(text) * backward
