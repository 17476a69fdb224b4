from random import Random

import pytest

from got import GraphOfThought
from got.simulation.model import SimulatedModel
from got_tasks.game24 import Game24


def solve(model, **settings):
    return GraphOfThought(llm=model, rules=False, calculator=False, **settings).invoke("6 10 12 13")


@pytest.mark.parametrize("expansion", ["one-call", "two-call"])
def test_a_perfect_model_answers_the_real_prompts(expansion):
    result = solve(SimulatedModel(accuracy=1), expansion=expansion)
    assert result.status == "inspected"
    assert Game24().is_right(Game24().read(result.problem), result.answer, "")


def test_a_model_with_no_viable_step_finds_nothing():
    assert solve(SimulatedModel(accuracy=0), rounds=1).status == "unsolved"


def test_a_run_depends_on_the_seed_and_not_on_the_concurrency():
    def outcome(seed, concurrency):
        result = solve(SimulatedModel(seed=seed, false_accept=0.2), concurrency=concurrency, max_calls=40)
        return result.steps, result.usage.input_tokens, result.usage.output_tokens

    assert outcome(1, 1) == outcome(1, 16) != outcome(2, 16)


@pytest.mark.parametrize("true", [True, False])
def test_sampled_steps_are_as_true_as_asked(true):
    task, rng = Game24(), Random(0)
    for _ in range(100):
        assert task.check(*task.sample_step(rng, true=true)).outcome == ("accept" if true else "reject")
