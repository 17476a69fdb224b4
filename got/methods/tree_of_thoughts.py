"""Tree of Thoughts, breadth first and depth first, and the State Machine of Thoughts, which adds memory to it."""

from dataclasses import fields
from random import Random
from typing import ClassVar, Literal

from langchain_core.runnables import RunnableConfig
from pydantic import Field

from got.clock import check_clock
from got.errors import OutOfBudget
from got.memory.forward import lesson_of
from got.memory.recall import Recall
from got.memory.remembering import Remembering
from got.memory.store import scope_of
from got.methods import answers
from got.methods.baseline import Baseline
from got.methods.discriminator import DISCRIMINATOR, Pool
from got.methods.generator import GENERATOR, Level
from got.methods.prompts import Prompts
from got.methods.prose import stepwise_for
from got.methods.tree import ABSOLUTELY_SOLVABLE, Settings, Thought, Tree, TreeResult
from got.result import Result
from got.routing.session import Session
from got.search.build import MEMORY

_DEPTH_FIRST_THRESHOLD = 0.1  # Prunes what is all but unanimously judged impossible.


class TreeOfThoughts(Baseline, Remembering):
    """`llm` generates and `inspector_llm` discriminates. It teaches `memory`, and does not consult it."""

    search: Literal["bfs", "dfs"] = "bfs"
    generation: Literal["propose", "sample"] = "propose"  # All of a state's thoughts in one call, or one in each.
    evaluation: Literal["value", "vote", "random"] = "value"
    thoughts: int = Field(default=5, ge=1)  # For each state.
    breadth: int = Field(default=5, ge=1)  # States kept at each level or, depth first, after each state.
    depth: int | None = Field(default=None, ge=1)  # By default, the task's.
    votes: int = Field(default=1, ge=1)  # Samples of each value or vote.
    threshold: float | None = Field(default=None, ge=0, le=1)  # Lower values are pruned. By default, only depth first.
    filter: bool = True  # Whether invalid steps are kept from the discriminator.
    feedback: bool = False  # Whether the generator is told what was rejected, and why.
    seed: int = 0  # For the random discriminator.

    recalls: ClassVar[bool] = False

    def solve(self, session: Session, config: RunnableConfig) -> Result:
        with self.recalling(scope_of(session.task.name, "forward")) as recall:
            tree = self._plant(session, recall if self.recalls else Recall())
            out_of_time = None
            try:
                self._search(tree, config)
            except OutOfBudget as error:
                out_of_time = str(error)
            recall.learn(lambda: lesson_of(tree))
        result = _result(tree, out_of_time or session.door.spent)
        return TreeResult(**vars(result), thoughts=tuple(tree.thoughts), game=tree.game)

    def _search(self, tree: Tree, config: RunnableConfig) -> None:
        search = breadth_first if self.search == "bfs" else depth_first
        search(tree, config)
        if not tree.answered and any(t.proposer == MEMORY or t.value == ABSOLUTELY_SOLVABLE for t in tree.thoughts):
            # Memory promised a way that was not there. Without this, one bad entry would bar a problem for good.
            tree.recall = Recall()
            tree.expanded.clear()
            search(tree, config)

    def _plant(self, session: Session, recall: Recall) -> Tree:
        game = stepwise_for(session.task, session.problem)
        chosen = {setting.name: getattr(self, setting.name) for setting in fields(Settings)}
        chosen["depth"] = self.depth or game.depth
        if self.threshold is None:
            chosen["threshold"] = _DEPTH_FIRST_THRESHOLD if self.search == "dfs" else 0.0
        calculator = session.task.calculator_guide if session.calculator else ""
        prompts = Prompts(session.problem, game, self.examples, calculator)
        return Tree(session, prompts, Settings(**chosen), recall, Random(f"{self.seed} {session.problem.goal}"))


class DepthFirstTreeOfThoughts(TreeOfThoughts):
    search: Literal["bfs", "dfs"] = "dfs"


class StateMachineOfThoughts(TreeOfThoughts):
    """SMoT: takes steps and values from `memory` where it has them, and falls back on the models where not."""

    recalls: ClassVar[bool] = True


def breadth_first(tree: Tree, config: RunnableConfig) -> None:
    """Level by level, until the best thought of a level is an answer."""
    level = [Thought(None, "", tree.game.start)]
    while level:
        kept = _grow(tree, level, config, needs_order=False)
        tree.answered += [thought for thought in kept if thought.is_finished]
        if kept and kept[0].is_finished:
            return
        level = [thought for thought in kept if not thought.is_finished]


def depth_first(tree: Tree, config: RunnableConfig) -> None:
    """The best thought first, backing up from dead ends, until one that is not pruned is an answer."""
    stack = [Thought(None, "", tree.game.start)]
    while stack and not stack[-1].is_finished:
        thought = stack.pop()
        if tree.is_new(thought):
            stack += reversed(_grow(tree, [thought], config, needs_order=True))
    tree.answered += [thought for thought in reversed(stack) if thought.is_finished]


def _grow(tree: Tree, parents: list[Thought], config: RunnableConfig, *, needs_order: bool) -> list[Thought]:
    check_clock()
    return DISCRIMINATOR.invoke(Pool(tree, GENERATOR.invoke(Level(tree, parents), config), needs_order), config)


def _result(tree: Tree, spent: str | None) -> Result:
    session = tree.session
    if not tree.answered:
        return answers.unsolved(session, f"no thought reached an answer{f' before {spent}' if spent else ''}")
    ranked = sorted(tree.answered, key=lambda thought: (not thought.proof, thought.rank()))
    best, candidates = ranked[0], [thought.answer or answers.NO_ANSWER for thought in ranked]
    proposers = [thought.proposer for thought in best.lineage()]
    if best.proof:
        return answers.verified(session, best.proof, candidates, " and ".join(sorted(set(proposers))))
    steps = answers.path_steps(tree.game.start, best.path(), proposers)
    return answers.unchecked(session, candidates[0], candidates, steps)
