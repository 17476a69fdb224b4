"""Small examples: that the givens can be met, that a statement fails, or that a value is not fixed."""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from got_tasks.maths.kernel.claims import IMPOSSIBLE, flaw_in
from got_tasks.maths.kernel.evaluator import test_of
from got_tasks.maths.kernel.goals import FORMS, Goal
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import NUMBER_SETS, has_values, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories.values import Infinite
from got_tools.errors import CalculatorError
from got_tools.notation import Node, name, number
from got_tools.notation.binders import free_names

_HALF = Fraction(1, 2)
_SMALL: list[int | Fraction] = [1, 2, 0, 3, -1, 4, 5, -2, _HALF, *range(6, 11), -3, -_HALF, 11, 12, 20, 50, 100, -10]
_MOST_TRIES = 120


def small_solutions(goal: Goal) -> Iterator[tuple[Node, ...]]:
    """Equations that give small values to the unknown numbers, and that the givens allow."""
    free = [t for t, given in goal.domains.items() if all(g.args[1].text in NUMBER_SETS for g in given)]
    places = (p for top in range(len(_SMALL)) for p in itertools.product(range(top + 1), repeat=len(free)) if top in p)
    for chosen in itertools.islice(places, _MOST_TRIES) if free else [()]:
        values = tuple(relation(name(text), "=", number(_SMALL[k])) for text, k in zip(free, chosen, strict=True))
        try:
            if next(world_of(goal.assuming(*values)).solutions(), None) is not None:
                yield values
        except Infinite:
            return
        except CalculatorError:
            continue


@rule(165, "find", *FORMS, seconds=0.5)
def an_example(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Once the question is its own answer, it remains to see that the givens can be met."""
    if goal.givens and not flaw_in(goal.question, goal):
        for values in itertools.islice(small_solutions(goal), 1):
            answer = goal.question if free_names(goal.question) else tidy(world_of(goal).value(goal.question)[0])
            yield Offer("An example", Witness(values, answer))


@rule(60, "show", seconds=0.3)
def a_counterexample(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if solve.is_at_root and not has_values(goal.question):
        for values in small_solutions(goal):
            if test_of(goal.question)(next(world_of(goal.assuming(*values)).solutions())) is False:
                yield Offer("A counterexample", Witness(values), IMPOSSIBLE)
