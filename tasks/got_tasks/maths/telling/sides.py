"""What a move rests on: routine conditions take a clause, and the rest their own working."""

from collections.abc import Callable, Iterable

from got_tasks.maths.kernel.claims import FINDINGS
from got_tasks.maths.kernel.goals import Goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.evaluate import Evaluate
from got_tasks.maths.kernel.moves.move import Move
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.syntax import NUMBER_SETS, TRUE, functions_in, has_values
from got_tasks.maths.telling.page import Page, Step
from got_tasks.maths.telling.trees import ZERO
from got_tasks.maths.telling.words import all_said
from got_tools.notation import ORDERINGS, Node, conjuncts, is_call, show
from got_tools.notation.binders import bound_names, free_names

PROCEDURES = {
    "reals": "the decision procedure for real arithmetic (z3)",
    "groebner": "a Gröbner basis of the equations",
}
Teller = Callable[[Page, Step], None]
TELLERS: dict[type[Move], Teller] = {}


def telling(*moves: type[Move]) -> Callable[[Teller], Teller]:
    def enter(teller: Teller) -> Teller:
        TELLERS.update(dict.fromkeys(moves, teller))
        return teller

    return enter


def is_silent(condition: Node) -> bool:
    """What nobody would write down: that a number is real, or that something has a value."""
    is_kind = condition.op == "in" and condition.args[1].text in NUMBER_SETS[2:]
    is_closed = not free_names(condition) and all(part.op != "call" or part.text == "sqrt" for part in condition.walk())
    return (
        is_kind
        or is_call(condition, "defined")
        or condition == TRUE
        or (is_closed and condition.op in ("!=", *ORDERINGS))
    )


def is_declaration(given: Node) -> bool:
    return given.op == "in" and (given.args[1].text in NUMBER_SETS or is_call(given.args[1], "tuples"))


def _is_minor(condition: Node) -> bool:
    is_sign = condition.op in ("!=", *ORDERINGS) and ZERO in condition.args and len(show(condition)) < 40
    is_sign = is_sign and (condition.op == "!=" or not {"neg", "pow"} <= {part.op for part in condition.walk()})
    return is_silent(condition) or is_sign or is_declaration(condition)


def is_immediate(step: Step) -> bool:
    """Shown with no idea of its own."""
    return all(isinstance(s.move, Compare | Decide | Evaluate) or s.move == By("parts") for s in step.walk())


def settle(page: Page, sides: Iterable[Step]) -> list[Node]:
    """Tells those that need it. Gives the routine conditions that are worth a clause."""
    clauses = []
    for side in (side for side in sides if side.number not in page.told):
        conditions = conjuncts(side.goal.question)
        is_checked = all(step.move for step in side.walk())
        if is_checked and (all(map(is_silent, conditions)) or (all(map(_is_minor, conditions)) and is_immediate(side))):
            page.resume(side.technique)
            page.cover(*side.walk())
            clauses += [condition for condition in conditions if not is_silent(condition)]
        else:
            page.tell(side)
    return list(dict.fromkeys(clauses))


def since(clauses: list[Node]) -> str:
    return f" (here {all_said(clauses)})" if clauses else ""


def news(before: Goal, after: Goal) -> list[Node]:
    """The conditions that a move brings in, and that are worth stating."""
    return [given for given in after.givens if given not in before.givens and not is_silent(given)]


def spoken(goal: Goal) -> list[Node]:
    return [given for given in goal.conditions if not is_silent(given) and not is_declaration(given)]


def is_settled(step: Step) -> bool:
    """Its question no longer depends on the unknowns that are left."""
    goal, question = step.goal, step.goal.question
    is_closed = not free_names(question) and not functions_in(question) and not any(map(bound_names, question.walk()))
    is_plain = goal.verb == "find" and step.claim not in FINDINGS and not has_values(question)
    return is_closed and is_plain and bool(goal.names) and all(each.move for each in step.walk())
