import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from got import GraphOfThought, Malformed, Proposal, Step, check_result
from got.methods import METHODS
from got.simulation.model import SimulatedModel
from got.steps import Premise
from got_tasks.knights import Knights, prompts
from got_tasks.knights.problems import generate
from support.scripted import Scripted, goal_in

TASK = Knights()
SOLVER = GraphOfThought(task="knights")
PUZZLE = (
    'P says "Q is a knave"; Q says "P is a knight if and only if R is a knight"; '
    'R says "P is a knave and Q is a knight"'
)
PROBLEM = TASK.read(PUZZLE)
ANSWER = "P: knight, Q: knave, R: knave"


@pytest.mark.parametrize("size", [2, 3, 6, 10])
def test_generated_puzzles_are_proved_and_check_again(size):
    rng = Random(size)
    for _ in range(4):
        example = generate(rng, size)
        result = SOLVER.invoke(example.problem)
        assert (result.status, result.answer) == ("proved", example.answer)
        assert check_result(result.to_dict()) is None


def test_every_outcome_agrees_with_brute_force():
    forms = {
        "{} is a knave": lambda x, y: not x,
        "{} and {} are both knights or both knaves": lambda x, y: x == y,
        "if {} is a knight then {} is a knave": lambda x, y: not (x and y),
    }
    rng, seen = Random(0), set()
    for _ in range(60):
        said = [(who, rng.choice(list(forms)), rng.sample("ABCD", 2)) for who in "ABCD"]
        ways = [dict(zip("ABCD", roles, strict=True)) for roles in product([True, False], repeat=4)]
        fitting = [r for r in ways if all(r[who] == forms[form](r[x], r[y]) for who, form, (x, y) in said)]
        result = SOLVER.invoke("\n".join(f"{who}: {form.format(*names)}." for who, form, names in said))
        assert result.status == {0: "impossible", 1: "proved"}.get(len(fitting), "unsolved")
        if result.status == "proved":
            assert result.answer == ", ".join(f"{n}: {'knight' if k else 'knave'}" for n, k in fitting[0].items())
        if result.status == "unsolved":
            assert result.answer is None and "several solutions" in result.reason
        seen.add(result.status)
    assert len(seen) == 3


def test_counting_among_ten_has_a_short_derivation():
    result = SOLVER.invoke(" ".join(f'P{k} says "Exactly {k} of us are knaves."' for k in range(1, 11)))
    assert result.answer.count("knight") == 1 and "P9: knight" in result.answer
    assert len(result.steps) <= 21


def verdict(move, claim, case="", premises=()):
    return TASK.check(PROBLEM, Step(PROBLEM.goal + case, move, premises, claim))


@pytest.mark.parametrize(
    ("move", "claim", "case"),
    [
        ("P is a knight from P; Q is a knave from P; R is a knave from Q; solution", ANSWER, ""),
        ("contradiction in P", "impossible", " if P is a knight"),
        ("Q is a knave from P; R is a knave from Q; solution", "P: knight, Q: knave, R: knight", " if P is a knight"),
        ("Q is a knave from P; R is a knave from Q; solution", "impossible", " if P is a knight"),
        ("Q is a knight from P; R is a knave from Q; solution", "P: knave, Q: knight, R: knave", " if P is a knave"),
        ("P is a knave from Q", "impossible", " if P is a knight"),
        ("cases P", "impossible", ""),
        ("examples", f"{ANSWER} or P: knave, Q: knight, R: knave", ""),
        ("examples", f"{ANSWER} or {ANSWER}", ""),
        ("examples", ANSWER, ""),
    ],
)
def test_false_steps_are_rejected(move, claim, case):
    assert verdict(move, claim, case).outcome == "reject"


def test_cases_need_both_of_their_own_premises():
    knight = Premise(f"{PROBLEM.goal} if P is a knight", ANSWER)
    knave = Premise(f"{PROBLEM.goal} if P is a knave", "impossible")
    assert verdict("cases P", ANSWER, premises=(knight, knave)).outcome == "accept"
    for premises in [(knight,), (knave, knave), (knight, knave._replace(goal=f"{PROBLEM.goal} if Q is a knight"))]:
        assert verdict("cases P", ANSWER, premises=premises).outcome == "reject"


@pytest.mark.parametrize("move", ["suppose P is a knight", "Z is a knave from P; solution", "solution", "cases Z", ""])
def test_malformed_moves_are_refused_in_every_mode(move):
    with pytest.raises(Malformed):
        TASK.admit(PROBLEM, PROBLEM.goal, Proposal(move))


def test_a_move_may_be_spelled_loosely():
    move = "So Q: knave (by P's statement); R is knave from Q and R."
    admitted = TASK.admit(PROBLEM, f"{PROBLEM.goal} if P is a knight", Proposal(move))
    assert admitted.move == "Q is a knave from P; R is a knave from Q, R; solution"


@pytest.mark.parametrize(("calculator", "status"), [(True, "proved"), (False, "inspected")])
def test_the_worked_replies_of_the_guide_solve_its_puzzle(calculator, status):
    def respond(prompt, role):
        wanted = f"For `{goal_in(prompt).rpartition('; ')[2]}`: "
        return prompt.partition(wanted)[2].partition("\n")[0] if role == "propose" else "VERDICT: yes"

    assert PUZZLE in prompts.GUIDE
    result = GraphOfThought(llm=Scripted(respond=respond), rules=False, calculator=calculator).invoke(PUZZLE)
    assert (result.status, result.answer) == (status, ANSWER)


def test_the_example_in_the_notation_is_read_as_it_stands():
    example = prompts.NOTATION.splitlines()[-1]
    assert TASK.read(example).reading == example


def test_the_oracle_samples_what_it_is_asked_for():
    rng = Random(2)
    for true in [True, False] * 10:
        problem, step = TASK.sample_step(rng, true=true)
        assert TASK.is_true(problem, step) == true == (TASK.check(problem, step).outcome == "accept")


@pytest.mark.parametrize("method", ["got", "tot-bfs", "tot-dfs", "cot"])
def test_a_simulated_model_that_never_errs_solves_it(method):
    settings = {"rules": False} if method == "got" else {}
    assert METHODS[method](llm=SimulatedModel(accuracy=1), task="knights", **settings).invoke(PUZZLE).answer == ANSWER


def test_a_forward_path_is_no_proof_where_other_roles_fit_too():
    problem = TASK.read('A says "B is a knight." B says "A is a knight."')
    game = TASK.stepwise(problem)
    first = game.apply(game.start, "A is a knight, because B says so")
    path = [first, game.apply(first.state, "If B is a knave then A lies, so B is a knight.")]
    assert game.answer(path) == "A: knight, B: knight"
    assert TASK.check(problem, game.derivation(path)[-1]).outcome == "reject"
    assert game.check(first.state, game.apply(first.state, "B: liar")).outcome == "reject"


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("**P**: truth-teller\nQ: liar\nR: liar", True),
        ("P is a knight; Q and R are knaves.", True),
        ("P: knight, Q: knave", False),
        ("P: knight/knave, Q: knave, R: knave", False),
        (f"{ANSWER} or P: knave", False),
        ("impossible", False),
    ],
)
def test_grading(answer, right):
    assert TASK.is_right(PROBLEM, answer, ANSWER) is right


def test_an_altered_answer_does_not_check():
    result = SOLVER.invoke(PUZZLE)
    assert check_result(replace(result, answer="P: knave, Q: knight, R: knave").to_dict())


def test_truthquest(shared):
    for row in map(json.loads, (shared / "problems/knights.jsonl").read_text().splitlines()[::10]):
        assert SOLVER.invoke(row["problem"]).answer == ", ".join(f"{n}: {role}" for n, role in row["roles"].items())
