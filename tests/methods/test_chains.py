import pytest

from got.methods import ChainOfThought, InputOutput, SelfConsistency
from support.scripted import Scripted

HAND = "Make 24 from 2 3 5 12"
STORY = "A ladder has 14 rungs, and half of them are wet. How many are dry?"


def saying(*replies):
    left = list(replies)
    return Scripted(respond=lambda prompt, role: left.pop(0))


@pytest.mark.parametrize(
    "reply", ["ANSWER: 7", "7", "So **Answer:** $7$.", "Half is wet.\nThe answer is 7.", "Thus\n$\\boxed{7}$"]
)
def test_answers_are_found_however_models_put_them(reply):
    result = InputOutput(llm=saying(reply), task="general").invoke(STORY)
    assert (result.status, result.answer, result.usage.calls) == ("unchecked", "7", 1)


@pytest.mark.parametrize("answer", ["12/(3 - 5/2)", "2 + 3 + 5 + 12", "12 + 12"])
def test_right_and_wrong_answers_are_equally_unchecked(answer):
    result = ChainOfThought(llm=saying(f"Let me see.\nANSWER: {answer} = 24"), task="game24").invoke(HAND)
    assert (result.status, result.answer) == ("unchecked", answer)


@pytest.mark.parametrize("said", ["open('x')", "twelve twice", "9**9**9"])
def test_stray_text_is_a_candidate_and_never_the_answer(said):
    result = InputOutput(llm=saying(f"ANSWER: {said}"), task="game24").invoke(HAND)
    assert (result.status, result.answer, result.candidates) == ("unsolved", None, (said,))
    assert "malformed" in result.reason


def test_a_finding_of_impossibility_is_no_proof():
    result = InputOutput(llm=saying("ANSWER: impossible"), task="game24").invoke(HAND)
    assert (result.status, result.answer, result.candidates) == ("unchecked", None, ("impossible",))


@pytest.mark.parametrize("reply", ["", "Hmm.\nI wonder.", "ANSWER: unknown"])
def test_a_reply_without_an_answer_is_unsolved_and_still_a_candidate(reply):
    result = ChainOfThought(llm=saying(reply), task="general").invoke(STORY)
    assert (result.status, result.answer, result.candidates) == ("unsolved", None, ("",))


def test_the_majority_counts_equal_values_as_one():
    model = saying(*(f"ANSWER: {answer}" for answer in ("6", "6", "14/2", "7.0", "7")))
    result = SelfConsistency(llm=model, concurrency=1, task="general").invoke(STORY)
    assert (result.answer, result.candidates) == ("14/2", ("6", "6", "14/2", "7.0", "7"))


def test_the_samples_that_fit_the_budget_still_vote():
    result = SelfConsistency(llm=saying(*["ANSWER: 7"] * 2), max_calls=2, task="general").invoke(STORY)
    assert (result.answer, result.usage.calls, len(result.candidates)) == ("7", 2, 2)


def test_asking_step_by_step_shows_the_steps_so_far():
    model = saying("STEP: 14 / 2 = 7 are wet", "STEP: the rest are dry\nANSWER: 7")
    result = ChainOfThought(llm=model, stepwise=True, task="general").invoke(STORY)
    assert (result.status, result.answer, len(result.steps)) == ("unchecked", "7", 2)
    assert "7 are wet" in model.calls[1][0]
    assert not any(step.checked_by for step in result.steps)


def test_a_chain_is_told_why_its_step_was_malformed():
    model = saying("STEP: 4 + 4 = 8", "STEP: 5 / 2 = 5/2", "STEP: 3 - 5/2 = 1/2", "STEP: 12 / (1/2) = 24")
    result = ChainOfThought(llm=model, stepwise=True, task="game24").invoke(HAND)
    assert result.answer == "12/(3 - (5/2))"
    assert "it uses 4, which it does not have" in model.calls[1][0]


def test_a_chain_stops_at_its_depth():
    model = saying(*(f"STEP: thought {number}" for number in range(9)))
    result = ChainOfThought(llm=model, stepwise=True, depth=3, task="general").invoke(STORY)
    assert (result.status, result.usage.calls) == ("unsolved", 3)


def test_only_chain_of_thought_is_shown_the_steps_of_examples():
    prompts = []
    for method in (InputOutput, ChainOfThought):
        model = saying("")
        method(llm=model, task="game24").invoke(HAND)
        prompts.append(model.calls[0][0])
    assert ["13 - 7 = 6" in prompt for prompt in prompts] == [False, True]
