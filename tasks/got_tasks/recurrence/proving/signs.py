"""The signs that a real expression can take as its symbols range over all their values.

Each argument gives a set that holds every sign that occurs, so their intersection does too.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import sympy
from sympy.simplify.fu import TR8

from got_tasks.recurrence.proving.growth import dominated_signs
from got_tasks.recurrence.proving.normal import Form, cancels, expanded
from got_tasks.recurrence.proving.shapes import is_index, is_irrational_turn, is_real, is_whole
from got_tasks.recurrence.terms.signs import SATISFYING
from got_tools import exact
from got_tools.symbolic import Expr, RealRoot

Signs = frozenset[int]
ANY, ZERO, NONZERO = frozenset({-1, 0, 1}), frozenset({0}), frozenset({-1, 1})
POSITIVE, NEGATIVE, NONNEGATIVE, NONPOSITIVE = frozenset({1}), frozenset({-1}), frozenset({0, 1}), frozenset({-1, 0})
OF_RELATION = {op: allowed & ANY for op, allowed in SATISFYING.items()}
Facts = tuple[tuple[Expr, Signs], ...]
_DEEPEST = 7


def has_sign(value: Expr, wanted: Signs, facts: Facts = ()) -> bool:
    """A value that may not be real can still be zero, or nonzero."""
    if wanted == ZERO and not value.is_number and (cancels(value) or not _has_roots(value)):
        return cancels(value)
    value = value if is_real(value) else expanded(value)
    if is_real(value) or (value.is_number and exact.sign(value) is not None):
        return signs(value, facts) <= wanted
    return _is_nonzero(value, facts) if wanted == NONZERO else 0 in wanted and cancels(value)


def _has_roots(value: Expr) -> bool:
    return value.has(sympy.Abs, RealRoot) or any(
        part.exp.is_Rational and part.exp.q > 1 for part in value.atoms(sympy.Pow)
    )


def vanishes(value: Expr) -> bool:
    return has_sign(value, ZERO)


def _is_nonzero(value: Expr, facts: Facts) -> bool:
    if value.is_number:
        return exact.is_zero(value) is False
    if value.is_Mul or value.is_Pow:
        return all(has_sign(part, NONZERO, facts) for part in (value.args if value.is_Mul else [value.base]))
    return any(known == value and 0 not in sign for known, sign in facts)


def signs(value: Expr, facts: Facts = ()) -> Signs:
    """`facts` are expressions whose signs are taken as known."""
    return _signs(_Prover(facts, 0), value)


@lru_cache(maxsize=8192)
def _signs(prover: "_Prover", value: Expr) -> Signs:
    if value.is_number:
        known = exact.sign(value)
        return frozenset({known}) if known is not None else ZERO if cancels(value) else ANY
    found = ANY
    for narrower in prover.arguments(value):
        found &= narrower
        if len(found) <= 1:
            break
    return found


def times(*factors: Signs) -> Signs:
    result = POSITIVE
    for factor in factors:
        result = frozenset(a * b for a in result for b in factor)
    return result


def _plus(parts: Iterable[Signs]) -> Signs:
    result = ZERO
    for part in parts:
        result = frozenset(sign for a in result for b in part for sign in (ANY if a * b < 0 else {a or b}))
        if result == ANY:
            break
    return result


def _raised(base: Signs, exponent: int) -> Signs:
    """A base with a negative exponent is nonzero, since the power is defined."""
    return frozenset(sign ** (2 - exponent % 2) for sign in base if sign or exponent > 0)


class _Prover(NamedTuple):
    facts: Facts
    depth: int

    def of(self, part: Expr) -> Signs:
        return _signs(self, part)

    def deeper(self, value: Expr) -> Signs:
        """For a value that is no part of the one in hand, so that only the depth ends the recursion."""
        return _signs(_Prover(self.facts, self.depth + 1), value) if self.depth < _DEEPEST else ANY

    def arguments(self, value: Expr) -> Iterator[Signs]:
        yield self._by_shape(value)
        for known, sign in self.facts:
            if known.free_symbols == value.free_symbols and (ratio := _ratio(value, known)) is not None:
                yield times(sign, self.of(ratio))
        if value.is_Add:
            yield from self._of_sum(value)

    def _by_shape(self, value: Expr) -> Signs:
        if value.is_Symbol:
            possible = {1: value.is_positive, 0: value.is_zero, -1: value.is_negative}
            return frozenset(sign for sign, declared in possible.items() if declared is not False)
        if value.is_Add:
            return _plus(map(self.of, value.args))
        if value.is_Mul:
            return times(*map(self.of, value.args))
        return self._of_power(*value.args) if value.is_Pow else self._of_function(value)

    def _of_power(self, base: Expr, exponent: Expr) -> Signs:
        signs = self.of(base)
        if exponent.is_Rational:
            return _raised(signs if exponent.is_Integer else signs & NONNEGATIVE, exponent.p)
        odd = frozenset() if is_whole(exponent / 2) else signs & NEGATIVE
        even = frozenset() if signs == NEGATIVE and is_whole((exponent - 1) / 2) else POSITIVE
        return odd | even | (signs & ZERO)

    def _of_function(self, value: Expr) -> Signs:
        inside = value.args[0]
        if isinstance(value, sympy.exp | sympy.factorial):
            return POSITIVE
        if isinstance(value, sympy.Abs):
            return _raised(self.of(inside), 2) if is_real(inside) else NONNEGATIVE
        if isinstance(value, RealRoot | sympy.atan | sympy.asin):
            return self.of(inside)
        if isinstance(value, sympy.log):
            return self.deeper(inside.args[0] ** 2 - 1 if isinstance(inside, sympy.Abs) else inside - 1)
        if isinstance(value, sympy.sin | sympy.cos):
            angle = inside + sympy.pi / 2 if isinstance(value, sympy.cos) else inside
            within = self._of_sine(angle) & times(NEGATIVE, self._of_sine(-angle))
            return within & NONZERO if is_irrational_turn(inside) else within
        if isinstance(value, sympy.floor):
            return ANY if -1 in self.of(inside) else POSITIVE if -1 not in self.deeper(inside - 1) else NONNEGATIVE
        if isinstance(value, sympy.Sum):
            return _plus([ZERO, self.of(inside), self.of(inside)]) | ZERO
        if isinstance(value, sympy.Product):
            return self.of(inside) | POSITIVE
        return ANY

    def _of_sine(self, angle: Expr) -> Signs:
        edges = self.deeper(angle) | self.deeper(sympy.pi - angle)
        return ANY if -1 in edges else edges | POSITIVE

    def _of_sum(self, value: Expr) -> Iterator[Signs]:
        if len(value.args) == 2 and not value.is_polynomial():
            yield self._by_logarithms(*value.args)
        form = Form(value)
        parts = form.factors()
        if [count for factor, count in parts if not factor.is_Rational] != [1]:
            yield times(*(_raised(self.deeper(factor), count) for factor, count in parts))
        if not form.bottom.is_constant():
            yield times(self.deeper(form.expression(form.top)), self.deeper(form.expression(form.bottom)) & NONZERO)
            return
        terms = form.terms(form.top / form.bottom)
        value = sympy.Add(*(coefficient * monomial for coefficient, monomial in terms))
        yield _plus(self.deeper(coefficient * monomial) for coefficient, monomial in terms)
        if value.has(sympy.sin, sympy.cos):
            suggestion = sympy.S.Zero if cancels(value) else sympy.expand_mul(TR8(value))  # Products become sums.
            if not suggestion.is_Add and cancels(value - suggestion):
                yield self.deeper(suggestion)
        if value.is_Add and value.free_symbols:
            yield from self._of_terms(value, terms)

    def _of_terms(self, value: Expr, terms: list[tuple[Expr, Expr]]) -> Iterator[Signs]:
        symbols = sorted(value.free_symbols, key=sympy.default_sort_key)
        if root := _outermost_root(value):
            yield self._without_root(value, *root)
            return
        if len(symbols) == 1 and all(c.is_Rational and m.is_polynomial(*symbols) for c, m in terms):
            yield _of_polynomial(sympy.Poly(value, *symbols))
            return
        for wave in sorted(value.atoms(sympy.sin, sympy.cos), key=sympy.default_sort_key):
            if wave.free_symbols and len(coefficients := coefficients_in(value, wave)) == 2:
                ends = [self.deeper(coefficients[0] + end * coefficients[1]) for end in (-1, 1)]
                yield ends[0] | ends[1] | _plus(ends)
        if len(value.args) == 2 and not value.is_polynomial():
            yield self._by_logarithms(*value.args)
        for symbol in symbols:
            yield from self._in_one_symbol(value, symbol)
        if len(symbols) == 1 and is_index(symbols[0]):
            yield dominated_signs(terms, symbols[0], self.deeper) or ANY

    def _by_logarithms(self, first: Expr, second: Expr) -> Signs:
        """For positive x and y, x - y has the sign of log(x) - log(y)."""
        powers = (factor.as_base_exp() for part in (first, second) for factor in sympy.Mul.make_args(part))
        if any(
            base.is_Function or (base.is_Add and base.free_symbols and exponent.is_Rational)
            for base, exponent in powers
        ):
            return ANY
        if times(self.of(first), self.of(second)) != NEGATIVE:
            return ANY
        return times(self.of(first), self.deeper(expanded(sympy.log(-first / second, evaluate=False))))

    def _in_one_symbol(self, value: Expr, symbol: Expr) -> Iterator[Signs]:
        coefficients = coefficients_in(value, symbol)
        if len(coefficients) > 1 and any(coefficient.is_Add for coefficient in coefficients):
            yield _plus(self.deeper(coefficient * symbol**k) for k, coefficient in enumerate(coefficients))
        if len(coefficients) == 3 and 0 not in (leading := self.deeper(coefficients[2])):
            discriminant = self.deeper(coefficients[1] ** 2 - 4 * coefficients[0] * coefficients[2])
            yield ANY if 1 in discriminant else leading | (discriminant & ZERO)

    def _without_root(self, value: Expr, root: Expr, radicand: Expr, degree: int) -> Signs:
        """A + B*t, where t^q = u, has a sign that those of A, B*t and A^q - B^q*u settle."""
        coefficients = coefficients_in(value, root)
        reduced = [sympy.Add(*(c * radicand**j for j, c in enumerate(coefficients[k::degree]))) for k in range(degree)]
        present = [(k, c) for k, c in enumerate(reduced) if not cancels(c)]
        if not coefficients or len(present) > 2:
            return ANY
        if len(present) < 2:
            return _plus(times(self.deeper(c), _raised(self.of(root), k) if k else POSITIVE) for k, c in present)
        (low, first), (high, second) = present
        common, powered = _raised(self.of(root), low) if low else POSITIVE, second**degree * radicand ** (high - low)
        if degree % 2:
            return times(common, self.deeper(first**degree + powered))
        cases = product(
            self.deeper(first), times(self.deeper(second), self.of(root)), self.deeper(first**degree - powered)
        )
        possible = (case for case in cases if case[0] * case[1] or case[2] == abs(case[0]) - abs(case[1]))
        return times(common, frozenset(a * larger if a * b < 0 else a or b for a, b, larger in possible))


def _ratio(value: Expr, known: Expr) -> Expr | None:
    if known.is_Add != value.is_Add or cancels(known):
        return None
    ratio = expanded(value / known)
    return ratio if ratio.is_number else None


def _outermost_root(value: Expr) -> tuple[Expr, Expr, int] | None:
    roots = {
        (part.base ** sympy.Rational(1, part.exp.q), part.base, part.exp.q)
        for part in value.atoms(sympy.Pow)
        if part.exp.is_Rational and part.exp.q > 1
    }
    roots |= {(part, part.args[0], int(part.args[1])) for part in value.atoms(RealRoot)}
    roots |= {(part, part.args[0] ** 2, 2) for part in value.atoms(sympy.Abs)}
    tops = {factor.as_base_exp()[0] for term in sympy.Add.make_args(value) for factor in sympy.Mul.make_args(term)}
    usable = [root for root in roots if root[1].free_symbols and (root[0] in tops or root[1] in tops)]
    return max(usable, key=lambda root: (sympy.count_ops(root[1]), sympy.default_sort_key(root[0])), default=None)


def coefficients_in(value: Expr, atom: Expr) -> list[Expr]:
    """Of an expanded sum as a polynomial in `atom`, lowest first. Empty if it is none."""
    base, step = atom.as_base_exp()
    found: dict[int, Expr] = {}
    for term in sympy.Add.make_args(value):
        degree, others = 0, []
        for factor in sympy.Mul.make_args(term):
            inner, exponent = factor.as_base_exp()
            if inner == base and (count := exponent / step).is_Integer and count > 0:
                degree += int(count)
            elif atom.is_Symbol and factor.has(atom):
                return []
            else:
                others.append(factor)
        found[degree] = found.get(degree, sympy.S.Zero) + sympy.Mul(*others)
    return [found.get(degree, sympy.S.Zero) for degree in range(max(found) + 1)]


def _of_polynomial(polynomial: Expr) -> Signs:
    """It keeps its sign between real roots."""
    symbol = polynomial.gen
    if is_index(symbol):
        edges = [edge for interval, _ in polynomial.intervals(eps=sympy.S.Half) for edge in interval]
        points = {0} | {math.floor(edge) + step for edge in edges for step in (-1, 0, 1)}
        return frozenset(int(sympy.sign(polynomial.eval(point))) for point in points if point >= 0)
    if polynomial.count_roots(0 if symbol.is_nonnegative else None, None):
        return ANY
    return frozenset({int(sympy.sign(polynomial.eval(1)))})
