"""Least and greatest values: a bound, and a witness that attains it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.reals.models import Model, is_about_reals, model, witnesses
from got_tasks.maths.rules.reals.projecting import critical_values
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import elementary, logic
from got_tasks.maths.theories.logic import Condition
from got_tasks.maths.theories.polynomials import Number, atoms, lowest, symbol, unknowns
from got_tools.errors import Undecided
from got_tools.notation import is_call

Below = Callable[[Number], Model | None]


@rule(580, "find", seconds=4)
def bound_and_witness(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not goal.ranging or not is_call(goal.question, "least", "greatest") or not is_about_reals(goal):
        return
    world, side = world_of(goal), 1 if is_call(goal.question, "least") else -1
    value, defined = world.value(goal.ranging)
    known, cost = logic.conjunction([*world.hypotheses, defined]), value * side
    for least in _least_values(known, cost):
        if found := model(known, logic.zero(cost - least)):
            for values in witnesses(goal, found):
                yield Offer("A bound that is attained", Witness(values, tidy(lowest(least * side))))
        return


def _least_values(known: Condition, cost: Number) -> Iterator[Number]:
    """Numbers that the cost never goes below: the greatest critical value, or what bisection closes in on."""

    def below(bound: Number) -> Model | None:
        return model(known, logic.negative(cost - bound))

    points = None
    if len(unknowns((known, cost))) + sum(part.head != "name" for part in atoms(cost) if part.unknowns) <= 3:
        with suppress(Undecided):
            y = symbol("#y", "real")
            points = critical_values(logic.conjunction([known, logic.zero(cost - y)]), min(atoms(y)))
    if points is not None:
        place = bisect_left(points, True, key=lambda point: below(point) is not None)
        yield from points[place - 1 : place]
    elif start := model(known):
        yield from _bisected(below, cost, start.rough(cost), lambda guess: bool(model(known, logic.zero(cost - guess))))


def _bisected(below: Below, cost: Number, high: Fraction, is_attained: Callable[[Number], bool]) -> Iterator[Number]:
    step, low = 1, high
    while found := below(low := Fraction(int(high) - step)):
        high, step = found.rough(cost), 16 * step
        if step > 10**15:
            return
    tried: set[Number] = set()
    for _ in range(48):
        for guess in _simple_numbers(low, high):
            if guess not in tried and not tried.add(guess) and is_attained(guess) and not below(guess):  # type: ignore[func-returns-value]
                yield guess
        middle = ((low + high) / 2).limit_denominator(int(8 / (high - low)) + 1) if high > low else low
        low, high = (
            (low, min(middle, found.rough(cost) + Fraction(1, 10**28))) if (found := below(middle)) else (middle, high)
        )


def _simple_numbers(low: Fraction, high: Fraction) -> Iterator[Number]:
    """Those within the ends that are too simple to be there by chance."""
    width, middle = float(high - low) or 1e-30, (low + high) / 2
    size = max(int((0.2 / width) ** 0.5), 1)
    if low <= (guess := middle.limit_denominator(size)) <= high and width < 2:
        yield lowest(guess)
    for degree in (2, 3) if width < 1e-3 else ():
        power = (middle**degree).limit_denominator(max(int(size / (1 + abs(middle)) ** (degree / 2)), 1))
        if min(low**degree, high**degree) <= power <= max(low**degree, high**degree):
            yield elementary.root(lowest(abs(power)), degree) * (1 if middle > 0 else -1)
    for radicand in (2, 3, 5, 6, 7, 10, 13, 15, 17) if width < 1e-8 else ():
        for b in (Fraction(p, q) for q in (1, 2, 3, 4, 6, 8) for p in range(-24, 25) if p):
            if abs((rest := 24 * (float(middle) - b * radicand**0.5)) - round(rest)) < 24 * width:
                yield elementary.root(radicand, 2) * b + Fraction(round(rest), 24)
