"""The model as a proposer: of crossroads for a goal, and of the claim that a crossroad's premises lead to."""

from langchain_core.runnables import RunnableConfig

from got import prompts, replies
from got.models.door import Call, Conversation
from got.search.graph import Crossroad
from got.search.state import Search
from got.steps import Fact, Premise, Proposal

_CALCULATOR_TURNS = 3
_REQUESTS_A_TURN = 8


def ask_for_proposals(search: Search, goals: list[str], config: RunnableConfig) -> list[list[Proposal | Fact]]:
    door, count = search.session.door, search.settings.proposals
    briefs = [_brief(search, goal) for goal in goals]
    if search.settings.expansion == "one-call":
        asked = [(i, prompts.propose(brief, count)) for i, brief in enumerate(briefs)]
    else:  # Algorithm 1 to the letter: first the approaches, then what each one needs.
        listed = door.talk([_consult(search, prompts.approaches(b, count), "approaches") for b in briefs], config)
        asked = [
            (i, prompts.develop(briefs[i], approach))
            for i, reply in enumerate(listed)
            for approach in replies.approaches(reply or "")[:count]
        ]
    offers: list[list[Proposal | Fact]] = [[] for _ in goals]
    answered = door.talk([_consult(search, prompt, "propose") for _, prompt in asked], config)
    for (i, _), reply in zip(asked, answered, strict=True):
        found = replies.proposals(reply or "")
        offers[i] += found if search.settings.expansion == "one-call" else found[:1]
    return offers


def ask_for_claims(
    search: Search, unclaimed: list[tuple[Crossroad, tuple[Premise, ...]]], config: RunnableConfig
) -> list[str | None]:
    conversations = [
        _consult(
            search, prompts.conclude(_brief(search, crossroad.goal), crossroad.proposal.move, premises), "conclude"
        )
        for crossroad, premises in unclaimed
    ]
    return [replies.claim(reply or "") for reply in search.session.door.talk(conversations, config)]


def _brief(search: Search, goal: str) -> prompts.Brief:
    session, task = search.session, search.session.task
    return prompts.Brief(
        guide=prompts.with_examples(task.guide(session.problem), search.settings.examples),
        reply_format=task.reply_format,
        calculator=task.calculator_guide if session.calculator else "",
        goal=goal,
        conditions=search.knowledge.claims,
        tried=search.knowledge.tried(goal),
    )


def _consult(search: Search, prompt: str, role: str) -> Conversation[str]:
    """Ask, and ask again with the calculator's results for as long as the model requests some."""
    session = search.session
    reply = yield Call(prompt, role)
    for turns_left in reversed(range(_CALCULATOR_TURNS if session.calculator and session.task.calculator_guide else 0)):
        requests = replies.calculations(reply)[:_REQUESTS_A_TURN]
        if not requests:
            break
        results = [(request, session.task.calculate(request, solvers=search.settings.rules)) for request in requests]
        prompt = prompts.with_results(prompt, results, is_last=not turns_left)
        reply = yield Call(prompt, role)
    return reply
