"""Methods that are used only when the problem asks for them, since others come first."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.syntax import disjunction, relation
from got_tasks.maths.rules.equations.shapes import by_degree, equations_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories import constants, elementary
from got_tasks.maths.theories.polynomials import lowest, of, reciprocal, unknowns


@rule(990, "find")
def completing_the_square(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """x^2 + 2px + c = 0 is (x + p)^2 = p^2 - c."""
    for equation in equations_of(goal)[:1]:
        x, found = equation.unknowns[0], by_degree(equation.top, equation.unknowns[0])
        if max(found) != 2 or unknowns(tuple(found.values())):
            return
        p, c = found.get(1, 0) * reciprocal(2 * found[2]), found.get(0, 0) * reciprocal(found[2])
        square = lowest(p * p - c)
        size = elementary.root(elementary.absolute(square), 2) * (constants.I if constants.sign(square) < 0 else 1)
        roots = disjunction(relation(tidy(of(x)), "=", tidy(lowest(size * side - p))) for side in (-1, 1))
        if roots not in goal.givens:
            yield Offer("Completing the square", Cases((roots,)))
