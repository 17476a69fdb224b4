"""The one zero test and the one sign test.

A ball that excludes zero proves a sign. Zero itself is proved by algebra, or by a ball too small to hold any other
algebraic number of that degree and height; digits that merely agree prove nothing.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import flint
from flint import acb, arb

from got_tasks.maths.limits import MAX_BITS
from got_tasks.maths.theories.intervals import EVERYTHING, Interval
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    Polynomial,
    atom,
    atoms,
    grouped,
    mapped,
    of,
    parts,
    unknowns,
)
from got_tools.errors import LimitError, Undecided

# Its head is a word, which none of a problem's own functions can be.
I = atom("Imaginary", kind="complex", degree=2, power={(): -1})  # noqa: E741
PI = atom("pi", bounds=Interval(3, 4))
#: Each gives a number that is zero only if its argument is, or None. Higher theories add theirs.
REDUCTIONS: list[Callable[[Form], Number | None]] = []
_BITS = (64, 512, 8192)


def ball(value: Number, bits: int = 64) -> Any:
    """A complex ball that holds the constant."""
    with flint.ctx.workprec(bits):
        top, bottom = (_polynomial_ball(part, bits) for part in parts(value))
        return top / bottom


def _polynomial_ball(polynomial: Polynomial, bits: int) -> Any:
    total = acb(0)
    for monomial, c in polynomial.items():
        term = acb(flint.fmpq(c.numerator, c.denominator))
        for part, exponent in monomial:
            term *= _atom_ball(part, bits) ** exponent
        total += term
    return total


@lru_cache(maxsize=8192)
def _atom_ball(part: Atom, bits: int) -> Any:
    if part.unknowns:
        raise Undecided("the value depends on an unknown")
    if part.head in ("Imaginary", "pi"):
        return acb(0, 1) if part.head == "Imaginary" else acb.pi()
    if part.head == "CRootOf":
        return root_balls(part.args[0], bits)[part.args[1]]
    if (turn := _turn(part)) is not None:
        return acb(arb.cos_pi_fmpq(flint.fmpq(turn.numerator, turn.denominator)))
    inner = ball(part.args[0], bits)
    if part.head == "sealed":
        return inner
    if part.head == "conjugate":
        return inner.conjugate()
    if part.head == "root":  # The radicand of a constant is positive.
        return acb(inner.real.root(part.args[1]))
    if part.head in ("exp", "log", "sin", "cos", "asin", "acos", "atan"):
        return acb(getattr(inner.real, part.head)())
    raise Undecided(f"{part.head} of these constants cannot be bounded")


@lru_cache(maxsize=256)
def root_balls(polynomial: tuple[int, ...], bits: int) -> list[Any]:
    """The roots of an irreducible polynomial: the real ones ascending, then the others in a fixed order."""
    with flint.ctx.workprec(max(bits, 128)):
        found = [root for root, _ in flint.fmpz_poly(list(polynomial)).complex_roots()]
    if bits != _BITS[0]:  # The order is settled once, so that an index means one root at every precision.
        return [_only([root for root in found if root.overlaps(rough)]) for rough in root_balls(polynomial, _BITS[0])]
    real = sorted((root for root in found if root.imag.is_zero()), key=lambda root: root.real.mid())
    others = (root for root in found if not root.imag.is_zero())
    return real + sorted(others, key=lambda z: (round(float(z.real), 12), abs(float(z.imag)), float(z.imag)))


def _only(found: list[Any]) -> Any:
    if len(found) != 1:
        raise Undecided("two roots are too close to tell apart")
    return found[0]


def is_zero(value: Number) -> bool | None:
    """True if it is zero for all values of its unknowns, False if it is a nonzero constant, and otherwise None."""
    if not isinstance(value, Form):
        return value == 0
    top = Form(value.top)
    if unknowns(top):
        return True if _vanishes(top) else None
    for bits in _BITS:
        enclosure = ball(top, bits)
        if enclosure.is_finite() and not enclosure.contains(0):
            return False
        if bits == _BITS[1] and _vanishes(top):
            return True
    return _is_zero_algebraic(top) if all(map(is_algebraic, atoms(top))) else None


def _vanishes(top: Form) -> bool:
    groups = grouped(top.top, lambda part: not is_algebraic(part)).values()
    if all(isinstance(c, Form) and _is_zero_algebraic(c) for c in groups):
        return True
    return any((simpler := reduction(top)) is not None and is_zero(simpler) for reduction in REDUCTIONS)


def conjugate(value: Number) -> Number:
    def image(part: Atom) -> Number:
        if part.kind != "complex":
            return of(part)
        if part.head in ("Imaginary", "conjugate"):
            return -I if part.head == "Imaginary" else part.args[0]
        return atom("conjugate", of(part), kind="complex")

    return mapped(value, image) if any(part.kind == "complex" for part in atoms(value)) else value


def is_real(value: Number) -> bool:
    """Whether it is known to be, for all values of its unknowns."""
    if not isinstance(value, Form) or all(part.kind != "complex" for part in atoms(value)):
        return True
    return is_zero(value - conjugate(value)) is True


def is_integer(value: Number) -> bool:
    """Whether it is by its form alone."""
    top, bottom = parts(value)
    whole = all(type(c) is int for c in top.values()) and all(part.kind == "integer" for part in atoms(value))
    return whole and not any(bottom)


def sign(constant: Number) -> int:
    """Of a real constant. Raises `Undecided` where that cannot be proved."""
    if not isinstance(constant, Form):
        return (constant > 0) - (constant < 0)
    zero = None if unknowns(constant) else is_zero(constant)
    if zero:
        return 0
    bits = _BITS[0]
    while zero is False and is_real(constant) and bits < 8 * MAX_BITS:
        real = ball(constant, bits).real
        if real > 0 or real < 0:
            return 1 if real > 0 else -1
        bits *= 4
    raise Undecided("the sign of a number cannot be decided")


def signs(value: Number) -> set[int]:
    """Those that a real number may have, going by the bounds of its unknowns."""
    if not unknowns(value):
        return {sign(value)}
    top, bottom = (span(part, _atom_bounds).signs() for part in parts(value))
    return {a * b for a in top for b in bottom - {0}} or {-1, 0, 1}


def bounds(value: Number) -> Interval:
    top, bottom = parts(value)
    return EVERYTHING if any(bottom) else span(top, _atom_bounds)


def span(polynomial: Polynomial, range_of: Callable[[Atom], Interval]) -> Interval:
    total = Interval(0, 0)
    for monomial, c in polynomial.items():
        term = Interval(c, c)
        for part, exponent in monomial:
            if part.kind == "complex" or exponent > 1000:
                return EVERYTHING
            term = term.times(range_of(part) if exponent == 1 else range_of(part).raised(exponent))
        total = total.plus(term)
    return total


def _atom_bounds(part: Atom) -> Interval:
    return part.bounds if part.unknowns else _constant_bounds(part)


@lru_cache(maxsize=1024)
def _constant_bounds(part: Atom) -> Interval:
    real = ball(of(part)).real
    if not real.is_finite() or abs(real) > 1e30:
        return part.bounds
    with flint.ctx.workprec(160):
        low, high = (int(end.unique_fmpz()) for end in ((real.lower() * 2**30).floor(), (real.upper() * 2**30).ceil()))
    return part.bounds.meet(Interval(Fraction(low - 1, 2**30), Fraction(high + 1, 2**30)))


def floor(constant: Number) -> int:
    """Of a real constant."""
    if not isinstance(constant, Form):
        return math.floor(constant)
    bits = _BITS[0]
    while bits < MAX_BITS:
        real = ball(constant, bits).real
        if real.is_finite() and real.rad() < 0.125:
            mantissa, shift = map(int, real.mid().man_exp())
            nearest = round(mantissa * Fraction(2) ** shift) if shift > -2 * bits else 0
            return int(nearest - (sign(constant - nearest) < 0))
        bits *= 4
    raise LimitError(f"a constant passed the limit of {MAX_BITS:,} bits of precision")


@lru_cache(maxsize=8192)
def is_algebraic(part: Atom) -> bool:
    if part.head in ("root", "sealed", "conjugate"):
        return all(map(is_algebraic, atoms(part.args[0])))
    return part.head in ("Imaginary", "CRootOf") or _turn(part) is not None


def _turn(part: Atom) -> Any:
    """The q of cos(qπ), for a rational q."""
    return part.args[0].top.get(next(iter(PI.top))) if part.head == "cos" and _is_rational_angle(part.args[0]) else None


def _is_rational_angle(angle: Number) -> bool:
    return isinstance(angle, Form) and angle.top.keys() == PI.top.keys() and not any(angle.bottom)


class _Height(NamedTuple):
    """The number is U/L for algebraic integers whose conjugates are at most 2^top and 2^bottom in size."""

    top: float
    bottom: float


def _is_zero_algebraic(constant: Form) -> bool:
    """The norm of a nonzero U is at least 1, so a nonzero U/L of degree D is at least 1/(|U|^(D-1) |L|) in size."""
    if not ball(constant).contains(0):
        return False
    degrees: dict[object, int] = {}
    height = _height(constant.top, degrees, conjugated=False)
    unity = int(flint.fmpz(2 * degrees.pop("order of unity", 1)).euler_phi())
    degree = math.prod(degrees.values()) * max(unity // 2, 1)
    if degree < MAX_BITS and (gap := (degree - 1) * height.top + height.bottom) < MAX_BITS:
        needed = math.ceil(gap * 1.01) + 8  # The margin covers rounding in the logarithms.
        for bits in (needed + math.ceil(height.top) + 64, 8 * needed + 1024):
            enclosure = ball(constant, bits)
            if enclosure.is_finite() and not enclosure.contains(0):
                return False
            if enclosure.is_finite() and enclosure.abs_upper() < arb(2) ** -needed:
                return True
    raise LimitError(f"telling a constant from zero passed the limit of {MAX_BITS:,} bits of precision")


def _height(polynomial: Polynomial, degrees: dict[object, int], *, conjugated: bool) -> _Height:
    """Over one common denominator. Notes in `degrees` each irrational that is adjoined, with a bound on its degree."""
    heights = {part: _atom_height(part, degrees, conjugated) for part in atoms(Form(polynomial))}
    most = {part: max(dict(monomial).get(part, 0) for monomial in polynomial) for part in heights}
    common = math.lcm(*(c.denominator for c in polynomial.values()))
    bottom = sum(most[part] * height.bottom for part, height in heights.items())
    largest = max(
        math.log2(abs(int(c * common))) + sum(e * (heights[part].top - heights[part].bottom) for part, e in monomial)
        for monomial, c in polynomial.items()
    )
    return _Height(max(largest + bottom + math.log2(len(polynomial)), 0), bottom + math.log2(common))


def _atom_height(part: Atom, degrees: dict[object, int], conjugated: bool) -> _Height:
    key = (part, conjugated and part.kind == "complex" and part.head != "Imaginary")
    if part.head == "Imaginary":
        degrees[key] = 2
        return _Height(0, 0)
    if part.head == "cos":  # Twice it is the sum of two roots of unity, and one cyclotomic field holds them all.
        degrees["order of unity"] = math.lcm(degrees.get("order of unity", 1), _turn(part).denominator)
        return _Height(1, 1)
    if part.head == "CRootOf":
        sizes = [abs(c) for c in part.args[0]]
        degrees[key] = len(sizes) - 1
        return _Height(math.log2(sizes[-1] + max(sizes)), math.log2(sizes[-1]))  # Cauchy's bound on the roots.
    inner = _height(parts(part.args[0])[0], degrees, conjugated=conjugated != (part.head == "conjugate"))
    if part.head != "root":
        return inner
    degrees[key] = k = part.args[1]
    return _Height(
        (inner.top + (k - 1) * inner.bottom) / k, inner.bottom
    )  # The root of U/L is that of U L^(k-1), over L.
