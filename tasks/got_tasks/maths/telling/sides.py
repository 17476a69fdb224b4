"""What a move rests on: routine conditions take a clause, and the rest their own working."""

from collections.abc import Iterable

from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.syntax import NUMBER_SETS, TRUE, functions_in, has_values
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.shapes import has
from got_tasks.maths.telling.trees import ZERO
from got_tasks.maths.telling.words import all_said
from got_tools.notation import ORDERINGS, Node, conjuncts, is_call, show
from got_tools.notation.binders import bound_names, free_names

PROCEDURES = {
    "reals": "the decision procedure for real arithmetic (z3)",
    "groebner": "a Gröbner basis of the equations",
}


def is_silent(condition: Node) -> bool:
    """What nobody would write down: that a number is real, or that something has a value."""
    if condition.op in ("!=", *ORDERINGS):
        return not free_names(condition) and all(part.op != "call" or part.text == "sqrt" for part in condition.walk())
    is_kind = condition.op == "in" and condition.args[1].text in NUMBER_SETS[2:]
    return is_kind or is_call(condition, "defined") or condition == TRUE


def is_declaration(given: Node) -> bool:
    return given.op == "in" and (given.args[1].text in NUMBER_SETS or is_call(given.args[1], "tuples"))


def _is_minor(condition: Node) -> bool:
    is_sign = condition.op in ("!=", *ORDERINGS) and ZERO in condition.args and len(show(condition)) < 40
    is_sign = is_sign and (condition.op == "!=" or not (has(condition, "neg") and has(condition, "pow")))
    return is_silent(condition) or is_sign or is_declaration(condition)


def settle(page: Page, step: Step, sides: Iterable[Step] | None = None) -> list[Node]:
    """Tells those of its side conditions that need it. Gives the routine ones that are worth a clause."""
    clauses = []
    for side in (side for side in (step.sides if sides is None else sides) if side.number not in page.told):
        conditions = conjuncts(side.goal.question)
        is_routine = all(map(is_silent, conditions)) or (all(map(_is_minor, conditions)) and side.is_immediate)
        if is_routine and side.is_checked:
            page.resume(side.technique)
            page.pass_over(side)
            clauses += [condition for condition in conditions if not is_silent(condition)]
        else:
            page.tell(side)
    page.resume(step.technique)
    return list(dict.fromkeys(clauses))


def needing_an_idea(page: Page, step: Step) -> list[Step]:
    """Those of its side conditions. The others go without saying."""
    page.pass_over(*(side for side in step.sides if side.is_immediate))
    return [side for side in step.sides if not side.is_immediate]


def since(clauses: list[Node]) -> str:
    return f" (here {all_said(clauses)})" if clauses else ""


def decided(steps: Iterable[Step]) -> str:
    moves = (each.move for step in steps for each in step.walk())
    return next((f". This was decided by {PROCEDURES[m.procedure]}" for m in moves if isinstance(m, Decide)), "")


def spoken(goal: Goal) -> list[Node]:
    return [given for given in goal.conditions if not is_silent(given) and not is_declaration(given)]


def is_closed(node: Node) -> bool:
    return not free_names(node) and not functions_in(node) and not any(map(bound_names, node.walk()))


def is_settled(step: Step) -> bool:
    """Its question no longer depends on the unknowns that are left."""
    is_plain = is_closed(step.goal.question) and not has_values(step.goal.question)
    return is_plain and step.finds_a_value and bool(step.goal.names) and step.is_checked
