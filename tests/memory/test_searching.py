import json

import pytest

from got import GraphOfThought, check_result
from got.memory import Memory
from got.memory.store import Edge, Lesson
from got.methods import StateMachineOfThoughts, TreeOfThoughts
from got.simulation.model import SimulatedModel
from support.scripted import Scripted, goal_in, proposing

HAND, ROOT = "Make 24 from 2 3 4", "24 from 2 3 4"
STEPS = {ROOT: "2 + 3 = 5\n2 * 3 = 6\n4 - 3 = 1", "24 from 4 5": "4 * 5 = 20", "24 from 4 6": "4 * 6 = 24"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "memory.db"


def teach(path, direction, states, edges=()):
    with Memory(path) as memory:
        memory.learn(f"game24/{direction}", Lesson(states, {Edge(*edge): True for edge in edges}))


def state_in(prompt):
    return prompt.rpartition("STATE: ")[2]


def generating(steps=STEPS):
    def respond(prompt, role):
        if role == "steps":
            return steps.get(state_in(prompt), "")
        return "impossible" if state_in(prompt) == "24 from 1 2" else "sure"

    return Scripted(respond=respond)


def smot(path, model, **settings):
    return StateMachineOfThoughts(llm=model, memory=path, task="game24", **settings)


def backward(path, model=None, **settings):
    return GraphOfThought(llm=model, memory=path, task="game24", rules=False, **settings)


def test_tree_of_thoughts_teaches_and_does_not_consult(path):
    method = TreeOfThoughts(llm=generating(), memory=path, task="game24")
    assert method.invoke(HAND).usage.calls == method.invoke(HAND).usage.calls
    with Memory(path) as memory:
        assert memory.lessons()["game24/forward"].states == {ROOT: True, "24 from 4 6": True, "24 from 4 5": False}


@pytest.mark.parametrize("search", ["bfs", "dfs"])
def test_smot_needs_no_call_for_what_it_has_solved_and_one_for_a_neighbour(path, search):
    method = smot(path, generating({**STEPS, "24 from 1 4 5": "5 - 1 = 4\n5 + 1 = 6"}), search=search)
    results = [method.invoke(text) for text in (HAND, HAND, "Make 24 from 1 4 5")]
    assert [result.status for result in results] == ["proved"] * 3
    assert [result.usage.calls for result in results[1:]] == [0, 1]
    assert check_result(results[1].to_dict()) is None


def test_the_four_levels_of_solvability(path):
    def levels(result):
        return [thought.solvability for thought in result.thoughts if thought.depth == 1]

    teach(path, "forward", {"24 from 4 5": False})
    model = generating()
    assert levels(smot(path, model, breadth=1).invoke(HAND)) == ["absolutely unsolvable", "possible", "impossible"]
    assert "24 from 4 5" not in [state_in(prompt) for prompt, _ in model.calls]
    assert levels(smot(path, model).invoke(HAND)) == ["absolutely solvable"]


@pytest.mark.parametrize("search", ["bfs", "dfs"])
@pytest.mark.parametrize(
    ("states", "edges"),
    [
        ({"24 from 4 24": True}, [(ROOT, "2 * 3 = 24", "24 from 4 24"), (ROOT, "gibberish", "24 from 24")]),
        ({"24 from 4 5": True}, [(ROOT, "2 + 3 = 5", "24 from 4 5"), ("24 from 4 5", "4 * 5 = 24", "24 from 24")]),
        ({"24 from 4 5": True}, []),
        (dict.fromkeys(["24 from 4 5", "24 from 4 6", "24 from 1 2"], False), []),
    ],
)
def test_a_bad_memory_does_not_mislead_smot(path, search, states, edges):
    teach(path, "forward", states, edges)
    result = smot(path, generating(), search=search).invoke(HAND)
    assert (result.status, result.answer) == ("proved", "4*(2*3)")


def test_the_backward_solver_replays_what_the_rules_taught_and_checks_it_again(path):
    taught = GraphOfThought(memory=path, task="game24").invoke("Make 24 from 3 3 8 8")
    replayed = backward(path).invoke("Make 24 from 3 3 8 8")
    assert (replayed.status, replayed.answer) == ("proved", taught.answer)
    assert {(step.proposed_by, step.checked_by) for step in replayed.steps} == {("memory", ("calculator",))}


def test_a_bad_memory_proves_nothing_backward(path):
    target = json.dumps([[], "1*1*1", "trust me"])
    moves = [("exhaust", target), ("1 * [24 from 1 1]", target), ("1 + 1", "[not json"), ("1 + 1", "[1, 2, 3]")]
    goals = ("24 from 1 1 1", ROOT)
    teach(
        path, "backward", {}, [(goal, *move) for goal in goals for move in moves] + [("24 from 1 1", "1 * 1", target)]
    )
    assert backward(path).invoke(HAND).status == "unsolved"
    assert GraphOfThought(memory=path, task="game24").invoke(HAND).status == "proved"
    assert backward(path).invoke("Make 24 from 1 1 1").answer is None


@pytest.mark.parametrize(
    ("failure", "asked"), [("22 from 3 4", ["12 from 3 4"]), ("12 from 3 4", ["22 from 3 4", "12 from 3 4"])]
)
def test_a_remembered_failure_is_asked_about_last(path, failure, asked):
    teach(path, "backward", {failure: False})
    model = proposing({ROOT: "STEP: 2 + [22 from 3 4]\nSTEP: 2 * [12 from 3 4]", "12 from 3 4": "STEP: 3 * 4"})
    assert backward(path, model).invoke(HAND).status == "proved"
    assert [goal_in(prompt) for prompt, _ in model.calls] == [ROOT, *asked]


def test_the_backward_solver_learns_failures_bottom_up(path):
    model = proposing({ROOT: "STEP: 2 + [22 from 3 4]", "22 from 3 4": "STEP: 3 * 4"})
    backward(path, model).invoke(HAND)
    with Memory(path) as memory:
        assert memory.lessons()["game24/backward"].states == {ROOT: False, "22 from 3 4": False}


@pytest.mark.parametrize("method", [smot, backward])
def test_a_frozen_memory_is_not_written(path, method):
    teach(path, "forward", {})
    before = path.read_bytes()
    assert method(path, SimulatedModel(accuracy=1), learn=False).invoke(HAND).status == "proved"
    assert path.read_bytes() == before


def test_a_batch_shares_one_memory_between_threads(path):
    hands = [f"Make {number + 5} from 2 3 {number}" for number in range(1, 9)]
    GraphOfThought(memory=path, task="game24").batch(hands)
    assert [result.status for result in backward(path).batch(hands)] == ["proved"] * 8


def test_a_memory_that_is_spoiled_later_costs_a_warning_and_not_the_result(path, caplog):
    solver = GraphOfThought(memory=path, task="game24")
    path.write_text("overwritten by something else")
    assert solver.invoke(HAND).status == "proved"
    assert "going on without it" in caplog.text
    assert path.read_text() == "overwritten by something else"
