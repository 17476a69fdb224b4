"""Exact evaluation of trees. It works from the tree, so no division by zero is cancelled away unseen."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import reduce

import sympy

from got_tasks.recurrence.terms import arithmetic
from got_tasks.recurrence.terms.arithmetic import brief, is_among, is_integer, tidy, vanishes
from got_tasks.recurrence.terms.errors import Undefined
from got_tasks.recurrence.terms.signs import NEGATIVE, NONZERO, POSITIVE, REAL, SATISFYING, ZERO, Signs, signs
from got_tasks.recurrence.terms.trees import SEARCHES, TOTALS
from got_tools import symbolic
from got_tools.errors import NotationError, Undecided
from got_tools.notation import CONSTANTS, Node, call, is_call, is_term, name, show
from got_tools.symbolic import Expr, to_sympy

Scope = Mapping[str, Expr]
INFINITIES = (sympy.oo, -sympy.oo)
_ELEMENTARY = "sqrt root log abs min max exp sin cos tan cot asin acos atan acot re im conjugate factorial binomial"
_KNOWN = {"cases", "CRootOf", *_ELEMENTARY.split(), *arithmetic.FUNCTIONS}
_NOT_NEGATIVE = POSITIVE | ZERO


class Evaluator(ABC):
    """Knows the built-in functions. Terms, names and whatever binds a variable are left to subclasses."""

    real: bool

    @abstractmethod
    def term(self, sequence: str, *args: Expr) -> Expr: ...

    @abstractmethod
    def constant(self, text: str) -> Expr: ...

    @abstractmethod
    def binder(self, node: Node, scope: Scope) -> Expr:
        """A sum, product, limit, search or set."""

    def require(self, value: Expr, allowed: Signs, failure: str) -> None:
        """A side condition. With symbols in it, it is taken to hold: results are then true wherever defined."""
        if not is_among(value, allowed) if value.is_number else 0 not in allowed and vanishes(value):
            raise Undefined(failure)

    def is_real(self, value: Expr) -> bool:
        """Among real terms only the question itself can bring in a complex number."""
        return value.is_Rational or (self.real and not value.has(sympy.I, sympy.CRootOf)) or signs(value) <= REAL

    def value(self, node: Node, scope: Scope | None = None) -> Expr:
        scope = scope or {}
        if node.op == "number":
            return sympy.Integer(int(node.text))
        if node.op == "name":
            return self._named(node, scope)
        if node.op == "call":
            return self._call(node, scope)
        if node.op == "where":
            return self.binder(node, scope)
        if node.op == "neg":
            return -self.value(node.args[0], scope)
        if node.op in ("tuple", "set"):
            members = [tidy(self.value(arg, scope)) for arg in node.args]
            return sympy.Tuple(*members) if node.op == "tuple" else sympy.FiniteSet(*members)
        if node.op not in ("add", "mul", "div", "pow"):
            raise NotationError(f"`{show(node)}` is not a value")
        return self.operate(node.op, [self.finite(arg, scope) for arg in node.args])

    def finite(self, node: Node, scope: Scope) -> Expr:
        value = self.value(node, scope)
        if not value.is_Rational and (not isinstance(value, sympy.Expr) or value in INFINITIES):
            raise Undecided(f"`{show(node)}` is not a finite number")
        return value

    def operate(self, op: str, args: list[Expr]) -> Expr:
        if op == "pow":
            return self.power(*args)
        if op == "div":
            self.require(args[1], NONZERO, "it divides by zero")
            return args[0] / args[1]
        return reduce(operator.add if op == "add" else operator.mul, args)

    def power(self, base: Expr, exponent: Expr) -> Expr:
        if not exponent.is_Integer:
            exponent = tidy(exponent)
        if not (exponent.is_Rational and exponent >= 0) and not signs(exponent) <= _NOT_NEGATIVE:
            if signs(exponent) != NEGATIVE and vanishes(base):
                raise Undecided("zero is raised to a power that may not be positive")
            self.require(base, NONZERO, "it divides by zero")
        if self.real and not exponent.is_integer and self.is_real(base) and self.is_real(exponent):
            if exponent.is_Rational and exponent.q % 2:
                return arithmetic.raised(
                    symbolic.root(tidy(base), sympy.Integer(exponent.q)), sympy.Integer(exponent.p)
                )
            if not exponent.is_Rational and signs(base) == NEGATIVE:
                raise Undecided("a negative number is raised to a power that may not be whole")
            self.require(base, _NOT_NEGATIVE, "it takes an even root of a negative number")
        if exponent.has(sympy.log) and base.is_number and signs(base) == POSITIVE:
            return sympy.exp(sympy.expand(sympy.cancel(exponent * arithmetic.logarithm(base)), log=False))
        return arithmetic.raised(base, exponent)

    def _named(self, node: Node, scope: Scope) -> Expr:
        if node.text in scope:
            return scope[node.text]
        return to_sympy(node) if node.text in CONSTANTS else self.constant(node.text)

    def _call(self, node: Node, scope: Scope) -> Expr:
        if is_call(node, *TOTALS, *SEARCHES, "limit"):
            return self.binder(node, scope)
        if node.text not in _KNOWN and not is_term(node):
            raise Undecided(f"{node.text}(...) has no meaning in a problem about sequences")
        if node.text == "cases":
            return self._first_case(node, scope)
        if node.text == "CRootOf":
            return to_sympy(node)
        if is_call(node, "floor", "ceil") and is_call(node.args[0], "sqrt"):
            radicand = self.finite(node.args[0].args[0], scope)
            if radicand.is_Integer and radicand >= 0:  # SymPy would first factor it.
                root, is_exact = sympy.integer_nthroot(radicand.p, 2)
                return sympy.Integer(root + (node.text == "ceil" and not is_exact))
        args = [self.finite(arg, scope) for arg in node.args]
        args = [arg if arg.is_Rational else tidy(arg) for arg in args]
        return self.term(node.text, *args) if is_term(node) else self.apply(node.text, args)

    def _first_case(self, node: Node, scope: Scope) -> Expr:
        for case in node.args:
            if case.op != "if" or self.holds(case.args[1], scope):
                return self.value(case.args[0] if case.op == "if" else case, scope)
        raise Undecided("none of the cases applies")

    def apply(self, word: str, args: list[Expr]) -> Expr:
        """A built-in function of values."""
        if word in arithmetic.FUNCTIONS:
            if not all(map(self.is_real, args)):
                raise Undecided(f"{word} is taken of a number that may not be real")
            if word == "mod":
                self.require(args[1], NONZERO, "it takes a remainder modulo zero")
            return arithmetic.FUNCTIONS[word](*args)
        if word == "sqrt":
            return self.power(args[0], sympy.S.Half)
        if word == "root":
            return self._root(*args)
        if word == "log":
            return self._logarithm(*args)
        if word == "abs" and args[0].is_number and self.is_real(args[0]):
            return -args[0] if is_among(args[0], NEGATIVE) else args[0]
        if word in ("min", "max") and all(arg.is_number and self.is_real(arg) for arg in args):
            beats = POSITIVE if word == "max" else NEGATIVE
            return reduce(lambda best, other: other if is_among(other - best, beats) else best, args)
        self._check_domain(word, args[0])
        names = {f"x{position}": arg for position, arg in enumerate(args)}
        result = to_sympy(call(word, *map(name, names)), names)
        if result.has(sympy.zoo, sympy.nan, *INFINITIES):
            raise Undefined(f"it takes {word} of `{brief(args[0])}`")
        return result

    def _root(self, radicand: Expr, degree: Expr) -> Expr:
        if degree.is_Integer and degree > 0 and degree % 2 and self.is_real(radicand):
            return symbolic.root(radicand, degree)
        return self.power(radicand, self.operate("div", [sympy.S.One, degree]))

    def _logarithm(self, value: Expr, base: Expr = sympy.E) -> Expr:
        for argument in (value, base):
            self.require(
                argument,
                POSITIVE if self.real and self.is_real(argument) else NONZERO,
                "it takes a logarithm outside its domain",
            )
        return sympy.cancel(self.operate("div", [arithmetic.logarithm(value), arithmetic.logarithm(base)]))

    def _check_domain(self, word: str, value: Expr) -> None:
        failure = f"it takes {word} outside its domain"
        if word in ("tan", "cot"):
            self.require(sympy.cos(value) if word == "tan" else sympy.sin(value), NONZERO, failure)
        if word in ("asin", "acos") and self.real:
            self.require(1 - value**2, _NOT_NEGATIVE, failure)
        if word == "factorial":
            self.require(value, _NOT_NEGATIVE, failure)
        if word == "binomial" and value.is_number and abs(value) > arithmetic.MAX_BITS**3:
            raise Undecided("a binomial coefficient is too large to work out")

    def holds(self, condition: Node, scope: Scope | None = None) -> bool:
        """Raises `Undecided` unless the condition is certainly true or certainly false."""
        scope, op, args = scope or {}, condition.op, condition.args
        if op == "and":
            return all(self.holds(arg, scope) for arg in args)
        if op == "or":
            return any(self.holds(arg, scope) for arg in args)
        if op == "not":
            return not self.holds(args[0], scope)
        if op == "in":
            return self._belongs(self.finite(args[0], scope), args[1], scope)
        if op in SATISFYING:
            return self._relates(op, self.value(args[0], scope), self.value(args[1], scope))
        if is_call(condition, *_PROPERTIES):
            return _PROPERTIES[condition.text](tidy(self.finite(args[0], scope)))
        raise NotationError(f"`{show(condition)}` is not a condition")

    def _relates(self, op: str, left: Expr, right: Expr) -> bool:
        if not (isinstance(left, sympy.Expr) and isinstance(right, sympy.Expr)):
            raise Undecided("only numbers are compared")
        gap = sympy.S.Zero if left == right else left - right
        if op not in ("=", "!=") and not self.is_real(gap):
            raise Undecided("numbers that may not be real are compared")
        return is_among(gap, SATISFYING[op])

    def _belongs(self, value: Expr, collection: Node, scope: Scope) -> bool:
        if collection.op != "name":
            members = self.value(collection, scope)
            if not isinstance(members, sympy.FiniteSet):
                raise NotationError(f"`{show(collection)}` is not a set")
            return any(is_among(value - member, ZERO) for member in members)
        if collection.text == "complexes":
            return True
        if not (self.is_real(value) or is_among(value, REAL)):
            return False
        if collection.text == "integers":
            return is_integer(tidy(value))
        if collection.text == "reals" or (collection.text == "rationals" and tidy(value).is_rational):
            return True
        raise Undecided(f"whether `{brief(value)}` is in {collection.text} is not known")


_PROPERTIES: dict[str, Callable[[Expr], bool]] = {"prime": arithmetic.is_prime, "square": arithmetic.is_square}
