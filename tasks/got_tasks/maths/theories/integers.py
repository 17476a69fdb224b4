"""Divisors, digits and remainders of given integers."""

import math
from fractions import Fraction

import flint

from got_tasks.maths.theories import constants, elementary, logic
from got_tasks.maths.theories.logic import Condition, require
from got_tasks.maths.theories.polynomials import Form, Number, Rational, lowest, raised, unknowns
from got_tasks.maths.theories.values import Fuel, is_prime as is_prime, whole
from got_tools.errors import LimitError, Undecided
from got_tools.limits import MAX_DIGITS

DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


def mod(value: Number, modulus: Number) -> Number:
    result: Number = lowest(value - modulus * elementary.floor(elementary.divide(value, modulus)))
    return result


def divides(divisor: Number, value: Number) -> Condition:
    if type(divisor) is int and type(value) is int:
        return value % divisor == 0 if divisor else value == 0
    require(logic.conjunction(map(logic.integer, (divisor, value))), "only integers divide")
    with logic.collecting() as needed:
        needed.append(logic.zero(mod(value, divisor)))
    return logic.disjunction([logic.conjunction([logic.zero(divisor), logic.zero(value)]), logic.conjunction(needed)])


def inverse(value: int, modulus: int) -> int:
    require(modulus > 0 and math.gcd(value, modulus) == 1, "there is no inverse")
    return pow(value, -1, modulus)


def factorisation(value: int) -> dict[int, int]:
    require(value != 0, "0 has no factorisation")
    return {int(prime): int(exponent) for prime, exponent in flint.fmpz(abs(value)).factor()}


def totient(value: int) -> int:
    return math.prod((prime - 1) * prime ** (exponent - 1) for prime, exponent in factorisation(value).items())


def cycle(base: int, modulus: int) -> tuple[int, int]:
    """The exponent from which the powers' remainders repeat, and their period."""
    late = modulus.bit_length()
    period = min(k for k in divisors(totient(modulus)) if pow(base, late + k, modulus) == pow(base, late, modulus))
    return next(k for k in range(late + 1) if pow(base, k + period, modulus) == pow(base, k, modulus)), period


def is_square(value: int) -> bool:
    return value >= 0 and math.isqrt(value) ** 2 == value


def is_squarefree(value: int) -> bool:
    return value != 0 and all(exponent == 1 for exponent in factorisation(value).values())


def divisors(value: int) -> frozenset[int]:
    found = [1]
    for prime, exponent in factorisation(value).items():
        Fuel.spend(len(found) * exponent)
        found = [divisor * prime**k for divisor in found for k in range(exponent + 1)]
    return frozenset(found)


def valuation(value: int, base: int) -> int:
    require(value != 0 and base > 1, "the valuation is infinite")
    if value % base:
        return 0
    half = valuation(value, base * base)
    return 2 * half + int(value // base ** (2 * half) % base == 0)


def digits(value: int, base: int = 10) -> tuple[int, ...]:
    require(base > 1, "a base must be at least 2")
    if value < 0:
        raise Undecided("readers disagree on the digits of a negative number")
    if base == 10:
        return tuple(str(value if value < 10**100 else flint.fmpz(value)).encode().translate(DIGIT_VALUES))
    found: list[int] = []
    while value or not found:
        value, digit = divmod(value, base)
        found.append(digit)
    return tuple(reversed(found))


def factorial(value: int) -> int:
    require(value >= 0, "a negative number has no factorial")
    if math.lgamma(min(value, 10**9) + 1) > MAX_DIGITS * math.log(10):
        raise LimitError(f"a number passed the limit of {MAX_DIGITS:,} digits")
    return math.factorial(value)


def binomial(top: Number, chosen: int) -> Number:
    """The falling product over a factorial, for any top; 0 if the number chosen is negative."""
    if chosen < 0:
        return 0
    if type(top) is int and top >= 0:
        if min(chosen, top - chosen) * min(top.bit_length(), 2 + (top // max(chosen, 1)).bit_length()) > 7 * MAX_DIGITS:
            raise LimitError(f"a number passed the limit of {MAX_DIGITS:,} digits")
        return math.comb(top, chosen)
    product: Number = Fraction(1, factorial(chosen))
    for k in range(chosen):
        product = lowest(product * (top - k))
    return lowest(product)  # type: ignore[no-any-return]


def rational(value: Number) -> Rational:
    """A constant as the fraction that it is. The ball only names the fraction to test."""
    if not isinstance(value, Form):
        return value
    if not unknowns(value) and constants.is_real(value):
        guess = Fraction(constants.floor(value * 10**60), 10**60).limit_denominator(10**25)
        if constants.is_zero(value - guess):
            return lowest(guess)  # type: ignore[no-any-return]
    raise Undecided("a rational number is needed, and this is not known to be one")


def rounded(value: Number, places: Number = 0) -> Number:
    """Halves go away from zero."""
    scale = raised(10, whole(places))
    size = elementary.divide(elementary.floor(elementary.absolute(value) * scale + Fraction(1, 2)), scale)
    return elementary.choice(logic.negative(elementary.must_be_real(value, "round")), -size, size)


def surd(value: Number, place: int) -> int:
    """The given one of a, b, c and d, where the value is (a + b√c)/d in lowest terms."""
    roots = [monomial for monomial in value.top if monomial] if isinstance(value, Form) else []
    plain = len(roots) == 1 and all(a.head == "root" and a.degree == 2 and type(a.args[0]) is int for a, _ in roots[0])
    if not isinstance(value, Form) or not plain or any(value.bottom) or not 1 <= place <= 4:
        raise Undecided("a number is not known to have the form (a + b√c)/d")
    a, b, c = value.top.get((), 0), value.top[roots[0]], math.prod(part.args[0] for part, _ in roots[0])
    require(is_squarefree(c), "the radicand is not squarefree")
    d = math.lcm(a.denominator, b.denominator)
    return (int(a * d), int(b * d), c, d)[place - 1]
