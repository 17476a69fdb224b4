"""Ways to show a statement for every n."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product

import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import (
    TRUE,
    Goal,
    Statement,
    exceptions_to,
    goal_of,
    sequence_names,
    show_goal,
    statement_of,
    term_goal,
)
from got_tasks.recurrence.moves import checks
from got_tasks.recurrence.moves.setting import Setting
from got_tasks.recurrence.rules.view import View, neat, view_of
from got_tools import exact
from got_tools.errors import CalculatorError
from got_tools.notation import Node, is_call
from got_tools.symbolic import Expr, from_sympy

_TECHNIQUES = {"derive": "combining the givens", "induct": "induction"}


def _offer(goal: str, premises: list[str]) -> Offer | None:
    for move, technique in _TECHNIQUES.items():
        with suppress(CalculatorError):
            checks.check(goal, move, [(premise, TRUE) for premise in premises], TRUE)
            return Offer(technique, move, premises, TRUE)
    return None


def _views(goal: str) -> list[View]:
    """The goal of finding each sequence, from its first term on."""
    givens = goal_of(goal).givens
    sequences = sorted(sequence_names(givens) - set(Setting(givens).definitions))
    views = [view_of(term_goal(givens, [sequence], start)) for sequence in sequences for start in (1, 0)]
    known = {view.wanted[0]: view for view in views if view.start or view.first_terms(view.wanted[0].name, 0, 1)}
    return list(known.values())


def directly(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """From the givens at nearby indices, or else from the statement at earlier ones."""
    if offer := _offer(goal, []):
        yield offer


def through_bounds(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """An interval that the rule maps into itself holds every term once it holds one."""
    target = statement_of(goal_of(goal).question)
    views = _views(goal)
    for view in views if target else ():
        for bounds in _bounds(view, views):
            for start in sorted({view.start, view.start + 1}):
                helper = show_goal(view.goal.givens, Statement(bounds, view.n.name, start).node())
                if helper != goal and _offer(helper, []):
                    if offer := _offer(goal, [helper]):
                        yield offer
                        return
                    break


def _bounds(view: View, views: list[View]) -> Iterator[Node]:
    """Bounds that the first terms respect: 0, 1, a fixed point or an early term."""
    term, terms = view.wanted[0], view.first_terms(view.wanted[0].name, view.start, 6)
    if len(views) > 1:
        yield Node("and", tuple(Node(">", (from_sympy(each.wanted[0]), from_sympy(sympy.S.Zero))) for each in views))
    terms = terms if all(each.is_number for each in terms) else []
    points = list(dict.fromkeys([sympy.S.Zero, *_fixed_points(view), sympy.S.One, *terms[:2]]))
    sides: dict[int, list[Node | None]] = {1: [], -1: [None]}
    for side, point in product(sides, points):
        found = {exact.sign(side * (each - point)) for each in terms[1:]}
        if found <= {0, 1}:
            is_strict = not terms or (found == {1} and exact.sign(terms[0] - point) != 0)
            sides[side].append(Node("><"[side < 0] + "=" * (not is_strict), (from_sympy(term), from_sympy(point))))
    for high, low in product(sides[-1], [*sides[1], None]):
        if parts := tuple(filter(None, (low, high))):
            yield parts[0] if len(parts) == 1 else Node("and", parts)


def _fixed_points(view: View) -> list[Expr]:
    if not view.rule or not view.rule.is_autonomous:
        return []
    x = sympy.Dummy(real=True)
    with suppress(NotImplementedError):
        roots = sympy.solve(
            view.rule.step.xreplace(dict.fromkeys(view.rule.earlier, x)) - x, x, cubics=False, quartics=False
        )
        return [neat(root) for root in roots if root.is_number and exact.sign(root) is not None]
    return []


def through_counting(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A statement about remainders repeats with them, so the indices at which it fails can be counted."""
    problem = goal_of(goal)
    target = statement_of(problem.question)
    if target and target.index and any(is_call(node, "mod") for node in target.body.walk()):
        count = Goal(problem.givens, "find", exceptions_to(target)).text()
        yield Offer("counting the exceptions", "derive", [count], TRUE)


def through_general_terms(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """With formulas for the sequences, the statement is one about n alone."""
    if views := _views(goal):
        names, start = [view.wanted[0].name for view in views], max(view.start for view in views)
        yield Offer("using the general term", "derive", [term_goal(goal_of(goal).givens, names, start)], TRUE)
