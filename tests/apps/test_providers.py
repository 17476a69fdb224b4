"""The ways in which providers differ, each on loopback."""

import json
import sys
import threading

import pytest
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda

from got import GraphOfThought, ModelError, load_model
from got.methods import METHODS
from got.models import faults
from support import server as http
from support.server import Server, completion, in_turn, raw, status, truncated

PAIR = "Make 24 from 4 6"
STEP = "STEP: 4 * 6"
OLLAMA = {"model": "any", "message": {"role": "assistant", "content": STEP}, "done": True, "done_reason": "stop"}
ANTHROPIC = {
    "id": "reply",
    "type": "message",
    "role": "assistant",
    "model": "any",
    "content": [{"type": "text", "text": STEP}],
    "stop_reason": "end_turn",
    "usage": {"input_tokens": 10, "output_tokens": 5},
}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(faults, "FIRST_WAIT", 0.00001)
    monkeypatch.delenv("GOT_API_KEY", raising=False)
    with Server(in_turn(STEP)) as server:
        yield server


def solve(server, spec="openai:any", request_timeout=120, **settings):
    model = load_model(spec, base_url=server.url, reply_tokens=99, request_timeout=request_timeout)
    return GraphOfThought(llm=model, task="game24", rules=False, **settings).invoke(PAIR)


def test_ollama(server):
    server.respond = in_turn(status(503), raw(json.dumps(OLLAMA)))
    assert solve(server, "ollama:qwen3:8b").status == "proved"
    body = server.requests[-1].body
    assert (body["model"], body["options"]["num_predict"]) == ("qwen3:8b", 99)


def test_anthropic_whose_key_does_not_go_to_another_server(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up-key")
    server.respond = in_turn(status(529), raw(json.dumps(ANTHROPIC)))
    result, request = solve(server, "anthropic:any"), server.requests[-1]
    assert (result.status, result.usage.input_tokens, request.body["max_tokens"]) == ("proved", 10, 99)
    assert "made-up-key" not in str(request.headers)


@pytest.mark.parametrize("variable", ["ANTHROPIC_CUSTOM_HEADERS", "ANTHROPIC_AUTH_TOKEN"])
def test_nor_do_its_other_credentials(server, monkeypatch, variable):
    monkeypatch.setenv(variable, "X-Secret: made-up")
    with pytest.raises(ModelError, match=variable):
        solve(server, "anthropic:any")
    assert not server.requests


def test_a_missing_integration_is_named_with_its_install_command(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "langchain_groq", None)
    with pytest.raises(ModelError, match="pip install langchain-groq"):
        load_model("groq:any", base_url=server.url)
    with pytest.raises(ValueError, match="no provider 'opnai'"):
        load_model("opnai:any", base_url=server.url)


def test_a_spec_serves_as_the_model(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    assert GraphOfThought(llm="openai:any", rules=False).invoke(PAIR).usage.calls == len(server.requests) == 1


def test_a_reply_cut_off_while_thinking_is_no_answer(server):
    chain = METHODS["cot"](llm=load_model("openai:any", base_url=server.url))
    server.respond = in_turn("ANSWER: 4*6\nOr is it")
    assert chain.invoke(PAIR).answer == "4*6"
    server.respond = in_turn(truncated("ANSWER: 4*6\nOr is it"))
    result = chain.invoke(PAIR)
    assert (result.status, result.answer) == ("unsolved", None) and "cut off" in result.reason


@pytest.mark.parametrize(
    ("begin", "end"), [("[THINK]", "[/THINK]"), ("<|channel|>analysis<|message|>", "<|channel|>final<|message|>")]
)
def test_other_marks_of_thinking(server, begin, end):
    server.respond = in_turn(f"{begin}\n{STEP}\n")
    assert solve(server, rounds=1).status == "unsolved"
    server.respond = in_turn(f"{begin}hmm{end}{STEP}")
    assert solve(server, rounds=1).status == "proved"


def test_a_normalised_ending_is_heeded():
    reply = AIMessage(STEP, response_metadata={"finish_reason": "RECITATION", "normalized_finish_reason": "refusal"})
    result = GraphOfThought(llm=RunnableLambda(lambda _: reply), task="game24", rules=False).invoke(PAIR)
    assert result.status == "unsolved" and "refused" in result.reason


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        (status(400, "too much", kind="context_length_exceeded"), "over the context limit"),
        (status(400, "the request exceeds the available context size"), "over the context limit"),
        (status(400, "filtered", kind="content_filter"), "refused"),
    ],
)
def test_a_rejected_prompt_costs_one_reply(server, fault, named):
    server.respond = in_turn(fault, STEP)
    assert solve(server).status == "proved"
    server.respond = in_turn(fault)
    assert named in solve(server).reason


@pytest.mark.parametrize(
    "fault",
    [
        lambda handler: handler.send(429, "{}", headers={"retry-after-ms": 34000}),
        status(429, "Quota exceeded. Please retry in 34s."),
    ],
)
def test_other_ways_to_ask_for_a_wait(server, monkeypatch, fault):
    waits = []
    monkeypatch.setattr(faults, "_sleep", waits.append)
    server.respond = in_turn(fault, STEP)
    assert (solve(server).status, waits) == ("proved", [34])


def test_a_busy_server_is_waited_for_for_minutes(server, monkeypatch):
    waits = []
    monkeypatch.setattr(faults, "FIRST_WAIT", 0.1)
    monkeypatch.setattr(faults, "_sleep", waits.append)
    server.respond = in_turn(status(429))
    with pytest.raises(ModelError):
        solve(server)
    assert 200 < sum(waits) <= faults.PATIENCE


def test_botocores_status_is_found():
    error = Exception()
    error.response = {"ResponseMetadata": {"HTTPStatusCode": 429, "HTTPHeaders": {"retry-after": "3"}}}
    assert (faults._status(error), faults._retry_after(error)) == (429, 3)


def test_thinking_that_only_the_total_counts_is_charged(server):
    server.respond = in_turn(completion(STEP, usage={"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 900}))
    assert solve(server).usage.output_tokens == 890


def test_the_environments_headers_go_only_to_the_server_that_it_names(server, monkeypatch):
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: private\nAuthorization: Bearer private")
    monkeypatch.setenv("OPENAI_ORG_ID", "private")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "private")
    solve(server)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    solve(server)
    foreign, named = (request.headers for request in server.requests)
    assert "private" not in str(foreign) and named["x-gateway"] == named["openai-organization"] == "private"


def test_a_trickle_ends_at_the_request_timeout_and_its_connection_is_closed(server):
    hung_up = threading.Event()

    def trickle(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 99999\r\n\r\n")
        try:
            while not server.closing.wait(0.02):
                handler.wfile.write(b" ")
        except OSError:
            hung_up.set()

    server.respond = in_turn(trickle, STEP)
    assert solve(server, request_timeout=0.5).status == "proved" and hung_up.wait(30)


def test_a_request_that_timed_out_counts_as_a_call(server):
    server.respond = in_turn(http.HANG)
    result = solve(server, request_timeout=0.2, max_calls=2)
    assert (result.usage.calls, len(server.requests)) == (2, 2) and "limit of 2 calls" in result.reason


def test_no_connection_is_kept_for_a_forked_child_to_share(server):
    ports = []

    def keeping_alive(handler):
        ports.append(handler.client_address[1])
        handler.protocol_version, handler.close_connection = "HTTP/1.1", False
        completion(STEP)(handler)

    server.respond = in_turn(keeping_alive)
    model = load_model("openai:any", base_url=server.url)
    assert [model.invoke("Hello").text for _ in range(2)] == [STEP] * 2 and len(set(ports)) == 2
