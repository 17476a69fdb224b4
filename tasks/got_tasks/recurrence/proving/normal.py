"""A normal form: a quotient of polynomials in atoms such as m, 2^m, 3^(2^m), m!, log(m + 1) and e^(ix).

Every rewriting is an identity wherever the expression is defined. Atoms are then treated as independent,
which can hide a zero but cannot invent one.
"""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import flint
import sympy

from got_tasks.recurrence.proving.shapes import is_index, is_natural, is_positive, is_real, is_whole, line
from got_tools import exact
from got_tools.errors import LimitError, Undecided
from got_tools.symbolic import Expr, power

_MOST_PEELED = 200
_HIGHEST_POWER = 400
_INVERSES = (sympy.acos, sympy.asin, sympy.atan)


class _Power(NamedTuple):
    """base^exponent, where the base is positive or the exponent is whole, so that (xy)^e = x^e y^e."""

    base: Expr
    exponent: Expr


class _Turn(NamedTuple):
    """e^(i*angle/parts)."""

    angle: Expr
    parts: int


Term = tuple[Expr, Expr]  # A constant coefficient and a monomial.


class Form:
    """With `unwind`, sines and cosines become powers of e^(ix), which proves more identities but hides signs."""

    def __init__(self, value: Expr, *, unwind: bool = False) -> None:
        self._unwind = unwind
        self._symbols: dict[object, Expr] = {}
        rational = self._rewrite(value)
        self._atoms = list(self._symbols)
        self._ring = flint.fmpq_mpoly_ctx.get(("x", len(self._atoms) + 1), "lex")
        self._generators = dict(zip(self._symbols.values(), self._ring.gens(), strict=False))
        self.top, self.bottom = self._quotient(rational)

    def _atom(self, atom: object) -> Expr:
        return self._symbols.setdefault(atom, _placeholder(len(self._symbols)))

    def _rewrite(self, value: Expr) -> Expr:
        if value.is_Rational:
            return value
        if value.is_Add or value.is_Mul:
            return value.func(*map(self._rewrite, value.args))
        if value.is_Pow and value.exp.is_Integer:
            return self._rewrite(value.base) ** value.exp
        if value.is_Pow or isinstance(value, sympy.exp):
            return self._power(*value.as_base_exp())
        if isinstance(value, sympy.log):
            return self._logarithm(value.args[0])
        if isinstance(value, sympy.sin | sympy.cos) and self._unwind and not (value.args[0] / sympy.pi).is_Rational:
            turn, i = self._turn(value.args[0]), self._atom(sympy.I)
            return (turn + 1 / turn) / 2 if isinstance(value, sympy.cos) else i * (1 / turn - turn) / 2
        if isinstance(value, sympy.factorial):
            return self._factorial(value)
        if isinstance(value, sympy.Sum | sympy.Product):
            return self._total(value)
        if value.has(sympy.zoo, sympy.nan, sympy.oo, -sympy.oo):
            raise Undecided("an expression is undefined")
        is_plain_call = value.is_Function and not isinstance(value, sympy.Piecewise)
        return self._atom(value.func(*map(expanded, value.args)) if is_plain_call else value)

    def _power(self, base: Expr, exponent: Expr) -> Expr:
        if base.is_Rational and exponent.is_Rational:
            return self._atom(base**exponent)
        if base.is_Mul and (is_natural(exponent) or all(map(is_positive, base.args))):
            return sympy.Mul(*(self._rewrite(factor**exponent) for factor in base.args))
        inner, times = base.as_base_exp()
        if times != 1 and not base.is_Rational and is_positive(inner) and is_real(times):
            return self._power(inner, times * exponent)
        if exponent.is_Rational:
            return self._atom(sympy.Pow(expanded(base), sympy.Rational(1, exponent.q), evaluate=False)) ** exponent.p
        parts = [part.as_coeff_Mul(rational=True) for part in sympy.Add.make_args(expanded(exponent))]
        if is_positive(base) and is_real(exponent):
            return sympy.Mul(*(self._positive_power(base, times, key) for times, key in parts))
        is_nonzero = base.is_number and exact.is_zero(base) is False
        if all(times.is_Integer and is_natural(key) and (is_nonzero or times > 0) for times, key in parts):
            return sympy.Mul(*(self._whole_power(base, key) ** times for times, key in parts))
        return self._atom(sympy.Pow(base, expanded(exponent), evaluate=False))

    def _positive_power(self, base: Expr, times: Expr, key: Expr) -> Expr:
        if key == 1:
            return self._rewrite(power(base, times)) if times.is_Integer or base != sympy.E else self._atom(base**times)
        logarithms = [part for part in sympy.Mul.make_args(key) if isinstance(part, sympy.log) and part.is_number]
        if base == sympy.E and logarithms and is_positive(logarithms[0].args[0]):
            return self._positive_power(logarithms[0].args[0], times, key / logarithms[0])
        factors = _primes(base) if base.is_Rational else {base: 1}
        step = sympy.Rational(1, times.q)
        return sympy.Mul(*(self._atom(_Power(b**step, key)) ** (times.p * count) for b, count in factors.items()))

    def _whole_power(self, base: Expr, key: Expr) -> Expr:
        if key == 1:
            return self._rewrite(base)
        if base.is_Rational and base < 0:
            return self._atom(_Power(sympy.S.NegativeOne, key)) * self._positive_power(-base, sympy.S.One, key)
        return self._atom(_Power(base, key))

    def _logarithm(self, value: Expr) -> Expr:
        """log|value|, which adds over factors whatever their signs."""
        if value.is_Rational:
            return sympy.Add(*(count * self._atom(sympy.log(prime)) for prime, count in _primes(abs(value)).items()))
        if value == sympy.E:
            return sympy.S.One
        base, exponent = value.as_base_exp()
        if exponent != 1 and is_real(exponent) and (exponent.is_Rational or is_positive(base)):
            return self._rewrite(exponent) * self._logarithm(base)
        if value.is_Mul or isinstance(value, sympy.Abs):
            return sympy.Add(*map(self._logarithm, value.args))
        parts = Form(value).factors()
        if len(parts) == 1 and parts[0][1] == 1:
            return self._atom(sympy.log(sympy.Abs(parts[0][0])))
        return sympy.Add(*(count * self._logarithm(factor) for factor, count in parts))

    def _turn(self, angle: Expr) -> Expr:
        """e^(i*angle)."""
        turns = []
        for part in sympy.Add.make_args(expanded(angle)):
            times, key = part.as_coeff_Mul(rational=True)
            unit, rest = key.as_independent(*key.free_symbols, as_Add=False) if key.free_symbols else (key, sympy.S.One)
            if unit == sympy.pi and is_natural(rest) and (rest == 1 or rest.is_Symbol):
                turns.append(self._whole_power(_on_circle(times * unit), rest))
            elif isinstance(unit, _INVERSES) and (rest == 1 or (is_index(rest) and times.is_Integer)):
                turns.append(self._whole_power(_on_circle(unit) ** sympy.Rational(1, times.q), rest) ** times.p)
            else:
                turns.append(self._atom(_Turn(key, times.q)) ** times.p)
        return sympy.Mul(*turns)

    def _factorial(self, value: Expr) -> Expr:
        extra, rest = sympy.expand(value.args[0]).as_coeff_Add()
        if not (extra.is_Integer and 0 <= extra <= _MOST_PEELED and is_natural(rest)):
            return self._atom(value)
        return self._atom(sympy.factorial(rest)) * sympy.Mul(*(self._rewrite(rest + j + 1) for j in range(extra)))

    def _total(self, value: Expr) -> Expr:
        """A sum or product of a*m + c terms is that of the first a*m, and c more."""
        [(variable, low, high)] = value.limits
        extra, rest = sympy.expand(high - low + 1).as_coeff_Add()
        if not (extra.is_Integer and 0 <= extra <= _MOST_PEELED and is_natural(rest)):
            return self._atom(value)
        first = self._atom(value.func(value.function, (variable, low, low + rest - 1)))
        others = [self._rewrite(value.function.subs(variable, low + rest + j)) for j in range(extra)]
        return (sympy.Add if isinstance(value, sympy.Sum) else sympy.Mul)(first, *others)

    def _quotient(self, value: Expr) -> tuple[Expr, Expr]:
        one = self._ring.constant(1)
        if value.is_Rational:
            return one * flint.fmpq(value.p, value.q), one
        if value.is_Symbol:
            return self._generators[value], one
        if value.is_Pow:
            top, bottom = self._quotient(value.base)
            if abs(value.exp) > _HIGHEST_POWER and len(top) + len(bottom) > 2:
                raise LimitError(f"expanding a power passes the limit of {_HIGHEST_POWER} on its exponent")
            if value.exp < 0 and top == 0:
                raise Undecided("an expression divides by zero")
            return (
                (top**value.exp.p, bottom**value.exp.p) if value.exp > 0 else (bottom**-value.exp.p, top**-value.exp.p)
            )
        if not (value.is_Add or value.is_Mul):
            raise Undecided("an expression is undefined")
        top, bottom = self._quotient(value.args[0])
        for above, below in map(self._quotient, value.args[1:]):
            top, bottom = top * above if value.is_Mul else top * below + above * bottom, bottom * below
            common = top.gcd(bottom)
            top, bottom = top / common, bottom / common
        return top, bottom

    def terms(self, polynomial: Expr) -> list[Term]:
        """Like terms are gathered, and those whose coefficient is certainly zero are dropped."""
        gathered: dict[Expr, list[Expr]] = defaultdict(list)
        bases: list[Expr] = []
        for exponents, coefficient in polynomial.terms():
            constant, monomial = self._monomial(map(int, exponents), bases)
            gathered[monomial].append(sympy.Rational(int(coefficient.p), int(coefficient.q)) * constant)
        terms = [(_tidy(sympy.Add(*parts)), monomial) for monomial, parts in gathered.items()]
        return [(coefficient, monomial) for coefficient, monomial in terms if not exact.is_zero(coefficient)]

    def _monomial(self, exponents: "map[int]", bases: list[Expr]) -> Term:
        constants, others, angle = list[Expr](), list[Expr](), sympy.S.Zero
        powers: dict[Expr, Expr] = defaultdict(lambda: sympy.S.One)
        for atom, count in zip(self._atoms, exponents, strict=False):
            if not count:
                continue
            if isinstance(atom, _Power):
                powers[atom.exponent] *= atom.base**count
            elif isinstance(atom, _Turn):
                angle += atom.angle * count / atom.parts
            else:
                part: Expr = atom
                (others if part.free_symbols else constants).append(part**count)
        for key, base in powers.items():
            (others if key.free_symbols or base.free_symbols else constants).append(_known(base, bases) ** key)
        return sympy.Mul(*constants), sympy.Mul(*others, sympy.exp(sympy.I * angle, evaluate=False) if angle else 1)

    def expression(self, polynomial: Expr) -> Expr:
        return sympy.Add(*(coefficient * monomial for coefficient, monomial in self.terms(polynomial)))

    def factors(self) -> list[tuple[Expr, int]]:
        """Irreducible factors with their exponents, which are negative in the denominator."""
        (above, tops), (below, bottoms) = self.top.factor(), self.bottom.factor()
        content = above / below
        parts = [(factor, sign * int(count)) for sign, side in ((1, tops), (-1, bottoms)) for factor, count in side]
        constant = [] if content == 1 else [(sympy.Rational(int(content.p), int(content.q)), 1)]
        return constant + [(self.expression(factor), count) for factor, count in parts]


@lru_cache(maxsize=512)
def _placeholder(number: int) -> Expr:
    return sympy.Dummy(f"atom{number}")


def _primes(value: Expr) -> dict[Expr, int]:
    """Large numbers are left in composite pieces."""
    above, below = (sympy.factorint(part, limit=10_000) for part in (value.p, value.q))
    return {sympy.Integer(p): sign * count for sign, side in ((1, above), (-1, below)) for p, count in side.items()}


def _on_circle(angle: Expr) -> Expr:
    return sympy.cos(angle) + sympy.I * sympy.sin(angle)


@lru_cache(maxsize=4096)
def _tidy(constant: Expr) -> Expr:
    if constant.is_Rational:
        return constant
    divides = constant.is_number and any(
        part.exp.is_negative and part.base.is_Add for part in constant.atoms(sympy.Pow)
    )
    return sympy.expand(sympy.radsimp(constant) if divides else constant, power_exp=False, power_base=False, log=False)


def _known(base: Expr, bases: list[Expr]) -> Expr:
    """One spelling for each base that is met."""
    base = _tidy(base)
    if base.is_Rational or not base.is_number:
        return base
    for other in (sympy.S.One, *bases):
        if other == base or exact.is_zero(other - base):
            return other
    bases.append(base)
    return base


@lru_cache(maxsize=4096)
def expanded(value: Expr) -> Expr:
    """A sum of monomials, over a denominator where that is more than a monomial."""
    if value.is_Atom or any(line(value, symbol) for symbol in value.free_symbols):
        return sympy.expand_mul(value)
    form = Form(value)
    above, below = form.terms(form.top), form.terms(form.bottom)
    if len(below) != 1:
        return form.expression(form.top) / form.expression(form.bottom)
    [(scale, divisor)] = below
    parts = ((_tidy(coefficient / scale), _over(monomial, divisor)) for coefficient, monomial in above)
    return sympy.Add(*(part * monomial for coefficient, monomial in parts for part in sympy.Add.make_args(coefficient)))


def _over(monomial: Expr, divisor: Expr) -> Expr:
    """Powers with one exponent are gathered, so that 6^m/2^m and 3^m come out alike."""
    if divisor == 1:
        return monomial
    powers: dict[Expr, Expr] = defaultdict(lambda: sympy.S.One)
    others = []
    for factor in sympy.Mul.make_args(monomial / divisor):
        base, exponent = factor.as_base_exp()
        times, key = exponent.as_coeff_Mul(rational=True)
        if key != 1 and base.is_number and (is_positive(base) or (times.is_Integer and is_whole(key))):
            powers[key] *= base**times
        else:
            others.append(factor)
    return math.prod((_tidy(base) ** key for key, base in powers.items()), start=sympy.Mul(*others))


@lru_cache(maxsize=4096)
def cancels(value: Expr) -> bool:
    """Whether the normal form is zero."""
    if value.is_Rational:
        return bool(value == 0)
    form = Form(value, unwind=True)
    return not form.terms(form.top)
