"""From a tree to a value, proving on the way that every operation in it is defined."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import sympy

from got_tasks.recurrence.proving import integers
from got_tasks.recurrence.proving.normal import expanded
from got_tasks.recurrence.proving.pieces import Split, stuck
from got_tasks.recurrence.proving.shapes import is_index, is_real, is_whole
from got_tasks.recurrence.proving.signs import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    OF_RELATION,
    POSITIVE,
    ZERO,
    Signs,
    has_sign,
)
from got_tasks.recurrence.proving.totals import total
from got_tools import exact
from got_tools.errors import Refuted, Undecided
from got_tools.notation import FUNCTIONS, Node, is_total, show
from got_tools.symbolic import Expr, RealRoot, power, to_sympy

Scope = Mapping[str, Expr]
_WORDS = {NONZERO: "nonzero", POSITIVE: "positive", NONNEGATIVE: "at least 0"}


class Met(NamedTuple):
    """A term that a value was made from. A buried one bounds those inside a sum, which cannot be told apart."""

    sequence: str
    position: Expr
    is_buried: bool = False


class Evaluator:
    """Subclasses say what the terms of sequences and the constants are."""

    trusts_definedness = False  # Whether `require` takes conditions for granted, where this class proves them.

    def __init__(self) -> None:
        self.met: list[Met] = []
        self.depth = 0  # How many sums enclose what is being evaluated.

    def term(self, sequence: str, args: list[Expr]) -> Expr:
        raise Undecided(f"`{sequence}` has no formula")

    def constant(self, text: str) -> Expr:
        raise Undecided(f"`{text}` has no value")

    def has_sign(self, value: Expr, wanted: Signs) -> bool:
        return has_sign(value, wanted)

    def require(self, value: Expr, wanted: Signs, node: Node) -> None:
        if not self.has_sign(value, wanted):
            if value.is_number and has_sign(value, ANY - wanted):
                raise Refuted(f"`{show(node)}` must be {_WORDS[wanted]}, and is not")
            raise stuck(f"`{show(node)}` is not shown to be always {_WORDS[wanted]}", value, may_settle=False)

    def value(self, node: Node, scope: Scope) -> Expr:
        if node.op == "name" and node.text in scope:
            return scope[node.text]
        if node.op == "number" or node.text == "CRootOf" or (node.op == "name" and node.text in ("pi", "E", "I")):
            return to_sympy(node)
        if node.op == "name":
            return self.constant(node.text)
        if node.op == "call" and node.text == "cases":
            return self._first_case(node, scope)
        if is_total(node):
            return total(self, node, scope)
        args = [self.value(arg, scope) for arg in node.args]
        if node.op == "call" and node.text not in FUNCTIONS:
            return self.term(node.text, [sympy.expand(arg) if arg.is_polynomial() else arg for arg in args])
        operation = _OPERATIONS.get(node.text if node.op == "call" else node.op)
        if operation is None:
            raise Undecided(f"nothing can be proved for every n about `{show(node)}`")
        return operation(self, node, *args)

    def _first_case(self, node: Node, scope: Scope) -> Expr:
        for case in node.args:
            if case.op != "if" or self.holds(case.args[1], scope):
                return self.value(case.args[0] if case.op == "if" else case, scope)
        raise Refuted(f"at some n, no case of `{show(node)}` applies")

    def holds(self, node: Node, scope: Scope, *, may_change: bool = True) -> bool:
        """Whether a statement is true throughout or false throughout. It raises if neither can be shown."""
        if node.op in ("and", "or"):
            is_and = node.op == "and"
            parts = (self.holds(arg, scope, may_change=may_change or not is_and) for arg in node.args)
            return all(parts) if is_and else any(parts)
        if node.op == "not":
            return not self.holds(node.args[0], scope, may_change=may_change)
        if node.op == "in":
            return self._belongs(node, self.value(node.args[0], scope))
        if node.op not in OF_RELATION:
            raise Undecided(f"nothing can be proved for every n about `{show(node)}`")
        gap, wanted = self.value(node.args[0], scope) - self.value(node.args[1], scope), OF_RELATION[node.op]
        return self.decide(gap, wanted, f"`{show(node)}` is not shown for every n", may_change=may_change)

    def decide(self, value: Expr, wanted: Signs, doubt: str, *, may_change: bool = True) -> bool:
        if self.has_sign(value, wanted):
            return True
        if self.has_sign(value, ANY - wanted):
            return False
        raise stuck(doubt, value, may_settle=may_change)

    def _belongs(self, node: Node, value: Expr) -> bool:
        among = node.args[1].text
        if among == "complexes" or (among == "reals" and is_real(value)):
            return True
        if among in ("integers", "rationals") and integers.is_always_whole(value):
            return True
        if among == "rationals" and all(map(integers.is_always_whole, sympy.together(value).as_numer_denom())):
            return True
        if among == "integers" and value.is_number:
            return self.decide(value - self.floor(value), ZERO, f"`{show(node)}` is not decided")
        raise stuck(f"`{show(node)}` is not shown for every n", value, may_settle=False)

    def floor(self, value: Expr) -> Expr:
        if is_whole(value):
            return value
        parts = sympy.Add.make_args(expanded(value))
        whole, rest = (sympy.Add(*(part for part in parts if is_whole(part) == side)) for side in (True, False))
        if rest.is_number:
            return whole + exact.floor(rest)
        indices = sorted(rest.free_symbols, key=str)
        if not is_real(rest):
            raise Undecided("only a real number has a floor")
        if all(map(is_index, indices)) and rest.is_polynomial(*indices):
            coefficients = sympy.Poly(rest - rest.subs(indices[0], 0), *indices).coeffs()
            if all(coefficient.is_Rational for coefficient in coefficients):
                raise Split("a floor has too long a period", indices[0], math.lcm(*(c.q for c in coefficients)))
        return whole + sympy.floor(rest, evaluate=False)

    def require_whole(self, value: Expr, node: Node) -> None:
        if not is_whole(value) and self.floor(value) - expanded(value) != 0:
            raise Undecided(f"`{show(node)}` is not shown to be always an integer")

    def _divide(self, node: Node, top: Expr, bottom: Expr) -> Expr:
        self.require(bottom, NONZERO, node.args[-1])
        return top / bottom

    def _power(self, node: Node, base: Expr, exponent: Expr) -> Expr:
        if is_whole(exponent):
            if not has_sign(exponent, NONNEGATIVE):
                self.require(base, NONZERO, node.args[0])
        elif base.is_number and has_sign(base, NEGATIVE):
            self.require_whole(exponent, node.args[1])
        elif self._may_be_odd_root(base, exponent):
            root = RealRoot(base, exponent.q) ** abs(exponent.p)
            return root if exponent > 0 else self._divide(node, sympy.S.One, root)
        elif is_real(exponent):
            self.require(base, NONNEGATIVE if has_sign(exponent, POSITIVE) else POSITIVE, node.args[0])
        else:
            raise Undecided(f"the exponent of `{show(node)}` may not be real")
        if base.is_number and exponent.free_symbols and has_sign(base, NEGATIVE):
            for parity in (0, 1):
                if is_whole(sympy.expand((exponent - parity) / 2)):
                    return (-1) ** parity * (-base) ** exponent
        return power(base, exponent)

    def _may_be_odd_root(self, base: Expr, exponent: Expr) -> bool:
        """A negative number has real odd roots, so their being defined says nothing of its sign."""
        if not self.trusts_definedness or has_sign(base, NONNEGATIVE):
            return False
        if not (exponent.is_Rational and is_real(base)):
            raise Undecided("a power may be an odd root of a negative number")
        return bool(exponent.q % 2)

    def _root(self, node: Node, radicand: Expr, degree: Expr = 2) -> Expr:
        degree = sympy.S.One * degree
        if not (degree.is_Integer and degree % 2):
            self.require(degree, POSITIVE, node.args[-1])
            if self._may_be_odd_root(radicand, 1 / degree):
                raise Undecided(f"`{show(node)}` may not be a real root")
            self.require(radicand, NONNEGATIVE, node.args[0])
        elif degree < 0 or not is_real(radicand):
            raise Undecided(f"`{show(node)}` may not be a real root")
        elif not has_sign(radicand, NONNEGATIVE):
            return RealRoot(radicand, degree)
        return radicand ** (1 / degree)

    def _logarithm(self, node: Node, value: Expr, base: Expr = sympy.E) -> Expr:
        if self.trusts_definedness and not (is_real(value) and is_real(base)):
            raise Undecided(f"`{show(node)}` may be a complex logarithm")
        self.require(value, POSITIVE, node.args[0])
        self.require(base, POSITIVE, node.args[-1])
        return self._divide(node, sympy.log(value), sympy.log(base))

    def _absolute(self, node: Node, value: Expr) -> Expr:
        if not is_real(value):
            raise Undecided(f"`{show(node.args[0])}` may not be real")
        if has_sign(value, NONNEGATIVE):
            return value
        if has_sign(value, NONPOSITIVE):
            return -value
        if value.atoms(sympy.Symbol) and all(map(is_index, value.free_symbols)) and not value.atoms(sympy.Function):
            raise stuck(f"the sign of `{show(node.args[0])}` is not known", value, may_settle=True)
        return sympy.Abs(value, evaluate=False)

    def _extreme(self, node: Node, *values: Expr) -> Expr:
        best, wanted = values[0], NONNEGATIVE if node.text == "max" else NONPOSITIVE
        for value in values[1:]:
            best = best if self.decide(best - value, wanted, f"`{show(node)}` is not decided") else value
        return best

    def _factorial(self, node: Node, value: Expr) -> Expr:
        self.require_whole(value, node.args[0])
        self.require(value, NONNEGATIVE, node.args[0])
        return integers.factorial(sympy.expand(value))

    def _binomial(self, node: Node, top: Expr, bottom: Expr) -> Expr:
        if bottom.is_Integer and 0 <= bottom <= 50:
            return sympy.Mul(*(top - j for j in range(bottom))) / sympy.factorial(bottom)
        whole, doubt = self._factorial(node, top), f"`{show(node)}` is not decided"
        self.require_whole(bottom, node.args[1])
        if not all(self.decide(part, NONNEGATIVE, doubt) for part in (bottom, top - bottom)):
            return sympy.S.Zero
        return whole / (self._factorial(node, bottom) * self._factorial(node, top - bottom))

    def _wave(self, node: Node, angle: Expr) -> Expr:
        parts = sympy.Add.make_args(sympy.expand_mul(angle))
        angle = sympy.Add(*(part for part in parts if not is_whole(part / (2 * sympy.pi))))
        sine, cosine = sympy.sin(angle), sympy.cos(angle)
        if node.text in ("sin", "cos"):
            return sine if node.text == "sin" else cosine
        top, bottom = (sine, cosine) if node.text == "tan" else (cosine, sine)
        self.require(bottom, NONZERO, Node("call", node.args, "cos" if node.text == "tan" else "sin"))
        return top / bottom

    def _angle(self, node: Node, value: Expr) -> Expr:
        if not is_real(value) or (node.text != "atan" and not self.has_sign(1 - value**2, NONNEGATIVE)):
            raise Undecided(f"`{show(node)}` is not shown to be a real angle")
        return getattr(sympy, node.text)(value)


_OPERATIONS: dict[str, Callable[..., Expr]] = {
    "add": lambda _, node, *args: sympy.Add(*args),
    "mul": lambda _, node, *args: sympy.Mul(*args),
    "neg": lambda _, node, value: -value,
    "exp": lambda _, node, value: sympy.exp(value),
    "floor": lambda self, node, value: self.floor(value),
    "ceil": lambda self, node, value: -self.floor(-value),
    "mod": lambda self, node, value, modulus: value - modulus * self.floor(self._divide(node, value, modulus)),
    "div": Evaluator._divide,
    "pow": Evaluator._power,
    "log": Evaluator._logarithm,
    "abs": Evaluator._absolute,
    "factorial": Evaluator._factorial,
    "binomial": Evaluator._binomial,
    **dict.fromkeys(["sqrt", "root"], Evaluator._root),
    **dict.fromkeys(["min", "max"], Evaluator._extreme),
    **dict.fromkeys(["sin", "cos", "tan", "cot"], Evaluator._wave),
    **dict.fromkeys(["asin", "acos", "atan"], Evaluator._angle),
}
