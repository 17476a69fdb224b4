import subprocess
import sys

import pytest
from langchain_core.runnables import Runnable

from got.extending.registry import find_task
from got.methods import METHODS
from got.simulation.model import SimulatedModel
from support.scripted import Scripted

BASELINES = [name for name in METHODS if name != "got"]
FORMS = [(name, {}) for name in BASELINES] + [
    ("got", {"rules": False}),
    ("cot", {"stepwise": True}),
    ("tot-bfs", {"generation": "sample", "evaluation": "vote", "thoughts": 2, "breadth": 1}),
    ("smot", {"search": "dfs"}),
]
PROBLEMS = [
    ("game24", "Make 24 from 1 5 5 5", "5*(5 - 1/5)"),
    ("polynomial", "find {x in complexes : x^2 = 9*x - 14}", "{2, 7}"),
    ("recurrence", "a(1) = 2; a(n + 1) = a(n) + 3 for n >= 1; find a(4)", "11"),
    ("knights", 'A says "B is a knave". B says "A and B are both knights".', "A: knight, B: knave"),
    ("taxi", "Taxi at row 0 column 0, passenger at R, destination Y", "pickup, south, south, south, south, dropoff"),
]


@pytest.mark.parametrize(("name", "settings"), FORMS)
@pytest.mark.parametrize(("task", "text", "expected"), PROBLEMS, ids=[task for task, _, _ in PROBLEMS])
def test_a_faultless_model_solves_every_task_by_every_method(name, settings, task, text, expected):
    if task == "taxi":
        pytest.importorskip("gymnasium")
    method = METHODS[name](llm=SimulatedModel(accuracy=1), task=task, **settings)
    result = method.invoke(text)
    assert isinstance(method, Runnable)
    assert find_task(task).is_right(find_task(task).read(text), result.answer, expected)
    assert result.answer in result.candidates
    assert result.usage.calls > 0
    if name in ("io", "cot", "cot-sc"):
        assert result.status == "unchecked"


@pytest.mark.parametrize("name", BASELINES)
def test_every_baseline_takes_a_free_form_problem_and_the_users_examples(name):
    model = Scripted(respond=lambda prompt, role: "STEP: count them\nANSWER: 8")
    result = METHODS[name](llm=model, examples=["Legs on an ant? ANSWER: 6"]).invoke("How many legs has a spider?")
    assert (result.status, result.answer, result.task) == ("unchecked", "8", "general")
    assert "Legs on an ant?" in model.calls[0][0]


@pytest.mark.parametrize("name", BASELINES)
def test_a_baseline_needs_a_model(name):
    with pytest.raises(ValueError, match="needs a model"):
        METHODS[name]()


def test_listing_the_methods_imports_none_of_them():
    code = "import sys; from got.methods import METHODS; list(METHODS); sys.exit('langchain_core' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
