"""Inequalities to show: by squares, by factoring, and by the means."""

from collections.abc import Iterator

from got_tasks.maths.kernel.claims import IMPOSSIBLE
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.combine import Combine
from got_tasks.maths.kernel.moves.rewrite import Restate
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import gap_of, has_values, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.equations.shapes import by_degree
from got_tasks.maths.rules.evaluation.forms import product_of_factors
from got_tasks.maths.rules.reals.models import model, witnesses
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sums.frame import over
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import constants, logic
from got_tasks.maths.theories.polynomials import (
    Atom,
    Form,
    Number,
    atoms,
    factored,
    lowest,
    mapped,
    of,
    parts as parts_of,
    raised,
    reciprocal,
    unknowns,
)
from got_tools.notation import ORDERINGS, Node, number


def _gap(goal: Goal, comparison: Node) -> Form | None:
    """The larger side less the smaller."""
    gap = world_of(goal).value(gap_of(comparison))[0]
    return gap if isinstance(gap, Form) and unknowns(gap) and constants.is_real(gap) else None


def _is_inequality(goal: Goal) -> bool:
    return (
        goal.question.op in ORDERINGS
        and bool(goal.names)
        and not has_values(goal.question)
        and any(side.args for side in goal.question.args)
    )


def _variables(value: Number) -> list[Atom]:
    return sorted(part for part in atoms(value) if part.unknowns)


def _is_quadratic(value: Form) -> bool:
    degrees = (sum(e for part, e in monomial if part.unknowns) for monomial in value.top)
    return not unknowns(Form(value.bottom)) and max(degrees) <= 2 and all(not part.degree for part in _variables(value))


def squares(value: Number) -> list[tuple[Node, Node]] | None:
    """A quadratic as positive multiples of squares, plus a constant that is not negative."""
    found = []
    while left := _variables(value):
        parts = next((c for x in left if 2 in (c := _by_degree(value, x))), None)
        if parts is None or constants.sign(parts[2]) < 0:
            return None
        x = next(x for x in left if 2 in _by_degree(value, x))
        base = of(x) + parts.get(1, 0) * reciprocal(2 * parts[2])
        found.append((tidy(parts[2]), relation(Node("pow", (tidy(base), number(2))), ">=", number(0))))
        value = lowest(value - parts[2] * raised(base, 2))
    return found if constants.sign(value) >= 0 else None


def _by_degree(value: Number, x: Atom) -> dict[int, Number]:
    top, bottom = map(Form, parts_of(value))
    return {degree: over(c, bottom) for degree, c in by_degree(top, x).items()}


@rule(16, "show", seconds=0.3)
def completing_the_square(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A square is never negative."""
    gap = _gap(goal, goal.question) if _is_inequality(goal) else None
    if gap and constants.signs(gap) - {0, 1} and _is_quadratic(gap) and (found := squares(gap)):
        yield Offer("Completing the square", Combine(tuple(found)), seconds=0.3)


@rule(17, "show", seconds=0.3)
def the_means(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """A sum of n positive terms is at least n times the nth root of their product."""
    if not _is_inequality(goal):
        return
    large, small = goal.question.args[::-1] if goal.question.op[0] == "<" else goal.question.args
    world = world_of(goal)
    sums = [large] + [
        side for given in goal.conditions if given.op == "=" and small.op in ("mul", "pow") for side in given.args
    ]
    for total in (node for node in sums if node.op == "add"):
        terms = [(term, world.value(term)[0]) for term in total.args if goal.needs(term)]
        if 2 <= len(terms) <= 4 and all(isinstance(v, Form) and constants.signs(v) <= {0, 1} for _, v in terms):
            product = world.value(Node("mul", tuple(term for term, _ in terms)))[0]
            stated = [
                world.value(s)[0]
                for g in (*goal.conditions, goal.question)
                if g.op == "=" or g is goal.question
                for s in g.args
            ]
            ratios = [product * reciprocal(raised(v, k)) for v in stated if isinstance(v, Form) for k in (1, 2, 3)]
            if not all(map(unknowns, [product, *ratios])):
                yield Offer("AM-GM", By("am-gm", tuple(term for term, _ in terms)), seconds=0.5)


@rule(18, "show", seconds=0.3)
def a_square_factor(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """The difference of the sides factors, with a square for the case of equality."""
    gap = _gap(goal, goal.question) if _is_inequality(goal) and goal.question.args[1] != number(0) else None
    if gap and len(gap.top) < 100 and any(times > 1 and len(factor.top) > 1 for factor, times in factored(gap.top)[1]):
        factors = relation(product_of_factors(gap), ">" if len(goal.question.op) == 1 else ">=", number(0))
        yield Offer("Factoring the difference", Restate((goal.question,), (factors,)), seconds=0.3)


@rule(600, "show", seconds=1)
def squares_and_the_givens(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Less a multiple of a given equation, the gap is a sum of squares. The case of equality gives the multiple."""
    gap = _gap(goal, goal.question) if _is_inequality(goal) else None
    givens = [(given, found) for given in goal.conditions if given.op == "=" and (found := _gap(goal, given))]
    if not gap or len(givens) != 1 or not _is_quadratic(gap) or not _is_quadratic(givens[0][1]):
        return
    [(given, zero)] = givens
    if equality := model(*world_of(goal).hypotheses, logic.zero(gap)):
        point = {x: equality.exact(x) for x in (*_variables(gap), *_variables(zero))}
        for x in _variables(zero):
            slopes = [mapped(_slope(value, x), lambda part: point.get(part, of(part))) for value in (gap, zero)]
            multiple = lowest(slopes[0] * reciprocal(slopes[1])) if slopes[1] else None
            if multiple is not None and (parts := squares(gap - multiple * zero)):
                yield Offer("Completing the squares", Combine(((tidy(multiple), given), *parts)))
                return


def _slope(value: Number, x: Atom) -> Number:
    by_degree = _by_degree(value, x)
    return by_degree.get(1, 0) + by_degree.get(2, 0) * of(x) * 2


@rule(760, "show", seconds=1)
def a_counterexample_from_z3(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if solve.is_at_root and goal.names and not has_values(goal.question):
        world = world_of(goal)
        if found := model(*world.hypotheses, world.truth(goal.question).no):
            yield from (Offer("A counterexample", Witness(values), IMPOSSIBLE) for values in witnesses(goal, found))
