"""Writing, screening and comparing answers, and the first terms where there is none. Only workers import this."""

from collections.abc import Sequence
from contextlib import suppress

import sympy

from got_tasks.recurrence.givens import (
    IMPOSSIBLE,
    Goal,
    Statement,
    asked_of,
    formulas_of,
    goal_of,
    sequence_names,
    statement_of,
    value_of,
)
from got_tasks.recurrence.moves import values
from got_tasks.recurrence.moves.formulas import equations_of, fault_in
from got_tasks.recurrence.moves.iteration import orbit_goal
from got_tasks.recurrence.moves.setting import Setting
from got_tasks.recurrence.moves.statements import look_for_counterexample
from got_tasks.recurrence.proving.evaluation import Evaluator
from got_tasks.recurrence.proving.pieces import for_all
from got_tasks.recurrence.proving.signs import NONZERO, has_sign, vanishes
from got_tasks.recurrence.spelling import move_of
from got_tasks.recurrence.terms import NoValue, solved
from got_tasks.recurrence.terms.errors import OnlyComplex
from got_tasks.recurrence.terms.trees import free_names
from got_tools.errors import CalculatorError, LimitError, Refuted, Undecided
from got_tools.notation import Node, parse, show
from got_tools.symbolic import Expr, answer_text, formal, to_sympy

_SHOWN = 8
_LONGEST_SHOWN = 40
_SAMPLES = 6


def answer(goal: str, claim: str) -> str:
    parsed = goal_of(goal)
    if parsed.kind == "value":
        return values.answer(claim)[0]
    formulas = [answer_text(to_sympy(formula)) for formula in formulas_of(parsed, claim)]
    return formulas[0] if len(formulas) == 1 else f"({', '.join(formulas)})"


def fault(goal: str, last: int) -> str | None:
    return fault_in(goal_of(goal).givens, last)


def first_terms(goal: str) -> str:
    parsed = goal_of(goal)
    with suppress(CalculatorError):
        try:
            solved(parsed.givens)
        except OnlyComplex as error:
            return str(error)
    setting, sentences = Setting(parsed.givens), []
    for sequence in sorted(sequence_names([parsed.question])):
        known = {}
        with suppress(CalculatorError):
            for position in range(_SHOWN + 1):
                term = setting.terms.term(sequence, sympy.Integer(position))
                if not term.atoms(sympy.Dummy) and (position or parsed.kind != "formula" or not asked_of(parsed).start):
                    known[position] = formal(term)
                    if len(known[position]) > _LONGEST_SHOWN:
                        break
        listed = ", ".join(f"{sequence}({position}) = {term}" for position, term in known.items())
        sentences.append(
            f"the first terms are {listed}"
            if len(known) > 1
            else f"the givens were not found to fix the terms of {sequence}"
        )
    lead = ["no closed form was found"] if parsed.kind == "formula" else []
    return "; ".join(lead + sentences)


def screen(goal: str, move: str, premises: Sequence[str]) -> None:
    """Raises `Refuted` if the first terms show that what a step needs does not fit its goal."""
    parsed, needed = goal_of(goal), [goal_of(premise) for premise in premises]
    if move == "iterate" and orbit_goal(parsed) not in premises:
        raise Refuted(f"`iterate` NEEDs exactly: {orbit_goal(parsed)}")
    if move == "iterate" or fault_in(parsed.givens, _SAMPLES):
        return
    for premise in needed:
        if premise.kind == "show" and (target := statement_of(premise.question)):
            with suppress(NoValue):
                look_for_counterexample(Setting(premise.givens), target)
    if parsed.kind == "formula" and (found := [premise for premise in needed if premise.kind == "formula"]):
        _, index, start = asked_of(found[0])
        parts = [
            part if part.op == "for" else Statement(part, index, start).node() for part in move_of(parsed, move).parts
        ]
        givens = tuple(dict.fromkeys((*parsed.givens, *(given for premise in found for given in premise.givens))))
        _compare(parsed._replace(givens=givens), [each for each in map(statement_of, parts) if each], start + _SAMPLES)


def _compare(goal: Goal, equations: list[Statement], last: int) -> None:
    if flaw := fault_in(goal.givens, last):
        raise Refuted(f"the goal that it NEEDs does not fit the givens: {flaw}")
    for equation in equations:
        look_for_counterexample(Setting(goal.givens), equation)


def screen_answer(goal: str, answer: str | None) -> None:
    """Raises `Refuted` if an answer has the wrong form, or the terms show it to be wrong."""
    parsed = goal_of(goal)
    if parsed.kind == "show":
        return
    try:
        if parsed.kind == "formula" and answer is not None:
            for equation in equations_of(parsed, answer):
                look_for_counterexample(Setting(parsed.givens), equation)
        elif parsed.kind == "value":
            value = solved(parsed.givens).value(parsed.question, {})
            if not value.free_symbols and (answer is None or _differ(value, to_sympy(parse(value_of(parsed, answer))))):
                raise Refuted(f"`{show(parsed.question)}` works out differently")
        elif not fault_in(parsed.givens, 50):
            raise Refuted("the givens are not found to contradict each other")
    except NoValue as error:
        if answer is not None:
            raise Refuted(str(error)) from None
    except (Undecided, LimitError):
        return


def _differ(first: Expr, second: Expr) -> bool:
    if isinstance(first, sympy.Tuple) or isinstance(second, sympy.Tuple):
        return first.func != second.func or len(first) != len(second) or any(map(_differ, first, second))
    return bool(second.free_symbols) or (
        first != second and (first - second).is_finite and has_sign(first - second, NONZERO)
    )


def are_same(goal: str, first: str, second: str) -> bool:
    """Raises if that cannot be decided."""
    parsed, words = goal_of(goal), [each.strip(" .`").lower() for each in (first, second)]
    if IMPOSSIBLE in words or parsed.kind == "show":
        return words[0] == words[1]
    if parsed.kind == "value":
        one, other = (to_sympy(parse(value_of(parsed, each))) for each in (first, second))
        if one == other or _differ(one, other):
            return bool(one == other)
        pairs = zip(one, other, strict=True) if isinstance(one, sympy.Tuple) else [(one, other)]
        if all(vanishes(x - y) for x, y in pairs):
            return True
        raise Undecided("the values cannot be compared")
    sides = [formulas_of(parsed, each.strip(" .`")) for each in (first, second)]
    return all(_agree(parsed, Node("=", pair)) for pair in zip(*sides, strict=True))


def _agree(goal: Goal, equation: Node) -> bool:
    _, index, start = asked_of(goal)
    scope = {text: sympy.Symbol(text, positive=True) for text in free_names(equation)}
    try:
        if not all(Evaluator().holds(equation, scope | {index: sympy.Integer(start + j)}) for j in range(_SAMPLES)):
            return False
    except Refuted:
        return False
    return all(for_all(start, lambda at: Evaluator().holds(equation, scope | {index: at}, may_change=False)))
