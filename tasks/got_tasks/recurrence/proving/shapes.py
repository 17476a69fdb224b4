"""What the shape of an expression shows at a glance. False always means "not plainly"."""

import sympy
from sympy.core.function import AppliedUndef

from got_tools import exact
from got_tools.symbolic import Expr


def index_symbol(label: str) -> Expr:
    return sympy.Symbol(f"_{label}", integer=True, nonnegative=True)


def is_index(symbol: Expr) -> bool:
    return bool(symbol.is_Symbol and symbol.is_integer and symbol.is_nonnegative)


def is_real(value: Expr) -> bool:
    return not value.has(sympy.I) and all(
        part.is_real for part in value.atoms(sympy.Symbol, sympy.CRootOf, AppliedUndef) - _bound(value)
    )


def _bound(value: Expr) -> set[Expr]:
    return {root.poly.gen for root in value.atoms(sympy.CRootOf)}


def is_positive(value: Expr) -> bool:
    if value.is_number:
        return exact.sign(value) == 1
    if value.is_Symbol:
        return bool(value.is_positive)
    if value.is_Pow:
        return is_positive(value.base) and is_real(value.exp)
    if value.is_Add:
        return any(map(is_positive, value.args)) and all(is_positive(part) or is_natural(part) for part in value.args)
    if value.is_Mul:
        return all(map(is_positive, value.args))
    return isinstance(value, sympy.factorial) or (isinstance(value, sympy.exp) and is_real(value))


def is_natural(value: Expr) -> bool:
    if value.is_Atom:
        return bool(value.is_Integer and value >= 0) or is_index(value)
    is_closed = value.is_Add or value.is_Mul or value.is_Pow
    return isinstance(value, sympy.factorial) or (is_closed and all(map(is_natural, value.args)))


def is_whole(value: Expr) -> bool:
    if value.is_Atom:
        return bool(value.is_Integer or (value.is_Symbol and value.is_integer))
    if isinstance(value, sympy.floor | sympy.factorial):
        return True
    if value.is_Pow and is_whole(value.base) and is_natural(value.exp):
        return True
    return ((value.is_Add or value.is_Mul) and all(map(is_whole, value.args))) or _takes_whole_values(value)


def _takes_whole_values(value: Expr) -> bool:
    """A polynomial of degree d that is whole at d + 1 consecutive integers is whole at all."""
    symbols = value.free_symbols
    if len(symbols) != 1 or not is_index(index := next(iter(symbols))) or not value.is_polynomial(index):
        return False
    polynomial = sympy.Poly(value, index)
    return polynomial.is_zero or all(polynomial.eval(point).is_Integer for point in range(polynomial.degree() + 1))


def is_irrational_turn(angle: Expr) -> bool:
    """By Niven's theorem, t/pi is irrational if cos(t)^2 is a rational other than 0, 1/4, 1/2, 3/4 and 1."""
    units = [part for part in sympy.Mul.make_args(angle) if isinstance(part, sympy.acos | sympy.asin | sympy.atan)]
    if len(units) != 1 or not (square := sympy.cos(units[0]) ** 2).is_Rational or (4 * square).is_Integer:
        return False
    multiple = (angle / units[0]).as_coeff_Mul(rational=True)[1]
    return is_natural(multiple) and is_positive(multiple)


def line(value: Expr, symbol: Expr) -> tuple[Expr, Expr] | None:
    """The slope and intercept, if the value is rational*symbol + rational."""
    intercept, rest = sympy.expand_mul(value).as_coeff_Add()
    slope, factor = rest.as_coeff_Mul()
    return (slope, intercept) if rest == 0 or factor == symbol else None
