"""Arithmetic that is certain, or says that it is not.

A number is an int or Fraction, an arb (certainly real) or an acb. Two more stand for a variable: a polynomial,
and a series of two terms, which is a value with its slope. A tuple is a vector.
"""

import math
from fractions import Fraction
from typing import Any

from flint import acb, arb, arb_series, fmpq, fmpq_poly, fmpz

Value = Any
EXACT = (int, Fraction)
# A longer number becomes a ball, so that every step is quick.
MAX_BITS = 2_000


class Unsure(Exception):
    """Not understood, or too close to call. It is never evidence."""


class Undefined(Exception):
    """Certainly without a value."""


class NotReal(Undefined):
    """Outside a function's real domain."""


def tidy(x: Value) -> Value:
    if type(x) is int:
        return x if x.bit_length() <= MAX_BITS else +arb(x)
    if type(x) is Fraction:
        if x.denominator == 1:
            return tidy(x.numerator)
        return x if x.numerator.bit_length() + x.denominator.bit_length() <= MAX_BITS else ball(x)
    if type(x) is fmpq_poly:
        require(x.degree() <= 40 and x.numer().height_bits() + x.denom().bit_length() <= MAX_BITS)
    elif type(x) is not arb_series:
        require(x.is_finite())
        if type(x) is acb:
            return tidy(x.real) if x.imag.is_zero() else x
        if x.is_exact() and abs(x.man_exp()[1]) < MAX_BITS // 2:
            return tidy(middle(x))
    return x


def require(certain: object) -> None:
    if not certain:
        raise Unsure


def middle(x: arb) -> Fraction:
    mantissa, exponent = map(int, x.mid().man_exp())
    require(abs(exponent) <= MAX_BITS)
    return Fraction(mantissa) * Fraction(2) ** exponent


def whole(x: Value, least: float = -math.inf, most: float = math.inf) -> int:
    require(type(x) is int and least <= x <= most)
    return int(x)


def exact(x: Value) -> Fraction:
    require(type(x) in EXACT)
    return Fraction(x)


def ball(x: Value) -> Value:
    if type(x) in EXACT:
        return arb(x.numerator) / x.denominator
    require(type(x) in (arb, acb, arb_series))
    return x


def polynomial(x: Value) -> fmpq_poly:
    return x if type(x) is fmpq_poly else fmpq_poly([fmpq(*exact(x).as_integer_ratio())])


def _alike(a: Value, b: Value) -> tuple[Value, Value]:
    kinds = type(a), type(b)
    if kinds[0] in EXACT and kinds[1] in EXACT:
        return a, b
    if fmpq_poly in kinds:
        return polynomial(a), polynomial(b)
    require(not (acb in kinds and arb_series in kinds))
    return ball(a), ball(b)


def add(a: Value, b: Value) -> Value:
    if type(a) is tuple and type(b) is tuple and len(a) == len(b):
        return tuple(map(add, a, b))
    a, b = _alike(a, b)
    return tidy(a + b)


def multiply(a: Value, b: Value) -> Value:
    if (type(a) is tuple) != (type(b) is tuple):
        vector, scale = (a, b) if type(a) is tuple else (b, a)
        return tuple(multiply(scale, part) for part in vector)
    a, b = _alike(a, b)
    return tidy(a * b)


def subtract(a: Value, b: Value) -> Value:
    return add(a, multiply(-1, b))


def divide(a: Value, b: Value) -> Value:
    if is_zero(b):
        raise Undefined
    return multiply(a, Fraction(1, b) if type(b) in EXACT else tidy(1 / b))


def sign(x: Value) -> int:
    if type(x) in EXACT:
        return int(x.numerator > 0) - int(x.numerator < 0)
    x = x[0] if type(x) is arb_series else x
    require(type(x) is arb and (x > 0 or x < 0))
    return 1 if x > 0 else -1


def compare(a: Value, b: Value) -> int:
    if type(a) is int and type(b) is int:
        return (a > b) - (a < b)
    if type(a) is float or type(b) is float:  # The only floats are oo and -oo.
        require(type(a) is not type(b) and {type(a), type(b)} <= {float, arb, *EXACT})
        return 1 if (a > 0 if type(a) is float else b < 0) else -1
    return sign(subtract(a, b))


def is_zero(x: Value) -> bool:
    if type(x) is acb:
        require(not x.contains(0))
        return False
    return sign(x) == 0


def power(base: Value, exponent: Value) -> Value:
    if type(exponent) is int and abs(exponent) < 2**64:
        if exponent < 0:
            return power(divide(1, base), -exponent)
        if type(base) is fmpq_poly:
            return tidy(base ** whole(exponent, 0, 40))
        if type(base) in EXACT and (max(abs(base.numerator), base.denominator) - 1).bit_length() * exponent < MAX_BITS:
            return tidy(base**exponent)
        return tidy(ball(base) ** exponent)
    if sign(base) == 0:
        return 0 if sign(exponent) > 0 else divide(1, 0)
    require(sign(base) > 0)
    if type(exponent) is Fraction and exponent.denominator <= 100:
        return power(root(base, exponent.denominator), exponent.numerator)
    return analytic("exp", multiply(exponent, log(base)))


def root(x: Value, index: Value = 2) -> Value:
    whole(index, 1, 100)
    if sign(x) < 0:
        if index % 2 == 0:
            raise NotReal
        return multiply(-1, root(multiply(-1, x), index))
    if type(x) in EXACT:
        guess = Fraction(int(fmpz(x.numerator).root(index)), int(fmpz(x.denominator).root(index)))
        if guess**index == x:
            return tidy(guess)
    return analytic("sqrt", x) if index == 2 else analytic("exp", divide(log(x), index))


def log(x: Value, base: Value = None) -> Value:
    if sign(x) <= 0:
        raise NotReal
    return analytic("log", x) if base is None else divide(log(x), log(base))


def analytic(function: str, x: Value) -> Value:
    x = ball(x)
    require(abs(x[0] if type(x) is arb_series else x) < 2**64 or function in ("sqrt", "log"))
    return tidy(getattr(x, function)())


def floor(x: Value) -> int:
    if type(x) in EXACT:
        return int(x.numerator // x.denominator)
    require(type(x) is arb and abs(x) < 2**64)
    return whole(tidy(x.floor()))


def roots(of: Value) -> list[Value]:
    """All complex roots, with multiplicity."""
    require(0 <= polynomial(of).degree() <= 12 and polynomial(of).numer().height_bits() <= 100)
    found = []
    for factor, times in polynomial(of).factor()[1]:
        if factor.degree() == 1:
            found += [rational(-factor[0] / factor[1])] * times
        else:
            found += [tidy(x) for x, _ in factor.complex_roots()] * times
    return found


def rational(x: fmpq) -> Value:
    return tidy(Fraction(int(x.p), int(x.q)))
