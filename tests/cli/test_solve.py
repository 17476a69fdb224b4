import json
import subprocess
import sys

import pytest

from got.cli import main
from got.cli.building import build_method
from got.cli.options import Recipe, parse_settings
from got_tasks.game24 import Game24
from support.server import Server, status

KEYS = [
    "format",
    "id",
    "problem",
    "task",
    "reading",
    "status",
    "answer",
    "reason",
    "steps",
    "usage",
    "choice",
    "telling",
    "rests_on",
]


@pytest.fixture
def solve(capsys):
    def run(*args):
        try:
            code = main(["solve", *map(str, args)])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


def test_the_terminal_shows_reading_steps_answer_and_status(solve):
    code, out, err = solve("Make 12 from 3 4")
    assert (code, err) == (0, "")
    assert out.splitlines()[0] == "Read as  make 12 from 3 4"
    assert "1. Multiply  (checked by the calculator)" in out
    assert out.splitlines()[-2:] == ["Answer   3 × 4 = 12", "Status   proved (the calculator checked every step)"]


@pytest.mark.parametrize(
    ("args", "code", "expected"),
    [(["4 6"], 0, "proved"), (["1 1"], 0, "impossible"), (["4 6", "--no-rules"], 1, "unsolved"), ([" "], 2, "error")],
)
def test_json_is_one_line_and_the_exit_code_follows_the_status(solve, args, code, expected):
    found, out, err = solve(*args, "--json")
    [row] = map(json.loads, out.splitlines())
    assert (found, row["status"], list(row), err) == (code, expected, KEYS, "")


@pytest.mark.parametrize("text", ["-3,-8", "-n^2+4=0", "-h + 1 = 0", "-x=3"])
def test_a_problem_may_begin_with_a_minus_sign(solve, text):
    assert json.loads(solve(text, "--json", "--task", "game24")[1])["problem"] == text


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "either a problem or --file"),
        (["4 6", "--file", "x"], "either a problem or --file"),
        ([""], "empty"),
        (["1" * 20_001], "20,000"),
        (["--file", "nowhere.csv"], "nowhere.csv cannot be read"),
        (["4 6", "--jsn"], "--jsn"),
        (["4 6", "--task", "chess"], "no task 'chess'"),
        (["4 6", "--method", "guess"], "no method 'guess'"),
        (["4 6", "--method", "io"], "model"),
        (["4 6", "--model", "gpt"], "openai:NAME"),
        (["4 6", "--base-url", "http://127.0.0.1:1/v1"], "needs a model"),
        (["4 6", "-n", "-1"], "inspectors cannot be -1"),
        (["4 6", "--timeout", "0"], "timeout cannot be 0"),
        (["4 6", "--jobs", "0"], "at least 1"),
        (["4 6", "--set", "rounds"], "KEY=VALUE"),
        (["4 6", "--set", "round=2"], "did you mean rounds"),
        (["4 6", "--set", "lenses=judge,guess"], "lenses cannot be 'guess'"),
        (["4 6", "--set", "temperature=warm"], "temperature cannot be 'warm'"),
        (["4 6", "--html", "nowhere/page.html"], "cannot be written"),
    ],
)
def test_bad_input_gets_one_line(solve, args, cause):
    code, out, err = solve(*args)
    assert (code, out) == (2, "") and cause in err and len(err.splitlines()) == 1


def test_settings_reach_the_method():
    settings = parse_settings(["lenses=judge, refute", "rounds=2", "rules=false", "examples=a, b", "max-tokens=none"])
    method = build_method(Recipe(settings=settings))
    assert (method.lenses, method.rounds, method.rules) == (("judge", "refute"), 2, False)
    assert (method.examples, method.max_tokens) == (("a, b",), None)


def test_the_environment_names_the_model_and_settings_reach_it(solve, monkeypatch):
    monkeypatch.setenv("GOT_MODEL", "openai:large")
    with Server(lambda prompt: "STEP: 4 * 6" if "GOAL" in prompt else "VERDICT: yes") as server:
        flags = f"--no-rules --no-calculator -n 2 --inspector-model openai:small --base-url {server.url} --json"
        code, out, _ = solve("4 6", *flags.split(), "--set", "lenses=judge", "--set", "temperature=0.25")
    row = json.loads(out)
    assert (code, row["status"], row["usage"]["calls"]) == (0, "inspected", 3)
    sent = [(request.body["model"], request.body["temperature"]) for request in server.requests]
    assert sent == [("large", 0.25), ("small", 0.25), ("small", 0.25)]


def test_an_unreachable_model_is_an_error_row_and_the_rest_go_on(solve, tmp_path):
    (file := tmp_path / "hands.jsonl").write_text('"4 6"\n"3 8"\n"2 12"\n')
    with Server(lambda prompt: status(401) if "24 from 3 8" in prompt else "STEP: 4 * 6\nSTEP: 2 * 12") as server:
        code, out, _ = solve("--file", file, "--json", "--no-rules", "--model", "openai:x", "--base-url", server.url)
    assert (code, [json.loads(line)["status"] for line in out.splitlines()]) == (3, ["proved", "error", "proved"])


def test_a_model_that_cannot_be_loaded_is_an_error_row(solve, monkeypatch):
    monkeypatch.setenv("GOT_API_KEY", "not\u00a0a key")
    code, out, _ = solve("4 6", "--json", "--model", "openai:x", "--base-url", "http://127.0.0.1:1/v1")
    assert (code, json.loads(out)["status"]) == (3, "error")


def test_a_crash_costs_one_row(solve, tmp_path, monkeypatch):
    monkeypatch.delenv("GOT_DEBUG", raising=False)
    monkeypatch.setattr(Game24, "describe", lambda self, problem, step: str(1 / ("3 8" not in step.goal)))
    (file := tmp_path / "hands.jsonl").write_text('"3 8"\n"4 6"\n')
    code, out, _ = solve("--file", file)
    assert code == 2 and "ZeroDivisionError" in out and out.endswith("2 problems: 1 proved, 1 error\n")


def test_a_file_gets_one_page_and_is_never_overwritten_by_it(solve, tmp_path):
    (file := tmp_path / "hands.csv").write_text("id,problem\nfirst,4 6\n<i>,1 1\n")
    assert solve("--file", file, "--html", file)[0] == 2
    assert solve("--file", file, "--html", tmp_path / "page.html")[0] == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert page.count("<article") == 2 and "1 proved, 1 impossible" in page and "&lt;i&gt;" in page


def test_an_empty_file_is_an_error(solve, tmp_path):
    (file := tmp_path / "hands.csv").write_text("id,problem\n")
    assert solve("--file", file) == (2, "", f"got: {file} holds no problems\n")


def test_help_imports_nothing_heavy():
    script = "import atexit, sys, got.cli; atexit.register(lambda: print(*sys.modules)); got.cli.main(['solve', '-h'])"
    words = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "--no-rules" in words
    assert not {"langchain_core", "pydantic", "networkx", "sympy", "rich", "lark"} & set(words)
