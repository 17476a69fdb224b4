"""The kernel's one entrance: whether a step settles its goal. It runs in the calculator's workers."""

from collections.abc import Sequence
from functools import lru_cache

from got_tasks.maths.kernel.claims import FINDINGS, check_spelling, flaw_in, parse_claim
from got_tasks.maths.kernel.goals import Goal, parse_goal
from got_tasks.maths.kernel.moves.by import By
from got_tasks.maths.kernel.moves.cases import Cases
from got_tasks.maths.kernel.moves.combine import Combine
from got_tasks.maths.kernel.moves.decide import Decide
from got_tasks.maths.kernel.moves.evaluate import Candidates, Evaluate
from got_tasks.maths.kernel.moves.induct import Induct
from got_tasks.maths.kernel.moves.move import Move, Premises, expect
from got_tasks.maths.kernel.moves.recurrences import special_move
from got_tasks.maths.kernel.moves.rewrite import Rewrite
from got_tasks.maths.kernel.moves.substitute import Substitute
from got_tasks.maths.kernel.moves.terms import keeps_its_terms
from got_tasks.maths.kernel.moves.witness import Witness
from got_tasks.maths.kernel.shapes import check_shape
from got_tasks.maths.kernel.syntax import TRUE
from got_tasks.maths.theories import logic
from got_tools.errors import NotationError, Undecided

MOVES: dict[str, type[Move]] = {
    move.verb: move for move in (Evaluate, Rewrite, Substitute, Cases, Candidates, Combine, Witness, Induct, By, Decide)
}


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    verb, _, rest = " ".join(text.split()).partition(" ")
    if verb.lower() not in MOVES:
        raise NotationError(f"There is no move {verb[:40]!r}. The moves are {', '.join(MOVES)}.")
    return special_move(verb.lower(), rest) or MOVES[verb.lower()].parse(rest)


@lru_cache(maxsize=4096)
def premises_of(goal: Goal, move: Move) -> Premises:
    premises = move.premises(goal)
    for premise in premises.goals:
        check_spelling(premise)
        keeps_its_terms(goal, premise)
    return premises


def needed(goal: str, move: str) -> list[str]:
    """The goals that the move rests on."""
    return list(dict.fromkeys(premise.text for premise in premises_of(parse_goal(goal), parse_move(move)).goals))


def check(goal: str, move: str, premises: Sequence[Sequence[str]], claim: str) -> None:
    """Returns to accept. Raises `Refuted` for a false or misshapen step, and otherwise `Undecided` or `LimitError`."""
    _check(goal, move, tuple((premise, found) for premise, found in premises), claim)


@lru_cache(maxsize=1024)
def _check(goal_text: str, move_text: str, established: tuple[tuple[str, str], ...], claim_text: str) -> None:
    goal, move, claim = parse_goal(goal_text), parse_move(move_text), parse_claim(claim_text)
    expect(not (flaw := flaw_in(claim, goal)), flaw or "")
    known, premises = dict(established), premises_of(goal, move)
    for premise in premises.goals:
        expect(premise.text in known, f"the move needs the premise {premise.text}")
    expect(all(parse_claim(known[side.text]) == TRUE for side in premises.sides), "a premise is false")
    logic.guards.clear()
    try:
        move.confirm(goal, [parse_claim(known[part.text]) for part in premises.parts], claim)
        if claim not in FINDINGS:
            check_shape(goal, claim)
    except logic.Undefined as error:
        raise Undecided(f"something in the step is undefined: {error}") from None
