"""Rules that are multiple-angle or half-angle formulas in disguise."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.rules.nonlinear import nonlinear
from got_tasks.recurrence.rules.view import Rule, is_nought, neat, substitute_move
from got_tools import exact
from got_tools.symbolic import Expr

_WAVES = {sympy.cos: sympy.acos, sympy.sin: sympy.asin, sympy.tan: sympy.atan, sympy.cot: lambda x: sympy.atan(1 / x)}
_MULTIPLES = (sympy.Integer(2), sympy.Integer(3), sympy.S.Half, sympy.Integer(4))
_ANGLE = sympy.Rational(2, 7)


def multiple_angle(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """cos 2t = 2*cos(t)^2 - 1, and its kin for sin, tan, 3t and t/2."""
    for view, rule in nonlinear(goal):
        n, [b], first = rule.n, view.fresh(), view.term(rule.a.name, rule.start)
        for (centre, scale), wave, multiple in product(_frames(rule), _WAVES, _MULTIPLES):
            place = neat((first - centre) / scale)
            is_reached = wave in (sympy.tan, sympy.cot) or exact.sign(1 - place**2) in (0, 1)
            if is_reached and _maps(rule, centre + scale * wave(_ANGLE), centre + scale * wave(multiple * _ANGLE)):
                new = Rule(b, n, 1, multiple * b(n), rule.start)
                move = substitute_move({rule.a(n): centre + scale * wave(b(n))})
                yield Offer("trigonometric substitution", move, [view.subgoal(new, [_angle(wave, place)])])
                return


def _angle(wave: Expr, value: Expr) -> Expr:
    angle = _WAVES[wave](value)
    if value.is_number:
        turn = sympy.Rational(float(angle) / math.pi).limit_denominator(48) * sympy.pi
        return turn if is_nought(wave(turn) - value) else angle
    return angle


def sum_of_reciprocals(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """(t + 1/t)^2 - 2 = t^2 + 1/t^2, and (t - 1/t)^3 + 3*(t - 1/t) = t^3 - 1/t^3."""
    for view, rule in nonlinear(goal):
        n, [b], first, t = rule.n, view.fresh(), view.term(rule.a.name, rule.start), 1 / _ANGLE
        for (centre, scale), sign, multiple in product(_frames(rule), (1, -1), _MULTIPLES):
            place = neat((first - centre) / scale)
            olds = [centre + scale * (power + sign / power) / 2 for power in (t, t**multiple)]
            if exact.sign(place**2 - sign) == 1 and _maps(rule, *olds):
                root = neat(place + sympy.sqrtdenest(sympy.sqrt(neat(place**2 - sign))))
                new = Rule(b, n, 1, b(n) ** multiple, rule.start)
                move = substitute_move({rule.a(n): centre + scale * (b(n) + sign / b(n)) / 2})
                yield Offer("a number plus its reciprocal", move, [view.subgoal(new, [root])])
                return


def _frames(rule: Rule) -> list[tuple[Expr, Expr]]:
    """Centres and scales to try."""
    x = sympy.Dummy()
    step = rule.step.xreplace({rule.a(rule.n): x})
    if rule.order != 1 or step.free_symbols != {x}:
        return []
    if not step.is_polynomial(x):
        return [
            (sympy.S.Zero, scale)
            for scale in (sympy.S.One, sympy.Integer(2), sympy.S.Half, sympy.sqrt(2), sympy.Integer(4))
        ]
    leading, second, *others = sympy.Poly(step, x).all_coeffs()
    degree = len(others) + 1
    return [
        (-second / (degree * leading), 2 / (leading if degree == 2 else abs(leading) ** sympy.Rational(1, degree - 1)))
    ]


def _maps(rule: Rule, value: Expr, image: Expr) -> bool:
    with suppress(TypeError):
        return is_nought(rule.step.xreplace({rule.a(rule.n): value}) - image)
    return False
