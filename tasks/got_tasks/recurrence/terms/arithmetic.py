"""Exact values in a tidy form, and the functions of whole numbers."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import flint
import sympy

from got_tasks.recurrence.terms.errors import Undefined
from got_tasks.recurrence.terms.signs import ANY, NONZERO, ZERO, Signs, signs
from got_tools import exact
from got_tools.errors import LimitError, NotationError, Undecided
from got_tools.limits import MAX_DIGITS
from got_tools.symbolic import Expr, formal, power

MAX_BITS = int(MAX_DIGITS * math.log2(10))
MAX_PARTS = 3000
_LARGEST_FACTORED = 10**40
_LARGEST_DENOMINATOR = 180


def brief(value: Expr) -> str:
    """A value for a message."""
    try:
        text = formal(value)
    except NotationError:
        text = str(value)
    return text if len(text) <= 200 else f"{text[:40]}…"


def bounded(value: Expr) -> Expr:
    parts = [value] if value.is_Rational else list(sympy.preorder_traversal(value))
    if len(parts) > MAX_PARTS:
        raise LimitError(f"a value passes the limit of {MAX_PARTS:,} symbols")
    if any(part.is_Rational and max(part.p.bit_length(), part.q.bit_length()) > MAX_BITS for part in parts):
        raise LimitError(f"a number passes the limit of {MAX_DIGITS:,} digits")
    return value


def is_linear(value: Expr) -> bool:
    """Whether it is a sum of rational multiples of symbols, which SymPy keeps collected."""
    return all(term.as_coeff_Mul()[1].is_Atom for term in sympy.Add.make_args(value))


def tidy(value: Expr) -> Expr:
    """The same value, written so that equal values usually look the same."""
    bounded(value)
    if is_linear(value):
        return value
    if not value.is_number:
        return bounded(sympy.cancel(value))
    if (reduced := _in_one_algebraic_number(value)) is not None:
        return bounded(reduced)
    if any(part.exp.is_negative and part.base.is_Add for part in value.atoms(sympy.Pow)):
        value = sympy.radsimp(value)
    return bounded(sympy.expand(value, log=False))


def _in_one_algebraic_number(value: Expr) -> Expr | None:
    """A rational function of one number such as cos(pi/7), as a polynomial of low degree in it."""
    atoms = value.atoms(sympy.CRootOf) or value.atoms(sympy.sin, sympy.cos, sympy.tan)
    minimal = _minimal_polynomial(*atoms) if len(atoms) == 1 else None
    if minimal is None:
        return None
    top, bottom = (
        part.as_poly(minimal.gen) for part in sympy.fraction(sympy.together(value.xreplace({min(atoms): minimal.gen})))
    )
    if not all(part is not None and (part.domain.is_ZZ or part.domain.is_QQ) for part in (top, bottom)):
        return None
    return (top * bottom.to_field().invert(minimal)).rem(minimal).as_expr().xreplace({minimal.gen: min(atoms)})


@lru_cache(maxsize=64)
def _minimal_polynomial(number: Expr) -> Expr | None:
    x = sympy.Dummy("x")
    if isinstance(number, sympy.CRootOf):
        return sympy.Poly(number.poly.all_coeffs(), x, domain="QQ")
    turns = number.args[0] / sympy.pi
    if not (turns.is_Rational and turns.q <= _LARGEST_DENOMINATOR):
        return None
    return sympy.minimal_polynomial(number, x, polys=True).to_field()


def is_among(value: Expr, allowed: Signs) -> bool:
    """Whether the value's sign is certainly allowed, or certainly not."""
    possible = _zero_or_not(value) if allowed in (ZERO, NONZERO) else signs(value)
    if possible <= allowed or not possible & allowed:
        return possible <= allowed
    raise Undecided(f"the sign of `{brief(value)}` is not known")


def _zero_or_not(value: Expr) -> Signs:
    if value.is_Rational:
        return signs(value)
    if value.is_number:
        return {True: ZERO, False: NONZERO, None: ANY}[exact.is_zero(value)] if value.is_finite else signs(value)
    return ZERO if vanishes(value) else signs(value)


def vanishes(value: Expr) -> bool:
    """True only if the value is zero whatever its symbols stand for. False proves nothing."""
    if value.is_number:
        return bool(exact.is_zero(value) or _logarithms_cancel(value) or _angles_cancel(value))
    if is_linear(value):
        return False
    top = sympy.expand(sympy.fraction(sympy.together(value))[0])
    coefficients: dict[Expr, Expr] = {}
    for term in sympy.Add.make_args(top):
        constant, monomial = term.as_independent(*value.free_symbols, as_Add=False)
        coefficients[monomial] = coefficients.get(monomial, 0) + constant
    return all(map(vanishes, coefficients.values()))


def _logarithms_cancel(value: Expr) -> bool:
    return bool(value.has(sympy.log) and sympy.cancel(value.replace(sympy.log, logarithm)) == 0)


def _angles_cancel(value: Expr) -> bool:
    """e^(2i*atan(x)) is (1 + i*x)/(1 - i*x), and the only angle near 0 with e^(2i*angle) = 1 is 0."""
    if not (value.has(sympy.atan, sympy.acot) and abs(exact.enclose(value)) < 1):
        return False
    turn = sympy.S.One
    for count, angle in (term.as_coeff_Mul() for term in sympy.Add.make_args(value)):
        if angle is sympy.pi:
            turn *= sympy.exp(2 * sympy.I * sympy.pi * count)
        elif isinstance(angle, sympy.atan | sympy.acot) and count.is_Integer:
            tangent = angle.args[0] if isinstance(angle, sympy.atan) else 1 / angle.args[0]
            turn *= ((1 + sympy.I * tangent) / (1 - sympy.I * tangent)) ** count
        else:
            return False
    return bool(exact.is_zero(turn - 1))


def logarithm(value: Expr) -> Expr:
    """Split over primes, so that the logarithms of rationals cancel."""
    if value.is_Rational and value > 0 and max(value.p, value.q) < _LARGEST_FACTORED:
        return sympy.Add(*(count * sympy.log(prime) for prime, count in sympy.factorrat(value).items()))
    if value.is_Mul and all(factor.is_positive for factor in value.args):
        return sympy.Add(*map(logarithm, value.args))
    if value.is_Pow and value.base.is_positive and value.exp.is_real:
        return value.exp * logarithm(value.base)
    if value.is_Integer and value > 0 and (split := sympy.perfect_power(value.p)):
        return split[1] * logarithm(sympy.Integer(split[0]))
    return sympy.log(value)


def raised(base: Expr, exponent: Expr) -> Expr:
    """Sums of surds are raised by repeated squaring, which keeps them short."""
    if base.is_Add and base.is_number and exponent.is_Integer and abs(exponent) > 2:
        half = raised(base, exponent // 2) if exponent > 0 else None
        return tidy(1 / raised(base, -exponent) if half is None else half * half * base ** (exponent % 2))
    if base.is_number and exponent.is_Rational and abs(exponent) > 4 * MAX_BITS and base**4 not in (0, 1):
        raise LimitError(f"a power passes the limit of {MAX_DIGITS:,} digits")
    if exponent == sympy.S.Half and not base.is_Rational:
        return square_root(base) if base.is_number else sympy.sqrt(sympy.factor(base))
    return power(base, exponent)


def square_root(value: Expr) -> Expr:
    """Of a constant, with a root of surds taken out where that can be done."""
    value = tidy(value)
    is_flat = all(part.base.is_Rational for part in value.atoms(sympy.Pow))
    return sympy.sqrtdenest(sympy.sqrt(value)) if is_flat and len(value.args) < 5 else sympy.sqrt(value)


def floor(value: Expr) -> Expr:
    if value.is_number:
        return exact.floor(value)
    return value if value.is_integer else sympy.floor(value, evaluate=False)


def is_integer(value: Expr) -> bool:
    if value.is_Rational:
        return bool(value.is_Integer)
    if value.is_number:
        return is_among(value - floor(value), ZERO)
    if sympy.expand(value).is_integer:
        return True
    raise Undecided(f"whether `{brief(value)}` is an integer is not known")


def integer(value: Expr) -> int:
    if value.is_Integer:
        return int(value.p)
    if value.is_number and is_integer(value):
        return int(floor(value).p)
    raise Undecided(f"`{brief(value)}` is not known to be an integer")


def remainder(value: Expr, modulus: Expr) -> Expr:
    if modulus == 0:
        raise Undefined("a remainder is taken modulo zero")
    if value.is_Integer and modulus.is_Integer:
        return sympy.Integer(value.p % modulus.p)
    if value.is_number and modulus.is_number:
        return value - modulus * floor(value / modulus)
    whole, rest = sympy.expand(value).as_coeff_Add()
    if modulus.is_number and sympy.expand(rest / modulus).is_integer:
        return remainder(whole, modulus)
    return sympy.Mod(value, modulus, evaluate=False)


def divisors(number: int) -> list[int]:
    if not 0 < abs(number) < _LARGEST_FACTORED:
        raise Undecided("the divisors of so large a number, or of zero, are not listed")
    return [int(divisor) for divisor in sympy.divisors(number)]


def is_prime(value: Expr) -> bool:
    return is_integer(value) and integer(value) > 1 and bool(flint.fmpz(integer(value)).is_prime())


def is_square(value: Expr) -> bool:
    return is_integer(value) and (whole := integer(value)) >= 0 and math.isqrt(whole) ** 2 == whole


def _of_integers(word: str, function: Callable[..., int]) -> Callable[..., Expr]:
    """These functions are positive at positive integers, which is all that is known of them at symbols."""

    def apply(*values: Any) -> Expr:
        if all(value.is_integer and value.is_positive for value in values) and not sympy.Add(*values).is_number:
            return sympy.Function(word, integer=True, positive=True)(*values)
        return sympy.Integer(function(*map(integer, values)))

    return apply


def _fraction(value: Expr) -> Expr:
    if not value.is_Rational:
        raise Undecided(f"`{brief(value)}` is not known to be rational")
    return value


def _rounded(value: Expr, places: Expr = sympy.S.Zero) -> Expr:
    """Halves go away from zero."""
    if is_among(value, frozenset({-1})):
        return -_rounded(-value, places)
    scale = power(sympy.Integer(10), sympy.Integer(integer(places)))
    return floor(value * scale + sympy.S.Half) / scale


FUNCTIONS: dict[str, Callable[..., Expr]] = {
    "floor": floor,
    "ceil": lambda value: -floor(-value),
    "mod": remainder,
    "round": _rounded,
    "gcd": _of_integers("gcd", math.gcd),
    "lcm": _of_integers("lcm", math.lcm),
    "digitsum": _of_integers("digitsum", lambda whole: sum(map(int, str(flint.fmpz(abs(whole)))))),
    "numerator": lambda value: sympy.Integer(_fraction(value).p),
    "denominator": lambda value: sympy.Integer(_fraction(value).q),
}
