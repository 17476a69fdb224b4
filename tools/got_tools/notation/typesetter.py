"""Formulas for people: readable Unicode text, or LaTeX."""

import re
from typing import Literal

from got_tools.errors import CalculatorError
from got_tools.notation.functions import TABLE, Form
from got_tools.notation.levels import Level
from got_tools.notation.numbers import literal
from got_tools.notation.parser import parse_all
from got_tools.notation.printer import Printer
from got_tools.notation.scanner import SUBSCRIPTS, SUPERSCRIPTS
from got_tools.notation.tree import Node, call, is_call, name
from got_tools.notation.vocabulary import GREEK

# Each symbol as text and as LaTeX.
_SYMBOLS = {
    "!=": ("≠", r"\ne"),
    "<=": ("≤", r"\le"),
    ">=": ("≥", r"\ge"),
    "in": ("∈", r"\in"),
    "...": ("…", r"\dots"),
    "degrees": ("°", r"^\circ"),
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
_PLACE = re.compile(r"([#@%])([1-9*])")
_SUBSCRIPTED = re.compile(r"(?<![A-Za-z\\])([A-Za-z]+)_([0-9]+)(?![0-9.(])")
_DECIMAL = re.compile(r"(?<![0-9.])[0-9]+\.[0-9]+")
# These are typeset as the operator that they resemble.
_POWERS = ("power", "tuples")


def typeset(formula: str | Node, style: Literal["text", "latex"]) -> str | None:
    """The formula as people write it, or None if it is not in the notation or is nested too deep to lay out."""
    printer, separator = (_Latex(), r";\quad ") if style == "latex" else (_Text(), "; ")
    try:
        return separator.join(map(printer.write, _with_subscripts(formula) if isinstance(formula, str) else [formula]))
    except (CalculatorError, RecursionError):
        return None


def _with_subscripts(formula: str) -> list[Node]:
    """What was written x_1 or 0.25 stays so, though it is parsed as x(1) or 25/100."""
    statements = parse_all(formula)
    found = [match for match in _SUBSCRIPTED.finditer(formula) if match[1] not in TABLE]
    names = {call(match[1], literal(match[2])): name(match[0]) for match in found}
    names |= {literal(digits): Node("number", text=digits) for digits in _DECIMAL.findall(formula)}
    return [node.replace(names) if names else node for node in statements]


def _form(node: Node) -> Form | None:
    return TABLE[node.text].form(len(node.args)) if node.op == "call" and node.text in TABLE else None


def _rows(node: Node) -> list[tuple[Node, ...]]:
    """The entries of a matrix that is written out."""
    is_written_out = node.text == "matrix" and all(row.op == "tuple" for row in node.args)
    return [row.args for row in node.args] if is_written_out else []


def _is_double_inequality(first: Node, second: Node) -> bool:
    return first.op in ("<", "<=") and second.op in ("<", "<=") and first.args[1] == second.args[0]


def _numeral(digits: Node, base: Node) -> str:
    """Empty unless all is written out."""
    is_plain = digits.op == "tuple" and all(
        part.op == "number" and part.text.isdigit() for part in (*digits.args, base)
    )
    if not is_plain or len(base.text) > 2 or any(len(digit.text) > 2 or int(digit.text) > 15 for digit in digits.args):
        return ""
    return "".join(f"{int(digit.text):X}" for digit in digits.args)


class _ForPeople(Printer):
    """Typesets a built-in by its template in the function table."""

    def template(self, node: Node) -> str:
        raise NotImplementedError

    def write(self, node: Node, at_least: int = Level.STATEMENT) -> str:
        top = node.args[0].args if node.op == "div" and node.args[1].text == "180" else ()
        if len(top) == 2 and node.args[0].op == "mul" and top[0].op == "number" and top[1] == name("pi"):
            return top[0].text + self.symbol("degrees")
        if node.op == "and" and len(node.args) == 2 and _is_double_inequality(*node.args):
            return f"{self.write(node.args[0])} {self.symbol(node.args[1].op)} {self.write(node.args[1].args[1])}"
        if is_call(node, "fromdigits") and (digits := _numeral(*node.args)):
            return self.name(f"{digits}_{node.args[1].text}")
        return super().write(node, at_least)

    def level(self, node: Node) -> int:
        form = _form(node)
        if form and node.text in _POWERS:
            return Level.POWER
        return form.level if form and self.template(node) else super().level(node)

    def call(self, node: Node) -> str:
        if node.text in _POWERS:
            return self.power(*node.args)
        template = self.template(node)
        if not template:
            return self.plain_call(node)
        if template.startswith("@1 ") and template.endswith(" @2"):
            return template[2:-2].join(self.write(arg, Level.POWER) for arg in node.args)
        return _PLACE.sub(lambda place: self._argument(node, place[1], place[2]), template)

    def plain_call(self, node: Node) -> str:
        raise NotImplementedError

    def _argument(self, node: Node, mark: str, place: str) -> str:
        if place == "*":
            return self.listed(node.args)
        at_least = {"#": Level.OR, "%": Level.PRODUCT, "@": Level.ATOM}[mark]
        return self.write(node.args[int(place) - 1], at_least)


class _Text(_ForPeople):
    def symbol(self, text: str) -> str:
        return _SYMBOLS[text][0] if text in _SYMBOLS else text

    def name(self, text: str) -> str:
        letter, mark, index = text.partition("_")
        lowered = "".join(SUBSCRIPTS[char] for char in index) if set(index) <= set(SUBSCRIPTS) else mark + index
        return self.symbol(letter) + lowered

    def template(self, node: Node) -> str:
        first = node.args[0]
        if node.text in ("sqrt", "csqrt") or (node.text == "root" and node.args[1].text == "3"):
            return ("∛" if node.text == "root" else "√") + ("#1" if first.op in ("number", "name") else "(#1)")
        if node.text == "log" and node.args[-1].op == "number" and node.args[-1].text.isdigit() and node.args[1:]:
            return f"log{''.join(SUBSCRIPTS[digit] for digit in node.args[1].text)}(#1)"
        form = _form(node)
        return form.text if form else ""

    def plain_call(self, node: Node) -> str:
        if rows := _rows(node):
            return "[" + "; ".join(map(self.listed, rows)) + "]"
        if node.text == "cases":
            return self.braces("; ".join(map(self.write, node.args)))
        return f"{self.name(node.text)}({self.listed(node.args)})"

    def level(self, node: Node) -> int:
        return Level.POWER if is_call(node, "sqrt", "csqrt", "root") else super().level(node)

    def product(self, nodes: tuple[Node, ...]) -> str:
        factors = self.factors(nodes)
        text = factors[0]
        for before, node, factor in zip(nodes, nodes[1:], factors[1:], strict=False):
            is_numeric = factor.startswith("(") and all(part.op != "name" for part in node.walk())
            coefficient = before.op == "number" and not re.match(r"[0-9]|[a-zA-Z]{2}|C\(|…", factor) and not is_numeric
            brackets = text.endswith(")") and before.op == node.op == "add"
            text += factor if coefficient or brackets else "·" + factor
        return text

    def quotient(self, top: Node, bottom: Node) -> str:
        return f"{self.write(top, Level.POWER if top.op == 'div' else Level.PRODUCT)}/{self.write(bottom, Level.POWER)}"

    def power(self, base: Node, exponent: Node) -> str:
        raised = self.write(exponent)
        if re.fullmatch(r"-?[0-9]+|n", raised):
            return self.write(base, Level.ATOM) + "".join(SUPERSCRIPTS[char] for char in raised)
        bracketed = raised if self.level(exponent) == Level.ATOM else self.brackets(raised)
        return f"{self.write(base, Level.ATOM)}^{bracketed}"


class _Latex(_ForPeople):
    def symbol(self, text: str) -> str:
        if text in _SYMBOLS:
            return _SYMBOLS[text][1]
        return rf"\text{{ {text} }}" if text.replace(" ", "").isalpha() else text

    def name(self, text: str) -> str:
        if text in _SYMBOLS:
            return _SYMBOLS[text][1]
        letter, _, index = text.partition("_")
        if index:
            return f"{self.name(letter)}_{{{index}}}"
        return text if len(text) == 1 else rf"\mathrm{{{text}}}"

    def brackets(self, text: str) -> str:
        return rf"\left({text}\right)"

    def braces(self, text: str) -> str:
        return rf"\left\{{{text}\right\}}"

    def level(self, node: Node) -> int:
        return Level.POWER if node.op == "div" else super().level(node)

    def template(self, node: Node) -> str:
        form = _form(node)
        return form.latex if form else ""

    def plain_call(self, node: Node) -> str:
        if rows := _rows(node):
            lines = (" & ".join(map(self.write, row)) for row in rows)
            return r"\begin{pmatrix} " + r" \\ ".join(lines) + r" \end{pmatrix}"
        if node.text == "cases" and all(case.op == "if" for case in node.args):
            lines = (r" & \text{if } ".join(map(self.write, case.args)) for case in node.args)
            return r"\begin{cases} " + r" \\ ".join(lines) + r" \end{cases}"
        if node.text in TABLE:
            return rf"\operatorname{{{node.text}}}" + self.brackets(self.listed(node.args))
        if len(node.args) == 1 and node.text not in "fgh":
            return f"{self.name(node.text)}_{{{self.write(node.args[0])}}}"
        return self.name(node.text) + self.brackets(self.listed(node.args))

    def product(self, nodes: tuple[Node, ...]) -> str:
        first, *rest = self.factors(nodes)
        return first + "".join((r" \cdot " if re.match(r"[0-9]|\\frac", factor) else " ") + factor for factor in rest)

    def quotient(self, top: Node, bottom: Node) -> str:
        return rf"\frac{{{self.write(top)}}}{{{self.write(bottom)}}}"

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.write(base, Level.ATOM)}^{{{self.write(exponent)}}}"
