"""How good a generator's steps were, by an oracle that the search never saw."""

from collections import Counter
from typing import Literal, NamedTuple

from got.errors import Malformed
from got.extending.stepwise import Stepwise, StepwiseOracle
from got.methods.tree import TreeResult
from got.result import Result

StepClass = Literal["invalid", "valid", "viable"]


class Quality(NamedTuple):
    """The model's steps at one depth. A viable step that repeats another counts as merely valid."""

    depth: int
    proposed: int
    invalid: int
    valid: int
    viable: int


def classify(game: Stepwise, state: str, step: str) -> StepClass:
    """An invalid step breaks the rules, a valid one keeps them, and a viable one also nears a right answer."""
    if not isinstance(game, StepwiseOracle):
        raise ValueError("steps cannot be classed on this task: it has no oracle for forward steps")
    try:
        transition = game.apply(state, step)
    except Malformed:
        return "invalid"
    if game.check(state, transition).outcome == "reject":
        return "invalid"
    before, after = game.steps_left(state), game.steps_left(transition.state)
    return "viable" if before is not None and after is not None and after < before else "valid"


def step_quality(result: Result) -> list[Quality]:
    """One row for each depth that a Tree of Thoughts reached. Other results have none."""
    if not isinstance(result, TreeResult) or result.game is None:
        return []
    counts: dict[int, Counter[StepClass]] = {}
    seen = set()
    for thought in result.thoughts:
        if thought.proposer == "model":
            found = classify(result.game, thought.move.state, thought.step)
            is_repeat = found == "viable" and thought.move in seen
            counts.setdefault(thought.depth, Counter())["valid" if is_repeat else found] += 1
            seen.add(thought.move)
    return [Quality(depth, n.total(), n["invalid"], n["valid"], n["viable"]) for depth, n in sorted(counts.items())]
