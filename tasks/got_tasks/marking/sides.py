"""The side of a relation as a tree, under each convention that its writer may have had in mind."""

import re
from contextlib import suppress
from functools import lru_cache

from got_tasks.marking.latex import TEXT, with_fractions, without_thousands
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, is_call, is_term, name, number, parse, show

_ARITHMETIC = frozenset({"number", "name", "add", "mul", "neg", "div", "pow", "call"})
_TRIGONOMETRIC = ("sin", "cos", "tan", "cot")
# What the notation would misread: vectors, numerals and digits in a row, derivatives, sets, and sin x (y + 1).
_FOREIGN = re.compile(
    r"\\(?:mathbf|vec|overline|bar|boldsymbol|lim)|\d_|(?<![\\a-z])[a-z]{1,2}\d|(?<![\w.,])0\d|\d\.\d+\."
    r"|\{d\w?\}\{d\w|\\[{}]"
    r"|\\(?:sin|cos|tan|cot)(?!\^(?:\d|\{-?\d\}) ?\() ?[^ ()]+ ?\(|\\log_(?:\{[^{}]*\}|\w) ?\([^()]*\) ?\("
    r"|(?<![\\a-z])[A-Za-z]\^\{-1\} ?\(|\b[EP] ?\["
)
_UNIT = re.compile(rf"(?<=[\d}})%]) ?{TEXT}(?:\^\{{?[23]\}}?)?(?: ?/ ?{TEXT})?")
_NO_UNIT = re.compile(
    r"\b(?:of|mod|remainder|r|times|million|billion|thousand|hundred|dozen|choose|or|and|[ap]\.?m)\b", re.I
)
_SEGMENT = re.compile(r"(?:\\(angle|triangle) ?)?(?<![\\A-Za-z'])([A-Z]{2,4})(?![A-Za-z_])")
_CHOICE = re.compile(r"(?<![A-Za-z])C\((\d+), ?(\d+)\)")
_APPLIED = re.compile(r"(?<![A-Za-z])([A-Za-z])\((?:[a-z]|-?\d+|[^(),]+,[^()]+)\)")


def functions_in(text: str) -> frozenset[str]:
    """The letters that are functions in a text. Any other letter before a bracket is a factor."""
    named = {match[1] for match in _APPLIED.finditer(text) if not re.fullmatch(r"[a-eh-z]\(-?\d+\)", match[0])}
    return frozenset({"f", "g", "P", "phi", "sigma", "tau", *named})


def units_of(side: str) -> frozenset[str]:
    return frozenset(match[1].strip().removesuffix("s") for match in _UNIT.finditer(side))


@lru_cache(maxsize=4096)
def meanings(side: str, functions: frozenset[str]) -> tuple[Node, ...]:
    """The likeliest first. Empty if the side is no arithmetic that can be read for certain."""
    if _FOREIGN.search(with_fractions(side)) or any(_NO_UNIT.search(match[1]) for match in re.finditer(TEXT, side)):
        return ()
    text = re.sub(r"\\?[$€£]|\\cancel", "", _UNIT.sub(" ", side))
    text = re.sub(r"(?<=_\{)[A-Za-z]{3,}(?=\})", r"\\text{\g<0>}", text)
    text = re.sub(r"\\(sin|cos|tan)\^\{-1\}", r"\\arc\1", text)
    text = re.sub(r"\\(?:text|operatorname|mathrm) ?\{(gcd|lcm)\}", lambda found: found[1].lower(), text, flags=re.I)
    text = re.sub(TEXT, lambda found: f" Symbol('{_as_letters(found[1])}') ", text)
    text = _CHOICE.sub(r"binomial(\1, \2)", _SEGMENT.sub(r" Symbol('\1\2') ", text))
    spellings = [with_fractions(without_thousands(text)), re.sub(r"(?<=\d) ?(?=\\[dt]?frac)", "*", text), text]
    spellings = [re.sub(r"([\d.]+) ?%", per, s) for s in spellings for per in (r"(\1/100)", r"\1")]
    spellings += [spelling.replace("°", "") for spelling in spellings]
    spellings = [re.sub(r"\\pm(?![a-z])|±", sign, s) for s in spellings for sign in "+-"]
    spellings = [re.sub(r"\\?log(?! ?_)", log, s) for s in spellings for log in (r"\\lg ", r"\\ln ", r"\\log_2 ")]
    trees = [tree for spelling in dict.fromkeys(spellings) if (tree := _tree(spelling, functions))]
    trees += [tree.replace({name("i"): name("I"), name("e"): name("E")}) for tree in trees]
    trees += [_in_degrees(tree) for tree in trees if "°" not in side]
    return tuple(dict.fromkeys(trees))


def _as_letters(label: str) -> str:
    """A name that the notation takes. Labels that differ by a digit stay apart."""
    return re.sub("[^A-Za-z]", "", label.translate(str.maketrans("0123456789", "QRSTUVWXYZ")))


def _tree(text: str, functions: frozenset[str]) -> Node | None:
    with suppress(CalculatorError):
        tree = parse(text, functions)
        if all(map(_is_arithmetic, tree.walk())):
            return tree.replace({name("I"): name("I "), name("E"): name("E ")})
    return None


def _is_arithmetic(node: Node) -> bool:
    if is_call(node, "sum", "product"):  # An index may count degrees.
        return not any(is_term(part) or is_call(part, *_TRIGONOMETRIC) for part in node.walk())
    if node.op == "pow" and node.args[1].op == "div":  # Of a negative number, it may be the real root or the principal.
        return all(part.op != "neg" for part in node.args[0].walk())
    return node.op in _ARITHMETIC and node.text != "oo"


def _in_degrees(node: Node) -> Node:
    args = tuple(map(_in_degrees, node.args))
    if is_call(node, *_TRIGONOMETRIC) and all(part.op != "name" for part in args[0].walk()):
        return call(node.text, Node("div", (Node("mul", (args[0], name("pi"))), number(180))))
    if is_call(node, "asin", "acos", "atan"):
        return Node("div", (Node("mul", (node, number(180))), name("pi")))
    return node._replace(args=args)


def with_terms_named(node: Node) -> Node:
    """Each value of a function that is not known, such as f(x) or a_1, becomes a letter of its own."""
    return name(show(node)) if is_term(node) else node._replace(args=tuple(map(with_terms_named, node.args)))
