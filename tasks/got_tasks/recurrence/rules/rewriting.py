"""Deriving a plain rule from givens that hold sums, or that leave the next term implicit."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import sympy
from sympy.core.function import AppliedUndef

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import show_goal, term_goal
from got_tasks.recurrence.moves import checks
from got_tasks.recurrence.moves.iteration import orbit_goal
from got_tasks.recurrence.proving.normal import Form, expanded
from got_tasks.recurrence.rules.claims import conclude
from got_tasks.recurrence.rules.guessing import linear_rule
from got_tasks.recurrence.rules.tidy import tidy
from got_tasks.recurrence.rules.view import (
    Equation,
    Rule,
    View,
    is_nought,
    rule_from,
    shifted,
    substitute_move,
    terms_of,
    view_of,
)
from got_tools.errors import CalculatorError
from got_tools.symbolic import Expr


def iterates(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """f(n + 1, x) = f(1, f(n, x)) is a recurrence in n for each x."""
    if any(len(term.args) == 2 and term.text in view_of(goal).sequences for term in view_of(goal).asked.terms):
        yield Offer("iterated function", "iterate", [orbit_goal(view_of(goal).goal)])


def definitions(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """What is defined in terms of other sequences follows from their general terms."""
    view = view_of(goal)
    if not view.sequences:
        yield Offer("writing out the definition", "evaluate", claim=conclude(goal, "evaluate", []))
    elif not {term.func for term in view.wanted} <= set(map(sympy.Function, view.sequences)) or any(
        term.args != (view.n,) for term in view.wanted
    ):
        start = min(_first_index(view, sequence) for sequence in view.sequences)
        yield Offer(
            "writing out the definition", "replace", [term_goal(view.goal.givens, view.sequences, start, view.n.name)]
        )


def _first_index(view: View, sequence: str) -> int:
    return next((start for start in (0, 1) if view.first_terms(sequence, start, 1)), view.start)


def replacement(view: View, technique: str, rule: Rule) -> Offer:
    """The derived rule is a premise of its own where `derive` can show it."""
    shown = show_goal(view.goal.givens, rule.statement())
    try:
        checks.check(shown, "derive", [], "true")
    except CalculatorError:
        return Offer(technique, "replace", [view.subgoal_of(rule, rule.a(view.n))])
    return Offer(technique, "replace", [shown, view.subgoal_of(rule, rule.a(view.n))])


def solved_rules(view: View, equation: Equation, meaning: Expr | None = None) -> Iterator[Rule]:
    """The equation solved for its last term, by the root that the first terms take."""
    moved = shifted(equation, view.n)
    if moved is None or len({term.func for term in terms_of(moved.gap, view.n)}) > 1:
        return
    n, x = view.n, sympy.Dummy("x", real=True)
    for factor in (factor for factor, count in Form(moved.gap).factors() if count > 0 and terms_of(factor, n)):
        last = terms_of(factor, n)[-1]
        linear = rule_from(Equation(factor, moved.start), n)
        roots = [] if linear else sympy.solve(factor.xreplace({last: x}), x, check=False, simplify=False)
        for rule in filter(None, [linear, *(rule_from(Equation(last - root, moved.start), n) for root in roots)]):
            gap = rule.a(n + rule.order) - rule.step
            gap = gap if meaning is None else gap.replace(rule.a, lambda index: meaning.subs(n, index))
            start = next((s for s in range(rule.start, rule.start + 3) if _holds_from(view, gap, s)), None)
            if start is not None:
                yield rule._replace(step=_arranged(rule), start=start)
                return


def _holds_from(view: View, gap: Expr, start: int) -> bool:
    with suppress(CalculatorError):
        return all(is_nought(view.at(gap, position)) for position in range(start, start + 3))
    return False


def _arranged(rule: Rule) -> Expr:
    if parts := rule.linear():
        return sympy.Add(
            *(tidy(c, rule.n) * term for c, term in zip(parts[0], rule.earlier, strict=True)), tidy(parts[1], rule.n)
        )
    return rule.step


def naming_a_block(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """If the terms occur only as g(a(n)), g(a(n + 1)), ..., then b(n) = g(a(n)) may obey a linear rule."""
    view = view_of(goal)
    if view.rule or not view.equation or _totals(view.equation.gap) or not (moved := shifted(view.equation, view.n)):
        return
    n, [b], terms = view.n, view.fresh(), terms_of(moved.gap, view.n)
    for block in sorted(moved.gap.atoms(sympy.Pow, sympy.exp, sympy.log), key=sympy.default_sort_key):
        if terms_of(block, n) == terms[:1]:
            gap = moved.gap.xreplace({block.subs(n, term.args[0]): b(term.args[0]) for term in terms})
            rule = None if gap.has(terms[0].func) else rule_from(Equation(gap, moved.start), n)
            if rule and rule.linear():
                yield view.substitution("substitution", rule._replace(step=_arranged(rule)), block)


def solving_for_the_last_term(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """(a(n + 1) + a(n))*(a(n + 1) - a(n) - 2) = 0 with positive terms leaves a(n + 1) = a(n) + 2."""
    view = view_of(goal)
    if view.equation and not view.rule and not _totals(view.equation.gap):
        for rule in solved_rules(view, view.equation):
            yield replacement(view, "solving for the last term", rule)


def _totals(gap: Expr) -> list[Expr]:
    return [total for total in gap.atoms(sympy.Sum, sympy.Product) if total.has(AppliedUndef)]


def _running_total(view: View) -> tuple[Expr, Expr, Expr] | None:
    """The goal's equation in terms of a new sequence T, with T(n) as a sum or product and its last member."""
    totals = _totals(view.equation.gap) if view.equation else []
    if not totals or view.equation is None:
        return None
    n, k, [t] = view.n, sympy.Dummy("k", integer=True), view.fresh()
    shapes = {(total.func, total.function.subs(total.limits[0][0], k), total.limits[0][1]) for total in totals}
    if len(shapes) > 1 or any(body.has(n, sympy.Sum, sympy.Product) or not low.is_Integer for _, body, low in shapes):
        return None
    [(kind, body, low)] = shapes
    gap = view.equation.gap.xreplace({total: t(total.limits[0][2]) for total in totals})
    return gap, kind(body.subs(k, totals[0].limits[0][0]), (totals[0].limits[0][0], low, n)), body.subs(k, n)


def shift_and_subtract(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """S(n) = g(n) at n + 1 and at n gives a(n + 1) = g(n + 1) - g(n); for a running product, divide."""
    view = view_of(goal)
    if not view.equation or not (found := _running_total(view)):
        return
    (gap, total, member), n, [t], x = found, view.n, view.fresh(), sympy.Dummy()
    join = sympy.Add if isinstance(total, sympy.Sum) else sympy.Mul
    places = [term.args[0] for term in terms_of(gap, n) if term.func == t]
    if not all((place - n).is_Integer for place in places):
        return
    grown = {
        t(place): join(x, *(member.subs(n, places[0] + j + 1) for j in range(place - places[0]))) for place in places
    }
    gap = gap.xreplace(grown)
    roots = sympy.solve(gap, x, check=False, simplify=False) if gap.has(x) else []
    if len(roots) == 1:
        change = roots[0].subs(n, n + 1) - join(roots[0], member.subs(n, places[0] + 1))
        for rule in solved_rules(view, Equation(change, view.equation.start)):
            if rule.linear():
                yield replacement(view, "shift and subtract", rule)
            else:
                yield from rule_for_the_sums(goal, conditions)
                yield replacement(view, "shift and subtract", rule)


def rule_for_the_sums(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """a(n) = S(n) - S(n - 1) turns the givens into a rule for S; for a running product, a quotient."""
    view = view_of(goal)
    if not view.equation or not (found := _running_total(view)) or found[2] != view.wanted[0]:
        return
    (gap, total, member), n, [t] = found, view.n, view.fresh()
    own = [
        f for f, each in view.setting.definitions.items() if view.sympy(each.body, each.variables[0]).dummy_eq(total)
    ]
    s = sympy.Function(own[0]) if own else t
    change = s(n) - s(n - 1) if isinstance(total, sympy.Sum) else s(n) / s(n - 1)
    gap, low = gap.replace(t, s).replace(member.func, lambda index: change.subs(n, index)), int(total.limits[0][1])
    lowest = min(int(term.args[0] - n) for term in terms_of(gap, n))
    for rule in solved_rules(view, Equation(gap, max(view.equation.start, low - lowest)), total):
        move = "replace" if own else substitute_move({s(n): total})
        yield Offer("a rule for the running total", move, [view.subgoal_of(rule, total)])


def hidden_linear_rule(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """If F(a(n), a(n + 1)) = 0 is a symmetric quadratic, a(n - 1) and a(n + 1) are its two roots, with a known sum."""
    view = view_of(goal)
    if view.rule and view.rule.order and view.rule.is_autonomous and view.rule.linear() is None:
        rule = view.rule
        coefficients = linear_rule(view.first_terms(rule.a.name, rule.start, 12))
        if coefficients and 2 <= len(coefficients) <= 4:
            step = expanded(sum(c * rule.a(view.n + j) for j, c in enumerate(coefficients)))
            offer = replacement(view, "hidden linear rule", Rule(rule.a, view.n, len(coefficients), step, rule.start))
            if len(offer.premises) == 2:
                yield offer
