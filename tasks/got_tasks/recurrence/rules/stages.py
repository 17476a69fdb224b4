"""Steps that rest on a side goal, which must be settled before the step can be written down.

A rule that uses these is listed twice: the first time it offers the side goal, and the second time the step.
"""

from collections.abc import Iterator, Mapping

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import IMPOSSIBLE, formulas_of, goal_of
from got_tasks.recurrence.rules.view import Equation, Rule, View, rule_from, substitute_move
from got_tools.symbolic import Expr


def settled_formula(view: View, conditions: Mapping[str, str], goal: str) -> Expr | None:
    claim = conditions.get(goal, IMPOSSIBLE)
    return None if claim == IMPOSSIBLE else view.sympy(formulas_of(goal_of(goal), claim)[0])


def in_two_stages(
    view: View, conditions: Mapping[str, str], technique: str, new: Rule, meaning: Expr
) -> Iterator[Offer]:
    """The new sequence stands for an expression in several terms, so its formula is a shorter rule for the old."""
    side = view.subgoal_of(new, meaning)
    formula = settled_formula(view, conditions, side)
    if formula is None:
        yield Offer(fact=side)
    elif not formula.has(sympy.Sum, sympy.Product) and (
        rule := rule_from(Equation(meaning - formula, new.start), view.n)
    ):
        yield Offer(technique, substitute_move({new.a(view.n): meaning}), [side, view.subgoal_of(rule, rule.a(view.n))])
