"""Where the task's steps enter the kernel, as plain data."""

from collections.abc import Sequence

from got_tasks.recurrence.givens import goal_of
from got_tasks.recurrence.moves import formulas, iteration, statements, values
from got_tasks.recurrence.moves.formulas import Settled
from got_tasks.recurrence.spelling import move_of


def check(goal: str, move: str, premises: Sequence[Sequence[str]], claim: str) -> None:
    """Returns to accept; raises `Refuted` or `Undecided`."""
    parsed = goal_of(goal)
    if parsed.kind == "value":
        values.check(goal, move, premises, claim)
        return
    step = move_of(parsed, move)
    kernel = statements if parsed.kind == "show" else iteration if step.verb == "iterate" else formulas
    kernel.check(parsed, step, [Settled(goal_of(premise), settled) for premise, settled in premises], claim)
