"""Initial terms and constants that are not given outright, but fixed by later terms and by constraints."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

import sympy

from got_tasks.recurrence.terms.arithmetic import brief, floor, tidy, vanishes
from got_tasks.recurrence.terms.equations import Assignment, first_steps, linear_parts
from got_tasks.recurrence.terms.errors import Contradiction, NoValue, OnlyComplex, Undefined
from got_tasks.recurrence.terms.expressions import Scope
from got_tasks.recurrence.terms.sequences import Terms
from got_tasks.recurrence.terms.signs import NOT_REAL, signs
from got_tasks.recurrence.terms.system import System, system_of
from got_tasks.recurrence.terms.trees import (
    difference,
    extent,
    has_terms,
    substitute,
    terms_in,
)
from got_tools.errors import CalculatorError, LimitError, Undecided
from got_tools.notation import ORDERINGS, Node, show
from got_tools.symbolic import Expr, from_sympy

_T = TypeVar("_T", bound=Terms)
_INSTANCES = 6
_MOST_TRIED = 2000


def solved(statements: tuple[Node, ...]) -> Terms:
    """The terms, if the givens leave one way to begin. They are forced, but only the first are tested against laws."""
    first, *others = branches(partial(Terms, system_of(statements)))
    if others:
        raise Undecided("the givens allow several sequences")
    return first


def branches(make: Callable[[Assignment], _T]) -> list[_T]:
    """Every solution of the givens is an instance of one of these. Raises `Contradiction` if there is none."""
    try:
        return branches_from(make, {})
    except Contradiction:
        if _has_complex_solution(make({}).system):
            raise OnlyComplex("only complex terms fit the givens: say so, as in `a(1) in complexes`") from None
        raise


def _has_complex_solution(system: System) -> bool:
    if (wider := system.over_complexes()) is None:
        return False
    with suppress(CalculatorError):
        found = branches_from(partial(Terms, wider), {})
        return any(NOT_REAL in signs(value) for terms in found for value in terms.assignment.values())
    return False


def branches_from(make: Callable[[Assignment], _T], assignment: Assignment) -> list[_T]:
    """The same, for the solutions in which some unknowns have these values."""
    terms = make(assignment)
    if terms.real and any(signs(value) == {NOT_REAL} for value in terms.assignment.values() if value.is_number):
        raise Contradiction("no real values of the unknowns fit the givens")
    try:
        steps = _next_steps(terms)
    except NoValue as error:
        raise Contradiction(str(error)) from error
    if steps is None:
        return [terms]
    found: list[_T] = []
    reasons = []
    for extended in filter(None, (extend(assignment, step) for step in steps)):
        try:
            further = branches_from(make, extended)
            found += [new for new in further if all(new.assignment != old.assignment for old in found)]
        except Contradiction as error:
            reasons.append(str(error))
    if not found:
        raise Contradiction(reasons[0] if len(reasons) == 1 else "no choice of the unknown values fits all the givens")
    return found


def extend(assignment: Assignment, step: Assignment) -> Assignment | None:
    """None if an earlier elimination divided by what is now zero. That case has a branch of its own."""
    extended = dict(step)
    for symbol, value in assignment.items():
        if value.is_number:
            extended[symbol] = value
            continue
        top, bottom = (part.xreplace(step) for part in sympy.fraction(sympy.together(value)))
        if vanishes(bottom) or top.has(sympy.zoo, sympy.nan):
            return None
        extended[symbol] = tidy(top / bottom)
    return extended


def _next_steps(terms: Terms) -> list[Assignment] | None:
    """None when nothing more can be found out. Particular facts go first, since they are cheaper than laws."""
    inequalities = []
    for instances in (_facts(terms), _first_instances(terms)):
        equations = []
        for statement, scope in instances:
            with suppress(Undecided, LimitError):
                gap = _gap(terms, statement, scope)
                if gap is not None and statement.op == "=" and not vanishes(gap):
                    if (step := _given_outright(gap)) is not None:
                        return [step]
                    equations.append(gap)
                elif gap is not None and statement.op in ORDERINGS:
                    inequalities.append(gap if statement.op[0] == ">" else -gap)
        if equations := equations + [gap for gap in terms.leftovers if not vanishes(gap)]:
            return first_steps(equations, real=terms.real)
    if terms.free and (equations := terms.consequences()):
        return first_steps(equations, real=terms.real)
    return _whole_values(inequalities)


def _given_outright(gap: Expr) -> Assignment | None:
    """`a(1) = 3` is used at once, so that later terms are numbers and not formulas."""
    value, symbol = (-gap).as_independent(sympy.Dummy, as_Add=True)
    return {-symbol: value} if (-symbol).is_Dummy else None


def _facts(terms: Terms) -> Iterator[tuple[Node, Scope]]:
    return ((fact, {}) for fact in sorted(terms.system.facts, key=extent))


def _first_instances(terms: Terms) -> Iterator[tuple[Node, Scope]]:
    definitions = (each for group in terms.system.definitions.values() for each in group)
    for definition in (each for each in definitions if each.formula is None or each.leaps):
        for scope in definition.law.instances(2):
            with suppress(Undecided, LimitError, Undefined):
                if terms.applies(definition.law, scope):
                    terms.value(definition.head, scope)
    for law in terms.system.laws:
        for scope in law.instances(_INSTANCES // len(law.variables)):
            with suppress(Undecided, LimitError):
                if terms.applies(law, scope):
                    yield law.statement, scope


def _gap(terms: Terms, statement: Node, scope: Scope) -> Expr | None:
    """Left minus right, where it depends on unknowns. Raises `Contradiction` if the statement is false."""
    with suppress(Undecided):
        if not terms.holds(statement, scope):
            raise Contradiction(failure(terms, statement, scope))
    terms.in_equation = statement.op == "="
    try:
        gap = tidy(terms.finite(difference(statement), scope)) if statement.op in ("=", *ORDERINGS) else None
    finally:
        terms.in_equation = False
    return None if gap is None or gap.is_number else gap


def failure(terms: Terms, statement: Node, scope: Scope) -> str:
    """Says that a statement is false, and why."""
    stated = substitute(statement, {text: from_sympy(value) for text, value in scope.items()})
    indices = [arg for term in terms_in(stated) for arg in term.args if scope and not has_terms(arg)]
    instance = show(stated.replace({index: from_sympy(terms.value(index)) for index in indices}))
    if statement.op not in ("=", "!=", "in", *ORDERINGS):
        return f"the other givens make `{instance}` false"
    return (
        f"the other givens make `{instance}` false: its left side is `{brief(terms.value(statement.args[0], scope))}`"
    )


def _whole_values(inequalities: list[Expr]) -> list[Assignment] | None:
    """Each value of an integer unknown that expressions known to be at least 0 bound on both sides."""
    for unknown in sorted(
        {symbol for gap in inequalities for symbol in gap.free_symbols if symbol.is_integer}, key=str
    ):
        lines = [linear_parts(gap, unknown) for gap in inequalities if gap.free_symbols == {unknown}]
        edges = [(signs(slope), -intercept / slope) for slope, intercept in filter(None, lines)]
        lows, highs = ([floor(edge) for side, edge in edges if side == {wanted}] for wanted in (1, -1))
        if lows and highs and min(highs) - max(lows) < _MOST_TRIED:
            return [{unknown: sympy.Integer(value)} for value in range(max(lows), min(highs) + 1)]
    return None
