"""The solver wherever LangChain takes a Runnable."""

import asyncio
import threading
from uuid import UUID

import pytest
from langchain_core.caches import InMemoryCache
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.prompts import ChatPromptTemplate, PromptTemplate
from langchain_core.runnables import ConfigurableField, RunnableLambda
from langchain_core.tracers.run_collector import RunCollectorCallbackHandler

from got import GraphOfThought, ModelError, Proposal, Verdict
from got.clock import check_clock
from got.errors import Cancelled
from support.players import play
from support.scripted import Scripted

PAIR = "Make 24 from 4 6"
HAND = "Make 24 from 2 3 4 5"
LONG_ENOUGH = 60


def with_model(respond=play, **settings):
    return GraphOfThought(**{"llm": Scripted(respond=respond), "rules": False, "calculator": False, **settings})


@pytest.mark.parametrize(
    "given",
    [
        PAIR,
        {"problem": PAIR},
        HumanMessage([{"type": "text", "text": PAIR}]),
        [("system", "Be brief."), ("user", "Hello"), AIMessage("Hello"), ("user", PAIR)],
        {"messages": [{"role": "user", "content": PAIR}]},
    ],
)
def test_it_takes_text_mappings_and_messages(given):
    assert GraphOfThought().invoke(given).answer == "4*6"


PICTURED = HumanMessage([{"type": "text", "text": PAIR}, {"type": "image", "base64": "", "mime_type": "image/png"}])


@pytest.mark.parametrize("given", [None, 24, b"4 6", [], {}, {"problem": None}, {"problem": {PAIR: 1}}, [PICTURED]])
def test_other_input_is_an_error_result(given):
    result = GraphOfThought().invoke(given)
    assert result.status == "error" and "\n" not in result.reason


def test_it_has_schemas_for_its_input_and_output():
    assert {"type": "string"} in GraphOfThought().get_input_jsonschema()["anyOf"]
    assert {"status", "answer"} <= GraphOfThought().get_output_jsonschema()["$defs"]["Result"]["properties"].keys()


def test_an_id_of_any_kind_can_be_saved():
    label = UUID(int=7)
    assert GraphOfThought().invoke({"problem": "Make 24 from 4 6", "id": label}).to_dict()["id"] == str(label)


def test_a_malformed_proposal_with_a_list_of_premises_is_merely_refused():
    solver = GraphOfThought(extra_proposers=[lambda request: Proposal("guess", ["a premise"])])
    assert solver.invoke("Make 24 from 4 6").status == "proved"


@pytest.mark.parametrize("template", [PromptTemplate, ChatPromptTemplate])
def test_it_pipes_after_a_prompt(template):
    chain = template.from_template("Make 24 from {hand}") | GraphOfThought() | (lambda result: result.answer)
    assert list(chain.stream({"hand": "4 6"})) == ["4*6"]


def test_batches_keep_their_order_and_ids():
    rows = [{"id": n, "problem": f"Make {n + 1} from 1 {n}"} for n in range(2, 7)]
    for results in (GraphOfThought().batch(rows), asyncio.run(with_model().abatch(rows))):
        assert [(result.id, result.answer) for result in results] == [(n, f"1 + {n}") for n in range(2, 7)]


def test_it_can_be_invoked_inside_a_running_loop_as_in_a_notebook():
    async def cell():
        solver = with_model()
        return solver.invoke(PAIR).answer, (await solver.ainvoke(PAIR)).answer

    assert asyncio.run(cell()) == ("4*6", "4*6")


def test_callbacks_see_a_nested_named_tree():
    def paths(run):
        return {(run.name,)} | {(run.name, *path) for child in run.child_runs for path in paths(child)}

    collector = RunCollectorCallbackHandler()
    with_model().invoke(PAIR, {"callbacks": [collector]})
    [root] = collector.traced_runs
    assert [child.name for child in root.child_runs] == ["read", "search", "explain"]
    assert ("GraphOfThought", "search", "build", "propose") in paths(root)
    assert ("GraphOfThought", "search", "update", "checker", "refute") in paths(root)


def test_events_arrive_while_the_search_is_under_way():
    seen = threading.Event()

    def respond(prompt, role):
        return play(prompt) if role == "propose" or seen.wait(LONG_ENOUGH) else ""

    async def watch():
        names = []
        async for event in with_model(respond).astream_events(PAIR):
            if event["event"] == "on_custom_event":
                names.append(event["name"])
            if event["name"] == "proposal":
                seen.set()
        return names

    assert asyncio.run(watch()) == ["round", "proposal", "verdict", "condition"]


def failing_once():
    failures = [RuntimeError("down")]

    def respond(prompt, role):
        if failures:
            raise failures.pop()
        return play(prompt)

    return with_model(respond)


def test_an_unreachable_model_raises_so_that_retries_and_fallbacks_work():
    with pytest.raises(ModelError, match="down"):
        failing_once().invoke(PAIR)
    assert failing_once().with_retry(wait_exponential_jitter=False).invoke(PAIR).status == "inspected"
    assert failing_once().with_fallbacks([GraphOfThought()]).invoke(PAIR).status == "proved"
    first, second = failing_once().batch([PAIR, PAIR], {"max_concurrency": 1}, return_exceptions=True)
    assert isinstance(first, ModelError) and second.status == "inspected"


def test_n_is_configurable():
    solver = with_model().configurable_fields(inspectors=ConfigurableField(id="n"))
    results = solver.batch([PAIR] * 3, [{"configurable": {"n": n}} for n in (0, 1, 5)])
    assert [len(result.steps[0].checked_by) for result in results] == [0, 1, 5]


def test_each_inspector_is_its_own_sample_under_a_cache():
    model = Scripted(respond=play, cache=InMemoryCache())
    solver = with_model(llm=model, lenses=["judge"], inspectors=5)
    assert solver.invoke(PAIR).answer == solver.invoke(PAIR).answer
    assert model.roles() == ["propose"] + ["judge"] * 5


def test_any_runnable_that_returns_text_can_be_the_model():
    assert with_model(llm=RunnableLambda(lambda messages: play(messages[-1].text))).invoke(HAND).status == "inspected"


def test_a_prompt_that_the_model_repeats_is_no_part_of_its_reply():
    result = with_model(lambda prompt, role: f"user\n{prompt}\nassistant\n{play(prompt)}").invoke(PAIR)
    assert result.status == "inspected"
    assert with_model(lambda prompt, role: prompt, task="general", inspectors=0).invoke(PAIR).steps == ()


class Waiting:
    """A model whose calls wait until their problem is cancelled."""

    def __init__(self):
        self.started, self.stopped = threading.Event(), threading.Event()

    def __call__(self, prompt, role):
        self.started.set()
        try:
            for _ in range(LONG_ENOUGH * 100):
                check_clock()
                self.stopped.wait(0.01)
        except Cancelled:
            self.stopped.set()
        return "STEP: 4 * 6"


@pytest.mark.parametrize("streams", [False, True])
def test_cancelling_stops_the_calls(streams):
    waiting, ended = Waiting(), threading.Event()
    solver = with_model(waiting)
    watched = solver.with_listeners(on_error=lambda run: ended.set())

    async def consume():
        return [event async for event in watched.astream_events(PAIR)] if streams else await watched.ainvoke(PAIR)

    async def cancel():
        task = asyncio.create_task(consume())
        await asyncio.to_thread(waiting.started.wait, LONG_ENOUGH)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return await asyncio.to_thread(lambda: waiting.stopped.wait(LONG_ENOUGH) and ended.wait(LONG_ENOUGH))

    assert asyncio.run(cancel())
    assert solver.llm.roles() == ["propose"]


def test_a_failure_in_a_batch_stops_the_other_problems():
    waiting = Waiting()

    def respond(prompt, role):
        if "GOAL: 24 from 4 6" in prompt and waiting.started.wait(LONG_ENOUGH):
            raise RuntimeError("down")
        return waiting(prompt, role)

    with pytest.raises(ModelError):
        with_model(respond).batch([PAIR, HAND])
    assert waiting.stopped.wait(LONG_ENOUGH)


def test_64_concurrent_solves_share_no_state():
    hands = [f"Make {2 * n + 6} from 2 3 {n}" for n in range(10, 74)]
    alone = [with_model().invoke(hand) for hand in hands]
    together, roots = threading.Barrier(64, timeout=LONG_ENOUGH), {f"GOAL: {hand[5:]}" for hand in hands}

    def respond(prompt, role):
        if prompt.rpartition("\n")[2] in roots:
            together.wait()
        return play(prompt)

    results = asyncio.run(with_model(respond).abatch(hands))
    assert [(r.answer, r.steps, r.usage.calls) for r in results] == [(r.answer, r.steps, r.usage.calls) for r in alone]
    assert {result.status for result in results} == {"inspected"}


@pytest.mark.parametrize("wrap", [lambda function: function, RunnableLambda], ids=["function", "runnable"])
def test_users_add_proposers_and_inspectors(wrap):
    def guesses(request):
        return [Proposal("2 + 2"), Proposal("2 - 2"), Proposal("2 * 2")]

    def no_addition(request):
        return Verdict("reject", "it adds") if "+" in request.step.move else None

    solver = GraphOfThought(rules=False, extra_proposers=[wrap(guesses)], extra_inspectors=[wrap(no_addition)])
    result = solver.invoke("Make 4 from 2 2")
    assert (result.status, result.answer, result.steps[0].proposed_by) == ("proved", "2*2", "guesses")


def test_a_proposer_may_return_one_proposal_but_not_text():
    assert GraphOfThought(rules=False, extra_proposers=[lambda request: Proposal("4 * 6")]).invoke(PAIR).answer == "4*6"
    with pytest.raises(TypeError, match="Proposals or Facts, not str"):
        GraphOfThought(extra_proposers=[lambda request: "4 * 6"]).invoke(PAIR)


def test_a_users_inspector_cannot_prove():
    solver = GraphOfThought(calculator=False, extra_inspectors=[lambda request: True])
    assert solver.invoke(PAIR).status == "inspected"
