"""Methods that are used only when the problem asks for them, since others come first."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.rules.equations.shapes import by_degree, equations_of, one_of
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tasks.maths.rules.sums.frame import over
from got_tasks.maths.theories import elementary
from got_tasks.maths.theories.polynomials import unknowns


@rule(990, "find")
def completing_the_square(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """x^2 + 2px + c = 0 is (x + p)^2 = p^2 - c."""
    for equation in equations_of(goal)[:1]:
        x, found = equation.unknowns[0], by_degree(equation.top, equation.unknowns[0])
        if max(found) != 2 or unknowns(tuple(found.values())):
            return
        roots = one_of(x, elementary.quadratic_roots(1, *(over(found.get(k, 0), found[2]) for k in (1, 0))))
        if roots not in goal.givens:
            yield Offer("Completing the square", Cases((roots,)))
