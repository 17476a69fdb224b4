import pickle
from importlib import import_module

import grimp
import networkx as nx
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


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions and for type checking count too."""
    graph = grimp.build_graph("got", "got_tools", "got_tasks", cache_dir=None)
    imports = nx.DiGraph(
        (one, other) for one in graph.modules for other in graph.find_modules_directly_imported_by(one)
    )
    assert imports.has_edge("got.result", "got.views.page")
    assert [sorted(circle) for circle in nx.strongly_connected_components(imports) if len(circle) > 1] == []
