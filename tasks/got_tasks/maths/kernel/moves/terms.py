"""What a move may not change about a function's unknown terms: that they are real, and that each has a value."""

from collections.abc import Collection, Iterable

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.sequences import kind_of_terms
from got_tasks.maths.kernel.syntax import functions_in
from got_tools.errors import Undecided
from got_tools.notation import Node, is_call
from got_tools.notation.binders import binder_of


def keeps_its_terms(goal: Goal, other: Goal) -> None:
    has_terms = any(map(functions_in, (*other.givens, other.question)))
    is_wider = other.verb == "show" and kind_of_terms(other) == "complex"
    if has_terms and kind_of_terms(other) != kind_of_terms(goal) and not is_wider:
        raise Undecided("the move changes whether a function's terms may be complex")
    if other.verb != "show" and sees_gaps(goal.conditions, other.clauses.keys() - goal.clauses.keys()):
        raise Undecided("a new rule may leave a function without a value, and a given could tell")


def sees_gaps(statements: Iterable[Node], functions: Collection[str]) -> bool:
    """Whether one could hold just because a term of these functions is undefined."""
    inner = (part for each in statements for part in each.walk() if part != each or not is_call(each, "defined"))
    blind = (part for part in inner if is_call(part, "defined", "cases") or (binder_of(part) and part.op != "for"))
    return bool(functions) and any(not functions_in(part).isdisjoint(functions) for part in blind)
