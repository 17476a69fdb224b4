from statistics import fmean

import pytest

from got import check_result
from got.methods import TreeOfThoughts, step_quality
from got.methods.discriminator import choices_in, value_in
from got.simulation.model import SimulatedModel
from support.scripted import Scripted

HAND = "Make 24 from 2 3 4"
STORY = "A ladder has 14 rungs, and half of them are wet. How many are dry?"
STEPS = {
    "24 from 2 3 4": ["2 + 3 = 5", "2 * 3 = 6", "4 - 3 = 1"],
    "24 from 4 5": ["4 * 5 = 20"],
    "24 from 4 6": ["4 * 6 = 24"],
    "24 from 1 2": ["1 + 2 = 3"],
}


def state_in(prompt):
    return prompt.rpartition("STATE: ")[2]


def generating(steps=STEPS):
    return Scripted(respond=lambda prompt, role: "\n".join(f"STEP: {s}" for s in steps.get(state_in(prompt), ())))


def valuing(values, otherwise="impossible"):
    return Scripted(respond=lambda prompt, role: f"VALUE: {values.get(state_in(prompt), otherwise)}")


def expanded(model):
    return [state_in(prompt) for prompt, _ in model.calls]


def solve(generator, discriminator=None, **settings):
    method = TreeOfThoughts(llm=generator, inspector_llm=discriminator, task="game24", concurrency=1, **settings)
    return method.invoke(HAND)


def test_breadth_first_keeps_the_best_and_each_model_has_its_role():
    generator, discriminator = generating(), valuing({"24 from 4 6": "sure"})
    result = solve(generator, discriminator, breadth=1, votes=3)
    assert expanded(generator) == ["24 from 2 3 4", "24 from 4 6"]
    assert (generator.roles(), discriminator.roles()) == (["steps"] * 2, ["value"] * 9)
    assert (result.status, result.answer) == ("proved", "4*(2*3)")
    assert check_result(result.to_dict()) is None


def test_depth_first_backs_up_from_a_dead_end_and_prunes():
    generator = generating()
    result = solve(generator, valuing({"24 from 4 5": "sure", "24 from 4 6": "likely"}), search="dfs")
    assert expanded(generator) == ["24 from 2 3 4", "24 from 4 5", "24 from 4 6"]
    assert result.status == "proved"


@pytest.mark.parametrize("search", ["bfs", "dfs"])
@pytest.mark.parametrize(("threshold", "status"), [(0.5, "proved"), (0.6, "unsolved")])
def test_the_threshold_prunes(search, threshold, status):
    assert solve(generating(), valuing({}, "likely"), search=search, threshold=threshold).status == status


def test_an_unreadable_value_prunes_nothing():
    assert solve(generating(), valuing({}, "hard to say"), search="dfs", threshold=0.9).status == "proved"


def test_the_depth_is_a_limit():
    assert solve(generating(), depth=1).status == "unsolved"


def test_votes_choose_among_all_the_thoughts_at_once():
    generator, discriminator = generating(), Scripted(respond=lambda prompt, role: "BEST: 2")
    assert solve(generator, discriminator, evaluation="vote", breadth=1, votes=3).status == "proved"
    assert discriminator.roles() == ["vote"] * 3
    assert expanded(generator)[1:] == ["24 from 4 6"]


def test_sampling_asks_once_for_each_thought():
    generator = generating()
    solve(generator, generation="sample", thoughts=3)
    assert expanded(generator) == ["24 from 2 3 4"] * 3 + ["24 from 4 5"] * 3


def test_the_random_discriminator_asks_nobody_and_follows_its_seed():
    def statuses():
        return [solve(generating(), unused, evaluation="random", breadth=1, seed=seed).status for seed in range(12)]

    unused = valuing({})
    assert statuses() == statuses()
    assert set(statuses()) == {"proved", "unsolved"}
    assert not unused.calls


def test_only_the_calculator_stops_false_arithmetic():
    lying = {"24 from 2 3 4": ["2 + 3 = 6"], "24 from 4 6": ["4 * 6 = 24"]}
    assert solve(generating(lying)).status == "unsolved"
    result = solve(generating(lying), valuing({}, "sure"), calculator=False)
    assert (result.status, result.answer) == ("unchecked", "4*(2 + 3)")


def test_every_answer_of_the_last_level_is_a_candidate():
    steps = {**STEPS, "24 from 4 5": ["4 * 5 = 24"]}
    discriminator = Scripted(respond=lambda prompt, role: "sure" if "4 * 6 = 24\nNEW" in prompt else "impossible")
    result = solve(generating(steps), discriminator, calculator=False)
    assert result.candidates == ("4*(2*3)", "4*(2 + 3)")


@pytest.mark.parametrize(("filtered", "status"), [(True, "proved"), (False, "unsolved")])
def test_without_the_filter_an_invalid_step_can_take_the_only_place(filtered, status):
    steps = {**STEPS, "24 from 2 3 4": ["12 * 2 = 24", "2 * 3 = 6"]}
    assert solve(generating(steps), valuing({}, "sure"), breadth=1, filter=filtered).status == status


@pytest.mark.parametrize(("feedback", "status"), [(True, "proved"), (False, "unsolved")])
def test_feedback_tells_the_generator_what_was_rejected_and_why(feedback, status):
    def respond(prompt, role):
        if state_in(prompt) == "24 from 4 6":
            return "STEP: 4 * 6 = 24"
        return "STEP: 2 * 3 = 6" if "2 * 3 = 7 => calculator: it comes to 6, not 7" in prompt else "STEP: 2 * 3 = 7"

    assert solve(Scripted(respond=respond), feedback=feedback).status == status


@pytest.mark.parametrize(("calculator", "answer"), [(True, "7"), (False, None)])
def test_the_calculator_is_the_generators_tool_in_prose(calculator, answer):
    def respond(prompt, role):
        return "STEP: halve it\nANSWER: 7" if "14/2 => 7" in prompt else "CALC: evaluate 14/2"

    assert (
        TreeOfThoughts(llm=Scripted(respond=respond), calculator=calculator, task="general").invoke(STORY).answer
        == answer
    )


def test_the_calculator_refutes_false_arithmetic_in_prose_and_proves_nothing():
    reply = "STEP: We have 14/2 = 6.\nANSWER: 6\nSTEP: We have 14/2 = 7.\nANSWER: 7"
    result = TreeOfThoughts(llm=Scripted(respond=lambda prompt, role: reply), task="general").invoke(STORY)
    assert (result.status, result.candidates) == ("unchecked", ("7",))


def test_an_answer_in_hand_outlasts_the_budget():
    result = solve(
        generating({"24 from 2 3 4": ["2 * 3 = 6"], "24 from 4 6": ["4 * 6 = 24"]}), max_calls=2, calculator=False
    )
    assert (result.status, result.usage.calls) == ("unchecked", 2)
    assert "the limit of 1 calls" in solve(generating(), max_calls=1).reason


def test_two_parts_with_one_goal_still_give_a_proof_that_rechecks():
    steps = {"16 from 2 2 2 2": ["2 + 2 = 4"], "16 from 2 2 4": ["2 * 2 = 4"], "16 from 4 4": ["4 * 4 = 16"]}
    result = TreeOfThoughts(llm=generating(steps), task="game24").invoke("Make 16 from 2 2 2 2")
    assert result.status == "proved"
    assert check_result(result.to_dict()) is None


def test_step_quality_counts_a_viable_step_once():
    steps = {**STEPS, "24 from 2 3 4": ["2 * 3 = 6", "2*3=6", "2 + 3 = 5", "2 + 3 = 6", "9 + 1 = 10"]}
    assert step_quality(solve(generating(steps))) == [(1, 5, 2, 2, 1), (2, 2, 0, 1, 1)]


@pytest.mark.parametrize("accuracy", [0.2, 0.7])
def test_the_oracle_generator_has_the_accuracy_it_is_given(accuracy):
    def first_step_is_viable(seed):
        return step_quality(solve(SimulatedModel(accuracy=accuracy, seed=seed), thoughts=1, depth=1))[0].viable

    assert fmean(map(first_step_is_viable, range(200))) == pytest.approx(accuracy, abs=0.1)


@pytest.mark.parametrize(("accuracy", "solved"), [(0.0, 0.0), (0.6, 0.6), (1.0, 1.0), (None, 1 / 3)])
def test_the_oracle_discriminator_has_the_accuracy_it_is_given(accuracy, solved):
    models = (SimulatedModel(accuracy=accuracy, seed=seed) for seed in range(100))
    results = [solve(generating(), model, evaluation="vote", breadth=1) for model in models]
    assert fmean(result.status == "proved" for result in results) == pytest.approx(solved, abs=0.12)


@pytest.mark.parametrize(
    ("reply", "value"),
    [("**VALUE:** sure", 1), ("Near.\nlikely", 0.5), ("It is impossible.", 0), ("not sure", None), ("", None)],
)
def test_reading_a_value(reply, value):
    assert value_in(reply) == value


def test_reading_a_vote():
    assert choices_in("1 is poor.\nBEST: 3, 9, 3, 2", 4) == [3, 2]
