"""Budgets for calls and tokens, with calls in flight together."""

import threading

import pytest
from langchain_core.runnables import RunnableLambda

from got import GraphOfThought, load_model
from got.errors import OutOfBudget
from got.models.budget import Budget
from got.models.door import Call, Door
from support.players import play
from support.scripted import Scripted
from support.server import Server, completion

HAND = "Make 24 from 2 3 4 5"


def solve(model, **settings):
    return GraphOfThought(llm=model, rules=False, calculator=False, **settings).invoke(HAND)


def test_the_call_limit_from_both_sides():
    needed = solve(Scripted(respond=play)).usage.calls
    assert solve(Scripted(respond=play), max_calls=needed).status == "inspected"
    model = Scripted(respond=play)
    result = solve(model, max_calls=needed - 1)
    assert (result.status, result.usage.calls, len(model.calls)) == ("unsolved", needed - 1, needed - 1)
    assert f"limit of {needed - 1} calls" in result.reason and len(result.steps) == 2


def test_the_default_is_200_calls():
    result = solve(Scripted(respond=lambda prompt, role: "?"), rounds=300)
    assert result.usage.calls == 200 and "limit of 200 calls" in result.reason


@pytest.mark.parametrize(("reply_tokens", "overrun"), [(400, 0), (None, 400)])
@pytest.mark.parametrize("limit", [450, 1300, 3000])
def test_the_token_limit_holds_for_a_wide_wave(limit, reply_tokens, overrun):
    """A model that names no reply limit can pass the budget, by less than one reply."""
    usage = {"prompt_tokens": 30, "completion_tokens": 400, "total_tokens": 430}
    with Server(lambda prompt: completion("A reply.", usage=usage)) as server:
        budget = Budget(200, limit)
        door = Door(load_model("openai:any", base_url=server.url, reply_tokens=reply_tokens), None, budget, 8)
        with pytest.raises(OutOfBudget, match=f"{limit} tokens"):
            door.ask([Call("Hello", "propose", position) for position in range(20)], {})
    used = budget.usage(0)
    assert limit - 430 < used.input_tokens + used.output_tokens == 430 * len(server.requests) <= limit + overrun


def test_a_spent_token_budget_is_reported_even_where_usage_is_not():
    result = solve(Scripted(respond=play), max_tokens=1000)
    assert (result.status, result.usage.input_tokens) == ("unsolved", None)
    assert "limit of 1000 tokens" in result.reason and result.usage.calls


@pytest.mark.parametrize(("concurrency", "config"), [(3, {}), (8, {"max_concurrency": 3})])
def test_calls_run_together_up_to_the_limit_and_are_answered_in_order(concurrency, config):
    trio, slots = threading.Barrier(3, timeout=60), threading.Semaphore(3)

    def echo(messages):
        assert slots.acquire(blocking=False)
        trio.wait()
        slots.release()
        return messages[-1].text.removeprefix("Say ")

    door = Door(RunnableLambda(echo), None, Budget(12, None), concurrency)
    assert door.ask([Call(f"Say {n}", "propose") for n in range(12)], config) == [str(n) for n in range(12)]
