"""The generator: next steps from memory where it has any, and otherwise from the model, through the filter."""

from typing import NamedTuple

from langchain_core.runnables import RunnableConfig

from got.calling.stage import Stage, announce
from got.dialogue.consulting import consult
from got.errors import Malformed
from got.extending.stepwise import Transition
from got.methods import answers
from got.methods.prompts import Rejection
from got.methods.questions import NextSteps, asking
from got.methods.tree import Thought, Tree
from got.search.build import MEMORY, MODEL


class Level(NamedTuple):
    tree: Tree
    thoughts: list[Thought]


def generate(level: Level, config: RunnableConfig) -> list[Thought]:
    """The different thoughts that follow these, less those that are known to lead nowhere new."""
    tree, parents = level
    tree.expanded.update({parent.state: parent.depth for parent in parents})
    children = {parent: _recall(tree, parent) for parent in parents}
    for _ in range(2 if tree.settings.feedback else 1):  # With feedback, a state with no valid step gets another try.
        stuck = [parent for parent in parents if all(child.flaw for child in children[parent])]
        for child in _ask(tree, stuck, config):
            assert child.parent is not None
            children[child.parent].append(child)
    different: dict[object, Thought] = {}
    for child in (child for family in children.values() for child in family):
        tree.thoughts.append(child)
        announce("thought", config, state=child.move.state, step=child.step, proposer=child.proposer, flaw=child.flaw)
        if _is_candidate(tree, child):
            # Unchecked steps to one state are kept apart, since one may be right and another wrong.
            different.setdefault(child.state if child.is_checked and not child.is_finished else child.move, child)
    return list(different.values())


def _is_candidate(tree: Tree, thought: Thought) -> bool:
    if thought.flaw:
        return not tree.settings.filter
    if thought.is_finished:
        return thought.answer is not None
    return tree.is_new(thought) and thought.depth < tree.settings.depth


def _recall(tree: Tree, parent: Thought) -> list[Thought]:
    """Remembered steps pass the same filter as a model's."""
    steps = [step for step, _ in tree.recall.conducive_steps(tree.game.subproblem(parent.state))]
    thoughts = (think(tree, parent, step, MEMORY) for step in steps)
    return [thought for thought in thoughts if not thought.flaw and _is_candidate(tree, thought)]


def _ask(tree: Tree, parents: list[Thought], config: RunnableConfig) -> list[Thought]:
    session, settings = tree.session, tree.settings
    calls, each = (1, settings.thoughts) if settings.generation == "propose" else (settings.thoughts, 1)
    rejected = tree.rejected if settings.feedback else []
    asked = [(parent, position) for parent in parents for position in range(calls)]
    conversations = []
    for parent, position in asked:
        prompt = tree.prompts.steps(parent.state, each, settings.depth - parent.depth, rejected)
        call = asking(session, prompt, "steps", NextSteps(parent.state, each), position)
        conversations.append(consult(session, call, solvers=False))
    return [
        think(tree, parent, step, MODEL)
        for (parent, _), reply in zip(asked, session.door.talk(conversations, config), strict=True)
        for step in tree.game.steps_in(reply or "")[:each]
    ]


def think(tree: Tree, parent: Thought, step: str, proposer: str) -> Thought:
    thought = Thought(parent, step, "", parent.depth + 1, proposer)
    try:
        thought.step, thought.state = tree.game.apply(parent.state, step)
        _examine(tree, parent, thought)
    except Malformed as error:
        thought.flaw = f"malformed: {error}"
    if thought.flaw:
        tree.rejected.append(Rejection(step, thought.flaw))
    return thought


def _examine(tree: Tree, parent: Thought, thought: Thought) -> None:
    """See whether the thought gives an answer, and let the calculator rule on the step and on that answer."""
    session, game = tree.session, tree.game
    thought.is_finished = game.is_finished(thought.state)
    if thought.is_finished and (said := game.answer(thought.path())):
        thought.answer = answers.candidate(session, game, said) or None
    if not session.calculator:
        return
    verdict = game.check(parent.state, Transition(thought.step, thought.state))
    thought.is_checked = verdict.outcome == "accept"
    if thought.answer and verdict.outcome != "reject":
        derivation = game.derivation(thought.path())
        verdict = answers.verify(session, derivation)
        thought.proof = derivation if verdict.outcome == "accept" else ()
    if verdict.outcome == "reject":
        thought.flaw, thought.answer, thought.is_checked = f"calculator: {verdict.reason}", None, False


GENERATOR = Stage("generator", generate)
