import json
import subprocess
import sys
import threading
import time
from itertools import count
from pathlib import Path

import pytest

from got.lab.folder import Folder
from support.runs import checking, inspector, lines, results
from support.server import HANG, Server, status


@pytest.fixture
def server():
    with Server(inspector) as server:
        yield server


def test_a_killed_run_resumes_with_nothing_lost_or_paid_twice(got, server):
    assert got(checking(server, "whole"))[0] == 0
    needed, calls, is_midway = len(server.requests), count(1), threading.Event()

    def hang_on_the_ninth(prompt):
        if next(calls) == 9:
            is_midway.set()
            server.closing.wait()
        return inspector(prompt)

    server.respond = hang_on_the_ninth
    command = [sys.executable, "-c", "from got.cli import main; main()", *checking(server).split(), "--concurrency=1"]
    with subprocess.Popen(command) as process:
        try:
            assert is_midway.wait(120)
            assert "another process" in got(checking(server))[2]
        finally:
            process.kill()
    assert len(lines("run", "replies")) == 8
    for name in ("records", "replies"):
        with open(f"run/{name}.jsonl", "a") as file:
            file.write('{"arm": "torn')
    assert got(checking(server))[0] == 0
    assert results("run") == results("whole")
    assert len(server.requests) == 2 * needed + 1  # Only the call that never finished is made again.
    assert got(checking(server))[0] == 0
    assert len(server.requests) == 2 * needed + 1


@pytest.mark.parametrize(
    ("change", "words"),
    [("--seed 1", "seed was 0, now 1"), ("--limit 3", "8 cases, now 6"), ("--set temperature=0", "temperature was")],
)
def test_changed_settings_are_refused(got, server, change, words):
    got(checking(server))
    before = results("run")
    code, _, err = got(f"{checking(server)} {change}")
    assert (code, results("run")) == (2, before)
    assert words in err


def test_a_folder_of_other_files_or_of_a_later_format_is_left_alone(got):
    Path("notes.txt").write_text("mine")
    assert "not a run" in got("ablate --limit 1 --out .")[2]
    Path("run.json").write_text('{"format": 2}')
    assert "format 2" in got("report .")[2]


def test_a_run_replays_offline_and_an_edit_shows(got, summary):
    with Server(lambda prompt: "STEP: exhaust" if "GOAL:" in prompt else inspector(prompt)) as server:
        first = summary(
            f"ablate -n 0,2 --limit 2 --set lenses=judge --model openai:any --base-url {server.url} --out run"
        )
    assert summary("report run --replay") == first
    replies = Path("run/replies.jsonl")
    replies.write_text(replies.read_text().replace('"STEP: exhaust"', '"STEP: 1 + 1"'))
    code, _, err = got("report run --replay")
    assert code == 1
    assert "0 of 6 records replay identically" in err


def test_provider_failures_are_counted_apart_and_retried(got, summary, server):
    server.respond = lambda prompt: status(400, "no thanks") if "+" in prompt else inspector(prompt)
    code, out, _ = got(checking(server), "--json")
    row = json.loads(out)["rows"][0]
    assert code == 3
    assert 0 < row["failed"] == 8 - row["cases"] < 8
    assert lines("run", "failures")[0]["reason"].count("could not be reached") == 1
    server.respond = inspector
    row = summary(checking(server))["rows"][0]
    assert (row["failed"], row["cases"]) == (0, 8)


def test_a_provider_that_is_down_stops_the_run_and_no_key_is_stored(got, server, monkeypatch):
    monkeypatch.setenv("GOT_API_KEY", "hunter2-secret")
    server.respond = lambda prompt: status(401, "bad key hunter2-secret")
    code, _, err = got(checking(server, limit=50), "--set=request_timeout=99")
    assert code == 3
    assert "cases in a row" in err
    assert len(server.requests) < 25
    assert not any(b"hunter2" in file.read_bytes() for file in Path("run").iterdir())


def test_the_cap_on_calls_is_exact_and_counts_earlier_sittings(got, server):
    for cap in (5, 5, 7):
        code, _, err = got(checking(server), "--max-total-calls", cap)
        assert (code, len(server.requests)) == (1, cap)
        assert "cap on spending" in err
    assert got(checking(server))[0] == 0
    assert len(server.requests) == len(lines("run", "replies"))


def test_a_request_that_timed_out_counts_towards_the_cap(got, server):
    server.respond = lambda prompt: HANG
    code, _, err = got(checking(server), "--max-total-calls", 2, "--concurrency", 1, "--set", "request_timeout=0.3")
    assert code == 1 and "cap on spending" in err and len(server.requests) <= 2


def test_the_cap_on_cost_is_never_passed(got, server):
    code, out, _ = got(checking(server), "--prices=1000,1000", "--max-cost=0.2", "--set=reply_tokens=5", "--json")
    assert code == 1
    assert 0.1 < json.loads(out)["paid_cost"] == pytest.approx(0.015 * len(server.requests))
    assert json.loads(out)["paid_cost"] <= 0.2


def test_an_estimate_spends_nothing(got, server):
    code, out, _ = got(checking(server), "--estimate", "--prices=2,8")
    assert (code, server.requests, Path("run").exists()) == (0, [], False)
    assert "the budgets allow 48" in out
    assert "$" in out


def test_calls_in_flight_are_limited(got, server):
    both = threading.Barrier(2)

    def meet(prompt):
        if len(server.requests) <= 2:
            both.wait(60)
        return inspector(prompt)

    server.respond = meet
    got(checking(server), "--concurrency=2")
    assert server.most_at_once == 2


def test_the_rate_is_limited(got, server):
    started = time.monotonic()
    got(checking(server), "--rate=20")
    assert time.monotonic() - started >= (len(server.requests) - 1) / 20


def test_a_paid_run_is_kept_without_being_asked(got, server):
    command = checking(server).removesuffix(" --out run")
    got(command)
    paid = len(server.requests)
    got(command)
    [path] = Path("got-runs").iterdir()
    assert Folder(path).plan.real_models == ["openai:any"]
    assert len(server.requests) == paid


def test_a_larger_run_reuses_what_a_smaller_one_paid_for(got, server):
    got(checking(server, "small", limit=2))
    assert got(checking(server, "large"), "--reuse=small")[0] == 0
    assert len(lines("small", "replies")) < len(lines("large", "replies")) == len(server.requests)
    assert "other settings" in got(checking(server, "cold"), "--reuse=small", "--set=temperature=0")[2]


@pytest.mark.parametrize("name", ["replies", "records"])
def test_a_failed_write_is_no_fault_of_the_provider(got, server, name):
    def take_the_files_place(prompt):
        Path(f"run/{name}.jsonl").mkdir(exist_ok=True)
        return inspector(prompt)

    server.respond = take_the_files_place
    code, _, err = got(checking(server), "--concurrency=1")
    assert (code, lines("run", "failures")) == (2, [])
    assert f"{name}.jsonl could not be written" in err.splitlines()[-1]
    assert len(server.requests) <= 3
    Path(f"run/{name}.jsonl").rmdir()
    server.respond = inspector
    assert got(checking(server))[0] == 0
