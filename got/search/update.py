"""Algorithm 2: a crossroad whose premises are all conditions, and which passes the Checker, makes its goal one."""

import logging
from dataclasses import replace

from langchain_core.runnables import RunnableConfig

from got.calling.stage import Stage, announce
from got.clock import check_clock
from got.errors import Malformed
from got.search.asking import ask_for_claims
from got.search.checker import CHECKER, Hearing
from got.search.graph import Crossroad
from got.search.knowledge import Condition, Outcome
from got.search.state import Search
from got.steps import Premise, Step

_log = logging.getLogger("got")


def update(search: Search, config: RunnableConfig) -> None:
    while not search.is_solved and (wave := search.graph.firing()):
        check_clock()
        wave = [
            crossroad for crossroad in wave if crossroad.goal == search.graph.root
        ] or wave  # It may end the search.
        concluded = _conclude(search, wave, config)
        rulings = CHECKER.invoke(Hearing(search, [step for _, step in concluded]), config)
        for (crossroad, step), ruling in zip(concluded, rulings, strict=True):
            if ruling.failure:
                refuse(search, crossroad, ruling.failure, ruling.reason, config)
            else:
                _establish(search, crossroad, step, ruling.checked_by, config)


def _conclude(search: Search, wave: list[Crossroad], config: RunnableConfig) -> list[tuple[Crossroad, Step]]:
    """Give each crossroad its claim: the proposer's, a rule's, or else the model's."""
    claims = {crossroad: _claim_without_model(search, crossroad) for crossroad in wave}
    unclaimed = [crossroad for crossroad in wave if claims[crossroad] is None]
    working: dict[int, str] = {}
    if unclaimed and search.session.door.has_proposer:
        asked = ask_for_claims(search, [_step(search, crossroad, "") for crossroad in unclaimed], config)
        for crossroad, (claim, work) in zip(unclaimed, asked, strict=True):
            claims[crossroad], working[crossroad.number] = claim, work
    concluded = filter(None, [_with_claim(search, crossroad, claim, config) for crossroad, claim in claims.items()])
    return [
        (crossroad, _step(search, crossroad, claim, working.get(crossroad.number, "")))
        for crossroad, claim in concluded
    ]


def _step(search: Search, crossroad: Crossroad, claim: str, working: str = "") -> Step:
    """The working is no part of the crossroad, so that rewording it wins no second hearing."""
    move = f"{crossroad.proposal.move} {working}" if working else crossroad.proposal.move
    return Step(crossroad.goal, move, _premises(search, crossroad), claim)


def _premises(search: Search, crossroad: Crossroad) -> tuple[Premise, ...]:
    return tuple(Premise(goal, search.knowledge.claims[goal]) for goal in crossroad.proposal.premises)


def _claim_without_model(search: Search, crossroad: Crossroad) -> str | None:
    task = search.session.task
    if crossroad.proposal.claim is not None:
        return crossroad.proposal.claim
    given = (search.session.problem, crossroad.goal, crossroad.proposal.move, _premises(search, crossroad))
    return task.assemble(*given) or (task.conclude(*given) if search.settings.rules else None)


def _with_claim(
    search: Search, crossroad: Crossroad, claim: str | None, config: RunnableConfig
) -> tuple[Crossroad, str] | None:
    """The crossroad with its admitted claim, or None after closing it."""
    if claim is None:
        refuse(search, crossroad, "unanswered", "no claim was concluded", config)
        return None
    flaw = None
    if crossroad.proposal.claim is None:
        try:
            claim = search.session.task.admit_claim(search.session.problem, crossroad.goal, claim)
        except Malformed as error:
            flaw = f"malformed: {error}"
        crossroad = crossroad._replace(proposal=replace(crossroad.proposal, claim=claim))
    if flaw:
        refuse(search, crossroad, "refused", flaw, config)
    elif search.knowledge.has_failed(crossroad.goal, crossroad.proposal):
        search.graph.close(crossroad, "refused", "the same claim has failed before")
    else:
        return crossroad, claim
    return None


def _establish(
    search: Search, crossroad: Crossroad, step: Step, checked_by: tuple[str, ...], config: RunnableConfig
) -> None:
    technique = crossroad.proposal.technique or crossroad.proposal.move.partition(" ")[0]
    search.knowledge.establish(Condition(step, technique, crossroad.proposer, checked_by, search.round))
    search.graph.establish(crossroad, step.claim)
    announce("verdict", config, goal=step.goal, move=step.move, claim=step.claim, outcome="passed", reason="")
    announce("condition", config, goal=step.goal, claim=step.claim, checked_by=checked_by)


def refuse(search: Search, crossroad: Crossroad, outcome: Outcome, reason: str, config: RunnableConfig) -> None:
    goal, proposal = crossroad.goal, crossroad.proposal
    search.graph.close(crossroad, outcome, reason)
    search.knowledge.record(goal, proposal, outcome, reason)
    if goal in search.graph.facts and goal != search.graph.root:
        # The next prompt about the root is where the model can learn that its fact did not stand.
        search.knowledge.record(
            search.graph.root, replace(proposal, move=f"{proposal.move}, for {goal}"), outcome, reason
        )
    announce("verdict", config, goal=goal, move=proposal.move, claim=proposal.claim, outcome=outcome, reason=reason)
    _log.debug("%s: %s | %s | %s: %s", outcome, goal, proposal.move, proposal.claim, reason)


UPDATE = Stage("update", update)
