"""That the givens allow no other sequence, by strong induction.

Terms are ordered by index, and then by a ranking of the sequences. An equation forces its last term if, with
all earlier terms as the formulas say, no other value is possible. Terms that no equation forces in this way
must be finitely many, and are the base cases.
"""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, permutations
from typing import NamedTuple

import sympy

from got_tasks.recurrence.givens import Statement, sequence_names
from got_tasks.recurrence.moves.setting import Definition
from got_tasks.recurrence.moves.solution import Instance, Solution
from got_tasks.recurrence.proving.evaluation import Met
from got_tasks.recurrence.proving.normal import Form
from got_tasks.recurrence.proving.pieces import MOST_SINGLES, PATIENCE, M
from got_tasks.recurrence.proving.shapes import is_real, line
from got_tasks.recurrence.proving.signs import ANY, NONZERO, POSITIVE, Signs, coefficients_in, has_sign, vanishes
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node
from got_tools.symbolic import Expr, RealRoot

Ranks = Mapping[str, int]
_MOST_RANKINGS = 24


class Family(NamedTuple):
    """The terms at first, first + step, first + 2*step, ..."""

    sequence: str
    first: int
    step: int


def require_unique(solution: Solution, instances: list[Instance]) -> None:
    equations = [each for each in instances if each.statement.body.op == "=" and each.at.has(M) and each.met]
    for order in islice(permutations(solution.formulas), _MOST_RANKINGS):
        ranks = {sequence: rank for rank, sequence in enumerate(order)}
        families: list[Family] = []
        for instance in sorted(equations, key=lambda each: not _is_explicit(each)):
            if _base_cases(solution, families) is None:
                families += _forced_family(solution, instance, ranks)
        if (cases := _base_cases(solution, families)) is not None:
            for sequence, position in cases:
                if not vanishes(solution.term(sequence, [position]) - solution.forced(sequence, position)):
                    raise Undecided(f"the formula is not shown to give `{sequence}({position})`")
            return
    raise Undecided("the formula fits the givens, but they are not shown to allow no other sequence")


def _base_cases(solution: Solution, families: list[Family]) -> list[tuple[str, Expr]] | None:
    cases = []
    for sequence, formula in solution.formulas.items():
        own = [family for family in families if family.sequence == sequence]
        start, period = formula.start or 0, math.lcm(*(family.step for family in own))
        settled = max([start, *(family.first for family in own)])
        if settled + period - start > 4 * MOST_SINGLES:
            return None
        for position in range(start, settled + period):
            if not any(position >= first and (position - first) % step == 0 for _, first, step in own):
                if position >= settled:
                    return None
                cases.append((sequence, sympy.Integer(position)))
    return cases


def _forced_family(solution: Solution, instance: Instance, ranks: Ranks) -> list[Family]:
    if any(line(met.position, M) is None for met in instance.met):
        return []
    last = max(instance.met, key=lambda met: (line(met.position, M), ranks[met.sequence]))
    step, first = line(last.position, M) or (sympy.S.Zero, sympy.S.Zero)
    wait = _wait(instance.met, last, ranks)
    if wait is None or step <= 0 or not (step.is_Integer and first.is_Integer):
        return []
    if _is_explicit(instance) and instance.met.count(last) == 1 and _head(solution, instance) == last:
        return [Family(last.sequence, int(first + step * wait), int(step))]
    for later in range(wait, wait + PATIENCE):
        with suppress(Undecided, Refuted):
            moved = last._replace(position=sympy.expand(last.position.subs(M, M + later)))
            if _has_one_root(solution, instance.statement, instance.at.subs(M, M + later), moved, ranks):
                return [Family(last.sequence, int(first + step * later), int(step))]
    return []


def _wait(terms: tuple[Met, ...], last: Met, ranks: Ranks) -> int | None:
    """The m from which `last` comes after all the other terms. None if it never does, or is inside a sum."""
    wait = 0
    for met in terms:
        gap = line(last.position - met.position, M)
        if gap is None or (met == last and met.is_buried):
            return None
        slope, lead = gap[0], gap[1] + (met == last or ranks[met.sequence] < ranks[last.sequence])
        if slope < 0 or (slope == 0 and lead <= 0):
            return None
        wait = max(wait, int(-lead // slope) + 1) if slope else wait
    return wait


def _is_explicit(instance: Instance) -> bool:
    left = instance.statement.body.args[0]
    return left.text in sequence_names([left]) and len(left.args) == 1 and not sequence_names(left.args)


def _head(solution: Solution, instance: Instance) -> Met:
    left = instance.statement.body.args[0]
    return Met(left.text, sympy.expand(solution.value(left.args[0], {instance.statement.index or "": instance.at})))


class _Undefined(Undecided):
    pass


class _Supposing(Solution):
    """One term has another value. The givens hold of it, so whatever they do with it is defined."""

    trusts_definedness = True

    def __init__(self, solution: Solution, last: Met, value: Expr) -> None:
        super().__init__(solution.setting, solution.region, solution.formulas)
        self._last, self._value = last, value

    def from_formula(self, sequence: str, definition: Definition, args: list[Expr]) -> Expr:
        return self._value if Met(sequence, args[0]) == self._last else self.written_out(definition, args)

    def require(self, value: Expr, wanted: Signs, node: Node) -> None:
        if self.setting.terms.real and not self.depth and has_sign(value, ANY - wanted):
            raise _Undefined("the term cannot have this value")

    def applies(self, statement: Statement, at: Expr) -> bool:
        return all(self.holds(condition, {statement.index or "": at}) for condition in statement.conditions)

    def looked_only_back(self, ranks: Ranks) -> bool:
        return _wait(tuple(self.met), self._last, ranks) == 0


def _has_one_root(solution: Solution, statement: Statement, at: Expr, last: Met, ranks: Ranks) -> bool:
    are_real = solution.setting.terms.real
    x, claimed = sympy.Symbol("_x", real=are_real or None), solution.term(last.sequence, [last.position])
    supposing = _Supposing(solution, last, x)
    if not supposing.applies(statement, at):
        return False
    left, right = (supposing.value(side, {statement.index or "": at}) for side in statement.body.args)
    if not supposing.looked_only_back(ranks):
        return False

    def is_excluded(value: Expr) -> bool:
        return any(_breaks(solution, other, last, value, ranks) for other in solution.setting.statements)

    rivals = _rivals(left - right, x, claimed)
    if rivals and are_real and not is_real(claimed):
        return False
    return all(is_excluded(rival) for rival in rivals if not vanishes(rival - claimed))


def _rivals(gap: Expr, x: Expr, claimed: Expr) -> list[Expr]:
    """Every x at which the gap can vanish, perhaps apart from the claimed one, which is known to be a root."""
    form = Form(gap)
    top = form.expression(form.top)
    wrappers = [part for part in top.atoms(sympy.Function, sympy.Pow) if part.has(x) and not part.is_polynomial(x)]
    if wrappers:
        return _rivals(_unwrapped(top, max(wrappers, key=sympy.count_ops), x, claimed), x, claimed)
    coefficients = coefficients_in(top, x)
    if len(coefficients) == 2 and has_sign(coefficients[1], NONZERO):
        return []
    if len(coefficients) == 3 and has_sign(coefficients[2], NONZERO):
        return [-coefficients[1] / coefficients[2] - claimed, claimed]
    if len(coefficients) <= 3:
        raise Undecided("the last term's coefficient may be zero")
    if x.is_real and not any(coefficients[1:-1]) and has_sign(coefficients[-1], NONZERO):
        return [claimed, (-1) ** len(coefficients) * claimed]
    return [claimed, *(root for factor, count in form.factors() if count > 0 for root in _roots(factor, x))]


def _roots(factor: Expr, x: Expr) -> Iterator[Expr]:
    if not has_sign(factor, NONZERO):
        coefficients = coefficients_in(factor, x)
        if len(coefficients) != 2 or not has_sign(coefficients[1], NONZERO):
            raise Undecided("the equation for the last term is not solved")
        yield -coefficients[0] / coefficients[1]


def _unwrapped(top: Expr, wrapper: Expr, x: Expr, claimed: Expr) -> Expr:
    """An equation that follows from top = 0 and is rid of this root, power or logarithm of x."""
    base, exponent = wrapper.as_base_exp()
    if isinstance(wrapper, sympy.Abs | RealRoot):
        degree = 2 if isinstance(wrapper, sympy.Abs) else wrapper.args[1]
        radicand = wrapper.args[0] ** 2 if isinstance(wrapper, sympy.Abs) else wrapper.args[0]
    elif exponent.is_Rational and exponent.q > 1:
        wrapper, degree, radicand = base ** sympy.Rational(1, exponent.q), exponent.q, base
    else:
        degree = radicand = None
    coefficients = coefficients_in(top, wrapper)
    if len(coefficients) == 2 and degree:
        return (-coefficients[0]) ** degree - coefficients[1] ** degree * radicand
    if len(coefficients) == 2 and not any(c.has(x) for c in coefficients) and has_sign(coefficients[1], NONZERO):
        if isinstance(wrapper, sympy.log):
            return wrapper.args[0] - wrapper.args[0].subs(x, claimed)
        if x.is_real and base.is_number and has_sign(base - 1, NONZERO) and has_sign(base, POSITIVE):
            return exponent - exponent.subs(x, claimed)
    raise Undecided("the equation for the last term is not solved")


def _breaks(solution: Solution, statement: Statement, last: Met, value: Expr, ranks: Ranks) -> bool:
    """Whether some instance of the statement, on this term and earlier ones, is false with that value."""
    for at in (last.position - back for back in (0, 1, 2, -1) if statement.index):
        supposing = _Supposing(solution, last, value)
        try:
            applies = at.subs(M, 0) >= statement.start and supposing.applies(statement, at)
            fails = applies and not supposing.holds(statement.body, {statement.index or "": at})
        except (Undecided, Refuted) as snag:
            fails = isinstance(snag, _Undefined)
        if fails and supposing.looked_only_back(ranks):
            return True
    return False
