import pickle
from importlib import import_module

import pytest

RELEASED = (
    "clock consulting errors grading limits method oracle plugins prompts reading recheck registry replies result "
    "routes saved session solver stage steps stepwise subject task tool translation"
)


@pytest.mark.parametrize("name", RELEASED.split())
def test_a_released_module_name_gives_the_module_itself(name):
    module = import_module(f"got.{name}")
    assert module.__name__.endswith(f".{name}")
    assert module is import_module(module.__name__)


def test_a_pickle_may_use_a_released_module_name():
    from got.methods import Transition

    assert pickle.loads(b"cgot.stepwise\nTransition\n.") is Transition
