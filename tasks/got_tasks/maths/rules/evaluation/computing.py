"""Working a question out, or running through its cases."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.kernel.syntax import NUMBER_SETS, functions_in
from got_tasks.maths.rules.integers.unknowns import needs_bounds
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tools.notation import Node, conjuncts, is_call
from got_tools.notation.binders import all_names, binder_of, free_names, pattern_names

_SPACES = ("between", "tuples", "permutations", "subsets", "multisets", "cartesian", "divisors")
_NOT_FINITE_ARITHMETIC = frozenset({"integers", "rationals", "reals", "complexes", "oo", "limit", "I", "pi", "roots"})


def _evaluating(goal: Goal, seconds: float | None) -> Offer:
    has_cases = set(goal.names) - set(goal.definitions) or any(map(binder_of, goal.question.walk()))
    return Offer("Going through the cases" if has_cases else "Calculation", Evaluate(), seconds=seconds)


def _has_an_equation_to_solve(goal: Goal) -> bool:
    """The search may narrow an unknown down by itself, and then there is no working to show."""
    sets = [part for part in goal.question.walk() if part.op == "where" and not goal.names]
    givens = [*goal.conditions, *(given for part in sets for arg in part.args for given in conjuncts(arg))]
    if any(not free_names(given) and not functions_in(given) for given in givens):  # It may be plainly false.
        return False
    unknowns = {g.args[0].text for g in givens if g.op == "in" and g.args[1].text in NUMBER_SETS}
    for _ in range(len(unknowns)):
        unknowns -= {text for given in givens for text in _listed(given, unknowns)}
    equations = [g for g in givens if (g.args[0] if g.op == "for" else g).op == "=" and "mod" not in all_names(g)]
    return any(goal.needs(given) & unknowns for given in equations)


def _listed(given: Node, unknowns: set[str]) -> frozenset[str]:
    """The names for which it states a few values."""
    if given.op == "or":
        return frozenset.intersection(*(_listed(part, unknowns) for part in given.args))
    if given.op == "and":
        return frozenset().union(*(_listed(part, unknowns) for part in given.args))
    if given.op not in ("=", "in") or given.args[1].text in NUMBER_SETS:
        return frozenset()
    sides = [given.args, given.args[::-1]]
    return frozenset(text for a, b in sides if unknowns.isdisjoint(free_names(b)) for text in pattern_names(a))


@rule(49, "find", "show")
def running_through(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """No later technique shortens such a search, so it is run once, and not first for a short slice of time."""
    parts = [part for node in (*goal.givens, goal.question) for part in node.walk()]
    if any(part.text in _NOT_FINITE_ARITHMETIC for part in parts):
        return
    has_cases = goal.domains or any(binder_of(part) and not is_call(part, "sum", "product") for part in parts)
    if has_cases and not goal.clauses and any(is_call(part, *_SPACES) for part in parts):
        yield Offer("Going through the cases", Evaluate(), seconds=6)


@rule(50, "find", "show", "simplify")
def short_calculation(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """Unless a technique of its own shows the working."""
    if not needs_bounds(goal) and not _has_an_equation_to_solve(goal):
        yield _evaluating(goal, 0.25)


@rule(549, "find", "show", "simplify")
def calculation_after_the_techniques(goal: Goal, solve: Solve) -> Iterator[Offer]:
    if _has_an_equation_to_solve(goal):
        yield _evaluating(goal, 0.25)


@rule(900, "find", "show", "simplify")
def long_calculation(goal: Goal, solve: Solve) -> Iterator[Offer]:
    yield _evaluating(goal, None)
