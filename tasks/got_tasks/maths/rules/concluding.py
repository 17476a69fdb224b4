"""The claim that a move and its premises lead to."""

from collections.abc import Sequence

from got_tasks.maths.kernel.check import parse_move, premises_of
from got_tasks.maths.kernel.claims import AMBIGUOUS, IMPOSSIBLE, claim_text, parse_claim
from got_tasks.maths.kernel.goals import Goal, parse_goal
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.evaluate import Candidates, Evaluate, outcome
from got_tasks.maths.kernel.moves.move import Move
from got_tasks.maths.kernel.moves.rewrite import Chain
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.syntax import TRUE
from got_tasks.maths.kernel.world import world_of
from got_tasks.maths.rules.regions import joined_sets
from got_tasks.maths.rules.tidying import tidy
from got_tasks.maths.theories.values import equal
from got_tools.errors import Undecided
from got_tools.notation import Node, call


def conclude(goal: str, move: str, premises: Sequence[tuple[str, str]]) -> str:
    parsed, known = parse_goal(goal), dict(premises)
    claims = [parse_claim(known[part.text]) for part in premises_of(parsed, parse_move(move)).parts]
    return claim_text(concluded(parsed, parse_move(move), claims))


def concluded(goal: Goal, move: Move, claims: Sequence[Node]) -> Node:
    if isinstance(move, Evaluate | Candidates):
        found = outcome(goal.assuming(*move.conditions) if isinstance(move, Candidates) else goal)
        return found if isinstance(found, Node) else tidy(found)
    if isinstance(move, Witness) and (move.gives or move.versus):
        return move.gives or AMBIGUOUS
    if goal.verb == "show":
        return TRUE
    if isinstance(move, Cases) and len(claims) > 1:
        return _joined(goal, claims)
    if claims:
        return claims[-1]
    if isinstance(move, Chain):
        return move.forms[-1]
    raise Undecided("the move does not say what it comes to")


def _joined(goal: Goal, claims: Sequence[Node]) -> Node:
    world = world_of(goal)
    if goal.ranging and goal.question.text == "values":
        return joined_sets(claims)
    if goal.ranging:
        return tidy(world.value(call("min" if goal.question.text == "least" else "max", *claims))[0])
    first, *rest = [claim for claim in claims if claim != IMPOSSIBLE] or [IMPOSSIBLE]
    if AMBIGUOUS in claims:
        return AMBIGUOUS
    differs = any(claim != first and equal(world.value(first)[0], world.value(claim)[0]) is False for claim in rest)
    return AMBIGUOUS if differs else first
