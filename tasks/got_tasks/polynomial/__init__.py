"""Polynomial, rational and radical equations, and questions about their solutions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from got_tasks.polynomial.task import Polynomial

__all__ = ["Polynomial"]


def __getattr__(name: str) -> Any:
    """The task brings its reader, which the calculator's workers need not load."""
    if name in __all__:
        return getattr(import_module(f"{__name__}.task"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
