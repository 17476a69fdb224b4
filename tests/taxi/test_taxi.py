import sys
from random import Random

import pytest

from got import GraphOfThought, Unread, check_result
from got.memory import Memory, learn_exhaustively
from got.methods import ChainOfThought, StateMachineOfThoughts, TreeOfThoughts, classify
from got.simulation.model import SimulatedModel
from got_tasks.taxi import SCENARIOS, Taxi, world
from support.scripted import Scripted, proposing

gymnasium = pytest.importorskip("gymnasium")

TASK = Taxi()
NEAR = "taxi at row 0 column 0, passenger at R, destination Y"
PLAN = "pickup, south, south, south, south, dropoff"


def delivers(situation, plan):
    """On an environment of its own, by the environment's own word."""
    row, column, passenger, destination = world.parse_situation(situation)
    env = gymnasium.make("Taxi-v4")
    env.reset(seed=0)
    env.unwrapped.s = env.unwrapped.encode(row, column, "RGYB".index(passenger), "RGYB".index(destination))
    actions = ["south", "north", "east", "west", "pickup", "dropoff"]
    return [env.step(actions.index(action))[2] for action in plan.split(", ")][-1]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_scenario_is_solved_with_a_plan_that_gymnasium_accepts(scenario):
    for method in (GraphOfThought(task="taxi"), TreeOfThoughts(llm=SimulatedModel(accuracy=1), task="taxi")):
        result = method.invoke(scenario)
        assert result.status == "proved"
        assert delivers(result.reading, result.answer)
        assert check_result(result.to_dict()) is None


@pytest.mark.parametrize(
    ("plan", "right"),
    [
        (PLAN, True),
        ("Pick up passenger -> move south -> south south south; drop-off.", True),
        ("west, " * 24 + PLAN, True),
        ("west, " * 25 + PLAN, False),
        (f"{PLAN}, pickup", False),
        ("pickup, south, south, south, south", False),
        ("south, south, south, south, dropoff", False),
        ("pickup, east, south, south, south, south, west, dropoff", False),
        (f"do not {PLAN}", False),
        ("", False),
    ],
)
def test_a_plan_is_checked_by_playing_it(plan, right):
    assert TASK.is_right(TASK.read(NEAR), plan, PLAN) is right
    solver = GraphOfThought(llm=proposing({NEAR: f"STEP: play\nCLAIM: {plan}"}), task="taxi", rules=False, rounds=1)
    assert solver.invoke(NEAR).status == ("proved" if right else "unsolved")


def test_a_chain_that_wanders_is_stopped_after_thirty_steps():
    result = ChainOfThought(llm=Scripted(respond=lambda *_: "STEP: north"), stepwise=True, task="taxi").invoke(NEAR)
    assert (result.status, result.usage.calls) == ("unsolved", 30)


def test_only_a_step_that_shortens_the_trip_is_viable():
    game = TASK.stepwise(TASK.read(NEAR))
    assert [classify(game, game.start, step) for step in ("pickup", "south", "fly")] == ["viable", "valid", "invalid"]


def test_routes_to_landmarks_carry_over_between_trips(tmp_path):
    learn_exhaustively(tmp_path / "taxi.db", SCENARIOS)
    with Memory(tmp_path / "taxi.db") as memory:
        assert memory.states() == 96 + 8  # The paper's 24 cells for each landmark, and what to do on arriving.
    method = StateMachineOfThoughts(llm=Scripted(respond=lambda *_: ""), memory=tmp_path / "taxi.db", task="taxi")
    result = method.invoke("Taxi at (2, 2), passenger at green, destination blue")
    assert (result.status, result.usage.calls) == ("proved", 0)


def test_generated_and_worked_problems_have_right_answers():
    examples = [TASK.generate(Random(seed)) for seed in range(5)]
    examples += [(worked.problem, worked.answer) for worked in TASK.stepwise(TASK.read(NEAR)).worked]
    assert all(TASK.is_right(TASK.read(problem), answer, answer) for problem, answer in examples)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Taxi scenario 6", "1 to 5"),
        ("Taxi at (5, 0), passenger at R, destination G", "0 to 4"),
        ("Taxi at (1, 0), passenger at R, destination R", "already"),
        (f"{NEAR}, in the rain", "a taxi problem is"),
    ],
)
def test_what_cannot_be_read_is_explained(text, reason):
    with pytest.raises(Unread, match=reason):
        TASK.read(text)


def test_without_gymnasium_only_taxi_problems_fail_and_they_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    world.environment.cache_clear()
    result = GraphOfThought().invoke(SCENARIOS[0])
    assert result.status == "error"
    assert 'pip install ".[taxi]"' in result.reason
    assert GraphOfThought().invoke("Make 24 from 4 6").status == "proved"
    assert "taxi" not in GraphOfThought().invoke("What colour is the sky?").reason
