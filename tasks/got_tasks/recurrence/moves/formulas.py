"""The moves that settle `find a(n) for n >= k`.

However a formula was reached, it is put back into the givens and they are shown to allow nothing else. What
each move adds is that the derivation it tells of is true as well.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import sympy
from sympy.core.function import AppliedUndef

from got_tasks.recurrence.givens import (
    IMPOSSIBLE,
    Goal,
    Statement,
    asked_of,
    formulas_of,
    sequence_names,
    statement_of,
)
from got_tasks.recurrence.moves.setting import Definition, Setting
from got_tasks.recurrence.moves.solution import Solution
from got_tasks.recurrence.moves.uniqueness import require_unique
from got_tasks.recurrence.proving.normal import cancels, expanded
from got_tasks.recurrence.proving.pieces import M, for_all, stuck
from got_tasks.recurrence.spelling import Move, equation_in
from got_tasks.recurrence.terms import NoValue
from got_tasks.recurrence.terms.trees import difference, substitute
from got_tools.errors import LimitError, NotationError, Refuted, Undecided
from got_tools.notation import Node, call, integer_value, name, show
from got_tools.symbolic import Expr, from_sympy, to_sympy


class Settled(NamedTuple):
    goal: Goal
    claim: str


def equations_of(goal: Goal, claim: str) -> list[Statement]:
    asked = asked_of(goal)
    pairs = zip(asked.terms, formulas_of(goal, claim), strict=True)
    return [Statement(Node("=", pair), asked.index, asked.start) for pair in pairs]


def formulas_in(equations: Sequence[Statement]) -> dict[str, Definition]:
    """Those of the form `a(n) = ...`, the first for each sequence."""
    formulas: dict[str, Definition] = {}
    for body, index, start, conditions in equations:
        head, formula = body.args
        is_plain = head.args == (name(index or ""),) and not conditions and not sequence_names([formula])
        if is_plain and head.text in sequence_names([head]):
            formulas.setdefault(head.text, Definition((index or "",), formula, (), start))
    return formulas


def check(goal: Goal, move: Move, premises: Sequence[Settled], claim: str) -> None:
    if claim == IMPOSSIBLE or move.verb == "compute":
        _check_impossible(goal, move, claim)
        return
    solved = [premise for premise in premises if premise.goal.kind == "formula"]
    if any(premise.claim == IMPOSSIBLE for premise in solved):
        raise Refuted("a goal that the step needs is impossible")
    _require_shape(goal, move, premises)
    claimed = equations_of(goal, claim)
    found = [equation for premise in solved for equation in equations_of(*premise)]
    stated = [_ranged(part, (found or claimed)[0]) for part in move.parts]
    own = sequence_names(goal.givens)
    setting = Setting(goal.givens, keep=sequence_names([goal.question]))
    offered = formulas_in([*claimed, *found, *stated])
    offered = _implied(stated, offered, own - set(offered) - set(setting.definitions)) | offered
    formulas = {f: formula for f, formula in offered.items() if f in own and f not in setting.definitions}
    new = {f: formula for f, formula in formulas_in(found).items() if f not in own}
    try:
        for region in setting.regions(formula.body for formula in offered.values()):
            solution = Solution(setting, region, formulas)
            solution.compare_first_terms()
            require_unique(solution, solution.satisfy_givens())
            extended = Solution(setting, region, formulas | new)
            for equation in (*claimed, *found, *stated):
                if not any(extended.formulas.get(f) == formula for f, formula in formulas_in([equation]).items()):
                    extended.satisfy(equation)
            if move.verb == "periodic":
                _require_periodic(solution, claimed)
            if move.verb == "evaluate" and formulas:
                raise Refuted("`evaluate` is for sequences that the givens define outright: use `induct`")
    except NoValue as error:
        raise Refuted(f"no sequence satisfies the givens: {error}") from None


def _implied(stated: list[Statement], known: Mapping[str, Definition], missing: set[str]) -> dict[str, Definition]:
    """Candidates for the sequences that the claim leaves out, from a substitution that is linear in them."""
    if not missing or not stated or not stated[0].index:
        return {}
    n = name(stated[0].index)
    bodies = {call(f, n): substitute(each.body, {each.variables[0]: n}) for f, each in known.items()}
    unknowns = [to_sympy(call(f, n)) for f in sorted(missing)]
    with suppress(ValueError):
        rows, sides = sympy.linear_eq_to_matrix([to_sympy(difference(each.body)) for each in stated], unknowns)
        values = (rows.T * rows).solve(rows.T * sides)
        found = {term.name: from_sympy(value).replace(bodies) for term, value in zip(unknowns, values, strict=True)}
        return formulas_in([stated[0]._replace(body=Node("=", (call(f, n), body))) for f, body in found.items()])
    return {}


def _require_periodic(solution: Solution, claimed: list[Statement]) -> None:
    def is_constant(equation: Statement, at: Expr) -> None:
        value = expanded(solution.value(equation.body.args[1], {equation.index or "": at}))
        if value.has(M):
            raise stuck("the formula is not shown to be periodic", value, may_settle=False)

    for equation in claimed:
        for_all(equation.start, partial(is_constant, equation))


def _ranged(part: Node, like: Statement) -> Statement:
    statement = statement_of(part)
    if statement is None:
        raise NotationError(f"`{show(part)}` should range over one index")
    return statement if statement.index else like._replace(body=statement.body)


def _require_shape(goal: Goal, move: Move, premises: Sequence[Settled]) -> None:
    own = sequence_names(goal.givens)
    solved = sequence_names(premise.goal.question for premise in premises if premise.goal.kind == "formula")
    if not sequence_names([goal.question]) <= own:
        raise Refuted("the givens say nothing of the sequence that is asked for")
    if move.verb == "substitute":
        new = sequence_names(map(equation_in, move.parts)) - own
        if not new or not new <= solved:
            raise Refuted("a substitution brings in a sequence with a new name, and NEEDs the goal of finding it")
    elif move.verb == "replace" and not solved & own:
        raise Refuted("`replace` NEEDs the goal of finding one of the same sequences")
    elif move.verb == "telescope" and not any(_telescopes(*rule) for rule in _linear_rules(goal)):
        raise Refuted("no given states the difference or the ratio of two terms: substitute first, or induct")
    elif move.verb == "characteristic" and not any(_is_constant(rule[0]) for rule in _linear_rules(goal)):
        raise Refuted("no given is linear with constant coefficients: substitute first, or induct")


def _linear_rules(goal: Goal) -> list[tuple[list[Expr], Expr]]:
    """The coefficients of the terms, and the rest, of each rule that is linear once its denominators are cleared."""
    rules = []
    for statement in Setting(goal.givens).statements:
        if statement.index and statement.body.op == "=":
            left, right = (to_sympy(side, {statement.index: _N}) for side in statement.body.args)
            terms = [term for term in (left - right).atoms(AppliedUndef) if term.has(_N)]
            with suppress(sympy.PolynomialError, sympy.GeneratorsNeeded):
                gap = (
                    left - right
                    if (left - right).is_polynomial(*terms)
                    else sympy.together(left - right).as_numer_denom()[0]
                )
                polynomial = sympy.Poly(gap, *terms, domain="EX")
                if terms and polynomial.is_linear:
                    rules.append(([polynomial.coeff_monomial(term) for term in terms], polynomial.coeff_monomial(1)))
    return rules


_N = sympy.Symbol("_n")


def _telescopes(coefficients: list[Expr], rest: Expr) -> bool:
    return len(coefficients) == 2 and (rest == 0 or cancels(sum(coefficients)))


def _is_constant(coefficients: list[Expr]) -> bool:
    return not any(sympy.cancel(coefficient / coefficients[0]).has(_N) for coefficient in coefficients)


def fault_in(givens: tuple[Node, ...], last: int) -> str | None:
    """What goes wrong with the givens up to this index, if anything certainly does."""
    setting = Setting(givens)
    ranged = [statement for statement in setting.statements if statement.index]
    try:
        terms = setting.terms
        for position in range(min((statement.start for statement in ranged), default=last + 1), last + 1):
            for body, index, start, conditions in ranged:
                scope = {index or "": sympy.Integer(position)}
                with suppress(Undecided):
                    applies = position >= start and all(terms.holds(condition, scope) for condition in conditions)
                    if applies and not terms.holds(body, scope):
                        return f"the other givens make `{show(body)}` false at {index} = {position}"
    except NoValue as error:
        return str(error)
    except (Undecided, LimitError):
        pass
    return None


def _check_impossible(goal: Goal, move: Move, claim: str) -> None:
    if (move.verb, claim) != ("compute", IMPOSSIBLE):
        raise Refuted("`compute` is the move for the claim `impossible`, and for no other")
    if fault_in(goal.givens, integer_value(move.parts[0]) or 0) is None:
        raise Refuted(f"nothing is found to go wrong up to the index {show(move.parts[0])}")
