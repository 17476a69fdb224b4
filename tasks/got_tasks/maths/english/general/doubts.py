"""Phrases that are each understood, and mean something else where they meet."""

import re
from collections.abc import Iterator, Sequence
from math import gcd

from got_tasks.maths.english.general.angles import WAVES, outside_waves
from got_tasks.maths.english.general.operations import doubts_about_operations
from got_tasks.maths.english.general.spelling import Spelled
from got_tasks.maths.kernel.syntax import NUMBER_SETS, rational_value
from got_tasks.prose.respelling import respelled
from got_tasks.prose.slips import found_in
from got_tasks.prose.trees import ZERO, is_variable, make
from got_tools.notation import ORDERINGS, Node, call, conjuncts, integer_value, is_call, is_term, name, number, show
from got_tools.notation.binders import free_names

_OF_DIGITS = r"digit|palindrom|zeroe?s|\bends? (?:in|with)"
_PAIRS = {
    (
        r"proper (?:divisor|factor)",
        r"(?<!non)(?<!non-)negative|[ $][-−]\d",
    ): "Proper divisors are only positive here.",
    (r"radian", r"°|\\circ|degree"): "It is not clear which angles are in degrees, and which in radians.",
    ("%|percent", r"[\w)}$]\s*(?:[-+−/÷]|\\div)\s*[^\s$%]+\$?\s*(?:\\?%|percent)"): (
        "It is not clear what the percentage is of."
    ),
    (r"as a percent", r"%|(?<!as a )percent|round|nearest"): "It is not clear what is to be turned into a percentage.",
    (
        r"\^\{?[0o](?![.\w])",
        r"\b(?:sin|cos|tan|cot|sec|csc|angle)",
    ): "A raised 0 or o may be a degree sign: write °.",
    (r"vector|\\(?:mathbf|vec|bold)", r"binom|choose"): "A column in brackets may be a vector: write pmatrix.",
    (r"(?:prove|show) that[^.]* (?:if|when|for|where) [^.]*(?:,\W* and | and that | and [^.]* (?:if|when|for) )", ""): (
        "What follows a hypothesis may be another, or a second claim: state the hypotheses first."
    ),
    (r"exponential form", r"\bi\b|\di|sqrt|√|^(?:write|express)"): "An answer cannot be put in exponential form.",
    (r"domain|defined", r"[)}a-z]\^\{?0(?![.0-9])"): "Books differ on whether 0^0 is defined: write 1.",
    (r"\b(?:ends?|ending) (?:in|with) (?:the digits? )?\$?0\d", ""): "An ending with a leading 0 is not understood.",
    (r"\$\s*([a-z])\s*(?:\*|\\ast)\s*[a-z]\s*=.*\$\s*\1\s*(?:\*|\\ast)\s*\d", ""): (
        "The star may define an operation, or be a product: use another sign."
    ),
}
# What a word says of a formula, the formula must show.
_SHOWN = {
    r"\b(?:matri(?:x|ces)|vectors?)\b": r"\\begin|\([^()]*,",
    r"repeating decimal": r"\\overline",
    r"infinite (?:\w+ )?(?:sum|product|series)(?=:? ?[$\\0-9])": r"dots|\.\s?\.|…|⋯|infty|∞|oo",
}
_IN_EQUATIONS = {
    r"(?:[Ss]olve|equation|:)(?:[-–]| [-–] )": "may end in a dash or a minus: drop it, or put it against its term",
    r"[0-9)] x \([-+*/0-9. ]+\)": "may have x for times: write *",
    r"(?:\bwhen(?! [^.?]* is divided)\b.*){2}": "may hold several cases, which are not understood",
    r"real (?:and|or) complex (?:sol|root).*\|": "may be meant over the complex numbers: say just that",
    r"(?s)^(?!.*(?:real|integer)).* is not (?:less|greater)": "may allow a solution that is not real: say if it does",
}
_COUNTING = frozenset("nkmijN")
_SMOOTH = ("limit", "exp", "log", "sqrt", "root", "abs", "atan", "min", "max")
_LOOKALIKES = {"X": "x", "Y": "y", "Z": "z", "chi": "x"}


def doubts(spelled: Spelled, nodes: Sequence[Node]) -> Iterator[str]:
    """`nodes` are all parts of the trees that the phrases gave."""
    text = spelled.original
    for patterns, doubt in _PAIRS.items():
        if all(re.search(pattern, text, re.IGNORECASE) for pattern in patterns):
            yield doubt
    for word, sign in _SHOWN.items():
        if (said := re.search(word, text)) and not re.search(sign, text):
            yield f'The formulas do not show the "{said[0]}" that the text speaks of: write it out.'
    yield from doubts_about_operations(spelled.text)
    if any(is_call(node, "probability") for node in nodes) and any(map(_repeats_member, nodes)):
        yield "A set repeats a member, and it is not clear whether that makes it more likely."
    if re.search(_OF_DIGITS, text) and _leaves_base_ten(text, nodes):
        yield "It is not clear in which base the digits are meant: write digits(n, b)."
    if _may_be_numerals(text, nodes):
        yield "The numbers may be in that base too: write the base below each, as in 101_2 or 101_{10}."
    if any(is_call(node, "divides") and _is_fractional(node.args[0]) for node in nodes):
        yield "Only multiples of whole numbers are understood."
    if "positive" not in text.lower() and re.search(_OF_DIGITS, text) and _has_signed_digits(nodes):
        yield "It is not clear whether negative numbers count, when their digits are spoken of."
    if "defin" in text.lower() and any(map(_redefines, nodes)):
        yield "A sign that has a meaning already cannot be defined: use another, such as \\star."
    if _has_letter_in_numeral(re.sub(r"\\[A-Za-z]+", " ", text), nodes):
        yield "A letter beside a digit may be part of the numeral: write fromdigits((2, 3, N)), or put * between."
    if "radian" not in text and _may_be_degrees(nodes):
        yield "The angle may be in degrees: write a degree sign, or say that it is in radians."
    has_unit = any(is_call(node, *WAVES, "angle") for node in nodes) or re.search(r"°|circ|degree|pi|π|triangle", text)
    if "acute" in text and not has_unit:
        yield "The acute angle may be in degrees: write a degree sign, or give its bounds."
    sets = NUMBER_SETS if any(node.op == "neg" for node in nodes) else ["reals"]
    if any(_is_root_off_the_reals(node, sets) for node in nodes):
        yield 'A root or logarithm of an unknown is real or has no value here: ask where it is "undefined".'
    is_complex = "complex" in text or {*map(name, "iI" if re.search("sqrt|√", text) else "iIzw")} & {*nodes}
    if "conjugate" in text and not is_complex and any(is_call(node, "conjugate") for node in nodes):
        yield 'The conjugate of a surd or a binomial is not understood: write it out, or say "complex conjugate".'
    if not re.search("lowest|simpl|reduc", text) and any(map(_is_part_of_unreduced, nodes)):
        yield "It is not clear whether the fraction is to be put in lowest terms first."
    if re.search("%|percent", text) and any(map(_adds_percentage, nodes)):
        yield "It is not clear what the percentage is of."
    letters = {node.args[1].text for node in nodes if is_call(node, "limit")} - _COUNTING
    if any(map(str.isalpha, letters)) and any(map(_waves, nodes)):
        yield "A limit is understood along the integers only. Write n for its letter, if that is meant."
    for node in filter(_is_derivative, nodes):
        yield f"{show(node)} may be a difference or a derivative, and those are not understood."


def _repeats_member(node: Node) -> bool:
    return node.op == "set" and len(set(node.args)) < len(node.args)


def _may_be_degrees(nodes: Sequence[Node]) -> bool:
    """An angle without pi is 10 or more, or its letter is given such a value, or a bound such as 180."""
    angles = [node.args[0] for node in nodes if is_call(node, *WAVES) and name("pi") not in node.walk()]
    sums = [node.args[0] for node in nodes if is_call(node, *WAVES) and node.args[0].op == "add"]
    sizes = [*angles, *(term for angle in sums for term in angle.args), *_round_numbers(*angles)]
    letters = {name(text) for text in free_names(make("", *angles))}
    for node in nodes:
        terms = {term for side in node.args for term in (side.args if side.op == "add" else [side])}
        plain = [term.walk() for term in terms if all(part.op != "call" for part in term.walk())]
        if node.op in ("=", *ORDERINGS) and any(map(letters.intersection, plain)):
            sizes += [side for side in node.args if node.op == "=" or _is_round(side)]
            sizes += _round_numbers(node) if node.op == "=" and all(p.op != "call" for p in node.walk()) else []
        elif letters and is_call(node, "f", "g", "h"):
            sizes += filter(_is_round, node.args)
    return any(not -10 < value < 10 for value in filter(None, map(rational_value, sizes)))


def _is_round(node: Node) -> bool:
    """A multiple of 15, as angles in degrees mostly are."""
    return (integer_value(node) or 1) % 15 == 0


def _round_numbers(*nodes: Node) -> list[Node]:
    """A denominator is no angle."""
    below = {part.args[1] for node in nodes for part in node.walk() if part.op == "div"}
    return [part for node in nodes for part in node.walk() if _is_round(part) and part not in below]


def _is_root_off_the_reals(node: Node, sets: Sequence[str]) -> bool:
    is_denial = node.op == "not" and any(t.op == "in" and t.args[1].text in sets for t in conjuncts(node.args[0]))
    parts = node.walk() if is_denial or is_call(node, "re", "im") else ()
    return any(is_call(part, "sqrt", "root", "log", "asin", "acos") and free_names(part) for part in parts)


def _is_part_of_unreduced(node: Node) -> bool:
    if not is_call(node, "numerator", "denominator") or node.args[0].op not in ("div", "neg"):
        return False
    written = [integer_value(part) for part in node.args[0].walk() if part.op == "number"]
    return len(written) == 2 and gcd(*(value or 1 for value in written)) > 1


def _adds_percentage(node: Node) -> bool:
    """In "200 minus 15%" it is a part of the other term."""
    sizes = [term.args[0] if term.op == "neg" else term for term in node.args] if node.op == "add" else []
    return len({size.op == "div" and size.args[1] == number(100) for size in sizes}) > 1


def _waves(node: Node) -> bool:
    """Without such a part a formula is monotonic in the end, so its limit is the same along the integers."""
    if node.op == "pow":
        base, exponent = node.args
        is_signed = not free_names(base) and any(part.op == "neg" for part in base.walk())
        return bool(free_names(exponent)) and (is_signed or not {name("i"), name("I")}.isdisjoint(node.walk()))
    return node.op == "call" and not is_term(node) and node.text not in _SMOOTH and bool(free_names(node))


def _is_derivative(node: Node) -> bool:
    if node.op != "div" or node.args[1].op != "mul" or node.args[1].args[0] != name("d"):
        return False
    return node.args[0].op != "add" and next(part for part in node.args[0].walk() if not part.args) == name("d")


def _leaves_base_ten(text: str, nodes: Sequence[Node]) -> bool:
    is_asked = any(node.op == "form" and is_call(node.args[0], "digits") for node in nodes)
    is_given = any(is_call(node, "fromdigits") and node.args[1:] not in ((), (number(10),)) for node in nodes)
    return is_asked or (is_given and not re.search(r"base[- ]\$?(?:10|ten)\b", text))


def _may_be_numerals(text: str, nodes: Sequence[Node]) -> bool:
    """Whoever asks for 101 + 11 in binary may have written them so, as may one who names two bases."""
    forms = (node.args[0] for node in nodes if node.op == "form")
    bases = [int(form.args[1].text) for form in forms if is_call(form, "digits")]
    numerals = [part.text for node in nodes if node.op == "ask" for part in node.walk() if part.op == "number"]
    if len(bases) > 1 or (
        bases and re.search(r"(?:base|binary).*(?:base[- ]\$?(?:10|ten)\b|decimal|an integer)", text)
    ):
        return True
    is_worked = len(numerals) > 1 or (numerals and "value" in text)
    return bool(bases and is_worked) and "_" not in text and int(max("".join(numerals))) < bases[0]


def _is_fractional(node: Node) -> bool:
    return not free_names(node) and any(part.op == "div" or part.text in ("pi", "sqrt") for part in node.walk())


def _has_signed_digits(nodes: Sequence[Node]) -> bool:
    """Phrases take a number with so many digits for a positive one, and the text allows it to be negative."""
    ranges = [node.args for node in nodes if is_call(node, "between") and re.fullmatch("10*", node.args[0].text)]
    is_unsigned = any(re.fullmatch("9+", high.text) for _, high in ranges)
    is_unsigned |= any(is_call(node, "digits", "digitsum") and bool(free_names(node.args[0])) for node in nodes)
    compared = [node for node in nodes if node.op in ORDERINGS and free_names(node)]
    pairs = [node.args if "<" in node.op else node.args[::-1] for node in compared]
    return is_unsigned and any(high == ZERO or "neg" in (low.op, high.op) or is_call(low, "abs") for low, high in pairs)


def _redefines(node: Node) -> bool:
    """As |x| = x^2 + 1 and a^b = a + b do: a known function of bare letters, and then a formula in them."""
    left = node.args[0] if node.op == "=" and len({*node.args}) > 1 else ZERO
    is_known = any(part.op in ("call", "pow") and not is_term(part) for part in left.walk())
    is_bare = all(is_variable(part) for part in left.walk() if not part.args) and not is_term(left)
    return is_known and is_bare and frozenset() < free_names(node.args[1]) <= free_names(left)


def _has_letter_in_numeral(text: str, nodes: Sequence[Node]) -> bool:
    is_digit = any(node.op == "in" and node.args[1] == call("between", ZERO, number(9)) for node in nodes)
    numeral = r"\d[A-Za-z]\b|\b[A-Za-z]\d|\$[^$ ]*[A-Za-z]{2}" if is_digit else r"\d[A-Z]|[A-Z]\d"
    return bool(re.search("digit|divisible|multiple", text) and re.search(numeral, text))


def doubts_about_equations(text: str, items: Sequence[Node]) -> Iterator[str]:
    """`items` are the trees as the text wrote them."""
    text, nodes = respelled(text), [node for item in items for node in item.walk()]
    yield from found_in(text, _IN_EQUATIONS)
    if re.search(r"°|\^\s*\{?\s*\\circ", text) and any(name("pi") in outside_waves(item) for item in items):
        yield "Degrees are understood only inside sin, cos and tan. Leave the sign out."
    later = (factor for node in nodes if node.op == "mul" for factor in node.args[1:] if is_call(factor, "abs"))
    if text.count("|") + text.count("vert") > 2 and any(_opens_with_minus(factor.args[0]) for factor in later):
        yield "It is not clear which bars belong together: write abs(...)."
    for node in nodes:
        if node.op == "pow" and node.args[1] == ZERO and node.args[0].args and free_names(node):
            yield f"Books differ on whether {show(node)} is defined where its base is zero. Write 1."
    letters = {node.text for node in nodes if is_variable(node)}
    for twin, letter in _LOOKALIKES.items():
        if {twin, letter} <= letters:
            yield f"{twin} and {letter} may be meant as one letter. Write them alike, or use another."
    if "O" in letters:
        yield "The letter O may be meant as zero. Write 0, or use another letter."


def _opens_with_minus(node: Node) -> bool:
    """Then the bar before it could as well close an inner pair, as in |x|x - 2| - 1|."""
    return node.op == "neg" or (node.op in ("add", "mul", "div") and _opens_with_minus(node.args[0]))
