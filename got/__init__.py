"""Solves mathematics problems by the Graph of Thought method, with every step checked."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from got.moved import keep_old_names

if TYPE_CHECKING:
    from got.apps.guard import Guard
    from got.errors import Malformed, ModelError, Unread
    from got.models.load import load_model
    from got.result import Paragraph, Result
    from got.solver import GraphOfThought
    from got.steps import Answer, Fact, Problem, Proposal, Recomputation, Step, Verdict
    from got.stored.recheck import check_result
    from got.task import Task
    from got.verifying.verification import Verification
    from got.verifying.verifier import Verifier

__all__ = [
    "Answer",
    "Fact",
    "GraphOfThought",
    "Guard",
    "Malformed",
    "ModelError",
    "Paragraph",
    "Problem",
    "Proposal",
    "Recomputation",
    "Result",
    "Step",
    "Task",
    "Unread",
    "Verdict",
    "Verification",
    "Verifier",
    "check_result",
    "load_model",
]

# LangChain takes most of a second to import, which `got --help` and the calculator's workers need not pay.
_LIGHT_FIRST = (
    "errors",
    "steps",
    "task",
    "result",
    "stored.recheck",
    "models.load",
    "solver",
    "verifying.verifier",
    "apps.guard",
)

keep_old_names()


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module in (import_module(f"got.{home}") for home in _LIGHT_FIRST):
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'got' has no attribute {name!r}")
