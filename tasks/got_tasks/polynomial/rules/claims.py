"""Works out claims, and writes values as a contest would. The kernel checks the result like any other claim."""

import math
from collections.abc import Sequence
from contextlib import suppress

import flint
import sympy

from got_tasks.polynomial.answers import position
from got_tasks.polynomial.moves.context import Context, Everything, Outcome
from got_tasks.polynomial.moves.kernel import outcome
from got_tools import exact
from got_tools.errors import Undecided
from got_tools.notation import Node, number, show
from got_tools.symbolic import Expr, formal, from_sympy

_BITS = 600
_MOST_OPERATIONS = 150


def conclude(goal: str, move: str, premises: Sequence[Sequence[str]]) -> str | None:
    step = Context(goal, move, premises)
    return None if step.goal.verb == "factor" else claim_text(outcome(step))


def claim_text(found: Outcome) -> str:
    if isinstance(found, str):
        return found
    if isinstance(found, Everything):
        return f"{{x in {found.domain} : not x in {claim_text(found.excluded)}}}" if found.excluded else found.domain
    if isinstance(found, list):
        return f"{{{', '.join(_written(value) for value in sorted(map(tidy, dict.fromkeys(found)), key=position))}}}"
    return _written(tidy(found))


def _written(value: Expr) -> str:
    """A sum over its common denominator, with the rational part first: (1 - sqrt(5))/2."""
    if not (value.is_Add and value.is_number) or value.has(sympy.cos, sympy.CRootOf):
        return formal(value)
    denominator = math.lcm(*(term.as_coeff_Mul()[0].q for term in value.args))
    terms = [term * denominator for term in value.as_ordered_terms()]
    terms.sort(key=lambda term: (term.has(sympy.I), not term.is_Rational, _clutter(term)[0]))
    total = Node("add", tuple(map(from_sympy, terms)))
    return show(total if denominator == 1 else Node("div", (total, number(denominator))))


def tidy(value: Expr) -> Expr:
    if isinstance(value, sympy.Tuple):
        return sympy.Tuple(*map(tidy, value))
    if value.is_Atom or isinstance(value, sympy.CRootOf):
        return value
    if not value.is_number:
        return _tidy_formula(value)
    with suppress(Undecided):
        if (simple := _recognised(value)) is not None:
            return simple
    if value.has(sympy.CRootOf) or sympy.count_ops(value) > _MOST_OPERATIONS:
        return value
    value = value.replace(_is_root_of_negative, lambda root: sympy.I * sympy.sqrt(-root.base))
    expanded = sympy.expand(sympy.radsimp(value.doit()))
    forms = [expanded, sympy.expand(sympy.sqrtdenest(expanded)), value]
    return next(form for form in sorted(forms, key=_clutter) if form is value or exact.is_zero(form - value))


def _is_root_of_negative(value: Expr) -> bool:
    return bool(value.is_Pow and value.exp == sympy.S.Half and exact.sign(value.base) == -1)


def _clutter(value: Expr) -> tuple[int, int]:
    """Nested radicals are worse than length."""
    nested = sum(1 for power in value.atoms(sympy.Pow) if not power.base.is_Rational)
    return nested + len(value.atoms(sympy.Abs, sympy.re, sympy.im, sympy.conjugate)), int(sympy.count_ops(value))


def _tidy_formula(value: Expr) -> Expr:
    return min((sympy.factor(value), sympy.expand(value), value), key=sympy.count_ops)


def _recognised(value: Expr) -> Expr | None:
    """The value with its real and imaginary parts as fractions or quadratic surds, if its digits suggest such."""
    ball = exact.enclose(value, _BITS)
    parts = [_surd(part) for part in (ball.real, ball.imag)] if ball.is_finite() else [None]
    if None in parts:
        return None
    guess = sympy.expand(parts[0] + sympy.I * parts[1])
    return guess if guess == value or exact.is_zero(value - guess) else None


def _surd(ball: flint.arb) -> Expr | None:
    """Looks for a short whole-number relation among 1, x and x^2, by lattice reduction."""
    if ball.contains(0):
        return sympy.S.Zero
    with flint.ctx.workprec(_BITS):
        for degree in (1, 2):
            scaled = [(ball**k * 2 ** (_BITS // 2)).mid().floor().unique_fmpz() for k in range(degree + 1)]
            lattice = flint.fmpz_mat([[int(j == k) for j in range(degree + 1)] + [s] for k, s in enumerate(scaled)])
            relation = [int(entry) for entry in lattice.lll().tolist()[0][:-1]]
            if relation[-1] and max(map(abs, relation)).bit_length() < _BITS // (3 * degree + 3):
                if not flint.fmpz_poly(relation)(ball).contains(0):
                    continue
                if degree == 1:
                    return sympy.Rational(-relation[0], relation[1])
                c, b, a = relation
                return (-b + (1 if 2 * a * ball + b > 0 else -1) * sympy.sqrt(b**2 - 4 * a * c)) / (2 * a)
    return None
