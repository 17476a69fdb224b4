"""Formulas for people: readable Unicode text, or LaTeX."""

import re
from typing import Literal

from got_tools.errors import CalculatorError
from got_tools.notation.parser import parse_all
from got_tools.notation.printer import Level, Printer
from got_tools.notation.scanner import SUPERSCRIPTS
from got_tools.notation.tree import Node
from got_tools.notation.vocabulary import FUNCTIONS, GREEK, PREFIX_FUNCTIONS

# Each symbol as text and as LaTeX.
_SYMBOLS = {
    "!=": ("≠", r"\ne"),
    "<=": ("≤", r"\le"),
    ">=": ("≥", r"\ge"),
    "in": ("∈", r"\in"),
    "...": ("…", r"\dots"),
    "oo": ("∞", r"\infty"),
    "I": ("i", "i"),
    "E": ("e", "e"),
    "integers": ("ℤ", r"\mathbb{Z}"),
    "naturals": ("ℕ", r"\mathbb{N}"),
    "rationals": ("ℚ", r"\mathbb{Q}"),
    "reals": ("ℝ", r"\mathbb{R}"),
    "complexes": ("ℂ", r"\mathbb{C}"),
    **{word: (letter, "\\" + word) for word, letter in GREEK.items()},
}
_FENCES = {
    "abs": (("|", "|"), (r"\left|", r"\right|")),
    "floor": (("⌊", "⌋"), (r"\left\lfloor ", r"\right\rfloor")),
    "ceil": (("⌈", "⌉"), (r"\left\lceil ", r"\right\rceil")),
}
_LATEX_FUNCTIONS = {
    **{word: "\\" + word for word in ("sin", "cos", "tan", "cot", "exp", "gcd", "min", "max")},
    "asin": r"\arcsin",
    "acos": r"\arccos",
    "atan": r"\arctan",
    "log": r"\ln",
}


def typeset(formula: str, style: Literal["text", "latex"]) -> str | None:
    """The formula as people write it, or None if it is not in the notation."""
    try:
        statements = parse_all(formula)
    except CalculatorError:
        return None
    if style == "latex":
        return r";\quad ".join(map(_Latex().write, statements))
    return "; ".join(map(_Text().write, statements))


class _Text(Printer):
    def symbol(self, text: str) -> str:
        return _SYMBOLS[text][0] if text in _SYMBOLS else text

    def name(self, text: str) -> str:
        return self.symbol(text)

    def call(self, node: Node) -> str:
        first = node.args[0]
        if node.text in _FENCES:
            return self.write(first).join(_FENCES[node.text][0])
        if node.text == "factorial":
            return self.write(first, Level.ATOM) + "!"
        if node.text == "sqrt" or (node.text == "root" and node.args[1].text == "3"):
            radicand = self.write(first) if first.op in ("number", "name") else self.brackets(self.write(first))
            return ("√" if node.text == "sqrt" else "∛") + radicand
        return f"{self.name(node.text)}({self.listed(node.args)})"

    def level(self, node: Node) -> int:
        return Level.POWER if node.text in ("sqrt", "root", "factorial") else super().level(node)

    def product(self, nodes: tuple[Node, ...]) -> str:
        factors = self.factors(nodes)
        text = factors[0]
        for before, node, factor in zip(nodes, nodes[1:], factors[1:], strict=False):
            coefficient = before.op == "number" and not re.match(r"[0-9]|[a-zA-Z]{2}", factor)
            brackets = text.endswith(")") and before.op == node.op == "add"
            text += factor if coefficient or brackets else "·" + factor
        return text

    def power(self, base: Node, exponent: Node) -> str:
        raised = self.write(exponent)
        if re.fullmatch(r"-?[0-9]+|n", raised):
            return self.write(base, Level.ATOM) + "".join(SUPERSCRIPTS[char] for char in raised)
        bracketed = raised if self.level(exponent) == Level.ATOM else self.brackets(raised)
        return f"{self.write(base, Level.ATOM)}^{bracketed}"


class _Latex(Printer):
    def symbol(self, text: str) -> str:
        if text in _SYMBOLS:
            return _SYMBOLS[text][1]
        return rf"\text{{ {text} }}" if text.isalpha() else text

    def name(self, text: str) -> str:
        if text in _SYMBOLS:
            return _SYMBOLS[text][1]
        return text if len(text) == 1 else rf"\mathrm{{{text}}}"

    def brackets(self, text: str) -> str:
        return rf"\left({text}\right)"

    def braces(self, text: str) -> str:
        return rf"\left\{{{text}\right\}}"

    def level(self, node: Node) -> int:
        if node.op == "call" and node.text in ("sum", "product", "limit"):
            return Level.PRODUCT
        return Level.POWER if node.op == "div" or node.text in ("factorial", *PREFIX_FUNCTIONS) else super().level(node)

    def call(self, node: Node) -> str:
        function, first = node.text, node.args[0]
        if function in _FENCES:
            return self.write(first).join(_FENCES[function][1])
        match function, [self.write(arg) for arg in node.args[1:]]:
            case "factorial", []:
                return self.write(first, Level.ATOM) + "!"
            case "sqrt", []:
                return rf"\sqrt{{{self.write(first)}}}"
            case "root", [degree]:
                return rf"\sqrt[{degree}]{{{self.write(first)}}}"
            case "binomial", [chosen]:
                return rf"\binom{{{self.write(first)}}}{{{chosen}}}"
            case "log", [base]:
                return rf"\log_{{{base}}}{self.brackets(self.write(first))}"
            case "sum" | "product", [index, low, high]:
                return rf"\{function[:4]}_{{{index}={low}}}^{{{high}}} {self.write(first, Level.PRODUCT)}"
            case "limit", [index]:
                return rf"\lim_{{{index} \to \infty}} {self.write(first, Level.PRODUCT)}"
            case _, [] if function not in FUNCTIONS and function not in "fgh":
                return f"{self.name(function)}_{{{self.write(first)}}}"
            case _, rest:
                return self._function_name(function) + self.brackets(", ".join([self.write(first), *rest]))

    def _function_name(self, function: str) -> str:
        if function in FUNCTIONS:
            return _LATEX_FUNCTIONS.get(function, rf"\operatorname{{{function}}}")
        return self.name(function)

    def product(self, nodes: tuple[Node, ...]) -> str:
        first, *rest = self.factors(nodes)
        return first + "".join((r" \cdot " if re.match(r"[0-9]|\\frac", factor) else " ") + factor for factor in rest)

    def quotient(self, top: Node, bottom: Node) -> str:
        return rf"\frac{{{self.write(top)}}}{{{self.write(bottom)}}}"

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.write(base, Level.ATOM)}^{{{self.write(exponent)}}}"
