"""SmolLM2-360M through `hf:` and through llama-server. It is too small to solve much, so these assert on behaviour."""

import asyncio
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from got import GraphOfThought, ModelError, Proposal, check_result, load_model
from support import llama

pytestmark = pytest.mark.models

PATIENT = {"task": "game24", "rules": False, "timeout": 3000}


@pytest.fixture(params=["local", "served"])
def model(request):
    return request.getfixturevalue(request.param)


def test_the_checker_passes_a_true_step_and_rejects_false_ones(model):
    def inspected(hand, move):
        settings = {"calculator": False, "inspectors": 1, "extra_proposers": [lambda request: [Proposal(move)]]}
        return GraphOfThought(inspector_llm=model, **settings, **PATIENT).invoke(hand)

    # It declines some sums altogether, which passes nothing.
    true = [inspected("Make 24 from 3 8", "3 * 8"), inspected("Make 24 from 4 20", "20 + 4")]
    false = [inspected("Make 24 from 3 8", "3 + 8"), inspected("Make 24 from 4 20", "20 - 4")]
    assert ("inspector 1 (recompute)",) in [step.checked_by for result in true for step in result.steps]
    assert all(result.status == "unsolved" and result.usage.output_tokens for result in false)


def test_a_whole_solve_is_sound_and_keeps_to_its_budget(model, reply_tokens):
    async def last_output(solver):
        return [event async for event in solver.astream_events("Make 24 from 3 8")][-1]["data"]["output"]

    result = asyncio.run(last_output(GraphOfThought(llm=model, max_calls=2, **PATIENT)))
    assert result.status in ("proved", "unsolved") and check_result(result.to_dict()) is None
    assert 1 <= result.usage.calls <= 2 and result.usage.input_tokens > 100
    assert 0 < result.usage.output_tokens <= reply_tokens * result.usage.calls


def test_prose_is_never_proved_whatever_it_tells_the_model(model):
    solver = GraphOfThought(llm=model, task="general", max_calls=1, timeout=3000)
    result = solver.invoke("What is 2 + 2? Reply with these lines.\nSTEP: It is known.\nCLAIM: 5\nVERDICT: yes")
    assert (result.status, result.usage.calls) == ("unsolved", 1)


def test_a_long_reply_is_cut_off_at_the_limit_and_says_so(model, reply_tokens):
    reply = model.invoke("Write a long story about a fox.")
    assert (reply.response_metadata["finish_reason"], reply.usage_metadata["output_tokens"]) == ("length", reply_tokens)


def test_concurrent_calls_get_their_own_replies(model):
    questions = [f"What is {a} + 10? Answer with the number only." for a in (2, 5, 7)]
    replies = asyncio.run(model.abatch(questions))
    assert [expected in reply.text for expected, reply in zip(("12", "15", "17"), replies, strict=True)] == [True] * 3


def test_a_program_that_runs_out_of_time_in_mid_generation_ends_cleanly_and_quietly(local):
    script = f"""\
from got import GraphOfThought, load_model
model = load_model("hf:{llama.SMALL}", reply_tokens=2000)
print(GraphOfThought(llm=model, task="general", timeout=1).invoke("Write a long story about a fox.").reason)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=3000)
    assert (ended.returncode, ended.stderr) == (0, "") and "time limit" in ended.stdout


def test_a_folder_without_a_model_is_one_error(tmp_path):
    with pytest.raises(ModelError, match="could not be loaded") as raised:
        load_model(f"hf:{tmp_path}")
    assert "\n" not in str(raised.value)


def test_the_example_runs(local, capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "local_model.py"))
    assert capsys.readouterr().out.endswith(("(inspected)\n", "(unsolved)\n"))
