"""What the forward methods ask a model. The fixed part of each prompt comes first, for servers' prefix caches."""

from collections.abc import Sequence
from typing import NamedTuple

from got.dialogue.prompts import calculator_offer, with_examples
from got.dialogue.replies import shorten
from got.extending.stepwise import Stepwise, Transition, Worked
from got.steps import Problem

_MOST_REJECTED = 10


class Move(NamedTuple):
    """A step and the state it was taken from. An invalid step leads nowhere, so its new state is empty."""

    state: str
    transition: Transition


class Rejection(NamedTuple):
    step: str
    reason: str


class Prompts(NamedTuple):
    problem: Problem
    game: Stepwise
    examples: Sequence[str] = ()
    calculator: str = ""  # The requests that a model may make, if any.

    def answer(self, *, with_steps: bool) -> str:
        how = "Think step by step, then end" if with_steps else "Reply at once, with no reasoning,"
        ask = f"{how} with the line:\nANSWER: {self.game.answer_format}\nIf there is none, the answer is `impossible`."
        examples = self.examples or [_worked(worked, with_steps=with_steps) for worked in self.game.worked]
        return _joined(with_examples(f"{self.game.guide}\n{ask}", examples), self._problem())

    def steps(self, state: str, count: int, steps_left: int, rejected: Sequence[Rejection]) -> str:
        what = "the best next step" if count == 1 else f"{count} different next steps, as alternatives, best first,"
        listed = [f"- {shorten(step)} => {reason}" for step, reason in rejected[-_MOST_REJECTED:]]
        return _joined(
            with_examples(self.game.guide, self.examples),
            f"Give {what} from the STATE, {'each ' * (count > 1)}as:\nSTEP: {self.game.step_format}",
            self.calculator and calculator_offer(self.calculator),
            "\n".join(["Rejected earlier:", *listed]) if listed else "",
            f"{self._problem()}\nSteps left: {steps_left}\nSTATE: {state}",
        )

    def value(self, move: Move) -> str:
        ask = (
            "Is the STEP right, and does it lead toward a solution? "
            "Think briefly, then end with `VALUE: sure`, `VALUE: likely` or `VALUE: impossible`."
        )
        return _joined(self.game.guide, ask, self.game.value_guide, self._problem(), _move(move))

    def vote(self, moves: Sequence[Move], count: int) -> str:
        ask = (
            "Which choices are right, and lead best toward a solution? Think briefly, then end with "
            f"`BEST: <{'its number' if count == 1 else f'the numbers of the best {count}, best first'}>`."
        )
        choices = [f"Choice {number}\n{_move(move)}" for number, move in enumerate(moves, 1)]
        return _joined(self.game.guide, ask, self._problem(), *choices)

    def _problem(self) -> str:
        text, reading = self.problem.text.strip(), self.problem.reading
        says_more = text.lower().split() != reading.lower().split()
        return f"PROBLEM: {text}" + f"\nThat is: {reading}" * says_more


def _worked(worked: Worked, *, with_steps: bool) -> str:
    return "\n".join([f"PROBLEM: {worked.problem}", *(worked.steps if with_steps else ()), f"ANSWER: {worked.answer}"])


def _move(move: Move) -> str:
    step, reached = move.transition
    is_news = reached and not reached.endswith(step)  # A prose state only repeats the steps.
    return f"STATE: {move.state}\nSTEP: {step}" + (f"\nNEW STATE: {reached}" if is_news else "")


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
