"""The moves that settle `show STATEMENT`.

`derive` combines the givens and the premises at nearby indices. `induct` may also use the statement itself at
earlier ones. Either proves that the statement is defined as well as true, and that the rules never break down.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import sympy

from got_tasks.recurrence.givens import IMPOSSIBLE, TRUE, Goal, Statement, exceptions_to, sequence_names, statement_of
from got_tasks.recurrence.moves.argument import Argument, head_of
from got_tasks.recurrence.moves.formulas import Settled, equations_of, fault_in, formulas_in
from got_tasks.recurrence.moves.setting import Setting, has_total
from got_tasks.recurrence.moves.solution import Solution
from got_tasks.recurrence.proving.signs import OF_RELATION
from got_tasks.recurrence.spelling import Move
from got_tasks.recurrence.terms import NoValue
from got_tools.errors import LimitError, Refuted, Undecided
from got_tools.notation import Node, conjuncts, show
from got_tools.symbolic import Expr

_SAMPLES = 8
_SEARCHED = 300
_SEARCHED_WITH_SUMS = 30
_MOST_BITS = 2000


def check(goal: Goal, move: Move, premises: Sequence[Settled], claim: str) -> None:
    target = statement_of(goal.question)
    if claim != TRUE or target is None:
        raise Refuted("`show` takes a statement over one index, and its claim is `true`")
    if any(not set(premise.goal.givens) <= set(goal.givens) or premise.claim == IMPOSSIBLE for premise in premises):
        raise Refuted("what a statement NEEDs must stand under the same givens, and be possible")
    setting = Setting(goal.givens)
    shown = [statement_of(premise.goal.question) for premise in premises if premise.goal.kind == "show"]
    found = [each for premise in premises if premise.goal.kind == "formula" for each in equations_of(*premise)]
    defined = [each for p in premises if p.goal.kind != "value" for each in Setting(p.goal.givens).statements]
    rules = [each for each in setting.statements if head_of(each) and each not in defined]
    remaining = _definedness(target) if any(_finds_no_exception(each, target) for each in premises) else target
    try:
        look_for_counterexample(setting, target)
        if flaw := _breach(goal.givens):
            raise Refuted(f"the givens cannot all hold: {flaw}")
        for region in setting.regions(equation.body for equation in found):
            if found and not rules:
                with suppress(Undecided):
                    Solution(setting, region, formulas_in(found)).satisfy(target)
                    continue
            Argument(setting, region, [*filter(None, shown), *found], remaining, move.verb == "induct").prove(rules)
    except NoValue as error:
        raise Refuted(f"the givens cannot all hold: {error}") from None


def _finds_no_exception(premise: Settled, target: Statement) -> bool:
    is_plain = bool(target.index) and all(part.op in ("in", *OF_RELATION) for part in conjuncts(target.body))
    return (
        is_plain
        and premise.goal.kind == "value"
        and (premise.goal.question, premise.claim) == (exceptions_to(target), "0")
    )


def _definedness(target: Statement) -> Statement:
    """A count says nothing of where letters or free terms make the statement undefined, so that is left to show."""
    sides = [side for part in conjuncts(target.body) for side in (part.args[:1] if part.op == "in" else part.args)]
    return target._replace(body=Node("and", tuple(Node("=", (side, side)) for side in sides)))


@lru_cache(maxsize=32)
def _breach(givens: tuple[Node, ...]) -> str | None:
    """Constraints are assumed, but anything follows from a false one: look for that while the terms stay cheap."""
    setting = Setting(givens)
    ranged = [each for each in setting.statements if each.index]
    heads = {head.text for head in map(head_of, ranged) if head}
    if len(ranged) == len(heads):
        return None
    sequences = heads or sequence_names(givens)
    last = max(each.start for each in ranged)
    furthest = last + (_SEARCHED_WITH_SUMS if any(map(has_total, givens)) else _SEARCHED)
    with suppress(Undecided, LimitError):
        while last < furthest and all(_is_cheap(setting.terms.term(each, last + 1)) for each in sequences):
            last += 1
    return fault_in(givens, last)


def _is_cheap(term: Expr) -> bool:
    return bool(term.is_Rational and (term.p * term.q).bit_length() < _MOST_BITS)


def look_for_counterexample(setting: Setting, target: Statement) -> None:
    for position in range(target.start, target.start + (_SAMPLES if target.index else 1)):
        scope = {target.index: sympy.Integer(position)} if target.index else {}
        try:
            terms = setting.terms
            if all(terms.holds(part, scope) for part in target.conditions) and not terms.holds(target.body, scope):
                raise Refuted(f"`{show(target.body)}` is false" + f" at {target.index} = {position}" * bool(scope))
        except (Undecided, LimitError):
            return
