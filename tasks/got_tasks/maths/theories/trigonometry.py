"""Sines and cosines, as polynomials in those of single terms, and their inverses."""

import math
from fractions import Fraction

from got_tasks.maths.theories import constants, logic
from got_tasks.maths.theories.constants import PI, I, is_integer, signs
from got_tasks.maths.theories.elementary import (
    divide,
    finest,
    imaginary_part,
    must_be_real,
    power,
    real_exp,
    real_part,
    root,
    summands,
)
from got_tasks.maths.theories.intervals import Interval
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    Rational,
    atom,
    atoms,
    lone_atom,
    lowest,
    mapped,
    of,
    parts,
    reciprocal,
    unknowns,
)

Turn = tuple[Number, Number]  # A cosine and a sine.
_UNIT = Interval(-1, 1)
_LONGEST_MULTIPLE = 64
_INVERSES = ("asin", "acos", "atan")


def turn(angle: Number) -> Turn:
    result: Turn = (1, 0)
    for c, term in summands(must_be_real(angle, "a sine or cosine")):
        result = _added(result, _turn_of_term(c, term))
    return result


def _added(first: Turn, second: Turn) -> Turn:
    (a, b), (c, d) = first, second
    return lowest(a * c - b * d), lowest(a * d + b * c)


def _multiple(single: Turn, times: int) -> Turn:
    result: Turn = (1, 0)
    for _ in range(abs(times)):
        result = _added(result, single)
    return result if times > 0 else (result[0], -result[1])


def _turn_of_term(c: Rational, term: Number) -> Turn:
    if term == PI:
        return _cosine_of_fraction(Fraction(c)), _cosine_of_fraction(Fraction(1, 2) - c)
    if is_integer(half_turns := term * c * reciprocal(PI)):
        return power(-1, half_turns), 0
    if abs(c.numerator) > _LONGEST_MULTIPLE:
        return _multiple(_turn_atoms(lowest(term * max(c, -c))), 1 if c > 0 else -1)
    inner = lone_atom(term)
    if inner and inner.head in _INVERSES and c.denominator == 1:
        return _multiple(_turn_of_inverse(inner), int(c))
    return _multiple(_turn_atoms(lowest(term * Fraction(1, c.denominator))), c.numerator)


def _turn_atoms(angle: Number) -> Turn:
    cosine = atom("cos", angle, bounds=_UNIT)
    return cosine, atom("sin", angle, bounds=_UNIT, degree=2, power=parts(1 - cosine * cosine)[0])


def _turn_of_inverse(angle: Atom) -> Turn:
    value = angle.args[0]
    if angle.head == "atan":
        cosine = divide(1, root(1 + value * value, 2))
        return cosine, value * cosine
    other = root(1 - value * value, 2)
    return (value, other) if angle.head == "acos" else (other, value)


def _cosine_of_fraction(q: Fraction) -> Number:
    """cos(qπ), in square roots for the angles that are learnt by heart."""
    q = abs((q + 1) % 2 - 1)
    if 2 * q > 1:
        return -_cosine_of_fraction(1 - q)
    half, quarter = Fraction(1, 2), Fraction(1, 4)
    match q * 180:
        case 0 | 60 | 90 as degrees:
            return 1 if degrees == 0 else half if degrees == 60 else 0
        case 30 | 45 as degrees:
            return root(3 if degrees == 30 else 2, 2) * half
        case 15 | 75 as degrees:
            return (root(6, 2) + root(2, 2) * (1 if degrees == 15 else -1)) * quarter
        case 36 | 72 as degrees:
            return (root(5, 2) + (1 if degrees == 36 else -1)) * quarter
    return atom("cos", PI * q, bounds=Interval(0, 1, True, True))


def exp(value: Number) -> Number:
    cosine, sine = turn(imaginary_part(value))
    return real_exp(real_part(value)) * (cosine + I * sine)


def inverse(function: str, value: Number) -> Number:
    """asin, acos or atan."""
    must_be_real(value, function)
    if function != "atan":
        within = [logic.negation(logic.negative(gap)) for gap in (1 - value, 1 + value)]
        logic.require(logic.conjunction(within), f"{function} needs a number from -1 to 1")
    if not unknowns(value):
        if (angle := _familiar_angle(function, value)) is not None:
            return angle
        if signs(value) == {-1}:
            return (PI if function == "acos" else 0) - inverse(function, -value)
    return atom(function, value, bounds=Interval(0, Fraction(22, 7)) if function == "acos" else Interval(-2, 2))


def _familiar_angle(function: str, value: Number) -> Number | None:
    """Floats only name the rational multiple of π to test. It lies in the function's range, as the float does."""
    rough = float(constants.ball(value).real)
    angle = getattr(math, function)(rough if function == "atan" else min(max(rough, -1), 1)) / math.pi
    q = Fraction(angle).limit_denominator(1440)
    if abs(q - angle) > 1e-7:
        return None
    cosine, sine = turn(PI * q)
    gap = value * cosine - sine if function == "atan" else value - (sine if function == "asin" else cosine)
    return PI * q if constants.is_zero(gap) else None


def common_angles(found: set[Atom]) -> dict[Atom, Number]:
    """Sines and cosines of x, in those of x/2 where that occurs too."""
    return {
        part: _multiple(_turn_atoms(lowest(whole * Fraction(1, common))), common // k)[part.head == "sin"]
        for part, (whole, k, common) in finest(found).items()
        if part.head in ("sin", "cos") and common // k <= _LONGEST_MULTIPLE
    }


def _with_common_angles(value: Form) -> Number | None:
    images = common_angles(atoms(value))
    return mapped(value, lambda part: images.get(part, of(part))) if images else None


def _without_inverses(value: Form) -> Number | None:
    """A sum of angles that is less than 1 in size is zero if its sine is."""
    inverses = [c for c, term in summands(value) if (inner := lone_atom(term)) and inner.head in _INVERSES]
    if unknowns(value) or not inverses or not constants.is_real(value):
        return None
    whole = value * math.lcm(*(c.denominator for c in inverses))
    if not abs(constants.ball(whole)) < 1:
        return None
    sine = turn(whole)[1]
    return None if any(part.head in _INVERSES for part in atoms(sine)) else sine


constants.REDUCTIONS += [_with_common_angles, _without_inverses]
