"""Limits and series whose terms come round again, found by looking at the first of them."""

import itertools
from collections.abc import Iterator, Sequence

from got_tasks.maths.kernel.claims import UNDEFINED
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.recurrences import Nothing
from got_tasks.maths.kernel.syntax import with_index
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sums.frame import ENDLESS, over, value_in
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories.polynomials import Number, lowest
from got_tools.notation import Node, integer_value, is_call, number

_SEEN = 72


def _terms(goal: Goal, term: Node, index: Node, start: int = 1) -> list[Number]:
    return [value_in(goal, with_index(term, index.text, number(start + i))) for i in range(_SEEN)]


def _cycle(values: Sequence[object]) -> Iterator[tuple[int, int]]:
    """After how many the values repeat, and with what period, if they seem to."""
    for p in range(1, _SEEN // 3 + 1):
        skipped = max((i + 1 for i in range(len(values) - p) if values[i] != values[i + p]), default=0)
        if skipped + 2 * p < len(values) - 8:
            yield skipped, p
            return


@rule(97, "find", seconds=0.3)
def terms_that_repeat(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not is_call(limit := goal.question, "limit") or goal.names:
        return
    term, n = limit.args
    is_average = term.op == "div" and term.args[1] == n
    values = _terms(goal, term.args[0] if is_average else term, n)
    for skipped, p in _cycle([lowest(b - a) for a, b in itertools.pairwise(values)] if is_average else values):
        if is_average:
            gain = spelled(values[skipped + p] - values[skipped])
            yield Offer("The average over a period", By("average", (limit, number(p), gain, number(skipped + 1))))
        elif p == 1:
            last = spelled(values[-1])
            yield Offer("The terms settle", By("same-terms", (limit, last, last, number(skipped + 1))))
        else:
            yield Offer("No limit", Nothing(()), UNDEFINED)


@rule(44, "show", seconds=0.5)
def terms_that_never_settle(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if goal.names or goal.question.op != "not" or not is_call(goal.question.args[0], "defined"):
        return
    whole = goal.question.args[0].args[0]
    if is_call(whole, "limit"):
        for skipped, p in _cycle(values := _terms(goal, whole.args[0], whole.args[1])):
            change = next(i for i in range(skipped, _SEEN) if values[i] != values[i + 1])
            yield Offer("The terms oscillate", By("oscillation", (whole, number(p), number(change + 1))))
    elif is_call(whole, "sum") and whole.args[3:] == (ENDLESS,) and (low := integer_value(whole.args[2])) is not None:
        values = _terms(goal, whole.args[0], whole.args[1], low)
        kept = [(i, value) for i, value in enumerate(values) if value != 0]
        steps = [(j - i, over(b, a)) for (i, a), (j, b) in itertools.pairwise(kept)]
        for skipped, count in _cycle(steps):
            first, p = kept[skipped][0], kept[skipped + count][0] - kept[skipped][0]
            yield Offer("The terms do not tend to 0", By("lasting-terms", (whole, number(p), number(low + first))))
