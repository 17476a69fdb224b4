"""The sign of a sum such as 3^m - m^2*2^m - 5, in which one term outgrows the rest.

Divided by that term, each opposing term is shown never to increase from some index on. If their sum is
already outweighed there, it stays so, and the values before that index are worked out one by one.
"""

import math
from collections.abc import Callable

import sympy

from got_tasks.recurrence.proving.normal import Term, expanded
from got_tools import exact
from got_tools.limits import MAX_DIGITS
from got_tools.symbolic import Expr

_STARTS = (1, 2, 4, 8, 16, 32, 64, 128, 256)
_FAR = 300


def dominated_signs(terms: list[Term], index: Expr, signs: Callable[[Expr], frozenset[int]]) -> frozenset[int] | None:
    sides = [exact.sign(coefficient) for coefficient, _ in terms]
    if None in sides or any(signs(monomial.subs(index, index + 1)) != {1} for _, monomial in terms):
        return None
    functions = (part for _, monomial in terms for part in monomial.atoms(sympy.Function, sympy.Sum, sympy.Product))
    if not all(part.args[0].is_polynomial(index) and part.is_Function for part in functions):
        return None
    try:
        sizes = [_log_size(monomial, index, _FAR) for _, monomial in terms]
    except (TypeError, ValueError, OverflowError):
        return None
    largest = sizes.index(max(sizes))
    (leading, scale), side = terms[largest], sides[largest]
    opposing = [(c, monomial / scale) for (c, monomial), other in zip(terms, sides, strict=True) if other != side]
    for start in _STARTS:
        if max(abs(_log_size(monomial, index, start)) for _, monomial in terms) > MAX_DIGITS / 10:
            break
        outweighed = exact.sign(leading + sum(c * share.subs(index, start) for c, share in opposing)) == side
        if outweighed and all(-1 not in signs(_decline(share, index, start)) for _, share in opposing):
            whole = sympy.Add(*(coefficient * monomial for coefficient, monomial in terms))
            return signs(leading).union(*(signs(whole.subs(index, point)) for point in range(start)))
    return None


def _decline(share: Expr, index: Expr, start: int) -> Expr:
    return 1 - expanded(share.subs(index, index + start + 1) / share.subs(index, index + start))


def _log_size(monomial: Expr, index: Expr, point: int) -> float:
    """Only a guide: a wrong size loses a proof and cannot make one."""
    size = 0.0
    for factor in sympy.Mul.make_args(monomial):
        base, exponent = factor.as_base_exp()
        if isinstance(base, sympy.factorial):
            logarithm = math.lgamma(float(base.args[0].subs(index, point)) + 1)
        else:
            logarithm = math.log(abs(float(base.evalf(subs={index: point}))))
        size += logarithm * float(exponent.evalf(subs={index: point}))
    return size
