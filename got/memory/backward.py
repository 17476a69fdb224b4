"""Memory as one more proposer for the backward solver. It is trusted no more than the others."""

import json
from collections.abc import Iterator

from pydantic import TypeAdapter, ValidationError

from got.memory.learning import Trial, draw_lesson
from got.memory.recall import Recall
from got.memory.store import Edge, Lesson
from got.search.state import Search
from got.steps import Proposal

#: A backward transition's target: the premises, the claim and the technique.
_TARGET: TypeAdapter[tuple[tuple[str, ...], str | None, str]] = TypeAdapter(tuple[tuple[str, ...], str | None, str])


def remembered_proposals(recall: Recall, goal: str) -> Iterator[Proposal]:
    for move, target in recall.conducive_steps(goal):
        try:
            yield Proposal(move, *_TARGET.validate_json(target))
        except ValidationError:
            continue


def lesson_of(search: Search) -> Lesson:
    """Every checked condition is a success, whether or not the root came to need it."""
    knowledge = search.knowledge
    successes = [
        _edge(goal, c.step.move, tuple(premise.goal for premise in c.step.premises), c.step.claim, c.technique)
        for goal, c in knowledge.conditions.items()
        if c.checked_by
    ]
    goals = dict.fromkeys(goal for graph in search.graphs for goal in graph.places if goal not in knowledge.conditions)
    trials = [
        Trial(_edge(goal, tried.move, tried.premises, tried.claim, ""), tried.premises, tried.outcome == "refuted")
        for goal in goals
        for tried in knowledge.tried(goal)
        if tried.outcome != "refused"  # A malformed step says nothing about the goal it was tried on.
    ]
    needed = {premise for trial in trials for premise in trial.needs if premise in goals}
    return draw_lesson(successes, trials, [goal for goal in needed if search.recall.is_solvable(goal) is False])


def _edge(goal: str, move: str, premises: tuple[str, ...], claim: str | None, technique: str) -> Edge:
    return Edge(goal, move, json.dumps([premises, claim, technique]))
