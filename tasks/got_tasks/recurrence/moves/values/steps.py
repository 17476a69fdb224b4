"""The check of a step that settles `GIVENS; find EXPRESSION`. Its claim is a value, `impossible` or `ambiguous`."""

import sympy
from sympy.core.function import AppliedUndef

from got_tasks.recurrence.givens import IMPOSSIBLE, goal_of
from got_tasks.recurrence.moves.values.outcome import Outcome, are_equal, outcome_of
from got_tasks.recurrence.moves.values.premises import AMBIGUOUS, Premises
from got_tasks.recurrence.terms import NoValue, Terms
from got_tasks.recurrence.terms.trees import bound_name, free_names, has_terms
from got_tools.errors import Refuted, Undecided
from got_tools.notation import Node, parse, show
from got_tools.symbolic import Expr, answer_text, from_sympy, to_sympy


def check(goal: str, move: str, premises: Premises, claim: str) -> None:
    """Returns only if the claim is true."""
    try:
        outcome = outcome_of(goal, move, premises)
    except NoValue as error:
        raise Undecided(str(error)) from error
    if outcome.finding:
        if claim != outcome.finding:
            raise Refuted(f"there is no one value: {outcome.reason}")
    elif claim in (IMPOSSIBLE, AMBIGUOUS):
        raise Refuted("the givens determine a value")
    else:
        _compare(outcome, parse(claim), goal_of(goal).question)


def _compare(outcome: Outcome, claimed: Node, question: Node) -> None:
    if outcome.reasoner is None or has_terms(claimed) or any(map(bound_name, claimed.walk())):
        raise Refuted("the claim should be just the value, worked out")
    letters = {symbol.name: symbol for symbol in outcome.value.free_symbols} if outcome.value is not None else {}
    if not free_names(claimed) <= letters.keys():
        raise Refuted(f"the value does not depend on {min(free_names(claimed) - letters.keys())}")
    try:
        value = Terms(outcome.reasoner.system, {}).value(claimed, letters)
    except NoValue as error:
        raise Refuted(f"the claim is undefined: {error}") from error
    printed = _as_printed(claimed, letters)
    if printed.atoms(AppliedUndef) or not are_equal(value, printed):
        raise Refuted("write the value with plain arithmetic and roots, such as `-root(2, 3)` or `7/3`")
    if not are_equal(value, outcome.value):
        error_type = Refuted if _is_plain(value) and _is_plain(outcome.value) else Undecided
        raise error_type(f"`{show(question)}` does not come to the claimed value: work it out again")


def _as_printed(claimed: Node, letters: dict[str, Expr]) -> Expr:
    """What the claim becomes in a result, where SymPy's reading of it counts."""
    if claimed.op == "set":
        return sympy.FiniteSet(*(to_sympy(member, letters) for member in claimed.args))
    return to_sympy(claimed, letters)


def _is_plain(value: Expr) -> bool:
    """Whether failing to prove two such values equal shows that they differ."""
    return not value.atoms(sympy.Function) and all(
        part.exp.is_Integer or part.is_number for part in value.atoms(sympy.Pow)
    )


def conclude(goal: str, move: str, premises: Premises) -> str:
    outcome = outcome_of(goal, move, premises)
    return outcome.finding or show(tree_of(outcome.value))


def answer(claim: str) -> tuple[str, str]:
    """A claimed value in the result's syntax, and as a formula for people."""
    node = parse(claim)
    if node.op == "set":
        return f"{{{', '.join(answer_text(to_sympy(member)) for member in node.args)}}}", claim
    return answer_text(to_sympy(node)), claim


def tree_of(value: Expr) -> Node:
    if isinstance(value, sympy.FiniteSet):
        return Node("set", tuple(map(tree_of, value.args)))
    return from_sympy(value)
