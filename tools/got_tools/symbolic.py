"""Between plain trees and SymPy. Only workers import this.

SymPy evaluates as it builds, so `x/x` loses its pole: side conditions are taken from the tree.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.printing.str import StrPrinter

from got_tools import exact
from got_tools.errors import LimitError, NotationError
from got_tools.limits import MAX_DIGITS
from got_tools.notation import Node, call, name, show

Expr = Any  # SymPy ships no types.

_CONSTANTS = {"pi": sympy.pi, "oo": sympy.oo, "I": sympy.I, "E": sympy.E}
_RELATIONS = {"=": sympy.Eq, "!=": sympy.Ne, "<": sympy.Lt, "<=": sympy.Le, ">": sympy.Gt, ">=": sympy.Ge}
_CONNECTIVES = {"and": sympy.And, "or": sympy.Or, "not": sympy.Not}
_SAME_IN_SYMPY = "factorial binomial floor log exp sin cos tan cot asin acos atan acot re im conjugate"
_FUNCTIONS = {
    **{word: getattr(sympy, word) for word in _SAME_IN_SYMPY.split()},
    "abs": sympy.Abs,
    "ceil": sympy.ceiling,
    "mod": sympy.Mod,
    "min": sympy.Min,
    "max": sympy.Max,
}
_WORDS = {value: word for table in (_CONSTANTS, _RELATIONS, _CONNECTIVES, _FUNCTIONS) for word, value in table.items()}
_BINDERS = {"sum": sympy.Sum, "product": sympy.Product}


def to_sympy(node: Node, symbols: Mapping[str, Expr] | None = None) -> Expr:
    """`symbols` gives names their symbol or value; other names become plain symbols.

    Calls that are not listed here, `gcd` and `limit` among them, become undefined functions.
    """
    symbols = symbols or {}
    if node.op == "number":
        return sympy.Integer(int(node.text))
    if node.op == "name":
        return symbols[node.text] if node.text in symbols else _CONSTANTS.get(node.text, sympy.Symbol(node.text))
    if node.op == "call" and node.text in _BINDERS and len(node.args) == 4:
        return _bind(node, symbols)
    args = [to_sympy(arg, symbols) for arg in node.args]
    build = _CALLS.get(node.text, sympy.Function(node.text)) if node.op == "call" else _OPERATORS.get(node.op)
    if build is None:
        raise NotationError(f"`{show(node)}` is not a value")
    try:
        return build(*args)
    except (TypeError, ValueError, IndexError, ZeroDivisionError, NotImplementedError, sympy.PolynomialError) as error:
        raise NotationError(f"`{show(node)}` has no value") from error


def _bind(node: Node, symbols: Mapping[str, Expr]) -> Expr:
    body, variable, low, high = node.args
    if variable.op != "name":
        raise NotationError(f"`{show(variable)}` cannot be the index of a {node.text}")
    index = sympy.Symbol(variable.text, integer=True)
    term = to_sympy(body, {**symbols, variable.text: index})
    return _BINDERS[node.text](term, (index, to_sympy(low, symbols), to_sympy(high, symbols)))


class RealRoot(sympy.Function):  # type: ignore[misc]
    """The real root of odd degree. It stays as it is until the radicand's sign is known."""

    @classmethod
    def eval(cls, radicand: Expr, degree: Expr) -> Expr:
        if radicand.is_number:
            known = exact.sign(radicand)
        else:
            known = 1 if radicand.is_nonnegative else -1 if radicand.is_nonpositive else None
        return None if known is None else known * (known * radicand) ** (1 / degree)


def root(radicand: Expr, degree: Expr) -> Expr:
    if not (degree.is_Integer and degree > 0):
        if not radicand.is_positive:
            raise ValueError("the parity of the degree decides what this root means")
        return power(radicand, 1 / degree)
    return RealRoot(radicand, degree) if degree % 2 else radicand ** (1 / degree)


def power(base: Expr, exponent: Expr) -> Expr:
    """A fractional power is the principal one, as in SymPy; only `root` takes real odd roots."""
    if base.is_number and exponent.is_Rational and abs(exponent) > 1:
        height = max((max(abs(part.p), part.q) for part in base.as_coeff_Mul()[:1] if part.is_Rational), default=1)
        if height > 1 and abs(exponent) >= MAX_DIGITS / math.log10(height):
            raise LimitError(f"a power passes the limit of {MAX_DIGITS:,} digits")
    return base**exponent


def _factorial(value: Expr) -> Expr:
    if value.is_Integer and value > 1 and (value > MAX_DIGITS or math.lgamma(value.p + 1) > MAX_DIGITS * math.log(10)):
        raise LimitError(f"a factorial passes the limit of {MAX_DIGITS:,} digits")
    return sympy.factorial(value)


_OPERATORS: dict[str, Callable[..., Expr]] = {
    **_RELATIONS,
    **_CONNECTIVES,
    "add": sympy.Add,
    "mul": sympy.Mul,
    "neg": lambda value: -value,
    "div": lambda top, bottom: top / bottom,
    "pow": power,
    "tuple": sympy.Tuple,
    "if": sympy.Tuple,
}
_CALLS: dict[str, Callable[..., Expr]] = {
    **_FUNCTIONS,
    "factorial": _factorial,
    "floor": lambda value: exact.floor(value) if value.is_number else sympy.floor(value),
    "ceil": lambda value: -exact.floor(-value) if value.is_number else sympy.ceiling(value),
    "sqrt": lambda value: sympy.sqrt(value),
    "root": root,
    "cases": sympy.Piecewise,
    "CRootOf": lambda polynomial, index: sympy.CRootOf(polynomial, index),
}


def from_sympy(expr: Expr) -> Node:
    """The tree of an exact expression, laid out as a person would write it."""
    if expr.is_Symbol:
        return name(expr.name)
    if expr.is_Integer and expr >= 0:
        return Node("number", text=str(expr.p))
    if expr.is_Atom and expr in _WORDS:
        return name(_WORDS[expr])
    if expr is sympy.true:
        return Node("=", (from_sympy(sympy.S.Zero),) * 2)
    if expr is -sympy.oo:
        return Node("neg", (name("oo"),))
    if expr.is_Add:
        return Node("add", tuple(map(from_sympy, expr.as_ordered_terms())))
    if expr.is_Rational or expr.is_Mul or _is_reciprocal(expr):
        return _from_product(expr)
    if expr.is_Pow:
        return _from_power(*expr.args)
    return _from_function(expr)


def _is_reciprocal(expr: Expr) -> bool:
    return bool(expr.is_Pow and expr.exp.is_Rational and expr.exp < 0)


def _from_product(expr: Expr) -> Node:
    coefficient, rest = expr.as_coeff_Mul(rational=True)
    factors = [] if rest == 1 else rest.as_ordered_factors()
    top = [sympy.Integer(abs(coefficient.p)), *(factor for factor in factors if not _is_reciprocal(factor))]
    above = [from_sympy(factor) for factor in top if factor != 1] or [from_sympy(sympy.S.One)]
    below = [from_sympy(sympy.Integer(coefficient.q))] if coefficient.q > 1 else []
    below += [_from_power(factor.base, -factor.exp) for factor in factors if _is_reciprocal(factor)]
    node = Node("div", (_times(above), _times(below))) if below else _times(above)
    return Node("neg", (node,)) if coefficient < 0 else node


def _times(factors: list[Node]) -> Node:
    return factors[0] if len(factors) == 1 else Node("mul", tuple(factors))


def _from_power(base: Expr, exponent: Expr) -> Node:
    if exponent == 1:
        return from_sympy(base)
    if exponent == sympy.S.Half:
        return call("sqrt", from_sympy(base))
    if exponent.is_Rational and exponent.p == 1 and base.is_positive:
        return call("root", from_sympy(base), from_sympy(1 / exponent))
    return Node("pow", (from_sympy(base), from_sympy(exponent)))


def _from_function(expr: Expr) -> Node:
    if isinstance(expr, sympy.CRootOf):
        return call("CRootOf", from_sympy(expr.expr), from_sympy(sympy.Integer(expr.index)))
    if isinstance(expr, sympy.Piecewise):
        return call("cases", *(Node("if", (from_sympy(value), from_sympy(test))) for value, test in expr.args))
    if isinstance(expr, sympy.Sum | sympy.Product):
        node = from_sympy(expr.function)
        for limits in expr.limits:
            node = call("sum" if isinstance(expr, sympy.Sum) else "product", node, *map(from_sympy, limits))
        return node
    args = tuple(map(from_sympy, expr.args))
    if isinstance(expr, sympy.Tuple):
        return Node("tuple", args)
    if isinstance(expr, RealRoot):
        return call("root", *args)
    if isinstance(expr, AppliedUndef):
        return call(expr.func.__name__, *args)
    word = _WORDS.get(expr.func)
    if word is None:
        raise NotationError(f"{expr} cannot be written in the notation")
    return call(word, *args) if word in _FUNCTIONS else Node(word, args)


def formal(expr: Expr) -> str:
    return show(from_sympy(expr))


class _AnswerPrinter(StrPrinter):  # type: ignore[misc]
    def _print_Symbol(self, symbol: Expr) -> str:
        reserved = symbol.name in sympy.__all__ or not symbol.name.isidentifier() or symbol.name == "lambda"
        return f"Symbol('{symbol.name}')" if reserved else str(symbol.name)

    def _print_RealRoot(self, value: Expr) -> str:
        return f"real_root({self._print(value.args[0])}, {value.args[1]})"


def answer_text(expr: Expr) -> str:
    """The result's syntax: what SymPy would read back as the same value."""
    return str(_AnswerPrinter().doprint(expr))
