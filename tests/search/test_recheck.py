import json
from dataclasses import replace

import pytest

from got import GraphOfThought, Result, check_result
from got.cli import main


@pytest.fixture(scope="module")
def result():
    return GraphOfThought().invoke("6 10 12 13")


def test_a_saved_result_opens_whole_and_holds(result):
    saved = json.loads(json.dumps(result.to_dict()))
    assert Result.from_dict(saved) == result
    assert check_result(saved) is None


@pytest.mark.parametrize("field", ["technique", "text", "goal", "move", "claim", "proposed_by"])
def test_any_edit_to_a_step_shows(result, field):
    saved = result.to_dict()
    saved["steps"][1][field] += " "
    assert "altered" in check_result(saved)


@pytest.mark.parametrize(
    "change",
    [
        *[{"problem": "6 10 12 12"}, {"problem": "hello"}, {"reading": "make 25 from 6 10 12 13"}, {"task": "none"}],
        *[{"answer": "6*4"}, {"answer": None}, {"status": "impossible"}, {"status": "unsolved"}, {"steps": ()}],
    ],
)
def test_a_forged_result_fails_even_with_fresh_digests(result, change):
    assert check_result(replace(result, **change).to_dict())


@pytest.mark.parametrize(
    "change",
    [
        *[{"move": "12 - [3 from 10 13]"}, {"claim": "12/(13 + 10)"}, {"goal": "5 from 10 12 13"}],
        *[{"premises": ()}, {"premises": (2,)}, {"premises": (0,)}, {"number": 7}, {"move": "exhaust"}],
    ],
)
def test_a_forged_step_fails_even_with_fresh_digests(result, change):
    first, second, third = result.steps
    assert check_result(replace(result, steps=(first, replace(second, **change), third)).to_dict())


def test_steps_that_stop_short_of_the_goal_fail(result):
    assert "do not reach" in check_result(replace(result, steps=result.steps[:2], answer="12/(13 - 10)").to_dict())


@pytest.mark.parametrize(
    ("change", "cause"), [({"format": 2}, "format 2"), ({"steps": [{}]}, "damaged"), ({"status": "sure"}, "status")]
)
def test_a_damaged_result_says_why(result, change, cause):
    assert cause in check_result(result.to_dict() | change)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_exits_0_only_if_all_hold(result, tmp_path, capsys, encoding):
    file = tmp_path / "saved.jsonl"
    good, bad = json.dumps(result.to_dict(), indent=1), json.dumps(result.to_dict() | {"answer": "24"})
    for text, code in [(f"{good}\n{good}\n", 0), (f"[{good}]", 0), (f"{good}\n{bad}", 1), ("", 2), ("{", 2)]:
        file.write_text(text, encoding=encoding)
        assert main(["check", str(file)]) == code
    assert "result 2 does not hold" in capsys.readouterr().out
