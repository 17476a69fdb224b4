"""A goal's claim, found by the rules, with every step passed by the kernel. Only workers import this."""

from functools import lru_cache

from got_tasks.maths.kernel.claims import FINDINGS, IMPOSSIBLE, UNDEFINED, claim_text, is_region, parse_claim
from got_tasks.maths.kernel.goals import Goal, goal_of, parse_goal
from got_tasks.maths.kernel.moves.move import same
from got_tasks.maths.kernel.moves.rewrite import Compare
from got_tasks.maths.kernel.shapes import check_shape
from got_tasks.maths.kernel.syntax import relation
from got_tasks.maths.rules.planning import SECONDS, Planner
from got_tools.errors import Undecided
from got_tools.notation import call, is_call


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
