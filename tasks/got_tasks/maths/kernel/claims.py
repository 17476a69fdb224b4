"""Claims: what a goal comes to.

For `find V`, a value says that there is a solution, and that in every solution V is defined and has that value. Where
the question is about `values(V)` alone there need be no solution. For `show P`, `True` says that P is true in all.
"""

from functools import lru_cache

from got_tasks.maths.kernel.goals import FORMS, Goal, read_statements
from got_tasks.maths.kernel.syntax import NUMBER_SETS, TRUE, functions_in
from got_tools.errors import NotationError
from got_tools.notation import ORDERINGS, Node, is_call, is_term, name, show
from got_tools.notation.binders import free_names
from got_tools.notation.tree import is_total

IMPOSSIBLE = name("impossible")  # There is no solution; or, for `show`, there is one in which the statement is false.
UNDEFINED = name("undefined")  # There are solutions, and V is defined in none.
AMBIGUOUS = name("ambiguous")  # V differs between two solutions.
FINDINGS = (IMPOSSIBLE, UNDEFINED, AMBIGUOUS)
# What a worked-out answer may hold. A formula in letters may hold more.
_IN_CONSTANTS = "sqrt root exp log sin cos tan cot asin acos atan acot CRootOf matrix conjugate re im abs"
_IN_FORMULAS = "floor ceil factorial binomial mod min max cases sum product at power divides csqrt"


@lru_cache(maxsize=4096)
def parse_claim(text: str) -> Node:
    if name(text) in FINDINGS:
        return name(text)
    first, *rest = read_statements(text)
    if rest:
        raise NotationError("A claim is one value.")
    return first


def claim_text(claim: Node) -> str:
    return claim.text if claim in FINDINGS else show(claim)


def check_spelling(goal: Goal) -> None:
    """A goal travels as its text, in which a name x_1 and a term x(1) would become one, or a set mere brackets."""

    def symbols(*statements: Node) -> tuple[set[str], list[str]]:
        nodes = [part for statement in statements for part in statement.walk()]
        kept = sorted(part.text for part in nodes if is_term(part) or part.op == "set")
        return {part.text for part in nodes if part.op == "name"}, kept

    written = symbols(*goal.givens, goal.question)
    for finding in (finding.text for finding in FINDINGS if finding.text in written[0]):
        raise NotationError(f"{finding} is a finding, and cannot be a name.")
    if written != symbols(*read_statements(goal.text)):
        raise NotationError("This would be read back as something else: give each function one letter of its own.")


def flaw_in(claim: Node, goal: Goal) -> str | None:
    """Why the claim lacks the form of an answer to the goal."""
    if goal.verb == "show":
        return None if claim in (TRUE, IMPOSSIBLE) else "the claim for a statement is True, or else impossible"
    if claim in FINDINGS:
        return None
    if strangers := sorted(free_names(claim) - goal.letters) or sorted(functions_in(claim)):
        return f"the answer may not depend on {strangers[0]}"
    if is_call(goal.question, "values") and (claim.op == "tuple" or free_names(claim) & free_names(goal.question)):
        return "the values make a set, which does not hold their own unknown"
    allowed = _IN_CONSTANTS.split() + (_IN_FORMULAS.split() if free_names(claim) or goal.verb in FORMS else [])
    for part in claim.walk():
        if part.op == "call" and part.text not in allowed:
            return f"the answer is not worked out: it holds {part.text}"
        if is_total(part) and part in goal.question.walk():
            return f"the answer is not worked out: it repeats the question's {part.text}"
        if part.op == "for" or (part.op == "where" and not is_region(part)):
            return "the answer is not worked out: a set of numbers is a list, or inequalities such as 1 < x < 2"
    return None


def is_region(node: Node) -> bool:
    """`{x in reals : 1 < x < 2 or x = 3}`: each comparison has x alone on one side, and not on the other."""
    if node.op != "where" or node.args[0].op != "in" or node.args[0].args[1].text not in NUMBER_SETS:
        return False
    unknown = node.args[0].args[0]

    def is_solved(condition: Node) -> bool:
        if condition.op in ("and", "or"):
            return all(map(is_solved, condition.args))
        if condition.op not in (*ORDERINGS, "=", "!=") or unknown not in condition.args:
            return False
        return unknown.text not in free_names(condition.args[condition.args[0] == unknown])

    return unknown.op == "name" and all(map(is_solved, node.args[1:]))
