"""Methods that do not branch: IO, Chain of Thought, and its self-consistent form. None uses the calculator."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from langchain_core.runnables import RunnableConfig
from pydantic import Field

from got.errors import Malformed
from got.extending.grading import Graded
from got.extending.stepwise import Stepwise, Transition
from got.methods import answers
from got.methods.baseline import Baseline
from got.methods.prompts import Prompts, Rejection
from got.methods.prose import stepwise_for
from got.methods.questions import NextSteps, asking
from got.models.door import Conversation
from got.result import Result
from got.routing.session import Session

_MOST_REFUSALS = 2  # A chain is told why a step is malformed, and may try again this often.


class Chain(NamedTuple):
    answer: str
    path: Sequence[Transition] = ()
    flaw: str | None = None  # Why the answer cannot be read.


class InputOutput(Baseline):
    """Asks for the answer and nothing else. With several samples, the first answer is the result's."""

    samples: int = Field(default=1, ge=1)

    with_steps: ClassVar[bool] = False

    def solve(self, session: Session, config: RunnableConfig) -> Result:
        prompts = Prompts(session.problem, stepwise_for(session.task, session.problem), self.examples)
        conversations = [self._sample(session, prompts, position) for position in range(self.samples)]
        chains = [
            _read(session, prompts.game, chain) for chain in filter(None, session.door.talk(conversations, config))
        ]
        candidates = [chain.answer for chain in chains]
        answered = [chain for chain in chains if chain.answer != answers.NO_ANSWER and not chain.flaw]
        if not answered:
            before = f" before {session.door.spent}" if session.door.spent else ""
            flaws = (f"the model's answer is malformed: {chain.flaw}" for chain in chains if chain.flaw)
            return answers.unsolved(session, next(flaws, f"the model reached no answer{before}"), candidates)
        chosen = self._choose(session, answered)
        steps = answers.path_steps(prompts.game.start, chosen.path, ["model"] * len(chosen.path))
        return answers.unchecked(session, chosen.answer, candidates, steps)

    def _sample(self, session: Session, prompts: Prompts, position: int) -> Conversation[Chain]:
        prompt = prompts.answer(with_steps=self.with_steps)
        reply = yield asking(session, prompt, "chain" if self.with_steps else "answer", None, position)
        return Chain(answers.answer_in(reply, bare=not self.with_steps))

    def _choose(self, session: Session, chains: list[Chain]) -> Chain:
        return chains[0]


class ChainOfThought(InputOutput):
    """Asks for reasoning and then the answer: in one reply or, with `stepwise`, one step a call."""

    stepwise: bool = False
    depth: int | None = Field(default=None, ge=1)  # The most steps when `stepwise`. By default, the task's.

    with_steps: ClassVar[bool] = True

    def _sample(self, session: Session, prompts: Prompts, position: int) -> Conversation[Chain]:
        return (self._step_by_step if self.stepwise else super()._sample)(session, prompts, position)

    def _step_by_step(self, session: Session, prompts: Prompts, position: int) -> Conversation[Chain]:
        game = prompts.game
        state, depth = game.start, self.depth or game.depth
        path: list[Transition] = []
        refused: list[Rejection] = []
        while len(path) < depth and len(refused) <= _MOST_REFUSALS and not game.is_finished(state):
            prompt = prompts.steps(state, 1, depth - len(path), refused)
            reply = yield asking(session, prompt, "steps", NextSteps(state, 1), position)
            step = next(iter(game.steps_in(reply)), "")
            try:
                path.append(game.apply(state, step))
                state = path[-1].state
            except Malformed as error:
                refused.append(Rejection(step, str(error)))
        return Chain((game.is_finished(state) and game.answer(path)) or answers.NO_ANSWER, path)


class SelfConsistency(ChainOfThought):
    """CoT-SC: the answer that most chains agree on, counting equal values as one. The earlier wins a tie."""

    samples: int = Field(default=5, ge=1)

    def _choose(self, session: Session, chains: list[Chain]) -> Chain:
        groups: list[list[Chain]] = []
        for chain in chains:
            if group := next((group for group in groups if _agree(session, group[0].answer, chain.answer)), None):
                group.append(chain)
            else:
                groups.append([chain])
        return max(groups, key=len)[0]


def _read(session: Session, game: Stepwise, chain: Chain) -> Chain:
    try:
        return chain._replace(answer=answers.candidate(session, game, chain.answer))
    except Malformed as error:
        return chain._replace(flaw=str(error))


def _agree(session: Session, first: str, second: str) -> bool:
    task = session.task
    return first == second or (isinstance(task, Graded) and bool(task.same_answer(session.problem, first, second)))
