"""Exact values and truth values of trees, for every value of the parameters that the assumptions allow."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import TypeVar

import flint
import sympy
from sympy.core.function import AppliedUndef

from got_tasks.polynomial.goals import free_names, substituted
from got_tasks.polynomial.moves.arithmetic import FUNCTIONS, rational
from got_tasks.prose.trees import ZERO, is_variable
from got_tools import exact
from got_tools.errors import LimitError, Undecided
from got_tools.limits import MAX_DEGREE
from got_tools.notation import Node, is_call, is_total, number, show
from got_tools.symbolic import Expr, formal, power, to_sympy

Point = Mapping[str, Expr]
T = TypeVar("T")

_SIGNS = {"<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}
_PROPERTIES = {"<": "negative", "<=": "nonpositive", ">": "positive", ">=": "nonnegative"}
_DOMAIN_PROPERTIES = {"integers": "integer", "rationals": "rational", "reals": "real", "complexes": "complex"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Undefined(Undecided):
    """A division by zero, or an even root of a negative number. A condition that meets one is false."""


class Scope:
    """Each question is answered for all allowed values of the parameters at once, or raises `Undecided`."""

    def __init__(self, assumptions: Sequence[Node] = ()) -> None:
        self.symbols: dict[str, Expr] = {}
        self.nonzero: list[Expr] = []
        if assumptions:
            _require_satisfiable(tuple(assumptions))
        for word in frozenset().union(*map(free_names, assumptions)):
            self.symbols[word] = sympy.Symbol(word, **dict.fromkeys(_properties(word, assumptions), True))
        for left, right in (given.args for given in assumptions if given.op in ("!=", "<", ">")):
            self.nonzero += _factors(to_sympy(left, self.symbols) - to_sympy(right, self.symbols))

    def value(self, node: Node, point: Point | None = None) -> Expr:
        """The value where the unknowns are as in `point`. Roots of expressions in them are real roots."""
        point = point or {}
        if not node.args or is_call(node, "CRootOf"):
            return _finite(to_sympy(node, {**self.symbols, **point}), node)
        if is_total(node):
            terms = [self.value(term, point) for term in self.terms(node)]
            return sympy.Add(*terms) if node.text == "sum" else sympy.Mul(*terms)
        if is_call(node, "cases") and all(case.op == "if" for case in node.args):
            for value, condition in (case.args for case in node.args):
                if self.holds(condition, point):
                    return self.value(value, point)
            raise Undefined(f"no case of `{show(node)}` applies")
        if is_call(node, "coefficient") and len(node.args) == 3 and is_variable(node.args[1]):
            return self._coefficient(node, point)
        args = [self.value(arg, point) for arg in node.args]
        if radical := radical_of(node, args[-1]):
            degree, exponent = radical
            if free_names(node.args[0]) & point.keys() or (node.op == "call" and degree % 2):
                return self._power(self._real_root(args[0], degree), sympy.Integer(exponent))
        if node.op == "div":
            return args[0] * self._power(args[1], sympy.S.NegativeOne)
        if node.op == "pow":
            return self._power(*args)
        if node.op == "call" and node.text in FUNCTIONS:
            return FUNCTIONS[node.text](*args)
        slots = {f"#{place}": arg for place, arg in enumerate(args)}
        return _finite(to_sympy(node._replace(args=tuple(Node("name", text=slot) for slot in slots)), slots), node)

    def terms(self, node: Node) -> list[Node]:
        """The terms of `sum(term, k, low, high)`, or the factors of a product."""
        term, index, low, high = node.args
        first, last = self.value(low), self.value(high)
        if not (first.is_Integer and last.is_Integer and first <= last and index.op == "name"):
            raise Undecided(f"the range of `{show(node)}` is not known")
        if last - first > MAX_DEGREE:
            raise LimitError(f"a {node.text} has more than {MAX_DEGREE:,} terms, which is the limit")
        return [substituted(term, {index.text: number(k)}) for k in range(int(first), int(last) + 1)]

    def _coefficient(self, node: Node, point: Point) -> Expr:
        """For a positive x, a sum of multiples of its rational powers can be written in only one way."""
        formula, letter, exponent = node.args
        calls = (part for part in formula.walk() if part.op == "call" and letter.text in free_names(part))
        is_plain = all(is_total(part) or (is_call(part, "sqrt", "root") and part.args[0] == letter) for part in calls)
        x, wanted = sympy.Dummy(letter.text, positive=True), self.value(exponent, point)
        expanded = sympy.expand(self.value(formula, {**point, letter.text: x}))
        terms = [term.as_coeff_exponent(x) for term in sympy.Add.make_args(expanded)]
        is_plain = is_plain and all(degree.is_Rational and not factor.has(x) for factor, degree in terms)
        if not (is_plain and wanted.is_Rational):
            raise Undecided(f"`{show(formula)}` is not a sum of multiples of powers of {letter.text}")
        return sympy.Add(*(factor for factor, degree in terms if degree == wanted))

    def _power(self, base: Expr, exponent: Expr) -> Expr:
        if not (exponent.is_Rational and exponent >= 0) and self.is_zero(base):
            raise Undefined("there is a division by zero")
        return power(base, exponent)

    def _real_root(self, radicand: Expr, degree: int) -> Expr:
        if self.is_real(radicand) and self.compares(radicand, ">="):
            return sympy.S.Zero if self.surely_zero(radicand) else radicand ** sympy.Rational(1, degree)
        if degree % 2 == 0 or not self.is_real(radicand):
            raise Undefined(f"`{formal(radicand)}` has no real root of degree {degree}")
        return -((-radicand) ** sympy.Rational(1, degree))

    def holds(self, condition: Node, point: Point | None = None) -> bool:
        try:
            return self._holds(condition, point or {})
        except Undefined:
            return False

    def _holds(self, condition: Node, point: Point) -> bool:
        op, args = condition.op, condition.args
        if op in ("and", "or"):
            return (all if op == "and" else any)(self.holds(arg, point) for arg in args)
        if op == "not":
            return not self._holds(args[0], point)
        if op == "in" and args[1].op == "name" and args[1].text in _DOMAIN_PROPERTIES:
            return self.lies_in(self.value(args[0], point), args[1].text)
        if op == "in":
            value = self.value(args[0], point)
            return any(self.equal(value, member) for member in self.members(args[1], point))
        if is_call(condition, "prime", "square"):
            whole = self.integer(self.value(args[0], point))
            test = flint.fmpz.is_prime if condition.text == "prime" else flint.fmpz.is_square
            return whole is not None and whole >= 0 and bool(test(flint.fmpz(whole)))
        if op not in ("=", "!=", *_SIGNS):
            raise Undecided(f"`{show(condition)}` is not a condition")
        left, right = (self.value(arg, point) for arg in args)
        if op in _SIGNS:
            return self.is_real(left) and self.is_real(right) and self.compares(left - right, op)
        return self.equal(left, right) == (op == "=")

    def members(self, collection: Node, point: Point) -> list[Expr]:
        if collection.op != "set":
            raise Undecided(f"the members of `{show(collection)}` are not known")
        return self.distinct(self.value(member, point) for member in collection.args)

    def is_zero(self, value: Expr) -> bool:
        """True if it always is, False if it never is."""
        if value.is_number:
            return _decided(exact.is_zero(value), value, "zero")
        if self.surely_zero(value):
            return True
        if all(map(self._is_nonzero, _factors(value))):
            return False
        raise Undecided(f"`{formal(value)}` may be zero: state `{formal(value)} != 0` if it is not")

    def _is_nonzero(self, factor: Expr) -> bool:
        if factor.is_number:
            return not self.is_zero(factor)
        return factor.is_zero is False or any(sympy.cancel(factor / known).is_Rational for known in self.nonzero)

    def surely_zero(self, value: Expr) -> bool:
        if value.is_number:
            return self.is_zero(value)
        terms: dict[Expr, Expr] = {}
        for term in sympy.Add.make_args(sympy.expand(sympy.together(value).as_numer_denom()[0])):
            constant, rest = term.as_independent(*value.free_symbols, as_Add=False)
            terms[rest] = terms.get(rest, 0) + constant
        return all(self.is_zero(constant) for constant in terms.values())

    def equal(self, first: Expr, second: Expr, *, surely: bool = False) -> bool:
        """With `surely`, values that differ for some parameters count as different."""
        if first == second:
            return True
        if isinstance(first, sympy.Tuple) or isinstance(second, sympy.Tuple):
            alike = type(first) is type(second) and len(first) == len(second)
            return alike and all(self.equal(*pair, surely=surely) for pair in zip(first, second, strict=True))
        if all(value.is_Rational or isinstance(value, sympy.CRootOf) for value in (first, second)):
            return False  # Each has one spelling: a CRootOf holds its minimal polynomial.
        if first.is_number and second.is_number and not exact.enclose(first).overlaps(exact.enclose(second)):
            return False
        return self.surely_zero(first - second) if surely else self.is_zero(first - second)

    def distinct(self, values: Iterable[Expr], *, surely: bool = False) -> list[Expr]:
        kept: list[Expr] = []
        for value in dict.fromkeys(values):
            if not any(self.equal(value, other, surely=surely) for other in kept):
                kept.append(value)
        return kept

    def has(self, values: Sequence[Expr], value: Expr) -> bool:
        return value in values or any(self.equal(value, other, surely=True) for other in values)

    def same_members(self, first: Sequence[Expr], second: Sequence[Expr]) -> bool:
        return all(self.has(first, value) for value in second) and all(self.has(second, value) for value in first)

    def compares(self, value: Expr, relation: str) -> bool:
        """How a real value stands to zero."""
        if value.is_number:
            return _decided(exact.sign(value), value, "positive") in _SIGNS[relation]
        return _is(sympy.factor(value), _PROPERTIES[relation])

    def is_real(self, value: Expr) -> bool:
        if value.is_Rational:
            return True
        if isinstance(value, sympy.CRootOf):
            return bool(value.index < real_root_count(tuple(map(int, reversed(value.poly.all_coeffs())))))
        if not value.is_number:
            return _is(value, "real")
        ball = exact.enclose(value)
        return bool(ball.imag.is_zero()) or self.is_zero(value - sympy.conjugate(value, evaluate=False))

    def lies_in(self, value: Expr, domain: str) -> bool:
        if domain == "complexes" or value.is_Integer:
            return True
        if domain == "reals":
            return self.is_real(value)
        if isinstance(value, sympy.CRootOf):
            return False
        if not value.is_number:
            return _is(value, _DOMAIN_PROPERTIES[domain])
        return self.integer(value) is not None if domain == "integers" else rational(value) is not None

    def integer(self, value: Expr) -> int | None:
        if not self.is_real(value):
            return None
        whole = FUNCTIONS["floor"](value)
        return int(whole) if self.equal(value, whole) else None


def radical_of(node: Node, last: Expr) -> tuple[int, int] | None:
    """The degree and the exponent, if the node is a root. `last` is the value of its last argument."""
    if is_call(node, "sqrt"):
        return 2, 1
    if is_call(node, "root") and last.is_Integer and last > 0:
        return int(last), 1
    return (int(last.q), int(last.p)) if node.op == "pow" and last.is_Rational and last.q > 1 else None


@lru_cache(maxsize=256)
def real_root_count(coefficients: tuple[int, ...]) -> int:
    """Distinct real roots. FLINT isolates each in its own ball, whose imaginary part is exactly zero if it is real."""
    return sum(ball.imag.is_zero() for ball, _ in flint.fmpz_poly(list(coefficients)).complex_roots())


def _finite(value: Expr, node: Node) -> Expr:
    is_value = isinstance(value, sympy.Expr | sympy.Tuple) and not value.atoms(AppliedUndef)
    if value.has(sympy.zoo, sympy.nan, sympy.oo, -sympy.oo) or not is_value:
        raise Undecided(f"`{show(node)}` has no finite value")
    return value


def _decided(answer: T | None, value: Expr, quality: str) -> T:
    if answer is None:
        raise Undecided(f"it is not known whether `{formal(value)[:200]}` is {quality}")
    return answer


def _is(value: Expr, quality: str) -> bool:
    """For all values of the parameters, by SymPy's assumptions."""
    return bool(_decided(getattr(value, f"is_{quality}"), value, quality))


def _factors(value: Expr) -> list[Expr]:
    """Where the value is defined, it is zero just if one of these is."""
    top = sympy.factor(value).as_numer_denom()[0]
    return [part.base if part.is_Pow and part.exp.is_positive else part for part in sympy.Mul.make_args(top)]


def _properties(word: str, assumptions: Sequence[Node]) -> list[str]:
    symbol, found = Node("name", text=word), []
    for given in assumptions:
        if given.op == "in" and given.args[0] == symbol:
            found.append(_DOMAIN_PROPERTIES.get(given.args[1].text, "complex"))
        elif given.op in _SIGNS and symbol in given.args:
            relation = given.op if given.args[0] == symbol else _MIRRORED[given.op]
            found.append(_PROPERTIES[relation] if ZERO in given.args else "real")
    return found


@lru_cache(maxsize=64)
def _require_satisfiable(assumptions: tuple[Node, ...]) -> None:
    """Anything would follow from assumptions that contradict each other, so look for one point where they hold."""
    words = sorted(frozenset().union(*map(free_names, assumptions)))
    trials = [sympy.Rational(p, q) for p, q in ((1, 1), (2, 1), (-1, 1), (5, 1), (1, 2), (-7, 1), (0, 1), (1000, 1))]
    for values in islice(product(trials, repeat=len(words)), 5000):
        if all(Scope().holds(given, dict(zip(words, values, strict=True))) for given in assumptions):
            return
    raise Undecided("no values were found for which the assumptions hold")
