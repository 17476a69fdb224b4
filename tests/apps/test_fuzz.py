"""Seeded noise through the reply parsers, and through whole solves. GOT_FUZZ multiplies the number of cases."""

import json
import os
from random import Random

import pytest

from got import GraphOfThought, Step, Verifier, check_result, replies
from got_tasks.general import General
from got_tasks.marking.finding import final_answer
from got_tasks.marking.screening import screen
from support.scripted import Scripted

SCALE = int(os.environ.get("GOT_FUZZ", "1"))
LABELS = ["STEP", "NEED", "CLAIM", "FACT", "CALC", "VERDICT", "RESULT", "APPROACH", "TASK", "READING", "step", ""]
WORDS = r"yes no none game24 exhaust impossible choose: evaluate 1/0 0/00 1e9 - = < x 2^ \frac{1}{ } ( ) [ ] $ ` ** . ?"
PIECES = [
    *WORDS.split(),
    *("Make 24 from 4 6", "4 * 6", "2 * [12 from 3 4]", "2 + 3", "for all x", "<think>", "</think>", "{0}"),
    *("9" * 4400, "٣", "²", "\x00", "\ud800", "\r", "\u2028", "\t", ""),
]
PARSERS = [
    *(replies.proposals, replies.approaches, replies.calculations, replies.claim, replies.verdict),
    *(replies.objection, replies.result, replies.rational),
]


def noise(rng):
    def line():
        label = rng.choice(["{}: ", "{}: ", "**{}:** ", "1. {} 2:", "> {}", "`{}`"]).format(rng.choice(LABELS))
        return label + rng.choice([" ", ""]).join(rng.choices(PIECES, k=rng.choice([1, 1, 2, 6])))

    return "\n".join(line() for _ in range(rng.randint(0, 6)))


def test_no_reply_breaks_a_parser_and_none_is_a_yes_without_saying_so():
    rng, verdicts = Random(4), set()
    for _ in range(1500 * SCALE):
        reply = noise(rng)
        for parse in PARSERS:
            parse(reply)
        verdicts.add(verdict := replies.verdict(reply))
        assert not verdict or ("yes" in reply and "VERDICT: no" not in reply.splitlines())
    assert verdicts == {True, False, None}


@pytest.mark.parametrize("unit", [" ", "*", "1", "1,", "(", "$1", "\\frac{1}", "for all x, ", "verdict: ", "1=1 ~"])
def test_the_longest_reply_of_one_repeated_piece_is_read_in_good_time(unit):
    """A pattern that backtracks would not finish."""
    reply = "STEP: " + unit * (100_000 // len(unit)) + "x"
    [proposal], *_ = [parse(reply) for parse in PARSERS]
    assert proposal.move.endswith("x")
    assert final_answer(reply).endswith("x") or "1" in unit
    assert next(screen("", [reply[:8000]]))[0] == "undecided"


@pytest.mark.parametrize("settings", [{}, {"expansion": "two-call"}, {"calculator": False, "inspectors": 0}])
def test_whatever_a_model_says_only_true_results_are_proved(settings):
    def respond(prompt, role):
        return noise(Random(f"{seed} {len(model.calls)}"))

    for seed in range(6 * SCALE):
        model = Scripted(respond=respond)
        solver = GraphOfThought(llm=model, rules=False, concurrency=1, **settings)
        hand, prose = solver.batch(["Make 24 from 4 6", f"Tell me about {seed}."], {"max_concurrency": 1})
        assert prose.status in ("unsolved", "inspected", "unchecked")
        assert hand.status not in ("error", "impossible")
        if hand.status == "proved":
            assert hand.answer == "4*6" and check_result(hand.to_dict()) is None


def test_the_verifier_gives_any_work_a_verdict_and_passes_no_false_value():
    rng, verifier, verdicts = Random(6), Verifier(), set()
    marks = r"\boxed{ \[ \] \{ \} \cup \pm \text{ , , 3 12 % ° y so Reals Complement( Interval("
    pieces = [*PIECES, *marks.split()]

    def text():
        return rng.choice([" ", ""]).join(rng.choices(pieces, k=rng.randint(1, 7)))

    for _ in range(50 * SCALE):
        found = verifier.invoke({"answer": text(), "expected": text(), "steps": [text(), noise(rng)]})
        assert "calculator failed" not in json.dumps(found.to_dict()) and found.to_text()
        verdicts.add(found.verdict)
        a, b = rng.randint(2, 99), rng.randint(2, 99)
        assert verifier.invoke(f"{text()} ${a} + {b} = {a + b + 1}$ {text()}").verdict != "right"
    assert verdicts >= {"wrong", "undecided"}


def test_the_calculator_never_accepts_prose():
    rng, task = Random(5), General()
    problem = task.read("Tell me.")
    steps = (Step(problem.goal, noise(rng), (), "1 + 1 = 2") for _ in range(100 * SCALE))
    assert "accept" not in {task.check(problem, step).outcome for step in steps}
