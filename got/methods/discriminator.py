"""The discriminator: what memory or the calculator knows of a thought, and otherwise what the model makes of it."""

import re
from statistics import fmean
from typing import NamedTuple

from langchain_core.runnables import RunnableConfig

from got.calling.stage import Stage
from got.dialogue import replies
from got.methods.prompts import Rejection
from got.methods.questions import Ballot, asking
from got.methods.tree import ABSOLUTELY_SOLVABLE, ABSOLUTELY_UNSOLVABLE, IMPOSSIBLE, POSSIBLE, SURE, Thought, Tree
from got.models.door import Call, Conversation

_VALUES = {"sure": SURE, "likely": POSSIBLE, "impossible": IMPOSSIBLE}


class Pool(NamedTuple):
    tree: Tree
    thoughts: list[Thought]
    needs_order: bool  # Whether it matters which of the kept thoughts comes first.


def discriminate(pool: Pool, config: RunnableConfig) -> list[Thought]:
    """The thoughts to go on with, best first."""
    tree, thoughts, needs_order = pool
    settings = tree.settings
    if proved := [thought for thought in thoughts if thought.proof]:
        return proved[: settings.breadth]
    for thought in thoughts:
        thought.value = _remembered_value(tree, thought)
    unknown = [thought for thought in thoughts if thought.value is None]
    if solvable := [thought for thought in thoughts if thought.value == ABSOLUTELY_SOLVABLE]:
        # No value could outrank these. A depth-first search keeps the rest to come back to.
        return _best(tree, solvable + unknown if needs_order else solvable)
    has_choice = len(unknown) > (1 if needs_order else settings.breadth)
    if has_choice or settings.threshold > 0 or any(thought.is_finished for thought in unknown):
        _EVALUATORS[settings.evaluation](tree, unknown, config)
    kept = [thought for thought in unknown if thought.value is None or thought.value >= settings.threshold]
    # A remembered failure may be mistaken, so it is still tried when there is nothing else.
    return _best(tree, kept or [thought for thought in thoughts if thought.value == ABSOLUTELY_UNSOLVABLE])


def _best(tree: Tree, thoughts: list[Thought]) -> list[Thought]:
    """An invalid step that the filter let through takes up a place, and leads nowhere."""
    different: dict[object, Thought] = {}
    for thought in sorted(thoughts, key=Thought.rank):
        different.setdefault(thought if thought.is_finished or thought.flaw else thought.state, thought)
    return [thought for thought in list(different.values())[: tree.settings.breadth] if not thought.flaw]


def _remembered_value(tree: Tree, thought: Thought) -> float | None:
    """Memory vouches for states on the way, never for an answer."""
    if thought.is_finished or thought.flaw:
        return None
    subproblem = tree.game.subproblem(thought.state)
    solvable = tree.recall.is_solvable(subproblem)
    return None if solvable is None else ABSOLUTELY_SOLVABLE if solvable else ABSOLUTELY_UNSOLVABLE


def _value(tree: Tree, thoughts: list[Thought], config: RunnableConfig) -> None:
    """Each thought by itself. A reply that gives no value disproves nothing."""
    votes = tree.settings.votes
    calls = [
        asking(tree.session, tree.prompts.value(thought.move), "value", thought.move, position)
        for thought in thoughts
        for position in range(votes)
    ]
    heard = _ask(tree, calls, config)
    for i, thought in enumerate(thoughts):
        opinions = heard[i * votes : (i + 1) * votes]
        values = [value for value in map(value_in, opinions) if value is not None]
        thought.value = fmean(values) if values else None
        if thought.value == IMPOSSIBLE:
            tree.rejected.append(Rejection(thought.step, f"judged hopeless: {replies.shorten(opinions[0])}"))


def value_in(reply: str) -> float | None:
    ending = (replies.last(reply, "VALUE") or reply.strip().rpartition("\n")[2]).lower()
    said = set(re.findall(r"\b(?:sure|likely|impossible|not)\b", ending))
    return _VALUES.get(said.pop()) if len(said) == 1 else None


def _vote(tree: Tree, thoughts: list[Thought], config: RunnableConfig) -> None:
    """All the thoughts at once. A first choice scores 1, each later one less, and the rest 0."""
    if len(thoughts) < 2:
        return
    ballot = Ballot([thought.move for thought in thoughts], min(tree.settings.breadth, len(thoughts)))
    prompt = tree.prompts.vote(*ballot)
    calls = [asking(tree.session, prompt, "vote", ballot, position) for position in range(tree.settings.votes)]
    cast = list(
        filter(None, (choices_in(reply, len(thoughts))[: ballot.wanted] for reply in _ask(tree, calls, config)))
    )
    if not cast:
        return
    for number, thought in enumerate(thoughts, 1):
        thought.value = fmean(1 - vote.index(number) / ballot.wanted if number in vote else 0 for vote in cast)
        if thought.value == IMPOSSIBLE:
            tree.rejected.append(Rejection(thought.step, "other steps were voted better"))


def choices_in(reply: str, choices: int) -> list[int]:
    ending = replies.last(reply, "BEST") or reply.strip().rpartition("\n")[2]
    numbers = map(int, re.findall(r"\b\d{1,6}\b", ending))
    return list(dict.fromkeys(number for number in numbers if 1 <= number <= choices))


def _ask(tree: Tree, calls: list[Call], config: RunnableConfig) -> list[str]:
    """A call that the budget refuses is an empty reply, so that the answers in hand are not lost."""

    def once(call: Call) -> Conversation[str]:
        reply: str = yield call
        return reply

    return [reply or "" for reply in tree.session.door.talk([once(call) for call in calls], config)]


def _random(tree: Tree, thoughts: list[Thought], config: RunnableConfig) -> None:
    for thought in thoughts:
        thought.value = tree.rng.random()


_EVALUATORS = {"value": _value, "vote": _vote, "random": _random}

DISCRIMINATOR = Stage("discriminator", discriminate)
