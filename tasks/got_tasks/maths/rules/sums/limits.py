"""Limits: by leading terms, through a closed form of the terms, and as the fixed point that a rule draws near."""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.kernel.syntax import functions_in
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sequences.recurrence import first_index, fixed_points, sequences_of, terms_in
from got_tasks.maths.rules.sums.frame import Frame, over, value_in
from got_tasks.maths.rules.sums.series import closed_forms, free_parts
from got_tasks.maths.spelling import spelled
from got_tasks.maths.theories import constants, elementary
from got_tasks.maths.theories.polynomials import Number, raised, unknowns
from got_tools.notation import Node, call, is_call, number
from got_tools.notation.binders import replace_terms, substitute
from got_tools.notation.tree import is_total


@rule(46, "find")
def leading_terms(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if is_call(goal.question, "limit") and not goal.names and not sequences_of(goal):
        yield Offer("Comparing the leading terms", Evaluate(), seconds=0.5)


@rule(96, "find", seconds=3)
def a_limit_of_sums(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if is_call(goal.question, "limit"):
        term, n = goal.question.args
        for total in filter(is_total, free_parts(term)):
            inner = Frame(goal.givens, n.text, 5).goal
            for technique, move in closed_forms(inner, total, solve):
                closed = replace_terms(term, {total: move.instance(inner).conclusion.args[1]})
                if (end := solve(goal.finding(call("limit", closed, n)))) and end.claim not in FINDINGS:
                    yield Offer(technique, By("same-terms", (goal.question, closed, end.claim, number(5))))


@rule(98, "find", seconds=5)
def drawing_near(goal: Goal, solve: Solve) -> Iterator[Offer]:
    for limit in (part for part in free_parts(goal.question) if is_call(part, "limit")) if sequences_of(goal) else ():
        term, n = limit.args
        functions = functions_in(term) & set(sequences_of(goal))
        start = max((first_index(goal, function) for function in functions), default=1)
        values = [value_in(goal, substitute(term, {n.text: number(start + i)})) for i in range(5)]
        points = [point for function in sorted(functions) for point in fixed_points(goal, function)]
        ends = [*(replace_terms(term, dict.fromkeys(terms_in(term), spelled(p))) for p in points), number(0)]
        for end in dict.fromkeys(_drawn_to(goal, ends, values)):
            for ratio, late in ((Fraction(1, 2), 0), (Fraction(9, 10), 1), (Fraction(99, 100), 2)):
                move = By("contraction", (limit, end, number(ratio), number(start + late)))
                yield Offer("Drawing near a fixed point", move, seconds=1.5)
        for end in ends[:-1] if unknowns(tuple(values)) else ():  # Under a root, the limit itself gives the ratio.
            move = By("contraction", (limit, end, Node("div", (number(1), end)), number(start)))
            yield Offer("Drawing near a fixed point", move, seconds=1.5)
        gains = [b - a for a, b in itertools.pairwise(values)]
        if not unknowns(tuple(gains)) and constants.sign(gains[1]) > 0 <= constants.sign(gains[3] - gains[1]):
            yield Offer("Growth without bound", By("growth", (limit, spelled(gains[1]), number(start + 1))), seconds=2)


def _drawn_to(goal: Goal, ends: list[Node], values: list[Number]) -> Iterator[Node]:
    for end in ends:
        value, is_defined = world_of(goal).value(end)
        if is_defined is True and not unknowns((value, *values)):
            gaps = [elementary.absolute(each - value) for each in values]
            if constants.sign(gaps[-1] * 2 - gaps[1]) <= 0:
                yield spelled(value)


@rule(99, "find", seconds=1)
def creeping(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Steps that shrink, though no faster than the cube of the distance left, or of the term's reciprocal."""
    term, n = goal.question.args if is_call(goal.question, "limit") else (None, None)
    if term and n and term.text in sequences_of(goal) and not goal.names:
        start = first_index(goal, term.text) + 1
        x, y = (value_in(goal, substitute(term, {n.text: number(start + i)})) for i in range(2))
        ahead = [p for p in fixed_points(goal, term.text) if constants.sign((p - y) * (y - x)) > 0]
        for end in ahead:
            gain = over(y - x, 2 * raised(end - x, 3))
            move = By("slow-approach", (goal.question, spelled(end), spelled(gain), number(start)))
            yield Offer("Drawing near a fixed point", move, seconds=2)
        if not ahead:
            move = By("slow-growth", (goal.question, spelled((y - x) * raised(x, 3)), number(start)))
            yield Offer("Growth without bound", move, seconds=2)
