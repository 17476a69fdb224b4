"""Heuristics that pick a move and its arguments. Nothing here is trusted, and only workers import the modules."""

from collections.abc import Iterator

from got_tasks.polynomial.goals import Goal


def _addresses(names: str) -> list[str]:
    return [f"{__name__}.{rule}" for rule in names.split()]


# A rule that first needs a side goal stands twice: once to ask for it, and once to use it.
_EQUATIONS = _addresses(
    "factors:rational_factors clearing:identity clearing:rational_root_test formulas:low_degree clearing:select"
    " clearing:clear_denominators substitutions:radical substitutions:radical clearing:raise_to_powers"
    " formulas:binomial factors:split formulas:roots_of_unity substitutions:polynomial substitutions:polynomial"
    " factors:difference_of_squares formulas:cosines formulas:cardano formulas:isolate clearing:conjugates"
)
_VALUES = _addresses(
    "questions:confirm questions:vieta questions:descartes questions:deflated_descartes"
    " questions:count_roots questions:evaluate givens:eliminate givens:cases givens:cases"
)


def addresses(goal: Goal) -> Iterator[str]:
    if goal.verb == "factor":
        yield from _addresses("factors:factorise")
    else:
        yield from _EQUATIONS if goal.solutions else _VALUES
