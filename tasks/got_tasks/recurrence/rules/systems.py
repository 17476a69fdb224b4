"""Several sequences that are defined together."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import sequence_names, term_goal
from got_tasks.recurrence.proving.normal import expanded
from got_tasks.recurrence.rules.rewriting import solved_rules
from got_tasks.recurrence.rules.stages import settled_formula
from got_tasks.recurrence.rules.view import Equation, Rule, View, neat, substitute_move, terms_of, view_of
from got_tools.symbolic import Expr


def one_after_the_other(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A sequence whose givens speak of no other is found first, and put into the rule of the second."""
    view = view_of(goal)
    for first, second in (view.sequences, view.sequences[::-1]) if len(view.sequences) == 2 else ():
        a, b = sympy.Function(first), sympy.Function(second)
        if not any(equation.gap.has(a) and not equation.gap.has(b) for equation in view.equations):
            continue
        own = [given for given in view.goal.givens if second not in sequence_names([view.written_out(given)])]
        start = next((s for s in (0, 1) if view.first_terms(first, s, 1)), view.start)
        side = term_goal(own, [first], start, view.n.name)
        if (formula := settled_formula(view, conditions, side)) is None:
            yield Offer(fact=side)
            return
        for gap, begins in (equation for equation in view.equations if equation.gap.has(b)):
            gap = gap.replace(a, lambda index, formula=formula: formula.subs(view.n, index))
            for rule in solved_rules(view, Equation(gap, begins)):
                yield Offer("one sequence after the other", "replace", [side, view.subgoal_of(rule, b(view.n))])
        return


def uncoupling(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """For a left eigenvector (1, t) of the system's matrix, a(n) + t*b(n) obeys a rule of its own."""
    view = view_of(goal)
    if not (found := _steps(view)):
        return
    (steps, start), n = found, view.n
    nows = [sympy.Function(sequence)(n) for sequence in view.sequences]
    rules = {}
    for new, meaning in zip(view.fresh(len(nows)), _combinations(steps, nows, n), strict=False):
        x = sympy.Dummy()
        following = meaning.xreplace(dict(zip(nows, steps, strict=True)))
        lead = next(now for now in nows if meaning.has(now))
        step = expanded(following.xreplace({lead: lead + (x - meaning) / meaning.coeff(lead)}))
        if step.has(*nows):
            return
        rules[meaning] = Rule(new, n, 1, step.subs(x, new(n)), start)
    if len(rules) == len(nows):
        move = substitute_move({rule.a(n): meaning for meaning, rule in rules.items()})
        yield Offer("uncoupling", move, [view.subgoal_of(rule, meaning) for meaning, rule in rules.items()])


def _steps(view: View) -> tuple[list[Expr], int] | None:
    """Each sequence's term at n + 1 in terms of those at n, and the n from which that holds."""
    n = view.n
    if not 2 <= len(view.sequences) == len(view.equations) <= 3:
        return None
    lasts = [terms_of(gap, n)[-1].args[0] - n - 1 for gap, _ in view.equations]
    if not all(last.is_Integer for last in lasts):
        return None
    gaps = [gap.subs(n, n - last) for (gap, _), last in zip(view.equations, lasts, strict=True)]
    nexts = [sympy.Function(sequence)(n + 1) for sequence in view.sequences]
    found = sympy.solve(gaps, nexts, dict=True, check=False, simplify=False)
    if len(found) != 1 or len(found[0]) != len(nexts):
        return None
    return [found[0][term] for term in nexts], max(
        start + int(last) for (_, start), last in zip(view.equations, lasts, strict=True)
    )


def _combinations(steps: list[Expr], nows: list[Expr], n: Expr) -> list[Expr]:
    matrix = sympy.Matrix(steps).jacobian(nows)
    if matrix.free_symbols:
        return [first + sign * second for first, second in combinations(nows, 2) for sign in (1, -1)]
    if any(sympy.degree(factor) > 2 for factor, _ in matrix.charpoly().factor_list()[1]):
        return []
    vectors = [vector for value, _, each in matrix.T.eigenvects() if value.is_real for vector in each]
    scaled = [vector / next(entry for entry in vector if entry != 0) for vector in vectors]
    return [sympy.Add(*(neat(entry) * now for entry, now in zip(vector, nows, strict=True))) for vector in scaled]
