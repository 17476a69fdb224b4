"""In graphs, agents, evaluations and MCP clients."""

import asyncio
import sys
from dataclasses import asdict, fields, replace
from pathlib import Path

import pytest
from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langsmith.evaluation import run_evaluator
from langsmith.schemas import Example, Run
from mcp import Client, StdioServerParameters
from pydantic import TypeAdapter

from got import GraphOfThought, Guard, Result, Verifier, load_model
from got.routing.reading import problem_text
from support.players import play
from support.server import Server, in_turn

PAIR = "Make 24 from 4 6"
DOUBLING = "a(1) = 1, a(n+1) = 2a(n). Find a(5)."
WRONG, RIGHT = "There are 6 × 7 = 48 buns.", "There are 6 × 7 = 42 buns."


def graph_of(node, state=MessagesState):
    return StateGraph(state).add_node("solve", node).add_edge(START, "solve")


def said(*texts):
    return {"messages": [("user", text) for text in texts]}


def test_a_node_adds_its_answer_and_a_follow_up_keeps_the_givens():
    graph, thread = graph_of(GraphOfThought()).compile(InMemorySaver()), {"configurable": {"thread_id": "1"}}
    for text in (DOUBLING, "now find a(10)", "What about a(3)?"):
        messages = graph.invoke(said(text), thread)["messages"]
    results = [message.response_metadata["result"] for message in messages[1::2]]
    assert [(result["status"], result["answer"]) for result in results] == [("proved", a) for a in ("16", "512", "4")]
    assert "512" in messages[3].text


@pytest.mark.parametrize(
    ("earlier", "last", "whole"),
    [
        ("x + y = 7; x*y = 5; find x^2 + y^2", "And x^3 + y^3?", "x + y = 7; x*y = 5; find x^3 + y^3"),
        (DOUBLING, "Find the sum of the first 6 terms.", "a(1) = 1, a(n+1) = 2a(n). Find the sum of the first 6 terms"),
        ("Find x^2 if x + 1 = 3.", "Now find x^3", "Find x^2 if x + 1 = 3. Now find x^3"),
        ("x^2 = 4. Find x for positive x.", "Now find x^3", "x^2 = 4. Find x for positive x. Now find x^3"),
        ("Solve x^2 = 9", "Now solve x^2 = 4", None),
        ("x = 2. Find x^2", "Now find the roots of x^2 - 9", None),
        ("x = 2. Find x^2", "Now factor x^2 - 9", None),
        (DOUBLING, "What is 2 + 2?", None),
        (DOUBLING, PAIR, None),
    ],
)
def test_only_a_follow_up_takes_the_givens_and_it_takes_them_all(earlier, last, whole):
    assert problem_text(said(earlier, last)) == (whole or last)


def test_a_result_survives_a_checkpointer_and_json():
    class State(MessagesState):
        result: Result

    result, thread = GraphOfThought().invoke(DOUBLING), {"configurable": {"thread_id": "1"}}
    graph = graph_of(lambda state: {"result": result}, State).compile(InMemorySaver())
    graph.invoke(said(), thread)
    adapter = TypeAdapter(Result)
    assert result.messages
    for copy in (graph.get_state(thread).values["result"], adapter.validate_json(adapter.dump_json(result))):
        assert copy == result and copy.to_dict() == result.to_dict() and copy.to_markdown() == result.to_markdown()
    assert result.rounds


def test_the_rounds_are_a_field_like_any_other():
    result = GraphOfThought().invoke(PAIR)
    assert [field.name for field in fields(Result)][12] == "rounds"
    assert Result(*(getattr(result, field.name) for field in fields(Result)[:13])).rounds is result.rounds
    assert (replace(result, id=1).rounds, replace(result, rounds=()).rounds) == (result.rounds, ())
    assert [list(graph) for graph in asdict(result)["rounds"]] == [list(graph) for graph in result.rounds] != []


@pytest.mark.parametrize("is_piped", [False, True])
def test_the_answer_alone_is_streamed_and_progress_is_custom(is_piped):
    with Server(play) as server:
        solver = GraphOfThought(llm=load_model("openai:any", base_url=server.url), rules=False, calculator=False)
        node = solver | (lambda result: {"messages": result.messages}) if is_piped else solver
        parts = list(graph_of(node).compile().stream(said(PAIR), stream_mode=["messages", "custom", "values"]))
    [message] = [data[0] for mode, data in parts if mode == "messages"]
    assert parts[-1][1]["messages"][1:] == [message]
    assert len(server.requests) > 1 and "inspected" in message.text and "VERDICT" not in message.text
    assert {"round", "proposal", "verdict", "condition"} <= {data["event"] for mode, data in parts if mode == "custom"}


@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize("second", [RIGHT, WRONG])
def test_the_guard_hands_a_refutation_back_and_flags_what_stays_wrong(second, is_async):
    with Server(in_turn(WRONG, second)) as server:
        agent = create_agent(load_model("openai:any", base_url=server.url), middleware=[Guard()])
        asked = said("How many buns are in 6 rows of 7?")
        _, reply = (asyncio.run(agent.ainvoke(asked)) if is_async else agent.invoke(asked))["messages"]
    assert len(server.requests) == 2 and "42" in server.requests[1].prompt
    assert reply.text.startswith(second) and ("found a mistake" in reply.text) == (second == WRONG)
    assert (reply.response_metadata["verification"]["verdict"] == "wrong") == (second == WRONG)


def test_the_verifier_as_a_tool():
    tool = Verifier().as_tool()
    assert tool.invoke({"problem": "Solve x^2 = 9", "answer": 3}).startswith("Verdict: wrong")
    assert tool.invoke({"problem": "Solve x^2 = 9"}).startswith("Error: there is nothing to verify")


@pytest.mark.parametrize(
    ("outputs", "reference", "score"),
    [
        ({"answer": "x = 3 or x = -3"}, None, 1),
        ({"messages": [("ai", r"So \boxed{3}.")]}, None, 0),
        ({"output": r"So \boxed{\pm 3}."}, {"answer": "{-3, 3}"}, 1),
        ({"text": "I would rather not."}, None, None),
    ],
)
def test_the_verifier_as_langsmiths_evaluator(outputs, reference, score):
    inputs = {"question": "Solve x^2 = 9"}
    run, example = (
        Run.model_construct(id=None, outputs=outputs),
        Example.model_construct(inputs=inputs, outputs=reference),
    )
    assert run_evaluator(Verifier().as_evaluator()).evaluate_run(run, example).score == score


def test_mcp_with_a_real_client():
    async def talk():
        command = StdioServerParameters(command=str(Path(sys.executable).with_name("got")), args=["mcp"])
        async with Client(command) as client:
            return [tool.name for tool in (await client.list_tools()).tools], [
                await client.call_tool("solve_problem", {"problem": PAIR}),
                await client.call_tool("verify_work", {"answer": "[3, 4]", "expected": "(3, 4)"}),
                await client.call_tool("evaluate", {"formula": "2^10"}),
                await client.call_tool("evaluate", {"formula": "1 +"}),
            ]

    names, (solved, verified, value, broken) = asyncio.run(talk())
    assert {"solve_problem", "verify_work", "factor"} <= set(names)
    assert (solved.structured_content["status"], verified.structured_content["verdict"]) == ("proved", "wrong")
    assert (value.structured_content, value.is_error, broken.is_error) == ({"result": "1024"}, False, True)
