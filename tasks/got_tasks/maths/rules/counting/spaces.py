"""Finite spaces that are best run through."""

from collections.abc import Iterator

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.rules.rule import Offer, Solve, rule
from got_tools.notation import is_call
from got_tools.notation.binders import binder_of

_SPACES = ("between", "tuples", "permutations", "subsets", "multisets", "cartesian", "divisors")
_NOT_FINITE_ARITHMETIC = frozenset({"integers", "rationals", "reals", "complexes", "oo", "limit", "I", "pi", "roots"})


@rule(49, "find", "show")
def running_through(goal: Goal, solve: Solve) -> Iterator[Offer]:
    """No later technique shortens such a search, so it is run once, and not first for a short slice of time."""
    parts = [part for node in (*goal.givens, goal.question) for part in node.walk()]
    if any(part.text in _NOT_FINITE_ARITHMETIC for part in parts):
        return
    has_cases = goal.domains or any(binder_of(part) and not is_call(part, "sum", "product") for part in parts)
    if has_cases and not goal.clauses and any(is_call(part, *_SPACES) for part in parts):
        yield Offer("Going through the cases", Evaluate(), seconds=6)
