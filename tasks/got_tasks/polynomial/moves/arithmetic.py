"""Functions that jump, where SymPy would go by floating point or leave them unevaluated."""

import math
from collections.abc import Callable, Sequence
from functools import cmp_to_key

import sympy

from got_tools import exact
from got_tools.errors import Undecided
from got_tools.symbolic import Expr


def rational(value: Expr) -> Expr | None:
    """An algebraic number as a fraction, or None if it is irrational."""
    if value.is_Rational:
        return value
    if not value.is_number or value.is_algebraic is False:
        raise Undecided(f"cannot decide whether {value} is rational")
    minimal = sympy.minimal_polynomial(value, sympy.Dummy(), polys=True)
    return -minimal.nth(0) / minimal.nth(1) if minimal.degree() == 1 else None


def _fraction(value: Expr) -> Expr:
    if (fraction := rational(value)) is None:
        raise Undecided(f"{value} is not rational")
    return fraction


def _whole(value: Expr) -> int:
    if not _fraction(value).is_Integer:
        raise Undecided(f"{value} is not an integer")
    return int(_fraction(value))


def _sign(value: Expr) -> int:
    if not value.is_number or (sign := exact.sign(value)) is None:
        raise Undecided(f"cannot decide the sign of {value}")
    return sign


def _round(value: Expr, places: Expr = sympy.S.Zero) -> Expr:
    """Halves go away from zero."""
    scale, sign = sympy.Integer(10) ** _whole(places), _sign(value)
    return sign * exact.floor(sign * value * scale + sympy.S.Half) / scale


def _absolute(value: Expr) -> Expr:
    if not value.is_number:
        return sympy.Abs(value)
    if (sign := exact.sign(value)) is not None:
        return sign * value
    # Zero is hard to prove of a sum of many moduli, so one whose square is whole is worked out alone.
    modulus = sympy.Abs(value, evaluate=False)
    square = (exact.enclose(modulus).real ** 2).unique_fmpz()
    simple = modulus if square is None else sympy.sqrt(int(square))
    return simple if exact.is_zero(modulus - simple) else modulus


def _part(function: Expr) -> Callable[[Expr], Expr]:
    """Left unevaluated, since SymPy guesses the branch of a nested radical numerically."""
    return lambda value: function(value, evaluate=not value.is_number or value.is_Rational)


def _mod(value: Expr, modulus: Expr) -> Expr:
    if _sign(modulus) == 0:
        raise Undecided("there is no remainder modulo 0")
    return value - modulus * exact.floor(value / modulus)


def _order(first: Expr, second: Expr) -> int:
    return _sign(first - second)


def _ascending(values: Sequence[Expr]) -> list[Expr]:
    for value in values:
        _sign(value)  # Only real numbers are ordered.
    return sorted(values, key=cmp_to_key(_order))


def _surd(value: Expr, place: Expr) -> Expr:
    """The first to fourth of a, b, c, d, where the value is (a + b*sqrt(c))/d in lowest terms."""
    minimal = sympy.minimal_polynomial(value, sympy.Dummy(), polys=True)
    if minimal.degree() != 2 or place not in (1, 2, 3, 4):
        raise Undecided(f"{value} is not a quadratic surd")
    top, middle, last = map(int, minimal.all_coeffs())
    discriminant = middle**2 - 4 * top * last
    radicand = math.prod(prime for prime, count in sympy.factorint(discriminant).items() if count % 2)
    multiple = math.isqrt(discriminant // radicand) * _sign(value + sympy.Rational(middle, 2 * top))
    common = math.gcd(middle, multiple, 2 * top)
    return sympy.Integer((-middle // common, multiple // common, radicand, 2 * top // common)[int(place) - 1])


FUNCTIONS: dict[str, Callable[..., Expr]] = {
    "abs": _absolute,
    "re": _part(sympy.re),
    "im": _part(sympy.im),
    "conjugate": _part(sympy.conjugate),
    "floor": exact.floor,
    "ceil": lambda value: -exact.floor(-value),
    "round": _round,
    "mod": _mod,
    "surd": _surd,
    "min": lambda *values: _ascending(values)[0],
    "max": lambda *values: _ascending(values)[-1],
    "numerator": lambda value: sympy.Integer(_fraction(value).p),
    "denominator": lambda value: sympy.Integer(_fraction(value).q),
    "digitsum": lambda value: sympy.Integer(sum(map(int, str(abs(_whole(value)))))),
    "gcd": lambda *values: sympy.Integer(math.gcd(*map(_whole, values))),
    "lcm": lambda *values: sympy.Integer(math.lcm(*map(_whole, values))),
}
