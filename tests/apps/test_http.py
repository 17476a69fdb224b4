"""The `openai:` path over HTTP on loopback, with faults."""

import asyncio
import itertools
import logging
import time
import traceback
from email.utils import formatdate

import pytest
from langchain_openai import ChatOpenAI

from got import GraphOfThought, ModelError, load_model
from got.models import faults
from support import server as http
from support.players import is_proposing, play
from support.server import Server, completion, in_turn, status, truncated

PAIR = "Make 24 from 4 6"
HANDS = ["Make 24 from 2 3 4 5", "Make 24 from 1 4 7 9", "Make 10 from 2 2 9", "Make 24 from 3 3 8 8"]
KEY = "key-0123456789-secret"

PASSING = {
    "429": status(429, retry_after=0),
    "500": status(500),
    "503": status(503),
    "dropped": http.DROP,
    "empty choices": http.EMPTY_CHOICES,
    "null choices": http.NULL_CHOICES,
    "error under 200": http.ERROR_UNDER_200,
    "a web page": http.raw("<html>Sign in</html>", "text/html"),
    "broken JSON": http.raw('{"choices": [{'),
}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(faults, "FIRST_WAIT", 0.00001)
    monkeypatch.delenv("GOT_API_KEY", raising=False)
    with Server(play) as server:
        yield server


def solver_on(server, model=None, **settings):
    model = model or load_model("openai:any", base_url=server.url)
    return GraphOfThought(llm=model, task="game24", rules=False, **settings)


def test_a_solve_reports_the_servers_usage(server):
    result = solver_on(server, calculator=False).invoke(HANDS[0])
    calls = len(server.requests)
    assert result.status == "inspected"
    assert (result.usage.calls, result.usage.input_tokens, result.usage.output_tokens) == (calls, 10 * calls, 5 * calls)


def test_unreported_usage_is_null(server):
    server.respond = lambda prompt: completion(play(prompt), usage=None)
    usage = solver_on(server).invoke(PAIR).usage
    assert (usage.calls, usage.input_tokens, usage.output_tokens) == (1, None, None)


def test_usage_is_kept_under_astream_events_and_across_event_loops(server):
    async def last_output(solver):
        return [event async for event in solver.astream_events(PAIR)][-1]["data"]["output"]

    solver = solver_on(server)
    assert [asyncio.run(last_output(solver)).usage.input_tokens for _ in range(2)] == [10, 10]


@pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)
def test_a_passing_fault_is_retried_and_a_lasting_one_is_one_error(server, fault):
    server.respond = in_turn(fault, fault, "STEP: 4 * 6")
    result = solver_on(server).invoke(PAIR)
    assert (result.status, result.usage.calls, len(server.requests)) == ("proved", 1, 3)

    server.respond = in_turn(fault)
    tries = faults.TRIES_WHEN_BUSY if fault in (PASSING["429"], PASSING["503"]) else faults.TRIES
    with pytest.raises(ModelError, match=f"could not be reached in {tries} tries") as raised:
        solver_on(server).invoke(PAIR)
    assert "\n" not in str(raised.value) and len(server.requests) == 3 + tries


@pytest.mark.parametrize("fault", [status(400), status(401), status(404), status(429, kind="insufficient_quota")])
def test_a_refused_request_is_not_repeated(server, fault):
    server.respond = in_turn(fault)
    with pytest.raises(ModelError, match=r"HTTP 4\d\d: it went wrong"):
        solver_on(server).invoke(PAIR)
    assert len(server.requests) == 1


def test_a_hang_is_retried_after_the_request_timeout(server):
    server.respond = in_turn(http.HANG, "STEP: 4 * 6")
    model = load_model("openai:any", base_url=server.url, request_timeout=0.5)
    assert solver_on(server, model).invoke(PAIR).status == "proved"


def test_a_server_that_has_gone_is_one_error(server):
    solver = solver_on(server)
    server.__exit__()
    with pytest.raises(ModelError, match=f"the model at {server.url} could not be reached"):
        solver.invoke(PAIR)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(server, monkeypatch, as_date):
    waits = []
    monkeypatch.setattr(faults, "_sleep", waits.append)
    asked = formatdate(time.time() + 100, usegmt=True) if as_date else 100
    server.respond = in_turn(status(429, retry_after=asked), "STEP: 4 * 6")
    assert solver_on(server).invoke(PAIR).status == "proved"
    assert waits == [pytest.approx(100, abs=30 if as_date else 0)]


def test_a_wait_of_hours_is_an_error_that_names_it(server):
    server.respond = in_turn(status(429, retry_after=7200))
    with pytest.raises(ModelError, match="7200 s"):
        solver_on(server).invoke(PAIR)


@pytest.mark.parametrize("fault", [http.HANG, status(429, retry_after=200)], ids=["hang", "wait"])
def test_the_time_limit_ends_a_wait_and_keeps_what_was_established(server, fault):
    server.respond = in_turn("FACT: 6 from 2 3\nSTEP: 2 * 3", fault)
    result = solver_on(server, timeout=1.5).invoke("Make 24 from 2 3 4")
    assert result.status == "unsolved" and "time limit of 1.5 s ran out while waiting for the model" in result.reason
    assert ([step.claim for step in result.steps], result.usage.input_tokens) == (["2*3"], 10)


@pytest.mark.parametrize(("max_retries", "requests"), [(None, 3), (1, 2), (0, faults.TRIES_WHEN_BUSY)])
def test_a_clients_own_retries_are_not_multiplied(server, max_retries, requests):
    server.respond = in_turn(status(429, retry_after=0.001))
    model = ChatOpenAI(model="any", base_url=server.url, api_key="none", max_retries=max_retries)
    with pytest.raises(ModelError):
        solver_on(server, model.bind(seed=1)).invoke(PAIR)
    assert len(server.requests) == requests


def test_with_one_request_in_five_failing_the_results_are_the_same(server):
    def outcomes():
        results = map(solver_on(server, calculator=False, inspectors=2).invoke, HANDS)
        return [(result.status, result.answer, result.steps) for result in results]

    expected, numbers = outcomes(), itertools.count()
    kinds = itertools.cycle([truncated("VERDICT: no"), http.REFUSAL, *PASSING.values()])
    server.respond = lambda prompt: next(kinds) if next(numbers) % 5 == 0 else play(prompt)
    assert outcomes() == expected
    assert {status for status, *_ in expected} == {"inspected"}


NO_VERDICTS = {
    "truncated": truncated("VERDICT: yes\nOn second thoughts"),
    "filtered": completion("VERDICT: yes", "content_filter"),
    "refusal": http.REFUSAL,
    "empty": "",
    "thought only": "<think>VERDICT: yes</think>",
    "thought unfinished": "<think>\nVERDICT: yes\n",
    "megabytes": "VERDICT: yes\n" * 300_000,
}


@pytest.mark.parametrize("reply", NO_VERDICTS.values(), ids=NO_VERDICTS)
def test_an_odd_reply_is_no_verdict_either_way(server, reply):
    def outcome(inspector):
        server.respond = lambda prompt: play(prompt) if is_proposing(prompt) else inspector(prompt)
        return solver_on(server, rounds=2, calculator=False, inspectors=1, lenses=["judge"]).invoke(PAIR).status

    assert outcome(in_turn(reply)) == "unsolved"
    assert outcome(in_turn(reply, "VERDICT: yes")) == "inspected"


def test_replies_that_keep_being_cut_off_are_named_in_the_reason(server):
    server.respond = in_turn(truncated("STEP: 4 * 6"))
    result = solver_on(server).invoke(PAIR)
    assert result.status == "unsolved" and "7 cut off" in result.reason  # Five rounds, and two redraws.


@pytest.mark.parametrize(
    "reply",
    [
        "<think>STEP: 4 + 6\n" + "hmm " * 500_000 + "</think>STEP: 4 * 6",
        "STEP: 4 + 6 perhaps\n</think>\nSTEP: 4 * 6",
        truncated("STEP: 4 * 6\nSTEP: 6 *"),
        "STEP: \ud83d\nSTEP: 4 * 6",
    ],
    ids=["thinking", "thinking opened by the template", "truncated", "half a character"],
)
def test_what_is_whole_in_a_proposal_is_used(server, reply):
    server.respond = in_turn(reply)
    assert solver_on(server).invoke(PAIR).answer == "4*6"


def test_openais_key_goes_only_to_the_server_that_the_environment_names(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    load_model("openai:any", base_url=server.url).invoke("Hello")
    monkeypatch.setenv("GOT_API_KEY", "other")
    load_model("openai:any", base_url=server.url).invoke("Hello")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    load_model("openai:any").invoke("Hello")
    sent = [request.headers["authorization"] for request in server.requests]
    assert sent == ["Bearer none", "Bearer other", f"Bearer {KEY}"]


def test_a_key_that_the_server_echoes_is_shown_nowhere(server, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "got")
    monkeypatch.setenv("GOT_API_KEY", KEY)
    server.respond = in_turn(status(401, f"{KEY} is not valid"))
    solver = solver_on(server)
    with pytest.raises(ModelError, match="read from GOT_API_KEY") as raised:
        solver.invoke(PAIR)
    assert KEY not in "".join([*traceback.format_exception(raised.value), repr(solver), caplog.text])


@pytest.mark.parametrize(
    ("options", "sent"),
    [
        ({}, {"temperature": 0.7}),
        ({"reply_tokens": 9, "temperature": None}, {"max_tokens": 9}),
        (
            {"reply_tokens": 9, "temperature": None, "token_field": "max_completion_tokens"},
            {"max_completion_tokens": 9},
        ),
    ],
)
def test_sampling_settings_are_sent_as_asked(server, options, sent):
    solver_on(server, load_model("openai:any", base_url=server.url, **options)).invoke(PAIR)
    body = server.requests[0].body
    assert {name: body[name] for name in body.keys() - {"messages", "model", "stream"}} == sent


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("gpt", {}, "openai:NAME"),
        ("openai:any", {}, "set OPENAI_API_KEY"),
        ("openai:any", {"base_url": "localhost:8080"}, "base URL"),
        ("openai:any", {"token_field": "tokens"}, "token_field"),
    ],
)
def test_bad_settings_are_refused_before_any_request(spec, options, message):
    with pytest.raises((ValueError, ModelError), match=message):
        load_model(spec, **options)
