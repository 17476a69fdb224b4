"""Certified facts about constants. Only workers import this.

A ball that excludes zero proves a sign. Zero itself is proved by algebra, or by a ball too small to hold
any other algebraic number of that degree and height; digits that merely agree prove nothing.
"""

import math
from collections.abc import Callable
from functools import lru_cache, reduce
from typing import NamedTuple

import flint
import sympy
from flint import acb, arb
from sympy import Expr

from got_tools.errors import Undecided

_PRECISIONS = (64, 512, 8192)
_MOST_BITS = 2_000_000
_NAN = acb(arb("nan"), arb("nan"))
_FUNCTIONS: dict[object, Callable[..., acb]] = {
    **{getattr(sympy, word): getattr(acb, word) for word in ("exp", "sin", "cos", "tan", "cot", "conjugate")},
    **{getattr(sympy, word): getattr(acb, word) for word in ("log", "asin", "acos", "atan")},
    sympy.acot: lambda z: (1 / z).atan(),
    sympy.Abs: lambda z: acb(abs(z)),
    sympy.re: lambda z: acb(z.real),
    sympy.im: lambda z: acb(z.imag),
    sympy.floor: lambda z: acb(z.real.floor()) if z.imag.is_zero() else _NAN,
    sympy.ceiling: lambda z: acb(z.real.ceil()) if z.imag.is_zero() else _NAN,
}


def enclose(constant: Expr, bits: int = 64) -> acb:
    """A ball that holds the constant. It is not finite where the constant may be undefined."""
    with flint.ctx.workprec(bits):
        return _ball(constant, bits)


@lru_cache(maxsize=4096)
def _ball(value: Expr, bits: int) -> acb:
    if value.is_Rational:
        return acb(flint.fmpq(value.p, value.q))
    if value is sympy.I:
        return acb(0, 1)
    if value is sympy.pi:
        return acb.pi()
    if value is sympy.E:
        return acb(1).exp()
    if isinstance(value, sympy.CRootOf):
        return _root_ball(value, bits)
    args = [_ball(arg, bits) for arg in value.args]
    if not all(arg.is_finite() for arg in args):
        return _NAN
    if value.is_Add:
        return sum(args[1:], args[0])
    if value.is_Mul:
        return math.prod(args[1:], start=args[0])
    if value.is_Pow:
        if value.exp.is_Rational:
            return (args[0] if value.exp.q == 1 else (args[0] ** acb(flint.fmpq(1, value.exp.q)))) ** value.exp.p
        return args[0] ** args[1]
    if value.func in _FUNCTIONS and len(args) == 1:
        return _FUNCTIONS[value.func](*args)
    raise Undecided(f"{str(value)[:80]} is not a constant that can be bounded")


def _root_ball(root: Expr, bits: int) -> acb:
    """SymPy numbers the real roots first, ascending. Which of the others it means is found from its own rectangle."""
    balls = _roots(tuple(int(c) for c in reversed(root.poly.all_coeffs())), bits)
    real = sorted((ball for ball in balls if ball.imag.is_zero()), key=lambda ball: ball.real.mid())
    if root.index < len(real):
        return real[root.index]
    box = root._get_interval()
    while True:
        corners = [arb(flint.fmpq(int(c.numerator), int(c.denominator))) for c in (box.ax, box.bx, box.ay, box.by)]
        area = acb(corners[0].union(corners[1]), corners[2].union(corners[3]))
        inside = [ball for ball in balls if not ball.imag.is_zero() and ball.overlaps(area)]
        if len(inside) == 1:
            return inside[0]
        box = box.refine()


@lru_cache(maxsize=256)
def _roots(coefficients: tuple[int, ...], bits: int) -> list[acb]:
    return [ball for ball, _ in flint.fmpz_poly(list(coefficients)).complex_roots()]


def is_zero(constant: Expr) -> bool | None:
    """None if it cannot be decided, or the constant may be undefined."""
    if constant.is_Rational:
        return bool(constant == 0)
    try:
        for bits in _PRECISIONS:
            ball = enclose(constant, bits)
            if ball.is_finite() and not ball.contains(0):
                return False
            if ball.is_finite() and (ball.is_zero() or (bits == _PRECISIONS[0] and _cancels(constant))):
                return True
            if ball.is_finite() and (separated := _is_zero_if_algebraic(constant, bits)) is not None:
                return separated
    except Undecided:
        pass
    return None


def _cancels(constant: Expr) -> bool:
    if sympy.count_ops(constant) > 200 or not _is_small(constant):
        return False
    return bool(sympy.expand(sympy.expand_log(constant, factor=True)) == 0)


def _is_small(constant: Expr) -> bool:
    return all(not power.exp.is_Rational or abs(power.exp) <= 12 for power in constant.atoms(sympy.Pow))


def sign(constant: Expr) -> int | None:
    """-1, 0 or 1. None if it cannot be decided, or the constant is not real."""
    if constant.is_Rational:
        return int(constant.p > 0) - int(constant.p < 0)
    if (zero := is_zero(constant)) is not False:
        return 0 if zero else None
    bits = _PRECISIONS[0]
    while not (ball := enclose(constant, bits)).is_finite() or ball.contains(0):
        bits *= 4
    if not ball.imag.contains(0):
        return None
    if not ball.imag.is_zero() and not is_zero(constant - sympy.conjugate(constant, evaluate=False)):
        return None
    return 1 if ball.real > 0 else -1


def floor(constant: Expr) -> Expr:
    """Raises `Undecided` unless the constant is provably real and between two integers. SymPy's goes by digits."""
    if constant.is_Rational:
        return sympy.Integer(constant.p // constant.q)
    bits = _PRECISIONS[0]
    while bits < _MOST_BITS:
        whole_ball = enclose(constant, bits)
        if (ball := whole_ball.real).is_finite() and ball.rad() < 0.25:
            with flint.ctx.workprec(bits):
                if whole_ball.imag.is_zero() and (only := ball.floor().unique_fmpz()) is not None:
                    return sympy.Integer(int(only))
            mantissa, shift = map(int, ball.mid().man_exp())
            nearest = floor(mantissa * sympy.Integer(2) ** shift + sympy.S.Half)
            if (side := sign(constant - nearest)) is None:
                break
            return nearest - 1 if side < 0 else nearest
        bits *= 4
    raise Undecided(f"the floor of {str(constant)[:80]} cannot be decided")


class _Height(NamedTuple):
    """The number is U/L for algebraic integers whose conjugates are at most 2^top and 2^bottom in size."""

    top: float
    bottom: float


def _is_zero_if_algebraic(constant: Expr, least_bits: int) -> bool | None:
    """The norm of a nonzero U is at least 1, so a nonzero U/L of degree D is at least 1/(|U|^(D-1) |L|) in size."""
    degrees: dict[object, int] = {}
    try:
        height = _height(constant, degrees, conjugated=False)
    except (Undecided, OverflowError):
        return None
    degree = math.prod(degrees.values())
    if degree > _MOST_BITS or (gap := (degree - 1) * height.top + height.bottom) > _MOST_BITS:
        return None
    needed = math.ceil(gap * 1.01) + 8  # The margin covers rounding in the logarithms.
    if needed > 16 * least_bits and least_bits != _PRECISIONS[-1]:
        return None  # A cheaper ball may yet show it to be nonzero.
    for bits in (needed + 64, 2 * needed + math.ceil(height.top) + 256, 8 * needed + 1024):
        ball = enclose(constant, bits)
        if ball.is_finite() and not ball.contains(0):
            return False
        if ball.is_finite() and ball.abs_upper() < arb(2) ** -needed:
            return True
    return None


def _height(value: Expr, degrees: dict[object, int], *, conjugated: bool) -> _Height:
    """Also notes in `degrees` each irrational that is adjoined, with a bound on its degree."""

    def of(part: Expr) -> _Height:
        return _height(part, degrees, conjugated=conjugated)

    def adjoin(degree: int) -> None:
        degrees[value, conjugated and not _is_plainly_real(value)] = degree

    if value.is_Rational:
        return _Height(math.log2(max(abs(value.p), 1)), math.log2(value.q))
    if value is sympy.I:
        degrees[value] = 2
        return _Height(0, 0)
    if value.is_Add:
        return reduce(_added, map(of, value.args))
    if value.is_Mul:
        return _Height(*map(sum, zip(*map(of, value.args), strict=True)))
    if value.is_Pow and value.exp.is_Rational:
        (top, bottom), p, q = of(value.base), value.exp.p, value.exp.q
        if q > 1:
            degrees[value.base, q, conjugated and not _is_plainly_real(value)] = q
            top = (top + (q - 1) * bottom) / q  # The root of U/L is that of U L^(q-1), over L.
        return _Height(top * p, bottom * p) if p > 0 else _Height(bottom * -p, top * -p)
    if isinstance(value, sympy.CRootOf):
        sizes = [abs(int(c)) for c in value.poly.all_coeffs()]
        adjoin(len(sizes) - 1)
        return _Height(math.log2(sizes[0] + max(sizes)), math.log2(sizes[0]))  # Cauchy's bound on the roots.
    if isinstance(value, sympy.conjugate):
        return _height(value.args[0], degrees, conjugated=not conjugated)
    if isinstance(value, sympy.re | sympy.im | sympy.Abs):
        top, bottom = of(value.args[0])
        _height(value.args[0], degrees, conjugated=not conjugated)
        if isinstance(value, sympy.Abs):
            degrees[value] = 2
            return _Height(top + bottom, 2 * bottom)
        degrees[sympy.I] = 2
        return _Height(top + bottom + 1, 2 * bottom + 1)
    return _trigonometric_height(value, degrees)


def _trigonometric_height(value: Expr, degrees: dict[object, int]) -> _Height:
    """At a rational multiple of pi, these are sums and quotients of roots of unity."""
    if value.func not in (sympy.sin, sympy.cos, sympy.tan, sympy.cot, sympy.exp):
        raise Undecided("not algebraic")
    turns = value.args[0] / (2 * sympy.pi * (sympy.I if value.func is sympy.exp else 1))
    if not turns.is_Rational:
        raise Undecided("not algebraic")
    order = math.lcm(degrees.pop("order of unity", 4), turns.q)
    degrees["order of unity"] = order  # It bounds the degree of the one cyclotomic field that holds them all.
    return _Height(1, 1)


def _is_plainly_real(value: Expr) -> bool:
    return bool(enclose(value).imag.is_zero())


def _added(first: _Height, second: _Height) -> _Height:
    sizes = sorted((first.top + second.bottom, second.top + first.bottom))
    return _Height(sizes[1] + math.log2(1 + 2 ** (sizes[0] - sizes[1])), first.bottom + second.bottom)
