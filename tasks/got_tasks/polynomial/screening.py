"""Early refusals of what a model wrote, and reasons for failing. They accept nothing. Only workers import this."""

from collections.abc import Sequence

from got_tasks.polynomial.goals import all_of, free_names, goal_of
from got_tasks.polynomial.moves.context import Context
from got_tasks.polynomial.moves.equation import Equation
from got_tasks.polynomial.moves.factoring import require_factored
from got_tasks.polynomial.moves.kernel import check, outcome
from got_tasks.polynomial.moves.scope import Scope
from got_tasks.polynomial.moves.solving import by_formula
from got_tasks.polynomial.syntax import IMPOSSIBLE, REWRITES, claim_of, move_of
from got_tools.errors import CalculatorError, Refuted, Undecided
from got_tools.notation import Node, show

_DIRECT = ("vieta", "eliminate", "descartes", "count roots")  # These find a value with no premise.


def proposal(goal: str, move: str, premises: Sequence[str]) -> None:
    """Whether the equations needed follow from the goal's does not depend on their solutions."""
    if goal_of(goal).solutions and move_of(move).verb in (*REWRITES, "factor", "deflate", "substitute"):
        outcome(Context(goal, move, [(premise, "{}") for premise in premises if goal_of(premise).solutions]))


def obstacle(goal: str) -> str:
    """Why an equation with parameters has no one set of solutions, if that is so."""
    parsed = goal_of(goal)
    try:
        if parsed.solutions and free_names(parsed.question):
            equation = Equation(Scope(parsed.assumptions), parsed.solutions)
            equation.among(() if equation.has_radicals else by_formula(equation) or ())
    except Undecided as error:
        return str(error)
    return ""


def answer(goal: str, claim: str | None) -> None:
    """For an answer that came without steps."""
    parsed = goal_of(goal)
    said = claim_of(parsed, claim or IMPOSSIBLE)
    if parsed.verb == "factor":
        require_factored(Context(goal, "factor", [], claim))
    elif parsed.solutions and isinstance(said, str):
        raise Refuted("an equation always has a set of solutions")
    elif isinstance(said, Node) and not free_names(said) <= free_names(all_of((*parsed.givens, parsed.question))):
        raise Refuted("the answer has a name that the problem has not")
    elif parsed.solutions and isinstance(said, Node) and said.op == "set":
        scope = Scope(parsed.assumptions)
        for member in said.args:
            if not Equation(scope, parsed.solutions).is_solved_by(scope.value(member)):
                raise Refuted(f"`{show(member)}` is not a solution")
    else:
        for move in _DIRECT:
            if _applies(goal, move):
                check(goal, move, [], claim or IMPOSSIBLE)


def _applies(goal: str, move: str) -> bool:
    try:
        outcome(Context(goal, move, []))
    except CalculatorError:
        return False
    return True
