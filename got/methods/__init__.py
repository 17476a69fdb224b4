"""The Graph of Thought and the methods to compare it with, behind one interface."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from got.extending.stepwise import Stepwise, Transition

if TYPE_CHECKING:
    from got.calling.method import Method
    from got.methods.chains import ChainOfThought, InputOutput, SelfConsistency
    from got.methods.quality import classify, step_quality
    from got.methods.tree_of_thoughts import StateMachineOfThoughts, TreeOfThoughts

__all__ = [
    "METHODS",
    "ChainOfThought",
    "InputOutput",
    "SelfConsistency",
    "StateMachineOfThoughts",
    "Stepwise",
    "Transition",
    "TreeOfThoughts",
    "classify",
    "step_quality",
]

_CLASSES = {
    "got": ("got.solver", "GraphOfThought"),
    "io": ("got.methods.chains", "InputOutput"),
    "cot": ("got.methods.chains", "ChainOfThought"),
    "cot-sc": ("got.methods.chains", "SelfConsistency"),
    "tot-bfs": ("got.methods.tree_of_thoughts", "TreeOfThoughts"),
    "tot-dfs": ("got.methods.tree_of_thoughts", "DepthFirstTreeOfThoughts"),
    "smot": ("got.methods.tree_of_thoughts", "StateMachineOfThoughts"),
}


class _Methods(Mapping[str, "type[Method]"]):
    """Each class is imported only when it is asked for."""

    def __getitem__(self, name: str) -> "type[Method]":
        module, attribute = _CLASSES[name]
        method: type[Method] = getattr(import_module(module), attribute)
        return method

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


METHODS: Mapping[str, "type[Method]"] = _Methods()


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module in (import_module(f"got.methods.{home}") for home in ("chains", "tree_of_thoughts", "quality")):
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'got.methods' has no attribute {name!r}")
