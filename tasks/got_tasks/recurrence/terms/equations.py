"""Every solution of the equations that fix a term or a constant. Some may be spurious: callers try each again."""

from collections.abc import Callable, Sequence

import sympy

from got_tasks.recurrence.terms.arithmetic import brief, is_among, is_linear, logarithm, square_root, tidy, vanishes
from got_tasks.recurrence.terms.signs import NONZERO, NOT_REAL, POSITIVE, signs
from got_tools.errors import LimitError, Undecided
from got_tools.limits import MAX_LISTED_DEGREE
from got_tools.symbolic import Expr, RealRoot

Assignment = dict[Expr, Expr]
_MOST_SPLITS = 12


def numerator(value: Expr) -> Expr:
    return value if is_linear(value) else sympy.expand(sympy.fraction(sympy.together(value))[0], log=False)


def factors(value: Expr) -> list[Expr]:
    """The value is zero only where one of these is."""
    parts = (part.as_base_exp() for part in sympy.Mul.make_args(sympy.factor(numerator(value))))
    found = (base if exponent.is_Rational else base**exponent for base, exponent in parts)
    return [factor for factor in found if 0 in signs(factor)]


def linear_parts(value: Expr, unknown: Expr) -> tuple[Expr, Expr] | None:
    """(c, d) if the value is c*unknown + d."""
    if is_linear(value):
        intercept, moving = value.as_independent(unknown, as_Add=True)
        return moving / unknown, intercept
    polynomial = value.as_poly(unknown)
    if polynomial is None or polynomial.degree() > 1:
        return None
    return polynomial.coeff_monomial(unknown), polynomial.coeff_monomial(1)


def zeros(value: Expr, unknown: Expr, *, real: bool) -> list[Expr]:
    """Includes every value of the unknown at which `value` is zero, whatever its other symbols stand for."""
    found = [zero for factor in factors(value) for zero in _zeros_of_factor(factor, unknown, real)]
    return [zero for zero in dict.fromkeys(map(tidy, found)) if not (real and signs(zero) == {NOT_REAL})]


def _zeros_of_factor(value: Expr, unknown: Expr, real: bool) -> list[Expr]:
    if not value.has(unknown):
        raise Undecided(f"`{brief(value)}` may be zero")
    polynomial = value.as_poly(unknown)
    if polynomial is not None:
        return roots(polynomial, real=real)
    inner = [part for part in value.atoms(sympy.Pow, sympy.Function) if part.has(unknown) and not _is_plain(part)]
    if not inner:
        raise Undecided(f"`{brief(value)} = 0` cannot be solved")
    outer = min((part for part in inner if not any(other.has(part) for other in set(inner) - {part})), key=str)
    stand_in = sympy.Dummy("y")
    rest = value.xreplace({outer: stand_in})
    if isinstance(outer, sympy.Abs) and real:
        equations = [rest.subs(stand_in, side * outer.args[0]) for side in (1, -1)]
    elif (radical := _as_radical(outer)) and rest.is_polynomial(stand_in):
        equations = [sympy.resultant(rest, stand_in ** radical[1] - radical[0], stand_in)]
    elif real and not rest.has(unknown):
        equations = [equation for level in zeros(rest, stand_in, real=True) for equation in _inverted(outer, level)]
    else:
        raise Undecided(f"`{brief(value)} = 0` cannot be solved")
    return [zero for equation in equations for zero in zeros(equation, unknown, real=real)]


def _is_plain(part: Expr) -> bool:
    return bool(part.is_Pow and part.exp.is_Integer)


def _as_radical(part: Expr) -> tuple[Expr, Expr] | None:
    """(r, k) if the part's k-th power is r."""
    if isinstance(part, RealRoot):
        return part.args[0], part.args[1]
    return (part.base**part.exp.p, part.exp.q) if part.is_Pow and part.exp.is_Rational else None


def _inverted(part: Expr, level: Expr) -> list[Expr]:
    if isinstance(part, sympy.log):
        return [part.args[0] - sympy.exp(level)]
    base, exponent = part.as_base_exp()
    if base.is_number and signs(base) == POSITIVE and is_among(base - 1, NONZERO):
        return [exponent - logarithm(level) / logarithm(base)] if is_among(level, POSITIVE) else []
    raise Undecided(f"`{brief(part)}` cannot be inverted")


def roots(polynomial: Expr, *, real: bool) -> list[Expr]:
    """The distinct roots, or at least the real ones. With surds for coefficients, their conjugates' may come too."""
    leading, *others = polynomial.all_coeffs()
    if polynomial.degree() > MAX_LISTED_DEGREE and any(others[:-1]):
        raise LimitError(f"an equation passes the limit of degree {MAX_LISTED_DEGREE}")
    if not is_among(leading, NONZERO):
        raise Undecided("a leading coefficient vanishes")
    if len(others) == 1:
        return [-others[0] / leading]
    if len(others) == 2:
        radical = _square_root(others[0] ** 2 - 4 * leading * others[1])
        return [(side * radical - others[0]) / (2 * leading) for side in (-1, 1)]
    if real and not any(others[:-1]) and (level := tidy(-others[-1] / leading)).is_number:
        degree = sympy.Integer(len(others))
        if degree % 2:
            return [RealRoot(level, degree)]
        return [side * level ** (1 / degree) for side in (-1, 1)] if is_among(level, frozenset({0, 1})) else []
    if polynomial.domain.is_ZZ or polynomial.domain.is_QQ:
        return list(dict.fromkeys(polynomial.real_roots() if real else polynomial.all_roots()))
    algebraic = sympy.Poly(polynomial.as_expr(), polynomial.gen, extension=True)
    if algebraic.domain.is_AlgebraicField:
        return roots(algebraic.lift(), real=real)
    raise Undecided(f"`{brief(polynomial.as_expr())} = 0` cannot be solved")


def _square_root(value: Expr) -> Expr:
    """One of the two square roots: which, does not matter where both are used."""
    if value.is_number:
        return square_root(value)
    parts = [part.as_base_exp() for part in sympy.Mul.make_args(sympy.factor(value))]
    outside = sympy.Mul(*(base ** (exponent // 2) for base, exponent in parts if exponent.is_Integer))
    return outside * sympy.sqrt(sympy.cancel(value / outside**2))


def first_steps(equations: Sequence[Expr], *, real: bool, splits: int = 0) -> list[Assignment]:
    """Ways to eliminate one symbol each, such that every common solution follows one of them."""
    pending = sorted({top for top in map(numerator, equations) if not vanishes(top)}, key=_simplicity)
    if any(0 not in signs(equation) for equation in pending):
        return []
    if not pending or splits > _MOST_SPLITS or any(equation.is_number for equation in pending):
        raise Undecided("the equations for the unknowns cannot be solved")

    def again(changed: Sequence[Expr]) -> list[Assignment]:
        return first_steps(changed, real=real, splits=splits + 1)

    for position, equation in enumerate(pending):
        parts = factors(equation)
        if len(parts) != 1 or not sympy.cancel(parts[0] / equation).is_number:
            others = pending[:position] + pending[position + 1 :]
            return _distinct([step for part in parts for step in again([part, *others])])
        if (step := _linear_step(equation)) is not None:
            return [step]
        if len(equation.free_symbols) == 1:
            [unknown] = equation.free_symbols
            return [{unknown: zero} for zero in zeros(equation, unknown, real=real)]
    return _eliminate(pending, again, real)


def _eliminate(
    pending: list[Expr], again: Callable[[Sequence[Expr]], list[Assignment]], real: bool
) -> list[Assignment]:
    symbols = _in_order(sympy.Tuple(*pending))
    if len(pending) > 1 and all(equation.is_polynomial() for equation in pending):
        basis = sympy.groebner(pending, *symbols, order="lex").exprs
        if set(map(numerator, basis)) != set(pending) and len(basis[-1].free_symbols) < len(symbols):
            return again([basis[-1]])
    first = pending[0]
    for unknown in _in_order(first):
        if parts := linear_parts(first, unknown):
            return _distinct([{unknown: tidy(-parts[1] / parts[0])}, *again([*parts, *pending[1:]])])
    polynomials = {unknown: first.as_poly(unknown) for unknown in _in_order(first)}
    unknown = min(polynomials, key=lambda symbol: polynomials[symbol].degree() if polynomials[symbol] else sympy.oo)
    return [{unknown: zero} for zero in zeros(first, unknown, real=real)]


def _linear_step(equation: Expr) -> Assignment | None:
    """Unknown terms give way to the problem's own letters, never the other way round."""
    unknowns = _in_order(equation)
    for unknown in [symbol for symbol in unknowns if symbol.is_Dummy] or unknowns:
        parts = linear_parts(equation, unknown)
        if parts and 0 not in signs(parts[0]):
            return {unknown: tidy(-parts[1] / parts[0])}
    return None


def _in_order(value: Expr) -> list[Expr]:
    return sorted(
        value.free_symbols, key=lambda symbol: (symbol.is_Dummy, "(" in symbol.name, symbol.name), reverse=True
    )


def _simplicity(equation: Expr) -> tuple[int, int, str]:
    return len(equation.free_symbols), sympy.count_ops(equation), str(equation)


def _distinct(steps: list[Assignment]) -> list[Assignment]:
    return [step for position, step in enumerate(steps) if step not in steps[:position]]
