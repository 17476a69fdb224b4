"""The last resort: guess a formula from the first terms, for induction to prove. And finding that there are none."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise

import flint
import sympy

from got_tasks.offer import Offer
from got_tasks.recurrence.givens import IMPOSSIBLE, claim_of
from got_tasks.recurrence.moves.formulas import fault_in
from got_tasks.recurrence.proving.normal import expanded
from got_tasks.recurrence.rules.characteristic import general_term
from got_tasks.recurrence.rules.claims import by_residue, patched
from got_tasks.recurrence.rules.tidy import tidy
from got_tasks.recurrence.rules.view import View, view_of
from got_tasks.recurrence.telescoping import antiquotient
from got_tools.errors import CalculatorError
from got_tools.notation import Node, call, name, show_all
from got_tools.symbolic import Expr

_TERMS = 36
_SPARE = 3  # How many terms beyond those that fix a guess must agree with it.
_NEAR, _FAR = 8, 500


def early_fault(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A contradiction or an undefined term among the first few."""
    view = view_of(goal)
    is_fixed = all(view.first_terms(sequence, view.start, 1) for sequence in view.sequences)
    if fault_in(view.goal.givens, last := view.start + (_NEAR if is_fixed else 2)):
        yield Offer("working out the terms", f"compute {last}", claim=IMPOSSIBLE)


def late_fault(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """The same further on, as far as the terms stay short."""
    view = view_of(goal)
    are_rational = all(
        term.is_Rational for each in view.sequences for term in view.first_terms(each, view.start, _NEAR)
    )
    far = _FAR if are_rational else _TERMS
    reach = min((len(view.first_terms(sequence, view.start, far)) for sequence in view.sequences), default=far)
    if fault_in(view.goal.givens, last := view.start + reach):
        yield Offer("working out the terms", f"compute {last}", claim=IMPOSSIBLE)


def guess_and_induct(goal: str, conditions: Mapping[str, str]) -> Iterator[Offer]:
    """A formula that gives the first terms, and is carried from each index to the next, gives them all."""
    view = view_of(goal)
    guesses = {call(sequence, name(view.n.name)): _guess(view, sequence) for sequence in view.sequences}
    formulas = {term: formula for term, formula in guesses.items() if formula}
    if len(formulas) == len(guesses) and set(view.asked.terms) <= set(formulas):
        others = tuple(Node("=", pair) for pair in formulas.items() if pair[0] not in view.asked.terms)
        move = f"induct with {show_all(others)}" if others else "induct"
        yield Offer("guess and induct", move, claim=claim_of(view.goal, [formulas[term] for term in view.asked.terms]))


def _guess(view: View, sequence: str) -> Node | None:
    terms, n = view.first_terms(sequence, view.start, _TERMS), view.n
    for period, lead in ((1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (3, 0), (4, 0)):
        runs = {view.start + j: _fit(terms[j::period], n) for j in range(lead, lead + period)}
        if not any(run is None or run.has(sympy.CRootOf) for run in runs.values()):
            formulas = {
                first % period: tidy(run, n).subs(n, (n - first) / period)
                for first, run in runs.items()
                if run is not None
            }
            return patched(view, sympy.Function(sequence)(n), by_residue(formulas, n), view.start + lead)
    return None


def _fit(terms: list[Expr], n: Expr) -> Expr | None:
    """A formula for terms[n]."""
    sign = -1 if terms and terms[-1].is_negative else 1
    changes: list[tuple[Callable[[Expr], Expr], ...]] = [
        (lambda x: x, lambda x: x),
        (lambda x: 1 / x, lambda x: 1 / x),
        (lambda x: x**2, lambda x: sign * sympy.sqrt(x)),
    ]
    for forward, backward in changes:
        with suppress(CalculatorError):
            values = [expanded(forward(term)) for term in terms]
            if all(value.is_Rational for value in values):
                for fit in (_as_quotient, _as_linear, _as_product):
                    if (formula := fit(values, n)) is not None:
                        return backward(formula)
    if terms and all(term.is_Rational for term in terms):
        top, bottom = (
            _as_linear([sympy.Integer(part) for part in side], n)
            for side in zip(*((t.p, t.q) for t in terms), strict=True)
        )
        return None if top is None or bottom is None else top / bottom
    return None


def _null_vector(rows: list[list[Expr]]) -> list[Expr] | None:
    if len(rows) < len(rows[0]) - 1 + _SPARE if rows else True:
        return None
    matrix, _ = flint.fmpq_mat([[flint.fmpq(entry.p, entry.q) for entry in row] for row in rows]).numer_denom()
    basis, dimension = matrix.nullspace()
    return [sympy.Integer(int(basis[i, 0])) for i in range(basis.nrows())] if dimension else None


def linear_rule(terms: list[Expr]) -> list[Expr] | None:
    """The shortest c with terms[n + k] = the sum of c[j]*terms[n + j]."""
    for order in range(1, 9) if all(term.is_Rational for term in terms) else ():
        vector = _null_vector([terms[i : i + order + 1] for i in range(len(terms) - order)])
        if vector and vector[-1] and vector[0]:
            return [-entry / vector[-1] for entry in vector[:-1]]
    return None


def _as_linear(terms: list[Expr], n: Expr) -> Expr | None:
    coefficients = linear_rule(terms)
    return general_term(coefficients, sympy.S.Zero, terms[: len(coefficients)], n, 0) if coefficients else None


def _as_quotient(terms: list[Expr], n: Expr) -> Expr | None:
    for size in range(1, 6):
        rows = [
            [sympy.Integer(i**j) * part for part in (1, -term) for j in range(size)] for i, term in enumerate(terms)
        ]
        if vector := _null_vector(rows):
            top, bottom = (sum(entry * n**j for j, entry in enumerate(half)) for half in (vector[:size], vector[size:]))
            formula = sympy.factor(top / bottom)
            return formula if all(formula.subs(n, i) == term for i, term in enumerate(terms)) else None
    return None


def _as_product(terms: list[Expr], n: Expr) -> Expr | None:
    ratio = None if 0 in terms else _as_quotient([after / before for before, after in pairwise(terms)], n)
    total = None if ratio is None else antiquotient(ratio, n)
    return None if total is None else terms[0] * total / total.subs(n, 0)
