"""Model-written replies, served again over HTTP: the prompts teach enough, and the replies are understood."""

import json
from pathlib import Path

import pytest

from got import GraphOfThought, load_model
from support.server import Server
from support.transcripts import Replay


def replay(name):
    transcript = json.loads(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))
    with Server(Replay(transcript)) as server:
        model = load_model("openai:recorded", base_url=server.url)
        return GraphOfThought(llm=model, concurrency=1, **transcript["settings"]).invoke(transcript["problem"])


def refutations(result):
    return [
        node["reason"] for graph in result.rounds for node in graph.nodes.values() if node.get("state") == "refuted"
    ]


@pytest.mark.parametrize(
    ("name", "status", "answer"),
    [
        ("knights", "impossible", None),
        ("translation", "inspected", "4097"),
        ("general", "inspected", "60"),
        ("moves", "unchecked", "20"),
        ("formal-subgoal", "inspected", "1012"),
    ],
)
def test_the_model_solves_it(name, status, answer):
    result = replay(name)
    assert (result.status, result.answer) == (status, answer)


def test_an_inspector_rejects_a_slip_in_the_game():
    result = replay("game24")
    assert (result.status, result.answer) == ("inspected", "12*(6/(13 - 10))")
    assert refutations(result) == ["inspector 1 (recompute): worked it out as 25"]
