"""What the rules of number theory ask of a goal."""

from collections.abc import Iterator
from functools import lru_cache

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.move import setting
from got_tasks.maths.kernel.syntax import functions_in, has_values, number_set, relation
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.theories.intervals import End
from got_tasks.maths.theories.logic import Condition, Formula
from got_tasks.maths.theories.polynomials import Form
from got_tools.errors import CalculatorError
from got_tools.notation import ORDERINGS, Node, name, number
from got_tools.notation.binders import free_names


@lru_cache(maxsize=256)
def whole_unknowns(goal: Goal) -> tuple[str, ...]:
    return tuple(text for text in goal.domains if number_set(name(text), goal.givens) == 0)


def is_about_integers(goal: Goal) -> bool:
    """Every unknown is one, and the question is in working form."""
    is_flat = goal.ranging or not has_values(goal.question)
    return bool(goal.names and is_flat and len(whole_unknowns(goal)) == len(goal.names) and not goal.parameters)


def needs_bounds(goal: Goal) -> bool:
    """Whether an equation ties an integer unknown whose range is not stated."""
    return any(
        given.op == "=" and name(text) not in given.args and text in free_names(given)
        for text in whole_unknowns(goal)
        if relation(name(text), "in", name("integers")) in goal.givens and not _has_stated_range(text, goal)
        for given in goal.givens
    ) and not any(
        given.op == "=" and given.args[0].op == "name" and not free_names(given.args[1]) for given in goal.givens
    )


def _has_stated_range(text: str, goal: Goal) -> bool:
    sides = {
        (given.op[0] == "<") == (given.args[0] == name(text))
        for given in goal.givens
        if given.op in ORDERINGS and name(text) in given.args
    }
    return len(sides) == 2


def constant(node: Node) -> int | None:
    """The value of a closed whole number."""
    if free_names(node) or functions_in(node) or has_values(node):
        return None
    try:
        value, _ = world_of(setting([])).value(node)
    except CalculatorError:
        return None
    return value if type(value) is int else None


def equations(goal: Goal) -> Iterator[Form]:
    """Polynomials that the givens make zero."""

    def zeros(condition: Condition) -> Iterator[Form]:
        if isinstance(condition, Formula) and condition.op == "and":
            yield from (zero for part in condition.args for zero in zeros(part))
        elif isinstance(condition, Formula) and condition.op == "zero":
            yield condition.args[0]

    return (zero for hypothesis in world_of(goal).hypotheses for zero in zeros(hypothesis))


def within(text: str, low: End, high: End) -> list[Node]:
    return [relation(number(int(low)), "<=", name(text)), relation(name(text), "<=", number(int(high)))]
