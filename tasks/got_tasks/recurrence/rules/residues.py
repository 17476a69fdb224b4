"""Sequences that repeat, and rules that depend on the remainder of n."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import claim_of
from got_tasks.recurrence.moves.argument import Unknowns
from got_tasks.recurrence.proving.pieces import M
from got_tasks.recurrence.rules.claims import by_residue, patched
from got_tasks.recurrence.rules.tidy import tidy
from got_tasks.recurrence.rules.view import Rule, View, is_nought, substitute_move, terms_of, view_of
from got_tools import exact
from got_tools.errors import CalculatorError
from got_tools.symbolic import Expr

_LONGEST_PERIOD = 24
_LONGEST_LEAD = 8
_LONGEST_RISE = 14  # Terms that only rise or only fall for so long are taken not to repeat.
_PERIODS = (2, 3, 4, 5, 6)


def periodic(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Once the terms that the rule looks at recur, all later ones do."""
    view = view_of(goal)
    if not view.is_direct:
        return
    early = view.first_terms(view.sequences[0], view.start, _LONGEST_RISE)
    if {exact.sign(after - before) for before, after in pairwise(early) if (after - before).is_number} in ({1}, {-1}):
        return
    terms = view.first_terms(view.sequences[0], view.start, 2 * _LONGEST_PERIOD + _LONGEST_LEAD)
    for lead in range(_LONGEST_LEAD):
        for period in range(1, min(_LONGEST_PERIOD, (len(terms) - lead) // 2) + 1):
            if len(terms) > _LONGEST_LEAD + 4 and all(
                is_nought(x - y) for x, y in zip(terms[lead:], terms[lead + period :], strict=False)
            ):
                cycle = {(view.start + j) % period: terms[j] for j in range(lead, lead + period)}
                formula = patched(view, view.wanted[0], by_residue(cycle, view.n), view.start + lead)
                yield Offer("periodic sequence", "periodic", claim=claim_of(view.goal, [formula]))
                return


def split_by_residue(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """Taking p steps at once gives each of a(p*n), a(p*n + 1), ... a rule of its own."""
    view = view_of(goal)
    if not view.is_direct or not view.laws:
        return
    a, n, first = view.wanted[0].func, view.n, max(view.start, *(law.start for law in view.laws))
    for period in _periods(view):
        with suppress(CalculatorError):
            rules = {}
            for new, offset in zip(view.fresh(period), range(first, first + period), strict=True):
                step = _leap(view, period, offset).subs(a(period * M + offset), new(n)).subs(M, n - 1)
                rule = Rule(new, n, 1, step, 1)
                if step.has(a) or step.has(sympy.sin, sympy.cos, sympy.floor):
                    raise CalculatorError("this period does not part the residues")
                if parts := rule.linear():
                    rule = rule._replace(step=tidy(parts[0][0], n) * new(n) + tidy(parts[1], n))
                rules[a(period * (n - 1) + offset)] = rule
            move = substitute_move({rule.a(n): meaning for meaning, rule in rules.items()})
            yield Offer("split by residue", move, [view.subgoal_of(rule, meaning) for meaning, rule in rules.items()])
            return


def _periods(view: View) -> tuple[int, ...]:
    """Splitting again must not be possible, or it would never end."""
    rule = view.rule
    if rule is None:
        return _PERIODS
    if rule.order > 1 and terms_of(rule.step, view.n) == [rule.a(view.n)]:
        return tuple(period for period in _PERIODS if period % rule.order == 0)
    signs = [power for power in rule.step.atoms(sympy.Pow) if power.base == -1 and power.exp.has(view.n)]
    waves = [wave for wave in rule.step.atoms(sympy.sin, sympy.cos) if wave.has(sympy.pi)]
    steps = [*waves, *rule.step.atoms(sympy.Mod, sympy.floor, sympy.ceiling)]
    if signs or any(part.has(view.n) and not part.has(rule.a) for part in steps):
        return _PERIODS
    inverts = rule.order == 1 and not (rule.step * rule.a(view.n)).has(rule.a)
    alternates = rule.order == 1 and not sympy.expand(rule.step + rule.a(view.n)).has(rule.a)
    return (2,) if inverts or alternates else ()


def _leap(view: View, period: int, offset: int) -> Expr:
    """a(period*(M + 1) + offset), worked back to terms no later than a(period*M + offset)."""
    a, origin = view.wanted[0].func, period * M + offset
    region = {text: sympy.Symbol(text) for text in view.setting.parameters}
    steps = {}
    for law in view.laws:
        for at in {origin + shift for shift in range(-period, 2 * period + 1)} | {
            M + shift for shift in range(offset + 3)
        }:
            with suppress(CalculatorError):
                reading = Unknowns(view.setting, region).read(law, at)
                gap = reading.says[0][0] if reading else sympy.S.Zero
                gap = gap.replace(
                    lambda part: getattr(part, "name", "") == a.name and part.is_Function, lambda part: a(*part.args)
                )
                terms, x = terms_of(gap, M), sympy.Dummy()
                if terms and all((term.args[0] - origin).is_Integer for term in terms):
                    top = sympy.together(gap.xreplace({terms[-1]: x})).as_numer_denom()[0]
                    if top.is_polynomial(x) and not top.diff(x).has(x):
                        steps[terms[-1]] = -top.subs(x, 0) / top.diff(x)
    value = a(origin + period)
    for shift in range(period, 0, -1):
        value = value.xreplace({a(origin + shift): steps.get(a(origin + shift), a(origin + shift))})
    return value
