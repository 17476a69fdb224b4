"""The check of a step: work out what the move gives, and compare the claim with it."""

from collections.abc import Callable, Sequence

from got_tasks.polynomial.moves import cases, counting, solving, symmetric, values
from got_tasks.polynomial.moves.context import Context, Everything, NoAnswer, Outcome
from got_tasks.polynomial.moves.factoring import require_factored
from got_tasks.polynomial.moves.scope import Scope
from got_tasks.polynomial.syntax import REWRITES
from got_tools.errors import Refuted
from got_tools.symbolic import Expr, formal

MOVES: dict[str, Callable[[Context], Outcome]] = {
    **dict.fromkeys(REWRITES, solving.rewrite),
    "factor": solving.factor,
    "deflate": solving.deflate,
    "substitute": solving.substitute,
    "formula": solving.formula,
    "isolate": solving.isolate,
    "rational roots": solving.rational_roots,
    "identity": solving.identity,
    "evaluate": values.evaluate,
    "confirm": values.confirm,
    "vieta": symmetric.vieta,
    "descartes": counting.descartes,
    "count roots": counting.count_roots,
    "sign change": counting.sign_change,
    "eliminate": cases.eliminate,
    "cases": cases.cases,
}


def outcome(step: Context) -> Outcome:
    try:
        return MOVES[step.verb](step)
    except NoAnswer as finding:
        return str(finding)


def check(goal: str, move: str, premises: Sequence[Sequence[str]], claim: str) -> None:
    """Returns if the claim settles the goal. A refusal never gives the right answer away."""
    step = Context(goal, move, premises, claim)
    if step.goal.verb == "factor":
        require_factored(step)
        return
    found, said = outcome(step), step.claim
    claimed = said if said is None or isinstance(said, str) else values.outcome_of(step.scope, said)
    if isinstance(found, Everything) and isinstance(claimed, Everything) and found.domain == claimed.domain:
        found, claimed = found.excluded, claimed.excluded
    if isinstance(found, list) and isinstance(claimed, list):
        _require_same_members(step.scope, found, claimed)
    elif any(isinstance(side, str | list | Everything) for side in (found, claimed)):
        if not isinstance(found, str) or found != said:
            raise Refuted("the step leads to another kind of result")
    elif not step.scope.equal(found, claimed, surely=True):
        raise Refuted("the claimed value is wrong")


def _require_same_members(scope: Scope, found: list[Expr], claimed: list[Expr]) -> None:
    for member in claimed:
        if not scope.has(found, member):
            raise Refuted(f"`{formal(member)}` does not belong: test each candidate against the goal")
    if not scope.same_members(found, claimed):
        raise Refuted("a solution is missing")
