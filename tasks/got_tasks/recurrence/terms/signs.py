"""Which signs an expression can have, wherever it is defined, given the assumptions on its symbols.

Values here may be complex, and are cheap to ask about. `proving.signs` tries much harder, on real values only.
"""

from functools import lru_cache, reduce

import sympy

from got_tools import exact
from got_tools.symbolic import Expr, RealRoot

Signs = frozenset[int]
NOT_REAL = 2
ZERO, POSITIVE, NEGATIVE = frozenset({0}), frozenset({1}), frozenset({-1})
REAL = ZERO | POSITIVE | NEGATIVE
ANY = REAL | {NOT_REAL}
NONZERO = ANY - ZERO
#: The signs of left - right for which a relation holds.
SATISFYING = {"=": ZERO, "!=": NONZERO, "<": NEGATIVE, "<=": NEGATIVE | ZERO, ">": POSITIVE, ">=": POSITIVE | ZERO}


def signs(value: Expr) -> Signs:
    """Every sign that can occur is in the result; so may be some that cannot."""
    if value.is_Rational:
        return POSITIVE if value.p > 0 else NEGATIVE if value.p else ZERO
    return _signs(value)


@lru_cache(maxsize=4096)
def _signs(value: Expr) -> Signs:
    if value.is_number:
        return _of_constant(value)
    found = _by_structure(value)
    if len(found) > 1 and value.is_Add:
        top, bottom = sympy.fraction(sympy.together(value))
        found &= _times(_of_polynomial(top), _of_polynomial(bottom) - ZERO)
    return found


def _of_constant(value: Expr) -> Signs:
    if value in (sympy.oo, -sympy.oo):
        return POSITIVE if value > 0 else NEGATIVE
    if (known := exact.sign(value)) is not None:
        return frozenset({known})
    if exact.is_zero(value) is None:
        return ANY
    return NONZERO if exact.enclose(value, 512).imag.contains(0) else frozenset({NOT_REAL})


def _by_structure(value: Expr) -> Signs:
    if value.is_Add:
        return reduce(_plus, map(signs, value.args))
    if value.is_Mul:
        return reduce(_times, map(signs, value.args))
    if value.is_Pow:
        return _of_power(signs(value.base), value.exp)
    if isinstance(value, RealRoot):
        return signs(value.args[0])
    if isinstance(value, sympy.log) and signs(value.args[0]) == POSITIVE:
        return signs(value.args[0] - 1)
    ruled_out = {1: value.is_positive, 0: value.is_zero, -1: value.is_negative}
    possible = frozenset(sign for sign, answer in ruled_out.items() if answer is not False)
    return possible if value.is_real else possible | {NOT_REAL}


def _plus(first: Signs, second: Signs) -> Signs:
    either = first | second
    if NOT_REAL in either:
        return ANY
    return REAL if {1, -1} <= either else either if 0 in first & second else either - ZERO


def _times(first: Signs, second: Signs) -> Signs:
    if first == ZERO or second == ZERO:
        return ZERO
    if NOT_REAL in first | second:
        return ANY if 0 in first | second else NONZERO
    return frozenset(x * y for x in first for y in second)


def _of_power(base: Signs, exponent: Expr) -> Signs:
    if base == POSITIVE and signs(exponent) <= REAL:
        return POSITIVE
    if not exponent.is_Rational:
        return ANY if 0 in base else NONZERO
    if exponent < 0:
        base -= ZERO
    if NOT_REAL in base or (-1 in base and not exponent.is_Integer):
        return NONZERO | base
    return frozenset(map(abs, base)) if exponent.is_even else base


def _of_polynomial(value: Expr) -> Signs:
    value = sympy.expand(value)
    found = _of_expanded(value)
    if len(found) > 1 and value.is_Add:
        factors = (factor.as_base_exp() for factor in sympy.Mul.make_args(sympy.factor(value)))
        found &= reduce(_times, (_of_power(_of_expanded(sympy.expand(base)), power) for base, power in factors))
    return found


def _of_expanded(value: Expr) -> Signs:
    if value.is_number or not value.is_Add:
        return signs(value)
    coefficients: dict[Expr, Expr] = {}
    for term in value.args:
        constant, monomial = term.as_independent(*value.free_symbols, as_Add=False)
        coefficients[monomial] = coefficients.get(monomial, 0) + constant
    found = reduce(_plus, (_times(signs(monomial), signs(constant)) for monomial, constant in coefficients.items()))
    return found if len(found) == 1 else found & _by_roots(value) & _by_squaring(value)


def _by_roots(value: Expr) -> Signs:
    """A polynomial with no root in its variable's range keeps one sign there."""
    variable, *others = value.free_symbols
    polynomial = None if others or not variable.is_real else value.as_poly(variable)
    if polynomial is None or not (polynomial.domain.is_ZZ or polynomial.domain.is_QQ):
        return ANY
    return REAL if polynomial.count_roots(0 if variable.is_nonnegative else None) else signs(polynomial.eval(0))


def _by_squaring(value: Expr) -> Signs:
    """Where u > 0 and v <= 0, u + v has the sign of u^2 - v^2."""
    roots = [part for part in value.atoms(sympy.Pow) if part.exp == sympy.S.Half and part.free_symbols]
    if len(roots) != 1:
        return ANY
    plain, radical = value.as_independent(roots[0], as_Add=True)
    squares = sympy.expand(radical**2 - plain**2)
    if plain == 0 or squares.has(roots[0]):
        return ANY
    of_radical, of_plain, of_squares = signs(radical), signs(plain), signs(squares)
    if of_radical not in (POSITIVE, NEGATIVE) or not of_plain | of_squares <= REAL:
        return ANY
    if _times(of_radical, of_plain) <= NEGATIVE | ZERO:
        return _times(of_radical, of_squares)
    return ANY if -1 in of_squares else of_radical | (of_squares & ZERO)
