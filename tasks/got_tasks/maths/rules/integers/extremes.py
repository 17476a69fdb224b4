"""The least or greatest value over the integers: an example, and that nothing beats it."""

import itertools
from bisect import bisect_left
from collections.abc import Iterator

from got_tasks.maths.kernel.evaluator import value_of
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import FALSE, has_values, relation
from got_tasks.maths.kernel.theorems.integers import fundamental_solution
from got_tasks.maths.kernel.world import worked_out, world_of
from got_tasks.maths.rules.integers.unknowns import is_about_integers, within
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import constants, integers
from got_tasks.maths.theories.polynomials import atoms, coefficients
from got_tools.notation import ORDERINGS, Node, is_call, name, number

_MOST_TRIED = 200_000
_MOST_COMPARED = 3000


def small_solutions(goal: Goal) -> Iterator[tuple[Node, ...]]:
    """Those in the smallest of some growing boxes that has any."""
    bounds = world_of(goal).bounds
    for reach in (3, 12, 60, 400, 5000, 100_000):
        if reach ** len(goal.names) > _MOST_TRIED * (1 + 50 * any(given.op == "=" for given in goal.givens)):
            return
        limits = []
        for text in goal.names:
            low, high, _, _ = bounds.span(text)
            middle = min(max(0, low), high)
            limits += within(text, max(low, middle - reach), min(high, middle + reach))
        scope = None
        for scope in world_of(goal.assuming(*limits)).solutions():
            yield tuple(relation(name(text), "=", number(scope[text])) for text in goal.names)
        if scope is not None:
            return


def _best(goal: Goal, asked: Node, side: int) -> tuple[tuple[Node, ...], Node] | None:
    best, value, scope = None, value_of(asked), world_of(goal).scope()
    for values in itertools.islice(small_solutions(goal), _MOST_COMPARED):
        scope.update({equation.args[0].text: value_of(equation.args[1])(scope) for equation in values})
        if (found := worked_out(value, scope)) is not None and (not best or constants.sign(found - best[1]) == side):
            best = values, found
    return (best[0], tidy(best[1])) if best else None


@rule(360, "find", seconds=0.5)
def an_unbeaten_example(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if not is_about_integers(goal) or not goal.ranging or not is_call(goal.question, "least", "greatest"):
        return
    side, best = 1 if goal.question.text == "greatest" else -1, None
    for _ in range(4):
        narrower = goal.assuming(relation(goal.ranging, ">" if side > 0 else "<", best[1])) if best else goal
        if world_of(narrower).bounds.ranges is None or not (better := _best(narrower, goal.ranging, side)):
            break
        best = better
    else:
        return
    if best:
        yield Offer("An example that cannot be beaten", Witness(*best), seconds=3)


@rule(362, "find", seconds=1)
def a_threshold(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Where an inequality holds from some point on, doubling and halving find that point."""
    if not is_about_integers(goal) or len(goal.names) != 1 or not is_call(goal.question, "least"):
        return
    n, low = name(goal.names[0]), world_of(goal).bounds.span(goal.names[0]).low
    if goal.ranging != n or not isinstance(low, int) or any(given.op not in ORDERINGS for given in goal.givens[1:]):
        return

    def holds(value: int) -> bool:
        return any(True for _ in world_of(goal.assuming(relation(n, "=", number(value)))).solutions())

    if reach := next((2**k for k in range(60) if holds(low + 2**k)), None):
        first = number(low + bisect_left(range(low, low + reach), True, key=holds))
        yield Offer("The first that is large enough", Witness((relation(n, "=", first),), first), seconds=2)


@rule(365, "show")
def nothing_beats_it(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A bound's denial often leaves finitely many integers."""
    if is_about_integers(goal) and goal.question.op in ORDERINGS and not has_values(goal.question) and not goal.clauses:
        denied = goal.assuming(Node("not", (goal.question,))).showing(FALSE)
        if any(world_of(denied).bounds.finite(frozenset(goal.names))):
            yield Offer("Supposing otherwise", By("contradiction"), seconds=2)


def _pell(goal: Goal) -> int | None:
    """The d of a given square(d*y^2 + 1), for the one unknown."""
    for given in goal.givens if len(goal.names) == 1 else ():
        if is_call(given, "square") and len(atoms(value := world_of(goal).value(given.args[0])[0])) == 1:
            by_degree = coefficients(value, min(atoms(value)))
            d = by_degree.get(2)
            if type(d) is int and by_degree == {0: 1, 2: d} and d > 1 and not integers.is_square(d):
                return d
    return None


@rule(320, "find", "show")
def pells_equation(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The least solution of x² - dy² = 1 is a convergent of the continued fraction of √d."""
    if not is_about_integers(goal) or not (d := _pell(goal)):
        return
    y, least = name(goal.names[0]), number(fundamental_solution(d)[1])
    if goal.question == relation(y, ">=", least):
        yield Offer("The continued fraction", By("pell", (number(d), y)))
    elif goal.ranging == y and is_call(goal.question, "least"):
        yield Offer("Pell's equation", Witness((relation(y, "=", least),), least))
