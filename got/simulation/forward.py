"""Simulated replies to the forward methods' prompts. As backward, each step is viable with chance `accuracy`."""

from collections.abc import Sequence
from typing import Any

from got.extending.stepwise import StepwiseOracle, Transition
from got.methods.answers import IMPOSSIBLE
from got.methods.prompts import Move
from got.methods.prose import ANSWER, Prose, stepwise_for
from got.methods.quality import classify
from got.methods.questions import Ballot, NextSteps
from got.simulation.draw import Draw
from got.simulation.oracles import derivation_by_rules, falsified
from got.steps import Problem
from got.task import Task

_WAYS = 3  # Of taking each step of simulated prose, soundly and unsoundly alike.


class ProseOracle(Prose):
    """Stands in for reasoning in words: as many steps as the rules take, and one stray step spoils the answer."""

    def __init__(self, task: Task, problem: Problem) -> None:
        super().__init__(task, problem)
        steps = derivation_by_rules(task, problem)
        self._length = min(len(steps), self.depth)
        self._answer = (task.answer(problem, steps[-1].claim).value or IMPOSSIBLE) if steps else ""

    def valid_steps(self, state: str) -> list[Transition]:
        number = state.count("\n") + 1
        steps = []
        for way in range(1, _WAYS + 1) if number <= self._length else ():
            for kind in ("Stray",) if "Stray" in state else ("Sound", "Stray"):
                answer = self._answer if kind == "Sound" else f"{self._answer} + {way}"
                steps.append(f"{kind} step {number}, way {way}." + f" {ANSWER} {answer}" * (number == self._length))
        return [self.apply(state, step) for step in steps]

    def steps_left(self, state: str) -> int | None:
        return None if "Stray" in state or not self._length else self._length - state.count("\n")


def _game(draw: Draw) -> Any:
    """A `Stepwise` that is also a `StepwiseOracle`."""
    game = stepwise_for(draw.task, draw.problem)
    return game if isinstance(game, StepwiseOracle) else ProseOracle(draw.task, draw.problem)


def _step(draw: Draw, game: Any, state: str) -> Transition | None:
    """A step that keeps the rules."""
    valid: Sequence[Transition] = game.valid_steps(state)
    if draw.skill.accuracy is not None:
        viable = _viable(game, state)
        valid = viable if draw.is_viable() and viable else [step for step in valid if step not in viable] or valid
    return draw.rng.choice(valid) if valid else None


def _viable(game: Any, state: str) -> list[Transition]:
    left = game.steps_left(state)
    return [step for step in game.valid_steps(state) if left and game.steps_left(step.state) == left - 1]


def steps(draw: Draw) -> str:
    game = _game(draw)
    asked: NextSteps = draw.about
    viable = _viable(game, asked.state)
    drawn = filter(None, [_step(draw, game, asked.state) for _ in range(asked.wanted)])
    said = (falsified(t.step, draw.rng) if t not in viable and draw.slips() else t.step for t in drawn)
    return "\n".join(f"STEP: {step}" for step in said)


def answer(draw: Draw) -> str:
    """A whole path with no second chances, so showing the steps gains a simulated model nothing."""
    game = _game(draw)
    if game.steps_left(game.start) is None:
        return f"ANSWER: {IMPOSSIBLE}" if not isinstance(game, ProseOracle) and draw.is_viable() else ""
    # A path that plainly missed still ends in a confident answer, as a real model's does.
    return f"ANSWER: {_walk(draw, game) or falsified(_walk(_faultless(draw), game) or '', draw.rng)}"


def _faultless(draw: Draw) -> Draw:
    return draw._replace(skill=draw.skill._replace(accuracy=1.0))


def _walk(draw: Draw, game: Any) -> str | None:
    path: list[Transition] = []
    state = game.start
    while len(path) < game.depth and not game.is_finished(state) and (step := _step(draw, game, state)):
        path.append(step)
        state = step.state
    return game.answer(path) if game.is_finished(state) else None


def _is_viable(game: Any, move: Move) -> bool:
    return classify(game, move.state, move.transition.step) == "viable"


def value(draw: Draw) -> str:
    """It errs at the inspectors' rates, though its question is the harder one: whether a step leads anywhere."""
    passes = draw.accepts(str(draw.about), true=_is_viable(_game(draw), draw.about))
    return f"VALUE: {'sure' if passes else 'impossible'}"


def vote(draw: Draw) -> str:
    """The paper's oracle discriminator: each pick is viable with chance `accuracy`, while both kinds are left."""
    game = _game(draw)
    ballot: Ballot = draw.about
    left = {number: _is_viable(game, move) for number, move in enumerate(ballot.moves, 1)}
    picks = []
    for _ in range(ballot.wanted):
        wanted = None if draw.skill.accuracy is None else draw.is_viable()
        picks.append(draw.rng.choice([number for number in left if left[number] == wanted] or list(left)))
        del left[picks[-1]]
    return f"BEST: {', '.join(map(str, picks))}"


RESPONDERS = {**{responder.__name__: responder for responder in (steps, answer, value, vote)}, "chain": answer}
