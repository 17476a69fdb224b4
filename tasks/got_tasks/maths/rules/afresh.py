"""A goal's claim, found by the rules, with every step passed by the kernel. Only workers import this."""

from functools import lru_cache

from got_tasks.maths.kernel.claims import FINDINGS, IMPOSSIBLE, UNDEFINED, claim_text, is_region, parse_claim
from got_tasks.maths.kernel.goals import Goal, goal_of, parse_goal
from got_tasks.maths.kernel.moves.move import same
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.shapes import check_shape
from got_tasks.maths.kernel.syntax import FALSE, TRUE, functions_in, is_point, relation
from got_tasks.maths.rules.planning import SECONDS, Planner
from got_tools.errors import Undecided
from got_tools.notation import call, is_call, number
from got_tools.notation.binders import free_names

_GLANCE = 1.5


@lru_cache(maxsize=256)
def derived(goal: str) -> str:
    if proof := Planner()(parse_goal(goal), SECONDS):
        return claim_text(proof.claim)
    raise Undecided("the rules found no derivation")


def confirm(goal: str, claim: str) -> None:
    """Returns if the goal comes to the claim."""
    found, said = parse_claim(derived(goal)), parse_claim(claim)
    if is_region(found) and is_region(said) and found.op == "where":
        Compare().confirm(goal_of(found.args, "find", call("values", found.args[0].args[0])), [], said)
    elif (found, said) != (UNDEFINED, IMPOSSIBLE):
        same(parse_goal(goal), found, said)
        check_shape(parse_goal(goal), said)


def is_the_formula(goal: str, claim: str) -> bool:
    parsed, found, said = parse_goal(goal), parse_claim(derived(goal)), parse_claim(claim)
    if not parsed.parameters or found in FINDINGS or said in FINDINGS:
        return False
    return derived(parsed.showing(relation(found, "=", said)).text) == "True"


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
