"""What the notation reads one way, but printed problems use in two. Each doubt is a message, or empty."""

import re

from got_tasks.prose.layout import outer_marks
from got_tasks.prose.slips import found_in
from got_tools.notation.scanner import quoted

_NAME = r"(?:\\[a-z]+|[^\W\d_])(?:_\{?\w+\}?)?"
_BELOW, _ABOVE = r"(?:<=?|[≤⩽≦]|\\l(?:t|e(?:q(?:slant|q)?)?))", r"(?:>=?|[≥⩾≧]|\\g(?:t|e(?:q(?:slant|q)?)?))"
_PIECE = r"(?:(?!\\[lg][et](?!f)|(?<![\\a-z])[a-z]{2,} )[^,<>=≤≥$;])"
_VALUE = rf"(?={_PIECE}{{0,40}}?(?<![\\a-z])[a-zA-Zα-ω]){_PIECE}{{1,40}}+"
_COMMA = r"\s*,(?:\s|\\[,; ])*+"
# Between a number and another bound, or between any two if they are bare letters, both may be meant of each.
_SHARED_BOUNDS = [
    re.compile(rf"{start}{sign}\s*+({value})(?:{_COMMA}(?!\1\s*{sign}){value}){{1,9}}+\s*{sign}")
    for start, sign, value in (("", _BELOW, _NAME), (r"\d\s*", _BELOW, _VALUE), (r"\d\s*", _ABOVE, _VALUE))
]
_LIST_OR_THOUSANDS = re.compile(
    r"(?<![0-9,_^])[0-9]{1,3}(?:,[1-9][0-9]{2})+(?=(?:,\s+|\$?,? (?:and|or) \$?)[0-9]{1,3}(?!,?[0-9]))"
    r"|(?<=[ $])[0-9]{1,3}, [0-9]{1,3}(?:,[1-9][0-9]{2})+"
    r"|(?<=\()[0-9]{1,3},[0-9]{3}(?= ?[-+*/×÷]|, )|(?:[0-9]|log|ln)\([0-9]{1,3},[0-9]{3}\)"
    r"|= ?-?[0-9]{1,3},[0-9]{3}(?=(?:[-+*/^ 0-9]|[a-z]\b){1,20}=)"
)
_BASELESS_LOG = re.compile(r"(?:\\log|(?<![\\a-z])log(?!\s*\())(?!\s*(?:\^\S{1,3}\s*)?_)")
_ARITHMETIC_FUNCTION = re.compile(
    r"(?:phi|tau|sigma|mu|zeta|[φϕτσμζ])\s*\([^()]*\)|(?:pi|omega|lambda|[πωλ])\s*\(\s*(?:\w|\\?[{}^])+\s*\)"
)
_TIGHT_UNEQUAL = re.compile(r"[\w)}]!=(?!\s*0(?![.0-9]))")
# In plain text x!=1 is "not equal", but not beside a factorial, a counting letter, or the value of a factorial.
_OF_FACTORIALS = re.compile(r"!(?!=)|[kmnN)]!=|!=\s*(?:6|24|120|720|[0-9]{4,}|[0-9]+\s*[*(×·].*)(?![0-9])")
_CAPITAL_CONSTANT = re.compile(r"(?<![A-Za-z\\{])[EI](?![A-Za-z]|\s*[_(])")
_SET_OF_ONE = re.compile(r"\\\{(?:(?!\\\}|\\mid)[^,:|])*\\\}")
_PLAIN_BRACES = re.compile(r"(?:^|[-+*/=(0-9])\s*\{(?:[^{},:|]|\{[^{}]*\})*\}")
_ROOT_END = "does not show where the root ends: use brackets"
_AS_TYPED = {
    r"(?:[√∛]|(?<!\\)sqrt) ?(?:[0-9]+[a-z]\b|[a-z](?:\^\{?[0-9]\}?)? ?[-+−–] ?(?![ √∛]|sqrt))": _ROOT_END,
    r"[√∛] ?(?:\([^()]*\)|[a-z])[\^²³]": _ROOT_END,
    r"\w[-+][\w^]+ / | / [\w^]+[-+]\w": "does not show what is divided: use brackets",
    r"(?:log_(?:\w|\{\w+\})|ln|lg|sin|cos|tan) ?[0-9]+ ?(?:\\cdot|\\times|[*×·]) ?[0-9]": (
        "does not show where the argument ends: use brackets"
    ),
    r"(?<![\w^])[0-9]+ ?\{ ?(?:\\[dt]?frac\{?[0-9]|[0-9]+ ?\\over\b)|(?<![\w^}\]])\{[0-9]+\}\\[dt]?frac\{?[0-9]": (
        "may be a mixed number: write it as a sum"
    ),
    r"[0-9)] +x +[0-9√]": "may have x for times: write *",
    r"(?<![\w*] )(?<![\w*])(?:π|\\?pi) ?= ?(?:22/7|\\frac\{22\}\{7\}|3\.1)": "gives pi another value: write the number",
}
_INDEX = re.compile(r"_|(?<![a-z])n(?![a-z])")
_SQUARE_BRACKETS = re.compile(r"(?<!sqrt)(?<!sqrt )(?<!in )(?<!in)\[([^\[\]]*)\]")


def doubt_about_commas(text: str) -> str:
    for shared in filter(None, (pattern.search(text) for pattern in _SHARED_BOUNDS)):
        return f"{quoted(shared[0])} is ambiguous: give each letter its own bounds."
    if digits := _LIST_OR_THOUSANDS.search(text):
        return f"{quoted(digits[0])} may be one number or several: drop the comma, or put a space after it."
    return ""


def doubt_about_formula(formula: str, is_delimited: bool) -> str:
    is_latex = is_delimited or "\\" in formula
    if (tight := _TIGHT_UNEQUAL.search(formula)) and (is_delimited or _OF_FACTORIALS.search(formula)):
        return f"{quoted(tight[0])} may be a factorial: write ! = or \\neq."
    if named := _ARITHMETIC_FUNCTION.search(formula):
        return f"{quoted(named[0])} may be a function that is not known here, or a product."
    if is_delimited and (capital := _CAPITAL_CONSTANT.search(formula)):
        return f"{capital[0]} is the name of a constant: please use another letter."
    if (braces := (_SET_OF_ONE if is_latex else _PLAIN_BRACES).search(formula)) and braces[0] != formula:
        return f"{quoted(braces[0])} may be a fractional part: write x - floor(x), or round brackets."
    return doubt_about_notation(formula)


def doubt_about_notation(formula: str) -> str:
    """These hold in the formal language too, which has no need of such spellings."""
    if _BASELESS_LOG.search(formula):
        return "\\log may have base 10 or base e: write \\ln, \\lg or \\log_b."
    if doubt := next(found_in(formula, _AS_TYPED), ""):
        return doubt
    for found in _SQUARE_BRACKETS.finditer(formula):
        if _may_be_floor(found[1].strip(), formula[: found.start()].rstrip(), formula[found.end() :].lstrip()):
            return f"{quoted(found[0])} may be a floor: write floor(...) or round brackets."
    return ""


def _may_be_floor(inside: str, before: str, after: str) -> bool:
    """Square brackets only group where they are needed, and round ones are already in use inside them."""
    if any(outer_marks(inside, ",")):
        return False
    is_raised = after.startswith("^")
    is_needed = any(outer_marks(inside[1:], "[-+]")) and not (before[-1:] in "+=" and after[:1] in "+-=")
    is_quotient = any(outer_marks(inside, r"/|frac|\.[0-9]"))
    # Older contests round roots and logarithms, and in sequences fractions too.
    is_inexact = any(outer_marks(inside, r"sqrt|√|log|\\l[gn]")) or (is_quotient and bool(_INDEX.search(inside)))
    return "(" not in inside or is_inexact or not (is_needed or (is_raised and not is_quotient))
