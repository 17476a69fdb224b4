"""The general term of a linear recurrence with constant coefficients."""

import sympy

from got_tasks.recurrence.proving.normal import cancels, expanded
from got_tasks.recurrence.telescoping import exponential_parts, particular
from got_tools.symbolic import Expr

X = sympy.Symbol("x")
_HIGHEST_DEGREE = 4


def polynomial_of(coefficients: list[Expr], x: Expr) -> Expr:
    return x ** len(coefficients) - sum(coefficient * x**j for j, coefficient in enumerate(coefficients))


def particular_solution(coefficients: list[Expr], forcing: Expr, n: Expr) -> Expr | None:
    parts = exponential_parts(forcing, n)
    if parts is None:
        return None
    operator = [*(-coefficient for coefficient in coefficients), sympy.S.One]
    return sympy.Add(*(particular(operator, ratio, polynomial, n) * ratio**n for ratio, polynomial in parts.items()))


def general_term(coefficients: list[Expr], forcing: Expr, firsts: list[Expr], n: Expr, start: int) -> Expr | None:
    """Of a(n + k) = the sum of coefficients[j]*a(n + j), plus the forcing, with a(start + j) = firsts[j]."""
    special = particular_solution(coefficients, forcing, n)
    if special is None or (len(coefficients) > 1 and cancels(coefficients[0])):
        return None
    rest = [first - special.subs(n, start + j) for j, first in enumerate(firsts)]
    if len(coefficients) == 1:
        return special + expanded(rest[0]) * coefficients[0] ** (n - start)
    x = sympy.Dummy("x")
    factors = [
        (sympy.Poly(f, x).monic(), count)
        for f, count in sympy.factor_list(polynomial_of(coefficients, x))[1]
        if f.has(x)
    ]
    if any(factor.degree() > 2 for factor, _ in factors):
        general = _over_all_roots(sympy.Poly(polynomial_of(coefficients, x), x), rest, n - start)
        return None if general is None else special + general
    basis = [n**j * mode for factor, count in factors for mode in _modes(factor, n) for j in range(count)]
    weights = solve_linear([[*(mode.subs(n, start + j) for mode in basis), value] for j, value in enumerate(rest)])
    return None if weights is None else special + sum(w * mode for w, mode in zip(weights, basis, strict=True))


def _modes(factor: Expr, n: Expr) -> list[Expr]:
    """Complex roots give a cosine and a sine."""
    if factor.degree() == 1:
        return [(-factor.nth(0)) ** n]
    middle, norm = -factor.nth(1) / 2, factor.nth(0)
    if (middle**2 - norm).is_negative:
        angle = sympy.acos(middle / sympy.sqrt(norm))
        return [norm ** (n / 2) * wave(angle * n) for wave in (sympy.cos, sympy.sin)]
    return [(middle + side * sympy.sqrt(middle**2 - norm)) ** n for side in (1, -1)]


def _over_all_roots(polynomial: Expr, firsts: list[Expr], steps: Expr) -> Expr | None:
    """With simple roots r, the weight of r^steps is N(r)/P'(r), where N comes from the first terms."""
    if (
        polynomial.degree() > _HIGHEST_DEGREE
        or not (polynomial.domain.is_QQ or polynomial.domain.is_ZZ)
        or not polynomial.is_sqf
    ):
        return None
    x, order = polynomial.gen, polynomial.degree()
    top = sum(polynomial.nth(i + j + 1) * firsts[j] * x**i for i in range(order) for j in range(order - i))
    weight = sympy.rem(top * sympy.invert(polynomial.diff().as_expr(), polynomial.as_expr()), polynomial.as_expr(), x)
    return sympy.Add(
        *(weight.subs(x, root) * root**steps for root in polynomial.replace(x, X).all_roots(radicals=False))
    )


def solve_linear(rows: list[list[Expr]]) -> list[Expr] | None:
    """Gauss-Jordan elimination on a square system, each row ending in its right side."""
    rows = [[_number(entry) for entry in row] for row in rows]
    for column in range(len(rows)):
        place = next((i for i in range(column, len(rows)) if not cancels(rows[i][column])), None)
        if place is None:
            return None
        rows[column], rows[place] = rows[place], rows[column]
        pivot = rows[column] = [_number(entry / rows[column][column]) for entry in rows[column]]
        rows = [
            row if row is pivot else [_number(a - row[column] * b) for a, b in zip(row, pivot, strict=True)]
            for row in rows
        ]
    return [row[-1] for row in rows]


def _number(value: Expr) -> Expr:
    return value if value.is_Rational else expanded(sympy.expand_trig(value) if value.has(sympy.acos) else value)
