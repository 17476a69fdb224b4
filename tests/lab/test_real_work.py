"""Ablations on written solutions and on contest problems, against a loopback server."""

import json
from pathlib import Path

import pytest

from got.lab.labelled import steps_in
from support.runs import lines
from support.server import Server

SHOP = "A pen costs 7 coins. What do 6 pens and a bag of 3 coins cost?"
SOLUTIONS = [
    {"id": "sum", "problem": SHOP, "steps": ["We add up.", "The pens cost $6 \\times 7 = 48$.", "So 51."], "label": 1},
    {"id": "idea", "problem": SHOP, "steps": ["The bag is surely free.", "So 42."], "label": 0},
    {"id": "sound", "problem": SHOP, "steps": ["Pens come first.", "Then the bag, so 45."], "label": -1},
]
RUG = "A rug is 3 feet longer than it is wide, and covers 40 square feet. What widths are possible?"


def write(rows):
    Path("rows.jsonl").write_text("\n".join(json.dumps(row) for row in rows))


def ablate(server, options):
    return f"ablate --file rows.jsonl {options} --model openai:any --base-url {server.url} --out run"


def wary_refuter(prompt):
    is_caught = "Look for an error" in prompt and "surely" in prompt
    return f"VERDICT: {'no' if is_caught else 'yes'}"


def test_written_steps_are_heard_by_each_lens_with_and_without_the_calculator(got, summary):
    write(SOLUTIONS)
    with Server(wary_refuter) as server:
        found = summary(ablate(server, "--checker-only -n 0,1,3"))
    rows = {(row["label"], row["n"]): row for row in found["rows"]}
    assert {(row["false_steps"], row["true_steps"], row["false_reject"]) for row in rows.values()} == {(2, 3, 0)}
    accepts = {label: [rows[label, n]["false_accept"] for n in (0, 1, 3)] for label, _ in rows}
    assert (accepts["judge"], accepts["judge, with calculator"]) == ([1, 1, 1], [0.5, 0.5, 0.5])
    assert (accepts["refute"], accepts["refute, with calculator"]) == ([1, 0.5, 0.5], [0.5, 0, 0])
    assert (accepts["mixed"], accepts["mixed, with calculator"]) == ([1, 1, 0.5], [0.5, 0.5, 0])
    assert (rows["refute", 3]["independent"], rows["judge, with calculator", 3]["independent"]) == (1 / 8, 0.5)
    assert all(row["calculator"] == ("calculator" in row["label"]) for row in rows.values())
    assert not any("So 51" in request.prompt or "So 42" in request.prompt for request in server.requests)
    assert len(server.requests) == 5 * 9  # The calculator's series add no call.
    assert summary("report run --replay") == found


def test_a_limit_draws_as_many_of_each_kind_and_a_larger_one_extends_it(got):
    write([SOLUTIONS[0] | {"id": number} for number in range(20)])
    few, more, other = (steps_in("rows.jsonl", None, limit, seed) for limit, seed in ((3, 0), (5, 0), (3, 1)))
    assert [case.true for case in few] == [True, False] * 3
    assert few == more[:6] != other


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"label": 3}, "from 0 to 2"),
        ({"label": True}, "`label`"),
        ({"label": None}, "`label`"),
        ({"steps": "So."}, "`steps`"),
    ],
)
def test_a_badly_labelled_solution_is_refused_before_any_call(got, change, words):
    write([SOLUTIONS[1], SOLUTIONS[0] | change])
    with Server() as server:
        code, _, err = got(ablate(server, "--checker-only"))
    assert (code, server.requests) == (2, [])
    assert "line 2" in err and words in err


@pytest.mark.parametrize(
    "command", ["ablate --checker-only", "ablate", "bench --method cot", "bench --model random --no-rules"]
)
def test_a_simulated_model_on_prose_is_refused(got, command):
    write([row | {"answer": "45"} for row in SOLUTIONS])
    code, out, err = got(f"{command} --file rows.jsonl")
    assert (code, out) == (2, "")
    assert "cannot read prose" in err


def test_final_claims_are_labelled_by_the_key_and_the_calculators_arm_can_run(summary):
    write([{"problem": SHOP, "answer": "45"}, {"problem": SHOP.replace("bag of 3", "bag of 4"), "answer": "46"}])

    def respond(prompt):
        if "GOAL:" in prompt:
            return "STEP: Add it all up.\nCLAIM: 45"
        return "TASK: none" if "READING:" in prompt else "VERDICT: yes"

    with Server(respond) as server:
        found = summary(ablate(server, "-n 0,2 --set lenses=judge"))
    assert [row["label"] for row in found["rows"]] == ["n = 0", "n = 2", "with calculator, n = 2"]
    for row in found["rows"]:
        assert (row["right"], row["wrong"], row["true_steps"], row["false_steps"], row["false_accept"]) == (1,) * 5
    [advice] = found["advice"]
    assert advice["recommended_n"] is None
    assert "1 wrong" in advice["text"]


def test_readings_are_labelled_by_the_key_and_reported_apart(got, summary):
    write([{"problem": RUG, "answer": "{5}"}])

    def respond(prompt):
        if "VERDICT:" in prompt:
            return f"VERDICT: {'no' if '= 70' in prompt else 'yes'}"
        area = 40 if "= 70" in prompt else 70
        return f"TASK: polynomial\nREADING: find {{x in reals : x*(x + 3) = {area} and x > 0}}"

    with Server(respond) as server:
        found = summary(ablate(server, "-n 0,1 --set lenses=judge --set rounds=1"))
    fields = ("false_readings", "reading_false_accept", "true_readings", "reading_false_reject", "false_steps")
    assert [[row[field] for field in fields] for row in found["rows"][:2]] == [[1, 1, 0, None, 0], [1, 0, 1, 0, 0]]
    code, out, _ = got("report run --replay")
    assert code == 0
    assert "The Checker's errors on readings" in out


@pytest.mark.parametrize(
    "key", [{}, {"answer": "First count the pens.\nThen add the bag, and you have what it all costs."}]
)
def test_keys_that_cannot_be_graded_are_found_before_spending(got, key):
    write([{"problem": SHOP} | key])
    with Server(lambda prompt: "ANSWER: 45") as server:
        model = f"--method io --model openai:any --base-url {server.url} --out run"
        code, _, err = got(f"bench --file rows.jsonl {model}")
        assert (code, server.requests, Path("run").exists()) == (2, [], False)
        assert "1 of the 1 problems cannot be graded" in err
        write([{"problem": SHOP} | key, {"problem": SHOP, "answer": 45}, {"problem": "1 2 3 4"}])
        code, _, err = got(f"bench --file rows.jsonl {model}")
    assert code == 0
    assert "Warning: 1 of the 3 problems cannot be graded" in err


def test_accuracy_by_subject_and_level_and_who_served_it(got, summary):
    kinds = [("Algebra", 10, 45), ("Algebra", 9, 44), ("Counting", 9, 45)]
    write([{"problem": SHOP, "type": kind, "level": f"Level {level}", "answer": key} for kind, level, key in kinds])
    prints = iter("aab")

    def respond(prompt):
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "ANSWER: 45"}}
        body = {"model": "any-2031", "system_fingerprint": next(prints), "choices": [choice]}
        return lambda handler: handler.send(200, json.dumps(body))

    with Server(respond) as server:
        model = f"--model openai:any --base-url {server.url} --concurrency 1"
        found = summary(f"bench --file rows.jsonl --method io {model} --out run")
    assert [(part["by"], part["name"], part["accuracy"]) for part in found["parts"]] == [
        ("subject", "Algebra", 0.5),
        ("subject", "Counting", 1),
        ("level", "9", 0.5),
        ("level", "10", 1),
    ]
    assert {(reply["served_model"], reply["fingerprint"]) for reply in lines("run", "replies")} == {
        ("any-2031", "a"),
        ("any-2031", "b"),
    }
    out = got("report run")[1]
    assert "Accuracy by level" in out
    assert "openai:any changed during the run" in out
