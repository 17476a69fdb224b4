"""What users stored with a release must open whole in every later one. These files are never written again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from got import GraphOfThought, Result, check_result
from got.cli import main

FORMAT_1 = Path(__file__).with_name("format-1")


def test_results_open_whole_and_still_hold():
    saved = [json.loads(line) for line in (FORMAT_1 / "results.jsonl").read_text("utf-8").splitlines()]
    assert [check_result(result) for result in saved] == [None] * 8
    for result in saved:
        assert json.loads(json.dumps(Result.from_dict(result).to_dict())).items() >= result.items()


def test_a_run_folder_gives_its_report(tmp_path, capsys):
    assert main(["report", str(shutil.copytree(FORMAT_1 / "run", tmp_path / "run")), "--json"]) == 0
    rows = [(row["label"], row["right"], row["calls"]) for row in json.loads(capsys.readouterr().out)["rows"]]
    assert rows == [("n = 0", 1, 5), ("n = 1", 1, 8), ("with calculator", 0, 8)]


def test_a_run_on_recurrences_replays_although_its_answers_are_now_spelled_otherwise(tmp_path):
    assert main(["report", str(shutil.copytree(FORMAT_1 / "recurrence-run", tmp_path / "run")), "--replay"]) == 0


def test_a_memory_gives_its_steps(tmp_path):
    with closing(sqlite3.connect(tmp_path / "memory.db")) as database:
        database.executescript((FORMAT_1 / "memory.sql").read_text("utf-8"))
    result = GraphOfThought(rules=False, memory=tmp_path / "memory.db").invoke("Make 24 from 4 7 8 8")
    assert (result.answer, {step.proposed_by for step in result.steps}) == ("4*(7 - (8/8))", {"memory"})
