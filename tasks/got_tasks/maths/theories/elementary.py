"""Quotients, roots, powers and logarithms, in normal form. Each states its guard before it relies on it."""

import math
from fractions import Fraction
from typing import Any

import flint

from got_tasks.maths.theories import constants, logic
from got_tasks.maths.theories.constants import I, is_integer, is_real, signs
from got_tasks.maths.theories.intervals import EVERYTHING, NOT_NEGATIVE, POSITIVE, Interval
from got_tasks.maths.theories.logic import Condition, negation, require
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Kind,
    Number,
    Rational,
    atom,
    atoms,
    factored,
    lone_atom,
    lowest,
    mapped,
    of,
    parts,
    quotient,
    raised,
    reciprocal,
    terms,
    unknowns,
)
from got_tools.errors import Undecided

_SIMPLE_TERMS = 30  # Longer radicands and arguments are not factored.


def divide(top: Number, bottom: Number) -> Number:
    require(negation(logic.zero(bottom)), "it divides by zero")
    result: Number = lowest(top * reciprocal(bottom))
    return result


def real_part(value: Number) -> Number:
    return value if is_real(value) else (value + constants.conjugate(value)) * Fraction(1, 2)


def imaginary_part(value: Number) -> Number:
    return 0 if is_real(value) else (value - constants.conjugate(value)) * I * Fraction(-1, 2)


def must_be_real(value: Number, function: str) -> Number:
    if not is_real(value):
        raise Undecided(f"{function} is taken of real numbers only")
    return value


def kind_of(*values: Number) -> Kind:
    return "integer" if all(map(is_integer, values)) else "real" if all(map(is_real, values)) else "complex"


def choice(condition: Condition, first: Number, second: Number) -> Number:
    """The first where the condition holds, and otherwise the second."""
    if isinstance(condition, bool) or first == second:
        return first if condition else second
    return atom("if", condition, first, second, kind=kind_of(first, second), unknown=True)


def opaque(function: str, *args: Any, kind: Kind = "real", bounds: Interval = EVERYTHING) -> Form:
    """A value of which nothing is known, not even that it exists."""
    require(logic.test(f"defined {function}", *args))
    return atom(function, *args, kind=kind, bounds=bounds, unknown=True)


def absolute(value: Number) -> Number:
    if not isinstance(value, Form):
        return -value if value < 0 else value
    if not is_real(value):
        return _root(value * constants.conjugate(value), 2)
    possible = signs(value)
    if possible <= {0, 1} or possible <= {-1, 0}:
        return value if 1 in possible else -value
    content, factors = _factors(value)
    result: Number = absolute(content)
    for factor, exponent in factors:
        result = result * raised(factor if exponent % 2 == 0 else _absolute_factor(factor), exponent)
    return result


def _absolute_factor(factor: Form) -> Number:
    if signs(factor) <= {0, 1} or signs(factor) <= {-1, 0}:
        return absolute(factor)
    square = parts(factor * factor)[0]
    return atom("abs", factor, kind=kind_of(factor), bounds=NOT_NEGATIVE, degree=2, power=square)


def _factors(value: Number) -> tuple[Rational, list[tuple[Form, int]]]:
    """Real polynomials whose product, with the content, is this real number. Those below have negative exponents."""
    if not all(is_real(quotient(part)) for part in parts(value)):
        raise Undecided("a real number is written as a quotient of complex ones")
    content: Rational = 1
    found: list[tuple[Form, int]] = []
    for side, part in zip((1, -1), parts(value), strict=True):
        is_simple = len(part) <= _SIMPLE_TERMS and all(a.kind != "complex" for a in atoms(Form(part)))
        number, factors = factored(part) if is_simple else (1, [(Form(part), 1)])
        content = lowest(content * Fraction(number) ** side)
        found += [(factor, side * exponent) for factor, exponent in factors]
    return content, found


def _split(value: Number) -> tuple[list[tuple[Number, int]], Number]:
    """Factors that are known to be positive, primes among them, and the rest."""
    content, factors = _factors(value)
    known: list[tuple[Number, int]] = [*_primes(content.numerator, 1), *_primes(content.denominator, -1)]
    rest: Number = 1 if content > 0 else -1
    for factor, exponent in factors:
        if (possible := signs(factor)) in ({1}, {-1}):
            known.append((factor if possible == {1} else -factor, exponent))
            rest = -rest if possible == {-1} and exponent % 2 else rest
        else:
            rest = rest * raised(factor, exponent)
    return known, rest


def _primes(whole: int, side: int) -> list[tuple[int, int]]:
    """What is left of a long number after trial division may be composite, which costs only uniqueness."""
    number = flint.fmpz(abs(whole))
    factors = number.factor() if number.bit_length() <= 128 else number.factor_smooth(16)
    return [(int(prime), side * int(exponent)) for prime, exponent in factors]


def root(value: Number, degree: int) -> Number:
    """The real root: an even one needs a radicand that is not negative."""
    must_be_real(value, "a root")
    if degree % 2 == 0:
        require(negation(logic.negative(value)), "it takes an even root of a negative number")
    return _root(value, degree)


def principal_root(value: Number) -> Number:
    """The complex square root with the greater real part or, if those are equal, the greater imaginary part."""
    if not unknowns(value):
        size, real = absolute(value), real_part(value)
        right, up = (_root(lowest((size + real * side) * Fraction(1, 2)), 2) for side in (1, -1))
        return lowest(right + I * up * (-1 if constants.sign(imaginary_part(value)) < 0 else 1))  # type: ignore[no-any-return]
    if any(parts(value)[1]):
        raise Undecided("a complex square root is taken of polynomials only")
    return atom("csqrt", value, kind="complex", degree=2, power=parts(value)[0])


def quadratic_roots(a: Number, b: Number, c: Number) -> list[Number]:
    """Of ax² + bx + c, whose discriminant is a real constant."""
    discriminant = lowest(b * b - 4 * a * c)
    gap = root(discriminant, 2) if constants.sign(discriminant) >= 0 else I * root(-discriminant, 2)
    return [lowest((gap * side - b) * reciprocal(2 * a)) for side in (-1, 1)]


def _root(value: Number, degree: int) -> Number:
    if degree == 1 or constants.is_zero(value):
        return value if degree == 1 else 0
    if type(value) is int and value > 0 and (whole := int(flint.fmpz(value).root(degree))) ** degree == value:
        return whole
    known, rest = _split(value)
    result: Number = 1
    for base, exponent in known:
        result = result * _positive_power(base, Fraction(exponent, degree))
    if not isinstance(rest, Form):  # An even root of what is negative throughout has been guarded against.
        return lowest(result * rest if degree % 2 else result)  # type: ignore[no-any-return]
    content, factors = _factors(rest)
    radicand: Number = content
    for factor, exponent in factors:
        outside, inside = divmod(exponent, degree)
        result = result * raised(factor if degree % 2 else absolute(factor), outside)
        radicand = radicand * raised(factor, inside)
    return (
        result
        * (_root_atom(radicand, degree) if isinstance(radicand, Form) else _root(absolute(radicand), degree))
        * (-1 if degree % 2 and not isinstance(radicand, Form) and radicand < 0 else 1)
    )


def _root_atom(radicand: Number, degree: int) -> Number:
    bounds = POSITIVE if signs(radicand) == {1} else EVERYTHING if degree % 2 else NOT_NEGATIVE
    return atom("root", radicand, degree, bounds=bounds, degree=degree, power=parts(radicand)[0])


def _positive_power(base: Number, exponent: Fraction) -> Number:
    """For a positive number with no factor that is known to be positive."""
    whole, part = divmod(exponent.numerator, exponent.denominator)
    inner = lone_atom(base)
    if not part:
        return raised(base, whole)
    if any(parts(base)[1]):  # A root atom holds a polynomial.
        return raised(_root(base, exponent.denominator), exponent.numerator)
    if inner and inner.head == "exp":
        return real_exp(inner.args[0] * exponent)
    if inner and inner.head == "root" and signs(inner.args[0]) == {1}:
        return _positive_power(inner.args[0], exponent / inner.args[1])
    return raised(base, whole) * raised(_root_atom(base, exponent.denominator), part)


def power(base: Number, exponent: Number) -> Number:
    """0^0 is 1. A negative base has real powers for fractions with an odd denominator, and no others."""
    if type(exponent) is int and isinstance(base, Form) and base in (I, -I):
        exponent %= 4
    if isinstance(exponent, Form) and not unknowns(exponent) and logic.integer(exponent):
        exponent = constants.floor(exponent)
    if not isinstance(exponent, Form):
        radical = base if exponent.denominator == 1 else root(base, exponent.denominator)
        return raised(radical if exponent >= 0 else divide(1, radical), abs(exponent.numerator))
    must_be_real(exponent, "a power of this base")
    possible = signs(base) if is_real(base) else {-1, 0, 1}
    if possible == {1}:
        return real_exp(exponent * _log_of_base(base))
    if is_integer(exponent) and (value := _whole_power(base, exponent, possible)) is not None:
        return value
    if possible == {0} and 0 not in signs(exponent):
        require(logic.positive(exponent), "it divides by zero")
        return 0
    if not unknowns((base, exponent)):
        raise Undecided("an irrational power is taken of positive numbers only")
    return opaque("pow", base, exponent, kind="real" if is_real(base) else "complex")


def _log_of_base(base: Number) -> Number:
    """2 - √3 is taken as 1/(2 + √3), so that the powers of the two cancel."""
    top, bottom = parts(base)
    surds = [monomial for monomial in top if monomial]
    is_surd = len(surds) == 1 and not any(bottom) and all(a.degree == 2 and not any(a.power) for a, _ in surds[0])
    if not is_surd or unknowns(base) or top.get((), 0) * top[surds[0]] >= 0:
        return log(base)
    twin = Form({monomial: max(c, -c) for monomial, c in top.items()})
    return log(base * twin) - log(twin)


def _whole_power(base: Number, exponent: Form, possible: set[int]) -> Number | None:
    """A product of one atom for each term of the exponent. A base that may be 0 is never divided by."""
    if possible == {-1} and base != -1:
        return power(-1, exponent) * power(-base, exponent)
    is_nonzero = logic.zero(base) is False
    result: Number = 1
    shift = 0
    for c, monomial in terms(exponent.top):
        low = 0 if is_nonzero or monomial == 1 else constants.bounds(monomial).low
        if not isinstance(low, int) or (c < 0 and monomial != 1 and not is_nonzero):
            return None
        shift += int(c) * (1 if monomial == 1 else low)
        if monomial != 1 and base == -1:
            sign = atom("pow", -1, monomial, kind="integer", bounds=Interval(-1, 1), degree=2)
            result = result * raised(sign, int(c) % 2)
        elif monomial != 1:
            result = result * raised(atom("pow", base, monomial - low, kind=kind_of(base, Fraction(1, 2))), int(c))
    return result * raised(base, shift) if shift >= 0 or is_nonzero else None


def summands(value: Number) -> list[tuple[Rational, Number]]:
    """A sum as rational multiples of its terms."""
    top, bottom = parts(value)
    return [(c, quotient(parts(monomial)[0], bottom)) for c, monomial in terms(top)]


def real_exp(value: Number) -> Number:
    result: Number = 1
    for c, term in summands(value):
        inner = lone_atom(term)
        if inner and inner.head == "log" and signs(inner.args[0]) == {1}:
            result = result * _positive_power(inner.args[0], Fraction(c))
        elif inner and inner.head == "log" and c.denominator == 1:  # Its own guard makes the argument positive.
            result = result * raised(inner.args[0], int(c))
        else:
            result = result * raised(_exp_atom(lowest(term * Fraction(1, c.denominator))), c.numerator)
    return lowest(result)  # type: ignore[no-any-return]


def _exp_atom(argument: Number) -> Number:
    for part in atoms(argument):
        if part.head == "log" and type(part.args[0]) is int:
            exponent = argument * reciprocal(of(part))
            low = constants.bounds(exponent).low
            if is_integer(exponent) and low >= 0:
                return atom("exp", argument, kind="integer", bounds=Interval(part.args[0] ** min(int(low), 64)))
    possible = signs(argument)
    bounds = Interval(1, math.inf, 0 not in possible) if possible <= {0, 1} else POSITIVE
    return atom("exp", argument, bounds=Interval(0, 1, True, 0 not in possible) if possible <= {-1, 0} else bounds)


def log(value: Number) -> Number:
    require(
        logic.positive(must_be_real(value, "a logarithm")), "it takes the logarithm of a number that is not positive"
    )
    known, rest = _split(value)
    result: Number = 0
    for base, exponent in known:
        result = result + _log_atom(base) * exponent
    return result + atom("log", rest) if isinstance(rest, Form) else result


def _log_atom(base: Number) -> Number:
    inner = lone_atom(base)
    if inner and inner.head == "exp":
        argument: Number = inner.args[0]
        return argument
    if inner and inner.head == "root" and signs(inner.args[0]) == {1}:
        return log(inner.args[0]) * Fraction(1, inner.args[1])
    possible = signs(base - 1)
    return atom("log", base, bounds=POSITIVE if possible == {1} else NOT_NEGATIVE if possible <= {0, 1} else EVERYTHING)


def floor(value: Number) -> Number:
    if not unknowns(must_be_real(value, "floor")):
        return constants.floor(value)
    whole: Number = 0
    for c, term in summands(value):
        if is_integer(term):
            whole = whole + term * math.floor(c)
    rest = value - whole
    if not unknowns(rest):
        return whole + constants.floor(rest)
    low, high, _, high_open = constants.bounds(rest)
    bounds = Interval(low if low == -math.inf else math.floor(low), high, False, high_open).whole()
    return whole + (
        int(bounds.low) if bounds.low == bounds.high else atom("floor", rest, kind="integer", bounds=bounds)
    )


def fraction_of(part: Atom) -> tuple[tuple[str, Number], int] | None:
    """exp(x/2), sin(x/3) and the 4th root of x as a family, and the denominator that tells them apart within it."""
    if part.head == "root":
        return (("root", part.args[0]), part.args[1]) if signs(part.args[0]) <= {0, 1} else None
    if part.head not in ("exp", "sin", "cos") or constants.is_algebraic(part) or len(summands(part.args[0])) != 1:
        return None
    [(c, term)] = summands(part.args[0])
    return (("exp" if part.head == "exp" else "angle", term), c.denominator) if c.numerator == 1 else None


def finest(found: set[Atom]) -> dict[Atom, tuple[Number, int, int]]:
    """For each atom that has finer relatives: what they are a fraction of, its denominator, and their common one."""
    members = {part: member for part in found if (member := fraction_of(part))}
    common: dict[object, int] = {}
    for family, denominator in members.values():
        common[family] = math.lcm(common.get(family, 1), denominator)
    return {part: (family[1], k, common[family]) for part, (family, k) in members.items() if k != common[family]}


def _with_common_fractions(value: Form) -> Number | None:
    coarse = {part: found for part, found in finest(atoms(value)).items() if part.head in ("exp", "root")}

    def image(part: Atom) -> Number:
        if part not in coarse:
            return of(part)
        whole, k, common = coarse[part]
        fine = _root_atom(whole, common) if part.head == "root" else _exp_atom(lowest(whole * Fraction(1, common)))
        return raised(fine, common // k)

    return mapped(value, image) if coarse else None


def _without_logarithms(value: Form) -> Number | None:
    """A sum of logarithms is zero if the product of their arguments is 1."""
    logarithms = [(c, lone_atom(term)) for c, term in summands(value)]
    if unknowns(value) or not all(inner and inner.head == "log" and -100 < c < 100 for c, inner in logarithms):
        return None
    return real_exp(value * math.lcm(*(c.denominator for c, _ in logarithms))) - 1


constants.REDUCTIONS += [_with_common_fractions, _without_logarithms]
