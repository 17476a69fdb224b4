"""Limits, sums and series whose terms come round again, found by looking at the first of them."""

import itertools
import math
from collections.abc import Iterator, Sequence

from got_tasks.maths.kernel.claims import UNDEFINED
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.recurrences import Nothing
from got_tasks.maths.kernel.syntax import plus, with_index
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences.induction import moduli_in
from got_tasks.maths.rules.sequences.recurrence import sequences_of
from got_tasks.maths.rules.sums.frame import ENDLESS, filled, over, solution, value_in
from got_tasks.maths.rules.sums.neatness import added, times
from got_tasks.maths.rules.sums.series import free_parts
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants
from got_tasks.maths.theories.polynomials import Number, lowest
from got_tools.notation import Node, call, integer_value, is_call, is_total, number
from got_tools.notation.binders import free_names

_SEEN = 72
_LONGEST_BLOCK = 1000


def _terms(goal: Goal, term: Node, index: Node, start: int = 1, count: int = _SEEN) -> list[Number]:
    return [value_in(goal, with_index(term, index.text, number(start + i))) for i in range(count)]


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


@rule(96, "find", seconds=1)
def terms_that_climb_in_steps(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """If t(k + p) = t(k) + d, the sums of whole blocks of p terms form an arithmetic progression."""
    for total in filter(is_total, free_parts(goal.question)) if not sequences_of(goal) else ():
        term, k, low, high = total.args
        p, a = math.lcm(*moduli_in([term, *goal.defining(term)], "")), integer_value(low)
        if total.text != "sum" or high == ENDLESS or a is None or not 1 < p <= _LONGEST_BLOCK:
            continue
        values = _terms(goal, term, k, a, 3 * p + 6)
        if len(gains := {lowest(later - value) for value, later in zip(values, values[p:], strict=False)}) > 1:
            continue
        if not free_names(high):
            counts = divmod(constants.floor(value_in(goal, high)) - a + 1, p)
            args = (total, number(p), spelled(gains.pop()), *map(number, counts))
            yield Offer("Adding in blocks", By("arithmetic-blocks", args))
        elif partial := _in_floors(values, k, a, p):
            yield Offer("Telescoping sum", By("telescoping", (total, partial)))


def _in_floors(values: Sequence[Number], k: Node, first: int, p: int) -> Node | None:
    """The sum of the terms before k, if it is a quadratic in k and one floor of k over p."""
    sums = list(enumerate(itertools.accumulate(values, initial=0), first))
    for shift in range(p):
        rows = [[(q := (i + shift) // p) * i, q * q, q, i * i, i, 1, total] for i, total in sums]
        if weights := solution(rows, 6):
            basis = filled("(q*k, q^2, q, k^2, k)", q=call("floor", Node("div", (plus(k, shift), number(p)))), k=k)
            return added([times(spelled(w), part) for w, part in zip(weights, basis.args, strict=False) if w != 0])
    return None
