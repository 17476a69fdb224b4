"""The model as a proposer: of crossroads for a goal, and of the claim that a crossroad's premises lead to."""

from collections.abc import Sequence

from langchain_core.runnables import RunnableConfig

from got.dialogue import prompts, replies
from got.dialogue.consulting import consult
from got.dialogue.subject import Subject
from got.models.door import Call, Conversation
from got.search.state import Search
from got.steps import Fact, Proposal, Step


def ask_for_proposals(search: Search, goals: list[str], config: RunnableConfig) -> list[list[Proposal | Fact]]:
    briefs = [_brief(search, goal)._replace(dead_ends=_dead_ends(search, goal)) for goal in goals]
    if search.settings.expansion == "two-call":
        return _ask_twice(search, briefs, config)
    asked = [_consult(search, prompts.propose(b, search.settings.proposals), "propose", b.goal) for b in briefs]
    return list(map(_proposals, briefs, search.session.door.talk(asked, config)))


def _proposals(brief: prompts.Brief, reply: str | None) -> list[Proposal | Fact]:
    return replies.proposals(reply or "", sequels="THEN:" in brief.reply_format)


def _dead_ends(search: Search, goal: str) -> Sequence[str]:
    return search.session.task.dead_ends(search.session.problem, goal) if search.settings.rules else ()


def _ask_twice(search: Search, briefs: list[prompts.Brief], config: RunnableConfig) -> list[list[Proposal | Fact]]:
    """Algorithm 1 to the letter: first the approaches, then what each one needs."""
    door, count = search.session.door, search.settings.proposals
    listed = door.talk([_consult(search, prompts.approaches(b, count), "approaches", b.goal) for b in briefs], config)
    approaches = [
        (brief, approach)
        for brief, reply in zip(briefs, listed, strict=True)
        for approach in replies.approaches(reply or "")[:count]
    ]
    developed = door.talk([_consult(search, prompts.develop(b, a), "develop", b.goal) for b, a in approaches], config)
    offers: dict[str, list[Proposal | Fact]] = {brief.goal: [] for brief in briefs}
    for (brief, _), reply in zip(approaches, developed, strict=True):
        offers[brief.goal] += _proposals(brief, reply)[:1]
    return list(offers.values())


def ask_for_claims(search: Search, unclaimed: list[Step], config: RunnableConfig) -> list[tuple[str | None, str]]:
    """Each claim and, for a step in prose, the working that leads to it."""
    return [found or (None, "") for found in search.session.door.talk([_claim(search, s) for s in unclaimed], config)]


def _claim(search: Search, step: Step) -> Conversation[tuple[str | None, str]]:
    task = search.session.task
    in_prose = task.free_form and not task.is_formal(search.session.problem, step.goal)
    prompt = prompts.conclude(_brief(search, step.goal), step.move, step.premises, in_prose=in_prose)
    reply = yield from _consult(search, prompt, "conclude", step)
    return replies.claim(reply), replies.working(reply) if in_prose else ""


def _brief(search: Search, goal: str) -> prompts.Brief:
    session, task = search.session, search.session.task
    return prompts.Brief(
        guide=prompts.with_examples(task.guide_for(session.problem, goal), search.settings.examples),
        reply_format=task.reply_format_for(session.problem, goal),
        calculator=task.calculator_guide if session.calculator else "",
        goal=goal,
        conditions=search.knowledge.claims,
        tried=search.knowledge.tried(goal),
    )


def _consult(search: Search, prompt: str, role: str, about: object) -> Conversation[str]:
    session = search.session
    call = Call(prompt, role, subject=Subject(session.task, session.problem, about))
    return consult(session, call, solvers=search.settings.rules)
