"""Each file in examples/ runs. The one with a real model runs in tests/models."""

import runpy
from pathlib import Path

import pytest

from got import GraphOfThought, check_result
from support.players import play
from support.scripted import proposing
from support.server import Server, in_turn, tool_call

EXAMPLES = Path(__file__).parents[2] / "examples"
RUNS = {
    "chain.py": (play, "(proved)\nno expression makes 100 from 1 2 3 (impossible)"),
    "agent.py": (in_turn(tool_call("solve_problem", problem="Make 24 from 1 5 5 5"), "There is."), "Status: proved"),
    "tutor.py": (
        in_turn(
            tool_call("verify_work", problem="Solve x^2 - 5x + 6 = 0", answer="x = 2"),
            "You missed 4, since 2 * 4 = 6.",
            "You missed 3, since 2 * 3 = 6.",
        ),
        "You missed 3, since 2 * 3 = 6.\nThe check of the tutor's reply: undecided",
    ),
    "small_inspector.py": (play, "(inspected, 12 calls)"),
    "custom_task.py": (play, "2*2*2*3*3*5 (proved)"),
}


def test_none_is_left_out():
    assert {path.name for path in EXAMPLES.glob("*.py")} == {*RUNS, "local_model.py"}


@pytest.mark.parametrize("name", RUNS)
def test_it_runs(name, monkeypatch, capsys):
    respond, expected = RUNS[name]
    with Server(respond) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    assert expected in capsys.readouterr().out


def test_the_custom_task_is_short_and_sound_with_a_model():
    path = EXAMPLES / "custom_task.py"
    task = runpy.run_path(str(path))["PrimeFactors"]()
    replies = {"49": "STEP: prime\nCLAIM: 49\nSTEP: split\nNEED: 7\nNEED: 7", "7": "STEP: prime\nCLAIM: 7"}
    result = GraphOfThought(task=task, llm=proposing(replies), rules=False).invoke("Prime factors of 49")
    assert (result.status, result.answer, check_result(result.to_dict(), task)) == ("proved", "7*7", None)
    assert len(path.read_text().splitlines()) < 80
