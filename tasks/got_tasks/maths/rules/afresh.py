"""A goal's claim, found by the rules, with every step passed by the kernel. Only workers import this."""

from functools import lru_cache

from got_tasks.maths.kernel.claims import FINDINGS, IMPOSSIBLE, UNDEFINED, claim_text, is_region, parse_claim
from got_tasks.maths.kernel.goals import Goal, goal_of, parse_goal
from got_tasks.maths.kernel.moves.move import same
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.shapes import check_shape
from got_tasks.maths.kernel.syntax import (
    FALSE,
    TRUE,
    conjunction,
    functions_in,
    has_values,
    is_point,
    relation,
)
from got_tasks.maths.rules.planning import SECONDS, Planner
from got_tools.errors import Undecided
from got_tools.notation import Node, call, is_call, number
from got_tools.notation.binders import free_names

_GLANCE = 1.5


@lru_cache(maxsize=256)
def derived(goal: str) -> str:
    if proof := Planner()(parse_goal(goal), SECONDS):
        return claim_text(proof.claim)
    raise Undecided("the rules found no derivation")


def confirm(goal: str, claim: str) -> None:
    """Returns if the goal comes to the claim. A formula that does not plainly match the rules' own is shown."""
    parsed, said = parse_goal(goal), parse_claim(claim)
    try:
        _compare(parsed, parse_claim(derived(goal)), said)
    except Undecided:
        is_formula = parsed.verb == "find" and parsed.parameters and not has_values(parsed.question)
        if not is_formula or said in FINDINGS or not _follow(parsed, parsed.showing(_is(parsed.question, said))):
            raise


def _compare(goal: Goal, found: Node, said: Node) -> None:
    if is_region(found) and is_region(said) and found.op == "where":
        Compare().confirm(goal_of(found.args, "find", call("values", found.args[0].args[0])), [], said)
    elif (found, said) != (UNDEFINED, IMPOSSIBLE):
        same(goal, found, said)
        check_shape(goal, said)


def _is(left: Node, right: Node) -> Node:
    return relation(left, "=", right)


def _follow(goal: Goal, *statements: Goal) -> bool:
    """Whether they are all shown, and the goal's givens can be met."""
    return all(derived(each.text) == "True" for each in statements) and derived(goal.finding(number(0)).text) == "0"


def holds_as_released(goal: str, claim: str) -> bool:
    """An answer in letters once meant a little less than it does now, in two ways."""
    parsed, said = parse_goal(goal), parse_claim(claim)
    if parsed.verb != "find" or not parsed.parameters or said in FINDINGS:
        return False
    return _with_complex_roots(parsed, said) if parsed.question.op == "where" else _within_the_rules(parsed, said)


def _with_complex_roots(goal: Goal, said: Node) -> bool:
    """The square root of a formula was a complex number."""
    roots = {part: part._replace(text="csqrt") for part in said.walk() if is_call(part, "sqrt") and free_names(part)}
    return said.op == "set" and _follow(goal, goal.showing(_is(goal.question, said.replace(roots))))


def _within_the_rules(goal: Goal, said: Node) -> bool:
    """A formula held wherever the functions' rules give the question a value."""
    if any(len(clauses) > 1 for clauses in goal.clauses.values()) or any(map(functions_in, goal.conditions)):
        return False
    rules = []
    for [clause] in goal.clauses.values():
        value = call("cases", Node("if", (clause.value, conjunction(clause.conditions))))
        rules.append(Node("for", (_is(clause.given.args[0].args[0], value), clause.binder)))
    reached = goal_of([*goal.conditions, *rules, call("defined", goal.question)], "find", goal.question)
    return _follow(reached, reached.showing(_is(goal.question, said)))


@lru_cache(maxsize=256)
def is_vacuous(goal: str) -> bool:
    """Whether a statement may follow only because its givens cannot all be met.

    Unless a solution is found at a glance, the rules get as long to prove False as they had for the statement.
    """
    parsed = parse_goal(goal)
    defining = parsed.defining(parsed.question)
    own = frozenset().union(*map(functions_in, (parsed.question, *defining)))
    is_fixed = own <= parsed.clauses.keys() and any(map(is_point, defining)) and not any(map(free_names, defining))
    if is_fixed and any(functions_in(given) - own for given in parsed.conditions if given.op == "for"):
        # A rule for another sequence cannot bear on one that is fixed, except by having no solution.
        plain = [given for given in parsed.givens if not functions_in(given)]
        alone = Planner()(goal_of([*defining, *plain], "show", parsed.question), SECONDS)
        return alone is None or alone.claim == IMPOSSIBLE
    if proof := Planner()(parsed.finding(number(0)), _GLANCE):
        return proof.claim == IMPOSSIBLE
    proof = Planner()(parsed.showing(FALSE), SECONDS)
    return proof is not None and proof.claim == TRUE


def agrees(rival: str, claim: str) -> bool:
    """Whether another reading of the problem has the same answer, or none at all."""
    if derived(rival) in (IMPOSSIBLE.text, UNDEFINED.text, "{}") and parse_goal(rival).verb != "show":
        return True
    if not _is_a_total_of_nothing(parse_goal(rival)):
        confirm(rival, claim)
    return True


def _is_a_total_of_nothing(goal: Goal) -> bool:
    """Nobody asks for the sum of the solutions where there are none."""
    if not is_call(goal.question, "sum", "product") or len(goal.question.args) != 1:
        return False
    return derived(goal.finding(goal.question.args[0]).text) == "{}"
