import json
from collections import Counter
from math import sqrt

import pytest

from support.runs import lines
from support.server import Server


def is_near(measured, expected, trials):
    return abs(measured - expected) <= 3.3 * sqrt(expected * (1 - expected) / trials)


@pytest.mark.parametrize("correlation", [0, 0.5])
def test_the_checkers_rates_are_the_closed_forms(summary, correlation):
    rates = f"--false-accept 0.4 --false-reject 0.1 --correlation {correlation}"
    found = summary(f"ablate --checker-only -n 0,1,2,4 --limit 250 --set lenses=recompute,judge {rates}")

    def passes(p, n):
        return correlation * p + (1 - correlation) * p**n if n else 1

    for row in found["rows"]:
        n = row["n"]
        assert is_near(row["false_accept"], passes(0.4, n), 250)
        assert is_near(row["false_reject"], 1 - passes(0.9, n), 250)
        assert row["independent"] == pytest.approx(found["rows"][1]["false_accept"] ** n)
        assert row["calls"] == pytest.approx(sum(passes(0.4, k) + passes(0.9, k) for k in range(n)) / 2, abs=0.15)
    assert found["advice"][0]["correlation"]["value"] == pytest.approx(correlation, abs=0.17)


def test_inspectors_turn_wrong_answers_into_right_ones(summary):
    found = summary(
        "ablate -n 0,2 --limit 16 --slips 0.5 --false-accept 0.3 --false-reject 0 --correlation 0 --prices 1,2"
    )
    none, two, calculator = found["rows"]
    assert found["simulated"] is True
    assert [(row["n"], row["calculator"]) for row in found["rows"]] == [(0, False), (2, False), (0, True)]
    assert none["wrong"] > two["wrong"] >= calculator["wrong"] == 0
    assert (none["false_accept"], calculator["false_accept"], two["false_reject"]) == (1, 0, 0)
    assert is_near(two["false_accept"], 0.3**2, two["false_steps"])
    assert two["ci"][0] < two["accuracy"] == two["right"] / 16 < two["ci"][1]
    assert two["difference"]["value"] == pytest.approx(two["accuracy"] - none["accuracy"])
    assert two["cost"] == pytest.approx((two["input_tokens"] + 2 * two["output_tokens"]) / 1e6)


def test_arms_share_samples_and_change_nothing_for_each_other(summary):
    together = summary("ablate -n 3,5 --limit 3 --out both")["rows"]
    alone = summary("ablate -n 5 --limit 3 --out one")["rows"]
    for field in ("accuracy", "calls", "input_tokens", "false_accept", "false_reject"):
        assert together[1][field] == alone[0][field]
    replies = lines("both", "replies")
    assert max(Counter((reply["case"], reply["key"]) for reply in replies).values()) == 1
    assert len(replies) < sum(3 * row["calls"] for row in together) - 50


@pytest.mark.parametrize(
    ("rates", "n", "words"),
    [
        ("--false-accept 0.2 --correlation 0", 3, "Use n = 3"),
        ("--false-accept 0.4 --correlation 1", None, "No n up to 3 reaches the target"),
        ("--false-accept 0 --false-reject 1", None, "No n can be recommended"),
    ],
)
def test_recommendation(summary, rates, n, words):
    [advice] = summary(f"ablate --checker-only -n 0,1,3 --limit 50 --set lenses=judge {rates}")["advice"]
    assert (advice["recommended_n"], advice["confirmed"]) == (n, False)  # 50 steps cannot confirm 5%.
    assert words in advice["text"]


def test_each_lens_is_measured_and_an_unclear_reply_does_not_pass(summary):
    with Server(lambda prompt: "VERDICT: yes" if prompt.startswith("Is this") else "Hm.") as server:
        found = summary(f"ablate --checker-only -n 2 --limit 2 --model openai:any --base-url {server.url}")
    rates = {row["label"]: (row["false_accept"], row["false_reject"], row["unclear"]) for row in found["rows"]}
    assert rates == {"judge": (1, 0, 0), "refute": (0, 1, 4), "recompute": (0, 1, 4), "mixed": (0, 1, 4)}
    assert found["simulated"] is False
    assert found["paid_calls"] == len(server.requests) == 4 * 2 + 2 * (4 + 2)  # The mixed series adds none.


def test_recorded_votes(summary, tmp_path):
    steps = [(False, 3), (False, 1), (False, 0), (False, 0), (True, 2)]
    file = tmp_path / "votes.jsonl"
    file.write_text("\n".join(json.dumps({"correct": true, "accepts": k, "votes": 3}) for true, k in steps))
    rows = summary("ablate -n 1,2,3,5 --votes", file)["rows"]
    assert [row["false_accept"] for row in rows] == pytest.approx([1 / 3, 1 / 4, 1 / 4])
    assert [row["false_reject"] for row in rows] == pytest.approx([1 / 3, 2 / 3, 1])


def test_gpt4_votes(summary, shared):
    rows = summary("ablate -n 1,3 --votes", shared / "gpt4-game24" / "votes.jsonl")["rows"]
    assert [round(row["false_accept"], 3) for row in rows] == [0.158, 0.125]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("ablate -n 1,x", "'x' is not a number of inspectors"),
        ("ablate --limit 0", "above 0"),
        ("ablate --correlation 2", "from 0 to 1"),
        ("ablate --task chess", "no task 'chess'"),
        ("ablate --set round=2", "did you mean rounds"),
        ("ablate --set lenses=squint", "lenses cannot be"),
        ("ablate --set inspectors=2", "use -n"),
        ("ablate --max-cost 1", "needs --prices"),
        ("ablate --model gpt-4 --limit 1", "openai:NAME"),
        ("ablate --model simulated:luck=1 --limit 1", "no rate 'luck'"),
        ("ablate --votes bad.jsonl", "line 1 of bad.jsonl"),
        ("bench --method guess", "no method 'guess'"),
        ("bench --method io,io --task game24 --limit 1", "named twice"),
        ("bench --recipe table9", "no recipe"),
        ("bench --task game24 --ranks 1-5", "needs --file"),
        ("bench --file bad.jsonl", "line 1"),
        ("report .", "not a run"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(got, tmp_path, command, words):
    (tmp_path / "bad.jsonl").write_text('{"correct": true, "accepts": 4, "votes": 3}')
    code, out, err = got(command)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert [entry.name for entry in tmp_path.iterdir()] == ["bad.jsonl"]


def test_the_mixed_series_is_set_beside_the_product_of_its_lenses(summary):
    rows = summary("ablate --checker-only -n 1,2 --limit 10 --false-accept 0.5 --correlation 0")["rows"]
    found = {(row["label"], row["n"]): row for row in rows}
    first, second = (found[lens, 1]["false_accept"] for lens in ("recompute", "judge"))
    assert first != second
    assert found["mixed", 2]["independent"] == pytest.approx(first * second)
