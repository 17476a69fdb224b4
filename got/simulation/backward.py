"""Simulated replies to the backward solver's prompts."""

import re

from got.dialogue import replies
from got.simulation.draw import Draw
from got.simulation.oracles import falsified, oracle_for
from got.steps import Proposal, Step

_TRIES = 20


def propose(draw: Draw) -> str:
    return "\n".join("\n".join(_lines(draw, proposal)) for proposal in _proposals(draw))


def approaches(draw: Draw) -> str:
    """An approach is the whole step on one line, which `develop` unfolds."""
    return "\n".join(f"APPROACH: {' | '.join(_lines(draw, proposal))}" for proposal in _proposals(draw))


def develop(draw: Draw) -> str:
    return (replies.last(draw.prompt, "APPROACH") or "").replace(" | ", "\n")


def _proposals(draw: Draw) -> list[Proposal]:
    wanted = re.search(r"from the GOAL\. \w+ up to (\d+)", draw.prompt)
    viable = oracle_for(draw.task).viable_steps(draw.problem, draw.about)
    drawn = [_proposal(draw, viable) for _ in range(int(wanted[1]) if wanted else 1)]
    return list(dict.fromkeys(filter(None, drawn)))


def _proposal(draw: Draw, viable: list[Proposal]) -> Proposal | None:
    if draw.is_viable() and viable:
        return draw.rng.choice(viable)
    true = not draw.slips()
    for _ in range(_TRIES):
        proposal = oracle_for(draw.task).random_step(draw.problem, draw.about, draw.rng, true=true)
        if draw.skill.accuracy is None or proposal not in viable:
            return proposal
    return None


def _lines(draw: Draw, proposal: Proposal) -> list[str]:
    needs = [f"NEED: {premise}" for premise in proposal.premises if "NEED:" in draw.task.reply_format]
    claim = [f"CLAIM: {proposal.claim}"] if proposal.claim and "CLAIM:" in draw.task.reply_format else []
    return [f"STEP: {proposal.move}", *needs, *claim]


def conclude(draw: Draw) -> str:
    step: Step = draw.about
    claim = draw.task.conclude(draw.problem, step.goal, step.move, step.premises)
    if claim is None:
        return ""
    return f"CLAIM: {falsified(claim, draw.rng) if not draw.is_viable() and draw.slips() else claim}"


def _passes(draw: Draw) -> bool:
    true = oracle_for(draw.task).is_true(draw.problem, draw.about)
    return draw.accepts(draw.task.statement(draw.problem, draw.about), true=true)


def judge(draw: Draw) -> str:
    return f"VERDICT: {'yes' if _passes(draw) else 'no'}"


def recompute(draw: Draw) -> str:
    recomputation = draw.task.recomputation(draw.problem, draw.about)
    assert recomputation is not None
    return f"RESULT: {recomputation.claimed if _passes(draw) else falsified(recomputation.claimed, draw.rng)}"


def compare(draw: Draw) -> str:
    """It never errs, so that a recomputing inspector has the same rates as the others."""
    first, second = (line[2:].split() for line in draw.prompt.splitlines()[-2:])
    return f"VERDICT: {'yes' if first == second else 'no'}"


RESPONDERS = {
    **{responder.__name__: responder for responder in (propose, approaches, develop, conclude, recompute, compare)},
    "judge": judge,
    "refute": judge,
}
