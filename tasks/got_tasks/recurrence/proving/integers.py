"""Whole numbers: factorials, and formulas such as Binet's that hide being whole."""

import sympy

from got_tasks.recurrence.proving.normal import Form, cancels
from got_tasks.recurrence.proving.shapes import is_index, is_whole
from got_tools import exact
from got_tools.notation import call, name
from got_tools.symbolic import Expr, to_sympy

_HIGHEST_ORDER = 24


def factorial(value: Expr) -> Expr:
    """Within the limit on digits."""
    return to_sympy(call("factorial", name("x")), {"x": value})


def is_always_whole(value: Expr) -> bool:
    """Also if it obeys a linear recurrence with integer coefficients and leading coefficient 1, and begins whole."""
    if is_whole(value):
        return True
    symbols = list(value.free_symbols)
    if len(symbols) != 1 or not is_index(index := symbols[0]):
        return False
    coefficients = _annihilator(value, index)
    if not coefficients or not cancels(sum(c * value.subs(index, index + k) for k, c in enumerate(coefficients))):
        return False
    firsts = (value.subs(index, k) for k in range(len(coefficients) - 1))
    return all(exact.is_zero(first - exact.floor(first)) for first in firsts)


def _annihilator(value: Expr, index: Expr) -> list[Expr]:
    """A suggestion for such a recurrence's coefficients, lowest first."""
    form, x = Form(value, unwind=True), sympy.Dummy("x")
    polynomial = sympy.Poly(1, x)
    for _, monomial in form.terms(form.top):
        times, degree = next(
            (f.as_base_exp() for f in sympy.Mul.make_args(monomial) if f.as_base_exp()[0] == index), (1, 0)
        )
        ratio = (monomial / times**degree).subs(index, 1)
        if not (ratio.is_algebraic and sympy.S(degree).is_Integer):
            return []
        polynomial = polynomial.lcm(sympy.minimal_polynomial(ratio, x, polys=True) ** (int(degree) + 1))
    coefficients = polynomial.monic().all_coeffs()[::-1]
    return coefficients if len(coefficients) <= _HIGHEST_ORDER and all(c.is_Integer for c in coefficients) else []
