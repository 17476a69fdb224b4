"""Algorithm 1: grow the graph backward from the goal, one wave at a time. Rules are used up before the model."""

from collections.abc import Iterator
from dataclasses import replace

from langchain_core.runnables import RunnableConfig

from got.calling.stage import Stage, announce
from got.clock import check_clock
from got.errors import Malformed
from got.extending.plugins import ProposalRequest, name_of, offers_of
from got.memory.backward import remembered_proposals
from got.search.asking import ask_for_proposals
from got.search.graph import Crossroad, Graph, Place
from got.search.state import Search
from got.search.update import refuse
from got.steps import Fact, Proposal

MEMORY = "memory"
MODEL = "model"
RULES = "rules"
_DEEPEST_RULE = 64  # The `depth` setting rations calls. Rules cost none, and only need stopping.


def build(search: Search, config: RunnableConfig) -> bool:
    """Add crossroads. False when there is nothing left to expand."""
    return _draw_from_rules(search, config) or _ask_model(search, config)


def _draw_from_rules(search: Search, config: RunnableConfig) -> bool:
    """Depth first, until a crossroad is ready for the Checker."""
    graph, stack, drawing = search.graph, search.agenda.stack, search.agenda.drawing
    while stack:
        check_clock()
        goal = stack[-1]
        if not graph.is_live(goal) or graph.places[goal].depth > _DEEPEST_RULE:
            stack.pop()
            continue
        if goal not in drawing:
            drawing[goal] = _offers(search, goal, config)
        if drawn := next(drawing[goal], None):
            _add(search, goal, drawn[1], drawn[0], config)
            if graph.firing():
                return True
        else:
            stack.pop()
    return False


def _offers(search: Search, goal: str, config: RunnableConfig) -> Iterator[tuple[str, Proposal | Fact]]:
    session, knowledge = search.session, search.knowledge
    if goal in search.agenda.planned:
        yield search.agenda.planned[goal]
    # An earlier release's memory spells a problem as its reading, and a premise as the step above it does.
    earlier = session.problem.reading if goal == session.problem.goal else search.agenda.spelled.get(goal, goal)
    for spelling in dict.fromkeys([goal, earlier]):
        for proposal in remembered_proposals(search.recall, spelling):
            yield MEMORY, proposal
    for proposer in search.settings.extra_proposers:
        request = ProposalRequest(session.problem, goal, dict(knowledge.claims), tuple(knowledge.tried(goal)))
        for offer in offers_of(proposer, request, config):
            yield name_of(proposer), offer
    if search.settings.rules:
        for offer in session.task.rules(session.problem, goal, knowledge.claims):
            yield RULES, offer


def _ask_model(search: Search, config: RunnableConfig) -> bool:
    door = search.session.door
    goals = _most_promising(search) if door.has_proposer and door.spent is None else []
    search.agenda.asked.update(goals)
    for goal, offers in zip(goals, ask_for_proposals(search, goals, config), strict=True):
        for rank, offer in enumerate(offers[: search.settings.proposals]):
            _add(search, goal, offer, MODEL, config, rank)
    return bool(goals)


def _most_promising(search: Search) -> list[str]:
    graph, session, settings = search.graph, search.session, search.settings
    waiting = [
        goal
        for goal, place in graph.places.items()
        if goal not in search.agenda.asked and place.depth < settings.depth and graph.is_live(goal)
    ]
    waiting.sort(key=lambda goal: (session.task.distance(session.problem, goal), graph.places[goal].rank))
    # A remembered failure may be mistaken, so it only waits until there is nothing else to ask about.
    hopeful = [goal for goal in waiting if search.recall.is_solvable(goal) is not False]
    goals = hopeful or waiting
    return (_first_way(graph, goals) if goals and session.task.one_way_at_a_time else goals)[: settings.breadth]


def _first_way(graph: Graph, goals: list[str]) -> list[str]:
    """The open ends of the best alternative. A goal that has a way open waits until those have been tried."""
    under_way = {crossroad.goal for crossroad in graph.open_crossroads()}
    ends = [goal for goal in goals if goal not in under_way]
    best = min((graph.places[goal].rank for goal in ends), default=0)
    return [goal for goal in ends if graph.places[goal].rank == best] or goals[:1]


def _add(search: Search, goal: str, offer: Proposal | Fact, by: str, config: RunnableConfig, rank: int = 0) -> None:
    if isinstance(offer, Proposal):
        _add_crossroad(search, goal, offer, by, config, rank)
        return
    try:
        fact = search.session.task.key(search.session.problem, offer.goal)
    except Malformed as error:
        search.knowledge.record(goal, Proposal(f"the fact {offer.goal}"), "refused", str(error))
        return
    if search.graph.is_condition(fact):
        return
    here = search.graph.places[goal]
    search.graph.add_fact(fact, Place(here.depth + 1, here.rank + rank))
    if offer.proposal:
        search.agenda.asked.add(fact)  # It came with its own argument, and is not worth a search if that fails.
        _add_crossroad(search, fact, offer.proposal, by, config, rank)
    else:
        search.agenda.stack.append(fact)


def _add_crossroad(search: Search, goal: str, proposal: Proposal, by: str, config: RunnableConfig, rank: int) -> None:
    written = proposal.premises
    proposal, flaw = _admit(search, goal, proposal)
    if by == MEMORY:
        search.agenda.spelled.update(zip(proposal.premises, written, strict=False))
    search.agenda.planned.update({later.goal: (by, later.proposal) for later in proposal.plan if later.proposal})
    identity = (goal, proposal.move, proposal.premises, proposal.claim)
    if identity in search.agenda.offered or search.knowledge.has_failed(goal, proposal):
        return
    search.agenda.offered.add(identity)
    crossroad = Crossroad(next(search.numbers), goal, proposal, by)
    search.graph.add_crossroad(crossroad._replace(proposal=replace(proposal, premises=())) if flaw else crossroad, rank)
    announce("proposal", config, goal=goal, move=proposal.move, premises=proposal.premises, proposer=by)
    if flaw:
        refuse(search, crossroad, "refused", flaw, config)
    elif error := _screen(search, crossroad):
        refuse(search, crossroad, "refuted", error, config)
    else:
        search.agenda.stack.extend(reversed(proposal.premises))


def _admit(search: Search, goal: str, proposal: Proposal) -> tuple[Proposal, str | None]:
    """The proposal in the task's spelling, or as it came with what is wrong with it."""
    task, problem = search.session.task, search.session.problem
    try:
        admitted = task.admit(problem, goal, proposal)
        if admitted.claim is not None:
            admitted = replace(admitted, claim=task.admit_claim(problem, goal, admitted.claim))
    except Malformed as error:
        return replace(proposal, premises=tuple(proposal.premises)), f"malformed: {error}"
    return admitted, "a goal cannot be its own premise" if goal in admitted.premises else None


def _screen(search: Search, crossroad: Crossroad) -> str | None:
    session = search.session
    if crossroad.proposer == RULES or not session.calculator:
        return None
    verdict = session.task.screen(session.problem, crossroad.goal, crossroad.proposal)
    return f"calculator: {verdict.reason}" if verdict.outcome == "reject" else None


BUILD = Stage("build", build)
